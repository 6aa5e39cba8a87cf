// What a module is decoded into: for each instruction, a few operations on cells.
//
// Every value and every variable of a thread has cells of its own, since functions cannot recurse.
// The decoder checks each cell that an operation names. What a cell holds is never trusted.
#pragma once

#include "base/vector.h"
#include "shader/machine/module.h"

struct machine;

enum {
    // The first four cells hold 0, 1, 2 and 3.
    CODE_ZERO,
    CODE_ONE,
    CODE_FIXED_CELLS = 4,
};

// The cells of a pointer. A device address is a 64-bit number instead.
enum {
    POINTER_VARIABLE,
    POINTER_ELEMENT, // in an array of blocks
    POINTER_OFFSET,  // in a buffer bytes, and elsewhere cells
    POINTER_CELLS,
};

// The offset of a pointer whose indexing is already known to be out of bounds.
#define POINTER_WILD UINT32_MAX

// A handle says which uniform it was read from. A sampled image is an image's, then a sampler's.
enum {
    HANDLE_VARIABLE,
    HANDLE_OFFSET,
    HANDLE_CELLS,
};

// A pointer to a texel is a handle, and then these.
enum {
    TEXEL_X = HANDLE_CELLS,
    TEXEL_Y,
    TEXEL_LAYER,
    TEXEL_SAMPLE,
    TEXEL_CELLS,
};

// Numbers in a thread's cells.
struct operand {
    uint32_t cell;
    uint8_t step; // cells from one to the next; 0 repeats the first
    uint8_t bits; // 0 if there is no such operand
};

struct operation {
    // Does it for each thread in `machine->lanes`.
    void (*run)(struct machine *machine, const struct operation *operation);
    // Passes on what is uninitialised. NULL if `run` does that itself, or nothing is passed on.
    void (*spread)(struct machine *machine, const struct operation *operation);
    uint32_t count;
    struct operand result, in[4];
    uint32_t numbers[3]; // these and `data` mean what `run` makes of them
    const void *data;
};

// Which threads of a quad also compute an instruction that they do not execute. A GPU computes
// for all four, so real shaders get right derivatives after a discard or in a branch.
enum bystanders {
    BYSTANDERS_NONE,
    BYSTANDERS_ENDED,
    BYSTANDERS_ALL, // it changes nothing that a waiting thread can still need
};

// The interpreter's side of a module_instruction.
struct step {
    uint32_t first, count; // its operations
    uint32_t weight;       // in steps, so that copying a large array forever soon meets the limit
    uint8_t bystanders;
    bool is_jump; // its last operation moves the threads
    // Floats to look at for a new NaN or infinity.
    uint8_t watched_count;
    bool hides_watched; // they are its operand, and in its result a NaN can no longer be seen
    struct operand watched;
    uint32_t result_cell;
    const struct module_variable *variable; // the one that it reads, if that is known
};

// What an id stands for.
struct value {
    const struct module_type *type; // NULL if it is not defined
    uint32_t cell;
    uint32_t instruction;             // one more than the index of the one that computes it, or 0
    struct module_variable *variable; // that a pointer or a handle comes from, if that is known
    bool is_type;
    bool is_constant; // so its cells are in `initial`
    bool is_variable;
};

// The interpreter's side of a module_variable.
struct storage {
    bool has_initializer;
    uint32_t initializer;  // a constant's first cell
    uint32_t emitted_cell; // of an output, in an emitted vertex
};

struct code {
    struct arena arena;
    struct value *values;     // by id
    VECTOR(uint32_t) initial; // what each of a thread's cells starts as
    VECTOR(struct operation) operations;
    VECTOR(struct step) steps;
    VECTOR(struct module_instruction) instructions;
    struct storage *storages; // one for each variable
    uint32_t entry;           // an id
    uint32_t global_count;
    uint32_t group_cells, uniform_cells, output_cells;
    bool has_derivatives;
    // With these, threads may order their own accesses.
    bool has_memory_barrier, has_interlock, has_memory_model;
};

static inline bool code_is_handle(const struct module_type *type)
{
    return type->kind >= MODULE_IMAGE && type->kind <= MODULE_SAMPLED_IMAGE;
}

static inline bool code_is_address(const struct module_type *type)
{
    return type->kind == MODULE_POINTER && type->storage == SpvStorageClassPhysicalStorageBuffer;
}

// What is left of a type without the arrays around it.
static inline const struct module_type *code_innermost(const struct module_type *type)
{
    while (type->kind == MODULE_ARRAY)
        type = type->element;
    return type;
}

// Of an array of blocks or arrays of those: how many blocks. 1 for anything else.
static inline uint32_t code_block_count(const struct module_type *type)
{
    uint32_t count = 1;
    for (; type->kind == MODULE_ARRAY; type = type->element)
        count *= type->count;
    return count;
}

// Where a part of a composite is: its type, its first cell and its first byte.
struct part {
    const struct module_type *type;
    uint64_t cell, offset;
};

static inline struct part code_part(const struct module_type *type, uint32_t index)
{
    if (type->kind == MODULE_STRUCT) {
        const struct module_member *member = &type->members[index];
        return (struct part){member->type, member->cell, member->offset};
    }
    return (struct part){type->element, (uint64_t)index * type->element->cells,
                         (uint64_t)index * type->stride};
}

static inline bool code_is_composite(const struct module_type *type)
{
    return type->kind >= MODULE_VECTOR && type->kind <= MODULE_STRUCT;
}

// MODULE_DEVICE for an address, and also for a texel, which is in no variable either.
enum module_space code_space(const struct module *module, SpvStorageClass storage);
