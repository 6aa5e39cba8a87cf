// Reading and writing buffers and images, with Vulkan 1.0 calls and no optional feature.
//
// One thread at a time may use a transfer, and the caller guards the queue. Each operation is
// fenced by full memory barriers against all that runs before and after it on the queue, and
// against the host. A read flushes and waits. A write or a layout change has taken its data when it
// returns, but may not be submitted until `transfer_flush`: flush before using or destroying what
// it names.
//
// Buffers and images need TRANSFER_SRC usage, and TRANSFER_DST too to be written. Where the queue
// cannot do an operation, the result is VK_ERROR_FEATURE_NOT_PRESENT and nothing was done.
// Depth, stencil and decompression need a graphics queue, and multisampling one that also computes.
// An unknown format, an aspect that it lacks, or samples that the device cannot have in integers or
// read by shader, give VK_ERROR_FORMAT_NOT_SUPPORTED.
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <vulkan/vulkan_core.h>

struct transfer_setup {
    VkDevice device;
    PFN_vkGetDeviceProcAddr get_proc;
    // NULL, or what a layer must do to each command buffer that it allocates.
    VkResult (*adopt)(VkDevice device, void *dispatchable);
    VkPhysicalDeviceMemoryProperties memory;
    VkQueue queue;
    uint32_t family;
    VkQueueFlags queue_flags;
    // The family's minImageTransferGranularity, which matters only if it has neither graphics nor
    // compute. Zero allows whole levels alone, so one of over 16 MiB is then refused.
    VkExtent3D granularity;
    bool separate_layouts; // whether separateDepthStencilLayouts is enabled
    // To ask whether the images that a transfer goes through can be made.
    VkPhysicalDevice physical;
    PFN_vkGetPhysicalDeviceImageFormatProperties get_image_properties;
};

// One aspect of one level of one layer.
struct transfer_image {
    VkImage image;
    VkImageType type;
    VkFormat format;
    VkExtent3D extent; // of level 0
    VkSampleCountFlagBits samples;
    VkImageAspectFlagBits aspect;
    uint32_t level, layer;
    VkImageLayout layout; // which it is in, and is left in; never UNDEFINED or PREINITIALIZED
    bool is_disjoint;     // made with VK_IMAGE_CREATE_DISJOINT_BIT: each plane has its own layout
    // For reading only: the whole blocks that are meant, within the level. With no width, all.
    VkOffset3D box_offset;
    VkExtent3D box_extent;
};

struct transfer;

// Makes no Vulkan object until one is needed.
struct transfer *transfer_create(const struct transfer_setup *setup);
// Drops whatever has not been flushed. Accepts NULL.
void transfer_destroy(struct transfer *transfer);
// Submits what is pending, and waits for it.
VkResult transfer_flush(struct transfer *transfer);
// Lets the host see what finished work wrote to coherent memory, which a fence alone does not.
VkResult transfer_reach_host(struct transfer *transfer);

VkResult transfer_read_buffer(struct transfer *transfer, VkBuffer buffer, uint64_t offset,
                              uint64_t size, void *out);
// NULL data writes zeros.
VkResult transfer_write_buffer(struct transfer *transfer, VkBuffer buffer, uint64_t offset,
                               uint64_t size, const void *data);

// The `format_size` of the level, with all its slices, times the samples. Samples are whole
// pictures, one after another. It is 0 for an unknown format or aspect, and stops at UINT64_MAX.
uint64_t transfer_image_size(const struct transfer_image *image);
// The 8 bits of a 24-bit depth that Vulkan leaves undefined read as 0.
VkResult transfer_read_image(struct transfer *transfer, const struct transfer_image *image,
                             void *out);
// NULL data writes zeros.
VkResult transfer_write_image(struct transfer *transfer, const struct transfer_image *image,
                              const void *data);
// Reads the first slice of a compressed box, which may cut blocks, as R8G8B8A8_UNORM, R8G8B8A8_SRGB
// or R32G32B32A32_SFLOAT. It blits, so the image's format must have the BLIT_SRC feature.
VkResult transfer_read_decompressed(struct transfer *transfer, const struct transfer_image *image,
                                    VkFormat as, void *out);

// The range is used as it is given, so without `separate_layouts` name depth and stencil together.
VkResult transfer_change_layout(struct transfer *transfer, VkImage image,
                                VkImageSubresourceRange range, VkImageLayout from,
                                VkImageLayout to);
// Likewise, as the release or the acquire of a transfer between queue families.
VkResult transfer_change_family(struct transfer *transfer, VkImage image,
                                VkImageSubresourceRange range, VkImageLayout from, VkImageLayout to,
                                uint32_t from_family, uint32_t to_family);
