/* Draws whose arguments are in buffers, made from secondaries that were recorded at set-up. */

#include "scene.h"

#include <stddef.h>

#define MOST_DRAWS 3

/* What shaders/arguments.comp writes. */
struct computed {
    VkDrawIndexedIndirectCommand indexed;
    uint32_t count;
    struct padded_draw {
        VkDrawIndirectCommand arguments;
        uint32_t padding;
    } draws[MOST_DRAWS];
};

/* In the order of the tiles. */
enum draw {
    PLAIN,
    INDEXED,
    COUNTED,
    DRAWS
};

static struct buffer from_host[SLOTS], groups, computed, vertices, indices;
static struct pipeline colored;
static struct material computer;
static VkCommandBuffer secondaries[SLOTS][DRAWS];

static void record_secondary(VkCommandBuffer commands, enum draw draw, int slot)
{
    commands_begin_inside(commands, window.pass);
    pipeline_bind(commands, &colored, VK_NULL_HANDLE);
    pipeline_push(commands, &colored, (struct push){.tint = pattern_color(draw)});
    draw_bind_vertices(commands, vertices.handle);
    draw_select_tile(commands, draw, 2);
    if (draw == PLAIN) {
        vkCmdDrawIndirect(commands, from_host[slot].handle, 0, 1, 0);
    } else if (draw == INDEXED) {
        vkCmdBindIndexBuffer(commands, indices.handle, 0, VK_INDEX_TYPE_UINT16);
        vkCmdDrawIndexedIndirect(commands, computed.handle, offsetof(struct computed, indexed), 1,
                                 0);
    } else {
        vkCmdDrawIndirectCount(commands, computed.handle, offsetof(struct computed, draws),
                               computed.handle, offsetof(struct computed, count), MOST_DRAWS,
                               sizeof(struct padded_draw));
    }
    CHECK(vkEndCommandBuffer(commands));
}

static void set_up_indirect(void)
{
    const VkBufferUsageFlags indirect = VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT;
    const uint16_t backwards[] = {8, 7, 6, 5, 4, 3, 2, 1, 0};
    indices = buffer_create_filled(sizeof backwards, VK_BUFFER_USAGE_INDEX_BUFFER_BIT, backwards);
    vertices = pattern_pinwheel_buffer(1);
    colored =
        pipeline_create(draw_describe_colored((struct pipeline_description){.pass = window.pass}));

    groups = buffer_create_filled(4 * sizeof(uint32_t), indirect, (const uint32_t[]){9, 1, 1, 1});
    computed = buffer_create_filled(sizeof(struct computed),
                                    indirect | VK_BUFFER_USAGE_STORAGE_BUFFER_BIT, NULL);
    computer.pipeline = pipeline_create_compute("arguments.comp", COMPUTE_LAYOUT(STORAGE_BUFFER));
    computer.set = descriptor_allocate(computer.pipeline.set_layout);
    descriptor_write_buffer(computer.set, 0, STORAGE_BUFFER, computed.handle);

    VkCommandPool pool = commands_create_pool(&device.queue);
    for (int slot = 0; slot < SLOTS; slot++) {
        from_host[slot] = buffer_create_mapped(sizeof(VkDrawIndirectCommand), indirect);
        for (enum draw draw = 0; draw < DRAWS; draw++) {
            secondaries[slot][draw] = commands_allocate(pool, VK_COMMAND_BUFFER_LEVEL_SECONDARY);
            record_secondary(secondaries[slot][draw], draw, slot);
        }
    }
}

/* One line for each draw, with its arguments in the order of Vulkan's structure. */
static void report_arguments(int frame, VkDrawIndirectCommand plain)
{
    report_line("frame %d: vkCmdDrawIndirect %u %u %u %u", frame, plain.vertexCount,
                plain.instanceCount, plain.firstVertex, plain.firstInstance);
    report_line("frame %d: vkCmdDrawIndexedIndirect %d %d 3 %d 0", frame, 3 + 3 * (frame % 2),
                1 + frame % 3, 3 * (frame / 2 % 2));
    for (int i = 0; i < 1 + frame % 3; i++)
        report_line("frame %d: vkCmdDrawIndirectCount 3 1 %d %d", frame, 3 * ((frame + i) % 4), i);
}

static void draw_indirect(int frame)
{
    VkDrawIndirectCommand plain = {3 + 3 * (frame % 3), 1 + frame % 2, 3 * (frame % 2), 0};
    *(VkDrawIndirectCommand *)from_host[frame_slot(frame)].map = plain;
    report_arguments(frame, plain);

    VkCommandBuffer commands = frame_commands();
    pipeline_bind(commands, &computer.pipeline, computer.set);
    pipeline_push(commands, &computer.pipeline, (struct push){.number = frame});
    vkCmdDispatchIndirect(commands, groups.handle, sizeof(uint32_t));
    commands_barrier(commands);
    pass_begin(commands, window_pass(), frame, VK_SUBPASS_CONTENTS_SECONDARY_COMMAND_BUFFERS);
    vkCmdExecuteCommands(commands, DRAWS, secondaries[frame_slot(frame)]);
    vkCmdEndRenderPass(commands);
}

const struct scene indirect_scenes[] = {
    {"indirect_secondary", NEED_DRAW_INDIRECT_COUNT, set_up_indirect, .draw = draw_indirect},
    {0},
};
