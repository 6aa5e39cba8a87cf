// Instructions that take numbers apart or put them together.
#include <spirv/unified1/GLSL.std.450.h>

#include "shader/machine/instructions/instructions.h"

enum {
    LARGEST_VECTOR = 4 * 8 // in bytes
};

// `numbers` are the operand's count, and the kinds of the operand and of the result.
static void run_bitcast(struct machine *machine, const struct operation *operation)
{
    struct operand from = operation->in[0], to = operation->result;
    uint8_t bytes[LARGEST_VECTOR];
    LANE_EACH(lane, machine) {
        for (uint32_t i = 0; i < operation->numbers[0]; i++)
            number_pack(operation->numbers[1], from.bits, operand_row(machine, from, i) + lane,
                        machine->stride, bytes + i * from.bits / 8);
        for (uint32_t i = 0; i < operation->count; i++)
            number_unpack(operation->numbers[2], to.bits, bytes + i * to.bits / 8,
                          operand_row(machine, to, i) + lane, machine->stride);
    }
}

static void lower_bitcast(struct decoder *decoder)
{
    struct value value = decoder_source(decoder, 0), result = decoder->result;
    uint32_t from_count = instruction_count(decoder, value);
    uint32_t count = instruction_count(decoder, result);
    struct operand from = decoder_numbers(decoder, value, from_count);
    struct operand to = instruction_result(decoder, count);
    decoder_require_fit(decoder, from_count * from.bits == count * to.bits &&
                                     count * to.bits / 8 <= LARGEST_VECTOR);
    if (from.bits >= 32 && to.bits >= 32)
        composite_move(decoder, to.cell, from.cell, result.type->cells);
    else
        decoder_emit(
            decoder,
            (struct operation){run_bitcast, taint_spread_whole, count, to, .in = {from},
                               .numbers = {from_count, value.type->number, result.type->number}});
}

static void lower_pack(struct decoder *decoder)
{
    uint32_t key = decoder->lowering->argument;
    struct operand in = instruction_numbers(decoder, 0, arithmetic_find(key)->in[3] ? 4 : 2);
    ARITHMETIC(decoder, key, 1, instruction_result(decoder, 1), in, operand_from(in, 1),
               operand_from(in, 2), operand_from(in, 3));
}

static void lower_unpack(struct decoder *decoder)
{
    uint32_t count = instruction_count(decoder, decoder->result);
    ARITHMETIC(decoder, decoder->lowering->argument, count, instruction_result(decoder, count),
               operand_repeat(instruction_numbers(decoder, 0, 1), 0), operand_cells(CODE_ZERO));
}

// The arithmetic that gives each of an instruction's two results.
static const uint32_t pairs[][2] = {
    {SpvOpIAdd, OWN_CARRY},
    {SpvOpISub, SpvOpULessThan},
    {SpvOpIMul, OWN_UNSIGNED_HIGH},
    {SpvOpIMul, OWN_SIGNED_HIGH},
    {OWN_FRACTION, KEY_GLSL(GLSLstd450Trunc)},
    {OWN_SIGNIFICAND, OWN_EXPONENT},
};

enum {
    PAIR_CARRY,
    PAIR_BORROW,
    PAIR_UNSIGNED_PRODUCT,
    PAIR_SIGNED_PRODUCT,
    PAIR_WHOLE_AND_FRACTION,
    PAIR_EXPONENT,
};

static void compute_half(struct decoder *decoder, uint32_t half, struct value result)
{
    uint32_t key = pairs[decoder->lowering->argument][half];
    uint32_t count = instruction_count(decoder, result);
    struct operand in[4] = {instruction_numbers(decoder, 0, count)};
    if (arithmetic_find(key)->in[1])
        in[1] = instruction_numbers(decoder, 1, count);
    arithmetic_emit(decoder, key, count, decoder_numbers(decoder, result, count), in);
}

static void lower_pair(struct decoder *decoder)
{
    const struct module_type *type = decoder->result.type;
    decoder_require_fit(decoder, type->kind == MODULE_STRUCT && type->count == 2);
    for (uint32_t i = 0; i < 2; i++)
        compute_half(decoder, i,
                     (struct value){.type = type->members[i].type,
                                    .cell = decoder->result.cell + type->members[i].cell});
}

static void lower_pair_by_pointer(struct decoder *decoder)
{
    struct value pointer = pointer_operand(decoder, 1, true);
    struct value second = {.type = pointer.type->element};
    instruction_count(decoder, second);
    second.cell = decoder_allocate(decoder, second.type->cells);
    compute_half(decoder, 0, decoder->result);
    compute_half(decoder, 1, second);
    memory_store(decoder, pointer, second);
}

#define ROW(key, lower, argument)                            \
    {                                                        \
        key, lower, MODULE_COST_ALU, LOWERING_PURE, argument \
    }
#define GLSL_ROW(name, lower, argument) ROW(KEY_GLSL(GLSLstd450##name), lower, argument)

const struct lowering packing_lowerings[] = {
    {SpvOpBitcast, lower_bitcast, MODULE_COST_NONE, LOWERING_PURE, 0},
    {KEY_GLSL(GLSLstd450PackDouble2x32), lower_bitcast, MODULE_COST_NONE, LOWERING_PURE, 0},
    {KEY_GLSL(GLSLstd450UnpackDouble2x32), lower_bitcast, MODULE_COST_NONE, LOWERING_PURE, 0},
    GLSL_ROW(PackSnorm4x8, lower_pack, OWN_PACK_SNORM_8),
    GLSL_ROW(PackUnorm4x8, lower_pack, OWN_PACK_UNORM_8),
    GLSL_ROW(PackSnorm2x16, lower_pack, OWN_PACK_SNORM_16),
    GLSL_ROW(PackUnorm2x16, lower_pack, OWN_PACK_UNORM_16),
    GLSL_ROW(PackHalf2x16, lower_pack, OWN_PACK_HALF),
    GLSL_ROW(UnpackSnorm4x8, lower_unpack, OWN_UNPACK_SNORM_8),
    GLSL_ROW(UnpackUnorm4x8, lower_unpack, OWN_UNPACK_UNORM_8),
    GLSL_ROW(UnpackSnorm2x16, lower_unpack, OWN_UNPACK_SNORM_16),
    GLSL_ROW(UnpackUnorm2x16, lower_unpack, OWN_UNPACK_UNORM_16),
    GLSL_ROW(UnpackHalf2x16, lower_unpack, OWN_UNPACK_HALF),
    ROW(SpvOpIAddCarry, lower_pair, PAIR_CARRY),
    ROW(SpvOpISubBorrow, lower_pair, PAIR_BORROW),
    ROW(SpvOpUMulExtended, lower_pair, PAIR_UNSIGNED_PRODUCT),
    ROW(SpvOpSMulExtended, lower_pair, PAIR_SIGNED_PRODUCT),
    GLSL_ROW(ModfStruct, lower_pair, PAIR_WHOLE_AND_FRACTION),
    GLSL_ROW(FrexpStruct, lower_pair, PAIR_EXPONENT),
    {KEY_GLSL(GLSLstd450Modf), lower_pair_by_pointer, MODULE_COST_ALU, LOWERING_EFFECT,
     PAIR_WHOLE_AND_FRACTION},
    {KEY_GLSL(GLSLstd450Frexp), lower_pair_by_pointer, MODULE_COST_ALU, LOWERING_EFFECT,
     PAIR_EXPONENT},
    {0},
};
