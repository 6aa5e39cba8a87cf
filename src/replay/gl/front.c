#include "replay/gl/front.h"

#include <string.h>

#include "gl/packing.h"
#include "gl/pane.h"
#include "replay/gl/backdrop.h"
#include "replay/gl/context.h"
#include "replay/gl/verify.h"
#include "replay/gl/window.h"

static GLenum first_buffer(const struct argument *chosen)
{
    if (chosen->form == FORM_DATA && chosen->size)
        return (GLenum)value_at(VALUE_ENUM, chosen->value.data, 0).u;
    return chosen->form == FORM_SCALAR ? (GLenum)chosen->value.u : GL_NONE;
}

bool front_is_named(const struct call *call)
{
    bool for_reading;
    const struct argument *chosen = pane_choice(call, &for_reading);
    return chosen && window_buffer_has_front(first_buffer(chosen));
}

static const struct format *color_format(const struct surface *surface)
{
    return format_of_window_color(surface->shape.red);
}

static size_t color_size(const struct surface *surface)
{
    struct picture picture = window_picture(surface, color_format(surface));
    return picture_slice_size(&picture);
}

bool front_is_apart(const struct replay *replay, const struct surface *surface)
{
    return replay->uses_front && surface && surface->shape.doubled && !surface->context->shape.es;
}

uint32_t front_layers_drawn(const struct context *context)
{
    GLenum buffer = context->buffers.draw;
    if (!context->draw->shape.doubled || context->shape.es || !window_buffer_has_front(buffer))
        return 1;
    return 2 | window_buffer_has_back(buffer);
}

// Drawing to both buffers goes to the back one. The pixels that it changed are then copied over.
static bool end_drawing_to_both(struct replay *replay, struct surface *surface)
{
    if (!surface->before_both)
        return true;
    uint8_t *after = window_read(replay, surface, color_format(surface)),
            *before = surface->before_both;
    size_t pixel = packing_pixel_size(color_format(surface)->format, color_format(surface)->type);
    for (size_t at = 0, size = color_size(surface); after && at < size; at += pixel)
        if (memcmp(after + at, before + at, pixel) != 0)
            memcpy((uint8_t *)surface->other + at, after + at, pixel);
    free(before);
    surface->before_both = NULL;
    bool worked = after;
    free(after);
    return worked;
}

bool front_hold(struct replay *replay, struct surface *surface, bool front)
{
    if (!front_is_apart(replay, surface))
        return true;
    if (!surface->other)
        surface->other = memory_allocate(color_size(surface));
    if (!end_drawing_to_both(replay, surface))
        return false;
    if (surface->holds_front == front)
        return true;
    void *held = window_read(replay, surface, color_format(surface));
    if (!held || !window_write(replay, surface, color_format(surface), surface->other)) {
        free(held);
        return false;
    }
    free(surface->other);
    surface->other = held;
    surface->holds_front = front;
    return true;
}

void *front_read(struct replay *replay, struct surface *surface, bool front,
                 const struct format *format)
{
    return backdrop_restore(replay, surface) && front_hold(replay, surface, front)
               ? window_read(replay, surface, format)
               : NULL;
}

bool front_present(struct replay *replay, const struct call *call)
{
    struct context *context = replay->context;
    struct surface *surface =
        map_get(&replay->surfaces, call->arguments[PRESENTED_SURFACE].value.u);
    replay->presented = surface;
    if (surface && replay->verification && !verify_presented(replay, surface, call))
        return false;
    if (front_is_apart(replay, surface)) {
        void *back = front_read(replay, surface, false, color_format(surface));
        if (!back)
            return false;
        free(surface->other);
        surface->other = back;
    }
    return context_enter(replay, context);
}

static bool is_default(const struct call *call, const char *parameter, GLenum binding)
{
    const struct argument *named = command_argument(call, parameter);
    return named ? !named->value.u : !gl_integer(binding);
}

static bool draws_to_window(const struct replay *replay, const struct call *call)
{
    const struct context *context = replay->context;
    return front_is_apart(replay, context->draw) && !context->in_primitive &&
           !context->compiling_only && (call->action || command_id_of(call) == COMMAND_glBegin) &&
           is_default(call, "drawFramebuffer", GL_DRAW_FRAMEBUFFER_BINDING);
}

bool front_before(struct replay *replay, const struct call *call)
{
    struct context *context = replay->context;
    if (!replay->uses_front || !draws_to_window(replay, call))
        return true;
    struct surface *surface = context->draw;
    bool front = window_buffer_has_front(context->buffers.draw);
    bool both = front && window_buffer_has_back(context->buffers.draw);
    if (both && surface->before_both)
        return true;
    if (!front_hold(replay, surface, front && !both))
        return false;
    if (both && !(surface->before_both = window_read(replay, surface, color_format(surface))))
        return false;
    return context_enter(replay, context);
}

static bool reads_window_color(const struct call *call)
{
    enum command_id base = command_of(call)->base;
    GLenum format =
        (GLenum)command_number(call, base == COMMAND_glCopyPixels ? "type" : "format", 0);
    if (format == GL_DEPTH_COMPONENT || format == GL_STENCIL_INDEX || format == GL_DEPTH_STENCIL ||
        format == GL_DEPTH || format == GL_STENCIL)
        return false;
    // Each call that reads a framebuffer takes a corner of it.
    bool reads =
        (command_argument(call, "x") &&
         (call->action == ACTION_COPY || command_of(call)->flags & COMMAND_READS_BACK)) ||
        (command_argument(call, "srcX0") && command_number(call, "mask", 0) & GL_COLOR_BUFFER_BIT);
    return reads && is_default(call, "readFramebuffer", GL_READ_FRAMEBUFFER_BINDING);
}

// Reads from a second pbuffer, which holds the buffer that the first does not.
static bool execute_reading_other(struct replay *replay, struct call *call)
{
    struct context *context = replay->context;
    struct surface *surface = context->read;
    struct surface stand_in = {.shape = surface->shape, .context = surface->context};
    bool worked = front_hold(replay, surface, surface->holds_front) &&
                  window_write(replay, &stand_in, color_format(surface), surface->other);
    context->read = &stand_in;
    if (worked && (worked = context_enter(replay, context)))
        command_execute(command_id_of(call), call->arguments);
    context->read = surface;
    replay->context = NULL;
    window_release(&stand_in);
    return worked && context_enter(replay, context);
}

static bool clear_front_too(struct replay *replay, const struct call *call)
{
    struct context *context = replay->context;
    if (!front_hold(replay, context->draw, true) || !context_enter(replay, context))
        return false;
    driver.glClear((GLbitfield)call->arguments[0].value.u & GL_COLOR_BUFFER_BIT);
    return true;
}

static void choose_buffer(struct replay *replay, struct argument *chosen, bool for_reading)
{
    struct context *context = replay->context;
    GLenum buffer = first_buffer(chosen), native = context->native_buffer;
    if (context->shape.es || !native || buffer < GL_FRONT_LEFT || buffer > GL_FRONT_AND_BACK)
        return;
    if (!context->compiling_only)
        *(for_reading ? &context->buffers.read : &context->buffers.draw) = buffer;
    if (chosen->form != FORM_DATA) {
        chosen->value.u = native;
        return;
    }
    GLenum *buffers = arena_allocate(&replay->scratch, chosen->size);
    buffers[0] = native == GL_BACK ? GL_BACK_LEFT : GL_FRONT_LEFT;
    chosen->value.data = buffers;
}

static void follow_attribute_stack(struct context *context, const struct call *call)
{
    if (command_id_of(call) == COMMAND_glPushAttrib) {
        int64_t mask = command_number(call, "mask", 0);
        VECTOR_PUSH(&context->pushed_buffers,
                    (struct window_buffers){mask & GL_COLOR_BUFFER_BIT ? context->buffers.draw : 0,
                                            mask & GL_PIXEL_MODE_BIT ? context->buffers.read : 0});
    } else if (command_id_of(call) == COMMAND_glPopAttrib && context->pushed_buffers.count) {
        struct window_buffers pushed =
            context->pushed_buffers.items[--context->pushed_buffers.count];
        context->buffers.draw = pushed.draw ? pushed.draw : context->buffers.draw;
        context->buffers.read = pushed.read ? pushed.read : context->buffers.read;
    }
}

bool front_execute(struct replay *replay, struct call *call)
{
    struct context *context = replay->context;
    bool for_reading;
    struct argument *chosen = pane_choice(call, &for_reading);
    if (chosen)
        choose_buffer(replay, chosen, for_reading);
    if (replay->uses_front && !context->compiling_only && !context->in_primitive) {
        follow_attribute_stack(context, call);
        if (front_is_apart(replay, context->read) && reads_window_color(call) &&
            window_buffer_has_front(context->buffers.read) != context->read->holds_front)
            return execute_reading_other(replay, call);
    }
    command_execute(command_id_of(call), call->arguments);
    // A clear may leave the back buffer as it was, and still change the front.
    if (command_id_of(call) == COMMAND_glClear && draws_to_window(replay, call) &&
        context->draw->before_both)
        return clear_front_too(replay, call);
    return true;
}
