#include "hooks/gl/live/stain.h"

#include <string.h>

#include "gl/pane.h"
#include "hooks/gl/live/attention.h"
#include "hooks/gl/live/window.h"
#include "hooks/gl/platform.h"
#include "hooks/gl/record.h"

// These may change which buffers later calls reach.
static bool redirects(enum command_id id)
{
    enum command_id base = command_table[id].base;
    return base == COMMAND_glBindFramebuffer || base == COMMAND_glBindFramebufferEXT ||
           base == COMMAND_glDeleteFramebuffers || base == COMMAND_glPopAttrib ||
           pane_is_chosen_by(id);
}

static bool names_its_framebuffers(enum command_id id)
{
    return command_table[id].action && strstr(channel_signatures[id].name, "NamedFramebuffer");
}

static bool reads_pixels(enum command_id id)
{
    return command_table[id].base == COMMAND_glReadPixels ||
           command_table[id].base == COMMAND_glReadnPixels;
}

bool stain_must_see(enum command_id id)
{
    return redirects(id) || names_its_framebuffers(id) || reads_pixels(id);
}

static bool uses_framebuffers(enum command_id id)
{
    const char *name = channel_signatures[id].name;
    enum action action = command_table[id].action;
    if (!action)
        return reads_pixels(id) || id == COMMAND_glBegin || id == COMMAND_glCallList ||
               id == COMMAND_glCallLists;
    return action != ACTION_DISPATCH && id != COMMAND_glEnd && !strstr(name, "Data") &&
           !strstr(name, "Mipmap") && !strstr(name, "ClearTex");
}

static bool clears_every_pixel(const struct context *context, const struct call *call)
{
    const struct features *features = &context->features;
    const uint64_t others = GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT;
    if (command_id_of(call) != COMMAND_glClear ||
        (call->arguments[0].value.u & ~others) != GL_COLOR_BUFFER_BIT)
        return false;
    GLboolean mask[4] = {0};
    driver.glGetBooleanv(GL_COLOR_WRITEMASK, mask);
    GLint buffer = !features->es                  ? gl_integer(GL_DRAW_BUFFER)
                   : features->has[FEATURE_THREE] ? gl_integer(GL_DRAW_BUFFER0)
                                                  : GL_BACK;
    return mask[0] && mask[1] && mask[2] && mask[3] &&
           (buffer == GL_BACK || buffer == GL_BACK_LEFT) && !context->condition.size &&
           !driver.glIsEnabled(GL_SCISSOR_TEST) &&
           !(features->has[FEATURE_FEEDBACK] && driver.glIsEnabled(GL_RASTERIZER_DISCARD)) &&
           !(features->has[FEATURE_WINDOW_RECTANGLES] &&
             (gl_integer(GL_NUM_WINDOW_RECTANGLES_EXT) ||
              gl_integer(GL_WINDOW_RECTANGLE_MODE_EXT) != GL_EXCLUSIVE_EXT));
}

static void remove_from(struct context *context, uintptr_t surface, bool from_front_too)
{
    struct window *window = window_find(context->display, surface);
    if (!window ||
        !(window->overlay.stains_back || (from_front_too && window->overlay.stains_front)))
        return;
    context->platform->begin(context);
    if (window_measure(window) && studio_enter(&window->studio, context, surface)) {
        overlay_remove(window, from_front_too);
        studio_leave(context);
    }
    context->platform->end(context);
}

void stain_remove(struct context *context, bool from_front_too)
{
    if (!(attention & ATTENTION_WINDOW))
        return;
    platform_lock(context);
    remove_from(context, context->draw, from_front_too);
    remove_from(context, context->read, from_front_too);
    platform_unlock(context);
}

static void forget_back(const struct context *context)
{
    platform_lock(context);
    struct window *window = window_find(context->display, context->draw);
    if (window)
        window->overlay.stains_back = false;
    platform_unlock(context);
}

void stain_before(struct context *context, const struct call *call)
{
    const struct features *features = &context->features;
    enum command_id id = command_id_of(call);
    // The entry point has noted a glBegin before it reaches us.
    if (id != COMMAND_glBegin && context_is_in_primitive(context))
        return;
    if (redirects(id)) {
        context->live.is_wary = true;
        if (record_names_front_buffer(call))
            stain_remove(context, true);
        return;
    }
    if (names_its_framebuffers(id)) {
        if (!call->arguments[0].value.u || !command_number(call, "drawFramebuffer", 1))
            stain_remove(context, false);
        return;
    }
    if (!context->live.is_wary || !uses_framebuffers(id))
        return;
    context->live.is_wary = false;
    bool draws = !features->has[FEATURE_FRAMEBUFFERS] || !gl_integer(GL_FRAMEBUFFER_BINDING);
    bool reads =
        features->has[FEATURE_FRAMEBUFFER_BLIT] ? !gl_integer(GL_READ_FRAMEBUFFER_BINDING) : draws;
    bool uses_front =
        !features->es && ((draws && window_buffer_has_front((GLenum)gl_integer(GL_DRAW_BUFFER))) ||
                          (reads && window_buffer_has_front((GLenum)gl_integer(GL_READ_BUFFER))));
    if (draws && clears_every_pixel(context, call))
        forget_back(context);
    if (draws || reads)
        stain_remove(context, uses_front);
}
