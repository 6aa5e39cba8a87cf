// The state of module_create, and what every instruction's lowering uses.
#pragma once

#include <setjmp.h>

#include "shader/machine/code.h"

// A key names an instruction of any set. That of a core instruction is its opcode.
#define KEY_GLSL(number) (1 << 16 | (number))
#define KEY_TRINARY(number) (2 << 16 | (number))
#define KEY_OWN(number) (3 << 16 | (number))

struct decoder;

// How one instruction becomes operations.
struct lowering {
    uint32_t key;
    void (*lower)(struct decoder *decoder);
    enum module_cost cost;
    enum {
        LOWERING_EFFECT, // it does more than give a result
        LOWERING_READ,   // its result depends on more than its operands
        LOWERING_PURE,
        LOWERING_COMPUTE, // pure, and it may make a NaN
    } nature;
    uint32_t argument; // for `lower`
};

struct block {
    uint32_t label;
    struct spirv_instruction start, merge, last; // `start` is its OpLabel
    uint32_t size, first;                        // its decoded instructions
    uint32_t function;
    bool is_reachable, is_visited, is_in_loop;
    struct incoming *incoming; // what it gives to the phis of its successors
};

struct incoming {
    struct incoming *next;
    uint32_t phi, value; // ids
};

// Where in the ordered blocks an id is mentioned.
struct mentions {
    uint32_t first_label;
    bool is_widespread; // in more than one block
};

struct decoder {
    struct module *module;
    struct code *code;
    const struct module_options *options;
    struct error *error;
    jmp_buf escape;
    struct arena arena; // for what ends with the decoding

    struct map lowerings; // by key
    struct map blocks;    // by label
    struct map stagings;  // by a phi's id: the cell through which its predecessors give its value
    struct map functions; // by id
    struct mentions *mentions; // by id
    struct module_variable *variables;
    struct module_function *function_list;
    size_t laid_out_count;  // types that were copied to be given offsets
    struct machine *folder; // of one thread, for specialisation constants

    bool has_quads, has_square_quads; // the latter are 2x2 squares of a workgroup

    // What is being decoded.
    const struct module_function *function;
    const struct block *block;
    struct spirv_instruction instruction;
    uint32_t word;
    uint32_t first_operand; // the index of its word
    const struct lowering *lowering;
    struct value result; // its type is NULL if there is none
    struct step step;
    enum module_cost cost;
};

// -- decoder.c --

// These end the decoding.
_Noreturn void decoder_fail(struct decoder *decoder, enum error_code code, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
// `fault` goes on from "OpLoad at word 80 ".
_Noreturn void decoder_refuse(struct decoder *decoder, const char *fault);

static inline void decoder_require(struct decoder *decoder, bool condition, const char *fault)
{
    if (!condition)
        decoder_refuse(decoder, fault);
}

static inline void decoder_require_fit(struct decoder *decoder, bool condition)
{
    decoder_require(decoder, condition, "has operands or a result of the wrong type");
}

// Makes the instruction one that ends the run with "the interpreter lacks `what`".
void decoder_lack(struct decoder *decoder, const char *what);

void decoder_begin(struct decoder *decoder, struct spirv_instruction instruction);
uint32_t decoder_word(struct decoder *decoder, uint32_t index);
const struct module_type *decoder_type(struct decoder *decoder, uint32_t id);
// The value may be written through afterwards, if it is a pointer or an image.
struct value decoder_value(struct decoder *decoder, uint32_t id);
void decoder_define(struct decoder *decoder, uint32_t id, struct value value);
// That of an integer constant.
uint64_t decoder_integer(struct decoder *decoder, struct value value);

// Operands count from the one after the result, or after an extended instruction's number.
uint32_t decoder_operand_count(const struct decoder *decoder);
uint32_t decoder_literal(struct decoder *decoder, uint32_t index);
struct value decoder_operand(struct decoder *decoder, uint32_t index);
// The same for one that is only read through.
struct value decoder_source(struct decoder *decoder, uint32_t index);

uint32_t decoder_allocate(struct decoder *decoder, uint64_t cells);
struct operand decoder_temporary(struct decoder *decoder, uint32_t count, uint32_t bits);
// The numbers of a scalar, a vector or a matrix that has at least `count`, or a device address.
struct operand decoder_numbers(struct decoder *decoder, struct value value, uint32_t count);
// Refuses an operand whose `count` numbers are not all in a thread's cells.
void decoder_check(struct decoder *decoder, struct operand operand, uint32_t count);
void decoder_emit(struct decoder *decoder, struct operation operation);

static inline struct operand operand_cells(uint32_t cell)
{
    return (struct operand){cell, 1, 32};
}

// From its number `index` on.
static inline struct operand operand_from(struct operand operand, uint32_t index)
{
    operand.cell += index * operand.step;
    return operand;
}

// Its number `index`, over and over.
static inline struct operand operand_repeat(struct operand operand, uint32_t index)
{
    return (struct operand){operand.cell + index * operand.step, 0, operand.bits};
}

// -- lower.c --

void lower_index_tables(struct decoder *decoder);
// Whether it becomes a module_instruction, if it stands in a block.
bool lower_is_executed(const struct decoder *decoder, struct spirv_instruction instruction);
// Turns the present instruction into operations, and defines its result.
void lower_instruction(struct decoder *decoder);

// -- types.c, layout.c, constants.c, variables.c and functions.c --

// Each is false if the present instruction is not one of its own.
bool types_decode(struct decoder *decoder);
bool constants_decode(struct decoder *decoder);

struct module_type *types_copy(struct decoder *decoder, const struct module_type *type);
// The same for one that is to be given offsets. A few types can stand for very many of those.
struct module_type *types_copy_for_layout(struct decoder *decoder, const struct module_type *type);
// A pointer like this one, to something else.
const struct module_type *types_point_at(struct decoder *decoder, const struct module_type *pointer,
                                         const struct module_type *target);
// The type of a variable in a buffer, with offsets and strides if it had none.
const struct module_type *layout_complete(struct decoder *decoder, const struct module_type *type,
                                          bool is_storage);
void variables_decode(struct decoder *decoder);
// Declares them all from the first OpFunction on, and decodes those that the entry point reaches.
void functions_decode(struct decoder *decoder, struct spirv_instruction first);
const struct module_function *functions_find(struct decoder *decoder, uint32_t id);

// -- blocks.c --

// Lists the reachable blocks of a function, from its OpFunction, in the order in which threads
// that have parted should run them: each construct before the block at which it merges.
size_t blocks_order(struct decoder *decoder, struct spirv_instruction function,
                    struct block ***order);
struct block *blocks_find(struct decoder *decoder, uint32_t label);
// How many words each literal of an OpSwitch takes.
uint32_t blocks_literal_size(struct decoder *decoder, struct spirv_instruction instruction);
