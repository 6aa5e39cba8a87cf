#pragma once

#include "image.h"

#define UNIFORM_BUFFER VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER
#define STORAGE_BUFFER VK_DESCRIPTOR_TYPE_STORAGE_BUFFER
#define STORAGE_IMAGE VK_DESCRIPTOR_TYPE_STORAGE_IMAGE
#define TEXTURE VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER

VkDescriptorSetLayout descriptor_create_layout(VkDescriptorSetLayoutCreateFlags flags,
                                               uint32_t count,
                                               const VkDescriptorSetLayoutBinding *bindings);

/* A layout whose bindings, from 0, hold one descriptor of each type given. */
#define DESCRIPTOR_LAYOUT(stages, ...)                                                 \
    descriptor_create_plain_layout(stages, COUNT(((VkDescriptorType[]){__VA_ARGS__})), \
                                   (VkDescriptorType[]){__VA_ARGS__})
#define FRAGMENT_LAYOUT(...) DESCRIPTOR_LAYOUT(VK_SHADER_STAGE_FRAGMENT_BIT, __VA_ARGS__)
#define COMPUTE_LAYOUT(...) DESCRIPTOR_LAYOUT(VK_SHADER_STAGE_COMPUTE_BIT, __VA_ARGS__)
VkDescriptorSetLayout descriptor_create_plain_layout(VkShaderStageFlags stages, uint32_t count,
                                                     const VkDescriptorType *types);

/* With room for any scene's sets of the types in Vulkan 1.0. */
VkDescriptorPool descriptor_create_pool(VkDescriptorPoolCreateFlags flags);
VkDescriptorSet descriptor_allocate_from(VkDescriptorPool pool, VkDescriptorSetLayout layout);

/* From a pool that is never reset. */
VkDescriptorSet descriptor_allocate(VkDescriptorSetLayout layout);

/* A write of one descriptor, for the caller to complete. */
VkWriteDescriptorSet descriptor_describe_write(VkDescriptorSet set, uint32_t binding,
                                               VkDescriptorType type);
void descriptor_write_buffer(VkDescriptorSet set, uint32_t binding, VkDescriptorType type,
                             VkBuffer buffer);
void descriptor_write_range(VkDescriptorSet set, uint32_t binding, VkDescriptorType type,
                            VkDescriptorBufferInfo range);
void descriptor_write_image(VkDescriptorSet set, uint32_t binding, VkDescriptorType type,
                            const struct image *image);

/* The image in its resting layout, with a shared sampler that takes the nearest texel. */
VkDescriptorImageInfo descriptor_describe_texture(const struct image *image);
VkSampler descriptor_create_sampler(VkFilter filter, VkSamplerAddressMode addressing);
