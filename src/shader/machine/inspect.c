// Looking at a machine that stands.
#include "shader/machine/run/state.h"

// In a machine_value: it is no variable's, and its offset is a cell of the thread's.
#define NO_VARIABLE UINT32_MAX

uint32_t machine_thread_count(const struct machine *machine)
{
    return machine->group.threads;
}

bool machine_is_active(const struct machine *machine, uint32_t thread)
{
    const struct progress *now = &machine->now;
    if (now->active_count == machine->group.threads)
        return thread < now->active_count;
    uint32_t low = 0, high = now->active_count;
    while (low < high) {
        uint32_t middle = (low + high) / 2;
        if (now->active[middle] < thread)
            low = middle + 1;
        else
            high = middle;
    }
    return low < now->active_count && now->active[low] == thread;
}

bool machine_is_discarded(const struct machine *machine, uint32_t thread)
{
    return thread < machine->group.threads && machine->now.threads[thread].is_discarded;
}

uint32_t machine_depth(const struct machine *machine)
{
    return machine->now.depth;
}

uint32_t machine_instruction(const struct machine *machine)
{
    return machine->now.next;
}

void machine_thread(const struct machine *machine, uint32_t thread, struct machine_thread *state)
{
    const struct progress *now = &machine->now;
    struct thread own =
        thread < machine->group.threads ? now->threads[thread] : (struct thread){.has_ended = true};
    bool is_active = machine_is_active(machine, thread);
    state->state = own.has_ended ? MACHINE_ENDED : is_active ? MACHINE_ACTIVE : MACHINE_WAITING;
    state->is_helper = own.is_helper;
    state->is_discarded = own.is_discarded;
    state->depth = own.has_ended ? 1 : is_active ? now->depth : own.depth;
    memcpy(state->stack, now->calls, (state->depth - 1) * sizeof(*state->stack));
    state->stack[state->depth - 1] = is_active ? now->next : own.instruction;
}

bool machine_value(struct machine *machine, uint32_t thread, uint32_t id,
                   struct machine_value *value)
{
    const struct module_type *type = module_type_of(machine->module, id);
    if (!type || !type->cells || thread >= machine->group.threads)
        return false;
    const struct value *own = &machine->code->values[id];
    if (own->is_type || (own->instruction && !own->is_constant && machine->history &&
                         !history_has_executed(machine, own->instruction - 1, thread)))
        return false;
    *value = (struct machine_value){type, MODULE_THREAD, thread, NO_VARIABLE, 0, own->cell};
    if (type->kind != MODULE_POINTER || code_is_address(type))
        return true;
    *value = (struct machine_value){
        .type = type->element,
        .space = code_space(machine->module, type->storage),
        .thread = thread,
        .variable = machine_row(machine, own->cell + POINTER_VARIABLE)[thread],
        .element = machine_row(machine, own->cell + POINTER_ELEMENT)[thread],
        .offset = machine_row(machine, own->cell + POINTER_OFFSET)[thread],
    };
    return value->space != MODULE_DEVICE && value->variable != NO_VARIABLE;
}

// To look is no part of the run, so a host's failure here does not end it.
static struct reach find_reach(struct machine *machine, const struct machine_value *value)
{
    struct reach reach = {&machine->bindings.wild, 0};
    if (value->space == MODULE_DEVICE)
        reach = bindings_address(machine, value->offset);
    else if (value->offset < POINTER_WILD)
        reach = (struct reach){bindings_buffer(machine, value->variable, value->element),
                               value->offset};
    machine->failure.code = ERROR_NONE;
    return reach;
}

static bool is_array_of_blocks(const struct machine_value *value)
{
    return value->space == MODULE_BUFFER && value->type->kind == MODULE_ARRAY &&
           code_innermost(value->type)->is_block;
}

// An array of atomic counters has no stride of its own.
static uint64_t offset_of(const struct module_type *type, struct part part)
{
    return type->kind == MODULE_ARRAY && !type->stride ? part.cell * 4 : part.offset;
}

uint32_t machine_value_count(struct machine *machine, const struct machine_value *value)
{
    const struct module_type *type = value->type;
    if (code_is_address(type))
        return 1;
    if (type->kind != MODULE_ARRAY || type->count || value->space < MODULE_BUFFER ||
        !type->stride || is_array_of_blocks(value))
        return type->count;
    struct reach reach = find_reach(machine, value);
    uint64_t size = reach.binding->buffer.size;
    return size > reach.offset ? MINIMUM((size - reach.offset) / type->stride, UINT32_MAX) : 0;
}

bool machine_value_part(struct machine *machine, const struct machine_value *value, uint32_t index,
                        struct machine_value *part)
{
    const struct module_type *type = value->type;
    struct machine_value found = *value;
    if (code_is_address(type) && !index) {
        uint32_t cells[2] = {0};
        machine_value_read(machine, value, cells);
        found.type = type->element;
        found.space = MODULE_DEVICE;
        found.offset = (uint64_t)cells[1] << 32 | cells[0];
    } else if (!code_is_composite(type) ||
               (index >= type->count && (type->count || type->kind != MODULE_ARRAY))) {
        return false;
    } else {
        struct part inner = code_part(type, index);
        found.type = inner.type;
        if (is_array_of_blocks(value))
            found.element += index * code_block_count(inner.type);
        else
            found.offset += value->space >= MODULE_BUFFER ? offset_of(type, inner) : inner.cell;
    }
    *part = found;
    return true;
}

static enum machine_contents read_own(const struct machine *machine,
                                      const struct machine_value *value, uint32_t *cells)
{
    uint32_t count = value->type->cells;
    struct span span = {value->offset * machine->stride + value->thread, machine->stride};
    if (value->variable != NO_VARIABLE) {
        const struct module_variable *variable =
            machine_variable(machine, value->space, value->variable, value->offset, count);
        if (!variable)
            return MACHINE_UNREADABLE;
        span = machine_span(machine, variable, value->thread, value->offset);
    }
    bool is_tainted = false;
    for (size_t i = 0, at = span.first; i < count; i++, at += span.stride) {
        cells[i] = machine->cells[at];
        is_tainted |= machine->taints && machine->taints[at];
    }
    return is_tainted ? MACHINE_UNDEFINED : MACHINE_DEFINED;
}

static enum machine_contents read_leaf(struct machine *machine, const struct machine_value *value,
                                       uint32_t *cells)
{
    const struct module_type *type = value->type;
    if (value->space == MODULE_UNIFORM) {
        const struct module_variable *variable =
            machine_variable(machine, value->space, value->variable, value->offset, type->cells);
        if (!variable || (!code_is_handle(type) && !variable->type->has_numbers))
            return MACHINE_UNREADABLE;
        for (uint32_t i = 0; i < type->cells; i++)
            cells[i] = !code_is_handle(type) ? machine->uniforms[variable->cell + value->offset + i]
                       : i % HANDLE_CELLS == HANDLE_OFFSET ? value->offset
                                                           : value->variable;
        return MACHINE_DEFINED;
    }
    struct reach reach = find_reach(machine, value);
    uint32_t bits = code_is_address(type) ? 64 : type->bits;
    if (!bits || reach.offset + bits / 8 > reach.binding->buffer.size)
        return MACHINE_UNREADABLE;
    number_unpack(type->number, bits, reach.binding->buffer.bytes + reach.offset, cells, 1);
    return MACHINE_DEFINED;
}

enum machine_contents machine_value_read(struct machine *machine, const struct machine_value *value,
                                         uint32_t *cells)
{
    const struct module_type *type = value->type;
    if (!type->cells)
        return MACHINE_DEFINED;
    memset(cells, 0, type->cells * sizeof(*cells));
    if (value->space <= MODULE_GROUP)
        return read_own(machine, value, cells);
    if (!code_is_composite(type))
        return read_leaf(machine, value, cells);
    enum machine_contents worst = MACHINE_DEFINED;
    struct machine_value part;
    for (uint32_t i = 0; i < type->count && machine_value_part(machine, value, i, &part); i++) {
        enum machine_contents own =
            machine_value_read(machine, &part, cells + code_part(type, i).cell);
        worst = MAXIMUM(worst, own);
    }
    return worst;
}

bool machine_value_image(struct machine *machine, const struct machine_value *value,
                         struct machine_image *image)
{
    uint32_t cells[2 * HANDLE_CELLS] = {0};
    if (!code_is_handle(value->type) ||
        machine_value_read(machine, value, cells) != MACHINE_DEFINED)
        return false;
    const uint32_t *second = cells + value->type->cells - HANDLE_CELLS;
    image->texture =
        bindings_image(machine, cells[HANDLE_VARIABLE], cells[HANDLE_OFFSET])->image.texture;
    image->sampler =
        bindings_image(machine, second[HANDLE_VARIABLE], second[HANDLE_OFFSET])->image.sampler;
    bool has_failed = machine->failure.code;
    machine->failure.code = ERROR_NONE;
    return !has_failed;
}
