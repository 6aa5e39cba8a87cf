// Loads and stores, and those of them that stay in the machine's own cells.
//
// An operation has the value in its result or in[0], the pointer in in[1], and the space in
// numbers[0]. Where the pointer is known and a thread's own, in[1] is the cells that it leads to.
#include "shader/machine/instructions/instructions.h"

static uint32_t taint_on_reading(struct machine *machine, uint32_t taint)
{
    machine->has_taint |= taint != 0;
    return taint == TAINT_UNWRITTEN ? machine->instruction + 1 : taint;
}

static void run_load_known(struct machine *machine, const struct operation *operation)
{
    uint32_t to = operation->result.cell, from = operation->in[1].cell;
    composite_copy_rows(machine, machine_row(machine, to), machine_row(machine, from),
                        operation->count);
    for (uint32_t i = 0; machine->taints && i < operation->count; i++) {
        const uint32_t *taints = machine_taints(machine, from + i);
        uint32_t *result = machine_taints(machine, to + i), any = 0;
        LANE_EACH(lane, machine)
            any |= taints[lane];
        if (any || machine->has_taint)
            LANE_EACH(lane, machine)
                result[lane] = taint_on_reading(machine, taints[lane]);
    }
}

static void run_store_known(struct machine *machine, const struct operation *operation)
{
    uint32_t to = operation->in[1].cell, from = operation->in[0].cell;
    composite_copy_rows(machine, machine_row(machine, to), machine_row(machine, from),
                        operation->count);
    if (machine->taints)
        composite_copy_rows(machine, machine_taints(machine, to), machine_taints(machine, from),
                            operation->count);
}

static void note_shared(struct machine *machine, size_t lane, enum access_kind kind,
                        const struct module_variable *variable, uint32_t cell)
{
    const uint32_t *word = machine->cells + machine_span(machine, variable, lane, cell).first;
    races_access(machine, lane, kind,
                 &(struct access_target){word, sizeof(*word), NULL, variable, cell});
}

static void run_load(struct machine *machine, const struct operation *operation)
{
    enum module_space space = operation->numbers[0];
    bool can_race = space == MODULE_GROUP && machine_looks_for(machine, FINDING_RACE);
    LANE_EACH(lane, machine) {
        uint32_t cell;
        const struct module_variable *variable =
            pointer_follow(machine, space, operation->in[1].cell, operation->count, lane, &cell);
        struct span from =
            variable ? machine_span(machine, variable, lane, cell) : (struct span){CODE_ZERO, 0};
        size_t to = operation->result.cell * machine->stride + lane;
        for (uint32_t i = 0; i < operation->count; i++) {
            machine->cells[to] = machine->cells[from.first];
            if (machine->taints)
                machine->taints[to] = taint_on_reading(machine, machine->taints[from.first]);
            if (can_race && variable)
                note_shared(machine, lane, ACCESS_READ, variable, cell + i);
            to += machine->stride;
            from.first += from.stride;
        }
    }
}

static void run_store(struct machine *machine, const struct operation *operation)
{
    enum module_space space = operation->numbers[0];
    bool can_race = space == MODULE_GROUP && machine_looks_for(machine, FINDING_RACE);
    LANE_EACH(lane, machine) {
        uint32_t cell;
        const struct module_variable *variable =
            pointer_follow(machine, space, operation->in[1].cell, operation->count, lane, &cell);
        if (!variable)
            continue;
        struct span to = machine_span(machine, variable, lane, cell);
        size_t from = operation->in[0].cell * machine->stride + lane;
        for (uint32_t i = 0; i < operation->count; i++) {
            bool is_silent = machine->cells[to.first] == machine->cells[from] &&
                             !(machine->taints && machine->taints[to.first] == TAINT_UNWRITTEN);
            if (can_race)
                note_shared(machine, lane, is_silent ? ACCESS_SILENT_WRITE : ACCESS_WRITE, variable,
                            cell + i);
            machine->cells[to.first] = machine->cells[from];
            if (machine->taints)
                machine->taints[to.first] = machine->taints[from];
            from += machine->stride;
            to.first += to.stride;
        }
    }
}

static void fill_row(struct machine *machine, uint32_t *row, uint32_t value)
{
    LANE_EACH(lane, machine)
        row[lane] = value;
}

// in[1] is its first cell among the uniforms.
static void run_load_known_uniform(struct machine *machine, const struct operation *operation)
{
    for (uint32_t i = 0; i < operation->count; i++)
        fill_row(machine, machine_row(machine, operation->result.cell + i),
                 machine->uniforms[operation->in[1].cell + i]);
}

// `variable` is NULL if the pointer leads nowhere.
static void read_uniform(struct machine *machine, const struct module_variable *variable,
                         uint32_t cell, const struct module_type *type, uint32_t *to)
{
    size_t stride = machine->stride;
    if (code_is_handle(type)) {
        for (uint32_t i = 0; i < type->cells; i += HANDLE_CELLS) {
            to[(i + HANDLE_VARIABLE) * stride] =
                variable ? variable - machine->module->variables : 0;
            to[(i + HANDLE_OFFSET) * stride] = variable ? cell : POINTER_WILD;
        }
    } else if (type->has_handles) {
        for (uint32_t i = 0; i < type->count; i++) {
            struct part part = code_part(type, i);
            read_uniform(machine, variable, cell + part.cell, part.type, to + part.cell * stride);
        }
    } else {
        bool exists = variable && variable->type->has_numbers;
        for (uint32_t i = 0; i < type->cells; i++)
            to[i * stride] = exists ? machine->uniforms[variable->cell + cell + i] : 0;
    }
}

static void run_load_uniform(struct machine *machine, const struct operation *operation)
{
    LANE_EACH(lane, machine) {
        uint32_t cell;
        const struct module_variable *variable = pointer_follow(
            machine, MODULE_UNIFORM, operation->in[1].cell, operation->count, lane, &cell);
        read_uniform(machine, variable, cell, operation->data,
                     machine_row(machine, operation->result.cell) + lane);
    }
}

static void run_forget(struct machine *machine, const struct operation *operation)
{
    for (uint32_t i = 0; i < operation->count; i++) {
        fill_row(machine, machine_row(machine, operation->result.cell + i), 0);
        if (machine->taints)
            fill_row(machine, machine_taints(machine, operation->result.cell + i), TAINT_UNWRITTEN);
    }
}

void memory_forget(struct decoder *decoder, uint32_t cell, uint32_t count)
{
    decoder_emit(decoder,
                 (struct operation){run_forget, .count = count, .result = operand_cells(cell)});
}

// All but `run` and the value. `is_known` says whether in[1] is the cells themselves.
static struct operation prepare(struct decoder *decoder, struct value pointer, struct value value,
                                bool *is_known)
{
    const struct module_type *type = pointer.type->element;
    enum module_space space = code_space(decoder->module, pointer.type->storage);
    decoder_require_fit(decoder, !type->is_unsized && type->cells == value.type->cells &&
                                     (space < MODULE_BUFFER || !type->has_handles));
    struct operation operation = {
        .count = type->cells,
        .in[1] = {pointer.cell, 0, space == MODULE_DEVICE ? 64 : 32},
        .numbers = {space, pointer.is_constant},
        .data = type,
    };
    *is_known = pointer.is_constant &&
                (space == MODULE_THREAD ||
                 (space == MODULE_UNIFORM && type->has_numbers && !type->has_handles));
    if (*is_known) {
        uint32_t offset = decoder->code->initial.items[pointer.cell + POINTER_OFFSET];
        decoder_require_fit(decoder,
                            (uint64_t)offset + type->cells <= pointer.variable->type->cells);
        operation.in[1].cell = pointer.variable->cell + offset;
    }
    if (space == MODULE_GROUP || space >= MODULE_BUFFER)
        decoder->cost = MODULE_COST_MEMORY;
    return operation;
}

void memory_load(struct decoder *decoder, struct value pointer, struct value result)
{
    bool is_known;
    struct operation operation = prepare(decoder, pointer, result, &is_known);
    enum module_space space = operation.numbers[0];
    operation.result = operand_cells(result.cell);
    if (space == MODULE_UNIFORM)
        operation.run = is_known ? run_load_known_uniform : run_load_uniform;
    else
        operation.run = space >= MODULE_BUFFER ? buffer_load : is_known ? run_load_known : run_load;
    decoder_emit(decoder, operation);
    decoder->step.variable = pointer.variable;
}

// What a waiting thread has in a local is of no more use to it if no earlier block has written
// there, or no other block reads it.
static enum bystanders find_bystanders(const struct decoder *decoder, struct value pointer)
{
    SpvStorageClass storage = pointer.type->storage;
    if (storage != SpvStorageClassFunction && storage != SpvStorageClassPrivate)
        return BYSTANDERS_NONE;
    if (!pointer.variable || pointer.variable->function != decoder->function)
        return BYSTANDERS_ENDED;
    const struct mentions *mentions = &decoder->mentions[pointer.variable->id];
    bool is_harmless = mentions->first_label == decoder->block->label &&
                       !(decoder->block->is_in_loop && mentions->is_widespread);
    return is_harmless ? BYSTANDERS_ALL : BYSTANDERS_ENDED;
}

void memory_store(struct decoder *decoder, struct value pointer, struct value value)
{
    bool is_known;
    struct operation operation = prepare(decoder, pointer, value, &is_known);
    enum module_space space = operation.numbers[0];
    decoder_require(decoder, space != MODULE_UNIFORM, "writes to a uniform");
    operation.in[0] = operand_cells(value.cell);
    operation.run = space >= MODULE_BUFFER ? buffer_store : is_known ? run_store_known : run_store;
    operation.spread = space >= MODULE_BUFFER ? taint_use : NULL;
    decoder_emit(decoder, operation);
}

// A handle that is read from a known place is always the same, and takes no operation.
static void fix_handle(struct decoder *decoder, struct value pointer, struct value handle)
{
    uint32_t *cells = decoder->code->initial.items;
    for (uint32_t i = 0; i < handle.type->cells; i += HANDLE_CELLS) {
        cells[handle.cell + i + HANDLE_VARIABLE] = cells[pointer.cell + POINTER_VARIABLE];
        cells[handle.cell + i + HANDLE_OFFSET] = cells[pointer.cell + POINTER_OFFSET];
    }
}

static void lower_load(struct decoder *decoder)
{
    struct value pointer = pointer_operand(decoder, 0, false), result = decoder->result;
    bool is_uniform = pointer.type->storage == SpvStorageClassUniformConstant;
    if (is_uniform && pointer.is_constant && code_is_handle(result.type) &&
        result.type == pointer.type->element)
        fix_handle(decoder, pointer, result);
    else
        memory_load(decoder, pointer, result);
    if (is_uniform && result.type->has_handles)
        decoder->result.variable = pointer.variable;
}

// A compiler folds 0.0 / 0.0 before any instruction can be seen to make the NaN.
static void watch_constant(struct decoder *decoder, struct value value)
{
    if (!value.is_constant || value.type->number != MODULE_FLOAT)
        return;
    uint32_t count = module_number_count(value.type);
    const uint32_t *cells = decoder->code->initial.items + value.cell;
    for (uint32_t i = 0; i < count; i++) {
        // One with a payload is an integer in a register of floats.
        bool has_payload = value.type->bits == 32 && cells[i] & 0x3fffff;
        if (isnan(module_number(value.type, cells, i)) && !has_payload) {
            decoder->step.watched = decoder_numbers(decoder, value, count);
            decoder->step.watched_count = count;
        }
    }
}

static void lower_store(struct decoder *decoder)
{
    struct value pointer = pointer_operand(decoder, 0, true), value = decoder_operand(decoder, 1);
    memory_store(decoder, pointer, value);
    decoder->step.bystanders = find_bystanders(decoder, pointer);
    watch_constant(decoder, value);
}

static void lower_copy(struct decoder *decoder)
{
    struct value to = pointer_operand(decoder, 0, true), from = pointer_operand(decoder, 1, false);
    struct value value = {.type = from.type->element};
    value.cell = decoder_allocate(decoder, value.type->cells);
    memory_load(decoder, from, value);
    memory_store(decoder, to, value);
    decoder->step.bystanders = find_bystanders(decoder, to);
}

const struct lowering memory_lowerings[] = {
    {SpvOpLoad, lower_load, MODULE_COST_NONE, LOWERING_READ, 0},
    {SpvOpStore, lower_store, MODULE_COST_NONE, LOWERING_EFFECT, 0},
    {SpvOpCopyMemory, lower_copy, MODULE_COST_NONE, LOWERING_EFFECT, 0},
    {0},
};
