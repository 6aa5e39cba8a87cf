#include "vulkan/object.h"

#include <string.h>

#include "vulkan/descriptors.h"

struct object *object_hold(struct object *object)
{
    if (object)
        object->references++;
    return object;
}

void object_drop(struct object *object)
{
    if (object && !--object->references)
        object_free(object);
}

struct object *const *object_subjects(enum command_id id, const void *arguments, uint64_t *count)
{
    const struct member *last = NULL;
    SHAPE_EACH(member, command_table[id].shape)
        if (member->kind >= KIND_FIRST_OBJECT)
            last = member;
    *count = 0;
    return last ? member_items(last, arguments, count) : NULL;
}

const void *object_info(enum command_id id, const void *arguments)
{
    SHAPE_EACH(member, command_table[id].shape)
        if (member->shape)
            return member_items(member, arguments, &(uint64_t){0});
    return NULL;
}

// Room for the parts of a call that `narrow` changes.
struct narrowed {
    union any_arguments call;
    union {
        VkGraphicsPipelineCreateInfo graphics;
        VkComputePipelineCreateInfo compute;
        VkDescriptorSetAllocateInfo sets;
        VkCommandBufferAllocateInfo buffers;
        VkSwapchainCreateInfoKHR swapchain;
    };
    VkDescriptorSetVariableDescriptorCountAllocateInfo counts;
};

static void narrow_sets(struct narrowed *one, uint32_t index)
{
    struct vkAllocateDescriptorSets *call = &one->call.vkAllocateDescriptorSets;
    one->sets = *call->pAllocateInfo;
    const VkDescriptorSetVariableDescriptorCountAllocateInfo *counts =
        CHAINED(one->sets.pNext, DESCRIPTOR_SET_VARIABLE_DESCRIPTOR_COUNT_ALLOCATE_INFO);
    one->sets.pNext = NULL;
    if (counts && index < counts->descriptorSetCount) {
        one->counts =
            (__typeof__(one->counts)){counts->sType, NULL, 1, counts->pDescriptorCounts + index};
        one->sets.pNext = &one->counts;
    }
    one->sets.descriptorSetCount = 1;
    one->sets.pSetLayouts += index;
    call->pAllocateInfo = &one->sets;
    call->pDescriptorSets += index;
}

// A base pipeline and a cache are only hints, and would keep their forebears alive.
#define NARROW_PIPELINES(call, info, index)                 \
    do {                                                    \
        (info) = (call).pCreateInfos[index];                \
        (info).flags &= ~VK_PIPELINE_CREATE_DERIVATIVE_BIT; \
        (info).basePipelineHandle = VK_NULL_HANDLE;         \
        (call).pipelineCache = VK_NULL_HANDLE;              \
        (call).createInfoCount = 1;                         \
        (call).pCreateInfos = &(info);                      \
        (call).pPipelines += (index);                       \
    } while (0)

static void narrow(struct narrowed *one, enum command_id id, uint32_t index)
{
    switch (command_table[id].canonical) {
    case COMMAND_vkCreateGraphicsPipelines:
        NARROW_PIPELINES(one->call.vkCreateGraphicsPipelines, one->graphics, index);
        break;
    case COMMAND_vkCreateComputePipelines:
        NARROW_PIPELINES(one->call.vkCreateComputePipelines, one->compute, index);
        break;
    case COMMAND_vkAllocateDescriptorSets:
        narrow_sets(one, index);
        break;
    case COMMAND_vkAllocateCommandBuffers:
        one->buffers = *one->call.vkAllocateCommandBuffers.pAllocateInfo;
        one->buffers.commandBufferCount = 1;
        one->call.vkAllocateCommandBuffers.pAllocateInfo = &one->buffers;
        one->call.vkAllocateCommandBuffers.pCommandBuffers += index;
        break;
    case COMMAND_vkCreateSwapchainKHR:
        one->swapchain = *one->call.vkCreateSwapchainKHR.pCreateInfo;
        one->swapchain.oldSwapchain = VK_NULL_HANDLE;
        one->call.vkCreateSwapchainKHR.pCreateInfo = &one->swapchain;
        break;
    default:
        break;
    }
}

static bool is_input_object(const struct member *member)
{
    return member->kind >= KIND_FIRST_OBJECT && !(member->parameter.flags & PARAMETER_OUTPUT);
}

static uint64_t hold_input(struct copier *copier, const struct member *member, uint64_t value)
{
    (void)copier;
    // A dedicated allocation names its resource, which holds it in turn once it is bound.
    if (member >= shape_VkMemoryDedicatedAllocateInfo.members &&
        member < shape_VkMemoryDedicatedAllocateInfo.members +
                     shape_VkMemoryDedicatedAllocateInfo.member_count)
        return 0;
    if (is_input_object(member))
        object_hold(OBJECT(value));
    return value;
}

static void drop_input(void *context, const struct member *member, uint64_t value)
{
    (void)context;
    if (is_input_object(member))
        object_drop(OBJECT(value));
}

void object_define(struct object *object, enum command_id id, const void *arguments, uint32_t index)
{
    const struct shape *shape = command_table[id].shape;
    struct narrowed one;
    memcpy(&one.call, arguments, shape->size);
    narrow(&one, id, index);
    object->created_by = id;
    object->creation =
        shape_copy(shape, &one.call, &(struct copier){&object->arena, .convert = hold_input});
    if (command_level(id) == KIND_DEVICE)
        object->device = *(struct object **)object->creation;
    object->info = object_info(id, object->creation);
}

void object_clear(struct object *object)
{
    descriptors_destroy(object->descriptors);
    if (object->creation)
        shape_visit(command_table[object->created_by].shape, object->creation, drop_input, NULL);
    object_drop(object->memory);
    if (object->written)
        VECTOR_RELEASE(object->written);
    arena_release(&object->arena);
    free(object->name);
}
