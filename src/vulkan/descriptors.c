#include "vulkan/descriptors.h"

enum {
    INLINE_SLOT_SIZE = sizeof(uint32_t)
};

// An inline block's elements are bytes.
static uint32_t slots_in(VkDescriptorType type, uint32_t elements)
{
    return descriptor_is_inline(type) ? elements / INLINE_SLOT_SIZE : elements;
}

static int compare_bindings(const void *first, const void *second)
{
    const struct descriptor_binding *a = first, *b = second;
    return (a->number > b->number) - (a->number < b->number);
}

static void add_bindings(struct descriptors *descriptors,
                         const VkDescriptorSetLayoutCreateInfo *info, uint32_t variable_count)
{
    const VkDescriptorSetLayoutBindingFlagsCreateInfo *flags =
        CHAINED(info->pNext, DESCRIPTOR_SET_LAYOUT_BINDING_FLAGS_CREATE_INFO);
    for (uint32_t i = 0; i < info->bindingCount; i++) {
        const VkDescriptorSetLayoutBinding *given = &info->pBindings[i];
        bool varies = flags && i < flags->bindingCount && flags->pBindingFlags &&
                      flags->pBindingFlags[i] & VK_DESCRIPTOR_BINDING_VARIABLE_DESCRIPTOR_COUNT_BIT;
        struct descriptor_binding binding = {
            .number = given->binding,
            .count =
                slots_in(given->descriptorType, varies ? variable_count : given->descriptorCount),
            .type = given->descriptorType,
            .fixed_samplers = given->pImmutableSamplers,
        };
        if (binding.count)
            VECTOR_PUSH(&descriptors->bindings, binding);
        descriptors->count += binding.count;
    }
    if (descriptors->count)
        qsort(descriptors->bindings.items, descriptors->bindings.count,
              sizeof(*descriptors->bindings.items), compare_bindings);
}

struct descriptors *descriptors_create(const struct object *layout, uint32_t variable_count)
{
    struct descriptors *descriptors = memory_allocate(sizeof(*descriptors));
    if (layout)
        add_bindings(descriptors, layout->info, variable_count);
    if (descriptors->count > DESCRIPTOR_LIMIT) {
        descriptors->count = 0;
        descriptors_destroy(descriptors);
        return NULL;
    }
    struct descriptor *next = memory_allocate(descriptors->count * sizeof(*next));
    descriptors->slots = next;
    VECTOR_EACH(binding, &descriptors->bindings) {
        binding->slots = next;
        binding->first_dynamic = descriptors->dynamic_count;
        next += binding->count;
        descriptors->dynamic_count += descriptor_is_dynamic(binding->type) ? binding->count : 0;
    }
    return descriptors;
}

static void assign(struct descriptor *slot, struct descriptor value)
{
    object_hold(value.resource);
    object_hold(value.sampler);
    object_drop(slot->resource);
    object_drop(slot->sampler);
    *slot = value;
    slot->sent_in = 0;
}

void descriptors_destroy(struct descriptors *descriptors)
{
    if (!descriptors)
        return;
    for (size_t i = 0; i < descriptors->count; i++)
        if (descriptors->slots[i].is_set)
            assign(&descriptors->slots[i], (struct descriptor){0});
    VECTOR_RELEASE(&descriptors->bindings);
    free(descriptors->slots);
    free(descriptors);
}

struct descriptors *descriptors_of(struct object *set)
{
    if (set && !set->descriptors) {
        const VkDescriptorSetAllocateInfo *info = set->info;
        const VkDescriptorSetVariableDescriptorCountAllocateInfo *counts = info->pNext;
        set->descriptors = descriptors_create(OBJECT(info->pSetLayouts[0]),
                                              counts ? counts->pDescriptorCounts[0] : 0);
    }
    return set ? set->descriptors : NULL;
}

const struct object *descriptors_layout(const struct object *pipeline_layout, uint32_t set)
{
    const VkPipelineLayoutCreateInfo *info = pipeline_layout ? pipeline_layout->info : NULL;
    return info && set < info->setLayoutCount ? OBJECT(info->pSetLayouts[set]) : NULL;
}

bool descriptors_are_alike(const struct descriptors *a, const struct descriptors *b)
{
    bool alike = a->bindings.count == b->bindings.count;
    for (size_t i = 0; alike && i < a->bindings.count; i++) {
        const struct descriptor_binding *x = &a->bindings.items[i], *y = &b->bindings.items[i];
        alike = x->number == y->number && x->count == y->count && x->type == y->type;
    }
    return alike;
}

const struct descriptor_binding *descriptors_find(const struct descriptors *descriptors,
                                                  uint32_t binding)
{
    if (!descriptors || !descriptors->count)
        return NULL;
    return bsearch(&(struct descriptor_binding){.number = binding}, descriptors->bindings.items,
                   descriptors->bindings.count, sizeof(*descriptors->bindings.items),
                   compare_bindings);
}

// The slots from an element on. It lowers `count` to as many as there are.
static struct descriptor *find_slots(const struct descriptors *descriptors,
                                     const struct descriptor_binding *binding, uint32_t element,
                                     uint32_t *count)
{
    size_t first = (size_t)(binding->slots - descriptors->slots) + slots_in(binding->type, element);
    first = MINIMUM(first, descriptors->count);
    *count = (uint32_t)MINIMUM(*count, descriptors->count - first);
    return descriptors->slots + first;
}

// Members that the type ignores may hold anything.
static struct descriptor written_value(const struct descriptor_binding *binding,
                                       const VkWriteDescriptorSet *write, uint32_t index)
{
    struct descriptor value = {.is_set = true};
    if (write->pImageInfo) {
        const VkDescriptorImageInfo *image = &write->pImageInfo[index];
        if (descriptor_has_sampler(binding->type) && !binding->fixed_samplers)
            value.sampler = OBJECT(image->sampler);
        if (binding->type != VK_DESCRIPTOR_TYPE_SAMPLER) {
            value.resource = OBJECT(image->imageView);
            value.layout = image->imageLayout;
        }
    } else if (write->pBufferInfo) {
        value.resource = OBJECT(write->pBufferInfo[index].buffer);
        value.offset = write->pBufferInfo[index].offset;
        value.range = write->pBufferInfo[index].range;
    } else if (write->pTexelBufferView) {
        value.resource = OBJECT(write->pTexelBufferView[index]);
    }
    return value;
}

void descriptors_write(struct descriptors *descriptors, const VkWriteDescriptorSet *write)
{
    const struct descriptor_binding *binding = descriptors_find(descriptors, write->dstBinding);
    if (!binding)
        return;
    const VkWriteDescriptorSetInlineUniformBlock *block =
        descriptor_is_inline(binding->type)
            ? CHAINED(write->pNext, WRITE_DESCRIPTOR_SET_INLINE_UNIFORM_BLOCK)
            : NULL;
    uint32_t count = slots_in(binding->type, block ? block->dataSize : write->descriptorCount);
    struct descriptor *slots = find_slots(descriptors, binding, write->dstArrayElement, &count);
    for (uint32_t i = 0; i < count; i++)
        assign(&slots[i],
               block ? (struct descriptor){.offset = value_at(VALUE_U32, block->pData, i).u,
                                           .is_set = true}
                     : written_value(binding, write, i));
}

void descriptors_copy(struct descriptors *to, const struct descriptors *from,
                      const VkCopyDescriptorSet *copy)
{
    const struct descriptor_binding *source = descriptors_find(from, copy->srcBinding);
    const struct descriptor_binding *target = descriptors_find(to, copy->dstBinding);
    if (!source || !target)
        return;
    uint32_t count = slots_in(target->type, copy->descriptorCount);
    const struct descriptor *values = find_slots(from, source, copy->srcArrayElement, &count);
    struct descriptor *slots = find_slots(to, target, copy->dstArrayElement, &count);
    for (uint32_t i = 0; i < count; i++) {
        struct descriptor value = values[i];
        // A sampler that the source's layout fixed is copied like any other.
        value.sampler = target->fixed_samplers ? NULL
                        : source->fixed_samplers && values + i < source->slots + source->count
                            ? OBJECT(source->fixed_samplers[values + i - source->slots])
                            : value.sampler;
        assign(&slots[i], value);
    }
}

static void write_inline(VkWriteDescriptorSet *write, const struct descriptor *slots,
                         struct arena *arena)
{
    uint32_t *words = arena_allocate(arena, write->descriptorCount * sizeof(*words));
    for (uint32_t i = 0; i < write->descriptorCount; i++)
        words[i] = (uint32_t)slots[i].offset;
    write->descriptorCount *= INLINE_SLOT_SIZE;
    write->dstArrayElement *= INLINE_SLOT_SIZE;
    VkWriteDescriptorSetInlineUniformBlock block = {
        VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET_INLINE_UNIFORM_BLOCK, NULL, write->descriptorCount,
        words};
    write->pNext = arena_copy(arena, &block, sizeof(block));
}

VkWriteDescriptorSet descriptors_to_write(const struct descriptor_binding *binding, uint32_t first,
                                          uint32_t count, struct arena *arena)
{
    const struct descriptor *slots = binding->slots + first;
    VkWriteDescriptorSet write = {VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                  .dstBinding = binding->number, .dstArrayElement = first,
                                  .descriptorCount = count, .descriptorType = binding->type};
    if (descriptor_is_inline(binding->type)) {
        write_inline(&write, slots, arena);
    } else if (descriptor_is_image(binding->type)) {
        VkDescriptorImageInfo *images = arena_allocate(arena, count * sizeof(*images));
        for (uint32_t i = 0; i < count; i++)
            images[i] =
                (VkDescriptorImageInfo){LINKED(VkSampler, slots[i].sampler),
                                        LINKED(VkImageView, slots[i].resource), slots[i].layout};
        write.pImageInfo = images;
    } else if (descriptor_is_buffer(binding->type)) {
        VkDescriptorBufferInfo *buffers = arena_allocate(arena, count * sizeof(*buffers));
        for (uint32_t i = 0; i < count; i++)
            buffers[i] = (VkDescriptorBufferInfo){LINKED(VkBuffer, slots[i].resource),
                                                  slots[i].offset, slots[i].range};
        write.pBufferInfo = buffers;
    } else {
        VkBufferView *views = arena_allocate(arena, count * sizeof(*views));
        for (uint32_t i = 0; i < count; i++)
            views[i] = LINKED(VkBufferView, slots[i].resource);
        write.pTexelBufferView = views;
    }
    return write;
}
