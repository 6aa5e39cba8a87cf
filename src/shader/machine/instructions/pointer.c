// Making pointers, and checking their indices.
#include <inttypes.h>

#include "shader/machine/instructions/instructions.h"
#include "shader/machine/path.h"

// An indexing operation has the index in in[0], the pointer in in[1], and these `numbers`.
enum {
    STRIDE,
    LENGTH,   // 0 if the index may be anything, even negative
    CONSTANT, // added to the offset
};

// The length of an array that has no fixed one.
#define UNBOUNDED ((uint32_t)INT32_MAX)

struct value pointer_operand(struct decoder *decoder, uint32_t index, bool is_written)
{
    struct value value =
        is_written ? decoder_operand(decoder, index) : decoder_source(decoder, index);
    decoder_require_fit(decoder,
                        value.type->kind == MODULE_POINTER &&
                            (code_is_address(value.type) ||
                             code_space(decoder->module, value.type->storage) != MODULE_DEVICE));
    // A null pointer is a constant that leads nowhere.
    value.is_constant &= value.variable != NULL;
    return value;
}

const struct module_variable *pointer_follow(struct machine *machine, enum module_space space,
                                             uint32_t pointer, uint32_t count, size_t lane,
                                             uint32_t *cell)
{
    *cell = machine_row(machine, pointer + POINTER_OFFSET)[lane];
    const struct module_variable *variable = machine_variable(
        machine, space, machine_row(machine, pointer + POINTER_VARIABLE)[lane], *cell, count);
    if (!variable && *cell != POINTER_WILD) {
        struct finding *finding = findings_add_here(machine, FINDING_OUT_OF_BOUNDS, lane);
        if (finding)
            findings_describe(finding, "a pointer leads outside its variable");
    }
    return variable;
}

static void report_index(struct machine *machine, const struct operation *operation, size_t lane,
                         int64_t index)
{
    struct finding *finding = findings_add_here(machine, FINDING_OUT_OF_BOUNDS, lane);
    if (!finding)
        return;
    const char *name = operation->data ? operation->data : "";
    const char *before = *name ? " in '" : "", *after = *name ? "'" : "";
    if (operation->numbers[LENGTH] == UNBOUNDED)
        findings_describe(finding, "index %" PRId64 " is out of bounds%s%.80s%s", index, before,
                          name, after);
    else
        findings_describe(finding,
                          "index %" PRId64 " is out of bounds%s%.80s%s: it must be 0 to %u", index,
                          before, name, after, operation->numbers[LENGTH] - 1);
}

// False if it is out of bounds.
static inline bool read_index(struct machine *machine, const struct operation *operation,
                              size_t lane, int64_t *index)
{
    struct operand operand = operation->in[0];
    *index = operand.bits == 32 ? (int32_t)machine_row(machine, operand.cell)[lane]
             : operand.bits < 32 && operation->numbers[LENGTH] &&
                     machine_row(machine, operand.cell)[lane] < operation->numbers[LENGTH]
                 ? machine_row(machine, operand.cell)[lane]
                 : operand_read(machine, operand, MODULE_SIGNED, 0, lane).integer;
    if (!operation->numbers[LENGTH] || (uint64_t)*index < operation->numbers[LENGTH])
        return true;
    report_index(machine, operation, lane, *index);
    return false;
}

static void run_check(struct machine *machine, const struct operation *operation)
{
    LANE_EACH(lane, machine)
        read_index(machine, operation, lane, &(int64_t){0});
}

void pointer_check_index(struct decoder *decoder, struct operand index, uint32_t length)
{
    decoder_emit(decoder, (struct operation){run_check, .count = 1, .in = {index},
                                             .numbers = {[LENGTH] = length}});
}

enum indexing {
    INDEXING_CELLS,
    INDEXING_BYTES, // past an array's end, a driver reads whatever follows it in the buffer
    INDEXING_BLOCKS,
};

static inline void index_pointer(struct machine *machine, const struct operation *operation,
                                 enum indexing indexing)
{
    size_t stride = machine->stride;
    const uint32_t *from = machine_row(machine, operation->in[1].cell);
    uint32_t *to = machine_row(machine, operation->result.cell);
    const int64_t size = operation->numbers[STRIDE], constant = operation->numbers[CONSTANT];
    LANE_EACH(lane, machine) {
        int64_t index, offset = from[POINTER_OFFSET * stride + lane];
        uint32_t element = from[POINTER_ELEMENT * stride + lane];
        bool is_sound = read_index(machine, operation, lane, &index) ||
                        (indexing == INDEXING_BYTES && index >= 0);
        is_sound &= offset != POINTER_WILD;
        // Beyond these, any stride leads outside.
        index = MINIMUM(MAXIMUM(index, -(1 << 30)), 1 << 30);
        if (indexing == INDEXING_BLOCKS)
            element += index * size;
        else
            offset += index * size;
        offset += constant;
        to[POINTER_VARIABLE * stride + lane] = from[POINTER_VARIABLE * stride + lane];
        to[POINTER_ELEMENT * stride + lane] = element;
        to[POINTER_OFFSET * stride + lane] =
            is_sound ? MINIMUM((uint64_t)offset, POINTER_WILD - 1) : POINTER_WILD;
    }
}

static void run_index_cells(struct machine *machine, const struct operation *operation)
{
    index_pointer(machine, operation, INDEXING_CELLS);
}

static void run_index_bytes(struct machine *machine, const struct operation *operation)
{
    index_pointer(machine, operation, INDEXING_BYTES);
}

static void run_index_blocks(struct machine *machine, const struct operation *operation)
{
    index_pointer(machine, operation, INDEXING_BLOCKS);
}

static void run_index_address(struct machine *machine, const struct operation *operation)
{
    LANE_EACH(lane, machine) {
        int64_t index;
        read_index(machine, operation, lane, &index);
        union number address = operand_read(machine, operation->in[1], MODULE_UNSIGNED, 0, lane);
        address.natural +=
            (uint64_t)index * operation->numbers[STRIDE] + operation->numbers[CONSTANT];
        operand_write(machine, operation->result, MODULE_UNSIGNED, 0, lane, address);
    }
}

struct chain {
    struct value from; // the pointer so far, but for `constant`
    const struct module_type *type;
    enum module_space space;
    uint64_t constant;
    bool has_operations;
    struct path name;
};

static void emit_index(struct decoder *decoder, struct chain *chain, struct operand index,
                       uint32_t stride, uint32_t length, bool is_of_blocks)
{
    uint8_t bits = chain->space == MODULE_DEVICE ? 64 : 32;
    decoder_emit(decoder,
                 (struct operation){
                     .run = chain->space == MODULE_DEVICE   ? run_index_address
                            : is_of_blocks                  ? run_index_blocks
                            : chain->space == MODULE_BUFFER ? run_index_bytes
                                                            : run_index_cells,
                     .spread = taint_use,
                     .count = 1,
                     .result = {decoder->result.cell, 0, bits},
                     .in = {index, {chain->from.cell, 0, bits}},
                     .numbers = {[STRIDE] = stride, [LENGTH] = length},
                     .data = arena_copy(&decoder->code->arena, chain->name.text, chain->name.size),
                 });
    chain->from.cell = decoder->result.cell;
    chain->has_operations = true;
}

static void step_in(struct decoder *decoder, struct chain *chain, struct value index)
{
    const struct module_type *type = chain->type;
    bool is_in_bytes = chain->space >= MODULE_BUFFER;
    decoder_require(decoder, code_is_composite(type), "has more indices than its type has parts");
    if (type->kind == MODULE_STRUCT) {
        uint64_t member = decoder_integer(decoder, index);
        decoder_require(decoder, member < type->count, "names a member that there is not");
        chain->constant += is_in_bytes ? type->members[member].offset : type->members[member].cell;
        chain->type = type->members[member].type;
        path_add_member(&chain->name, type->members[member].name);
        return;
    }
    bool is_of_blocks = chain->space == MODULE_BUFFER && type->kind == MODULE_ARRAY &&
                        code_innermost(type)->is_block;
    bool is_of_counters = chain->from.type->storage == SpvStorageClassAtomicCounter;
    uint32_t stride = is_of_blocks     ? code_block_count(type->element)
                      : is_of_counters ? type->element->cells * 4
                      : is_in_bytes    ? type->stride
                                       : type->element->cells;
    uint32_t length = type->count ? type->count : UNBOUNDED;
    uint64_t known = index.is_constant ? decoder_integer(decoder, index) : UINT64_MAX;
    if (known < length && !is_of_blocks && known * stride < POINTER_WILD) {
        chain->constant += known * stride;
        path_add_index(&chain->name, known);
    } else {
        emit_index(decoder, chain, decoder_numbers(decoder, index, 1), stride, length,
                   is_of_blocks);
        path_add_any_index(&chain->name);
    }
    chain->type = type->element;
}

static void finish(struct decoder *decoder, struct chain *chain)
{
    struct code *code = decoder->code;
    if (chain->from.is_constant && !chain->has_operations) {
        uint32_t *cells = code->initial.items + decoder->result.cell;
        memcpy(cells, code->initial.items + chain->from.cell, POINTER_CELLS * sizeof(*cells));
        cells[POINTER_OFFSET] = MINIMUM(cells[POINTER_OFFSET] + chain->constant, POINTER_WILD - 1);
        decoder->result.is_constant = true;
        return;
    }
    if (!chain->has_operations)
        emit_index(decoder, chain, operand_cells(CODE_ZERO), 0, 0, false);
    code->operations.items[code->operations.count - 1].numbers[CONSTANT] =
        MINIMUM(chain->constant, POINTER_WILD);
}

static void lower_chain(struct decoder *decoder)
{
    struct chain chain = {.from = pointer_operand(decoder, 0, false)};
    const struct module_type *pointer = chain.from.type, *declared = decoder->result.type;
    decoder_require_fit(decoder,
                        declared->kind == MODULE_POINTER && declared->storage == pointer->storage);
    chain.type = pointer->element;
    chain.space = code_space(decoder->module, pointer->storage);
    path_add_member(&chain.name,
                    spirv_name(&decoder->module->spirv, decoder_literal(decoder, 0), SPIRV_WHOLE));
    uint32_t next = 1;
    if (decoder->lowering->argument)
        emit_index(decoder, &chain, instruction_numbers(decoder, next++, 1),
                   chain.space >= MODULE_BUFFER ? pointer->stride : chain.type->cells, 0, false);
    while (next < decoder_operand_count(decoder))
        step_in(decoder, &chain, decoder_source(decoder, next++));
    finish(decoder, &chain);
    decoder_require_fit(decoder, chain.type->cells == declared->element->cells);
    decoder->result.type = types_point_at(decoder, declared, chain.type);
    decoder->result.variable = chain.from.variable;
}

// `numbers` are the array's stride and offset.
static void run_array_length(struct machine *machine, const struct operation *operation)
{
    LANE_EACH(lane, machine) {
        struct reach reach = buffer_reach(machine, operation->in[1], lane);
        uint64_t start = reach.offset + operation->numbers[1], size = reach.binding->buffer.size;
        union number length = {.natural =
                                   size > start ? (size - start) / operation->numbers[0] : 0};
        operand_write(machine, operation->result, MODULE_UNSIGNED, 0, lane, length);
    }
}

static void lower_array_length(struct decoder *decoder)
{
    struct value pointer = pointer_operand(decoder, 0, false);
    const struct module_type *block = pointer.type->element;
    uint32_t index = decoder_literal(decoder, 1);
    decoder_require_fit(decoder,
                        code_space(decoder->module, pointer.type->storage) >= MODULE_BUFFER &&
                            block->kind == MODULE_STRUCT && index < block->count &&
                            block->members[index].type->stride);
    decoder_emit(decoder,
                 (struct operation){
                     .run = run_array_length,
                     .result = instruction_result(decoder, 1),
                     .in[1] = {pointer.cell, 0, code_is_address(pointer.type) ? 64 : 32},
                     .numbers = {block->members[index].type->stride, block->members[index].offset},
                 });
}

static void lower_comparison(struct decoder *decoder)
{
    struct value a = pointer_operand(decoder, 0, false), b = pointer_operand(decoder, 1, false);
    uint32_t count = a.type->cells;
    struct operand result = instruction_result(decoder, 1);
    struct operand differences = decoder_temporary(decoder, count, 32);
    ARITHMETIC(decoder, SpvOpINotEqual, count, differences, operand_cells(a.cell),
               operand_cells(b.cell));
    for (uint32_t i = 1; i < count; i++)
        ARITHMETIC(decoder, SpvOpLogicalOr, 1, result, i == 1 ? differences : result,
                   operand_from(differences, i));
    if (decoder->instruction.opcode == SpvOpPtrEqual)
        ARITHMETIC(decoder, SpvOpLogicalNot, 1, result, result);
}

const struct lowering pointer_lowerings[] = {
    {SpvOpAccessChain, lower_chain, MODULE_COST_NONE, LOWERING_READ, false},
    {SpvOpInBoundsAccessChain, lower_chain, MODULE_COST_NONE, LOWERING_READ, false},
    {SpvOpPtrAccessChain, lower_chain, MODULE_COST_NONE, LOWERING_READ, true},
    {SpvOpInBoundsPtrAccessChain, lower_chain, MODULE_COST_NONE, LOWERING_READ, true},
    {SpvOpArrayLength, lower_array_length, MODULE_COST_ALU, LOWERING_READ, 0},
    {SpvOpPtrEqual, lower_comparison, MODULE_COST_ALU, LOWERING_READ, 0},
    {SpvOpPtrNotEqual, lower_comparison, MODULE_COST_ALU, LOWERING_READ, 0},
    {0},
};
