/* Deferred shading: one subpass describes the surfaces, and the next lights them. */

#include "scene.h"

enum attachment {
    ALBEDO,
    NORMAL,
    DEPTH,
    INPUTS,
    WINDOW = INPUTS,
    ATTACHMENTS
};

static struct image inputs[INPUTS];
static VkRenderPass pass;
static VkFramebuffer framebuffers[MOST_WINDOW_IMAGES];
static struct pipeline surfaces;
static struct material lighting;
static struct buffer vertices;

static struct image create_input(VkFormat format, VkImageUsageFlags usage)
{
    return image_create((struct image){
        .usage =
            usage | VK_IMAGE_USAGE_INPUT_ATTACHMENT_BIT | VK_IMAGE_USAGE_TRANSIENT_ATTACHMENT_BIT,
        .format = format,
        .layout = VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL,
    });
}

static void create_pass(void)
{
    VkAttachmentDescription attachments[ATTACHMENTS];
    VkAttachmentReference written[ATTACHMENTS], read[ATTACHMENTS];
    for (uint32_t i = 0; i < ATTACHMENTS; i++) {
        const struct image *image = i == WINDOW ? window.chain.images : &inputs[i];
        attachments[i] = (VkAttachmentDescription){
            .format = image->format,
            .samples = image->samples,
            .loadOp = i == WINDOW ? VK_ATTACHMENT_LOAD_OP_DONT_CARE : VK_ATTACHMENT_LOAD_OP_CLEAR,
            .storeOp =
                i == WINDOW ? VK_ATTACHMENT_STORE_OP_STORE : VK_ATTACHMENT_STORE_OP_DONT_CARE,
            .stencilLoadOp = VK_ATTACHMENT_LOAD_OP_DONT_CARE,
            .finalLayout = image->layout,
        };
        written[i] = (VkAttachmentReference){i, VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL};
        read[i] = (VkAttachmentReference){i, image->layout};
    }
    written[DEPTH].layout = VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL;

    const VkSubpassDescription subpasses[] = {
        {.colorAttachmentCount = 2,
         .pColorAttachments = &written[ALBEDO],
         .pDepthStencilAttachment = &written[DEPTH]},
        {.inputAttachmentCount = INPUTS,
         .pInputAttachments = read,
         .colorAttachmentCount = 1,
         .pColorAttachments = &written[WINDOW]},
    };
    VkSubpassDependency dependencies[] = {
        pass_dependencies[0],
        pass_dependencies[0],
        pass_dependencies[1],
        {0, 1, VK_PIPELINE_STAGE_ALL_GRAPHICS_BIT, VK_PIPELINE_STAGE_FRAGMENT_SHADER_BIT,
         VK_ACCESS_MEMORY_WRITE_BIT, VK_ACCESS_INPUT_ATTACHMENT_READ_BIT,
         VK_DEPENDENCY_BY_REGION_BIT},
    };
    dependencies[1].dstSubpass = dependencies[2].srcSubpass = 1;
    VkRenderPassCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_RENDER_PASS_CREATE_INFO,
        .attachmentCount = ATTACHMENTS,
        .pAttachments = attachments,
        .subpassCount = COUNT(subpasses),
        .pSubpasses = subpasses,
        .dependencyCount = COUNT(dependencies),
        .pDependencies = dependencies,
    };
    CHECK(vkCreateRenderPass(device.handle, &info, NULL, &pass));
}

static void create_pipelines(void)
{
    struct pipeline_draft draft;
    pipeline_draft(&draft,
                   (struct pipeline_description){"surface.frag", "colored.vert", .pass = pass,
                                                 .has_vertices = true, .tests_depth = true});
    draft.blend.attachmentCount = 2;
    surfaces = pipeline_finish(&draft);

    const VkDescriptorType input = VK_DESCRIPTOR_TYPE_INPUT_ATTACHMENT;
    VkDescriptorSetLayout layout = FRAGMENT_LAYOUT(input, input, input);
    pipeline_draft(
        &draft, (struct pipeline_description){"lighting.frag", .set_layout = layout, .pass = pass});
    draft.info.subpass = 1;
    lighting = (struct material){pipeline_finish(&draft), descriptor_allocate(layout)};
    for (int i = 0; i < INPUTS; i++)
        descriptor_write_image(lighting.set, i, input, &inputs[i]);
}

static void set_up_deferred(void)
{
    inputs[ALBEDO] = create_input(VK_FORMAT_R8G8B8A8_UNORM, VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT);
    inputs[NORMAL] =
        create_input(VK_FORMAT_R16G16B16A16_SFLOAT, VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT);
    inputs[DEPTH] = create_input(VK_FORMAT_D16_UNORM, VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT);
    create_pass();
    for (uint32_t i = 0; i < window.chain.count; i++) {
        const VkImageView views[] = {inputs[ALBEDO].view, inputs[NORMAL].view, inputs[DEPTH].view,
                                     window.chain.images[i].view};
        framebuffers[i] = pass_create_framebuffer_of_views(pass, COUNT(views), views);
    }
    create_pipelines();
    vertices = pattern_pinwheel_buffer(1);
}

static void draw_deferred(int frame)
{
    const VkClearValue values[INPUTS] = {
        [ALBEDO] = pass_background(frame),
        [NORMAL].color.float32 = {0, 0, 1},
        [DEPTH].depthStencil.depth = 1,
    };
    VkRenderPassBeginInfo info = {
        .sType = VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO,
        .renderPass = pass,
        .framebuffer = framebuffers[window.index],
        .renderArea.extent = {WINDOW_SIZE, WINDOW_SIZE},
        .clearValueCount = COUNT(values),
        .pClearValues = values,
    };
    VkCommandBuffer commands = frame_commands();
    vkCmdBeginRenderPass(commands, &info, VK_SUBPASS_CONTENTS_INLINE);
    draw_select_rectangle(commands, 0, 0, WINDOW_SIZE, WINDOW_SIZE);
    draw_pinwheel(commands, &surfaces, vertices.handle, frame, 0.1f);
    draw_pinwheel(commands, &surfaces, vertices.handle, frame + 2, 0.6f);

    vkCmdNextSubpass(commands, VK_SUBPASS_CONTENTS_INLINE);
    pipeline_bind(commands, &lighting.pipeline, lighting.set);
    pipeline_push(commands, &lighting.pipeline, (struct push){pattern_color(1), .number = frame});
    vkCmdDraw(commands, 3, 1, 0, 0);
    vkCmdEndRenderPass(commands);
}

const struct scene subpasses_scenes[] = {
    {"deferred_subpasses", 0, set_up_deferred, .draw = draw_deferred},
    {0},
};
