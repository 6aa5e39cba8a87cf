#include "images.h"

#include <pthread.h>

#define NOBODY VK_QUEUE_FAMILY_IGNORED

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

static struct image {
    VkImage handle;
    VkDeviceMemory memory;
    VkDeviceSize offset;
    bool is_linear, is_exclusive, can_share;
    bool is_displaced, is_on_show;
    VkSwapchainKHR swapchain;
    uint32_t index;
    uint32_t level_count;
    struct level {
        uint32_t owner, released_to;
    } levels[16];
} images[4096];

/* Of all command buffers, in the order of recording. */
static struct use {
    VkCommandBuffer commands;
    VkImage image;
    bool discards;
    uint32_t from, to;
    uint32_t level, level_count;
} uses[4096];
static int use_count;

static struct image *find(VkImage handle)
{
    for (struct image *image = images; image < images + COUNT(images); image++)
        if (image->handle == handle)
            return image;
    return NULL;
}

VkResult odd_vkCreateImage(VkDevice device, const VkImageCreateInfo *info,
                           const VkAllocationCallbacks *allocator, VkImage *handle)
{
    REQUIRE(info->samples == VK_SAMPLE_COUNT_1_BIT || !has_one_sample(info->format));
    if (is_refused(info->tiling, info->usage))
        return VK_ERROR_OUT_OF_DEVICE_MEMORY;
    VkResult result = next.vkCreateImage(device, info, allocator, handle);
    if (result != VK_SUCCESS || !is_discrete)
        return result;
    bool is_linear = info->tiling == VK_IMAGE_TILING_LINEAR;
    pthread_mutex_lock(&lock);
    struct image *image = find(VK_NULL_HANDLE);
    REQUIRE(image);
    *image = (struct image){
        .handle = *handle,
        .is_linear = is_linear,
        .is_exclusive = info->sharingMode == VK_SHARING_MODE_EXCLUSIVE,
        .can_share = is_linear || info->flags & VK_IMAGE_CREATE_ALIAS_BIT,
        .level_count = info->mipLevels,
    };
    for (int i = 0; i < COUNT(image->levels); i++)
        image->levels[i] = (struct level){NOBODY, NOBODY};
    pthread_mutex_unlock(&lock);
    return VK_SUCCESS;
}

void odd_vkDestroyImage(VkDevice device, VkImage handle, const VkAllocationCallbacks *allocator)
{
    pthread_mutex_lock(&lock);
    struct image *image = find(handle);
    if (image)
        *image = (struct image){0};
    pthread_mutex_unlock(&lock);
    next.vkDestroyImage(device, handle, allocator);
}

VkResult odd_vkGetSwapchainImagesKHR(VkDevice device, VkSwapchainKHR swapchain, uint32_t *count,
                                     VkImage *handles)
{
    VkResult result = next.vkGetSwapchainImagesKHR(device, swapchain, count, handles);
    pthread_mutex_lock(&lock);
    for (uint32_t i = 0; handles && i < *count; i++) {
        struct image *image = find(handles[i]) ?: find(VK_NULL_HANDLE);
        REQUIRE(image);
        *image = (struct image){handles[i],         .can_share = true,
                                .is_on_show = true, .swapchain = swapchain,
                                .index = i,         .level_count = 1};
    }
    pthread_mutex_unlock(&lock);
    return result;
}

static void set_on_show(VkSwapchainKHR swapchain, uint32_t index, bool is_on_show)
{
    pthread_mutex_lock(&lock);
    for (struct image *image = images; image < images + COUNT(images); image++)
        if (image->swapchain == swapchain && image->index == index)
            image->is_on_show = is_on_show;
    pthread_mutex_unlock(&lock);
}

VkResult odd_vkAcquireNextImageKHR(VkDevice device, VkSwapchainKHR swapchain, uint64_t timeout,
                                   VkSemaphore semaphore, VkFence fence, uint32_t *index)
{
    VkResult result =
        next.vkAcquireNextImageKHR(device, swapchain, timeout, semaphore, fence, index);
    if (result == VK_SUCCESS || result == VK_SUBOPTIMAL_KHR)
        set_on_show(swapchain, *index, false);
    return result;
}

void images_present(const VkPresentInfoKHR *info)
{
    for (uint32_t i = 0; i < info->swapchainCount; i++)
        set_on_show(info->pSwapchains[i], info->pImageIndices[i], true);
}

bool images_is_linear(VkImage handle)
{
    pthread_mutex_lock(&lock);
    const struct image *image = find(handle);
    bool is_linear = image && image->is_linear;
    pthread_mutex_unlock(&lock);
    return is_linear;
}

void images_bind(VkImage handle, VkDeviceMemory memory, VkDeviceSize offset)
{
    pthread_mutex_lock(&lock);
    struct image *image = find(handle);
    if (image) {
        image->memory = memory;
        image->offset = offset;
    }
    pthread_mutex_unlock(&lock);
}

VkResult odd_vkBeginCommandBuffer(VkCommandBuffer commands, const VkCommandBufferBeginInfo *info)
{
    pthread_mutex_lock(&lock);
    int kept = 0;
    for (int i = 0; i < use_count; i++)
        if (uses[i].commands != commands)
            uses[kept++] = uses[i];
    use_count = kept;
    pthread_mutex_unlock(&lock);
    return next.vkBeginCommandBuffer(commands, info);
}

static void note(struct use use)
{
    pthread_mutex_lock(&lock);
    REQUIRE(use_count < COUNT(uses));
    uses[use_count++] = use;
    pthread_mutex_unlock(&lock);
}

#define NOTE_BARRIER(commands, barrier)                                                            \
    note((struct use){commands, (barrier).image, (barrier).oldLayout == VK_IMAGE_LAYOUT_UNDEFINED, \
                      (barrier).srcQueueFamilyIndex, (barrier).dstQueueFamilyIndex,                \
                      (barrier).subresourceRange.baseMipLevel,                                     \
                      (barrier).subresourceRange.levelCount})

void odd_vkCmdPipelineBarrier(VkCommandBuffer commands, VkPipelineStageFlags before,
                              VkPipelineStageFlags after, VkDependencyFlags flags,
                              uint32_t memory_count, const VkMemoryBarrier *memory,
                              uint32_t buffer_count, const VkBufferMemoryBarrier *buffers,
                              uint32_t count, const VkImageMemoryBarrier *barriers)
{
    for (uint32_t i = 0; i < count; i++)
        NOTE_BARRIER(commands, barriers[i]);
    next.vkCmdPipelineBarrier(commands, before, after, flags, memory_count, memory, buffer_count,
                              buffers, count, barriers);
}

void odd_vkCmdPipelineBarrier2(VkCommandBuffer commands, const VkDependencyInfo *info)
{
    for (uint32_t i = 0; i < info->imageMemoryBarrierCount; i++)
        NOTE_BARRIER(commands, info->pImageMemoryBarriers[i]);
    next.vkCmdPipelineBarrier2(commands, info);
}

static void note_copy(VkCommandBuffer commands, VkImage image, uint32_t count,
                      const VkBufferImageCopy *regions)
{
    for (uint32_t i = 0; i < count; i++)
        note((struct use){commands, image, .level = regions[i].imageSubresource.mipLevel,
                          .level_count = 1});
}

void odd_vkCmdCopyImageToBuffer(VkCommandBuffer commands, VkImage image, VkImageLayout layout,
                                VkBuffer buffer, uint32_t count, const VkBufferImageCopy *regions)
{
    note_copy(commands, image, count, regions);
    next.vkCmdCopyImageToBuffer(commands, image, layout, buffer, count, regions);
}

void odd_vkCmdCopyBufferToImage(VkCommandBuffer commands, VkBuffer buffer, VkImage image,
                                VkImageLayout layout, uint32_t count,
                                const VkBufferImageCopy *regions)
{
    note_copy(commands, image, count, regions);
    next.vkCmdCopyBufferToImage(commands, buffer, image, layout, count, regions);
}

static void take_memory(struct image *image)
{
    for (struct image *other = images; other < images + COUNT(images); other++)
        if (other->memory == image->memory && other->offset == image->offset &&
            !(image->can_share && other->can_share))
            other->is_displaced = true;
    image->is_displaced = false;
}

static void run(const struct use *use, struct image *image, struct level *level, uint32_t family)
{
    bool changes_hands = use->from != use->to;
    if (use->discards && !(changes_hands && use->to == family)) {
        take_memory(image);
        *level = (struct level){family, NOBODY};
    }
    REQUIRE(!image->is_displaced && !image->is_on_show);
    if (!image->is_exclusive)
        return;
    if (changes_hands && use->to == family) {
        REQUIRE(use->from == VK_QUEUE_FAMILY_EXTERNAL
                    ? level->released_to == use->from
                    : level->released_to == family && level->owner == use->from);
        level->released_to = NOBODY;
    } else {
        REQUIRE(level->released_to == NOBODY);
        REQUIRE(level->owner == family || level->owner == NOBODY);
        level->released_to = changes_hands ? use->to : NOBODY;
    }
    level->owner = family;
}

void images_run(VkCommandBuffer commands, uint32_t family)
{
    pthread_mutex_lock(&lock);
    for (const struct use *use = uses; use < uses + use_count; use++) {
        struct image *image = use->commands == commands ? find(use->image) : NULL;
        for (uint32_t i = 0; image && i < use->level_count && use->level + i < image->level_count;
             i++)
            run(use, image, &image->levels[use->level + i], family);
    }
    pthread_mutex_unlock(&lock);
}
