#include "replay/vulkan/mesh/tap.h"

#include <string.h>

#include "replay/vulkan/make.h"
#include "replay/vulkan/memory.h"
#include "replay/vulkan/scope.h"

enum {
    STAGES = EDIT_STAGE_GEOMETRY + 1, // in the order of Vulkan's bits
    COUNTER_ROOM = 16,
};

// The driver's objects for one run. The buffer holds a counter, the draws' arguments, their
// indices, and then the rows.
struct rig {
    struct replay *replay;
    const struct device *device;
    const struct tap *tap;
    VkShaderModule modules[STAGES];
    VkRenderPass pass;
    VkFramebuffer framebuffer;
    VkPipeline pipeline;
    VkBuffer buffer;
    VkDeviceMemory memory;
    struct bytes head; // all before the rows
    uint64_t rows_size;
};

#define CREATE(rig, Kind, info, out)                                                         \
    replay_check((rig)->replay,                                                              \
                 MAKE(out, (rig)->device->call.vkCreate##Kind, (rig)->device->handle, info), \
                 "making what takes the vertices")

static bool make_pass_of_nothing(struct rig *rig)
{
    VkSubpassDescription subpass = {0};
    VkRenderPassCreateInfo pass = {VK_STRUCTURE_TYPE_RENDER_PASS_CREATE_INFO, .subpassCount = 1,
                                   .pSubpasses = &subpass};
    if (!CREATE(rig, RenderPass, &pass, &rig->pass))
        return false;
    VkFramebufferCreateInfo framebuffer = {VK_STRUCTURE_TYPE_FRAMEBUFFER_CREATE_INFO,
                                           .renderPass = rig->pass, .width = 1, .height = 1,
                                           .layers = 1};
    return CREATE(rig, Framebuffer, &framebuffer, &rig->framebuffer);
}

static bool make_stages(struct rig *rig, VkPipelineShaderStageCreateInfo *stages, uint32_t *count)
{
    for (uint32_t i = 0; i <= rig->tap->stage; i++) {
        const struct merged_stage *stage = &rig->tap->state->stages[i];
        if (!stage->info)
            continue;
        struct bytes code = {0};
        if (i == rig->tap->stage)
            patch_feedback(&rig->tap->batch, i == EDIT_STAGE_VERTEX, &code);
        else
            bytes_append(&code, stage->code->pCode, stage->code->codeSize);
        VkShaderModuleCreateInfo module = {VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                           .codeSize = code.size, .pCode = (void *)code.data};
        bool is_made = CREATE(rig, ShaderModule, &module, &rig->modules[i]);
        bytes_release(&code);
        if (!is_made)
            return false;
        stages[(*count)++] = (VkPipelineShaderStageCreateInfo){
            VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO, .stage = stage->info->stage,
            .module = rig->modules[i], .pName = stage->info->pName,
            .pSpecializationInfo = stage->info->pSpecializationInfo};
    }
    return true;
}

struct vertex_input {
    VkPipelineVertexInputStateCreateInfo info;
    VkPipelineVertexInputDivisorStateCreateInfoEXT chain;
    VkVertexInputBindingDescription bindings[MERGED_VERTEX_LIMIT];
    VkVertexInputBindingDivisorDescriptionEXT divisors[MERGED_VERTEX_LIMIT];
};

static bool is_read(const struct merged_input *input, uint32_t binding)
{
    for (uint32_t i = 0; i < input->attribute_count; i++)
        if (input->attributes[i].binding == binding)
            return true;
    return false;
}

static void describe_input(const struct merged_settings *settings, struct vertex_input *out)
{
    const struct merged_input *input = &settings->input;
    out->info = (VkPipelineVertexInputStateCreateInfo){
        VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO,
        .pVertexBindingDescriptions = out->bindings,
        .vertexAttributeDescriptionCount = input->attribute_count,
        .pVertexAttributeDescriptions = input->attributes};
    out->chain = (VkPipelineVertexInputDivisorStateCreateInfoEXT){
        VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_DIVISOR_STATE_CREATE_INFO_EXT,
        .pVertexBindingDivisors = out->divisors};
    for (uint32_t i = 0; i < MERGED_VERTEX_LIMIT; i++) {
        if (!is_read(input, i))
            continue;
        out->bindings[out->info.vertexBindingDescriptionCount++] =
            (VkVertexInputBindingDescription){i, settings->strides[i], input->is_per_instance[i]};
        if (!input->is_per_instance[i] || input->divisors[i] == 1)
            continue;
        out->divisors[out->chain.vertexBindingDivisorCount++] =
            (VkVertexInputBindingDivisorDescriptionEXT){i, input->divisors[i]};
        out->info.pNext = &out->chain;
    }
}

// None of its state is dynamic.
static bool make_pipeline(struct rig *rig)
{
    const struct merged *state = rig->tap->state;
    VkPipelineShaderStageCreateInfo stages[STAGES];
    uint32_t stage_count = 0;
    struct vertex_input input;
    describe_input(&state->settings, &input);
    if (!state->layout)
        return FAIL(rig->replay->error, ERROR_UNSUPPORTED, "The draw's pipeline has no layout.");
    if (!make_object(rig->replay, state->layout) || !make_stages(rig, stages, &stage_count))
        return false;
    VkPipelineInputAssemblyStateCreateInfo assembly = {
        VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
        .topology = rig->tap->stage ? state->settings.topology : VK_PRIMITIVE_TOPOLOGY_POINT_LIST,
        .primitiveRestartEnable = rig->tap->stage && state->settings.restarts};
    VkPipelineTessellationStateCreateInfo tessellation = {
        VK_STRUCTURE_TYPE_PIPELINE_TESSELLATION_STATE_CREATE_INFO, state->tessellation_chain,
        .patchControlPoints = state->settings.patch_points};
    VkPipelineRasterizationStateCreateInfo rasterizer = {
        VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO,
        .rasterizerDiscardEnable = VK_TRUE, .lineWidth = 1};
    VkPipelineMultisampleStateCreateInfo multisample = {
        VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
        .rasterizationSamples = VK_SAMPLE_COUNT_1_BIT};
    VkGraphicsPipelineCreateInfo info = {
        VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
        .stageCount = stage_count,
        .pStages = stages,
        .pVertexInputState = &input.info,
        .pInputAssemblyState = &assembly,
        .pTessellationState = rig->modules[EDIT_STAGE_TESS_EVALUATION] ? &tessellation : NULL,
        .pRasterizationState = &rasterizer,
        .pMultisampleState = &multisample,
        .layout = HANDLE(VkPipelineLayout, state->layout),
        .renderPass = rig->pass};
    rig->replay->progress->steps++;
    return replay_check(rig->replay,
                        rig->device->call.vkCreateGraphicsPipelines(
                            rig->device->handle, VK_NULL_HANDLE, 1, &info, NULL, &rig->pipeline),
                        "making a pipeline that gives its vertices");
}

// Indices are widened to 32 bits. A list of points may not restart, so it loses those that would.
static void lay_out(struct rig *rig)
{
    const struct mesh_draw *draw = rig->tap->draw;
    VECTOR(uint32_t) indices = {0};
    uint64_t place = 0;
    // Lavapipe 22.3 ignores where indices are bound from in an indirect draw.
    uint32_t before = COUNTER_ROOM / sizeof(uint32_t) + 5 * (uint32_t)draw->parts.count;
    memset(bytes_extend(&rig->head, COUNTER_ROOM), 0, COUNTER_ROOM);
    VECTOR_EACH(part, &draw->parts) {
        uint32_t first = (uint32_t)indices.count;
        for (uint32_t i = 0; draw->index_size && i < part->count; i++) {
            uint32_t index = mesh_draw_index(draw, place++);
            if (index != draw->restart || rig->tap->stage)
                VECTOR_PUSH(&indices, index == draw->restart ? UINT32_MAX : index);
        }
        uint32_t instances = MINIMUM(part->instances, rig->tap->instances);
        uint32_t plain[5] = {part->count, instances, part->first, part->first_instance};
        uint32_t indexed[5] = {(uint32_t)indices.count - first, instances, before + first,
                               (uint32_t)part->base_vertex, part->first_instance};
        bytes_append(&rig->head, draw->index_size ? indexed : plain, sizeof(plain));
    }

    bytes_append(&rig->head, indices.items, indices.count * sizeof(uint32_t));
    while (rig->head.size % COUNTER_ROOM)
        bytes_append(&rig->head, "", 1);
    VECTOR_RELEASE(&indices);
}

static bool make_buffer(struct rig *rig)
{
    const struct device *device = rig->device;
    const struct batch *batch = &rig->tap->batch;
    lay_out(rig);
    rig->rows_size = rig->tap->room * batch_offset(batch, batch->end);
    VkBufferCreateInfo info = {
        VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, .size = rig->head.size + rig->rows_size,
        .usage = VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT |
                 VK_BUFFER_USAGE_INDEX_BUFFER_BIT | VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT |
                 VK_BUFFER_USAGE_TRANSFORM_FEEDBACK_BUFFER_BIT_EXT |
                 VK_BUFFER_USAGE_TRANSFORM_FEEDBACK_COUNTER_BUFFER_BIT_EXT};
    if (!CREATE(rig, Buffer, &info, &rig->buffer))
        return false;
    VkMemoryRequirements needs;
    device->call.vkGetBufferMemoryRequirements(device->handle, rig->buffer, &needs);
    rig->memory = memory_allocate_like(rig->replay, device, needs,
                                       VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT, NULL, NULL);
    if (!rig->memory)
        return false;
    VkResult result = device->call.vkBindBufferMemory(device->handle, rig->buffer, rig->memory, 0);
    result = result
                 ?: transfer_write_buffer(device->transfer, rig->buffer, 0, rig->head.size,
                                          rig->head.data);
    // What a shader leaves unwritten must not depend on what the memory held.
    result = result
                 ?: transfer_write_buffer(device->transfer, rig->buffer, rig->head.size,
                                          rig->rows_size, NULL);
    return replay_check(rig->replay, result ?: transfer_flush(device->transfer),
                        "filling a buffer");
}

static bool bind_resources(struct rig *rig)
{
    const struct device *device = rig->device;
    const struct merged *state = rig->tap->state;
    VECTOR_EACH(setting, scope_settings(rig->replay->scope))
        if ((setting->id == COMMAND_vkCmdBindDescriptorSets ||
             setting->id == COMMAND_vkCmdPushDescriptorSetKHR ||
             setting->id == COMMAND_vkCmdPushConstants) &&
            !make_command(rig->replay, setting->id, setting->arguments))
            return false;
    for (uint32_t i = 0; i < MERGED_VERTEX_LIMIT; i++) {
        const struct merged_buffer *bound = &state->bindings->vertices[i];
        if (!bound->buffer || !is_read(&state->settings.input, i))
            continue;
        if (!make_object(rig->replay, bound->buffer))
            return false;
        device->call.vkCmdBindVertexBuffers(
            device->commands, i, 1, &(VkBuffer){HANDLE(VkBuffer, bound->buffer)}, &bound->offset);
    }
    return true;
}

static void record_draws(const struct rig *rig)
{
    const union vulkan_functions *call = &rig->device->call;
    VkCommandBuffer commands = rig->device->commands;
    const struct mesh_draw *draw = rig->tap->draw;
    uint32_t words[5];
    memcpy(words, rig->head.data + COUNTER_ROOM, sizeof(words));
    if (draw->index_size)
        call->vkCmdBindIndexBuffer(commands, rig->buffer, 0, VK_INDEX_TYPE_UINT32);
    // As one command, so that each draw keeps its number.
    if (draw->parts.count > 1)
        (draw->index_size ? call->vkCmdDrawIndexedIndirect : call->vkCmdDrawIndirect)(
            commands, rig->buffer, COUNTER_ROOM, (uint32_t)draw->parts.count, sizeof(words));
    else if (draw->index_size)
        call->vkCmdDrawIndexed(commands, words[0], words[1], words[2], (int32_t)words[3], words[4]);
    else
        call->vkCmdDraw(commands, words[0], words[1], words[2], words[3]);
}

static bool run(struct rig *rig)
{
    struct device *device = rig->replay->device;
    const union vulkan_functions *call = &device->call;
    if (!device_record(rig->replay, device) || !bind_resources(rig))
        return false;
    VkCommandBuffer commands = device->commands;
    VkRenderPassBeginInfo begin = {VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO,
                                   .renderPass = rig->pass, .framebuffer = rig->framebuffer,
                                   .renderArea.extent = {1, 1}};
    call->vkCmdBeginRenderPass(commands, &begin, VK_SUBPASS_CONTENTS_INLINE);
    call->vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, rig->pipeline);
    call->vkCmdBindTransformFeedbackBuffersEXT(commands, 0, 1, &rig->buffer,
                                               &(VkDeviceSize){rig->head.size}, &rig->rows_size);
    call->vkCmdBeginTransformFeedbackEXT(commands, 0, 0, NULL, NULL);
    record_draws(rig);
    call->vkCmdEndTransformFeedbackEXT(commands, 0, 1, &rig->buffer, &(VkDeviceSize){0});
    call->vkCmdEndRenderPass(commands);
    return device_flush(rig->replay, device);
}

static bool read_rows(const struct rig *rig, struct bytes *rows)
{
    struct transfer *transfer = rig->device->transfer;
    uint32_t written = 0;
    VkResult result = transfer_read_buffer(transfer, rig->buffer, 0, sizeof(written), &written);
    uint64_t size = MINIMUM(written, rig->rows_size);
    rows->size = 0;
    if (!result && size)
        result = transfer_read_buffer(transfer, rig->buffer, rig->head.size, size,
                                      bytes_extend(rows, size));
    return replay_check(rig->replay, result, "reading vertices");
}

bool tap_run(struct replay *replay, const struct tap *tap, struct bytes *rows)
{
    struct device *device = replay->device;
    struct rig rig = {replay, device, .tap = tap};
    bool worked = make_pass_of_nothing(&rig) && make_pipeline(&rig) && make_buffer(&rig) &&
                  run(&rig) && read_rows(&rig, rows);
    if (!worked)
        device_abandon(device);
    device->call.vkDestroyPipeline(device->handle, rig.pipeline, NULL);
    ARRAY_EACH(module, rig.modules)
        device->call.vkDestroyShaderModule(device->handle, *module, NULL);
    device->call.vkDestroyFramebuffer(device->handle, rig.framebuffer, NULL);
    device->call.vkDestroyRenderPass(device->handle, rig.pass, NULL);
    device->call.vkDestroyBuffer(device->handle, rig.buffer, NULL);
    device->call.vkFreeMemory(device->handle, rig.memory, NULL);
    bytes_release(&rig.head);
    return worked;
}
