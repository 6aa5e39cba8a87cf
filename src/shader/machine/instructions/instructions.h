// Each file here has a table of the instructions that it lowers, and the operations that it lowers
// them to. This is what they lend each other.
#pragma once

#include "shader/machine/decode/decoder.h"
#include "shader/machine/run/state.h"

// Each ends with a zeroed row.
extern const struct lowering arithmetic_lowerings[], atomic_lowerings[], composite_lowerings[],
    flow_lowerings[], geometry_lowerings[], image_lowerings[], linear_lowerings[],
    memory_lowerings[], packing_lowerings[], pointer_lowerings[], quad_lowerings[],
    subgroup_lowerings[];

// The result's numbers, of which there must be `count`.
static inline struct operand instruction_result(struct decoder *decoder, uint32_t count)
{
    struct operand result = decoder_numbers(decoder, decoder->result, count);
    decoder_require_fit(decoder, code_is_address(decoder->result.type) ||
                                     module_number_count(decoder->result.type) == count);
    return result;
}

// An operand's numbers, of which there must be at least `count`.
static inline struct operand instruction_numbers(struct decoder *decoder, uint32_t index,
                                                 uint32_t count)
{
    return decoder_numbers(decoder, decoder_source(decoder, index), count);
}

// How many numbers a value has, which must be some.
static inline uint32_t instruction_count(struct decoder *decoder, struct value value)
{
    decoder_numbers(decoder, value, 1);
    return code_is_address(value.type) ? 1 : module_number_count(value.type);
}

// -- arithmetic.c --

// Rows of its table that are no instruction.
enum {
    OWN_SECOND = KEY_OWN(0),
    OWN_CHOICE,
    OWN_MULTIPLY_ADD,
    OWN_MULTIPLY_SUBTRACT,
    OWN_CARRY,
    OWN_UNSIGNED_HIGH,
    OWN_SIGNED_HIGH,
    OWN_UNSIGNED_SATURATED_ADD,
    OWN_SIGNED_SATURATED_ADD,
    OWN_FRACTION,
    OWN_SIGNIFICAND,
    OWN_EXPONENT,
    OWN_FACE,
    OWN_REFLECT,
    OWN_REFRACTION,
    OWN_REFRACT,
    OWN_PACK_SNORM_8,
    OWN_PACK_UNORM_8,
    OWN_PACK_SNORM_16,
    OWN_PACK_UNORM_16,
    OWN_PACK_HALF,
    OWN_UNPACK_SNORM_8,
    OWN_UNPACK_UNORM_8,
    OWN_UNPACK_SNORM_16,
    OWN_UNPACK_UNORM_16,
    OWN_UNPACK_HALF,
    OWN_SIGNED_BYTE,
    OWN_UNSIGNED_BYTE,
};

// A function of one to four numbers.
struct arithmetic {
    uint32_t key;
    enum module_kind result, in[4]; // MODULE_VOID after the last
    // For when all have 32 bits.
    void (*run)(struct machine *machine, const struct operation *operation);
    // `bits` are those of the first.
    union number (*evaluate)(const union number *in, uint32_t bits);
};

const struct arithmetic *arithmetic_find(uint32_t key);
void arithmetic_emit(struct decoder *decoder, uint32_t key, uint32_t count, struct operand result,
                     const struct operand in[4]);
// For each of `count` numbers: result = key(operands...).
#define ARITHMETIC(decoder, key, count, result, ...) \
    arithmetic_emit(decoder, key, count, result, (const struct operand[4]){__VA_ARGS__})

// -- composite.c --

void composite_move(struct decoder *decoder, uint32_t to, uint32_t from, uint32_t count);
void composite_copy_rows(const struct machine *machine, uint32_t *to, const uint32_t *from,
                         uint32_t count);

// -- pointer.c --

// An operand that is a pointer into a variable, or a device address.
struct value pointer_operand(struct decoder *decoder, uint32_t index, bool is_written);
// Reports an index that is not below `length`.
void pointer_check_index(struct decoder *decoder, struct operand index, uint32_t length);
// Where one thread's pointer into cells leads: NULL, with a finding, unless to `count` of them.
const struct module_variable *pointer_follow(struct machine *machine, enum module_space space,
                                             uint32_t pointer, uint32_t count, size_t lane,
                                             uint32_t *cell);

// -- memory.c --

void memory_load(struct decoder *decoder, struct value pointer, struct value result);
void memory_store(struct decoder *decoder, struct value pointer, struct value value);
// Makes a variable's cells uninitialised.
void memory_forget(struct decoder *decoder, uint32_t cell, uint32_t count);

// -- buffer.c --

// Each takes the pointer in in[1], the value in the result or in[0], and its type in `data`.
void buffer_load(struct machine *machine, const struct operation *operation);
void buffer_store(struct machine *machine, const struct operation *operation);
// `pointer` has 64 bits if it is a device address.
struct reach buffer_reach(struct machine *machine, struct operand pointer, size_t lane);
// Whether `size` bytes are there. If not, that is a finding.
bool buffer_holds(struct machine *machine, struct reach reach, uint32_t size, size_t lane,
                  const char *verb);
// Changes bytes that are there, in a buffer or a picture.
void buffer_change(struct machine *machine, struct machine_buffer whole, uint64_t offset,
                   const void *bytes, uint32_t size, size_t lane, bool is_atomic);

// -- quad.c --

// Whether the threads are in quads. If so, bystanders will compute for their derivatives.
bool quad_exists(struct decoder *decoder);

// -- texels.c --

// What an atomic works on.
struct atomic_place {
    uint8_t *bytes;
    struct machine_buffer whole; // that holds them; empty for the group's own memory
    struct access_target target;
};

// Where one thread's pointer to a texel leads. False if nowhere.
bool texels_follow(struct machine *machine, uint32_t pointer, size_t lane,
                   struct atomic_place *place);
