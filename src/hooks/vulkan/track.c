#include "hooks/vulkan/track.h"

#include <string.h>

#include "hooks/vulkan/address.h"
#include "hooks/vulkan/capture.h"
#include "hooks/vulkan/memory.h"
#include "hooks/vulkan/queue.h"
#include "hooks/vulkan/recorder.h"
#include "hooks/vulkan/submit.h"
#include "hooks/vulkan/surface.h"
#include "hooks/vulkan/usage.h"
#include "vulkan/descriptors.h"

// Each gets the program's own arguments and the linked ones.
typedef void follower(const union any_arguments *own, union any_arguments *given);

static void set_up_semaphore(struct tracked *semaphore)
{
    const void *chain = ((const VkSemaphoreCreateInfo *)semaphore->object.info)->pNext;
    const VkSemaphoreTypeCreateInfo *type = CHAINED(chain, SEMAPHORE_TYPE_CREATE_INFO);
    semaphore->semaphore.is_timeline = type && type->semaphoreType == VK_SEMAPHORE_TYPE_TIMELINE;
    semaphore->semaphore.promised = type ? type->initialValue : 0;
    semaphore->semaphore.is_shared = CHAINED(chain, EXPORT_SEMAPHORE_CREATE_INFO);
}

static void set_up(struct tracked *tracked, enum command_id id, const void *linked)
{
    struct object *object = &tracked->object;
    struct tracked *owner = command_level(id) == KIND_DEVICE || command_level(id) == KIND_INSTANCE
                                ? *(struct tracked *const *)linked
                                : NULL;
    if (object->kind == KIND_DESCRIPTOR_SET) {
        owner = TRACKED(((const VkDescriptorSetAllocateInfo *)object->info)->descriptorPool);
    } else if (object->kind == KIND_COMMAND_BUFFER) {
        owner = TRACKED(((const VkCommandBufferAllocateInfo *)object->info)->commandPool);
        tracked->recorder = recorder_create(object);
    } else if (object->kind == KIND_DEVICE_MEMORY) {
        tracked->memory = memory_create(object);
    } else if (object->kind == KIND_SEMAPHORE) {
        set_up_semaphore(tracked);
    } else if (object->kind == KIND_IMAGE || object->kind == KIND_SWAPCHAIN) {
        usage_note(tracked);
    }
    tracked_adopt(owner, tracked);
}

static void follow_creation(enum command_id id, const void *arguments, const void *linked)
{
    uint64_t count;
    struct object *const *made = object_subjects(id, linked, &count);
    for (uint32_t i = 0; i < count; i++) {
        if (!made[i] || made[i]->creation)
            continue;
        object_define(made[i], id, linked, i);
        set_up(TRACKED(made[i]), id, linked);
        if (made[i]->kind == KIND_SURFACE)
            surface_note(TRACKED(made[i]), id, arguments);
        if (capture_epoch())
            capture_welcome(made[i]);
    }
}

static void adopt_physical_devices(const union any_arguments *own, union any_arguments *given)
{
    (void)own;
    const struct vkEnumeratePhysicalDevices *call = &given->vkEnumeratePhysicalDevices;
    for (uint32_t i = 0; call->pPhysicalDevices && i < *call->pPhysicalDeviceCount; i++)
        tracked_adopt(TRACKED(call->instance), TRACKED(call->pPhysicalDevices[i]));
}

static void add_queue(VkDevice device, VkQueue linked, uint32_t family)
{
    struct tracked *queue = TRACKED(linked);
    if (!queue || queue->queue)
        return;
    queue->object.device = OBJECT(device);
    queue->queue = queue_create(&queue->object, family);
    tracked_adopt(TRACKED(device), queue);
}

static void get_queue(const union any_arguments *own, union any_arguments *given)
{
    add_queue(given->vkGetDeviceQueue.device, *given->vkGetDeviceQueue.pQueue,
              own->vkGetDeviceQueue.queueFamilyIndex);
}

static void get_queue2(const union any_arguments *own, union any_arguments *given)
{
    add_queue(given->vkGetDeviceQueue2.device, *given->vkGetDeviceQueue2.pQueue,
              own->vkGetDeviceQueue2.pQueueInfo->queueFamilyIndex);
}

// As "WSI Swapchain" in the specification has it.
static VkImageCreateInfo swapchain_image_info(const VkSwapchainCreateInfoKHR *chain,
                                              VkImageFormatListCreateInfo *formats)
{
    const VkImageFormatListCreateInfo *given = CHAINED(chain->pNext, IMAGE_FORMAT_LIST_CREATE_INFO);
    if (given)
        *formats = (VkImageFormatListCreateInfo){given->sType, NULL, given->viewFormatCount,
                                                 given->pViewFormats};
    return (VkImageCreateInfo){
        .sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
        .pNext = given ? formats : NULL,
        .flags = chain->flags & VK_SWAPCHAIN_CREATE_MUTABLE_FORMAT_BIT_KHR
                     ? VK_IMAGE_CREATE_MUTABLE_FORMAT_BIT | VK_IMAGE_CREATE_EXTENDED_USAGE_BIT
                     : 0,
        .imageType = VK_IMAGE_TYPE_2D,
        .format = chain->imageFormat,
        .extent = {chain->imageExtent.width, chain->imageExtent.height, 1},
        .mipLevels = 1,
        .arrayLayers = chain->imageArrayLayers,
        .samples = VK_SAMPLE_COUNT_1_BIT,
        .usage = chain->imageUsage,
    };
}

static void get_swapchain_images(const union any_arguments *own, union any_arguments *given)
{
    (void)own;
    const struct vkGetSwapchainImagesKHR *call = &given->vkGetSwapchainImagesKHR;
    struct tracked *chain = TRACKED(call->swapchain);
    if (!chain || !call->pSwapchainImages)
        return;
    VkImageFormatListCreateInfo formats;
    VkImageCreateInfo info = swapchain_image_info(chain->object.info, &formats);
    for (size_t i = chain->chain.images.count; i < *call->pSwapchainImageCount; i++) {
        struct object *image = OBJECT(call->pSwapchainImages[i]);
        object_define(image, COMMAND_dsVkSwapchainImage,
                      &(struct dsVkSwapchainImage){call->device, &info, &call->pSwapchainImages[i]},
                      0);
        TRACKED(image)->is_unreadable = chain->is_unreadable;
        tracked_adopt(chain, TRACKED(image));
        VECTOR_PUSH(&chain->chain.images, image);
    }
}

// vkBindImageMemory's parameters are laid out as vkBindBufferMemory's.
static void bind_one(const union any_arguments *own, union any_arguments *given)
{
    const struct vkBindBufferMemory *call = &given->vkBindBufferMemory;
    memory_bind(TRACKED(call->buffer), OBJECT(call->memory), own->vkBindBufferMemory.memoryOffset);
}

// And VkBindImageMemoryInfo as VkBindBufferMemoryInfo.
static void bind_many(const union any_arguments *own, union any_arguments *given)
{
    for (uint32_t i = 0; i < own->vkBindBufferMemory2.bindInfoCount; i++) {
        const VkBindBufferMemoryInfo *info = &given->vkBindBufferMemory2.pBindInfos[i];
        memory_bind(TRACKED(info->buffer), OBJECT(info->memory), info->memoryOffset);
    }
}

static void map(const union any_arguments *own, union any_arguments *given)
{
    const struct vkMapMemory *call = &own->vkMapMemory;
    memory_map(TRACKED(given->vkMapMemory.memory), *call->ppData, call->offset, call->size);
}

static void unmap(const union any_arguments *own, union any_arguments *given)
{
    (void)own;
    memory_map(TRACKED(given->vkUnmapMemory.memory), NULL, 0, 0);
}

static void write_sets(uint32_t count, const VkWriteDescriptorSet *writes)
{
    for (uint32_t i = 0; i < count; i++)
        descriptors_write(descriptors_of(OBJECT(writes[i].dstSet)), &writes[i]);
}

static void update_sets(const union any_arguments *own, union any_arguments *given)
{
    (void)own;
    const struct vkUpdateDescriptorSets *call = &given->vkUpdateDescriptorSets;
    write_sets(call->descriptorWriteCount, call->pDescriptorWrites);
    for (uint32_t i = 0; i < call->descriptorCopyCount; i++) {
        const VkCopyDescriptorSet *copy = &call->pDescriptorCopies[i];
        descriptors_copy(descriptors_of(OBJECT(copy->dstSet)), descriptors_of(OBJECT(copy->srcSet)),
                         copy);
    }
}

static void update_by_template(const union any_arguments *own, union any_arguments *given)
{
    (void)own;
    write_sets(given->vkUpdateDescriptorSetWithTemplate.writeCount,
               given->vkUpdateDescriptorSetWithTemplate.pWrites);
}

static void set_name(const union any_arguments *own, union any_arguments *given)
{
    VkDebugUtilsObjectNameInfoEXT *info = (void *)given->vkSetDebugUtilsObjectNameEXT.pNameInfo;
    struct tracked *tracked =
        tracked_find_typed(driver_for(own), info->objectType, info->objectHandle);
    if (!tracked)
        return;
    struct object *object = &tracked->object;
    const char *name = info->pObjectName ?: "";
    capture_describe(object);
    info->objectHandle = object->id;
    free(object->name);
    object->name = memory_copy(name, strlen(name));
    EMIT(CALL_PROLOGUE, dsVkName, object->id, name);
}

static void push_label(const union any_arguments *own, union any_arguments *given)
{
    queue_push_label(TRACKED(given->vkQueueBeginDebugUtilsLabelEXT.queue)->queue,
                     own->vkQueueBeginDebugUtilsLabelEXT.pLabelInfo);
}

static void pop_label(const union any_arguments *own, union any_arguments *given)
{
    (void)own;
    queue_pop_label(TRACKED(given->vkQueueEndDebugUtilsLabelEXT.queue)->queue);
}

static void signal_semaphore(const union any_arguments *own, union any_arguments *given)
{
    submit_promise(TRACKED(given->vkSignalSemaphore.pSignalInfo->semaphore),
                   own->vkSignalSemaphore.pSignalInfo->value);
}

static void share(struct tracked *semaphore)
{
    if (semaphore)
        semaphore->semaphore.is_shared = true;
}

static void import_semaphore(const union any_arguments *own, union any_arguments *given)
{
    (void)own;
    share(TRACKED(given->vkImportSemaphoreFdKHR.pImportSemaphoreFdInfo->semaphore));
}

// It goes straight to the driver, whatever it waits for.
static void bind_sparse(const union any_arguments *own, union any_arguments *given)
{
    struct driver *driver = driver_of(own->vkQueueBindSparse.queue);
    driver->may_stall = true;
    driver->settled_in = 0;
    for (uint32_t i = 0; i < own->vkQueueBindSparse.bindInfoCount; i++) {
        const VkBindSparseInfo *info = &given->vkQueueBindSparse.pBindInfo[i];
        for (uint32_t j = 0; j < info->signalSemaphoreCount; j++)
            share(TRACKED(info->pSignalSemaphores[j]));
    }
}

static void get_address(const union any_arguments *own, union any_arguments *given)
{
    address_note(TRACKED(given->vkGetBufferDeviceAddress.pInfo->buffer),
                 own->vkGetBufferDeviceAddress.result);
}

static follower *const followers[COMMAND_COUNT] = {
    [COMMAND_vkBindBufferMemory] = bind_one,
    [COMMAND_vkBindBufferMemory2] = bind_many,
    [COMMAND_vkBindImageMemory] = bind_one,
    [COMMAND_vkBindImageMemory2] = bind_many,
    [COMMAND_vkEnumeratePhysicalDevices] = adopt_physical_devices,
    [COMMAND_vkGetBufferDeviceAddress] = get_address,
    [COMMAND_vkGetDeviceQueue] = get_queue,
    [COMMAND_vkGetDeviceQueue2] = get_queue2,
    [COMMAND_vkGetSwapchainImagesKHR] = get_swapchain_images,
    [COMMAND_vkImportSemaphoreFdKHR] = import_semaphore,
    [COMMAND_vkMapMemory] = map,
    [COMMAND_vkQueueBeginDebugUtilsLabelEXT] = push_label,
    [COMMAND_vkQueueBindSparse] = bind_sparse,
    [COMMAND_vkQueueEndDebugUtilsLabelEXT] = pop_label,
    [COMMAND_vkSetDebugUtilsObjectNameEXT] = set_name,
    [COMMAND_vkSignalSemaphore] = signal_semaphore,
    [COMMAND_vkUnmapMemory] = unmap,
    [COMMAND_vkUpdateDescriptorSets] = update_sets,
    [COMMAND_vkUpdateDescriptorSetWithTemplate] = update_by_template,
};

bool track_follows(enum command_id id)
{
    return command_table[id].flags & COMMAND_CREATES || followers[command_table[id].canonical];
}

void track_before_sending(enum command_id id, const void *arguments, void *linked)
{
    follower *follow = followers[command_table[id].canonical];
    if (command_table[id].flags & COMMAND_CREATES)
        follow_creation(id, arguments, linked);
    else if (follow && command_status(id, arguments) >= 0)
        follow(arguments, linked);
}

void track_after_sending(enum command_id id, const void *linked)
{
    uint64_t count = 0;
    id = command_table[id].canonical;
    if (command_table[id].flags & COMMAND_DESTROYS) {
        struct object *const *ended = object_subjects(id, linked, &count);
        for (uint64_t i = 0; i < count; i++)
            tracked_end(TRACKED(ended[i]));
    } else if (id == COMMAND_vkResetDescriptorPool) {
        tracked_end_children(
            TRACKED(((const struct vkResetDescriptorPool *)linked)->descriptorPool));
    } else if (id == COMMAND_vkSignalSemaphore || id == COMMAND_vkQueueBindSparse) {

        submit_deferred(tracked_driver(*(struct object *const *)linked));
    }
}
