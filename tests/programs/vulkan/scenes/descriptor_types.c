/* The less common types of descriptor. */

#include "scene.h"

#define FRAGMENT VK_SHADER_STAGE_FRAGMENT_BIT

static struct material material;

static void create_material(const char *fragment, VkDescriptorSetLayout layout)
{
    material =
        (struct material){draw_create_pipeline(fragment, layout), descriptor_allocate(layout)};
}

static void draw_the_material(int frame)
{
    draw_only_material(&material, frame);
}

static VkDescriptorSet inline_sets[SLOTS];

static void write_inline(VkDescriptorSet set, uint32_t offset, uint32_t size, const void *data)
{
    VkWriteDescriptorSetInlineUniformBlock block = {
        .sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET_INLINE_UNIFORM_BLOCK,
        .dataSize = size,
        .pData = data,
    };
    VkWriteDescriptorSet write =
        descriptor_describe_write(set, 0, VK_DESCRIPTOR_TYPE_INLINE_UNIFORM_BLOCK);
    write.pNext = &block;
    write.dstArrayElement = offset;
    write.descriptorCount = size;
    vkUpdateDescriptorSets(device.handle, 1, &write, 0, NULL);
}

static void set_up_inline_uniforms(void)
{
    const VkDescriptorType type = VK_DESCRIPTOR_TYPE_INLINE_UNIFORM_BLOCK;
    VkDescriptorSetLayoutBinding binding = {0, type, sizeof(struct palette), FRAGMENT, NULL};
    material.pipeline =
        draw_create_pipeline("palette.frag", descriptor_create_layout(0, 1, &binding));

    VkDescriptorPoolInlineUniformBlockCreateInfo blocks = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_INLINE_UNIFORM_BLOCK_CREATE_INFO,
        .maxInlineUniformBlockBindings = SLOTS,
    };
    VkDescriptorPoolCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
        .pNext = &blocks,
        .maxSets = SLOTS,
        .poolSizeCount = 1,
        .pPoolSizes = &(VkDescriptorPoolSize){type, SLOTS * sizeof(struct palette)},
    };
    VkDescriptorPool pool;
    CHECK(vkCreateDescriptorPool(device.handle, &info, NULL, &pool));
    for (int slot = 0; slot < SLOTS; slot++) {
        struct palette palette = pattern_palette(slot);
        inline_sets[slot] = descriptor_allocate_from(pool, material.pipeline.set_layout);
        write_inline(inline_sets[slot], 0, sizeof palette, &palette);
    }
}

static void draw_inline_uniforms(int frame)
{
    struct color color = pattern_color(100 + frame);
    material.set = inline_sets[frame_slot(frame)];
    write_inline(material.set, (1 + frame % 3) * sizeof color, sizeof color, &color);
    draw_the_material(frame);
}

#define PALETTES 8

static void set_up_dynamic_offsets(void)
{
    const VkDescriptorType uniform = VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER_DYNAMIC;
    const VkDescriptorType storage = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER_DYNAMIC;
    struct palette palettes[PALETTES][BUFFER_ALIGNMENT / sizeof(struct palette)] = {0};
    for (int i = 0; i < PALETTES; i++)
        palettes[i][0] = pattern_palette(i);
    VkBuffer buffer = buffer_create_filled(sizeof palettes, PAINTED_USAGE, palettes).handle;

    create_material("two_palettes.frag", FRAGMENT_LAYOUT(uniform, storage));
    VkDescriptorBufferInfo range = {buffer, 0, sizeof(struct palette)};
    descriptor_write_range(material.set, 0, uniform, range);
    range.offset = BUFFER_ALIGNMENT;
    descriptor_write_range(material.set, 1, storage, range);
}

static void draw_dynamic_offsets(int frame)
{
    VkCommandBuffer commands = draw_begin(frame);
    pipeline_bind(commands, &material.pipeline, VK_NULL_HANDLE);
    for (int tile = 0; tile < 4; tile++) {
        const uint32_t offsets[] = {(frame + tile) % PALETTES * BUFFER_ALIGNMENT,
                                    tile * 2 * BUFFER_ALIGNMENT};
        vkCmdBindDescriptorSets(commands, material.pipeline.bind_point, material.pipeline.layout, 0,
                                1, &material.set, COUNT(offsets), offsets);
        draw_tile(commands, tile, 2);
    }
    vkCmdEndRenderPass(commands);
}

static void write_texel_buffer(uint32_t binding, VkDescriptorType type, VkBufferUsageFlags usage,
                               VkFormat format)
{
    unsigned char bytes[2 * BUFFER_ALIGNMENT];
    pattern_bytes(bytes, sizeof bytes, binding);
    VkBufferViewCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_BUFFER_VIEW_CREATE_INFO,
        .buffer = buffer_create_filled(sizeof bytes, usage, bytes).handle,
        .format = format,
        .offset = BUFFER_ALIGNMENT,
        .range = VK_WHOLE_SIZE,
    };
    VkBufferView view;
    CHECK(vkCreateBufferView(device.handle, &info, NULL, &view));
    VkWriteDescriptorSet write = descriptor_describe_write(material.set, binding, type);
    write.pTexelBufferView = &view;
    vkUpdateDescriptorSets(device.handle, 1, &write, 0, NULL);
}

static void set_up_texel_buffers(void)
{
    const VkDescriptorType uniform = VK_DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER;
    const VkDescriptorType storage = VK_DESCRIPTOR_TYPE_STORAGE_TEXEL_BUFFER;
    create_material("texel_buffers.frag", FRAGMENT_LAYOUT(uniform, storage));
    write_texel_buffer(0, uniform, VK_BUFFER_USAGE_UNIFORM_TEXEL_BUFFER_BIT,
                       VK_FORMAT_A2B10G10R10_UNORM_PACK32);
    write_texel_buffer(1, storage, VK_BUFFER_USAGE_STORAGE_TEXEL_BUFFER_BIT,
                       VK_FORMAT_R8G8B8A8_UNORM);
}

static void set_up_immutable_samplers(void)
{
    VkSampler bordered =
        descriptor_create_sampler(VK_FILTER_LINEAR, VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_BORDER);
    VkSampler mirrored =
        descriptor_create_sampler(VK_FILTER_NEAREST, VK_SAMPLER_ADDRESS_MODE_MIRRORED_REPEAT);
    const VkDescriptorSetLayoutBinding bindings[] = {
        {0, TEXTURE, 1, FRAGMENT, &bordered},
        {1, VK_DESCRIPTOR_TYPE_SAMPLER, 1, FRAGMENT, &mirrored},
        {2, VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE, 1, FRAGMENT, NULL},
    };
    create_material("samplers.frag", descriptor_create_layout(0, COUNT(bindings), bindings));
    struct image picture = pattern_texture(1);
    /* This write carries a sampler of its own, which must lose to the layout's. */
    descriptor_write_image(material.set, 0, TEXTURE, &picture);
    descriptor_write_image(material.set, 2, VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE, &picture);
}

const struct scene descriptor_types_scenes[] = {
    {"inline_uniforms", NEED_INLINE_UNIFORMS, set_up_inline_uniforms, .draw = draw_inline_uniforms},
    {"dynamic_offsets", 0, set_up_dynamic_offsets, .draw = draw_dynamic_offsets},
    {"texel_buffers", 0, set_up_texel_buffers, .draw = draw_the_material},
    {"immutable_samplers", 0, set_up_immutable_samplers, .draw = draw_the_material},
    {0},
};
