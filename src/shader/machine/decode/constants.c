#include "shader/machine/decode/decoder.h"
#include "shader/machine/numbers.h"
#include "shader/machine/run/state.h"

static void specialize(const struct decoder *decoder, uint32_t id, uint64_t *bits)
{
    const struct spirv *spirv = &decoder->module->spirv;
    const struct module_options *options = decoder->options;
    if (!spirv_is_decorated(spirv, id, SPIRV_WHOLE, SpvDecorationSpecId))
        return;
    uint32_t wanted = spirv_decoration(spirv, id, SPIRV_WHOLE, SpvDecorationSpecId);
    for (size_t i = 0; i < options->specialization_count; i++)
        if (options->specializations[i].id == wanted)
            *bits = options->specializations[i].bits;
}

static void decode_scalar(struct decoder *decoder, struct value value)
{
    const struct module_type *type = value.type;
    SpvOp opcode = decoder->instruction.opcode;
    uint64_t bits = opcode == SpvOpConstantTrue || opcode == SpvOpSpecConstantTrue;
    decoder_require_fit(decoder, type->bits && !type->count);
    if (opcode == SpvOpConstant || opcode == SpvOpSpecConstant)
        bits = decoder_word(decoder, 3) |
               (type->bits == 64 ? (uint64_t)decoder_word(decoder, 4) << 32 : 0);
    specialize(decoder, decoder_word(decoder, 2), &bits);
    number_unpack(type->number, type->bits, (const uint8_t *)&bits,
                  decoder->code->initial.items + value.cell, 1);
}

static void decode_composite(struct decoder *decoder, struct value value)
{
    uint32_t *cells = decoder->code->initial.items, filled = 0;
    for (uint32_t i = 3; i < decoder->instruction.count; i++) {
        struct value part = decoder_value(decoder, decoder_word(decoder, i));
        decoder_require_fit(decoder,
                            part.is_constant && part.type->cells <= value.type->cells - filled);
        memcpy(cells + value.cell + filled, cells + part.cell, part.type->cells * sizeof(*cells));
        filled += part.type->cells;
    }
    decoder_require_fit(decoder, filled == value.type->cells || !value.type->count);
}

// Lowers it as the instruction that it holds, and runs that once on the constants.
static void fold(struct decoder *decoder)
{
    struct code *code = decoder->code;
    struct spirv_instruction whole = decoder->instruction;
    SpvOp opcode = decoder_word(decoder, 3) & SpvOpCodeMask;
    uint32_t *words = arena_copy(&decoder->arena, whole.words + 1, (whole.count - 1) * 4);
    memcpy(words + 1, whole.words + 1, 2 * sizeof(*words));
    decoder->instruction = (struct spirv_instruction){words, whole.count - 1, opcode};
    lower_instruction(decoder);

    if (!decoder->folder)
        decoder->folder = memory_allocate(sizeof(*decoder->folder));
    struct machine *folder = decoder->folder;
    folder->cells = code->initial.items;
    folder->stride = folder->lane_count = 1;
    folder->lanes = folder->now.active;
    VECTOR_EACH(operation, &code->operations)
        operation->run(folder, operation);
    code->operations.count = 0;
}

bool constants_decode(struct decoder *decoder)
{
    void (*decode)(struct decoder *, struct value) = NULL;
    switch (decoder->instruction.opcode) {
    case SpvOpConstant:
    case SpvOpConstantTrue:
    case SpvOpConstantFalse:
    case SpvOpSpecConstant:
    case SpvOpSpecConstantTrue:
    case SpvOpSpecConstantFalse:
        decode = decode_scalar;
        break;
    case SpvOpConstantComposite:
    case SpvOpSpecConstantComposite:
        decode = decode_composite;
        break;
    case SpvOpConstantNull:
    case SpvOpUndef:
        break;
    case SpvOpSpecConstantOp:
        fold(decoder);
        return true;
    default:
        return false;
    }
    struct value value = {.type = decoder_type(decoder, decoder_word(decoder, 1))};
    decoder_require_fit(decoder, !value.type->is_unsized);
    value.cell = decoder_allocate(decoder, value.type->cells);
    value.is_constant = true;
    if (decode)
        decode(decoder, value);
    decoder_define(decoder, decoder_word(decoder, 2), value);
    return true;
}
