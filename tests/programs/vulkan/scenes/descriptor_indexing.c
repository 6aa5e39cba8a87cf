/* An array of textures that is shorter than its layout, mostly empty, and written once bound. */

#include "scene.h"

enum {
    DECLARED = 1000,
    ALLOCATED = 12,
    SPACING = 3, /* as in shaders/indexed.frag */
    PICTURES = 7
};

static struct pipeline pipeline;
static struct image pictures[PICTURES];
static VkDescriptorSet sets[SLOTS];

static VkDescriptorSetLayout create_layout(void)
{
    const VkDescriptorBindingFlags flags = VK_DESCRIPTOR_BINDING_PARTIALLY_BOUND_BIT |
                                           VK_DESCRIPTOR_BINDING_UPDATE_AFTER_BIND_BIT |
                                           VK_DESCRIPTOR_BINDING_VARIABLE_DESCRIPTOR_COUNT_BIT;
    VkDescriptorSetLayoutBindingFlagsCreateInfo binding_flags = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_BINDING_FLAGS_CREATE_INFO,
        .bindingCount = 1,
        .pBindingFlags = &flags,
    };
    VkDescriptorSetLayoutBinding binding = {0, TEXTURE, DECLARED, VK_SHADER_STAGE_FRAGMENT_BIT,
                                            NULL};
    VkDescriptorSetLayoutCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
        .pNext = &binding_flags,
        .flags = VK_DESCRIPTOR_SET_LAYOUT_CREATE_UPDATE_AFTER_BIND_POOL_BIT,
        .bindingCount = 1,
        .pBindings = &binding,
    };
    VkDescriptorSetLayout layout;
    CHECK(vkCreateDescriptorSetLayout(device.handle, &info, NULL, &layout));
    return layout;
}

static VkDescriptorSet allocate_set(VkDescriptorPool pool)
{
    VkDescriptorSetVariableDescriptorCountAllocateInfo count = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_VARIABLE_DESCRIPTOR_COUNT_ALLOCATE_INFO,
        .descriptorSetCount = 1,
        .pDescriptorCounts = &(uint32_t){ALLOCATED},
    };
    VkDescriptorSetAllocateInfo info = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
        .pNext = &count,
        .descriptorPool = pool,
        .descriptorSetCount = 1,
        .pSetLayouts = &pipeline.set_layout,
    };
    VkDescriptorSet set;
    CHECK(vkAllocateDescriptorSets(device.handle, &info, &set));
    return set;
}

static void write_element(VkDescriptorSet set, uint32_t element, const struct image *picture)
{
    VkDescriptorImageInfo info = descriptor_describe_texture(picture);
    VkWriteDescriptorSet write = descriptor_describe_write(set, 0, TEXTURE);
    write.dstArrayElement = element;
    write.pImageInfo = &info;
    vkUpdateDescriptorSets(device.handle, 1, &write, 0, NULL);
}

static void set_up_indexing(void)
{
    pipeline = draw_create_pipeline("indexed.frag", create_layout());
    for (int i = 0; i < PICTURES; i++)
        pictures[i] = pattern_texture(i);
    struct image doomed = pattern_texture(PICTURES);

    VkDescriptorPool pool = descriptor_create_pool(VK_DESCRIPTOR_POOL_CREATE_UPDATE_AFTER_BIND_BIT);
    for (int slot = 0; slot < SLOTS; slot++) {
        sets[slot] = allocate_set(pool);
        for (int element = SPACING; element < ALLOCATED; element += SPACING)
            write_element(sets[slot], element, &pictures[element / SPACING + slot]);
        write_element(sets[slot], 1, &doomed);
    }
    image_destroy(&doomed);
}

static void draw_indexing(int frame)
{
    VkDescriptorSet set = sets[frame_slot(frame)];
    draw_only_material(&(struct material){pipeline, set}, frame);
    frame_split();
    write_element(set, 0, &pictures[frame % PICTURES]);
}

const struct scene descriptor_indexing_scenes[] = {
    {"descriptor_indexing", NEED_DESCRIPTOR_INDEXING, set_up_indexing, .draw = draw_indexing},
    {0},
};
