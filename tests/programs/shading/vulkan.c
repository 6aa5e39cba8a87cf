/* See steps.h. Shaders are SPIR-V, and each step is a batch of its own. */

#include "buffer.h"
#include "commands.h"
#include "descriptor.h"
#include "pass.h"
#include "pipeline.h"
#include "steps.h"

#include <string.h>

static struct {
    struct image color, depth;
    struct pass pass;
    VkBuffer vertices;
    VkDescriptorSetLayout layout;
    VkDescriptorSet set;
} scene;

static VkBuffer load_buffer(VkBufferUsageFlags usage, const char *name)
{
    struct contents contents = steps_read_file(name);
    VkBuffer buffer = buffer_create_filled(contents.size, usage, contents.bytes).handle;
    DEVICE_NAME(BUFFER, buffer, name);
    free(contents.bytes);
    return buffer;
}

static void bind_images(void)
{
    static const float zeros[TEXTURE_SIDE * TEXTURE_SIDE * 4];
    const VkImageUsageFlags filled = VK_IMAGE_USAGE_TRANSFER_DST_BIT;
    struct image texture = image_create((struct image){.usage = filled | VK_IMAGE_USAGE_SAMPLED_BIT,
                                                       .size = TEXTURE_SIDE,
                                                       .levels = TEXTURE_LEVELS});
    struct image image = image_create((struct image){.usage = filled | VK_IMAGE_USAGE_STORAGE_BIT,
                                                     .format = VK_FORMAT_R32G32B32A32_SFLOAT,
                                                     .size = TEXTURE_SIDE});
    struct contents texels = steps_read_file("texels");
    for (size_t level = 0, side = TEXTURE_SIDE, at = 0; side; at += side * side * 4, side /= 2)
        image_upload(&texture, (uint32_t)level++, texels.bytes + at, side * side * 4);
    free(texels.bytes);
    image_upload(&image, 0, zeros, sizeof(zeros));
    descriptor_write_image(scene.set, 3, STORAGE_IMAGE, &image);

    VkSamplerCreateInfo filtering = {.sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
                                     .magFilter = VK_FILTER_LINEAR,
                                     .minFilter = VK_FILTER_LINEAR,
                                     .mipmapMode = VK_SAMPLER_MIPMAP_MODE_LINEAR,
                                     .maxLod = VK_LOD_CLAMP_NONE};
    VkDescriptorImageInfo sampled = {.imageView = texture.view, .imageLayout = texture.layout};
    CHECK(vkCreateSampler(device.handle, &filtering, NULL, &sampled.sampler));
    VkWriteDescriptorSet write = descriptor_describe_write(scene.set, 2, TEXTURE);
    write.pImageInfo = &sampled;
    vkUpdateDescriptorSets(device.handle, 1, &write, 0, NULL);
}

static void make_target(VkSampleCountFlagBits samples)
{
    scene.color = image_create(
        (struct image){.usage = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT, .samples = samples});
    scene.depth = image_create_depth(samples);
    struct pass_description description = {.color = &scene.color, .depth = &scene.depth};
    VkCommandBuffer commands = commands_begin_once();
    pass_begin(commands, pass_create(description), 0, VK_SUBPASS_CONTENTS_INLINE);
    vkCmdEndRenderPass(commands);
    commands_finish_once(commands);
    description.start = PASS_KEEPS;
    scene.pass = pass_create(description);
}

void shade_set_up(const char *api, int samples)
{
    REQUIRE(!strcmp(api, "vulkan"));
    device_find(NEED_VULKAN_1_1 | NEED_DEBUG_UTILS | NEED_LATER_STAGES | NEED_STORES_AND_CLIPPING,
                NULL);
    device_open(false);
    scene.layout = DESCRIPTOR_LAYOUT(VK_SHADER_STAGE_ALL, UNIFORM_BUFFER, STORAGE_BUFFER, TEXTURE,
                                     STORAGE_IMAGE);
    scene.set = descriptor_allocate(scene.layout);
    scene.vertices = load_buffer(VK_BUFFER_USAGE_VERTEX_BUFFER_BIT, "vertices");
    descriptor_write_buffer(scene.set, 0, UNIFORM_BUFFER,
                            load_buffer(VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT, "uniforms"));
    descriptor_write_buffer(scene.set, 1, STORAGE_BUFFER,
                            load_buffer(VK_BUFFER_USAGE_STORAGE_BUFFER_BIT, "storage"));
    bind_images();
    make_target((VkSampleCountFlagBits)samples);
}

/* Specialisation constant 0 is 7. */
static VkPipelineShaderStageCreateInfo make_stage(const struct settings *settings, enum stage stage)
{
    static const int32_t seven = 7;
    static const VkSpecializationMapEntry entry = {.size = sizeof(seven)};
    static const VkSpecializationInfo constants = {1, &entry, sizeof(seven), &seven};
    VkShaderModuleCreateInfo code = {.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                     .codeSize = settings->shaders[stage].size,
                                     .pCode = (const uint32_t *)settings->shaders[stage].bytes};
    VkPipelineShaderStageCreateInfo info = {.sType =
                                                VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                                            .stage = (VkShaderStageFlagBits)(1U << stage),
                                            .pName = "main",
                                            .pSpecializationInfo = &constants};
    CHECK(vkCreateShaderModule(device.handle, &code, NULL, &info.module));
    return info;
}

static VkCommandBuffer begin_with(const struct settings *settings, const struct pipeline *pipeline)
{
    const float *tint = settings->tint;
    VkCommandBuffer commands = commands_begin_once();
    commands_barrier(commands);
    pipeline_bind(commands, pipeline, scene.set);
    pipeline_push(commands, pipeline, (struct push){.tint = {tint[0], tint[1], tint[2], tint[3]}});
    return commands;
}

static struct pipeline make_pipeline(const struct settings *settings, int topology)
{
    static const VkVertexInputBindingDescription binding = {.stride = VERTEX_SIZE};
    static const VkVertexInputAttributeDescription attributes[] = {
        {0, 0, VK_FORMAT_R32G32B32A32_SFLOAT, 0}, {1, 0, VK_FORMAT_R32G32B32A32_SFLOAT, 16}};
    static const VkPipelineTessellationStateCreateInfo patches = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_TESSELLATION_STATE_CREATE_INFO,
        .patchControlPoints = PATCH_SIZE};
    struct pipeline_draft draft;
    pipeline_draft(&draft, (struct pipeline_description){.fragment = "tint.frag",
                                                         .set_layout = scene.layout,
                                                         .pass = scene.pass.handle,
                                                         .samples = scene.color.samples,
                                                         .has_vertices = true,
                                                         .tests_depth = settings->tests_depth});
    VkPipelineShaderStageCreateInfo stages[STAGE_COUNT];
    draft.info.stageCount = 0;
    for (enum stage stage = 0; stage <= STAGE_FRAGMENT; stage++)
        if (settings->shaders[stage].bytes)
            stages[draft.info.stageCount++] = make_stage(settings, stage);
    draft.info.pStages = stages;
    draft.info.pTessellationState = &patches;
    draft.input.pVertexBindingDescriptions = &binding;
    draft.input.pVertexAttributeDescriptions = attributes;
    draft.assembly.topology = (VkPrimitiveTopology)topology;
    draft.rasterization.cullMode = settings->culls ? VK_CULL_MODE_BACK_BIT : VK_CULL_MODE_NONE;
    return pipeline_finish(&draft);
}

/* The viewport is turned over, so that a picture is the same as GL's. */
void shade_draw(const struct settings *settings, struct draw draw)
{
    struct pipeline pipeline = make_pipeline(settings, draw.topology);
    VkCommandBuffer commands = begin_with(settings, &pipeline);
    pass_begin(commands, scene.pass, 0, VK_SUBPASS_CONTENTS_INLINE);
    vkCmdSetViewport(commands, 0, 1,
                     &(VkViewport){0, TARGET_SIDE, TARGET_SIDE, -TARGET_SIDE, 0, 1});
    vkCmdBindVertexBuffers(commands, 0, 1, &scene.vertices, &(VkDeviceSize){0});
    vkCmdDraw(commands, (uint32_t)draw.count, (uint32_t)draw.instances, (uint32_t)draw.first,
              (uint32_t)draw.first_instance);
    vkCmdEndRenderPass(commands);
    commands_finish_once(commands);
}

void shade_dispatch(const struct settings *settings, const int groups[3])
{
    VkPipelineLayoutCreateInfo layout = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
        .setLayoutCount = 1,
        .pSetLayouts = &scene.layout,
        .pushConstantRangeCount = 1,
        .pPushConstantRanges = &(VkPushConstantRange){PUSH_STAGES, 0, sizeof(struct push)}};
    struct pipeline pipeline = {.bind_point = VK_PIPELINE_BIND_POINT_COMPUTE};
    CHECK(vkCreatePipelineLayout(device.handle, &layout, NULL, &pipeline.layout));
    VkComputePipelineCreateInfo info = {.sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
                                        .stage = make_stage(settings, STAGE_COMPUTE),
                                        .layout = pipeline.layout};
    CHECK(
        vkCreateComputePipelines(device.handle, VK_NULL_HANDLE, 1, &info, NULL, &pipeline.handle));
    VkCommandBuffer commands = begin_with(settings, &pipeline);
    vkCmdDispatch(commands, (uint32_t)groups[0], (uint32_t)groups[1], (uint32_t)groups[2]);
    commands_finish_once(commands);
}

void shade_finish(void)
{
    CHECK(vkDeviceWaitIdle(device.handle));
}
