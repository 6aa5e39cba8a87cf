#include "replay/vulkan/texels/shader_uses.h"

#include "replay/vulkan/pipeline/stage.h"

enum {
    TABLE_SIZE = 16, // descriptors in a binding whose uses are worth sharing
    ADDRESSES_KEY = 1,
};

// The bindings that an entry point's code names.
struct shader {
    reflect_bindings bindings;
    bool uses_addresses;
};

struct table {
    uint32_t first, count; // among the ledger's uses
};

static const struct shader *shader_of(struct census *census, const struct merged *merged,
                                      unsigned bit)
{
    uint64_t key = (uintptr_t)merged->stages[bit].info;
    struct shader *shader = map_get(&census->shaders, key);
    if (shader)
        return shader;
    shader = memory_allocate(sizeof(*shader));
    map_set(&census->shaders, key, shader);
    struct stage stage;
    if (!stage_open(&stage, merged, bit))
        return shader;
    for (struct spirv_instruction each = {0};
         spirv_next(&stage.module, &each) && each.opcode == SpvOpCapability;)
        shader->uses_addresses |=
            spirv_word(each, 1) == SpvCapabilityPhysicalStorageBufferAddresses;
    reflect_bindings all = {0};
    reflect_list_bindings(stage.module.words, stage.module.count, &all);
    VECTOR_EACH(variable, &stage.variables) {
        struct reflect_binding used = {variable->set, variable->binding, false};
        VECTOR_EACH(binding, &all)
            used.is_written |=
                binding->set == used.set && binding->binding == used.binding && binding->is_written;
        if (variable->kind <= INTERFACE_STORAGE_HANDLE && used.set < EXECUTION_SET_LIMIT)
            VECTOR_PUSH(&shader->bindings, used);
    }
    VECTOR_RELEASE(&all);
    stage_release(&stage);
    return shader;
}

static enum use_role role_of(VkDescriptorType type)
{
    switch (type) {
    case VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER:
    case VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER_DYNAMIC:
        return USE_UNIFORM_BLOCK;
    case VK_DESCRIPTOR_TYPE_STORAGE_BUFFER:
    case VK_DESCRIPTOR_TYPE_STORAGE_BUFFER_DYNAMIC:
        return USE_STORAGE_BLOCK;
    case VK_DESCRIPTOR_TYPE_STORAGE_IMAGE:
    case VK_DESCRIPTOR_TYPE_STORAGE_TEXEL_BUFFER:
        return USE_STORAGE_IMAGE;
    case VK_DESCRIPTOR_TYPE_INPUT_ATTACHMENT:
        return USE_INPUT_ATTACHMENT;
    default:
        return USE_TEXTURE;
    }
}

// False if no event has had the table yet, and the caller is to add its uses and `keep_table`.
static bool repeat_table(struct census *census, uint64_t key)
{
    const struct table *table = map_get(&census->tables, key);
    if (table)
        ledger_repeat(&census->ledger, table->first, table->count);
    return table;
}

static void keep_table(struct census *census, uint64_t key, uint32_t first)
{
    struct table table = {first, ledger_count(&census->ledger) - first};
    map_set(&census->tables, key, memory_copy(&table, sizeof(table)));
}

static void add_binding(struct census *census, const struct bound_set *set,
                        const struct reflect_binding *used, unsigned bit)
{
    const struct descriptor_binding *binding =
        set->descriptors ? descriptors_find(set->descriptors, used->binding) : NULL;
    if (!binding || descriptor_is_inline(binding->type))
        return;
    bool is_table = binding->count >= TABLE_SIZE && !set->is_pushed;
    uint64_t key = (uint64_t)(uintptr_t)binding << 4 | bit << 1 | used->is_written;
    if (is_table && repeat_table(census, key))
        return;
    uint32_t first = ledger_count(&census->ledger);
    for (uint32_t i = 0; i < binding->count; i++) {
        const struct descriptor *slot = &binding->slots[i];
        census_add(census, slot->resource, role_of(binding->type),
                   used->is_written ? USE_BOTH : USE_READS, 1U << bit);
        census_add(census,
                   binding->fixed_samplers ? OBJECT(binding->fixed_samplers[i]) : slot->sampler,
                   USE_SAMPLER, USE_READS, 1U << bit);
    }
    if (is_table)
        keep_table(census, key, first);
}

// Any buffer that has an address may be read or written through it.
static void add_addressed(struct census *census)
{
    if (repeat_table(census, ADDRESSES_KEY))
        return;
    uint32_t first = ledger_count(&census->ledger);
    uint64_t event = census->ledger.event;
    VECTOR_EACH(each, &census->replay->addressed)
        if (entity_is_alive(*each, event))
            census_add(census, &(*each)->object, USE_DEVICE_ADDRESS, USE_BOTH, 0);
    keep_table(census, ADDRESSES_KEY, first);
}

void shader_uses_add(struct census *census, const struct merged *merged,
                     const struct bind_point *point)
{
    bool computes = point == &census->execution.compute, uses_addresses = false;
    census_add(census, point->pipeline, USE_PIPELINE, USE_READS, 0);
    for (unsigned bit = 0; bit < MERGED_STAGE_LIMIT; bit++) {
        if (!merged->stages[bit].info || (bit == STAGE_COMPUTE) != computes)
            continue;
        census_add(census, OBJECT(merged->stages[bit].info->module), USE_SHADER, USE_READS,
                   1U << bit);
        const struct shader *shader = shader_of(census, merged, bit);
        VECTOR_EACH(used, &shader->bindings)
            add_binding(census, &point->sets[used->set], used, bit);
        uses_addresses |= shader->uses_addresses;
    }
    if (uses_addresses)
        add_addressed(census);
}

void shader_uses_forget_tables(struct census *census)
{
    MAP_EACH(entry, &census->tables)
        free(entry->value);
    map_release(&census->tables);
}

void shader_uses_release(struct census *census)
{
    shader_uses_forget_tables(census);
    MAP_EACH(entry, &census->shaders) {
        VECTOR_RELEASE(&((struct shader *)entry->value)->bindings);
        free(entry->value);
    }
    map_release(&census->shaders);
}
