// Spells out the instructions that libvkd3d-shader 1.2 would get wrong. "It" is that library.
#include <string.h>

#include "shader/source/compiler/direct3d/writer.h"

enum {
    SIZE_AS_INTEGERS = 2, // of resinfo
    SYNC_THREADS_AND_SHARED = 3,
};

static struct dxbc_operand scratch(const struct writer *writer, uint32_t index, uint8_t mask)
{
    return operand_of(DXBC_REGISTER_TEMP, writer->job->declared.temps + index, mask);
}

static struct dxbc_operand number(uint32_t value)
{
    return (struct dxbc_operand){
        .type = DXBC_REGISTER_IMMEDIATE, .components = 1, .values = {value}};
}

static struct dxbc_operand spread(struct dxbc_operand operand, uint8_t component)
{
    memset(operand.swizzle, operand.swizzle[component], sizeof(operand.swizzle));
    return operand;
}

static const struct dxbc_operand NOWHERE = {.type = DXBC_REGISTER_NULL};
// It would take a mov with no swizzle for one of the whole register.
static void write_move(struct writer *writer, struct dxbc_instruction *copy)
{
    struct dxbc_operand *from = &copy->operands[1];
    uint32_t unused = (uint32_t)__builtin_ctz(~(uint32_t)copy->operands->mask);
    if (unused < 4 && copy->operands->mask)
        from->swizzle[unused] = from->swizzle[__builtin_ctz(copy->operands->mask)];
    writer_add(writer, copy, 0);
}

// It would write the first result before it has read all that the second needs.
static void write_division(struct writer *writer, const struct dxbc_operand *given)
{
    struct dxbc_operand quotient = scratch(writer, 0, given[0].mask);
    WRITE(writer, DXBC_OP_UDIV, WRITES_TWO, 0, quotient, given[1], given[2], given[3]);
    WRITE(writer, DXBC_OP_IADD, WRITES, 0, given[0], quotient, number(0));
}

static void write_swap(struct writer *writer, const struct dxbc_operand *given)
{
    struct dxbc_operand first = scratch(writer, 0, given[0].mask);
    WRITE(writer, DXBC_OP_MOVC, WRITES, 0, first, given[2], given[4], given[3]);
    WRITE(writer, DXBC_OP_MOVC, WRITES, 0, given[1], given[2], given[3], given[4]);
    WRITE(writer, DXBC_OP_IADD, WRITES, 0, given[0], first, number(0));
}

// It can count only one component, and gives 32 for none where Direct3D has -1.
static void write_first_bit(struct writer *writer, uint32_t opcode,
                            const struct dxbc_operand *given)
{
    struct dxbc_operand found = scratch(writer, 0, given->mask),
                        none = scratch(writer, 1, given->mask);
    for (uint32_t i = 0; i < 4; i++)
        if (given->mask >> i & 1)
            WRITE(writer, opcode, WRITES, 0, scratch(writer, 0, (uint8_t)(1U << i)), given[1]);
    WRITE(writer, DXBC_OP_IEQ, WRITES, 0, none, found, number(32));
    WRITE(writer, DXBC_OP_OR, WRITES, 0, given[0], found, none);
}

// functions.c turns the load into the block's length in words.
static void write_size(struct writer *writer, const struct dxbc_operand *given,
                       const struct dxbc_slot *slot)
{
    struct dxbc_operand size = scratch(writer, 0, 1), view = spread(given[1], 0);
    memset(view.swizzle, 0, sizeof(view.swizzle));
    if (slot->dimension == DXBC_STRUCTURED_BUFFER) {
        WRITE(writer, DXBC_OP_LD_STRUCTURED, WRITES, 0, size, number(0), number(0), view);
        WRITE(writer, DXBC_OP_UDIV, WRITES_TWO, 0, given[0], NOWHERE, spread(size, 0),
              number(slot->size / 4));
    } else if (slot->dimension == DXBC_RAW_BUFFER) {
        WRITE(writer, DXBC_OP_LD_RAW, WRITES, 0, size, number(0), view);
        WRITE(writer, DXBC_OP_ISHL, WRITES, 0, given[0], spread(size, 0), number(2));
    } else if (view.type == DXBC_REGISTER_UNORDERED_VIEW) {
        WRITE(writer, DXBC_OP_RESINFO, WRITES, SIZE_AS_INTEGERS, given[0], number(0), view);
    } else {
        WRITE(writer, DXBC_OP_BUFINFO, WRITES, 0, given[0], view);
    }
}

// functions.c puts the true input in the place of v0.
static void write_evaluation(struct writer *writer, struct dxbc_instruction *copy)
{
    struct dxbc_operand *input = &copy->operands[1],
                        stand_in = operand_of(DXBC_REGISTER_INPUT, 0, 15);
    if (!writer->has_evaluation)
        WRITE(writer, DXBC_OP_DCL_INPUT_PS, DECLARES, 0, stand_in);
    writer->has_evaluation = true;
    memcpy(stand_in.swizzle, input->swizzle, sizeof(stand_in.swizzle));
    *input = stand_in;
    writer_add(writer, copy, 0);
}

void respell(struct writer *writer, struct dxbc_instruction *copy, uint32_t offsets,
             const struct dxbc_slot *slot)
{
    const struct dxbc_operand *operands = copy->operands;
    bool has_both =
        operands[0].type != DXBC_REGISTER_NULL && operands[1].type != DXBC_REGISTER_NULL;
    switch (copy->opcode) {
    case DXBC_OP_MOV:
        return write_move(writer, copy);
    case DXBC_OP_SWAPC:
        return write_swap(writer, operands);
    case DXBC_OP_FIRSTBIT_HI:
    case DXBC_OP_FIRSTBIT_SHI:
        return write_first_bit(writer, copy->opcode, operands);
    case DXBC_OP_BUFINFO:
        return write_size(writer, operands, slot);
    case DXBC_OP_EVAL_CENTROID:
    case DXBC_OP_EVAL_SAMPLE_INDEX:
        return write_evaluation(writer, copy);
    case DXBC_OP_EMIT_THEN_CUT:
    case DXBC_OP_EMIT_THEN_CUT_STREAM:
        writer_add_bare(writer, DXBC_OP_EMIT);
        return writer_add_bare(writer, DXBC_OP_CUT);
    case DXBC_OP_UDIV:
        if (has_both && operands[0].mask != operands[1].mask)
            return write_division(writer, operands);
        break;
    case DXBC_OP_UMUL:
        copy->opcode = DXBC_OP_IMUL;
        break;
    case DXBC_OP_UMAD:
        copy->opcode = DXBC_OP_IMAD;
        break;
    // functions.c sees to the rest of these three.
    case DXBC_OP_SYNC:
        copy->controls = SYNC_THREADS_AND_SHARED;
        break;
    case DXBC_OP_SAMPLE_C:
    case DXBC_OP_SAMPLE_C_LZ:
        offsets = 0;
        break;
    default:
        break;
    }
    writer_add(writer, copy, offsets);
}
