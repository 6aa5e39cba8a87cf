#include "draw.h"

#include "descriptor.h"
#include "frame.h"
#include "pattern.h"
#include "window.h"

#define TILE_MARGIN 2

VkCommandBuffer draw_begin(int frame)
{
    VkCommandBuffer commands = frame_commands();
    pass_begin(commands, window_pass(), frame, VK_SUBPASS_CONTENTS_INLINE);
    return commands;
}

void draw_select_rectangle(VkCommandBuffer commands, int x, int y, int width, int height)
{
    vkCmdSetViewport(commands, 0, 1, &(VkViewport){x, y, width, height, 0, 1});
}

void draw_select_tile(VkCommandBuffer commands, int tile, int across)
{
    int pitch = WINDOW_SIZE / across, size = pitch - 2 * TILE_MARGIN;
    draw_select_rectangle(commands, tile % across * pitch + TILE_MARGIN,
                          tile / across * pitch + TILE_MARGIN, size, size);
}

void draw_tile(VkCommandBuffer commands, int tile, int across)
{
    draw_select_tile(commands, tile, across);
    vkCmdDraw(commands, 3, 1, 0, 0);
}

void draw_bind_vertices(VkCommandBuffer commands, VkBuffer vertices)
{
    vkCmdBindVertexBuffers(commands, 0, 1, &vertices, &(VkDeviceSize){0});
}

struct pipeline draw_create_pipeline(const char *fragment, VkDescriptorSetLayout set_layout)
{
    return pipeline_create(
        (struct pipeline_description){fragment, .set_layout = set_layout, .pass = window.pass});
}

struct pipeline_description draw_describe_colored(struct pipeline_description description)
{
    description.vertex = "colored.vert";
    description.fragment = "colored.frag";
    description.has_vertices = true;
    return description;
}

static struct material create_material(const char *fragment, VkDescriptorType type)
{
    struct pipeline pipeline = draw_create_pipeline(fragment, FRAGMENT_LAYOUT(type));
    return (struct material){pipeline, descriptor_allocate(pipeline.set_layout)};
}

struct material draw_create_image_material(const struct image *image)
{
    return draw_create_texture_material("texture.frag", image);
}

struct material draw_create_texture_material(const char *fragment, const struct image *image)
{
    struct material material = create_material(fragment, TEXTURE);
    descriptor_write_image(material.set, 0, TEXTURE, image);
    return material;
}

struct material draw_create_palette_material(VkBuffer buffer, VkDeviceSize offset)
{
    struct material material = create_material("palette.frag", UNIFORM_BUFFER);
    descriptor_write_range(material.set, 0, UNIFORM_BUFFER,
                           (VkDescriptorBufferInfo){buffer, offset, sizeof(struct palette)});
    return material;
}

void draw_material(VkCommandBuffer commands, const struct material *material, int tile, int across)
{
    pipeline_bind(commands, &material->pipeline, material->set);
    draw_tile(commands, tile, across);
}

void draw_only_material(const struct material *material, int frame)
{
    VkCommandBuffer commands = draw_begin(frame);
    draw_material(commands, material, 0, 1);
    vkCmdEndRenderPass(commands);
}

void draw_two_materials(const struct material *first, const struct material *second, int frame)
{
    VkCommandBuffer commands = draw_begin(frame);
    draw_material(commands, first, 0, 2);
    draw_material(commands, second, 3, 2);
    vkCmdEndRenderPass(commands);
}

void draw_pinwheel(VkCommandBuffer commands, const struct pipeline *pipeline, VkBuffer vertices,
                   int turn, float depth)
{
    pipeline_bind(commands, pipeline, VK_NULL_HANDLE);
    pipeline_push(commands, pipeline, (struct push){pattern_color(turn), turn, depth});
    draw_bind_vertices(commands, vertices);
    vkCmdDraw(commands, PINWHEEL_VERTICES, 1, 0, 0);
}
