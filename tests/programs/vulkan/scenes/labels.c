/* Names and labels that were given long before the frame that is captured. */

#include "scene.h"

static struct pass pass;
static struct pipeline colored;
static struct buffer vertices;
static struct material material;

static void open_level(void)
{
    VkDebugUtilsLabelEXT label = {VK_STRUCTURE_TYPE_DEBUG_UTILS_LABEL_EXT, .pLabelName = "Level"};
    device.vkQueueBeginDebugUtilsLabelEXT(device.queue.handle, &label);
}

static void set_up_named(void)
{
    struct image canvas = image_create(canvas_describe_image());
    struct image depth = image_create_depth(VK_SAMPLE_COUNT_1_BIT);
    vertices = pattern_pinwheel_buffer(1);
    DEVICE_NAME(IMAGE, canvas.handle, "canvas");
    DEVICE_NAME(IMAGE, depth.handle, "depth");
    DEVICE_NAME(BUFFER, vertices.handle, "vertices");

    pass = pass_create((struct pass_description){&canvas, .depth = &depth});
    colored = pipeline_create(draw_describe_colored(
        (struct pipeline_description){.pass = pass.handle, .tests_depth = true}));
    material = draw_create_image_material(&canvas);
    open_level();
}

/* The window is an exact copy of the canvas. The pinwheel's depth is 0.25, and the rest is 1. */
static void draw_named(int frame)
{
    VkCommandBuffer commands = frame_commands();
    commands_begin_label(commands, "Sky");
    pass_begin(commands, pass, frame, VK_SUBPASS_CONTENTS_INLINE);
    draw_select_tile(commands, 0, 2);
    draw_pinwheel(commands, &colored, vertices.handle, frame, 0.25f);
    vkCmdEndRenderPass(commands);
    commands_end_label(commands);

    draw_begin(frame);
    pipeline_bind(commands, &material.pipeline, material.set);
    draw_select_rectangle(commands, 0, 0, WINDOW_SIZE, WINDOW_SIZE);
    vkCmdDraw(commands, 3, 1, 0, 0);
    vkCmdEndRenderPass(commands);
}

static void set_up_left_open(void)
{
    struct image picture = pattern_texture(1);
    material = draw_create_image_material(&picture);
    open_level();
}

static void draw_left_open(int frame)
{
    commands_begin_label(frame_commands(), "Sky");
    draw_only_material(&material, frame);
    commands_end_label(frame_commands());
}

const struct scene labels_scenes[] = {
    {"named_objects", NEED_DEBUG_UTILS, set_up_named, .draw = draw_named},
    {"group_left_open", NEED_DEBUG_UTILS, set_up_left_open, .draw = draw_left_open},
    {0},
};
