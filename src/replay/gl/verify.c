#include "replay/gl/verify.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "base/hash.h"
#include "gl/written.h"
#include "replay/compare.h"
#include "replay/gl/context.h"
#include "replay/gl/front.h"
#include "replay/gl/seek.h"

enum {
    PROBLEM_LIMIT = 20
};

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

// Packed types are taken byte by byte.
static void compare(struct replay *replay, const char *what, const uint8_t *expected,
                    const uint8_t *actual, size_t size, GLenum type, size_t components)
{
    enum value_type as = type == GL_FLOAT            ? VALUE_F32
                         : type == GL_UNSIGNED_SHORT ? VALUE_U16
                         : type == GL_UNSIGNED_INT   ? VALUE_U32
                                                     : VALUE_U8;
    VECTOR_PUSH(&replay->verification->comparisons,
                compare_values(replay->event, what, expected, actual, size, as, components));
}

bool verify_presented(struct replay *replay, struct surface *surface, const struct call *call)
{
    const struct argument *stored = &call->arguments[PRESENTED_PIXELS];
    bool floats = call->arguments[PRESENTED_STORAGE].value.u == IMAGE_FLOATS;
    const struct format *format = format_of(floats ? GL_RGBA32F : GL_RGBA8);
    struct image image = {(uint32_t)surface->shape.width, (uint32_t)surface->shape.height,
                          floats ? IMAGE_FLOATS : IMAGE_BYTES,
                          .pixels = front_read(replay, surface, false, format)};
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
    if (index < 0)
        return;
    const struct argument *expected = &recorded->arguments[index];
    uint8_t *actual = (uint8_t *)replayed->arguments[index].value.data;
    // The memory starts as the program's ended, for the sake of the bytes that a read leaves alone.
    if (gl_clear_errors()) {
        replay_problem(replay, "%s raised an error, which it did not for the program",
                       recorded->signature->name);
        for (size_t i = 0; i < expected->size; i++)
            actual[i] = (uint8_t)~actual[i];
    }
    compare(replay, "read-back", expected->value.data, actual, expected->size,
            (GLenum)command_number(recorded, "type", 0), 1);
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
    bool is_buffer = written.target == GL_BUFFER;
    struct proof proof = {command_argument(call, "hash")->value.u, given[7].value.data,
                          given[7].size, .may_be_bytes = !is_buffer};
    VECTOR_PUSH(&replay->verification->comparisons,
                compare_proof(replay->last_dispatch, is_buffer ? "written buffer" : "written image",
                              &proof, hash_bytes(actual.data, actual.size), actual.data,
                              actual.size));
    if (is_buffer)
        doubts_qualify(
            &replay->doubts, replay->verification, replay->event, written.name, 0,
            (struct range){(uint64_t)written.offset, (uint64_t)written.offset + actual.size});
    bytes_release(&actual);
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
    GLuint program = gl_current_program();
    if (program && !writes_color(program) && has_color_target())
        VECTOR_PUSH(&verification->problems,
                    (struct replay_problem){
                        replay->event, true,
                        "the fragment shader writes no colour, so GL leaves the pixels undefined"});
}

static bool run_all(struct replay *replay)
{
    return seek_end(replay, false);
}

bool verify_replay(struct replay *replay, struct replay_verification *verification)
{
    replay->verification = verification;
    doubts_begin_comparing(&replay->doubts);
    bool worked = run_all(replay);
    replay->verification = NULL;
    worked = worked && doubts_judge(&replay->doubts, verification, run_all, replay);
    VECTOR_EACH(problem, &replay->prologue_problems)
        VECTOR_PUSH(&verification->problems, *problem);
    return worked;
}
