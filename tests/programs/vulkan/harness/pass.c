#include "pass.h"

#define ANY_ACCESS (VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT)

const VkSubpassDependency pass_dependencies[2] = {
    {VK_SUBPASS_EXTERNAL, 0, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, VK_PIPELINE_STAGE_ALL_GRAPHICS_BIT,
     VK_ACCESS_MEMORY_WRITE_BIT, ANY_ACCESS, 0},
    {0, VK_SUBPASS_EXTERNAL, VK_PIPELINE_STAGE_ALL_GRAPHICS_BIT, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
     VK_ACCESS_MEMORY_WRITE_BIT, ANY_ACCESS, 0},
};

static const VkAttachmentLoadOp load_operations[] = {
    [PASS_CLEARS] = VK_ATTACHMENT_LOAD_OP_CLEAR,
    [PASS_KEEPS] = VK_ATTACHMENT_LOAD_OP_LOAD,
    [PASS_DISCARDS] = VK_ATTACHMENT_LOAD_OP_DONT_CARE,
};

static VkAttachmentDescription describe(const struct image *image, enum pass_start start)
{
    return (VkAttachmentDescription){
        .format = image->format,
        .samples = image->samples,
        .loadOp = load_operations[start],
        .storeOp = VK_ATTACHMENT_STORE_OP_STORE,
        .stencilLoadOp = load_operations[start],
        .stencilStoreOp = VK_ATTACHMENT_STORE_OP_STORE,
        .initialLayout = start == PASS_KEEPS ? image->layout : VK_IMAGE_LAYOUT_UNDEFINED,
        .finalLayout = image->layout,
    };
}

static VkImageLayout attachment_layout(const struct image *image)
{
    return image->usage & VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT
               ? VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL
               : VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL;
}

VkRenderPass pass_create_handle(struct pass_description description)
{
    const struct image *images[] = {description.color, description.depth, description.resolve};
    VkAttachmentDescription attachments[COUNT(images)];
    VkAttachmentReference references[COUNT(images)];
    uint32_t count = 0;
    for (int i = 0; i < COUNT(images); i++) {
        if (!images[i])
            continue;
        bool resolved_to = images[i] == description.resolve;
        references[i] = (VkAttachmentReference){count, attachment_layout(images[i])};
        attachments[count++] = describe(images[i], resolved_to ? PASS_DISCARDS : description.start);
    }
    VkSubpassDescription subpass = {
        .colorAttachmentCount = 1,
        .pColorAttachments = &references[0],
        .pDepthStencilAttachment = description.depth ? &references[1] : NULL,
        .pResolveAttachments = description.resolve ? &references[2] : NULL,
    };
    VkRenderPassMultiviewCreateInfo multiview = {
        .sType = VK_STRUCTURE_TYPE_RENDER_PASS_MULTIVIEW_CREATE_INFO,
        .subpassCount = 1,
        .pViewMasks = &description.view_mask,
    };
    VkRenderPassCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_RENDER_PASS_CREATE_INFO,
        .pNext = description.view_mask ? &multiview : NULL,
        .attachmentCount = count,
        .pAttachments = attachments,
        .subpassCount = 1,
        .pSubpasses = &subpass,
        .dependencyCount = COUNT(pass_dependencies),
        .pDependencies = pass_dependencies,
    };
    VkRenderPass pass;
    CHECK(vkCreateRenderPass(device.handle, &info, NULL, &pass));
    return pass;
}

VkFramebuffer pass_create_framebuffer_of_views(VkRenderPass pass, uint32_t count,
                                               const VkImageView *views)
{
    VkFramebufferCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_FRAMEBUFFER_CREATE_INFO,
        .renderPass = pass,
        .attachmentCount = count,
        .pAttachments = views,
        .width = WINDOW_SIZE,
        .height = WINDOW_SIZE,
        .layers = 1,
    };
    VkFramebuffer framebuffer;
    CHECK(vkCreateFramebuffer(device.handle, &info, NULL, &framebuffer));
    return framebuffer;
}

VkFramebuffer pass_create_framebuffer(VkRenderPass pass, struct pass_description description)
{
    VkImageView views[3] = {description.color->view};
    uint32_t count = 1;
    if (description.depth)
        views[count++] = description.depth->view;
    if (description.resolve)
        views[count++] = description.resolve->view;
    return pass_create_framebuffer_of_views(pass, count, views);
}

struct pass pass_create(struct pass_description description)
{
    VkRenderPass handle = pass_create_handle(description);
    return (struct pass){handle, pass_create_framebuffer(handle, description)};
}

VkClearValue pass_background(int frame)
{
    return (VkClearValue){.color.float32 = {frame % 8 * 16 / 255.0f, 0.2f, 0.4f, 1}};
}

void pass_begin(VkCommandBuffer commands, struct pass pass, int frame, VkSubpassContents contents)
{
    VkClearValue values[] = {pass_background(frame), {.depthStencil = {1, 0}}};
    VkRenderPassBeginInfo info = {
        .sType = VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO,
        .renderPass = pass.handle,
        .framebuffer = pass.framebuffer,
        .renderArea.extent = {WINDOW_SIZE, WINDOW_SIZE},
        .clearValueCount = COUNT(values),
        .pClearValues = values,
    };
    vkCmdBeginRenderPass(commands, &info, contents);
}

VkRenderingAttachmentInfo pass_describe_attachment(const struct image *image, enum pass_start start,
                                                   int frame)
{
    return (VkRenderingAttachmentInfo){
        .sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
        .imageView = image->view,
        .imageLayout = attachment_layout(image),
        .loadOp = load_operations[start],
        .storeOp = VK_ATTACHMENT_STORE_OP_STORE,
        .clearValue = pass_background(frame),
    };
}

void pass_begin_rendering(VkCommandBuffer commands, VkRenderingFlags flags,
                          const VkRenderingAttachmentInfo *color,
                          const VkRenderingAttachmentInfo *depth)
{
    VkRenderingInfo info = {
        .sType = VK_STRUCTURE_TYPE_RENDERING_INFO,
        .flags = flags,
        .renderArea.extent = {WINDOW_SIZE, WINDOW_SIZE},
        .layerCount = 1,
        .colorAttachmentCount = 1,
        .pColorAttachments = color,
        .pDepthAttachment = depth,
    };
    vkCmdBeginRendering(commands, &info);
}
