/* The newer ways to begin drawing: imageless framebuffers, suspended rendering and multiview. */

#include "scene.h"

static struct pipeline colored;
static struct buffer vertices;
static struct material material;

static struct image targets[2];
static struct material target_materials[2];
static struct pass target_pass, imageless_window_pass;

static struct pass create_imageless(VkRenderPass pass, const struct image *like)
{
    VkFramebufferAttachmentImageInfo image = {
        .sType = VK_STRUCTURE_TYPE_FRAMEBUFFER_ATTACHMENT_IMAGE_INFO,
        .usage = like->usage,
        .width = WINDOW_SIZE,
        .height = WINDOW_SIZE,
        .layerCount = 1,
        .viewFormatCount = 1,
        .pViewFormats = &like->format,
    };
    VkFramebufferAttachmentsCreateInfo attachments = {
        .sType = VK_STRUCTURE_TYPE_FRAMEBUFFER_ATTACHMENTS_CREATE_INFO,
        .attachmentImageInfoCount = 1,
        .pAttachmentImageInfos = &image,
    };
    VkFramebufferCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_FRAMEBUFFER_CREATE_INFO,
        .pNext = &attachments,
        .flags = VK_FRAMEBUFFER_CREATE_IMAGELESS_BIT,
        .renderPass = pass,
        .attachmentCount = 1,
        .width = WINDOW_SIZE,
        .height = WINDOW_SIZE,
        .layers = 1,
    };
    VkFramebuffer framebuffer;
    CHECK(vkCreateFramebuffer(device.handle, &info, NULL, &framebuffer));
    return (struct pass){pass, framebuffer};
}

static void begin_imageless(VkCommandBuffer commands, struct pass pass, const struct image *image,
                            int frame)
{
    VkRenderPassAttachmentBeginInfo attachments = {
        .sType = VK_STRUCTURE_TYPE_RENDER_PASS_ATTACHMENT_BEGIN_INFO,
        .attachmentCount = 1,
        .pAttachments = &image->view,
    };
    VkClearValue background = pass_background(frame);
    VkRenderPassBeginInfo info = {
        .sType = VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO,
        .pNext = &attachments,
        .renderPass = pass.handle,
        .framebuffer = pass.framebuffer,
        .renderArea.extent = {WINDOW_SIZE, WINDOW_SIZE},
        .clearValueCount = 1,
        .pClearValues = &background,
    };
    vkCmdBeginRenderPass2(commands, &info,
                          &(VkSubpassBeginInfo){.sType = VK_STRUCTURE_TYPE_SUBPASS_BEGIN_INFO});
}

static void end_imageless(VkCommandBuffer commands)
{
    vkCmdEndRenderPass2(commands, &(VkSubpassEndInfo){.sType = VK_STRUCTURE_TYPE_SUBPASS_END_INFO});
}

static void draw_on_target(VkCommandBuffer commands, int frame)
{
    begin_imageless(commands, target_pass, &targets[frame % 2], frame + 4);
    draw_select_tile(commands, 0, 1);
    draw_pinwheel(commands, &colored, vertices.handle, frame, 0);
    end_imageless(commands);
}

static void set_up_imageless(void)
{
    colored =
        pipeline_create(draw_describe_colored((struct pipeline_description){.pass = window.pass}));
    vertices = pattern_pinwheel_buffer(1);
    for (int i = 0; i < COUNT(targets); i++) {
        targets[i] = image_create(canvas_describe_image());
        target_materials[i] = draw_create_image_material(&targets[i]);
    }
    target_pass =
        create_imageless(pass_create_handle((struct pass_description){.color = targets}), targets);
    imageless_window_pass = create_imageless(window.pass, window.chain.images);

    VkCommandBuffer commands = commands_begin_once();
    draw_on_target(commands, 0);
    commands_finish_once(commands);
}

/* One framebuffer draws the two targets in turn, so one of them shows the last frame. */
static void draw_imageless(int frame)
{
    VkCommandBuffer commands = frame_commands();
    draw_on_target(commands, frame);
    begin_imageless(commands, imageless_window_pass, window_image(), frame);
    draw_material(commands, &target_materials[0], 0, 2);
    draw_material(commands, &target_materials[1], 3, 2);
    end_imageless(commands);
}

static void set_up_suspended(void)
{
    VkPipelineRenderingCreateInfo rendering = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO,
        .colorAttachmentCount = 1,
        .pColorAttachmentFormats = &window.format,
    };
    colored = pipeline_create(draw_describe_colored(
        (struct pipeline_description){.rendering = &rendering, .blends = true}));
    vertices = pattern_pinwheel_buffer(1);
}

static void transition_window(VkImageLayout from, VkImageLayout to)
{
    VkImageMemoryBarrier2 barrier = {
        .sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER_2,
        .srcStageMask = VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT,
        .srcAccessMask = VK_ACCESS_2_MEMORY_WRITE_BIT,
        .dstStageMask = VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT,
        .dstAccessMask = VK_ACCESS_2_MEMORY_READ_BIT | VK_ACCESS_2_MEMORY_WRITE_BIT,
        .oldLayout = from,
        .newLayout = to,
        .image = window_image()->handle,
        .subresourceRange = image_range(window_image()),
    };
    VkDependencyInfo info = {
        .sType = VK_STRUCTURE_TYPE_DEPENDENCY_INFO,
        .imageMemoryBarrierCount = 1,
        .pImageMemoryBarriers = &barrier,
    };
    vkCmdPipelineBarrier2(frame_commands(), &info);
}

/* One pass in three parts and two command buffers. Each part says to clear, and only the first
 * does. */
static void draw_suspended(int frame)
{
    const VkRenderingFlags flags[] = {
        VK_RENDERING_SUSPENDING_BIT,
        VK_RENDERING_RESUMING_BIT | VK_RENDERING_SUSPENDING_BIT,
        VK_RENDERING_RESUMING_BIT,
    };
    VkRenderingAttachmentInfo color = pass_describe_attachment(window_image(), PASS_CLEARS, frame);
    color.imageLayout = VK_IMAGE_LAYOUT_ATTACHMENT_OPTIMAL;
    transition_window(VK_IMAGE_LAYOUT_UNDEFINED, color.imageLayout);
    for (int part = 0; part < COUNT(flags); part++) {
        if (part == 1)
            frame_split();
        VkCommandBuffer commands = frame_commands();
        pass_begin_rendering(commands, flags[part], &color, NULL);
        draw_select_rectangle(commands, 20 * part, 20 * part, 88, 88);
        draw_pinwheel(commands, &colored, vertices.handle, frame + part, 0);
        vkCmdEndRendering(commands);
    }
    transition_window(color.imageLayout, window_image()->layout);
}

static void set_up_multiview(void)
{
    struct image description = canvas_describe_image();
    description.layers = 2;
    description.view_type = VK_IMAGE_VIEW_TYPE_2D_ARRAY;
    struct image eyes = image_create(description);
    target_pass = pass_create((struct pass_description){&eyes, .view_mask = 3});
    colored = pipeline_create((struct pipeline_description){
        "views.frag", "colored.vert", .pass = target_pass.handle, .has_vertices = true});
    vertices = pattern_pinwheel_buffer(1);
    material = draw_create_texture_material("layers.frag", &eyes);
}

static void draw_multiview(int frame)
{
    VkCommandBuffer commands = frame_commands();
    pass_begin(commands, target_pass, frame + 4, VK_SUBPASS_CONTENTS_INLINE);
    draw_select_tile(commands, 0, 1);
    draw_pinwheel(commands, &colored, vertices.handle, frame, 0);
    vkCmdEndRenderPass(commands);
    draw_only_material(&material, frame);
}

const struct scene passes_scenes[] = {
    {"imageless_framebuffer", NEED_IMAGELESS_FRAMEBUFFER, set_up_imageless, .draw = draw_imageless},
    {"suspended_rendering", NEED_DYNAMIC_RENDERING | NEED_SYNCHRONIZATION_2, set_up_suspended,
     .draw = draw_suspended},
    {"multiview", NEED_MULTIVIEW, set_up_multiview, .draw = draw_multiview},
    {0},
};
