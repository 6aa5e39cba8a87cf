// One entry point of a SPIR-V module, decoded once for the interpreter (machine.h). It does not
// change afterwards, so any number of machines may run it.
//
// A value is a run of 32-bit *cells*, with no padding whatever its layout in a buffer: members in
// order, and a matrix column by column. A 64-bit number takes two cells, low half first, and any
// other number one. A boolean is 0 or 1, a narrow integer is extended with zeros, and a 16-bit
// float is held as the 32-bit float of the same value.
#pragma once

#include "base/arena.h"
#include "base/error.h"
#include "shader/spirv.h"

enum {
    MODULE_NONE = -1,            // in an int32_t: no location, built-in or binding
    MODULE_CELL_LIMIT = 1 << 22, // on all the values and variables of one thread
    MODULE_DEPTH_LIMIT = 128,    // on the nesting of types, and on that of calls
    MODULE_LEAF_LIMIT = 1 << 18, // on those that are listed of one variable
};

enum module_kind {
    MODULE_VOID,
    MODULE_BOOLEAN,
    MODULE_SIGNED,
    MODULE_UNSIGNED,
    MODULE_FLOAT,
    MODULE_VECTOR,
    MODULE_MATRIX,
    MODULE_ARRAY,
    MODULE_STRUCT,
    MODULE_POINTER,
    MODULE_IMAGE,
    MODULE_SAMPLER,
    MODULE_SAMPLED_IMAGE,
    MODULE_FUNCTION,
};

struct module_member {
    const char *name; // "" if it has none. Like every name here, it may hold any bytes.
    const struct module_type *type;
    uint32_t cell;   // its first, from the struct's
    uint32_t offset; // in a buffer, in bytes
};

struct module_type {
    enum module_kind kind;
    uint32_t id;
    const char *name;
    uint32_t cells; // an array of no fixed length counts as none
    // Of the numbers in a scalar, a vector or a matrix. Otherwise MODULE_VOID and 0.
    enum module_kind number;
    uint32_t bits;
    // Components, columns, elements or members. 0 for an array of no fixed length.
    uint32_t count;
    // The component, column or element; what a pointer points at; a sampled image's image; the
    // scalar of an image's texels; a function's result.
    const struct module_type *element;
    const struct module_member *members;
    uint32_t stride; // in a buffer, the bytes from one component, column or element to the next
    SpvStorageClass storage; // of a pointer
    bool is_block;
    struct {
        SpvDim dimension;
        SpvImageFormat format;
        bool is_depth, is_arrayed, is_multisampled, is_storage;
    } image; // of a sampled image too
    // What it is or holds, at any depth.
    bool has_numbers, has_handles, has_pointers, is_unsized;
    uint32_t depth;
};

// Where a variable lives.
enum module_space {
    MODULE_THREAD,  // locals, private variables, inputs and outputs
    MODULE_GROUP,   // shared memory, and a tessellation control shader's outputs
    MODULE_UNIFORM, // plain uniforms, legacy state, textures, samplers and images
    MODULE_BUFFER,  // uniform and storage blocks, push constants and atomic counters
    MODULE_DEVICE,  // reached by address, so never a variable's own
};

struct module_variable {
    uint32_t id;
    const char *name;               // "" for a block with no instance name; `type` has the block's
    const struct module_type *type; // of its contents
    // A block that is decorated BufferBlock has SpvStorageClassStorageBuffer.
    SpvStorageClass storage;
    enum module_space space;
    const struct module_function *function; // NULL for a global
    int32_t set, binding, location, built_in, input_attachment;
    // If it is an array with an element for each vertex of a primitive or patch: their number.
    uint32_t vertex_count;
    bool is_used;    // the entry point, or a function that it calls, names it
    bool is_written; // likewise, and may write through it
    bool is_coherent;
    uint32_t cell; // its first in its space; of an atomic counter, its offset in bytes
};

struct module_function {
    uint32_t id;
    const char *name;
    uint32_t word;              // the offset of its OpFunction
    uint32_t first, count;      // its instructions; none if the entry point cannot reach it
    const uint32_t *parameters; // ids
    uint32_t parameter_count;
};

enum module_cost {
    MODULE_COST_NONE,    // moves, locals, and what else a compiler would remove
    MODULE_COST_ALU,     // arithmetic, logic, conversions, derivatives and subgroup operations
    MODULE_COST_TEXTURE, // samples, fetches, gathers and queries
    MODULE_COST_MEMORY,  // reads, writes and atomics of blocks, shared memory and storage images
    MODULE_COST_CONTROL, // branches, calls, returns, barriers and emits
};

// Every instruction of a function is one, but for OpFunction, its parameters and end, labels,
// merges, lines and NonSemantic instructions. A block's are consecutive, but blocks are in the
// order in which they reconverge, which need not be the module's.
struct module_instruction {
    uint32_t word; // its offset in the SPIR-V
    SpvOp opcode;
    uint32_t result;   // an id, or 0
    uint32_t function; // an index
    enum module_cost cost;
};

struct module {
    struct spirv spirv; // over the module's own copy of the words
    SpvExecutionModel stage;
    const struct module_function *entry;
    uint32_t local_size[3];

    const struct module_variable *variables; // the globals come first
    uint32_t variable_count;
    const struct module_function *functions;
    uint32_t function_count;
    const struct module_instruction *instructions;
    uint32_t instruction_count;

    const struct code *code; // the interpreter's own
};

// -- Decoding --

struct module_specialization {
    uint32_t id;   // the SpecId
    uint64_t bits; // as the program gave them, extended with zeros
};

// As GL reports an active uniform or buffer variable.
struct module_placement {
    uint32_t offset, array_stride, matrix_stride;
    uint32_t top_level_array_stride; // 0 in a uniform block
};

struct module_options {
    const uint32_t *words; // copied
    size_t count;
    SpvExecutionModel stage;
    const char *entry; // NULL for the first of that stage
    const struct module_specialization *specializations;
    size_t specialization_count;
    // Asked about blocks that have no offsets, as those of GL's `shared` and `packed` layouts.
    // `member` is a path from the block, such as "lights[1].color" or "weights[0]". Without an
    // answer, the layout is std140.
    bool (*place)(void *context, const char *block, bool is_storage, const char *member,
                  struct module_placement *placement);
    void *context;
};

// The words are not trusted. NULL for a module that is malformed, over a limit, or declares what
// the interpreter lacks. An instruction that it lacks is an error only when a thread reaches it.
struct module *module_create(const struct module_options *options, struct error *error);
void module_destroy(struct module *module);

// -- Looking things up. Each gives NULL if there is none. --

// The type that an id names, or that of the value that it names.
const struct module_type *module_type_of(const struct module *module, uint32_t id);
const struct module_variable *module_variable_of(const struct module *module, uint32_t id);
// The cells of a constant, after specialisation.
const uint32_t *module_constant(const struct module *module, uint32_t id);
// Whether the entry point has the mode. `operand` may be NULL, and gets its first, or 0.
bool module_has_mode(const struct module *module, SpvExecutionMode mode, uint32_t *operand);
// "OpFAdd". NULL for an opcode that is newer than this build.
const char *module_opcode_name(SpvOp opcode);

// -- Numbers. `type` is a scalar, a vector or a matrix, and `index` counts its numbers. --

static inline uint32_t module_number_count(const struct module_type *type)
{
    return type->bits == 64 ? type->cells / 2 : type->cells;
}

double module_number(const struct module_type *type, const uint32_t *cells, uint32_t index);
// Exact for an integer, whose sign is extended if it has one.
uint64_t module_integer(const struct module_type *type, const uint32_t *cells, uint32_t index);
// Converts as a shader would.
void module_set_number(const struct module_type *type, uint32_t *cells, uint32_t index,
                       double value);

// -- Leaves: what a variable is made of --

// A scalar, a vector, a matrix, or the handle of a texture, sampler or image.
struct module_leaf {
    const struct module_variable *variable;
    const struct module_type *type;
    // As GL would name it: "color", "lights[1].corners[2]", "gl_TexCoord[0]". A block's member
    // follows the name of the block, not of the instance ("Block.member", "Block[1].member"), but
    // for built-in ones ("gl_Position"). The index of a vertex is left out.
    const char *name;
    // From the variable's first. For vertex `v` of a variable that has a `vertex_count`, add
    // `v * variable->type->element->cells`.
    uint32_t cell;
    uint32_t element; // its index in the innermost array that holds it, or 0
    int32_t built_in; // a SpvBuiltIn
    int32_t location; // its own first one; a matrix's columns take those that follow
    uint32_t component, index, stream;
    bool is_flat, is_noperspective, is_centroid, is_sample, is_patch;
};

// Lists them in order, in `arena`, and returns their number. Arrays of no fixed length have none.
size_t module_leaves(const struct module *module, const struct module_variable *variable,
                     struct arena *arena, struct module_leaf **leaves);
