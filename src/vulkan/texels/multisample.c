#include "vulkan/texels/multisample.h"

#include <string.h>

#include "vulkan/texels/scratch.h"

enum {
    TILE_SIDE_LIMIT = 4096, // what every device allows of a framebuffer
    STENCIL_BITS = 8,
};

// One read or write.
struct job {
    struct batch *batch;
    struct pipelines *pipelines;
    struct subresource *subresource;
    uint8_t *out;        // NULL if it is a write
    const uint8_t *data; // NULL for zeros

    const struct format *format; // of the tile
    struct format_component channel;
    uint32_t channels;
    VkExtent2D largest;

    struct pipeline pipeline;
    struct scratch scratch;
    VkImageView view;
    VkFramebuffer framebuffer;
};

static VkFormat tile_format(const struct subresource *subresource)
{
    static const VkFormat by_size[] = {
        [1] = VK_FORMAT_R8_UINT,         [2] = VK_FORMAT_R16_UINT,
        [3] = VK_FORMAT_R8G8B8_UINT,     [4] = VK_FORMAT_R32_UINT,
        [6] = VK_FORMAT_R16G16B16_UINT,  [8] = VK_FORMAT_R32G32_UINT,
        [12] = VK_FORMAT_R32G32B32_UINT, [16] = VK_FORMAT_R32G32B32A32_UINT,
    };
    if (subresource->image.aspect & DEPTH_AND_STENCIL)
        return subresource->image.format;
    size_t size = subresource->part->block_size;
    bool is_plain = subresource->image.aspect == VK_IMAGE_ASPECT_COLOR_BIT &&
                    subresource->format->block.width == 1 && size < ARRAY_COUNT(by_size);
    return is_plain ? by_size[size] : VK_FORMAT_UNDEFINED;
}

static bool plan(struct job *job)
{
    const struct subresource *subresource = job->subresource;
    job->format = format_find(tile_format(subresource));
    // The shaders' sample mask is one word.
    if (!job->format || subresource->image.samples > VK_SAMPLE_COUNT_32_BIT)
        return false;
    const struct format_part *part = format_part(job->format, subresource->image.aspect);
    job->channel = part->components[0];
    job->channels = part->block_size * 8 / job->channel.bits;
    uint32_t width = MINIMUM(subresource->extent.width, TILE_SIDE_LIMIT);
    uint32_t rows = BATCH_CAPACITY / (width * job->channels * 4 * subresource->image.samples);
    rows = MINIMUM(rows, TILE_SIDE_LIMIT);
    job->largest = (VkExtent2D){width, MINIMUM(subresource->extent.height, rows)};
    return true;
}

static void update_descriptors(const struct job *job)
{
    VkDescriptorBufferInfo staging = {job->batch->staging, 0, VK_WHOLE_SIZE};
    VkDescriptorImageInfo tile = {.imageView = job->view, .imageLayout = VK_IMAGE_LAYOUT_GENERAL};
    VkWriteDescriptorSet writes[] = {
        {.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
         .dstSet = job->pipelines->set,
         .dstBinding = PIPELINE_STAGING_BINDING,
         .descriptorCount = 1,
         .descriptorType = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER,
         .pBufferInfo = &staging},
        {.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
         .dstSet = job->pipelines->set,
         .dstBinding = PIPELINE_TILE_BINDING,
         .descriptorCount = 1,
         .descriptorType = VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE,
         .pImageInfo = &tile},
    };
    uint32_t count = job->out ? 2 : 1; // a write's shaders do not sample the tile
    job->batch->vk.UpdateDescriptorSets(job->batch->setup.device, count, writes, 0, NULL);
}

static VkResult make_objects(struct job *job)
{
    struct batch *batch = job->batch;
    const struct transfer_image *image = &job->subresource->image;
    job->pipeline = (struct pipeline){.aspect = image->aspect};
    VkImageUsageFlags usage = job->out ? VK_IMAGE_USAGE_SAMPLED_BIT : 0;
    if (!job->out) {
        job->pipeline.format = job->format->format;
        job->pipeline.samples = image->samples;
    }
    usage |= image->aspect & DEPTH_AND_STENCIL ? VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT
                                               : VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT;
    TRY(pipelines_get(job->pipelines, batch, &job->pipeline));
    TRY(scratch_init(&job->scratch, batch, job->format->format, job->largest, image->samples,
                     usage));
    VkImageAspectFlags aspects = job->out ? image->aspect : job->format->aspects;
    VkImageViewCreateInfo view = {.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                                  .image = job->scratch.image,
                                  .viewType = VK_IMAGE_VIEW_TYPE_2D,
                                  .format = job->format->format,
                                  .subresourceRange = {aspects, 0, 1, 0, 1}};
    TRY(MAKE(&job->view, batch->vk.CreateImageView, batch->setup.device, &view));
    if (job->out)
        return VK_SUCCESS;
    VkFramebufferCreateInfo framebuffer = {.sType = VK_STRUCTURE_TYPE_FRAMEBUFFER_CREATE_INFO,
                                           .renderPass = job->pipeline.pass,
                                           .attachmentCount = 1,
                                           .pAttachments = &job->view,
                                           .width = job->largest.width,
                                           .height = job->largest.height,
                                           .layers = 1};
    return MAKE(&job->framebuffer, batch->vk.CreateFramebuffer, batch->setup.device, &framebuffer);
}

// Shaders see normalised depth as floats, which are converted here, in double precision.
static void widen(struct format_component channel, const uint8_t *in, uint32_t *words, size_t count)
{
    if (channel.bits == 32) {
        memcpy(words, in, count * 4);
        return;
    }
    uint32_t largest = (1U << channel.bits) - 1;
    unsigned size = channel.bits == 24 ? 4 : channel.bits / 8;
    for (size_t i = 0; i < count; i++, in += size) {
        uint32_t word = 0;
        for (unsigned byte = 0; byte < channel.bits / 8; byte++)
            word |= (uint32_t)in[byte] << byte * 8;
        if (channel.numeric == FORMAT_UNORM)
            memcpy(&word, &(float){(float)((double)word / largest)}, 4);
        words[i] = word;
    }
}

static void narrow(struct format_component channel, const uint32_t *words, uint8_t *out,
                   size_t count)
{
    if (channel.bits == 32) {
        memcpy(out, words, count * 4);
        return;
    }
    uint32_t largest = (1U << channel.bits) - 1;
    unsigned size = channel.bits == 24 ? 4 : channel.bits / 8;
    for (size_t i = 0; i < count; i++) {
        uint32_t word = words[i];
        if (channel.numeric == FORMAT_UNORM) {
            float depth;
            memcpy(&depth, &word, 4);
            // NOLINTNEXTLINE(bugprone-incorrect-roundings): it is positive, and there is no libm
            word = depth > 0 ? (uint32_t)((double)MINIMUM(depth, 1) * largest + 0.5) : 0;
        }
        for (unsigned byte = 0; byte < size; byte++)
            *out++ = (uint8_t)(word >> byte * 8);
    }
}

// Moves a tile between the caller's data and the staging.
static void exchange(const struct job *job, VkRect2D tile, uint32_t *words)
{
    const struct subresource *subresource = job->subresource;
    size_t count = (size_t)tile.extent.width * job->channels;
    for (uint32_t sample = 0; sample < subresource->image.samples; sample++) {
        for (uint32_t y = 0; y < tile.extent.height; y++, words += count) {
            uint64_t row = (uint64_t)sample * subresource->extent.height + tile.offset.y + y;
            uint64_t at =
                (row * subresource->extent.width + tile.offset.x) * subresource->part->block_size;
            if (job->out)
                narrow(job->channel, words, job->out + at, count);
            else if (job->data)
                widen(job->channel, job->data + at, words, count);
            else
                memset(words, 0, count * 4);
        }
    }
}

static void copy_to_scratch(struct job *job, VkRect2D tile)
{
    struct batch *batch = job->batch;
    struct subresource *source = job->subresource;
    VkImageCopy region = {.srcSubresource = source->layers,
                          .srcOffset = {tile.offset.x, tile.offset.y, 0},
                          .dstSubresource = {source->image.aspect, 0, 0, 1},
                          .extent = {tile.extent.width, tile.extent.height, 1}};
    subresource_enter(source, batch, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL);
    scratch_enter(&job->scratch, batch, VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL);
    batch->vk.CmdCopyImage(batch->commands, source->image.image, source->layout, job->scratch.image,
                           job->scratch.layout, 1, &region);
}

static void copy_from_scratch(struct job *job, VkRect2D tile)
{
    struct batch *batch = job->batch;
    struct subresource *target = job->subresource;
    VkImageCopy region = {.srcSubresource = {target->image.aspect, 0, 0, 1},
                          .dstSubresource = target->layers,
                          .dstOffset = {tile.offset.x, tile.offset.y, 0},
                          .extent = {tile.extent.width, tile.extent.height, 1}};
    scratch_enter(&job->scratch, batch, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL);
    subresource_enter(target, batch, VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL);
    batch->vk.CmdCopyImage(batch->commands, job->scratch.image, job->scratch.layout,
                           target->image.image, target->layout, 1, &region);
}

static void bind_all(const struct job *job, VkPipelineBindPoint point,
                     const struct pipeline_constants *constants)
{
    struct batch *batch = job->batch;
    batch->vk.CmdBindPipeline(batch->commands, point, job->pipeline.handle);
    batch->vk.CmdBindDescriptorSets(batch->commands, point, job->pipelines->layout, 0, 1,
                                    &job->pipelines->set, 0, NULL);
    batch->vk.CmdPushConstants(batch->commands, job->pipelines->layout, PIPELINE_STAGES, 0,
                               sizeof(*constants), constants);
}

static void record_read(struct job *job, VkRect2D tile, struct pipeline_constants constants)
{
    struct batch *batch = job->batch;
    copy_to_scratch(job, tile);
    scratch_enter(&job->scratch, batch, VK_IMAGE_LAYOUT_GENERAL);
    bind_all(job, VK_PIPELINE_BIND_POINT_COMPUTE, &constants);
    batch->vk.CmdDispatch(batch->commands, (constants.width - 1) / PIPELINE_GROUP_SIZE + 1,
                          (constants.height - 1) / PIPELINE_GROUP_SIZE + 1, constants.samples);
}

static void record_write(struct job *job, VkRect2D tile, struct pipeline_constants constants)
{
    struct batch *batch = job->batch;
    // Lavapipe copies both depth and stencil when one is named, so the tile must hold the other.
    if (job->format->aspects == DEPTH_AND_STENCIL)
        copy_to_scratch(job, tile);
    scratch_enter(&job->scratch, batch, VK_IMAGE_LAYOUT_GENERAL);
    VkRenderPassBeginInfo begin = {.sType = VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO,
                                   .renderPass = job->pipeline.pass,
                                   .framebuffer = job->framebuffer,
                                   .renderArea = {{0, 0}, tile.extent},
                                   .clearValueCount = 1,
                                   .pClearValues = &(VkClearValue){.depthStencil = {0, 0}}};
    VkViewport viewport = {0, 0, (float)tile.extent.width, (float)tile.extent.height, 0, 1};
    batch->vk.CmdBeginRenderPass(batch->commands, &begin, VK_SUBPASS_CONTENTS_INLINE);
    batch->vk.CmdSetViewport(batch->commands, 0, 1, &viewport);
    batch->vk.CmdSetScissor(batch->commands, 0, 1, &begin.renderArea);
    bool is_stencil = job->pipeline.aspect == VK_IMAGE_ASPECT_STENCIL_BIT;
    for (; constants.pass < (is_stencil ? STENCIL_BITS : constants.samples); constants.pass++) {
        bind_all(job, VK_PIPELINE_BIND_POINT_GRAPHICS, &constants);
        batch->vk.CmdSetStencilWriteMask(batch->commands, VK_STENCIL_FRONT_AND_BACK,
                                         is_stencil ? 1U << constants.pass : 0);
        batch->vk.CmdDraw(batch->commands, 3, 1, 0, 0);
    }
    batch->vk.CmdEndRenderPass(batch->commands);
    copy_from_scratch(job, tile);
}

static VkResult move_tile(struct job *job, uint32_t x, uint32_t y)
{
    struct batch *batch = job->batch;
    VkExtent3D whole = job->subresource->extent;
    struct pipeline_constants constants = {.width = MINIMUM(job->largest.width, whole.width - x),
                                           .height = MINIMUM(job->largest.height, whole.height - y),
                                           .samples = job->subresource->image.samples,
                                           .channels = job->channels};
    VkRect2D tile = {{(int32_t)x, (int32_t)y}, {constants.width, constants.height}};
    uint64_t count = constants.width * constants.height * constants.samples * constants.channels;
    uint64_t offset;
    TRY(batch_reserve(batch, count * 4, &offset));
    constants.first_word = (uint32_t)(offset / 4);
    uint32_t *words = (uint32_t *)batch->mapped + constants.first_word;
    update_descriptors(job);
    if (job->out) {
        record_read(job, tile, constants);
    } else {
        exchange(job, tile, words);
        record_write(job, tile, constants);
    }
    subresource_leave(job->subresource, batch);
    TRY(batch_flush(batch));
    if (job->out)
        exchange(job, tile, words);
    return VK_SUCCESS;
}

static VkResult run(struct job job)
{
    if (!plan(&job))
        return VK_ERROR_FEATURE_NOT_PRESENT;
    struct batch *batch = job.batch;
    VkExtent3D whole = job.subresource->extent;
    VkResult result = make_objects(&job);
    for (uint32_t y = 0; y < whole.height; y += job.largest.height)
        for (uint32_t x = 0; result == VK_SUCCESS && x < whole.width; x += job.largest.width)
            result = move_tile(&job, x, y);
    batch->vk.DestroyFramebuffer(batch->setup.device, job.framebuffer, NULL);
    batch->vk.DestroyImageView(batch->setup.device, job.view, NULL);
    scratch_release(&job.scratch, batch);
    return result;
}

VkResult multisample_read(struct batch *batch, struct pipelines *pipelines,
                          struct subresource *source, uint8_t *out)
{
    return run(
        (struct job){.batch = batch, .pipelines = pipelines, .subresource = source, .out = out});
}

VkResult multisample_write(struct batch *batch, struct pipelines *pipelines,
                           struct subresource *target, const uint8_t *data)
{
    return run(
        (struct job){.batch = batch, .pipelines = pipelines, .subresource = target, .data = data});
}
