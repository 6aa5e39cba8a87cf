#include "hooks/gl/helper.h"

#include <string.h>

#include "gl/packing.h"
#include "hooks/gl/platform.h"
#include "hooks/stream.h"

void *helper_create_like(const struct context *context, const void *share)
{
    struct argument arguments[CALL_ARGUMENT_LIMIT];
    unsigned count = context->creation.signature->parameter_count;
    memcpy(arguments, context->creation.arguments, count * sizeof(*arguments));
    arguments[context->share_argument].value.data = share;
    command_execute(command_id_of(&context->creation), arguments);
    return (void *)arguments[count - 1].value.data;
}

bool helper_switch_back(const struct context *context)
{
    return context->platform->make_current(context->display, context->handle, context->draw,
                                           context->read);
}

// One that was destroyed while current lasts until it is released, and could not be named again.
static bool has_handle(const struct context *context, uintptr_t surface)
{
    GLint size[2] = {-1, -1};
    context->platform->surface_size(context->display, surface, size);
    return size[0] >= 0;
}

bool helper_switch(const struct context *context, void *handle, uintptr_t surface)
{
    if (!handle ||
        (context->draw != surface && context->draw && !has_handle(context, context->draw)) ||
        (context->read != surface && context->read && !has_handle(context, context->read)))
        return false;
    if (context->platform->make_current(context->display, handle, surface, surface))
        return true;
    // GLX may have let go of the program's before it failed.
    helper_switch_back(context);
    return false;
}

bool helper_enter(struct helper *helper, struct context *context, uintptr_t surface)
{
    const struct platform *platform = context->platform;
    *helper = (struct helper){context, surface, .texels.features = &context->features};
    driver.glFinish();
    platform->begin(context);
    // A context that was destroyed while current could not be made current again.
    helper->handle = context->destroyed ? NULL : helper_create_like(context, context->handle);
    if (helper_switch(context, helper->handle, surface)) {
        packing_set(&context->features, PACK, &packing_tight);
        packing_set(&context->features, UNPACK, &packing_tight);
        return true;
    }
    if (helper->handle)
        platform->destroy(context->display, helper->handle);
    platform->end(context);
    stream_incomplete("Contents could not be read, because the window system refused us a context");
    return false;
}

void helper_leave(struct helper *helper)
{
    const struct context *context = helper->context;
    fetch_release(&helper->texels.fetch);
    driver.glFinish();
    helper_switch_back(context);
    context->platform->destroy(context->display, helper->handle);
    context->platform->end(context);
}
