// A resource's slot is the one that the bytecode's reflection gives its name. If that was stripped,
// it is the stated register, or else the one that Microsoft's compiler would have chosen.
#include <string.h>

#include "shader/source/compiler/compiler.h"
#include "shader/source/compiler/direct3d/hlsl.h"

static const char COUNTER_SUFFIX[] = "@count";
static const char GLOBALS[] = "$Globals";

typedef VECTOR(struct resource) resource_list;

// NULL past the last.
static const struct dxbc_slot *slot_at(const struct job *job, enum translation_class class,
                                       uint32_t slot)
{
    const struct dxbc_declarations *all = &job->declared;
#define SLOT(array) (slot < ARRAY_COUNT(all->array) ? &all->array[slot] : NULL)
    return class == TRANSLATION_CONSTANTS  ? SLOT(constant_buffers)
           : class == TRANSLATION_READ     ? SLOT(resources)
           : class == TRANSLATION_SAMPLERS ? SLOT(samplers)
                                           : SLOT(unordered_views);
}

// False if the variable is no resource.
static bool describe(const struct spirv *module, struct spirv_instruction variable,
                     struct resource *resource)
{
    uint32_t id = spirv_word(variable, 2), storage = spirv_word(variable, 3), count = 1;
    struct spirv_instruction type =
        spirv_definition(module, spirv_word(spirv_definition(module, spirv_word(variable, 1)), 3));
    for (; type.opcode == SpvOpTypeArray; type = spirv_definition(module, spirv_word(type, 2)))
        count *= spirv_word(spirv_definition(module, spirv_word(type, 3)), 3);
    uint32_t stated = spirv_decoration(module, id, SPIRV_WHOLE, SpvDecorationBinding);
    *resource = (struct resource){
        id,
        spirv_word(type, 1),
        spirv_name(module, id, SPIRV_WHOLE),
        .slot = stated >= COMPILER_FIRST_SLOT ? stated - COMPILER_FIRST_SLOT : HLSL_NO_SLOT,
        .count = count,
        .is_block = type.opcode == SpvOpTypeStruct};
    if (!*resource->name)
        resource->name = spirv_name(module, resource->type, SPIRV_WHOLE);
    if (!strcmp(resource->name, "$Global"))
        resource->name = GLOBALS;
    bool is_storage =
        storage == SpvStorageClassStorageBuffer ||
        spirv_is_decorated(module, resource->type, SPIRV_WHOLE, SpvDecorationBufferBlock);
    bool is_written = resource->is_block
                          ? !spirv_is_decorated(module, resource->type, 0, SpvDecorationNonWritable)
                          : spirv_word(type, 7) == 2;
    resource->class = type.opcode == SpvOpTypeSampler          ? TRANSLATION_SAMPLERS
                      : resource->is_block && !is_storage      ? TRANSLATION_CONSTANTS
                      : strstr(resource->name, COUNTER_SUFFIX) ? TRANSLATION_COUNTERS
                      : is_written                             ? TRANSLATION_UNORDERED
                                                               : TRANSLATION_READ;
    return storage == SpvStorageClassUniformConstant || storage == SpvStorageClassUniform ||
           storage == SpvStorageClassStorageBuffer;
}

static int by_place(const void *first, const void *second)
{
    const struct resource *a = first, *b = second;
    return (a->place > b->place) - (a->place < b->place);
}

// Those that a function names, in the order of their declarations.
static void list_used(const struct job *job, const struct spirv *module, resource_list *resources)
{
    struct map seen = {0};
    for (struct spirv_instruction each = {0}; spirv_next(module, &each);) {
        bool may_name = each.opcode == SpvOpLoad || each.opcode == SpvOpAccessChain ||
                        each.opcode == SpvOpArrayLength || each.opcode == SpvOpImageTexelPointer;
        uint32_t end = each.opcode == SpvOpFunctionCall ? each.count : may_name ? 4 : 0;
        for (uint32_t i = 3; i < end; i++) {
            struct spirv_instruction variable = spirv_definition(module, spirv_word(each, i));
            struct resource resource;
            if (variable.opcode != SpvOpVariable || map_get(&seen, each.words[i]))
                continue;
            map_set(&seen, each.words[i], resources);
            if (!describe(module, variable, &resource))
                continue;
            resource.place = resource.name == GLOBALS ? 0 : hlsl_find_name(job, resource.name);
            VECTOR_PUSH(resources, resource);
        }
    }
    map_release(&seen);
    if (resources->count)
        qsort(resources->items, resources->count, sizeof(*resources->items), by_place);
}

static uint32_t find_reflected(const struct job *job, const struct resource *resource)
{
    static const enum dxbc_register types[] = {DXBC_REGISTER_CONSTANT_BUFFER,
                                               DXBC_REGISTER_RESOURCE, DXBC_REGISTER_UNORDERED_VIEW,
                                               DXBC_REGISTER_SAMPLER};
    size_t size = strlen(resource->name);
    for (uint32_t slot = 0; slot_at(job, resource->class, slot); slot++) {
        struct dxbc_name name = dxbc_slot_name(&job->shader, types[resource->class], slot);
        if (slot_at(job, resource->class, slot)->is_declared &&
            !strncmp(name.text, resource->name, size) && strchr("[", name.text[size]))
            return slot - (name.text[size] ? (uint32_t)strtoul(name.text + size + 1, NULL, 10) : 0);
    }
    return HLSL_NO_SLOT;
}

// Of the slots that the bytecode declares, the first that nothing has taken.
static uint32_t find_free(const struct job *job, const resource_list *resources,
                          enum translation_class class)
{
    for (uint32_t slot = 0; slot_at(job, class, slot); slot++) {
        bool is_free = slot_at(job, class, slot)->is_declared;
        VECTOR_EACH(other, resources)
            is_free &= other->class != class || slot - other->slot >= other->count;
        if (is_free)
            return slot;
    }
    return HLSL_NO_SLOT;
}

static uint32_t find_counted(const resource_list *resources, const char *name)
{
    size_t size = strlen(name) - strlen(COUNTER_SUFFIX);
    VECTOR_EACH(other, resources)
        if (other->class == TRANSLATION_UNORDERED && !strncmp(other->name, name, size) &&
            !other->name[size])
            return other->slot;
    return HLSL_NO_SLOT;
}

static void choose_slots(const struct job *job, resource_list *resources)
{
    VECTOR_EACH(resource, resources) {
        uint32_t reflected =
            resource->class == TRANSLATION_COUNTERS ? HLSL_NO_SLOT : find_reflected(job, resource);
        resource->slot = reflected != HLSL_NO_SLOT ? reflected : resource->slot;
    }
    VECTOR_EACH(resource, resources)
        if (resource->slot == HLSL_NO_SLOT && resource->class != TRANSLATION_COUNTERS)
            resource->slot = find_free(job, resources, resource->class);
    VECTOR_EACH(resource, resources)
        if (resource->class == TRANSLATION_COUNTERS)
            resource->slot = find_counted(resources, resource->name);
}

static bool fits(struct job *job, const struct spirv *module, const struct resource *resource)
{
    const struct dxbc_slot *slot = slot_at(job, resource->class, resource->slot);
    bool is_view = resource->class == TRANSLATION_READ || resource->class == TRANSLATION_UNORDERED;
    if (spirv_definition(module, resource->type).opcode == SpvOpTypeSampledImage)
        return job_refuse(job, "%.100s is a sampler of Direct3D 9's kind.", resource->name);
    return !slot || !slot->is_declared || !is_view ||
           resource->is_block == (slot->dimension >= DXBC_RAW_BUFFER) ||
           job_refuse(job, "%.100s is another kind of resource in the HLSL than in the bytecode.",
                      resource->name);
}

// glslang gives every resource both decorations.
static void decorate(struct job *job, const struct spirv *module, const resource_list *resources)
{
    for (struct spirv_instruction each = {0}; spirv_next(module, &each);) {
        uint32_t decoration = each.opcode == SpvOpDecorate && each.count == 4 ? each.words[2] : 0;
        if (decoration != SpvDecorationDescriptorSet && decoration != SpvDecorationBinding)
            continue;
        uint32_t *value = job->module.items + (each.words - module->words) + 3;
        *value = HLSL_NO_SLOT;
        VECTOR_EACH(resource, resources)
            if (resource->id == each.words[1])
                *value = decoration == SpvDecorationBinding ? resource->slot : resource->class;
    }
}

bool slots_assign(struct job *job, const struct spirv *module)
{
    resource_list resources = {0};
    list_used(job, module, &resources);
    choose_slots(job, &resources);
    bool worked = true;
    VECTOR_EACH(resource, &resources) {
        worked &= fits(job, module, resource);
        if (resource->is_block)
            packing_apply(job, module, resource);
    }
    decorate(job, module, &resources);
    VECTOR_RELEASE(&resources);
    return worked;
}
