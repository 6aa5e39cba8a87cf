// A module while it is restored: restore.c sees to its declarations, and functions.c to its code.
#pragma once

#include "shader/source/compiler/direct3d/plain.h"

// A module's parts, in order.
enum section {
    PREAMBLE,
    ENTRY,
    MODES,
    SOURCES,
    NAMES,
    DECORATIONS,
    GLOBALS,
    FUNCTIONS,
    SECTION_COUNT,
};

// What an id of the plain shader's has become.
struct fate {
    uint32_t alias;       // of an x# that stands for registers: its number from PLAIN_FILES, plus 1
    uint32_t replacement; // a variable of ours
    SpvStorageClass storage; // of a pointer into one of those; otherwise 0
};

struct restorer {
    struct job *job;
    const struct plain *plain;
    const struct spirv *module;
    word_list sections[SECTION_COUNT];
    uint32_t bound, file_name;
    struct fate *fates;
    struct map types;                            // by a hash of their operands
    uint32_t variables[3][PLAIN_REGISTER_LIMIT]; // a file that is an array has only the first
    word_list lines;                             // of each instruction that runs
    size_t marks_seen;
    uint32_t line, stated_line;
    bool is_in_block;
};

static inline bool file_is_array(const struct plain_file *file)
{
    return file->is_indexed || file->vertices;
}

// A type of up to two operands. The library's own are reused, since a scalar may be declared once.
uint32_t restorer_type_of(struct restorer *restorer, SpvOp opcode, uint32_t first, uint32_t second);
uint32_t restorer_constant_of(struct restorer *restorer, bool is_signed, uint32_t value);
uint32_t restorer_register_type(struct restorer *restorer);
SpvStorageClass restorer_storage_of(const struct restorer *restorer, uint32_t side);

// Takes the next instruction of the library's functions.
void restore_code(struct restorer *restorer, struct spirv_instruction each);
