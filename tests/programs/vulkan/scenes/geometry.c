/* Meshes that lie far apart in one large buffer, and a frame of very many draws. */

#include "scene.h"

#include <string.h>

#define POOL_SIZE (16 << 20)
#define MESHES 4

/* One pool holds, a MiB apart and for each slot: the meshes, their indices and a draw's arguments.
 */
enum {
    INDICES_AT = MESHES,
    ARGUMENTS_AT,
    PLACES
};

static struct buffer pool;
static struct pipeline pipeline;

static VkDeviceSize place(int frame, int what)
{
    /* A whole number of vertices, so that a draw can name it by number. */
    VkDeviceSize offset = (VkDeviceSize)(1 + frame_slot(frame) * PLACES + what) << 20;
    return offset - offset % sizeof(struct vertex);
}

static void set_up_pipeline(void)
{
    pipeline =
        pipeline_create(draw_describe_colored((struct pipeline_description){.pass = window.pass}));
}

static void set_up_pool(void)
{
    set_up_pipeline();
    pool = buffer_create_mapped(POOL_SIZE, VK_BUFFER_USAGE_VERTEX_BUFFER_BIT |
                                               VK_BUFFER_USAGE_INDEX_BUFFER_BIT |
                                               VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT);
    pattern_bytes(pool.map, POOL_SIZE, 1);
}

static void write_meshes(int frame)
{
    for (int mesh = 0; mesh < MESHES; mesh++) {
        struct vertex *vertices = (struct vertex *)((char *)pool.map + place(frame, mesh));
        for (int i = 0; i < 6; i++)
            vertices[i] = (struct vertex){i % 2 ? 0.9F : -0.9F, 0.3F * (float)i - 0.8F,
                                          pattern_color(frame + mesh + i)};
    }
    static const uint16_t narrow[] = {9, 9, 5, 2, 3};
    static const uint32_t wide[] = {1001, 1004, 1002};
    char *indices = (char *)pool.map + place(frame, INDICES_AT);
    memcpy(indices, narrow, sizeof(narrow));
    memcpy(indices + 64, wide, sizeof(wide));
}

static uint32_t first_vertex(int frame, int mesh)
{
    return (uint32_t)(place(frame, mesh) / sizeof(struct vertex));
}

static void draw_from_pool(int frame)
{
    write_meshes(frame);
    VkDeviceSize arguments = place(frame, ARGUMENTS_AT), indices = place(frame, INDICES_AT);
    uint32_t wide_indices = (uint32_t)(indices + 64) / sizeof(uint32_t);
    *(VkDrawIndexedIndirectCommand *)((char *)pool.map + arguments) =
        (VkDrawIndexedIndirectCommand){3, 1, wide_indices, (int32_t)first_vertex(frame, 3) - 1000,
                                       0};

    VkCommandBuffer commands = draw_begin(frame);
    pipeline_bind(commands, &pipeline, VK_NULL_HANDLE);
    pipeline_push(commands, &pipeline, (struct push){pattern_color(frame), frame, 0});
    draw_bind_vertices(commands, pool.handle);
    draw_select_tile(commands, 0, 2);
    vkCmdDraw(commands, 3, 1, first_vertex(frame, 0) + 3, 0);
    draw_select_tile(commands, 1, 2);
    vkCmdBindIndexBuffer(commands, pool.handle, indices, VK_INDEX_TYPE_UINT16);
    vkCmdDrawIndexed(commands, 3, 1, 2, (int32_t)first_vertex(frame, 1), 0);
    draw_select_tile(commands, 3, 2);
    vkCmdBindIndexBuffer(commands, pool.handle, 0, VK_INDEX_TYPE_UINT32);
    vkCmdDrawIndexedIndirect(commands, pool.handle, arguments, 1, 0);
    draw_select_tile(commands, 2, 2);
    vkCmdBindVertexBuffers(commands, 0, 1, &pool.handle, &(VkDeviceSize){place(frame, 2)});
    vkCmdDrawIndexed(commands, 3, 1, wide_indices, -1000, 0);
    vkCmdEndRenderPass(commands);
}

static struct buffer pinwheel;

static void set_up_many(void)
{
    set_up_pipeline();
    pinwheel = pattern_pinwheel_buffer(1);
}

/* The variant is the number of draws. */
static void draw_many(int frame)
{
    VkCommandBuffer commands = draw_begin(frame);
    for (int i = 0; i < running_scene->variant; i++) {
        draw_select_tile(commands, i % 256, 16);
        draw_pinwheel(commands, &pipeline, pinwheel.handle, frame + i, 0);
    }
    vkCmdEndRenderPass(commands);
}

const struct scene geometry_scenes[] = {
    {"pooled_meshes", 0, set_up_pool, .draw = draw_from_pool},
    {"many_draws", 0, set_up_many, .draw = draw_many, .variant = 20000, .special = true},
    {0},
};
