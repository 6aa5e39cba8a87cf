/* Occlusion queries of the last frame decide which draws of this one happen. */

#include "scene.h"

#define PROBES 2

static VkQueryPool queries;
static struct buffer vertices, results;
static struct pipeline colored;
static struct canvas canvas;

/* One probe is visible and the other is past the far plane. They take turns. */
static void draw_probes(VkCommandBuffer commands, int frame)
{
    vkCmdResetQueryPool(commands, queries, 0, PROBES);
    pass_begin(commands, canvas.pass, frame, VK_SUBPASS_CONTENTS_INLINE);
    for (int probe = 0; probe < PROBES; probe++) {
        draw_select_tile(commands, probe, 2);
        vkCmdBeginQuery(commands, queries, probe, 0);
        draw_pinwheel(commands, &colored, vertices.handle, frame,
                      probe == frame % PROBES ? 0.5f : 2);
        vkCmdEndQuery(commands, queries, probe);
    }
    vkCmdEndRenderPass(commands);
}

static void set_up_conditional(void)
{
    VkQueryPoolCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
        .queryType = VK_QUERY_TYPE_OCCLUSION,
        .queryCount = PROBES,
    };
    CHECK(vkCreateQueryPool(device.handle, &info, NULL, &queries));
    results = buffer_create_filled(PROBES * sizeof(uint32_t),
                                   VK_BUFFER_USAGE_CONDITIONAL_RENDERING_BIT_EXT, NULL);
    vertices = pattern_pinwheel_buffer(1);
    canvas = canvas_create();
    colored =
        pipeline_create(draw_describe_colored((struct pipeline_description){.pass = window.pass}));

    VkCommandBuffer commands = commands_begin_once();
    draw_probes(commands, 0);
    commands_finish_once(commands);
}

static void draw_conditional(int frame)
{
    VkCommandBuffer commands = frame_commands();
    vkCmdCopyQueryPoolResults(commands, queries, 0, PROBES, results.handle, 0, sizeof(uint32_t),
                              VK_QUERY_RESULT_WAIT_BIT);
    commands_barrier(commands);

    draw_begin(frame);
    for (int tile = 0; tile < 2 * PROBES; tile++) {
        VkConditionalRenderingBeginInfoEXT condition = {
            .sType = VK_STRUCTURE_TYPE_CONDITIONAL_RENDERING_BEGIN_INFO_EXT,
            .buffer = results.handle,
            .offset = tile % PROBES * sizeof(uint32_t),
            .flags = tile < PROBES ? 0 : VK_CONDITIONAL_RENDERING_INVERTED_BIT_EXT,
        };
        draw_select_tile(commands, tile, 2);
        device.vkCmdBeginConditionalRenderingEXT(commands, &condition);
        draw_pinwheel(commands, &colored, vertices.handle, frame + tile, 0);
        device.vkCmdEndConditionalRenderingEXT(commands);
    }
    vkCmdEndRenderPass(commands);
    draw_probes(commands, frame);
}

const struct scene queries_scenes[] = {
    {"conditional_rendering", NEED_CONDITIONAL_RENDERING, set_up_conditional,
     .draw = draw_conditional},
    {0},
};
