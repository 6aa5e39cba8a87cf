#include "replay/vulkan/make.h"

#include <inttypes.h>
#include <stdio.h>

#include "replay/vulkan/experiment.h"
#include "replay/vulkan/limits.h"
#include "replay/vulkan/memory.h"
#include "replay/vulkan/pictures.h"
#include "replay/vulkan/queries.h"
#include "replay/vulkan/system.h"
#include "vulkan/pass.h"

struct maker {
    struct copier copier;
    struct replay *replay;
    unsigned variant;
    bool has_failed;
};

// There is no swapchain, and the host writes to no image.
VkImageLayout make_layout(VkImageLayout layout)
{
    return layout == VK_IMAGE_LAYOUT_PRESENT_SRC_KHR || layout == VK_IMAGE_LAYOUT_PREINITIALIZED
               ? VK_IMAGE_LAYOUT_GENERAL
               : layout;
}

static uint64_t convert(struct copier *copier, const struct member *member, uint64_t value)
{
    struct maker *maker = (struct maker *)copier;
    switch (member->kind) {
    case KIND_LAYOUT:
        return make_layout((VkImageLayout)value);
    case KIND_IMAGE_USAGE:
        return (value & ~VK_IMAGE_USAGE_TRANSIENT_ATTACHMENT_BIT) |
               VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT;
    case KIND_BUFFER_USAGE:
        return value | VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT;
    case KIND_SHARING:
        return VK_SHARING_MODE_EXCLUSIVE;
    case KIND_CONTENTS:
        return VK_SUBPASS_CONTENTS_INLINE;
    case KIND_LOAD:
        return maker->variant & PASS_RESUMES ? VK_ATTACHMENT_LOAD_OP_LOAD : value;
    case KIND_STORE:
        return maker->variant & PASS_KEEPS && value == VK_ATTACHMENT_STORE_OP_DONT_CARE
                   ? VK_ATTACHMENT_STORE_OP_STORE
                   : value;
    case KIND_COMMAND_BUFFER:
        return (uintptr_t)maker->replay->device->commands;
    case KIND_OPAQUE:
    case KIND_DESCRIPTOR_POOL:
        return 0;
    default:
        if (!value || member->parameter.flags & PARAMETER_OUTPUT || maker->has_failed)
            return 0;
        maker->has_failed = !make_object(maker->replay, OBJECT(value));
        return OBJECT(value)->handle;
    }
}

void *make_real(struct replay *replay, const struct shape *shape, const void *linked,
                unsigned variant)
{
    struct maker maker = {{&replay->scratch, convert, .borrows = true, .skips_unreplayed = true},
                          .replay = replay,
                          .variant = variant};
    void *real = shape_copy(shape, linked, &maker.copier);
    return maker.has_failed ? NULL : real;
}

bool make_call(struct replay *replay, const struct device *device, enum command_id id,
               void *arguments)
{
    const struct command *command = &command_table[id];
    PFN_vkVoidFunction function = device->call.entries[command->canonical];
    if (!function)
        return FAIL(replay->error, ERROR_NO_DRIVER,
                    "The capture calls %s, which %s lacks. Replay on a device like %s.",
                    command->name, vulkan.properties.deviceName,
                    capture_property(replay->capture, "renderer"));
    command->call(function, arguments);
    return replay_check(replay, command_status(id, arguments), command->name);
}

bool make_command(struct replay *replay, enum command_id id, const void *linked)
{
    void *real = make_real(replay, command_table[id].shape, linked, 0);
    return real && (!replay->experiment || experiment_adapt_command(replay, id, linked, real)) &&
           make_call(replay, replay->device, id, real);
}

static VkDescriptorPoolSize *
count_descriptors(struct replay *replay, const struct descriptors *descriptors, uint32_t *blocks)
{
    VkDescriptorPoolSize *sizes =
        arena_allocate(&replay->scratch, (descriptors->bindings.count + 1) * sizeof(*sizes));
    VkDescriptorPoolSize *next = sizes;
    VECTOR_EACH(binding, &descriptors->bindings) {
        bool is_inline = descriptor_is_inline(binding->type);
        // A sampler that converts YCbCr may take one for each plane.
        uint32_t each = is_inline ? sizeof(uint32_t) : binding->fixed_samplers ? 3 : 1;
        *next++ = (VkDescriptorPoolSize){binding->type, binding->count * each};
        *blocks += is_inline;
    }
    *next = (VkDescriptorPoolSize){VK_DESCRIPTOR_TYPE_SAMPLER, 1}; // it may not be empty
    return sizes;
}

// Each set has a pool of its own, since the program's may have been just large enough for its
// driver.
static bool make_pool(struct replay *replay, const struct device *device, struct entity *set,
                      VkDescriptorSetAllocateInfo *real)
{
    const struct descriptors *descriptors = descriptors_of(&set->object);
    const struct object *layout =
        OBJECT(((const VkDescriptorSetAllocateInfo *)set->object.info)->pSetLayouts[0]);
    if (!descriptors || !layout)
        return FAIL(replay->error, ERROR_LIMIT,
                    "Descriptor set %" PRIu64 " has no layout, or more than %d descriptors.",
                    set->object.id, DESCRIPTOR_LIMIT);
    VkDescriptorPoolInlineUniformBlockCreateInfo blocks = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_INLINE_UNIFORM_BLOCK_CREATE_INFO};
    VkDescriptorPoolCreateInfo info = {
        VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO, .maxSets = 1,
        .poolSizeCount = (uint32_t)descriptors->bindings.count + 1,
        .pPoolSizes =
            count_descriptors(replay, descriptors, &blocks.maxInlineUniformBlockBindings)};
    info.pNext = blocks.maxInlineUniformBlockBindings ? &blocks : NULL;
    if (((const VkDescriptorSetLayoutCreateInfo *)layout->info)->flags &
        VK_DESCRIPTOR_SET_LAYOUT_CREATE_UPDATE_AFTER_BIND_POOL_BIT)
        info.flags = VK_DESCRIPTOR_POOL_CREATE_UPDATE_AFTER_BIND_BIT;
    VkResult result = MAKE(&set->pool, device->call.vkCreateDescriptorPool, device->handle, &info);
    real->descriptorPool = set->pool;
    return replay_check(replay, result, "making a descriptor pool");
}

#define VARY_PASS(info, variant)                                                            \
    do {                                                                                    \
        for (uint32_t at = 0; (variant)&PASS_RESUMES && at < (info)->attachmentCount; at++) \
            *(VkImageLayout *)&(info)->pAttachments[at].initialLayout =                     \
                (info)->pAttachments[at].finalLayout;                                       \
        if ((variant)&PASS_UNRESOLVED)                                                      \
            *(const void **)&(info)->pSubpasses->pResolveAttachments = NULL;                \
    } while (0)

// The description is our own copy.
static void vary_pass(const struct object *pass, void *real, unsigned variant)
{
    if (!pass_is_second_kind(pass)) {
        VARY_PASS((VkRenderPassCreateInfo *)real, variant);
        return;
    }
    VkRenderPassCreateInfo2 *info = real;
    VARY_PASS(info, variant);
    for (uint32_t i = 0; variant & PASS_RESUMES && i < info->attachmentCount; i++) {
        VkAttachmentDescriptionStencilLayout *stencil =
            (void *)CHAINED(info->pAttachments[i].pNext, ATTACHMENT_DESCRIPTION_STENCIL_LAYOUT);
        if (stencil)
            stencil->stencilInitialLayout = stencil->stencilFinalLayout;
    }
    VkSubpassDescriptionDepthStencilResolve *depth =
        variant & PASS_UNRESOLVED
            ? (void *)CHAINED(info->pSubpasses->pNext, SUBPASS_DESCRIPTION_DEPTH_STENCIL_RESOLVE)
            : NULL;
    if (depth)
        depth->pDepthStencilResolveAttachment = NULL;
}

static bool adapt(struct replay *replay, const struct device *device, struct object *object,
                  void *info, unsigned variant)
{
    if (!limits_check_object(replay, object) ||
        (replay->experiment && !experiment_adapt_object(replay, object, info)))
        return false;
    switch (object->kind) {
    case KIND_BUFFER:
        memory_adapt_buffer(replay, ENTITY(object), info);
        return true;
    case KIND_IMAGE:
        return pictures_adapt(replay, object, info);
    case KIND_DESCRIPTOR_SET:
        return make_pool(replay, device, ENTITY(object), info);
    case KIND_RENDER_PASS:
        vary_pass(object, info, variant);
        return true;
    case KIND_PIPELINE:
        // Both kinds have their flags in the same place.
        ((VkComputePipelineCreateInfo *)info)->flags &=
            ~(VK_PIPELINE_CREATE_FAIL_ON_PIPELINE_COMPILE_REQUIRED_BIT |
              VK_PIPELINE_CREATE_EARLY_RETURN_ON_FAILURE_BIT |
              VK_PIPELINE_CREATE_CAPTURE_STATISTICS_BIT_KHR |
              VK_PIPELINE_CREATE_CAPTURE_INTERNAL_REPRESENTATIONS_BIT_KHR);
        return true;
    default:
        return true;
    }
}

uint64_t make_handle(struct replay *replay, struct object *object, unsigned variant)
{
    enum command_id id = object->created_by;
    const void *creation = object->creation;
    struct vkCreateImage image;
    if (id == COMMAND_dsVkSwapchainImage) {
        const struct dsVkSwapchainImage *given = creation;
        image = (struct vkCreateImage){given->device, given->pCreateInfo, .pImage = given->pImage};
        creation = &image;
        id = COMMAND_vkCreateImage;
    }
    const struct shape *shape = command_table[id].shape;
    struct device *device = device_of(replay, object->device);
    void *real = device ? make_real(replay, shape, creation, variant) : NULL;
    replay->progress->steps++;
    if (!real || !adapt(replay, device, object, (void *)object_info(id, real), variant))
        return 0;
    replay->making = object;
    bool is_made = make_call(replay, device, id, real);
    replay->making = NULL;
    return is_made ? (uintptr_t)*object_subjects(id, real, &(uint64_t){0}) : 0;
}

bool make_object(struct replay *replay, struct object *object)
{
    if (!object || object->handle)
        return true;
    if (object->kind == KIND_DEVICE)
        return device_of(replay, object);
    if (object->kind == KIND_DEVICE_MEMORY || (object->kind == KIND_BUFFER && object->memory))
        return memory_make(replay, ENTITY(object->memory ?: object));
    if (!object->device || (object->kind == KIND_BUFFER && !object->memory))
        return FAIL(replay->error, ERROR_REPLAY_FAILED,
                    "A command uses %s %" PRIu64 ", which has no memory or no device.",
                    kind_table[object->kind].name, object->id);
    struct entity *entity = ENTITY(object);
    object->handle = make_handle(replay, object, 0);
    bool is_made = object->handle;
    if (is_made && object->kind == KIND_IMAGE)
        is_made = memory_place_image(replay, entity) && pictures_restore(replay, entity);
    if (is_made && object->kind == KIND_QUERY_POOL)
        is_made = queries_restore(replay, entity);
    VECTOR_PUSH(&replay->made, entity);
    replay->has_released |= !is_made;
    return is_made;
}

VkRenderPass make_pass(struct replay *replay, struct object *pass, unsigned variant)
{
    if (!make_object(replay, pass))
        return VK_NULL_HANDLE;
    // Only a pass of one subpass stays compatible without its resolves.
    if (pass_subpass_count(pass) != 1)
        variant &= ~PASS_UNRESOLVED;
    VkRenderPass *found = &ENTITY(pass)->variants[variant];
    if (variant && !*found)
        *found = (VkRenderPass)make_handle(replay, pass, variant);
    return variant ? *found : HANDLE(VkRenderPass, pass);
}

void make_undo(struct entity *entity)
{
    struct object *object = &entity->object;
    if (object->kind == KIND_DEVICE) {
        device_destroy(entity->device);
        entity->device = NULL;
        object->handle = 0;
        return;
    }
    struct device *device = ENTITY(object->device)->device;
    if (!device)
        return;
    enum command_id destroyer = kind_table[object->kind].destroyer;
    if (object->kind == KIND_DEVICE_MEMORY)
        VECTOR_EACH(resource, &entity->resources)
            if ((*resource)->object.kind == KIND_BUFFER)
                make_undo(*resource);
    if (object->handle && destroyer != COMMAND_COUNT)
        command_table[destroyer].call(
            device->call.entries[destroyer],
            &(struct vkDestroyImage){device->handle, HANDLE(VkImage, object), NULL});
    object->handle = 0;
    ARRAY_EACH(variant, entity->variants) {
        if (*variant)
            device->call.vkDestroyRenderPass(device->handle, *variant, NULL);
        *variant = VK_NULL_HANDLE;
    }
    if (entity->pool)
        device->call.vkDestroyDescriptorPool(device->handle, entity->pool, NULL);
    entity->pool = VK_NULL_HANDLE;
    memory_release(device, entity);
}
