#include "replay/gl/verify.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "gl/packing.h"
#include "gl/written.h"
#include "replay/gl/context.h"
#include "replay/gl/execute.h"
#include "replay/gl/window.h"

enum {
    PROBLEM_LIMIT = 20
};

// Just over eight steps of a byte.
static const double MUCH = 8.5 / 255;

void replay_problem(struct replay *replay, const char *format, ...)
{
    struct replay_problem problem = {.event = replay->event};
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(problem.message, sizeof(problem.message), format, arguments);
    va_end(arguments);

    VECTOR_EACH(known, &replay->prologue_problems)
        if (!replay->event && strcmp(known->message, problem.message) == 0)
            return;
    struct replay_verification *verification = replay->verification;
    if (!replay->event && replay->first_run && replay->prologue_problems.count < PROBLEM_LIMIT / 2)
        VECTOR_PUSH(&replay->prologue_problems, problem);
    else if (replay->event && verification && verification->problems.count < PROBLEM_LIMIT / 2)
        VECTOR_PUSH(&verification->problems, problem);
}

// As a share of full scale. Packed types are taken byte by byte.
static double component(GLenum type, const void *data, size_t index)
{
    switch (type) {
    case GL_FLOAT:
        return value_at(VALUE_F32, data, index).f;
    case GL_UNSIGNED_SHORT:
        return (double)value_at(VALUE_U16, data, index).u / UINT16_MAX;
    case GL_UNSIGNED_INT:
        return (double)value_at(VALUE_U32, data, index).u / UINT32_MAX;
    default:
        return (double)value_at(VALUE_U8, data, index).u / UINT8_MAX;
    }
}

static void compare(struct replay *replay, const char *what, const uint8_t *expected,
                    const uint8_t *actual, size_t size, GLenum type, size_t components)
{
    if (type != GL_FLOAT && type != GL_UNSIGNED_SHORT && type != GL_UNSIGNED_INT)
        type = GL_UNSIGNED_BYTE;
    size_t element = packing_type_size(type) * components;
    struct replay_comparison result = {.event = replay->event, .elements = size / element};
    (void)snprintf(result.what, sizeof(result.what), "%s", what);
    bool same = memcmp(expected, actual, size) == 0;
    for (size_t at = 0; !same && at + element <= size; at += element) {
        if (memcmp(expected + at, actual + at, element) == 0)
            continue;
        double largest = 0;
        for (size_t i = 0; i < components; i++) {
            double difference =
                fabs(component(type, expected + at, i) - component(type, actual + at, i));
            largest = fmax(largest, isfinite(difference) ? difference : 1);
        }
        result.differing++;
        result.differing_much += largest > MUCH;
        result.largest = fmax(result.largest, largest);
    }
    VECTOR_PUSH(&replay->verification->comparisons, result);
}

bool verify_presented(struct replay *replay, struct surface *surface, const struct call *call)
{
    const struct argument *stored = &call->arguments[PRESENTED_PIXELS];
    bool floats = call->arguments[PRESENTED_STORAGE].value.u == IMAGE_FLOATS;
    const struct format *format = format_of(floats ? GL_RGBA32F : GL_RGBA8);
    struct image image = {(uint32_t)surface->shape.width, (uint32_t)surface->shape.height,
                          floats ? IMAGE_FLOATS : IMAGE_BYTES,
                          .pixels = window_read(replay, surface, false, format)};
    if (!image.pixels)
        return false;
    bool fits = stored->form != FORM_ADDRESS && stored->size == image_size(&image);
    const void *expected = fits ? capture_data(replay->capture, stored, replay->error) : NULL;
    image_flip(&image);
    if (expected)
        compare(replay, "presented image", expected, image.pixels, stored->size, format->type, 4);
    free(image.pixels);
    return fits ? expected != NULL
                : FAIL(replay->error, ERROR_CAPTURE_DAMAGED,
                       "The capture is damaged: a presented image is not the size of its window.");
}

int verify_read_back_index(const struct call *call)
{
    int last = call->signature->parameter_count - 1;
    return call->arguments[last].form == FORM_DATA && call->arguments[last].size ? last : -1;
}

void verify_read_back(struct replay *replay, const struct call *recorded,
                      const struct call *replayed)
{
    int index = verify_read_back_index(recorded);
    if (index >= 0)
        compare(replay, "read-back", recorded->arguments[index].value.data,
                replayed->arguments[index].value.data, recorded->arguments[index].size,
                (GLenum)command_number(recorded, "type", 0), 1);
}

// The type is not known. Words that both read as ordinary floats may be near; any others must be
// equal.
static double word_difference(union value a, union value b)
{
    return isnormal(a.f) && isnormal(b.f) ? fmin(fabs((double)a.f - b.f) / fmax(fabsf(a.f), 1), 1)
                                          : 1;
}

static struct replay_comparison compare_written(const struct call *call, const struct bytes *actual)
{
    const struct argument *kept = command_argument(call, "data");
    struct replay_comparison result = {.elements = (actual->size + 3) / 4};
    if (written_hash(actual) == command_argument(call, "hash")->value.u)
        return result;
    for (size_t i = 0; kept->size == actual->size && i < actual->size / 4; i++) {
        union value a = value_at(VALUE_U32, kept->value.data, i),
                    b = value_at(VALUE_U32, actual->data, i);
        double difference = a.u == b.u ? 0 : word_difference(a, b);
        result.differing += a.u != b.u;
        result.differing_much += difference > MUCH;
        result.largest = fmax(result.largest, difference);
    }
    // A hash does not say how much differs.
    if (!result.differing)
        result = (struct replay_comparison){
            .elements = 1, .differing = 1, .differing_much = 1, .largest = 1};
    return result;
}

bool verify_written(struct replay *replay, const struct call *call)
{
    struct context *context = replay->context;
    const struct argument *given = call->arguments;
    struct written written = {(GLenum)given[1].value.u, (GLuint)given[0].value.u,
                              (GLint)given[2].value.i, given[3].value.i, given[4].value.i};
    // Another driver may round otherwise, which a hash cannot tell from a fault.
    if (!given[7].size && strcmp((const char *)driver.glGetString(GL_RENDERER),
                                 capture_property(replay->capture, "renderer")) != 0)
        return true;
    driver.glMemoryBarrier(GL_ALL_BARRIER_BITS);
    if (!context_enter_helper(replay, context, NULL))
        return false;
    struct bytes actual = {0};
    if (!written_read(&context->group->features, &context->group->texels, written, &actual))
        actual.size = 0;
    struct replay_comparison result = compare_written(call, &actual);
    bytes_release(&actual);
    result.event = replay->last_dispatch;
    (void)snprintf(result.what, sizeof(result.what), "written %s",
                   written.target == GL_BUFFER ? "buffer" : "image");
    VECTOR_PUSH(&replay->verification->comparisons, result);
    return context_enter(replay, context);
}

static bool writes_color(GLuint program)
{
    GLint count = 0;
    driver.glGetProgramInterfaceiv(program, GL_PROGRAM_OUTPUT, GL_ACTIVE_RESOURCES, &count);
    for (GLint i = 0; i < count; i++) {
        char name[32] = "";
        driver.glGetProgramResourceName(program, GL_PROGRAM_OUTPUT, (GLuint)i, sizeof(name), NULL,
                                        name);
        if (strncmp(name, "gl_FragDepth", 12) != 0 && strncmp(name, "gl_FragStencil", 14) != 0 &&
            strncmp(name, "gl_SampleMask", 13) != 0)
            return true;
    }
    return false;
}

static bool has_color_target(void)
{
    GLboolean mask[4] = {0};
    driver.glGetBooleanv(GL_COLOR_WRITEMASK, mask);
    GLenum buffer = (GLenum)gl_integer(GL_DRAW_BUFFER0);
    return (mask[0] || mask[1] || mask[2] || mask[3]) && buffer &&
           !driver.glIsEnabled(GL_RASTERIZER_DISCARD) &&
           (!gl_integer(GL_FRAMEBUFFER_BINDING) ||
            gl_of_attachment(GL_FRAMEBUFFER, buffer, GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE));
}

void verify_draw(struct replay *replay)
{
    const struct context *context = replay->context;
    struct replay_verification *verification = replay->verification;
    if (context->in_primitive || !context->features.has[FEATURE_PROGRAM_INTERFACES])
        return;
    VECTOR_EACH(problem, &verification->problems)
        if (problem->undefined)
            return;
    GLuint program = (GLuint)gl_integer(GL_CURRENT_PROGRAM);
    if (program && !writes_color(program) && has_color_target())
        VECTOR_PUSH(&verification->problems,
                    (struct replay_problem){
                        replay->event, true,
                        "the fragment shader writes no colour, so GL leaves the pixels undefined"});
}

bool verify_replay(struct replay *replay, struct replay_verification *verification)
{
    replay->verification = verification;
    bool worked = execute_all(replay, false);
    replay->verification = NULL;
    VECTOR_EACH(problem, &replay->prologue_problems)
        VECTOR_PUSH(&verification->problems, *problem);
    return worked;
}
