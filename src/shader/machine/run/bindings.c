// Asks the host for buffers and images when a thread first needs them, and remembers the answers.
#include "shader/machine/path.h"
#include "shader/machine/run/state.h"

enum {
    BINDING_LIMIT = 1 << 20,
    ALIAS_LIMIT = 1024, // on the buffers that are compared with each other for overlap
};

static struct binding *create(struct machine *machine, const struct module_variable *variable,
                              const char *name)
{
    struct bindings *bindings = &machine->bindings;
    if (bindings->by_place.count + bindings->ranges.count >= BINDING_LIMIT) {
        error_set(&machine->failure, ERROR_LIMIT,
                  "The shader uses more than %d descriptors, which is the interpreter's limit.",
                  BINDING_LIMIT);
        return NULL;
    }
    struct binding *binding = arena_allocate(&bindings->arena, sizeof(*binding));
    binding->variable = variable;
    binding->name = arena_copy(&bindings->arena, name, strlen(name));
    binding->is_written = !variable || variable->is_written;
    return binding;
}

// What is only read through one binding can race with writes through another.
static void find_aliases(struct bindings *bindings, struct binding *binding)
{
    if (bindings->buffers.count == ALIAS_LIMIT)
        return;
    uintptr_t start = (uintptr_t)binding->buffer.bytes, end = start + binding->buffer.size;
    VECTOR_EACH(each, &bindings->buffers) {
        struct binding *other = *each;
        uintptr_t other_start = (uintptr_t)other->buffer.bytes;
        bool overlaps = start < other_start + other->buffer.size && other_start < end;
        if (overlaps || (binding->image.texture && binding->image.texture == other->image.texture))
            binding->is_written = other->is_written = binding->is_written || other->is_written;
    }
    VECTOR_PUSH(&bindings->buffers, binding);
}

static struct binding *find(struct machine *machine, uint32_t variable, uint32_t part)
{
    struct bindings *bindings = &machine->bindings;
    return part ? map_get(&bindings->by_place, (uint64_t)variable << 32 | part)
                : bindings->firsts[variable];
}

static struct binding *keep(struct machine *machine, uint32_t variable, uint32_t part,
                            struct binding *binding)
{
    struct bindings *bindings = &machine->bindings;
    if (part)
        map_set(&bindings->by_place, (uint64_t)variable << 32 | part, binding);
    else
        bindings->firsts[variable] = binding;
    find_aliases(bindings, binding);
    return binding;
}

static struct path name_block(const struct module_variable *variable, uint32_t element)
{
    const struct module_type *type = variable->type, *block = code_innermost(type);
    struct path path = {0};
    path_add_member(&path, block->kind == MODULE_STRUCT ? block->name : variable->name);
    for (; block->kind == MODULE_STRUCT && type->kind == MODULE_ARRAY; type = type->element) {
        uint32_t inner = MAXIMUM(code_block_count(type->element), 1);
        path_add_index(&path, element / inner);
        element %= inner;
    }
    return path;
}

struct binding *bindings_buffer(struct machine *machine, uint32_t index, uint32_t element)
{
    const struct machine_host *host = &machine->options.host;
    const struct module_variable *variable = machine_variable(machine, MODULE_BUFFER, index, 0, 0);
    if (!variable)
        return &machine->bindings.nowhere;
    struct binding *binding = find(machine, index, element);
    if (binding)
        return binding;
    uint32_t count = code_block_count(variable->type);
    if (count && element >= count)
        return &machine->bindings.nowhere;
    binding = create(machine, variable, name_block(variable, element).text);
    if (!binding)
        return &machine->bindings.wild;
    struct machine_binding request = {variable, code_innermost(variable->type), element,
                                      binding->name, 0};
    struct machine_buffer *buffer = &binding->buffer;
    struct error error = {0};
    if (host->buffer &&
        !machine_accept(machine, host->buffer(host->context, &request, buffer, &error), &error))
        return &machine->bindings.wild;
    uint64_t skipped = MINIMUM(variable->cell, buffer->size);
    *buffer = buffer->bytes
                  ? (struct machine_buffer){buffer->bytes + skipped, buffer->size - skipped}
                  : (struct machine_buffer){0};
    return keep(machine, index, element, binding);
}

struct binding *bindings_image(struct machine *machine, uint32_t index, uint32_t offset)
{
    const struct machine_host *host = &machine->options.host;
    const struct module_variable *variable =
        machine_variable(machine, MODULE_UNIFORM, index, offset, HANDLE_CELLS);
    if (!variable)
        return &machine->bindings.wild;
    struct binding *binding = find(machine, index, offset);
    if (binding)
        return binding;
    struct machine_binding request = {.variable = variable, .cell = offset};
    struct path path = {0};
    path_add_member(&path, variable->name);
    request.type = path_add_cell(&path, variable->type, offset, &request.element);
    if (!request.type || !code_is_handle(request.type))
        return &machine->bindings.wild;
    binding = create(machine, variable, path.text);
    if (!binding)
        return &machine->bindings.wild;
    request.name = binding->name;
    struct error error = {0};
    if (host->image &&
        !machine_accept(machine, host->image(host->context, &request, &binding->image, &error),
                        &error))
        return &machine->bindings.wild;
    return keep(machine, index, offset, binding);
}

static bool holds(const struct binding *range, uint64_t address)
{
    return range && address - range->address < range->buffer.size;
}

static struct binding *find_range(struct machine *machine, uint64_t address)
{
    struct bindings *bindings = &machine->bindings;
    const struct machine_host *host = &machine->options.host;
    VECTOR_EACH(range, &bindings->ranges)
        if (holds(*range, address))
            return *range;
    struct binding found = {0};
    struct error error = {0};
    if (host->address &&
        !machine_accept(
            machine, host->address(host->context, address, &found.buffer, &found.address, &error),
            &error))
        return NULL;
    struct binding *range =
        found.buffer.bytes && holds(&found, address) ? create(machine, NULL, "") : NULL;
    if (range) {
        range->buffer = found.buffer;
        range->address = found.address;
        VECTOR_PUSH(&bindings->ranges, range);
        find_aliases(bindings, range);
    }
    return range;
}

struct reach bindings_address(struct machine *machine, uint64_t address)
{
    struct bindings *bindings = &machine->bindings;
    if (!holds(bindings->last_range, address))
        bindings->last_range = find_range(machine, address);
    struct binding *range = bindings->last_range;
    return range ? (struct reach){range, address - range->address}
                 : (struct reach){&bindings->nowhere, 0};
}

void bindings_release(struct bindings *bindings)
{
    arena_release(&bindings->arena);
    map_release(&bindings->by_place);
    free(bindings->firsts);
    VECTOR_RELEASE(&bindings->buffers);
    VECTOR_RELEASE(&bindings->ranges);
}
