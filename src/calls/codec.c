#include "calls/codec.h"

#include <string.h>

static bool is_float(enum value_type type)
{
    return type == VALUE_F32 || type == VALUE_F64;
}

static uint8_t *put_argument(uint8_t *out, const struct parameter *parameter,
                             const struct argument *argument)
{
    union value value = argument->value;
    if (parameter->flags & PARAMETER_ARRAY) {
        enum argument_form form = argument->form == FORM_SCALAR ? FORM_ADDRESS : argument->form;
        *out++ = (uint8_t)form;
        if (form != FORM_DATA)
            out = bytes_put_number(out, value.u);
        return form == FORM_ADDRESS ? out : bytes_put_number(out, argument->size);
    }
    if (is_float(parameter->type)) {
        memcpy(out, &value, sizeof(value));
        return out + value_size(parameter->type);
    }
    if (parameter->type <= VALUE_I64)
        value.u = value.u << 1 ^ (value.i < 0 ? UINT64_MAX : 0);
    return bytes_put_number(out, value.u);
}

void call_encode_head(const struct call *call, uint32_t signature, struct call_head *head)
{
    uint8_t *out = bytes_put_number(head->bytes, signature);
    *out++ = (uint8_t)(call->flags | call->action << 4);
    out = bytes_put_number(out, call->context);
    if (!(call->flags & CALL_HIDDEN)) {
        out = bytes_put_number(out, call->thread);
        out = bytes_put_number(out, call->error);
        out = bytes_put_number(out, call->gap_ns);
        out = bytes_put_number(out, call->cpu_ns);
    }
    head->data_size = 0;
    for (unsigned i = 0; i < call->signature->parameter_count; i++) {
        out = put_argument(out, &call->signature->parameters[i], &call->arguments[i]);
        if (call->arguments[i].form == FORM_DATA)
            head->data_size += call->arguments[i].size;
    }
    head->size = (size_t)(out - head->bytes);
}

void call_encode(const struct call *call, uint32_t signature, struct bytes *out)
{
    struct call_head head;
    call_encode_head(call, signature, &head);
    bytes_append(out, head.bytes, head.size);
    for (unsigned i = 0; i < call->signature->parameter_count; i++)
        if (call->arguments[i].form == FORM_DATA)
            bytes_append(out, call->arguments[i].value.data, call->arguments[i].size);
}

static struct argument take_array(struct reader *reader, enum value_type type)
{
    uint64_t form = reader_number(reader);
    uint64_t value = form == FORM_DATA ? 0 : reader_number(reader);
    uint64_t size = form == FORM_ADDRESS ? 0 : reader_number(reader);
    if (form < FORM_ADDRESS || form > FORM_CONTENT || size >> 56 || size % value_size(type))
        reader->failed = true;
    return (struct argument){.value.u = value, .size = size, .form = form};
}

static struct argument take_argument(struct reader *reader, const struct parameter *parameter)
{
    if (parameter->flags & PARAMETER_ARRAY)
        return take_array(reader, parameter->type);

    union value value = {0};
    if (is_float(parameter->type)) {
        const void *data = reader_take(reader, value_size(parameter->type));
        return (struct argument){.value = data ? value_at(parameter->type, data, 0) : value};
    }
    value.u = reader_number(reader);
    if (parameter->type <= VALUE_I64)
        value.u = value.u >> 1 ^ (value.u & 1 ? UINT64_MAX : 0);
    // A size check must see the same number as the driver, which gets only the type's bits.
    if (value_at(parameter->type, &value, 0).u != value.u)
        reader->failed = true;
    return (struct argument){.value = value};
}

bool call_decode(struct reader *reader, const struct signature *signatures, size_t signature_count,
                 struct call *call)
{
    uint64_t signature = reader_number(reader);
    uint64_t kind = reader_number(reader);
    if (signature >= signature_count || kind >> 4 >= ACTION_COUNT)
        return false;
    *call = (struct call){
        .signature = &signatures[signature],
        .arguments = call->arguments,
        .flags = kind & 0xf,
        .action = (uint8_t)(kind >> 4),
        .context = (uint32_t)reader_number(reader),
    };
    if (!(call->flags & CALL_HIDDEN)) {
        call->thread = (uint32_t)reader_number(reader);
        call->error = (uint32_t)reader_number(reader);
        call->gap_ns = reader_number(reader);
        call->cpu_ns = reader_number(reader);
    }
    unsigned count = call->signature->parameter_count;
    for (unsigned i = 0; i < count; i++)
        call->arguments[i] = take_argument(reader, &call->signature->parameters[i]);
    for (unsigned i = 0; i < count; i++)
        if (call->arguments[i].form == FORM_DATA)
            call->arguments[i].value.data = reader_take(reader, call->arguments[i].size);
    return !reader->failed;
}

void argument_encode(const struct parameter *parameter, const struct argument *argument,
                     struct bytes *out)
{
    uint8_t head[3 * BYTES_NUMBER_LIMIT];
    bytes_append(out, head, (size_t)(put_argument(head, parameter, argument) - head));
    if (argument->form == FORM_DATA)
        bytes_append(out, argument->value.data, argument->size);
}

bool argument_decode(struct reader *reader, const struct parameter *parameter,
                     struct argument *argument)
{
    *argument = take_argument(reader, parameter);
    reader->failed |= argument->form == FORM_CONTENT;
    if (argument->form != FORM_DATA)
        return !reader->failed;
    const char *data = argument->value.data = reader_take(reader, argument->size);
    if (!reader->failed && parameter->type == VALUE_TEXTS && argument->size)
        reader->failed = data[argument->size - 1];
    return !reader->failed;
}

struct call call_copy(const struct call *call, struct arena *arena)
{
    struct call copy = *call;
    unsigned count = call->signature->parameter_count;
    copy.arguments = arena_allocate(arena, count * sizeof(*copy.arguments));
    for (unsigned i = 0; i < count; i++) {
        struct argument argument = call->arguments[i];
        if (argument.form == FORM_DATA)
            argument.value.data = arena_copy(arena, argument.value.data, argument.size);
        copy.arguments[i] = argument;
    }
    return copy;
}
