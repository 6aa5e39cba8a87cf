/* Each frame draws the vertices that the last recorded, as many as the last one counted. */

#include "scene.h"

#define VERTEX_BYTES (PINWHEEL_VERTICES * sizeof(struct vertex))

static struct buffer vertices[2], counters[2];
static struct pipeline pipeline;

static void begin_feedback(VkCommandBuffer commands, int into)
{
    pipeline_bind(commands, &pipeline, VK_NULL_HANDLE);
    draw_select_tile(commands, 0, 1);
    device.vkCmdBindTransformFeedbackBuffersEXT(commands, 0, 1, &vertices[into].handle,
                                                &(VkDeviceSize){0}, &(VkDeviceSize){VERTEX_BYTES});
    device.vkCmdBeginTransformFeedbackEXT(commands, 0, 0, NULL, NULL);
}

static void end_feedback(VkCommandBuffer commands, int into)
{
    device.vkCmdEndTransformFeedbackEXT(commands, 0, 1, &counters[into].handle, &(VkDeviceSize){0});
}

static void set_up_feedback(void)
{
    for (int i = 0; i < COUNT(vertices); i++) {
        vertices[i] = buffer_create_filled(VERTEX_BYTES,
                                           VK_BUFFER_USAGE_VERTEX_BUFFER_BIT |
                                               VK_BUFFER_USAGE_TRANSFORM_FEEDBACK_BUFFER_BIT_EXT,
                                           NULL);
        counters[i] =
            buffer_create_filled(sizeof(uint32_t),
                                 VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT |
                                     VK_BUFFER_USAGE_TRANSFORM_FEEDBACK_COUNTER_BUFFER_BIT_EXT,
                                 NULL);
    }
    pipeline = pipeline_create((struct pipeline_description){
        "colored.frag", "feedback.vert", .pass = window.pass, .has_vertices = true});

    struct buffer pinwheel = pattern_pinwheel_buffer(1);
    struct canvas canvas = canvas_create();
    VkCommandBuffer commands = commands_begin_once();
    pass_begin(commands, canvas.pass, 0, VK_SUBPASS_CONTENTS_INLINE);
    draw_bind_vertices(commands, pinwheel.handle);
    begin_feedback(commands, 0);
    /* One triangle short, so that the count is not simply the buffer's size. */
    vkCmdDraw(commands, PINWHEEL_VERTICES - 3, 1, 0, 0);
    end_feedback(commands, 0);
    vkCmdEndRenderPass(commands);
    commands_finish_once(commands);
}

static void draw_feedback(int frame)
{
    int into = frame % 2, from = 1 - into;
    VkCommandBuffer commands = draw_begin(frame);
    draw_bind_vertices(commands, vertices[from].handle);
    begin_feedback(commands, into);
    device.vkCmdDrawIndirectByteCountEXT(commands, 1, 0, counters[from].handle, 0, 0,
                                         sizeof(struct vertex));
    end_feedback(commands, into);
    vkCmdEndRenderPass(commands);
}

const struct scene feedback_scenes[] = {
    {"transform_feedback", NEED_TRANSFORM_FEEDBACK, set_up_feedback, .draw = draw_feedback},
    {0},
};
