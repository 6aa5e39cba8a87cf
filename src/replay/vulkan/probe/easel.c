#include "replay/vulkan/probe/easel.h"

#include "replay/vulkan/blueprint.h"
#include "replay/vulkan/invent.h"
#include "replay/vulkan/make.h"
#include "replay/vulkan/pictures.h"
#include "replay/vulkan/scope.h"
#include "replay/vulkan/system.h"

// Our images are always in this.
#define SHEET_LAYOUT VK_IMAGE_LAYOUT_GENERAL

enum {
    SLOT_LIMIT = SHEET_COUNT + ATTACHMENT_LIMIT,
    NO_TESTS = PROBE_NO_DEPTH_BOUNDS | PROBE_NO_STENCIL | PROBE_NO_DEPTH,
};

VkRect2D easel_overlap(VkRect2D a, VkRect2D b)
{
    int64_t left = MAXIMUM(a.offset.x, b.offset.x), top = MAXIMUM(a.offset.y, b.offset.y);
    int64_t right =
        MINIMUM(a.offset.x + (int64_t)a.extent.width, b.offset.x + (int64_t)b.extent.width);
    int64_t bottom =
        MINIMUM(a.offset.y + (int64_t)a.extent.height, b.offset.y + (int64_t)b.extent.height);
    if (left >= right || top >= bottom)
        return (VkRect2D){0};
    return (VkRect2D){{(int32_t)left, (int32_t)top},
                      {(uint32_t)(right - left), (uint32_t)(bottom - top)}};
}

static const VkImageViewCreateInfo *view_info(const struct object *view)
{
    return view->info;
}

static VkImageAspectFlags aspects_of(const struct object *view)
{
    return format_find(view_info(view)->format)->aspects;
}

// Returns a view of the whole of it.
static struct object *need_sheet(struct replay *replay, const struct easel *easel, enum sheet sheet,
                                 VkFormat format, VkExtent2D extent, uint32_t layers)
{
    const uint64_t key[] = {easel->device->id, sheet,  format,        extent.width,
                            extent.height,     layers, easel->samples};
    struct object **view = INVENT_MEMO(replay, "sheet", key, struct object *);
    if (*view)
        return *view;
    VkDevice device = LINKED(VkDevice, easel->device);
    VkImageCreateInfo info = {
        VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
        .imageType = VK_IMAGE_TYPE_2D,
        .format = format,
        .extent = {extent.width, extent.height, 1},
        .mipLevels = 1,
        .arrayLayers = layers,
        .samples = easel->samples,
        .usage = sheet == SHEET_DEPTH ? VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT
                                      : VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT,
    };
    struct object *image =
        invent_object(replay, KIND_IMAGE, COMMAND_vkCreateImage,
                      &(struct vkCreateImage){device, &info, .pImage = &(VkImage){0}});
    VkImageViewCreateInfo whole = {
        VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
        .image = LINKED(VkImage, image),
        .viewType = VK_IMAGE_VIEW_TYPE_2D_ARRAY,
        .format = format,
        .subresourceRange = {format_find(format)->aspects, 0, 1, 0, layers},
    };
    return *view = invent_object(
               replay, KIND_IMAGE_VIEW, COMMAND_vkCreateImageView,
               &(struct vkCreateImageView){device, &whole, .pView = &(VkImageView){0}});
}

static bool can_attach(VkFormat format)
{
    VkFormatProperties properties;
    vulkan.call.vkGetPhysicalDeviceFormatProperties(vulkan.physical, format, &properties);
    return properties.optimalTilingFeatures & VK_FORMAT_FEATURE_DEPTH_STENCIL_ATTACHMENT_BIT;
}

// One that has a stencil, and depths as like the program's as can be.
static VkFormat picking_format(struct easel *easel)
{
    const struct object *view = easel->program.depth.view;
    uint32_t bits = view ? format_find(view_info(view)->format)->parts[0].components[0].bits : 32;
    if (bits == 16 && can_attach(VK_FORMAT_D16_UNORM_S8_UINT))
        return VK_FORMAT_D16_UNORM_S8_UINT;
    easel->bias_scale = bits == 16 ? 256 : 1;
    return (bits < 32 && can_attach(VK_FORMAT_D24_UNORM_S8_UINT)) ||
                   !can_attach(VK_FORMAT_D32_SFLOAT_S8_UINT)
               ? VK_FORMAT_D24_UNORM_S8_UINT
               : VK_FORMAT_D32_SFLOAT_S8_UINT;
}

static const struct object *tested_view(const struct easel *easel)
{
    return easel->program.depth.view ?: easel->program.stencil.view;
}

// All that makes our pass what it is, with no pointers.
struct layout {
    uint64_t device;
    uint32_t view_mask, count, color_count, input_count;
    VkAttachmentDescription all[SLOT_LIMIT];
    VkAttachmentReference sheets[SHEET_COUNT], inputs[ATTACHMENT_LIMIT];
    uint32_t unused; // in place of padding
};

static VkAttachmentReference refer(struct layout *layout, struct object **views,
                                   struct object *view, VkImageLayout during)
{
    if (!view)
        return (VkAttachmentReference){.attachment = VK_ATTACHMENT_UNUSED};
    for (uint32_t i = 0; i < layout->count; i++)
        if (views[i] == view)
            return (VkAttachmentReference){i, during};
    views[layout->count] = view;
    // Zero says to load and to store.
    layout->all[layout->count] =
        (VkAttachmentDescription){.format = view_info(view)->format,
                                  .samples = image_info(view_image(view))->samples,
                                  .initialLayout = during,
                                  .finalLayout = during};
    return (VkAttachmentReference){layout->count++, during};
}

static struct object *need_pass(struct replay *replay, struct object *device,
                                const struct layout *layout)
{
    struct object **pass = INVENT_MEMO(replay, "easel", *layout, struct object *);
    VkSubpassDescription subpass = {.inputAttachmentCount = layout->input_count,
                                    .pInputAttachments = layout->inputs,
                                    .colorAttachmentCount = layout->color_count,
                                    .pColorAttachments = layout->sheets,
                                    .pDepthStencilAttachment = &layout->sheets[SHEET_DEPTH]};
    VkRenderPassMultiviewCreateInfo views = {VK_STRUCTURE_TYPE_RENDER_PASS_MULTIVIEW_CREATE_INFO,
                                             .subpassCount = 1, .pViewMasks = &layout->view_mask};
    VkRenderPassCreateInfo info = {VK_STRUCTURE_TYPE_RENDER_PASS_CREATE_INFO,
                                   layout->view_mask ? &views : NULL,
                                   .attachmentCount = layout->count,
                                   .pAttachments = layout->all,
                                   .subpassCount = 1,
                                   .pSubpasses = &subpass};
    return *pass
               ?: (*pass = invent_object(
                       replay, KIND_RENDER_PASS, COMMAND_vkCreateRenderPass,
                       &(struct vkCreateRenderPass){LINKED(VkDevice, device), &info,
                                                    .pRenderPass = &(VkRenderPass){0}}));
}

static void need_framebuffer(struct replay *replay, struct easel *easel)
{
    const struct attachments *program = &easel->program;
    struct layout layout = {easel->device->id, program->view_mask,
                            .color_count = easel->picks ? 2 : 1,
                            .input_count = program->input_count};
    // The sheets say what its size is.
    struct object *views[SLOT_LIMIT + 1] = {0};
    for (size_t i = 0; i < SHEET_COUNT; i++)
        layout.sheets[i] = refer(&layout, views, easel->views[i], SHEET_LAYOUT);
    for (uint32_t i = 0; i < program->input_count; i++)
        layout.inputs[i] =
            refer(&layout, views, program->inputs[i].view, program->inputs[i].layout);
    views[SLOT_LIMIT] = easel->pass = need_pass(replay, easel->device, &layout);
    struct object **framebuffer = INVENT_MEMO(replay, "framebuffer", views, struct object *);
    VkFramebufferCreateInfo info = {VK_STRUCTURE_TYPE_FRAMEBUFFER_CREATE_INFO,
                                    .renderPass = LINKED(VkRenderPass, easel->pass),
                                    .attachmentCount = layout.count,
                                    .pAttachments = (const VkImageView *)views,
                                    .width = program->extent.width,
                                    .height = program->extent.height,
                                    .layers = program->view_mask ? 1 : program->layers};
    easel->framebuffer =
        *framebuffer
            ?: (*framebuffer = invent_object(
                    replay, KIND_FRAMEBUFFER, COMMAND_vkCreateFramebuffer,
                    &(struct vkCreateFramebuffer){LINKED(VkDevice, easel->device), &info,
                                                  .pFramebuffer = &(VkFramebuffer){0}}));
}

// With nothing attached, only the pipeline knows.
static VkSampleCountFlagBits samples_of(const struct object *pipeline)
{
    struct blueprint blueprint;
    blueprint_init(&blueprint, pipeline);
    VkSampleCountFlagBits samples = blueprint.multisample.rasterizationSamples;
    blueprint_release(&blueprint);
    return samples ?: VK_SAMPLE_COUNT_1_BIT;
}

bool easel_is_empty(const struct easel *easel)
{
    const struct attachments *program = &easel->program;
    return !easel->region.extent.width || easel->layer >= program->layers || !easel->device ||
           (program->view_mask && !(program->view_mask >> easel->layer & 1));
}

void easel_init(struct replay *replay, struct easel *easel, const struct probe_question *question)
{
    *easel = (struct easel){
        .layer = question->layer, .picks = question->output == PROBE_FRAGMENTS, .bias_scale = 1};
    const struct attachments *program = &easel->program;
    attachments_find(scope_rendering(replay->scope), &easel->program);
    const struct region *region = &question->region;
    easel->region = easel_overlap(
        (VkRect2D){{(int32_t)region->x, (int32_t)region->y}, {region->width, region->height}},
        (VkRect2D){.extent = program->extent});
    const struct object *pipeline = replay->execution.graphics.pipeline;
    easel->device = pipeline ? pipeline->device : NULL;
    if (easel_is_empty(easel))
        return;
    easel->samples = program->samples ?: samples_of(pipeline);
    VkFormat formats[SHEET_COUNT] = {EASEL_SUM_FORMAT};
    if (easel->picks) {
        formats[SHEET_MARKS] = formats[SHEET_COLORS] = VK_FORMAT_R32G32B32A32_SFLOAT;
        formats[SHEET_DEPTH] = picking_format(easel);
    } else if (tested_view(easel) && (question->changes & NO_TESTS) != NO_TESTS) {
        formats[SHEET_DEPTH] = view_info(tested_view(easel))->format;
    }
    for (enum sheet sheet = 0; sheet < SHEET_COUNT; sheet++)
        if (formats[sheet])
            easel->views[sheet] =
                need_sheet(replay, easel, sheet, formats[sheet], program->extent, program->layers);
    need_framebuffer(replay, easel);
}

// Changes one layer of one of the program's views to a layout, or back to where the stop left it.
static void move_layer(const struct device *device, const struct object *view, uint32_t layer,
                       VkImageLayout layout, bool goes_back)
{
    struct object *image = view_image(view);
    VkImageSubresourceRange range = view_info(view)->subresourceRange;
    VkImageAspectFlags all = aspects_of(view);
    range.levelCount = range.layerCount = 1;
    range.baseArrayLayer += layer;
    for (VkImageAspectFlags left = all; left; left &= ~range.aspectMask) {
        range.aspectMask = device->has_separate_layouts ? left & -left : all;
        size_t index = layouts_index(image, left & -left, range.baseMipLevel, range.baseArrayLayer);
        VkImageLayout own = index == SIZE_MAX ? layout : pictures_part(image, index).layout;
        VkImageMemoryBarrier barrier = {VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                                        NULL,
                                        VK_ACCESS_MEMORY_WRITE_BIT,
                                        VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT,
                                        goes_back ? layout : own,
                                        goes_back ? own : layout,
                                        VK_QUEUE_FAMILY_IGNORED,
                                        VK_QUEUE_FAMILY_IGNORED,
                                        HANDLE(VkImage, image),
                                        range};
        if (own != layout)
            device->call.vkCmdPipelineBarrier(device->commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                                              VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0, 0, NULL, 0,
                                              NULL, 1, &barrier);
    }
}

static bool may_be_sampled(VkImageLayout layout)
{
    return layout == VK_IMAGE_LAYOUT_DEPTH_STENCIL_READ_ONLY_OPTIMAL ||
           layout == VK_IMAGE_LAYOUT_DEPTH_READ_ONLY_STENCIL_ATTACHMENT_OPTIMAL ||
           layout == VK_IMAGE_LAYOUT_DEPTH_ATTACHMENT_STENCIL_READ_ONLY_OPTIMAL ||
           layout == VK_IMAGE_LAYOUT_READ_ONLY_OPTIMAL || layout == VK_IMAGE_LAYOUT_GENERAL;
}

// A stop leaves attachments in their final layouts, and shaders read them in the subpass's.
static void lend(const struct replay *replay, const struct easel *easel, bool goes_back)
{
    const struct attachments *program = &easel->program;
    for (uint32_t i = 0; i <= program->input_count; i++) {
        const struct attached *each =
            i < program->input_count ? &program->inputs[i] : &program->depth;
        bool is_lent = each->view && (each != &program->depth || may_be_sampled(each->layout));
        for (uint32_t earlier = 0; earlier < i; earlier++)
            is_lent &= program->inputs[earlier].view != each->view;
        for (uint32_t layer = 0; is_lent && layer < program->layers; layer++)
            if (!program->view_mask || program->view_mask >> layer & 1)
                move_layer(replay->device, each->view, layer, each->layout, goes_back);
    }
}

static void copy_tested(const struct replay *replay, const struct easel *easel)
{
    const struct device *device = replay->device;
    const struct object *view = tested_view(easel);
    const VkImageSubresourceRange *range = &view_info(view)->subresourceRange;
    VkOffset3D corner = {easel->region.offset.x, easel->region.offset.y, 0};
    VkImageCopy copy = {
        {aspects_of(view), range->baseMipLevel, range->baseArrayLayer + easel->layer, 1},
        corner,
        {aspects_of(view), 0, easel->layer, 1},
        corner,
        {easel->region.extent.width, easel->region.extent.height, 1}};
    move_layer(device, view, easel->layer, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL, false);
    device->call.vkCmdCopyImage(
        device->commands, HANDLE(VkImage, view_image(view)), VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL,
        HANDLE(VkImage, view_image(easel->views[SHEET_DEPTH])), SHEET_LAYOUT, 1, &copy);
    move_layer(device, view, easel->layer, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL, true);
    device_barrier(device, device->commands);
}

bool easel_begin(struct replay *replay, const struct easel *easel, bool keeps_marks)
{
    struct device *device = replay->device;
    if (!make_object(replay, easel->framebuffer) || !device_record(replay, device))
        return false;
    if (easel->views[SHEET_DEPTH] && !easel->picks)
        copy_tested(replay, easel);
    lend(replay, easel, false);
    VkRenderPassBeginInfo begin = {
        VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO, .renderPass = HANDLE(VkRenderPass, easel->pass),
        .framebuffer = HANDLE(VkFramebuffer, easel->framebuffer), .renderArea = easel->region};
    device->call.vkCmdBeginRenderPass(device->commands, &begin, VK_SUBPASS_CONTENTS_INLINE);
    const VkClearAttachment clears[] = {{.aspectMask = VK_IMAGE_ASPECT_COLOR_BIT},
                                        {.aspectMask = VK_IMAGE_ASPECT_STENCIL_BIT}};
    VkClearRect where = {easel->region, easel->program.view_mask ? 0 : easel->layer, 1};
    if (!keeps_marks)
        device->call.vkCmdClearAttachments(device->commands, easel->picks ? 2 : 1, clears, 1,
                                           &where);
    return true;
}

bool easel_end(struct replay *replay, const struct easel *easel)
{
    replay->device->call.vkCmdEndRenderPass(replay->device->commands);
    lend(replay, easel, true);
    return device_flush(replay, replay->device);
}

// An image is read whole, so one pixel goes by way of an image of that size.
static struct object *isolate_pixel(struct replay *replay, const struct easel *easel,
                                    enum sheet sheet)
{
    struct device *device = ENTITY(easel->device)->device;
    const struct object *view = easel->views[sheet];
    struct object *pixel = view_image(
        need_sheet(replay, easel, sheet, view_info(view)->format, (VkExtent2D){1, 1}, 1));
    if (pixel == view_image(view))
        return pixel;
    if (!make_object(replay, pixel) || !device_begin_aside(replay, device))
        return NULL;
    VkImageCopy copy = {{aspects_of(view), 0, easel->layer, 1},
                        {easel->region.offset.x, easel->region.offset.y, 0},
                        {aspects_of(view), 0, 0, 1},
                        .extent = {1, 1, 1}};
    device->call.vkCmdCopyImage(device->aside, HANDLE(VkImage, view_image(view)), SHEET_LAYOUT,
                                HANDLE(VkImage, pixel), SHEET_LAYOUT, 1, &copy);
    return device_end_aside(replay, device) ? pixel : NULL;
}

static float number_at(const struct format_part *part, const char *texel, size_t channel)
{
    const struct format_component *component = &part->components[channel];
    float value;
    uint32_t whole = 0;
    if (component->numeric == FORMAT_SFLOAT) {
        memcpy(&value, texel + channel * sizeof(value), sizeof(value));
        return value;
    }
    memcpy(&whole, texel, part->block_size);
    return component->numeric == FORMAT_UINT
               ? (float)whole
               : (float)(whole / (double)((1U << component->bits) - 1));
}

float *easel_read(struct replay *replay, const struct easel *easel, enum sheet sheet,
                  VkImageAspectFlagBits aspect)
{
    VkExtent2D size = easel->region.extent;
    bool is_pixel = size.width == 1 && size.height == 1;
    struct object *image =
        is_pixel ? isolate_pixel(replay, easel, sheet) : view_image(easel->views[sheet]);
    if (!image)
        return NULL;
    struct transfer_image part =
        pictures_part(image, layouts_index(image, aspect, 0, is_pixel ? 0 : easel->layer));
    const struct format_part *format = format_part(format_find(part.format), aspect);
    size_t channels = format->components[3].bits ? 4 : 1;
    char *texels = malloc(transfer_image_size(&part));
    float *values = malloc(sizeof(float) * channels * size.width * size.height * easel->samples);
    if (!replay_check(replay,
                      texels && values ? transfer_read_image(
                                             ENTITY(easel->device)->device->transfer, &part, texels)
                                       : VK_ERROR_OUT_OF_HOST_MEMORY,
                      "reading what a probe drew")) {
        free(values);
        values = NULL;
    }
    VkOffset2D corner = is_pixel ? (VkOffset2D){0} : easel->region.offset;
    float *next = values;
    for (size_t row = 0; texels && values && row < (size_t)size.height * easel->samples; row++) {
        size_t y = row / size.height * part.extent.height + (size_t)corner.y + row % size.height;
        const char *texel =
            texels + (y * part.extent.width + (size_t)corner.x) * format->block_size;
        for (uint32_t x = 0; x < size.width; x++, texel += format->block_size)
            for (size_t channel = 0; channel < channels; channel++)
                *next++ = number_at(format, texel, channel);
    }
    free(texels);
    return values;
}
