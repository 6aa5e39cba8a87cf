#include "hooks/gl/residue.h"

#include "hooks/gl/dispatch.h"
#include "hooks/gl/helper.h"
#include "hooks/gl/platform.h"

// The surfaces that have never been current.
static struct map untouched;

void residue_note_surface(uintptr_t surface)
{
    dispatch_lock();
    if (surface)
        map_set(&untouched, surface, map_number(1));
    dispatch_unlock();
}

void residue_forget_surface(uintptr_t surface)
{
    dispatch_lock();
    map_remove(&untouched, surface);
    dispatch_unlock();
}

static void wipe(const struct context *context, uintptr_t surface)
{
    if (!surface || !map_remove(&untouched, surface) || context_is_in_primitive(context) ||
        !context_is_on_cpu())
        return;
    context->platform->begin(context);
    void *helper = helper_create_like(context, NULL);
    if (helper_switch(context, helper, surface)) {
        driver.glClear(GL_COLOR_BUFFER_BIT);
        driver.glFinish();
        helper_switch_back(context);
    }
    if (helper)
        context->platform->destroy(context->display, helper);
    context->platform->end(context);
}

void residue_wipe_surfaces(const struct context *context)
{
    if (context->platform != &egl_platform || context->destroyed)
        return;
    platform_lock(context);
    wipe(context, context->draw);
    wipe(context, context->read);
    platform_unlock(context);
}
