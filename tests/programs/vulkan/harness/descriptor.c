#include "descriptor.h"

enum {
    CORE_TYPES = VK_DESCRIPTOR_TYPE_INPUT_ATTACHMENT + 1,
    POOL_SIZE = 64
};

VkDescriptorSetLayout descriptor_create_layout(VkDescriptorSetLayoutCreateFlags flags,
                                               uint32_t count,
                                               const VkDescriptorSetLayoutBinding *bindings)
{
    VkDescriptorSetLayoutCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
        .flags = flags,
        .bindingCount = count,
        .pBindings = bindings,
    };
    VkDescriptorSetLayout layout;
    CHECK(vkCreateDescriptorSetLayout(device.handle, &info, NULL, &layout));
    return layout;
}

VkDescriptorSetLayout descriptor_create_plain_layout(VkShaderStageFlags stages, uint32_t count,
                                                     const VkDescriptorType *types)
{
    VkDescriptorSetLayoutBinding bindings[8];
    REQUIRE(count <= COUNT(bindings));
    for (uint32_t i = 0; i < count; i++)
        bindings[i] = (VkDescriptorSetLayoutBinding){i, types[i], 1, stages, NULL};
    return descriptor_create_layout(0, count, bindings);
}

VkDescriptorPool descriptor_create_pool(VkDescriptorPoolCreateFlags flags)
{
    VkDescriptorPoolSize sizes[CORE_TYPES];
    for (int type = 0; type < CORE_TYPES; type++)
        sizes[type] = (VkDescriptorPoolSize){type, POOL_SIZE};
    VkDescriptorPoolCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
        .flags = flags,
        .maxSets = POOL_SIZE,
        .poolSizeCount = CORE_TYPES,
        .pPoolSizes = sizes,
    };
    VkDescriptorPool pool;
    CHECK(vkCreateDescriptorPool(device.handle, &info, NULL, &pool));
    return pool;
}

VkDescriptorSet descriptor_allocate_from(VkDescriptorPool pool, VkDescriptorSetLayout layout)
{
    VkDescriptorSetAllocateInfo info = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
        .descriptorPool = pool,
        .descriptorSetCount = 1,
        .pSetLayouts = &layout,
    };
    VkDescriptorSet set;
    CHECK(vkAllocateDescriptorSets(device.handle, &info, &set));
    return set;
}

VkDescriptorSet descriptor_allocate(VkDescriptorSetLayout layout)
{
    static VkDescriptorPool pool;
    if (!pool)
        pool = descriptor_create_pool(0);
    return descriptor_allocate_from(pool, layout);
}

VkWriteDescriptorSet descriptor_describe_write(VkDescriptorSet set, uint32_t binding,
                                               VkDescriptorType type)
{
    return (VkWriteDescriptorSet){
        .sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
        .dstSet = set,
        .dstBinding = binding,
        .descriptorCount = 1,
        .descriptorType = type,
    };
}

void descriptor_write_buffer(VkDescriptorSet set, uint32_t binding, VkDescriptorType type,
                             VkBuffer buffer)
{
    descriptor_write_range(set, binding, type, (VkDescriptorBufferInfo){buffer, 0, VK_WHOLE_SIZE});
}

void descriptor_write_range(VkDescriptorSet set, uint32_t binding, VkDescriptorType type,
                            VkDescriptorBufferInfo range)
{
    VkWriteDescriptorSet write = descriptor_describe_write(set, binding, type);
    write.pBufferInfo = &range;
    vkUpdateDescriptorSets(device.handle, 1, &write, 0, NULL);
}

void descriptor_write_image(VkDescriptorSet set, uint32_t binding, VkDescriptorType type,
                            const struct image *image)
{
    VkDescriptorImageInfo info = {VK_NULL_HANDLE, image->view, image->layout};
    if (type == TEXTURE)
        info = descriptor_describe_texture(image);
    VkWriteDescriptorSet write = descriptor_describe_write(set, binding, type);
    write.pImageInfo = &info;
    vkUpdateDescriptorSets(device.handle, 1, &write, 0, NULL);
}

VkDescriptorImageInfo descriptor_describe_texture(const struct image *image)
{
    static VkSampler nearest;
    if (!nearest)
        nearest = descriptor_create_sampler(VK_FILTER_NEAREST, VK_SAMPLER_ADDRESS_MODE_REPEAT);
    return (VkDescriptorImageInfo){nearest, image->view, image->layout};
}

VkSampler descriptor_create_sampler(VkFilter filter, VkSamplerAddressMode addressing)
{
    VkSamplerCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
        .magFilter = filter,
        .minFilter = filter,
        .addressModeU = addressing,
        .addressModeV = addressing,
        .addressModeW = addressing,
        .maxLod = VK_LOD_CLAMP_NONE,
        .borderColor = VK_BORDER_COLOR_FLOAT_OPAQUE_WHITE,
    };
    VkSampler sampler;
    CHECK(vkCreateSampler(device.handle, &info, NULL, &sampler));
    return sampler;
}
