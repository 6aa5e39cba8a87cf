/* Resources that share memory. */

#include "scene.h"

#include <sys/param.h>

static struct material painter, material;

static VkMemoryRequirements combine(VkMemoryRequirements first, VkMemoryRequirements second)
{
    return (VkMemoryRequirements){MAX(first.size, second.size),
                                  MAX(first.alignment, second.alignment),
                                  first.memoryTypeBits & second.memoryTypeBits};
}

static void set_up_buffers(void)
{
    /* The second half of the writer is the first half of the reader. */
    const VkDeviceSize half = 4 * BUFFER_ALIGNMENT;
    VkBuffer writer = buffer_create_unbound(2 * half, VK_BUFFER_USAGE_STORAGE_BUFFER_BIT);
    VkBuffer reader = buffer_create_unbound(2 * half, VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT);
    VkMemoryRequirements each[2];
    vkGetBufferMemoryRequirements(device.handle, writer, &each[0]);
    vkGetBufferMemoryRequirements(device.handle, reader, &each[1]);
    VkMemoryRequirements both = combine(each[0], each[1]);
    REQUIRE(half % both.alignment == 0);
    both.size += half;
    VkDeviceMemory memory = memory_allocate(both, MEMORY_ON_DEVICE);
    CHECK(vkBindBufferMemory(device.handle, writer, memory, 0));
    CHECK(vkBindBufferMemory(device.handle, reader, memory, half));

    painter = painter_create(writer, half);
    material = draw_create_palette_material(reader, 0);
    VkCommandBuffer commands = commands_begin_once();
    for (int i = 0; i < 4; i++)
        painter_paint(commands, &painter, i, 100 + i);
    commands_finish_once(commands);
}

static void draw_buffers(int frame)
{
    painter_paint(frame_commands(), &painter, frame % 3, frame);
    draw_only_material(&material, frame);
}

static struct material painters[2], materials[2];

/* As tightly as this device allows, which another may not. */
static void set_up_packed(void)
{
    VkBuffer buffers[2];
    VkMemoryRequirements one;
    for (int i = 0; i < COUNT(buffers); i++) {
        buffers[i] = buffer_create_unbound(sizeof(struct palette), PAINTED_USAGE);
        vkGetBufferMemoryRequirements(device.handle, buffers[i], &one);
    }
    VkDeviceSize pitch = roundup(one.size, one.alignment);
    one.size += pitch;
    VkDeviceMemory memory = memory_allocate(one, MEMORY_ON_HOST);
    char *map = memory_map(memory, 0, VK_WHOLE_SIZE);
    for (int i = 0; i < COUNT(buffers); i++) {
        CHECK(vkBindBufferMemory(device.handle, buffers[i], memory, i * pitch));
        *(struct palette *)(map + i * pitch) = pattern_palette(10 + i);
        painters[i] = painter_create(buffers[i], 0);
        materials[i] = draw_create_palette_material(buffers[i], 0);
    }
}

static void draw_packed(int frame)
{
    for (int i = 0; i < COUNT(painters); i++)
        painter_paint(frame_commands(), &painters[i], frame % 3, 100 * i + frame);
    draw_two_materials(&materials[0], &materials[1], frame);
}

static struct canvas transients[2], saved;
static struct material pictures[2];

static void set_up_images(void)
{
    struct image images[2];
    VkMemoryRequirements each[2];
    for (int i = 0; i < COUNT(images); i++) {
        images[i] = image_create_unbound(canvas_describe_image());
        vkGetImageMemoryRequirements(device.handle, images[i].handle, &each[i]);
    }
    VkDeviceMemory memory = memory_allocate(combine(each[0], each[1]), MEMORY_ON_DEVICE);
    for (int i = 0; i < COUNT(images); i++) {
        image_bind(&images[i], memory, 0);
        transients[i] = canvas_create_of(images[i]);
        struct image picture = pattern_texture(i);
        pictures[i] = draw_create_image_material(&picture);
    }
    saved = canvas_create();
}

/* As in a render graph: each image is drawn and used up before the other takes its memory. */
static void draw_images(int frame)
{
    canvas_draw(&transients[0], &pictures[frame % 2], frame + 2);
    canvas_draw(&saved, &transients[0].material, frame + 4);
    canvas_draw(&transients[1], &pictures[1 - frame % 2], frame + 6);
    draw_two_materials(&saved.material, &transients[1].material, frame);
}

static void fill_with_pattern(const struct image *image, int seed)
{
    static uint32_t texels[2][WINDOW_SIZE][WINDOW_SIZE];
    pattern_bytes(texels, sizeof texels, seed);
    image_upload(image, 0, texels, image->layers * sizeof texels[0]);
}

/* The first has had the memory, and the second has it now. */
static void create_successors(struct image images[2], struct image description)
{
    VkMemoryRequirements requirements;
    for (int i = 0; i < 2; i++) {
        images[i] = image_create_unbound(description);
        vkGetImageMemoryRequirements(device.handle, images[i].handle, &requirements);
    }
    VkDeviceMemory memory = memory_allocate(requirements, MEMORY_ON_DEVICE);
    for (int i = 0; i < 2; i++) {
        image_bind(&images[i], memory, 0);
        fill_with_pattern(&images[i], i);
    }
}

/* The set still holds the first image, in a binding that the shader does not use. */
static void set_up_dormant(void)
{
    struct image images[2];
    create_successors(images, (struct image){.usage = VK_IMAGE_USAGE_SAMPLED_BIT |
                                                      VK_IMAGE_USAGE_TRANSFER_DST_BIT});
    VkDescriptorSetLayout layout = FRAGMENT_LAYOUT(TEXTURE, TEXTURE);
    material = (struct material){draw_create_pipeline("texture.frag", layout),
                                 descriptor_allocate(layout)};
    descriptor_write_image(material.set, 0, TEXTURE, &images[1]);
    descriptor_write_image(material.set, 1, TEXTURE, &images[0]);
}

static void draw_dormant(int frame)
{
    draw_only_material(&material, frame);
}

static struct pass first_layer;

/* The pass's view has both layers, and its framebuffer only one. */
static void set_up_fewer_layers(void)
{
    struct image images[2], description = canvas_describe_image();
    description.usage |= VK_IMAGE_USAGE_TRANSFER_DST_BIT;
    description.layers = 2;
    description.view_type = VK_IMAGE_VIEW_TYPE_2D_ARRAY;
    description.layout = VK_IMAGE_LAYOUT_GENERAL;
    create_successors(images, description);
    for (uint32_t layer = 0; layer < 2; layer++) {
        struct image part = images[1];
        part.layout = layer ? VK_IMAGE_LAYOUT_GENERAL : VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL;
        if (layer == 0)
            first_layer = pass_create((struct pass_description){.color = &part});
        part.view =
            image_create_view(&part, VK_IMAGE_VIEW_TYPE_2D,
                              (VkImageSubresourceRange){VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, layer, 1});
        materials[layer] = draw_create_image_material(&part);
    }
}

static void draw_fewer_layers(int frame)
{
    pass_begin(frame_commands(), first_layer, frame + 2, VK_SUBPASS_CONTENTS_INLINE);
    vkCmdEndRenderPass(frame_commands());
    draw_two_materials(&materials[0], &materials[1], frame);
}

const struct scene aliasing_scenes[] = {
    {"aliased_buffers", 0, set_up_buffers, .draw = draw_buffers},
    {"packed_buffers", 0, set_up_packed, .draw = draw_packed},
    {"aliased_images", 0, set_up_images, .draw = draw_images},
    {"dormant_alias", 0, set_up_dormant, .draw = draw_dormant, .special = true},
    {"fewer_layers", 0, set_up_fewer_layers, .draw = draw_fewer_layers, .special = true},
    {0},
};
