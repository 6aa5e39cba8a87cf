#pragma once

#include "device.h"

#define WINDOW_SIZE 128

/* Callers fill the first group, where zero means the default. */
struct image {
    VkImageUsageFlags usage;
    VkFormat format; /* RGBA8 */
    uint32_t size;   /* of each side; WINDOW_SIZE */
    uint32_t levels, layers;
    VkSampleCountFlagBits samples;
    VkImageViewType view_type; /* 2D; no image is 1D */
    VkImageTiling tiling;
    VkImageLayout layout; /* where it rests between uses; the best for its usage */
    VkImageCreateFlags flags;
    bool is_concurrent; /* between the first two queues, whose families must differ */

    VkImage handle;
    VkImageView view;
    VkDeviceMemory memory;
};

/* On the device, or on the host if it is linear. */
struct image image_create(struct image description);
struct image image_create_unbound(struct image description);
void image_bind(struct image *image, VkDeviceMemory memory, VkDeviceSize offset);

/* Completes the description of an image that someone else made and bound. */
struct image image_adopt(struct image description);

/* With the device's format for depth and stencil. */
struct image image_create_depth(VkSampleCountFlagBits samples);
void image_destroy(const struct image *image);

VkImageSubresourceRange image_range(const struct image *image);
VkImageView image_create_view(const struct image *image, VkImageViewType type,
                              VkImageSubresourceRange range);

void image_transition(VkCommandBuffer commands, const struct image *image, VkImageLayout from,
                      VkImageLayout to);
void image_transition_level(VkCommandBuffer commands, const struct image *image, uint32_t level,
                            VkImageLayout from, VkImageLayout to);

/* Fills every layer of a level, waits, and leaves the level in the image's resting layout. */
void image_upload(const struct image *image, uint32_t level, const void *texels, size_t size);
