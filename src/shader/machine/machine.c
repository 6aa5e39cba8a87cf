// A machine's life, the start of a group, and its inputs and outputs.
#include "shader/machine/leaves.h"
#include "shader/machine/run/state.h"

enum {
    QUAD = 4,
    DEFAULT_SUBGROUP_SIZE = 32,
    LARGEST_SUBGROUP = 128,
    CACHE_LINE_CELLS = 16,
};

static uint64_t default_threads(const struct module *module)
{
    const uint32_t *size = module->local_size;
    uint32_t vertices;
    switch (module->stage) {
    case SpvExecutionModelGLCompute:
        return MINIMUM((uint64_t)size[0] * size[1], UINT32_MAX) * size[2];
    case SpvExecutionModelTessellationControl:
        return module_has_mode(module, SpvExecutionModeOutputVertices, &vertices) ? vertices : 1;
    case SpvExecutionModelFragment:
        return QUAD;
    default:
        return 1;
    }
}

static bool settle_options(const struct module *module, struct machine_options *options,
                           struct error *error)
{
    uint64_t threads = options->threads && module->stage != SpvExecutionModelGLCompute
                           ? options->threads
                           : default_threads(module);
    if (!threads)
        return FAIL(error, ERROR_BAD_SHADER, "The shader's group has no threads.");
    if (threads > MACHINE_THREAD_LIMIT)
        return FAIL(
            error, ERROR_LIMIT,
            "The shader's group has more than %d threads, which is the interpreter's limit.",
            MACHINE_THREAD_LIMIT);
    options->threads = threads;
    uint32_t size = options->subgroup_size ? options->subgroup_size : DEFAULT_SUBGROUP_SIZE;
    if (size > LARGEST_SUBGROUP || size & (size - 1))
        return FAIL(error, ERROR_UNSUPPORTED, "The shader interpreter lacks subgroups of %u.",
                    size);
    options->subgroup_size = size;
    if (!options->step_limit)
        options->step_limit = MACHINE_GROUP_STEPS + threads * MACHINE_THREAD_STEPS;
    return true;
}

static void fill(uint32_t *cells, size_t count, uint32_t value)
{
    if (!value || value == UINT32_MAX) {
        memset(cells, (uint8_t)value, count * sizeof(*cells));
        return;
    }
    for (size_t i = 0; i < count; i++)
        cells[i] = value;
}

static bool allocate_cells(struct machine *machine, struct error *error)
{
    const struct code *code = machine->code;
    size_t stride = (machine->options.threads + QUAD - 1) / QUAD * QUAD;
    // Rows a power of two apart would all fall into the same few sets of the cache.
    machine->stride = stride % 256 ? stride : stride + CACHE_LINE_CELLS;
    machine->shared_first = code->initial.count * machine->stride;
    machine->cell_count = machine->shared_first + code->group_cells;
    bool has_taints = machine->options.checks >> FINDING_UNINITIALIZED & 1;
    if (machine->cell_count * sizeof(uint32_t) * (1 + has_taints) > MACHINE_MEMORY_LIMIT)
        return FAIL(error, ERROR_LIMIT,
                    "The values and variables of the shader's %u threads take more than %d MB, "
                    "which is the interpreter's limit.",
                    machine->options.threads, MACHINE_MEMORY_LIMIT >> 20);
    machine->cells = calloc(machine->cell_count, sizeof(uint32_t) * (1 + has_taints));
    if (!machine->cells)
        return FAIL(error, ERROR_LIMIT, "There is not enough memory for the shader's threads.");
    machine->taints = has_taints ? machine->cells + machine->cell_count : NULL;
    for (size_t i = 0; i < code->initial.count; i++)
        if (code->initial.items[i])
            fill(machine_row(machine, i), machine->stride, code->initial.items[i]);
    return true;
}

struct uniform_request {
    struct machine *machine;
    struct error *error;
};

static bool fetch_uniform(void *context, const struct module_leaf *leaf)
{
    const struct uniform_request *request = context;
    const struct machine_host *host = &request->machine->options.host;
    uint32_t *cells = request->machine->uniforms + leaf->variable->cell + leaf->cell;
    if (!leaf->type->bits)
        return true;
    if (!host->uniform(host->context, leaf, cells, request->error))
        return false;
    // GL keeps true as any number but 0.
    for (uint32_t i = 0; leaf->type->number == MODULE_BOOLEAN && i < leaf->type->cells; i++)
        cells[i] = cells[i] != 0;
    return true;
}

static bool fetch_uniforms(struct machine *machine, struct error *error)
{
    const struct code *code = machine->code;
    machine->uniforms = memory_allocate(code->uniform_cells * sizeof(uint32_t));
    for (uint32_t i = 0; i < code->global_count; i++) {
        const struct module_variable *variable = &machine->module->variables[i];
        if (variable->space != MODULE_UNIFORM || !variable->type->has_numbers)
            continue;
        if (code->storages[i].has_initializer)
            memcpy(machine->uniforms + variable->cell,
                   code->initial.items + code->storages[i].initializer,
                   variable->type->cells * sizeof(uint32_t));
        // glslang makes a uniform of gl_SubGroupSizeARB.
        if (variable->built_in == SpvBuiltInSubgroupSize)
            machine->uniforms[variable->cell] = machine->options.subgroup_size;
        else if (variable->is_used && machine->options.host.uniform &&
                 !leaves_visit(machine->module, variable, fetch_uniform,
                               &(struct uniform_request){machine, error}))
            return false;
    }
    return true;
}

struct machine *machine_create(const struct module *module, const struct machine_options *options,
                               struct error *error)
{
    struct machine *machine = memory_allocate(sizeof(*machine));
    machine->module = module;
    machine->code = module->code;
    machine->options = *options;
    if (!settle_options(module, &machine->options, error) || !allocate_cells(machine, error) ||
        !fetch_uniforms(machine, error)) {
        machine_destroy(machine);
        return NULL;
    }
    struct bindings *bindings = &machine->bindings;
    bindings->firsts = memory_allocate(module->variable_count * sizeof(*bindings->firsts));
    bindings->nowhere.name = bindings->wild.name = "";
    machine->pixels = memory_allocate(machine->options.threads * sizeof(*machine->pixels));
    machine->counts = memory_allocate(module->instruction_count * sizeof(*machine->counts));
    machine->findings = findings_create();
    machine->races = races_create();
    module_has_mode(module, SpvExecutionModeOutputVertices, &machine->emitted.limit);
    machine->emitted.limit = MINIMUM(machine->emitted.limit, UINT16_MAX);
    return machine;
}

void machine_destroy(struct machine *machine)
{
    if (!machine)
        return;
    bindings_release(&machine->bindings);
    history_destroy(machine->history);
    races_destroy(machine->races);
    VECTOR_RELEASE(&machine->emitted.emissions);
    VECTOR_RELEASE(&machine->emitted.starts);
    VECTOR_RELEASE(&machine->emitted.cells);
    VECTOR_RELEASE(&machine->emitted.taints);
    free(machine->findings);
    free(machine->counts);
    free(machine->pixels);
    free(machine->uniforms);
    free(machine->cells);
    free(machine);
}

static void reset_variable(struct machine *machine, const struct module_variable *variable,
                           const struct storage *storage)
{
    struct span span = machine_span(machine, variable, 0, 0);
    size_t count = variable->type->cells * span.stride;
    if (machine->taints)
        fill(machine->taints + span.first, count, storage->has_initializer ? 0 : TAINT_UNWRITTEN);
    if (!storage->has_initializer) {
        fill(machine->cells + span.first, count, 0);
        return;
    }
    for (uint32_t i = 0; i < variable->type->cells; i++)
        fill(machine->cells + span.first + i * span.stride, span.stride,
             machine->code->initial.items[storage->initializer + i]);
}

void machine_begin(struct machine *machine, const struct machine_group *group)
{
    uint32_t most = machine->options.threads;
    machine->group = *group;
    machine->group.threads = group->threads ? MINIMUM(group->threads, most) : most;
    machine->reached = 0;
    machine->stopped_at = machine->failed_at = UINT64_MAX;
    struct emitted *emitted = &machine->emitted;
    emitted->emissions.count = emitted->starts.count = 0;
    emitted->cells.count = emitted->taints.count = 0;
    history_destroy(machine->history);
    machine->history = group->is_reversible ? history_create(machine) : NULL;
    schedule_begin(machine);
    findings_begin(machine);
    races_begin(machine);
    for (uint32_t i = 0; i < machine->code->global_count; i++) {
        const struct module_variable *variable = &machine->module->variables[i];
        if (variable->storage == SpvStorageClassInput)
            built_ins_set(machine, variable);
        else if (variable->space <= MODULE_GROUP)
            reset_variable(machine, variable, &machine->code->storages[i]);
    }
}

void machine_set_helper(struct machine *machine, uint32_t thread)
{
    if (thread < machine->group.threads)
        built_ins_make_helper(machine, thread);
}

void machine_set_pixel(struct machine *machine, uint32_t thread, int32_t x, int32_t y,
                       int32_t layer)
{
    if (thread < machine->options.threads)
        memcpy(machine->pixels[thread], (int32_t[]){x, y, layer}, sizeof(*machine->pixels));
}

void machine_write(struct machine *machine, uint32_t thread, const struct module_variable *variable,
                   uint32_t cell, uint32_t count, const uint32_t *cells)
{
    bool is_for_all = thread == MACHINE_EVERY_THREAD;
    if (variable->space > MODULE_GROUP || cell >= variable->type->cells ||
        (!is_for_all && thread >= machine->options.threads))
        return;
    struct span span = machine_span(machine, variable, is_for_all ? 0 : thread, cell);
    size_t lanes = is_for_all ? span.stride : 1;
    count = MINIMUM(count, variable->type->cells - cell);
    for (size_t i = 0, at = span.first; i < count; i++, at += span.stride) {
        for (size_t lane = 0; lane < lanes; lane++)
            machine->cells[at + lane] = cells[i];
        if (machine->taints && variable->storage != SpvStorageClassInput)
            fill(machine->taints + at, lanes, 0);
    }
}

// Copies the cells that a variable has, and zeroes the rest. `taints` may be NULL.
static bool read_cells(const struct module_variable *variable, const uint32_t *from,
                       const uint32_t *taints, size_t stride, uint32_t cell, uint32_t count,
                       uint32_t *cells)
{
    bool is_defined = true;
    for (size_t i = 0; i < count; i++) {
        bool exists = from && cell + i < variable->type->cells;
        cells[i] = exists ? from[(cell + i) * stride] : 0;
        is_defined &= exists && !(taints && taints[(cell + i) * stride]);
    }
    return is_defined;
}

bool machine_read(const struct machine *machine, uint32_t thread,
                  const struct module_variable *variable, uint32_t cell, uint32_t count,
                  uint32_t *cells)
{
    if (variable->space == MODULE_UNIFORM && variable->type->has_numbers)
        return read_cells(variable, machine->uniforms + variable->cell, NULL, 1, cell, count,
                          cells);
    if (variable->space > MODULE_GROUP || thread >= machine->options.threads)
        return read_cells(variable, NULL, NULL, 0, cell, count, cells);
    struct span span = machine_span(machine, variable, thread, 0);
    return read_cells(variable, machine->cells + span.first,
                      machine->taints ? machine->taints + span.first : NULL, span.stride, cell,
                      count, cells);
}

size_t machine_emissions(const struct machine *machine, const struct machine_emission **emissions)
{
    *emissions = machine->emitted.emissions.items;
    return machine->now.emission_count;
}

bool machine_read_emitted(const struct machine *machine, size_t emission,
                          const struct module_variable *variable, uint32_t cell, uint32_t count,
                          uint32_t *cells)
{
    const struct emitted *emitted = &machine->emitted;
    if (emission >= machine->now.emission_count || emitted->emissions.items[emission].is_end ||
        variable->storage != SpvStorageClassOutput)
        return read_cells(variable, NULL, NULL, 0, cell, count, cells);
    size_t first = emitted->starts.items[emission] +
                   machine->code->storages[variable - machine->module->variables].emitted_cell;
    return read_cells(variable, emitted->cells.items + first,
                      machine->taints ? emitted->taints.items + first : NULL, 1, cell, count,
                      cells);
}

const struct machine_count *machine_counts(const struct machine *machine)
{
    return machine->counts;
}

uint64_t machine_time(const struct machine *machine)
{
    return machine->now.time;
}

uint64_t machine_steps(const struct machine *machine)
{
    return machine->now.steps;
}

uint64_t machine_step_limit(const struct machine *machine)
{
    return machine->options.step_limit;
}
