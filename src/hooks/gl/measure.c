#include "hooks/gl/measure.h"

#include <string.h>

#include "base/bytes.h"
#include "gl/buffer.h"
#include "gl/length.h"
#include "gl/picture.h"
#include "hooks/peek.h"

static void set_data(struct argument *argument, const void *data, uint64_t size)
{
    *argument = (struct argument){.value.data = data, .size = size, .form = FORM_DATA};
}

static void measure_texts(struct measured *measured, const struct call *call, unsigned index)
{
    const struct command_parameter *parameters = command_of(call)->parameters;
    const char *const *strings = call->arguments[index].value.data;
    int64_t count = call->arguments[parameters[index].source].value.i;
    bool has_lengths = index + 1U < call->signature->parameter_count &&
                       parameters[index + 1].rule == LENGTH_TEXT_LENGTHS;
    const GLint *lengths = has_lengths ? call->arguments[index + 1].value.data : NULL;

    struct bytes joined = {0};
    for (int64_t i = 0; i < count; i++) {
        const char *string = strings[i] ? strings[i] : "";
        bytes_append(&joined, string,
                     lengths && lengths[i] >= 0 ? strnlen(string, (size_t)lengths[i])
                                                : strlen(string));
        bytes_append(&joined, "", 1);
    }
    if (joined.size)
        set_data(&measured->arguments[index],
                 arena_copy(&measured->arena, joined.data, joined.size), joined.size);
    if (has_lengths)
        measured->arguments[index + 1].value.data = NULL;
    bytes_release(&joined);
}

static void read_buffer(struct measured *measured, unsigned index, struct length length,
                        const struct features *features)
{
    struct argument *argument = &measured->arguments[index];
    void *data = NULL;
    if (buffer_holds(length.target, argument->value.u, length.size))
        data = arena_allocate(&measured->arena, length.size);
    if (data && buffer_read(features, length.target, argument->value.u, length.size, data))
        set_data(argument, data, length.size);
    else
        measured->whole = false;
}

static const void *without_gaps(const void *data, const struct length *length, struct arena *arena)
{
    if (!spread_has_gaps(&length->spread))
        return data;
    void *copy = arena_allocate(arena, length->size);
    spread_copy(&length->spread, copy, data);
    return copy;
}

static bool is_proxy_upload(const struct call *call)
{
    const struct argument *target = command_argument(call, "target");
    return command_of(call)->flags & COMMAND_UPLOADS_TEXTURE && target &&
           !texture_target_find((GLenum)target->value.u);
}

static void measure_array(struct measured *measured, const struct call *call, unsigned index,
                          const struct features *features, enum measure_buffers buffers)
{
    struct argument *argument = &measured->arguments[index];
    enum length_rule rule = command_of(call)->parameters[index].rule;
    bool output = call->signature->parameters[index].flags & PARAMETER_OUTPUT;
    if (call->error && !(command_of(call)->flags & COMMAND_SURVIVES_ERROR))
        return;
    if (rule == LENGTH_TEXTS && argument->value.data) {
        measure_texts(measured, call, index);
        return;
    }
    if (is_proxy_upload(call)) {
        argument->value.data = NULL;
        return;
    }

    struct length length = length_of(call, index, features);
    if (length.place == PLACE_BUFFER && buffers == MEASURE_READ_BUFFERS)
        read_buffer(measured, index, length, features);
    if (!argument->value.data || length.place == PLACE_NOWHERE || length.place == PLACE_BUFFER)
        return;
    if (length.place == PLACE_MEMORY &&
        (!features || peek_readable(argument->value.data, length.size, !call->error && !output)))
        set_data(argument, without_gaps(argument->value.data, &length, &measured->arena),
                 length.size);
    else
        measured->whole &= output || call->error;
}

void measure_call(struct measured *measured, const struct call *call,
                  const struct features *features, enum measure_buffers buffers)
{
    unsigned count = call->signature->parameter_count;
    measured->call = *call;
    measured->call.arguments =
        memcpy(measured->arguments, call->arguments, count * sizeof(*call->arguments));
    measured->arena = (struct arena){0};
    measured->whole = true;
    for (unsigned i = 0; i < count; i++)
        if (call->signature->parameters[i].flags & PARAMETER_ARRAY)
            measure_array(measured, call, i, features, buffers);
}

void measure_own(struct measured *measured, const struct call *call)
{
    measure_call(measured, call, NULL, MEASURE_KEEP_OFFSETS);
}

void measure_release(struct measured *measured)
{
    arena_release(&measured->arena);
}
