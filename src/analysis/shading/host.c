#include "analysis/shading/host.h"

#include <string.h>

static bool goes_by_name(const struct shading_run *run)
{
    return run->description.facts.language < LANGUAGE_SPIRV;
}

static bool copy_value(const struct description *description, const struct shading_binding *found,
                       uint32_t count, uint32_t *cells)
{
    if (found)
        memcpy(cells, description_data(description, found),
               MINIMUM(found->size, count * sizeof(*cells)));
    return found;
}

bool host_built_in(const struct description *description, const char *name, uint32_t count,
                   uint32_t *cells)
{
    return copy_value(description, description_named(description, SHADING_VALUE, 1, name), count,
                      cells);
}

// One that the driver does not list cannot affect its results, and keeps its initialiser.
static bool give_uniform(void *context, const struct module_leaf *leaf, uint32_t *cells,
                         struct error *error)
{
    (void)error;
    struct shading_run *run = context;
    const struct description *description = &run->description;
    // GL gives each leaf one location, even a matrix.
    run->uniform_leaves = leaf->cell ? run->uniform_leaves + 1 : 0;
    const struct shading_binding *found =
        goes_by_name(run)
            ? description_named(description, SHADING_VALUE, 0, leaf->name)
            : description_numbered(description, SHADING_VALUE, 0,
                                   (uint32_t)leaf->variable->location + run->uniform_leaves, 0);
    if (!copy_value(description, found, leaf->type->cells, cells))
        host_built_in(description, leaf->name, leaf->type->cells, cells);
    for (uint32_t i = 0; leaf->type->number == MODULE_BOOLEAN && i < leaf->type->cells; i++)
        cells[i] = cells[i] != 0;
    return true;
}

// Of a block, a texture or an image in GL's SPIR-V.
static uint32_t unit_of(const struct shading_run *run, const struct machine_binding *binding)
{
    const struct module_variable *variable = binding->variable;
    uint32_t unit = (uint32_t)MAXIMUM(variable->binding, 0) + binding->element;
    if (variable->space != MODULE_UNIFORM || variable->location < 0)
        return unit;
    struct arena arena = {0};
    struct module_leaf *leaves;
    for (size_t i = module_leaves(run->module, variable, &arena, &leaves); i--;)
        if (leaves[i].cell == binding->cell)
            copy_value(&run->description,
                       description_numbered(&run->description, SHADING_VALUE, 0,
                                            (uint32_t)(variable->location + (int32_t)i), 0),
                       1, &unit);
    arena_release(&arena);
    return unit;
}

static const struct shading_binding *find(const struct shading_run *run, enum shading_kind kind,
                                          const struct machine_binding *binding)
{
    const struct module_variable *variable = binding->variable;
    uint32_t number = (uint32_t)MAXIMUM(variable->binding, 0);
    // An array of Direct3D's takes a slot for each element.
    if (run->provenance.is_bytecode)
        return description_numbered(&run->description, kind, (uint32_t)variable->set,
                                    number + binding->element, 0);
    if (!run->description.facts.binds_to_units)
        return description_numbered(&run->description, kind, (uint32_t)MAXIMUM(variable->set, 0),
                                    number, binding->element);
    bool is_image = binding->type->kind == MODULE_IMAGE && binding->type->image.is_storage;
    return goes_by_name(run)
               ? description_named(&run->description, kind, is_image, binding->name)
               : description_numbered(&run->description, kind, is_image, unit_of(run, binding), 0);
}

static bool give_buffer(void *context, const struct machine_binding *binding,
                        struct machine_buffer *buffer, struct error *error)
{
    struct shading_run *run = context;
    const struct description *description = &run->description;
    SpvStorageClass storage = binding->variable->storage;
    const struct shading_binding *found =
        storage == SpvStorageClassPushConstant
            ? description_numbered(description, SHADING_PUSH_CONSTANTS, 0, 0, 0)
        : storage == SpvStorageClassAtomicCounter
            ? description_numbered(description, SHADING_COUNTERS, 0,
                                   (uint32_t)MAXIMUM(binding->variable->binding, 0), 0)
        : storage == SpvStorageClassStorageBuffer
            ? find(run, SHADING_STORAGE_BLOCK, binding)
            : find(run, SHADING_UNIFORM_BLOCK, binding) ?: find(run, SHADING_INLINE_BLOCK, binding);
    if (!found)
        return true;
    void *data = description_data(description, found);
    // Bytecode's buffers are words, which may hold anything.
    bool has_types = found->kind != SHADING_COUNTERS &&
                     (!run->provenance.is_bytecode || run->provenance.is_recompiled);
    if (found->kind != SHADING_PUSH_CONSTANTS && found->kind != SHADING_INLINE_BLOCK)
        return store_buffer(&run->store, data, has_types ? binding->type : NULL, binding->name,
                            buffer, error);
    *buffer = (struct machine_buffer){data, found->size};
    return true;
}

static bool give_image(void *context, const struct machine_binding *binding,
                       struct machine_image *image, struct error *error)
{
    struct shading_run *run = context;
    const struct description *description = &run->description;
    const struct shading_binding *refusal = find(run, SHADING_REFUSAL, binding);
    const struct shading_binding *view = find(run, SHADING_VIEW, binding);
    const struct shading_binding *sampler = find(run, SHADING_SAMPLER, binding);
    if (refusal)
        return FAIL(error, ERROR_UNSUPPORTED, "The interpreter cannot read %s: %.*s.",
                    *binding->name ? binding->name : "a texture", (int)MINIMUM(refusal->size, 200),
                    (const char *)description_data(description, refusal));
    if (view)
        image->texture = store_texture(&run->store, description_data(description, view));
    if (sampler) {
        image->sampler = description_data(description, sampler);
        run->store.has_filtered |=
            image->sampler->magnify || image->sampler->minify || image->sampler->between_levels;
    }
    // Drivers decode these with some freedom too.
    run->store.has_filtered |= view && image->texture->is_srgb;
    return true;
}

static bool give_address(void *context, uint64_t address, struct machine_buffer *buffer,
                         uint64_t *start, struct error *error)
{
    struct shading_run *run = context;
    VECTOR_EACH(binding, &run->description.bindings) {
        const struct shading_buffer *bound = description_data(&run->description, binding);
        if (binding->kind != SHADING_ADDRESSED || address - bound->address >= bound->size)
            continue;
        *start = bound->address;
        return store_buffer(&run->store, bound, NULL, NULL, buffer, error);
    }
    return true;
}

static bool interpolate(void *context, const struct machine_interpolation *request, uint32_t *cells,
                        struct error *error)
{
    (void)error;
    struct shading_run *run = context;
    if (run->feeder->interpolate)
        run->feeder->interpolate(run, request, cells);
    return true;
}

static void note_write(void *context, const void *bytes, size_t size, uint32_t thread,
                       bool is_atomic)
{
    (void)thread;
    store_note_write(&((struct shading_run *)context)->store, bytes, size, is_atomic);
}

struct machine_host host_of(struct shading_run *run)
{
    return (struct machine_host){.context = run,
                                 .uniform = give_uniform,
                                 .buffer = give_buffer,
                                 .image = give_image,
                                 .address = give_address,
                                 .interpolate = interpolate,
                                 .wrote = note_write};
}
