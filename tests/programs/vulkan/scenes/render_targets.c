/* Attachments that are multisampled, or that carry their contents from frame to frame. */

#include "scene.h"

/* Every device has it for colour, depth and stencil. */
#define MULTISAMPLED VK_SAMPLE_COUNT_4_BIT

static struct buffer vertices;
static struct pipeline colored, wash;
static struct material material;
static struct pass keeping, resolving[MOST_WINDOW_IMAGES];

static struct image create_multisampled_color(void)
{
    return image_create((struct image){VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT, window.format,
                                       .samples = MULTISAMPLED});
}

static void set_up_accumulating(void)
{
    struct canvas canvas = canvas_create();
    material = canvas.material;
    keeping = pass_create((struct pass_description){&canvas.image, .start = PASS_KEEPS});
    vertices = pattern_pinwheel_buffer(1);
    colored = pipeline_create(draw_describe_colored(
        (struct pipeline_description){.pass = keeping.handle, .blends = true}));

    VkCommandBuffer commands = commands_begin_once();
    pass_begin(commands, canvas.pass, 0, VK_SUBPASS_CONTENTS_INLINE);
    vkCmdEndRenderPass(commands);
    commands_finish_once(commands);
}

static void draw_accumulating(int frame)
{
    VkCommandBuffer commands = frame_commands();
    pass_begin(commands, keeping, frame, VK_SUBPASS_CONTENTS_INLINE);
    draw_select_tile(commands, frame % 4, 2);
    draw_pinwheel(commands, &colored, vertices.handle, frame, 0);
    vkCmdEndRenderPass(commands);
    draw_only_material(&material, frame);
}

static struct pipeline create_with_stencil(struct pipeline_description description,
                                           VkStencilOpState stencil, bool writes_depth)
{
    struct pipeline_draft draft;
    pipeline_draft(&draft, description);
    draft.depth_stencil.depthWriteEnable = writes_depth;
    draft.depth_stencil.stencilTestEnable = VK_TRUE;
    draft.depth_stencil.front = draft.depth_stencil.back = stencil;
    return pipeline_finish(&draft);
}

/* One pinwheel is left in the depth alone, and another in the stencil alone. */
static void draw_masks(struct pass clearing, const struct pipeline *marking)
{
    VkCommandBuffer commands = commands_begin_once();
    pass_begin(commands, clearing, 0, VK_SUBPASS_CONTENTS_INLINE);
    draw_select_rectangle(commands, 0, 0, 80, 80);
    draw_pinwheel(commands, &colored, vertices.handle, 0, 0.2f);
    draw_select_rectangle(commands, 48, 48, 80, 80);
    draw_pinwheel(commands, marking, vertices.handle, 1, 0.9f);
    vkCmdEndRenderPass(commands);
    commands_finish_once(commands);
}

/* The variant is the number of samples. */
static void set_up_kept_depth(void)
{
    VkSampleCountFlagBits samples = running_scene->variant;
    struct image shown = image_create(canvas_describe_image());
    struct image color = samples == MULTISAMPLED ? create_multisampled_color() : shown;
    struct image depth = image_create_depth(samples);
    struct pass_description attachments = {&color, &depth,
                                           .resolve = samples == MULTISAMPLED ? &shown : NULL};
    struct pass clearing = pass_create(attachments);
    attachments.start = PASS_KEEPS;
    keeping = pass_create(attachments);
    material = draw_create_image_material(&shown);
    vertices = pattern_pinwheel_buffer(1);

    const VkStencilOpState mark = {.passOp = VK_STENCIL_OP_REPLACE,
                                   .compareOp = VK_COMPARE_OP_ALWAYS,
                                   .writeMask = 0xff,
                                   .reference = 0x5a};
    const VkStencilOpState avoid_mark = {
        .compareOp = VK_COMPARE_OP_NOT_EQUAL, .compareMask = 0xff, .reference = mark.reference};
    struct pipeline_description description = {"tint.frag", .pass = keeping.handle,
                                               .samples = samples, .tests_depth = true};
    colored = pipeline_create(draw_describe_colored(description));
    struct pipeline marking = create_with_stencil(draw_describe_colored(description), mark, false);
    description.blends = true;
    wash = create_with_stencil(description, avoid_mark, false);
    draw_masks(clearing, &marking);
}

/* Adds a small pinwheel to the depth, and washes a colour over whatever is not masked. */
static void draw_kept_depth(int frame)
{
    VkCommandBuffer commands = frame_commands();
    pass_begin(commands, keeping, frame, VK_SUBPASS_CONTENTS_INLINE);
    draw_select_tile(commands, frame * 3 % 16, 4);
    draw_pinwheel(commands, &colored, vertices.handle, frame, 0.3f);
    pipeline_bind(commands, &wash, VK_NULL_HANDLE);
    pipeline_push(commands, &wash, (struct push){.tint = pattern_color(frame)});
    draw_tile(commands, 0, 1);
    vkCmdEndRenderPass(commands);
    draw_only_material(&material, frame);
}

static void set_up_resolved(void)
{
    struct image color = create_multisampled_color();
    struct pass_description attachments = {&color, .resolve = window.chain.images};
    VkRenderPass pass = pass_create_handle(attachments);
    for (uint32_t i = 0; i < window.chain.count; i++) {
        attachments.resolve = &window.chain.images[i];
        resolving[i] = (struct pass){pass, pass_create_framebuffer(pass, attachments)};
    }
    vertices = pattern_pinwheel_buffer(1);
    colored = pipeline_create(draw_describe_colored(
        (struct pipeline_description){.pass = pass, .samples = MULTISAMPLED}));
}

static void draw_resolved(int frame)
{
    VkCommandBuffer commands = frame_commands();
    pass_begin(commands, resolving[window.index], frame, VK_SUBPASS_CONTENTS_INLINE);
    for (int tile = 0; tile < 4; tile += 3) {
        draw_select_tile(commands, tile, 2);
        draw_pinwheel(commands, &colored, vertices.handle, frame + tile, 0);
    }
    vkCmdEndRenderPass(commands);
}

const struct scene render_targets_scenes[] = {
    {"accumulating_target", 0, set_up_accumulating, .draw = draw_accumulating},
    {"kept_depth_stencil", 0, set_up_kept_depth, .draw = draw_kept_depth,
     .variant = VK_SAMPLE_COUNT_1_BIT},
    {"multisample_resolved", 0, set_up_resolved, .draw = draw_resolved},
    {"multisample_kept", 0, set_up_kept_depth, .draw = draw_kept_depth, .variant = MULTISAMPLED},
    {0},
};
