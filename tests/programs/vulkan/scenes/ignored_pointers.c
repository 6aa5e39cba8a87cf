/* Members that the specification says are ignored, left as an uninitialised structure has them. */

#include "scene.h"

#define GARBAGE ((void *)0xdead0000beef0)

enum variant {
    IN_PIPELINES = 1 << 0,
    IN_DESCRIPTORS = 1 << 1,
    IN_QUEUE_FAMILIES = 1 << 2,
    IN_INHERITANCE = 1 << 3,
    IN_MULTISAMPLE_STATE = 1 << 4
};

static struct material material;
static struct pipeline discarding;
static struct buffer palettes[SLOTS];
static struct image picture;
static VkDescriptorSet sets[SLOTS];
static VkCommandBuffer primaries[SLOTS];

static void *garbage(enum variant where)
{
    return running_scene->variant & where ? GARBAGE : NULL;
}

static struct pipeline create_pipeline(VkDescriptorSetLayout layout, bool discards)
{
    struct pipeline_draft draft;
    pipeline_draft(&draft, (struct pipeline_description){"mixed.frag", .set_layout = layout,
                                                         .pass = window.pass});
    /* There are no such stages and no depth, the viewport is dynamic, and nothing is derived. */
    draft.info.pTessellationState = garbage(IN_PIPELINES);
    draft.info.pDepthStencilState = garbage(IN_PIPELINES);
    draft.viewport.pViewports = garbage(IN_PIPELINES);
    draft.info.basePipelineHandle = garbage(IN_PIPELINES);
    if (discards) {
        draft.rasterization.rasterizerDiscardEnable = VK_TRUE;
        draft.info.stageCount = 1;
        draft.info.pViewportState = garbage(IN_PIPELINES);
        draft.info.pMultisampleState = garbage(IN_MULTISAMPLE_STATE);
        draft.info.pColorBlendState = garbage(IN_PIPELINES);
    }
    return pipeline_finish(&draft);
}

static struct buffer create_palette(int seed)
{
    VkBufferCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
        .size = sizeof(struct palette),
        .usage = VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT,
        .sharingMode = VK_SHARING_MODE_EXCLUSIVE,
        .queueFamilyIndexCount = garbage(IN_QUEUE_FAMILIES) ? 3 : 0,
        .pQueueFamilyIndices = garbage(IN_QUEUE_FAMILIES),
    };
    VkBuffer handle;
    CHECK(vkCreateBuffer(device.handle, &info, NULL, &handle));
    struct buffer buffer = buffer_bind(handle, MEMORY_ON_HOST);
    *(struct palette *)memory_map(buffer.memory, 0, VK_WHOLE_SIZE) = pattern_palette(seed);
    return buffer;
}

static void write_set(VkDescriptorSet set, VkBuffer palette)
{
    VkDescriptorBufferInfo buffer = {palette, 0, VK_WHOLE_SIZE};
    /* The layout has the sampler. */
    VkDescriptorImageInfo image = {garbage(IN_DESCRIPTORS), picture.view, picture.layout};
    VkWriteDescriptorSet writes[] = {descriptor_describe_write(set, 0, UNIFORM_BUFFER),
                                     descriptor_describe_write(set, 1, TEXTURE)};
    writes[0].pBufferInfo = &buffer;
    writes[0].pImageInfo = garbage(IN_DESCRIPTORS);
    writes[1].pBufferInfo = garbage(IN_DESCRIPTORS);
    writes[1].pImageInfo = &image;
    writes[0].pTexelBufferView = writes[1].pTexelBufferView = garbage(IN_DESCRIPTORS);
    vkUpdateDescriptorSets(device.handle, COUNT(writes), writes, 0, garbage(IN_DESCRIPTORS));
}

static void set_up_ignored(void)
{
    picture = pattern_texture(1);
    VkSampler sampler = descriptor_create_sampler(VK_FILTER_LINEAR, VK_SAMPLER_ADDRESS_MODE_REPEAT);
    const VkDescriptorSetLayoutBinding bindings[] = {
        {0, UNIFORM_BUFFER, 1, VK_SHADER_STAGE_FRAGMENT_BIT, garbage(IN_DESCRIPTORS)},
        {1, TEXTURE, 1, VK_SHADER_STAGE_FRAGMENT_BIT, &sampler},
    };
    VkDescriptorSetLayout layout = descriptor_create_layout(0, COUNT(bindings), bindings);
    material = (struct material){create_pipeline(layout, false), descriptor_allocate(layout)};
    discarding = create_pipeline(layout, true);

    VkCommandPool pool = commands_create_pool(&device.queue);
    for (int slot = 0; slot < SLOTS; slot++) {
        palettes[slot] = create_palette(slot);
        sets[slot] = descriptor_allocate(layout);
        primaries[slot] = commands_allocate(pool, VK_COMMAND_BUFFER_LEVEL_PRIMARY);
    }
    write_set(material.set, create_palette(SLOTS).handle);
}

static void draw_ignored(int frame)
{
    int slot = frame_slot(frame);
    write_set(sets[slot], palettes[slot].handle);
    VkCommandBuffer commands = primaries[slot];
    VkCommandBufferBeginInfo info = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                     .pInheritanceInfo = garbage(IN_INHERITANCE)};
    CHECK(vkBeginCommandBuffer(commands, &info));
    pass_begin(commands, window_pass(), frame, VK_SUBPASS_CONTENTS_INLINE);
    draw_material(commands, &material, 0, 2);
    draw_material(commands, &(struct material){discarding, material.set}, 1, 2);
    draw_material(commands, &(struct material){material.pipeline, sets[slot]}, 3, 2);
    vkCmdEndRenderPass(commands);
    CHECK(vkEndCommandBuffer(commands));
    frame_execute(commands);
}

const struct scene ignored_pointers_scenes[] = {
    {"ignored_pipeline_state", 0, set_up_ignored, .draw = draw_ignored, .variant = IN_PIPELINES},
    {"ignored_descriptor_members", 0, set_up_ignored, .draw = draw_ignored,
     .variant = IN_DESCRIPTORS},
    {"ignored_queue_families", 0, set_up_ignored, .draw = draw_ignored,
     .variant = IN_QUEUE_FAMILIES},
    {"ignored_inheritance", 0, set_up_ignored, .draw = draw_ignored, .variant = IN_INHERITANCE},
    /* Special because the validation layer follows this pointer, and crashes. */
    {"ignored_multisample_state", 0, set_up_ignored, .draw = draw_ignored,
     .variant = IN_MULTISAMPLE_STATE, .special = true},
    {0},
};
