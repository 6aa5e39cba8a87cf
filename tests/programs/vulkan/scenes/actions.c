/* Frames whose every action is known, for the tests that read a capture. */

#include "scene.h"

enum {
    STRIPES = 7,
    STRIPE_WIDTH = 16,
    STRIPE_HEIGHT = 96,
    BAR_HEIGHT = 8,
    SLOW_STRIPE = 4,
    SLOW_ITERATIONS = 20000,
    PARTS = 3
};
enum variant {
    IN_RENDER_PASS,
    IN_DYNAMIC_RENDERING,
    IN_SECONDARIES
};

static struct image depth;
static struct pass passes[MOST_WINDOW_IMAGES];
static struct pipeline pipeline;
static VkQueryPool timestamps;
static VkCommandBuffer secondaries[SLOTS][PARTS];

static VkRenderPass set_up_passes(void)
{
    struct pass_description description = {window.chain.images, &depth, .start = PASS_DISCARDS};
    VkRenderPass handle = pass_create_handle(description);
    for (uint32_t i = 0; i < window.chain.count; i++) {
        description.color = &window.chain.images[i];
        passes[i] = (struct pass){handle, pass_create_framebuffer(handle, description)};
    }
    return handle;
}

/* Submits nothing, so that a capture of the first frame has the same actions as any other. */
static void set_up_stripes(void)
{
    depth = image_create_depth(VK_SAMPLE_COUNT_1_BIT);
    VkPipelineRenderingCreateInfo rendering = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO,
        .colorAttachmentCount = 1,
        .pColorAttachmentFormats = &window.format,
        .depthAttachmentFormat = depth.format,
    };
    struct pipeline_description description = {.fragment = "stripe.frag"};
    if (running_scene->variant == IN_DYNAMIC_RENDERING)
        description.rendering = &rendering;
    else
        description.pass = set_up_passes();
    pipeline = pipeline_create(description);
    DEVICE_NAME(PIPELINE, pipeline.handle, "stripes");

    VkQueryPoolCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
        .queryType = VK_QUERY_TYPE_TIMESTAMP,
        .queryCount = 2 * SLOTS,
    };
    CHECK(vkCreateQueryPool(device.handle, &info, NULL, &timestamps));

    if (running_scene->variant == IN_SECONDARIES) {
        VkCommandPool pool = commands_create_pool(&device.queue);
        for (int slot = 0; slot < SLOTS; slot++)
            for (int part = 0; part < PARTS; part++)
                secondaries[slot][part] =
                    commands_allocate(pool, VK_COMMAND_BUFFER_LEVEL_SECONDARY);
    }
}

static void draw_stripe(VkCommandBuffer commands, int stripe, int frame)
{
    struct color tint = {(stripe + 1) * 32 / 255.0f, frame % 8 * 16 / 255.0f, 1, 1};
    int iterations = stripe == SLOW_STRIPE ? SLOW_ITERATIONS : 1;
    pipeline_push(commands, &pipeline, (struct push){tint, .number = iterations});
    /* Short of the top, so that an image upside down is a wrong image. */
    draw_select_rectangle(commands, stripe * STRIPE_WIDTH, WINDOW_SIZE - STRIPE_HEIGHT,
                          STRIPE_WIDTH, STRIPE_HEIGHT);
    vkCmdDraw(commands, 3, 1, 0, 0);
}

static void record_background(VkCommandBuffer commands, int frame)
{
    (void)frame;
    const VkClearAttachment both[] = {
        {VK_IMAGE_ASPECT_COLOR_BIT, .clearValue.color.float32 = {0.2f, 0.4f, 0.6f, 1}},
        {VK_IMAGE_ASPECT_DEPTH_BIT, .clearValue.depthStencil.depth = 1},
    };
    VkClearRect all = {.rect.extent = {WINDOW_SIZE, WINDOW_SIZE}, .layerCount = 1};
    vkCmdClearAttachments(commands, COUNT(both), both, 1, &all);
}

static void record_scene(VkCommandBuffer commands, int frame)
{
    pipeline_bind(commands, &pipeline, VK_NULL_HANDLE);
    commands_begin_label(commands, "Scene");
    commands_begin_label(commands, "Opaque");
    for (int stripe = 0; stripe < SLOW_STRIPE; stripe++)
        draw_stripe(commands, stripe, frame);
    commands_end_label(commands);
    commands_begin_label(commands, "Slow");
    draw_stripe(commands, SLOW_STRIPE, frame);
    commands_end_label(commands);
    commands_end_label(commands);
}

static void record_overlay(VkCommandBuffer commands, int frame)
{
    /* In a primary, these draws rely on the pipeline that was bound before the slow one. */
    if (running_scene->variant == IN_SECONDARIES)
        pipeline_bind(commands, &pipeline, VK_NULL_HANDLE);
    commands_begin_label(commands, "Overlay");
    VkClearAttachment yellow = {VK_IMAGE_ASPECT_COLOR_BIT,
                                .clearValue.color.float32 = {1, 0.8f, 0, 1}};
    VkClearRect bar = {{{0, WINDOW_SIZE - BAR_HEIGHT}, {WINDOW_SIZE, BAR_HEIGHT}}, .layerCount = 1};
    vkCmdClearAttachments(commands, 1, &yellow, 1, &bar);
    for (int stripe = SLOW_STRIPE + 1; stripe < STRIPES; stripe++)
        draw_stripe(commands, stripe, frame);
    commands_end_label(commands);
}

/* blackbox/test_actions.py computes this picture by arithmetic: change both together. */
static void (*const parts[PARTS])(VkCommandBuffer, int) = {record_background, record_scene,
                                                           record_overlay};

static void record_in_render_pass(VkCommandBuffer commands, int frame)
{
    pass_begin(commands, passes[window.index], frame, VK_SUBPASS_CONTENTS_INLINE);
    for (int part = 0; part < PARTS; part++)
        parts[part](commands, frame);
    vkCmdEndRenderPass(commands);
}

static void record_in_dynamic_rendering(VkCommandBuffer commands, int frame)
{
    VkRenderingAttachmentInfo color =
        pass_describe_attachment(window_image(), PASS_DISCARDS, frame);
    VkRenderingAttachmentInfo far = pass_describe_attachment(&depth, PASS_DISCARDS, frame);
    image_transition(commands, window_image(), VK_IMAGE_LAYOUT_UNDEFINED, color.imageLayout);
    image_transition(commands, &depth, VK_IMAGE_LAYOUT_UNDEFINED, far.imageLayout);
    pass_begin_rendering(commands, 0, &color, &far);
    for (int part = 0; part < PARTS; part++)
        parts[part](commands, frame);
    vkCmdEndRendering(commands);
    image_transition(commands, window_image(), color.imageLayout, window_image()->layout);
}

static void record_in_secondaries(VkCommandBuffer commands, int frame)
{
    const VkCommandBuffer *buffers = secondaries[frame_slot(frame)];
    for (int part = PARTS - 1; part >= 0; part--) {
        commands_begin_inside(buffers[part], passes[0].handle);
        parts[part](buffers[part], frame);
        CHECK(vkEndCommandBuffer(buffers[part]));
    }
    pass_begin(commands, passes[window.index], frame,
               VK_SUBPASS_CONTENTS_SECONDARY_COMMAND_BUFFERS);
    vkCmdExecuteCommands(commands, PARTS, buffers);
    vkCmdEndRenderPass(commands);
}

static void draw_stripes(int frame)
{
    static void (*const recorders[])(VkCommandBuffer, int) = {
        [IN_RENDER_PASS] = record_in_render_pass,
        [IN_DYNAMIC_RENDERING] = record_in_dynamic_rendering,
        [IN_SECONDARIES] = record_in_secondaries,
    };
    uint32_t first = 2 * frame_slot(frame);
    if (frame > SLOTS) {
        uint64_t times[2];
        CHECK(vkGetQueryPoolResults(device.handle, timestamps, first, 2, sizeof times, times,
                                    sizeof *times,
                                    VK_QUERY_RESULT_64_BIT | VK_QUERY_RESULT_WAIT_BIT));
        REQUIRE(times[1] > times[0]);
    }
    VkCommandBuffer commands = frame_commands();
    vkCmdResetQueryPool(commands, timestamps, first, 2);
    vkCmdWriteTimestamp(commands, VK_PIPELINE_STAGE_TOP_OF_PIPE_BIT, timestamps, first);
    recorders[running_scene->variant](commands, frame);
    vkCmdWriteTimestamp(commands, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, timestamps, first + 1);
}

const struct scene actions_scenes[] = {
    {"stripes", NEED_DEBUG_UTILS, set_up_stripes, .draw = draw_stripes},
    {"stripes_dynamic", NEED_DEBUG_UTILS | NEED_DYNAMIC_RENDERING, set_up_stripes,
     .draw = draw_stripes, .variant = IN_DYNAMIC_RENDERING},
    {"stripes_secondary", NEED_DEBUG_UTILS, set_up_stripes, .draw = draw_stripes,
     .variant = IN_SECONDARIES},
    {0},
};
