#include "replay/gl/backdrop.h"

#include "replay/gl/context.h"
#include "replay/gl/front.h"
#include "replay/gl/script.h"
#include "replay/gl/window.h"

// The format of the contents that a call holds. False if they do not fit the picture.
static bool format_within(const struct call *call, struct picture picture, struct format *format)
{
    const struct format *known = format_of((GLenum)command_number(call, "internalformat", 0));
    const struct argument *data = command_argument(call, "data");
    if (!known || data->form != FORM_DATA || picture.width < 0 || picture.height < 0 ||
        picture.width > WINDOW_SIDE_LIMIT || picture.height > WINDOW_SIDE_LIMIT)
        return false;
    *format = (struct format){known->internal, (GLenum)command_number(call, "format", 0),
                              (GLenum)command_number(call, "type", 0), known->class};
    picture.format = format;
    return picture_slice_size(&picture) == data->size;
}

bool backdrop_write(struct context *context, const struct call *call, struct picture picture,
                    GLint layer, GLint sample)
{
    struct format format;
    picture.format = &format;
    return format_within(call, picture, &format) &&
           texels_write(&context->group->texels, &picture, layer, sample,
                        command_argument(call, "data")->value.data);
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
        struct format format;
        if (!(bits_of(*stored) & due))
            continue;
        if (!script_call(replay, *stored, &call, arguments) ||
            !front_hold(replay, surface, arguments[1].value.u == GL_FRONT))
            return false;
        if (!format_within(&call, window_picture(surface, NULL), &format) ||
            !window_write(replay, surface, &format, command_argument(&call, "data")->value.data))
            replay_problem(replay, "What the window held before the capture could not be restored");
    }
    return true;
}

// Most windows' stencil is all zero, which a clear puts back faster than an upload.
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

static bool restore_zero_stencil(struct replay *replay)
{
    if (!stencil_is_zero(replay, replay->context->draw))
        return false;
    GLint value = gl_integer(GL_STENCIL_CLEAR_VALUE), mask = gl_integer(GL_STENCIL_WRITEMASK);
    driver.glClearStencil(0);
    driver.glStencilMaskSeparate(GL_FRONT, UINT32_MAX);
    driver.glClear(GL_STENCIL_BUFFER_BIT);
    driver.glStencilMaskSeparate(GL_FRONT, (GLuint)mask);
    driver.glClearStencil(value);
    return true;
}

bool backdrop_is_clear_hindered(const struct context *context)
{
    const struct features *features = &context->features;
    return driver.glIsEnabled(GL_SCISSOR_TEST) || context->conditional ||
           features->has[FEATURE_WINDOW_RECTANGLES] ||
           (features->has[FEATURE_FEEDBACK] && driver.glIsEnabled(GL_RASTERIZER_DISCARD)) ||
           (features->has[FEATURE_LEGACY] && gl_integer(GL_RENDER_MODE) != GL_RENDER);
}

// The buffers of the window that a glClear leaves nothing of.
static GLbitfield wiped_by(struct replay *replay, GLbitfield asked)
{
    const struct context *context = replay->context;
    const struct features *features = &context->features;
    if (replay->uses_front || backdrop_is_clear_hindered(context))
        return 0;
    GLboolean mask[4] = {0};
    driver.glGetBooleanv(GL_COLOR_WRITEMASK, mask);
    bool color = mask[0] && mask[1] && mask[2] && mask[3] &&
                 (!features->has[FEATURE_DRAW_BUFFERS] || gl_integer(GL_DRAW_BUFFER0));
    bool stencil =
        asked & GL_STENCIL_BUFFER_BIT && (gl_integer(GL_STENCIL_WRITEMASK) & 0xff) == 0xff;
    bool depth = asked & context->draw->due & GL_DEPTH_BUFFER_BIT &&
                 gl_integer(GL_DEPTH_WRITEMASK) &&
                 (stencil || !context->draw->shape.stencil || restore_zero_stencil(replay));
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
