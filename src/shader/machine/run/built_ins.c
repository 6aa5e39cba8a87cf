// The inputs that follow from a thread's place in its group.
#include "shader/machine/run/state.h"

static void set_invocation_ids(struct machine *machine, const struct module_variable *variable,
                               bool is_global)
{
    const uint32_t *size = machine->module->local_size;
    uint32_t run = 1;
    for (uint32_t axis = 0; axis < MINIMUM(variable->type->cells, 3); run *= size[axis++]) {
        uint32_t *row = machine_row(machine, variable->cell + axis);
        uint32_t first = is_global ? machine->group.id[axis] * size[axis] : 0;
        for (uint32_t lane = 0, id = 0, left = run; lane < machine->group.threads; lane++) {
            row[lane] = first + id;
            if (!--left) {
                left = run;
                id = id + 1 == size[axis] ? 0 : id + 1;
            }
        }
    }
}

// One word of the mask of the threads below `count`.
static uint32_t mask_below(uint32_t count, uint32_t word)
{
    return count <= word * 32 ? 0 : UINT32_MAX >> (32 - MINIMUM(count - word * 32, 32));
}

// False if the machine does not supply it.
static bool find_cell(const struct machine *machine, int32_t built_in, uint32_t lane, uint32_t cell,
                      uint32_t *value)
{
    uint32_t size = machine->options.subgroup_size, own = lane & (size - 1);
    switch (built_in) {
    case SpvBuiltInWorkgroupId:
        return *value = machine->group.id[cell % 3], true;
    case SpvBuiltInNumWorkgroups:
        return *value = machine->group.count[cell % 3], true;
    case SpvBuiltInWorkgroupSize:
        return *value = machine->module->local_size[cell % 3], true;
    case SpvBuiltInInvocationId:
        return *value = lane, machine->module->stage == SpvExecutionModelTessellationControl;
    case SpvBuiltInLocalInvocationIndex:
        return *value = lane, true;
    case SpvBuiltInHelperInvocation:
        return *value = false, true;
    case SpvBuiltInSubgroupSize:
        return *value = size, true;
    case SpvBuiltInSubgroupLocalInvocationId:
        return *value = own, true;
    case SpvBuiltInSubgroupId:
        return *value = lane / size, true;
    case SpvBuiltInNumSubgroups:
        return *value = (machine->group.threads + size - 1) / size, true;
    case SpvBuiltInSubgroupEqMask:
        return *value = mask_below(own + 1, cell) & ~mask_below(own, cell), true;
    case SpvBuiltInSubgroupGeMask:
        return *value = mask_below(size, cell) & ~mask_below(own, cell), true;
    case SpvBuiltInSubgroupGtMask:
        return *value = mask_below(size, cell) & ~mask_below(own + 1, cell), true;
    case SpvBuiltInSubgroupLeMask:
        return *value = mask_below(own + 1, cell), true;
    case SpvBuiltInSubgroupLtMask:
        return *value = mask_below(own, cell), true;
    default:
        return false;
    }
}

void built_ins_set(struct machine *machine, const struct module_variable *variable)
{
    int32_t built_in = variable->built_in;
    if (built_in == SpvBuiltInLocalInvocationId || built_in == SpvBuiltInGlobalInvocationId) {
        set_invocation_ids(machine, variable, built_in == SpvBuiltInGlobalInvocationId);
        return;
    }
    for (uint32_t cell = 0; cell < MINIMUM(variable->type->cells, 4); cell++) {
        uint32_t *row = machine_row(machine, variable->cell + cell), value;
        for (uint32_t lane = 0; lane < machine->group.threads; lane++) {
            if (!find_cell(machine, built_in, lane, cell, &value))
                return;
            row[lane] = value;
        }
    }
}

void built_ins_make_helper(struct machine *machine, uint32_t lane)
{
    machine->now.threads[lane].is_helper = true;
    for (uint32_t i = 0; i < machine->code->global_count; i++) {
        const struct module_variable *variable = &machine->module->variables[i];
        if (variable->built_in == SpvBuiltInHelperInvocation &&
            variable->storage == SpvStorageClassInput)
            machine_row(machine, variable->cell)[lane] = true;
    }
}
