#include "replay/gl/accumulation.h"

#include <math.h>
#include <string.h>

#include "replay/gl/context.h"
#include "replay/gl/front.h"
#include "replay/gl/srgb.h"
#include "replay/gl/window.h"

static const float FULL = 32767;

struct operation {
    GLenum kind; // or GL_CLEAR
    float value, clear[4];
    GLboolean mask[4];
    GLint box[4];
    struct srgb *srgb; // NULL if colours are taken as they are stored
};

// Out-of-range values are undefined in GL, and wrap in Mesa.
static int16_t wrapped(float value)
{
    return (int16_t)(fabsf(value) < 0x1p31F ? (int32_t)value : 0);
}

static void apply(const struct operation *operation, int channel, int16_t *sum, uint8_t *color)
{
    float value = operation->value;
    struct srgb *srgb = channel < 3 ? operation->srgb : NULL;
    switch (operation->kind) {
    case GL_CLEAR:
        *sum = (int16_t)(((int32_t)(65535 * operation->clear[channel]) - 1) / 2);
        break;
    case GL_LOAD:
    case GL_ACCUM:
        *sum = (int16_t)((operation->kind == GL_ACCUM ? *sum : 0) +
                         wrapped((srgb ? srgb->linear[*color] : *color * (1.0F / 255)) *
                                 (value * FULL)));
        break;
    case GL_ADD:
        *sum = (int16_t)(*sum + wrapped(value * FULL));
        break;
    case GL_MULT:
        *sum = wrapped(*sum * value);
        break;
    default:
        value = fminf(fmaxf(*sum * (value / FULL), 0), 1);
        if (operation->mask[channel])
            *color = srgb ? srgb_encode(srgb, value) : (uint8_t)lrintf(value * 255);
    }
}

static bool run(struct replay *replay, struct surface *surface, struct operation *operation)
{
    struct context *context = replay->context;
    const struct format *bytes = format_of(GL_RGBA8);
    int64_t width = surface->shape.width, height = surface->shape.height;
    bool returns = operation->kind == GL_RETURN;
    uint8_t *colors = front_read(
        replay, surface,
        returns ? surface->holds_front : window_buffer_has_front(context->buffers.read), bytes);
    if (!colors)
        return false;
    if (!surface->accumulation)
        surface->accumulation = memory_allocate((size_t)(width * height) * 4 * sizeof(int16_t));

    // Mesa sums in linear light when the window could be sRGB, whether or not that is enabled.
    struct srgb srgb;
    if (surface->shape.srgb && strstr(capture_property(replay->capture, "version"), "Mesa"))
        srgb_begin(operation->srgb = &srgb, &context->group->features);
    const GLint *box = operation->box;
    for (int64_t y = MAXIMUM(box[1], 0); y < MINIMUM((int64_t)box[1] + box[3], height); y++)
        for (int64_t x = MAXIMUM(box[0], 0); x < MINIMUM((int64_t)box[0] + box[2], width); x++)
            for (int64_t at = (y * width + x) * 4, channel = 0; channel < 4; channel++)
                apply(operation, (int)channel, &surface->accumulation[at + channel],
                      &colors[at + channel]);
    if (operation->srgb)
        srgb_end(&srgb);
    operation->srgb = NULL;
    bool worked = !returns || window_write(replay, surface, bytes, colors);
    free(colors);
    return worked && context_enter(replay, context);
}

bool accumulation_execute(struct replay *replay, struct call *call)
{
    struct context *context = replay->context;
    struct argument *given = call->arguments;
    bool clears = command_id_of(call) == COMMAND_glClear && given[0].value.u & GL_ACCUM_BUFFER_BIT;
    if ((!clears && command_id_of(call) != COMMAND_glAccum) || context->compiling_only ||
        !context->draw || !context->draw->shape.accumulates ||
        gl_integer(GL_DRAW_FRAMEBUFFER_BINDING))
        return true;

    struct operation operation = {.kind = GL_CLEAR, .box = {0, 0, INT32_MAX, INT32_MAX}};
    if (!clears) {
        operation.kind = (GLenum)given[0].value.u;
        operation.value = given[1].value.f;
        call->signature = &channel_signatures[COMMAND_glClear];
        given[0].value.u = 0;
    }
    driver.glGetFloatv(GL_ACCUM_CLEAR_VALUE, operation.clear);
    driver.glGetBooleanv(GL_COLOR_WRITEMASK, operation.mask);
    if (driver.glIsEnabled(GL_SCISSOR_TEST))
        driver.glGetIntegerv(GL_SCISSOR_BOX, operation.box);
    return run(replay, context->draw, &operation) && front_before(replay, call);
}
