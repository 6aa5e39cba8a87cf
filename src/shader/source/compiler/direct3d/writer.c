#include "shader/source/compiler/direct3d/writer.h"

enum {
    CONTROLS_SHIFT = 11,
    LENGTH_SHIFT = 24,
};

// In the place of an index's `relative`.
#define BY_CONTROL_POINT UINT32_MAX

int writer_side_of(const struct writer *writer, uint32_t type)
{
    bool is_of_patch =
        writer->phase == DXBC_OP_HS_FORK_PHASE || writer->phase == DXBC_OP_HS_JOIN_PHASE;
    if (type == DXBC_REGISTER_INPUT || type == DXBC_REGISTER_INPUT_CONTROL_POINT)
        return DXBC_INPUTS;
    if (type == DXBC_REGISTER_PATCH_CONSTANT || (type == DXBC_REGISTER_OUTPUT && is_of_patch))
        return DXBC_PATCH_CONSTANTS;
    return type == DXBC_REGISTER_OUTPUT || type == DXBC_REGISTER_OUTPUT_CONTROL_POINT ? DXBC_OUTPUTS
                                                                                      : -1;
}

void writer_move_register(struct writer *writer, struct dxbc_operand *operand, int side)
{
    struct plain_file *file = &writer->plain->files[side];
    uint32_t last = operand->dimensions > 1, index = operand->indices[last];
    uint32_t relative = operand->relative[last];
    if (index >= PLAIN_REGISTER_LIMIT || (last && !file->vertices))
        job_refuse(writer->job, "The shader names a register that its stage does not have.");
    if (file->vertices && relative)
        job_refuse(writer->job, "The shader chooses among a vertex's registers by an index, which "
                                "libvkd3d-shader does not translate.");
    file->registers |= 1U << index % PLAIN_REGISTER_LIMIT;
    file->is_indexed |= relative != 0;
    bool is_own_point = file->vertices && !last;
    operand->indices[1] = is_own_point ? 0 : operand->indices[0];
    operand->relative[1] = is_own_point ? BY_CONTROL_POINT : operand->relative[0];
    operand->indices[0] =
        PLAIN_FILES + (uint32_t)side * PLAIN_REGISTER_LIMIT + (file->vertices ? index : 0);
    operand->relative[0] = 0;
    operand->type = DXBC_REGISTER_INDEXABLE_TEMP;
    operand->dimensions = 2;
}

const struct dxbc_slot *writer_slot_of(const struct writer *writer,
                                       const struct dxbc_operand *operand)
{
    const struct dxbc_declarations *declared = &writer->job->declared;
    return operand->type == DXBC_REGISTER_RESOURCE
               ? &declared->resources[operand->indices[0] % ARRAY_COUNT(declared->resources)]
               : &declared->unordered_views[operand->indices[0] % PLAIN_READ_VIEWS];
}

void writer_move_operand(struct writer *writer, struct dxbc_operand *operand)
{
    int side = writer_side_of(writer, operand->type);
    if (side >= 0) {
        writer_move_register(writer, operand, side);
    } else if (operand->type == DXBC_REGISTER_INDEXABLE_TEMP) {
        operand->indices[0] =
            operand->indices[0] % PLAIN_PHASE_TEMPS + writer->phase_count * PLAIN_PHASE_TEMPS;
    } else if (operand->type == DXBC_REGISTER_RESOURCE &&
               writer_slot_of(writer, operand)->dimension >= DXBC_RAW_BUFFER) {
        operand->type = DXBC_REGISTER_UNORDERED_VIEW;
        operand->indices[0] += PLAIN_READ_VIEWS;
    } else if (operand->type == DXBC_REGISTER_STREAM && operand->indices[0]) {
        job_refuse(writer->job, "The geometry shader has several streams, which libvkd3d-shader "
                                "does not translate.");
    } else if (operand->type == DXBC_REGISTER_THIS ||
               operand->type >= DXBC_REGISTER_CYCLE_COUNTER) {
        job_refuse(writer->job, "The shader uses %s, which libvkd3d-shader does not translate.",
                   operand->type == DXBC_REGISTER_STENCIL_REFERENCE ? "SV_StencilRef"
                                                                    : "a rare kind of register");
    }
}

static void write_operand(struct writer *writer, const struct dxbc_operand *operand,
                          bool is_written);

static void write_relative(struct writer *writer, uint32_t place)
{
    struct dxbc_operand inner = CONTROL_POINT;
    if (place != BY_CONTROL_POINT && dxbc_read_operand(&writer->job->shader, place, &inner))
        writer_move_operand(writer, &inner);
    write_operand(writer, &inner, false);
}

// It leaves out the minimum precision, with which libvkd3d-shader would miss a negation.
static void write_operand(struct writer *writer, const struct dxbc_operand *operand,
                          bool is_written)
{
    const uint8_t *swizzle = operand->swizzle;
    bool is_immediate = operand->type == DXBC_REGISTER_IMMEDIATE;
    uint32_t modifier = operand->is_negated | operand->is_absolute << 1;
    uint32_t token = (operand->components == 4 ? 2 : operand->components) | operand->type << 12 |
                     (uint32_t)operand->dimensions << 20 | (modifier ? EXTENDED : 0);
    if (operand->components == 4 && !is_immediate)
        token |= is_written
                     ? (uint32_t)operand->mask << 4
                     : 4U | (swizzle[0] | swizzle[1] << 2 | swizzle[2] << 4 | swizzle[3] << 6) << 4;
    for (uint32_t i = 0; i < operand->dimensions; i++)
        token |= (operand->relative[i] ? 3U : 0) << (22 + 3 * i);
    VECTOR_PUSH(&writer->tokens, token);
    if (modifier)
        VECTOR_PUSH(&writer->tokens, 1 | modifier << 6);
    for (uint32_t i = 0; i < operand->dimensions; i++) {
        VECTOR_PUSH(&writer->tokens, operand->indices[i]);
        if (operand->relative[i])
            write_relative(writer, operand->relative[i]);
    }
    if (is_immediate)
        words_append(&writer->tokens, operand->values, operand->components);
}

void writer_add(struct writer *writer, const struct dxbc_instruction *instruction,
                uint32_t extension)
{
    size_t start = writer->tokens.count;
    VECTOR_PUSH(&writer->tokens, instruction->opcode | instruction->controls << CONTROLS_SHIFT |
                                     (extension ? EXTENDED : 0));
    if (extension)
        VECTOR_PUSH(&writer->tokens, extension);
    // A constant buffer's declaration has a swizzle.
    for (uint32_t i = 0; i < instruction->operand_count; i++)
        write_operand(writer, &instruction->operands[i],
                      i < instruction->form && instruction->opcode != DXBC_OP_DCL_CONSTANTBUFFER);
    for (uint32_t i = 0; i < instruction->word_count; i++)
        VECTOR_PUSH(&writer->tokens, instruction->words[i]);
    if (writer->tokens.count - start > 127)
        job_refuse(writer->job, "An instruction's operands are too long to be translated.");
    writer->tokens.items[start] |= (uint32_t)(writer->tokens.count - start) << LENGTH_SHIFT;
}

void writer_add_bare(struct writer *writer, uint32_t opcode)
{
    writer_add(writer, &(struct dxbc_instruction){.opcode = opcode}, 0);
}
