// Writes the tokens of a plain shader. An operand is *moved* from its register in the program's
// shader to that in the plain one before it is written.
#pragma once

#include "shader/source/compiler/direct3d/plain.h"

#define EXTENDED (UINT32_C(1) << 31)

struct writer {
    struct job *job;
    struct plain *plain;
    word_list tokens;
    uint32_t phase, phase_count; // an opcode, or 0
    bool has_begun, has_files, has_evaluation;
};

static inline struct dxbc_operand operand_of(enum dxbc_register type, uint32_t index, uint8_t mask)
{
    return (struct dxbc_operand){.type = type,
                                 .components = 4,
                                 .mask = mask,
                                 .swizzle = {0, 1, 2, 3},
                                 .dimensions = 1,
                                 .indices = {index}};
}

static const struct dxbc_operand CONTROL_POINT = {.type = DXBC_REGISTER_CONTROL_POINT_ID,
                                                  .components = 1};

// The side whose registers these are, or -1.
int writer_side_of(const struct writer *writer, uint32_t type);
void writer_move_register(struct writer *writer, struct dxbc_operand *operand, int side);
const struct dxbc_slot *writer_slot_of(const struct writer *writer,
                                       const struct dxbc_operand *operand);
void writer_move_operand(struct writer *writer, struct dxbc_operand *operand);
// `extension` is a second token, or 0. Its operands have been moved.
void writer_add(struct writer *writer, const struct dxbc_instruction *instruction,
                uint32_t extension);
void writer_add_bare(struct writer *writer, uint32_t opcode);

#define COUNT(type, ...) (sizeof((type[]){__VA_ARGS__}) / sizeof(type))
#define WRITE(writer, name, shape, flags, ...)                                               \
    writer_add(                                                                              \
        writer,                                                                              \
        &(struct dxbc_instruction){.opcode = (name),                                         \
                                   .form = DXBC_FORM_##shape,                                \
                                   .controls = (flags),                                      \
                                   .operand_count = COUNT(struct dxbc_operand, __VA_ARGS__), \
                                   .operands = {__VA_ARGS__}},                               \
        0)
#define WRITE_WORDS(writer, name, ...)                                                 \
    writer_add(writer,                                                                 \
               &(struct dxbc_instruction){.opcode = (name),                            \
                                          .words = (const uint32_t[]){__VA_ARGS__},    \
                                          .word_count = COUNT(uint32_t, __VA_ARGS__)}, \
               0)

// respell.c. Writes an instruction that runs, whose operands have been moved. `offsets` is the
// token that holds a texel's, or 0, and `slot` that of its second operand.
void respell(struct writer *writer, struct dxbc_instruction *copy, uint32_t offsets,
             const struct dxbc_slot *slot);
