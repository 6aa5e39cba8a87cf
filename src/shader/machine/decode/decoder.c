#include "shader/machine/decode/decoder.h"

#include <stdarg.h>
#include <stdio.h>

#include "shader/machine/numbers.h"
#include "shader/machine/run/state.h"

enum {
    OPERATION_LIMIT = 1 << 21
};

void decoder_fail(struct decoder *decoder, enum error_code code, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(decoder->error->message, sizeof(decoder->error->message), format, arguments);
    va_end(arguments);
    decoder->error->code = code;
    longjmp(decoder->escape, 1);
}

void decoder_refuse(struct decoder *decoder, const char *fault)
{
    const char *name = module_opcode_name(decoder->instruction.opcode);
    decoder_fail(decoder, ERROR_BAD_SHADER, "The shader's SPIR-V is malformed: %s at word %u %s.",
                 name ? name : "the instruction", decoder->word, fault);
}

static void run_lack(struct machine *machine, const struct operation *operation)
{
    error_set(&machine->failure, ERROR_UNSUPPORTED, "The shader interpreter lacks %s.",
              (const char *)operation->data);
}

void decoder_lack(struct decoder *decoder, const char *what)
{
    if (!decoder->function)
        decoder_fail(decoder, ERROR_UNSUPPORTED, "The shader interpreter lacks %s.", what);
    decoder->step.bystanders = BYSTANDERS_NONE;
    decoder_emit(decoder, (struct operation){
                              .run = run_lack,
                              .data = arena_copy(&decoder->code->arena, what, strlen(what)),
                          });
}

void decoder_begin(struct decoder *decoder, struct spirv_instruction instruction)
{
    decoder->instruction = instruction;
    decoder->word = instruction.words - decoder->module->spirv.words;
}

uint32_t decoder_word(struct decoder *decoder, uint32_t index)
{
    decoder_require(decoder, index < decoder->instruction.count, "is too short");
    return decoder->instruction.words[index];
}

const struct module_type *decoder_type(struct decoder *decoder, uint32_t id)
{
    decoder_require(decoder, id < decoder->module->spirv.bound && decoder->code->values[id].is_type,
                    "names a type that is not defined");
    return decoder->code->values[id].type;
}

static struct value find_value(struct decoder *decoder, uint32_t id)
{
    const struct value *values = decoder->code->values;
    decoder_require(decoder,
                    id < decoder->module->spirv.bound && values[id].type && !values[id].is_type,
                    "uses a value that is not defined");
    if (values[id].variable)
        values[id].variable->is_used = true;
    return values[id];
}

static bool can_be_written(const struct decoder *decoder, const struct module_variable *variable)
{
    if (spirv_is_decorated(&decoder->module->spirv, variable->id, SPIRV_WHOLE,
                           SpvDecorationNonWritable))
        return false;
    switch (variable->storage) {
    case SpvStorageClassUniformConstant:
        return code_innermost(variable->type)->image.is_storage;
    case SpvStorageClassInput:
    case SpvStorageClassUniform:
    case SpvStorageClassPushConstant:
        return false;
    default:
        return true;
    }
}

struct value decoder_value(struct decoder *decoder, uint32_t id)
{
    struct value value = find_value(decoder, id);
    if (value.variable && !value.variable->is_written)
        value.variable->is_written = can_be_written(decoder, value.variable);
    return value;
}

void decoder_define(struct decoder *decoder, uint32_t id, struct value value)
{
    decoder_require(decoder,
                    id && id < decoder->module->spirv.bound && !decoder->code->values[id].type,
                    "has a result that is out of range or defined twice");
    decoder->code->values[id] = value;
}

uint64_t decoder_integer(struct decoder *decoder, struct value value)
{
    decoder_require(decoder,
                    value.is_constant &&
                        (value.type->kind == MODULE_SIGNED || value.type->kind == MODULE_UNSIGNED),
                    "needs a constant integer");
    return module_integer(value.type, decoder->code->initial.items + value.cell, 0);
}

uint32_t decoder_operand_count(const struct decoder *decoder)
{
    return decoder->instruction.count - decoder->first_operand;
}

uint32_t decoder_literal(struct decoder *decoder, uint32_t index)
{
    return decoder_word(decoder, decoder->first_operand + index);
}

struct value decoder_operand(struct decoder *decoder, uint32_t index)
{
    return decoder_value(decoder, decoder_literal(decoder, index));
}

struct value decoder_source(struct decoder *decoder, uint32_t index)
{
    return find_value(decoder, decoder_literal(decoder, index));
}

uint32_t decoder_allocate(struct decoder *decoder, uint64_t cells)
{
    struct code *code = decoder->code;
    size_t first = code->initial.count;
    if (cells > MODULE_CELL_LIMIT - first)
        decoder_fail(decoder, ERROR_LIMIT,
                     "The shader's values and variables take more than %d MB a thread, which is "
                     "the interpreter's limit.",
                     MODULE_CELL_LIMIT * 4 >> 20);
    while (cells--)
        VECTOR_PUSH(&code->initial, 0);
    return first;
}

struct operand decoder_temporary(struct decoder *decoder, uint32_t count, uint32_t bits)
{
    uint32_t step = bits == 64 ? 2 : 1;
    return (struct operand){decoder_allocate(decoder, (uint64_t)count * step), step, bits};
}

struct operand decoder_numbers(struct decoder *decoder, struct value value, uint32_t count)
{
    if (code_is_address(value.type) && count == 1)
        return (struct operand){value.cell, 2, 64};
    decoder_require_fit(decoder, value.type->bits && module_number_count(value.type) >= count);
    return (struct operand){value.cell, value.type->bits == 64 ? 2 : 1, value.type->bits};
}

void decoder_check(struct decoder *decoder, struct operand operand, uint32_t count)
{
    uint64_t last = operand.cell + (count - UINT64_C(1)) * operand.step + (operand.bits == 64);
    decoder_require_fit(decoder, !count || last < decoder->code->initial.count);
}

void decoder_emit(struct decoder *decoder, struct operation operation)
{
    if (decoder->code->operations.count == OPERATION_LIMIT)
        decoder_fail(decoder, ERROR_LIMIT,
                     "The shader takes more than %d operations, which is the interpreter's limit.",
                     OPERATION_LIMIT);
    VECTOR_PUSH(&decoder->code->operations, operation);
}
