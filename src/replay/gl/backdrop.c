#include "replay/gl/backdrop.h"

#include "replay/gl/context.h"
#include "replay/gl/script.h"
#include "replay/gl/window.h"

bool backdrop_write(struct context *context, const struct call *call, struct picture *picture,
                    GLint layer, GLint sample)
{
    const struct format *known = format_of((GLenum)command_number(call, "internalformat", 0));
    const struct argument *data = command_argument(call, "data");
    if (!known || data->form != FORM_DATA || picture->width < 0 || picture->height < 0 ||
        picture->width > WINDOW_SIDE_LIMIT || picture->height > WINDOW_SIDE_LIMIT)
        return false;
    struct format format = {known->internal, (GLenum)command_number(call, "format", 0),
                            (GLenum)command_number(call, "type", 0), known->class};
    picture->format = &format;
    bool worked = picture_slice_size(picture) == data->size &&
                  texels_write(&context->group->texels, picture, layer, sample, data->value.data);
    picture->format = known;
    return worked;
}

static GLbitfield bits_of(const struct call *contents)
{
    return contents->arguments[1].value.u == GL_DEPTH_STENCIL ? GL_DEPTH_BUFFER_BIT
                                                              : GL_COLOR_BUFFER_BIT;
}

bool backdrop_restore(struct replay *replay, struct surface *surface)
{
    GLbitfield due = surface->due;
    surface->due = 0;
    VECTOR_EACH(stored, &surface->contents) {
        struct argument arguments[CALL_ARGUMENT_LIMIT];
        struct call call;
        struct picture picture = window_picture(surface, NULL);
        if (!(bits_of(*stored) & due))
            continue;
        if (!script_call(replay, *stored, &call, arguments) ||
            !window_enter(replay, surface, arguments[1].value.u == GL_FRONT))
            return false;
        if (!backdrop_write(surface->context, &call, &picture, 0, SAMPLES_ALL))
            replay_problem(replay, "What the window held before the capture could not be restored");
    }
    return true;
}

// A reset clears the stencil to zero, which is what most windows hold.
static bool stencil_is_zero(struct replay *replay, const struct surface *surface)
{
    VECTOR_EACH(stored, &surface->contents) {
        struct argument arguments[CALL_ARGUMENT_LIMIT];
        struct call call;
        if (bits_of(*stored) != GL_DEPTH_BUFFER_BIT || !surface->shape.stencil)
            continue;
        if (!script_call(replay, *stored, &call, arguments) ||
            command_number(&call, "type", 0) != GL_UNSIGNED_INT_24_8)
            return false;
        const struct argument *data = command_argument(&call, "data");
        for (size_t at = 0; at < data->size; at += 4)
            if (((const uint8_t *)data->value.data)[at])
                return false;
    }
    return true;
}

// The buffers of the window that a glClear leaves nothing of.
static GLbitfield wiped_by(struct replay *replay, GLbitfield asked)
{
    const struct context *context = replay->context;
    const struct features *features = &context->features;
    if (driver.glIsEnabled(GL_SCISSOR_TEST) || context->conditional || replay->uses_front ||
        features->has[FEATURE_WINDOW_RECTANGLES] ||
        (features->has[FEATURE_FEEDBACK] && driver.glIsEnabled(GL_RASTERIZER_DISCARD)) ||
        (features->has[FEATURE_LEGACY] && gl_integer(GL_RENDER_MODE) != GL_RENDER))
        return 0;
    GLboolean mask[4] = {0};
    driver.glGetBooleanv(GL_COLOR_WRITEMASK, mask);
    bool color = mask[0] && mask[1] && mask[2] && mask[3] &&
                 (!features->has[FEATURE_DRAW_BUFFERS] || gl_integer(GL_DRAW_BUFFER0));
    bool stencil =
        asked & GL_STENCIL_BUFFER_BIT && (gl_integer(GL_STENCIL_WRITEMASK) & 0xff) == 0xff;
    bool depth = asked & GL_DEPTH_BUFFER_BIT && gl_integer(GL_DEPTH_WRITEMASK) &&
                 (stencil || stencil_is_zero(replay, context->draw));
    return (color ? asked & GL_COLOR_BUFFER_BIT : 0) | (depth ? GL_DEPTH_BUFFER_BIT : 0);
}

bool backdrop_before(struct replay *replay, const struct call *call)
{
    struct context *context = replay->context;
    struct surface *draw = context->draw, *read = context->read;
    enum command_id id = command_id_of(call);
    bool reads = call->action == ACTION_COPY || command_of(call)->flags & COMMAND_READS_BACK ||
                 id == COMMAND_glCallList || id == COMMAND_glCallLists;
    if (!((draw && draw->due) || (read && read->due)) || context->in_primitive ||
        context->compiling_only || !(reads || call->action || id == COMMAND_glBegin))
        return true;
    bool named = command_argument(call, "framebuffer") || command_argument(call, "drawFramebuffer");
    if (!named && gl_integer(GL_FRAMEBUFFER_BINDING) &&
        (!reads || gl_integer(GL_READ_FRAMEBUFFER_BINDING)))
        return true;
    if (id == COMMAND_glClear && draw)
        draw->due &= ~wiped_by(replay, (GLbitfield)call->arguments[0].value.u);
    return (!draw || backdrop_restore(replay, draw)) && (!read || backdrop_restore(replay, read)) &&
           context_enter(replay, context);
}
