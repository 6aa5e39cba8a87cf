#include "replay/vulkan/pipeline/merged.h"

#include <string.h>

#include "replay/vulkan/blueprint.h"
#include "replay/vulkan/parts.h"
#include "vulkan/pipeline.h"

struct merged_cursor {
    size_t next; // step
    uint64_t event;
    uint64_t visit; // that of the replay since its last reset, at which edits may change the steps
    bool is_conditional;
    struct merged_bindings bindings;
    struct merged_settings dynamic;
};

#define PLACE(field) \
    offsetof(struct merged_settings, field), sizeof(((struct merged_settings *)0)->field)
// The command's arguments after its command buffer are the field's bytes.
#define PLAIN(state, command, field)                                      \
    {                                                                     \
        VK_DYNAMIC_STATE_##state, COMMAND_vkCmdSet##command, PLACE(field) \
    }
#define OTHER(state, field)                                   \
    {                                                         \
        VK_DYNAMIC_STATE_##state, COMMAND_COUNT, PLACE(field) \
    }

static const struct dynamic_field {
    VkDynamicState state;
    enum command_id command;
    size_t offset, size;
} dynamic_fields[] = {
    PLAIN(LINE_WIDTH, LineWidth, line_width),
    PLAIN(DEPTH_BIAS, DepthBias, bias),
    PLAIN(BLEND_CONSTANTS, BlendConstants, blend_constants),
    PLAIN(DEPTH_BOUNDS, DepthBounds, bounds),
    PLAIN(CULL_MODE, CullMode, cull),
    PLAIN(FRONT_FACE, FrontFace, front_face),
    PLAIN(PRIMITIVE_TOPOLOGY, PrimitiveTopology, topology),
    PLAIN(DEPTH_TEST_ENABLE, DepthTestEnable, tests_depth),
    PLAIN(DEPTH_WRITE_ENABLE, DepthWriteEnable, writes_depth),
    PLAIN(DEPTH_COMPARE_OP, DepthCompareOp, depth_compare),
    PLAIN(DEPTH_BOUNDS_TEST_ENABLE, DepthBoundsTestEnable, tests_bounds),
    PLAIN(STENCIL_TEST_ENABLE, StencilTestEnable, tests_stencil),
    PLAIN(RASTERIZER_DISCARD_ENABLE, RasterizerDiscardEnable, discards),
    PLAIN(DEPTH_BIAS_ENABLE, DepthBiasEnable, has_bias),
    PLAIN(PRIMITIVE_RESTART_ENABLE, PrimitiveRestartEnable, restarts),
    PLAIN(PATCH_CONTROL_POINTS_EXT, PatchControlPointsEXT, patch_points),
    PLAIN(LOGIC_OP_EXT, LogicOpEXT, logic),
    PLAIN(LOGIC_OP_ENABLE_EXT, LogicOpEnableEXT, has_logic),
    PLAIN(DEPTH_CLAMP_ENABLE_EXT, DepthClampEnableEXT, clamps_depth),
    PLAIN(POLYGON_MODE_EXT, PolygonModeEXT, polygon_mode),
    PLAIN(RASTERIZATION_SAMPLES_EXT, RasterizationSamplesEXT, samples),
    PLAIN(ALPHA_TO_COVERAGE_ENABLE_EXT, AlphaToCoverageEnableEXT, alpha_to_coverage),
    PLAIN(ALPHA_TO_ONE_ENABLE_EXT, AlphaToOneEnableEXT, alpha_to_one),
    OTHER(VIEWPORT, viewports),
    OTHER(VIEWPORT_WITH_COUNT, viewports),
    OTHER(VIEWPORT_WITH_COUNT, viewport_count),
    OTHER(SCISSOR, scissors),
    OTHER(SCISSOR_WITH_COUNT, scissors),
    OTHER(SCISSOR_WITH_COUNT, scissor_count),
    OTHER(STENCIL_COMPARE_MASK, compare_masks),
    OTHER(STENCIL_WRITE_MASK, write_masks),
    OTHER(STENCIL_REFERENCE, references),
    OTHER(STENCIL_OP, stencil),
    OTHER(VERTEX_INPUT_BINDING_STRIDE, strides),
    OTHER(VERTEX_INPUT_EXT, input),
    OTHER(VERTEX_INPUT_EXT, strides),
    OTHER(SAMPLE_MASK_EXT, sample_mask),
    OTHER(COLOR_BLEND_ENABLE_EXT, blends),
    OTHER(COLOR_BLEND_EQUATION_EXT, equations),
    OTHER(COLOR_WRITE_MASK_EXT, color_masks),
    OTHER(COLOR_WRITE_ENABLE_EXT, writes_color),
};

// Copies into an array as many items as it has room for.
#define PUT(array, first, count, items)                                                   \
    for (uint64_t i = 0; (items) && i < (count) && (first) + i < ARRAY_COUNT(array); i++) \
    (array)[(first) + i] = (items)[i]
#define PUT_FACES(array, mask, ...)  \
    for (unsigned i = 0; i < 2; i++) \
        if ((mask) >> i & 1)         \
    (array)[i] = (__VA_ARGS__)

static void set_input(struct merged_settings *settings, const struct vkCmdSetVertexInputEXT *given)
{
    struct merged_input *input = &settings->input;
    input->attribute_count = MINIMUM(given->vertexAttributeDescriptionCount, MERGED_VERTEX_LIMIT);
    for (uint32_t i = 0; i < input->attribute_count; i++) {
        const VkVertexInputAttributeDescription2EXT *each = &given->pVertexAttributeDescriptions[i];
        input->attributes[i] = (VkVertexInputAttributeDescription){each->location, each->binding,
                                                                   each->format, each->offset};
    }
    for (uint32_t i = 0; i < given->vertexBindingDescriptionCount; i++) {
        const VkVertexInputBindingDescription2EXT *each = &given->pVertexBindingDescriptions[i];
        if (each->binding >= MERGED_VERTEX_LIMIT)
            continue;
        settings->strides[each->binding] = each->stride;
        input->is_per_instance[each->binding] = each->inputRate;
        input->divisors[each->binding] = each->divisor;
    }
}

// False for a command that it does not know.
static bool set_dynamic(struct merged_settings *to, enum command_id id,
                        const union any_arguments *any)
{
    switch (id) {
    case COMMAND_vkCmdSetViewport:
        PUT(to->viewports, any->vkCmdSetViewport.firstViewport, any->vkCmdSetViewport.viewportCount,
            any->vkCmdSetViewport.pViewports);
        return true;
    case COMMAND_vkCmdSetViewportWithCount:
        to->viewport_count = any->vkCmdSetViewportWithCount.viewportCount;
        PUT(to->viewports, 0, to->viewport_count, any->vkCmdSetViewportWithCount.pViewports);
        return true;
    case COMMAND_vkCmdSetScissor:
        PUT(to->scissors, any->vkCmdSetScissor.firstScissor, any->vkCmdSetScissor.scissorCount,
            any->vkCmdSetScissor.pScissors);
        return true;
    case COMMAND_vkCmdSetScissorWithCount:
        to->scissor_count = any->vkCmdSetScissorWithCount.scissorCount;
        PUT(to->scissors, 0, to->scissor_count, any->vkCmdSetScissorWithCount.pScissors);
        return true;
    case COMMAND_vkCmdSetStencilCompareMask:
    case COMMAND_vkCmdSetStencilWriteMask:
    case COMMAND_vkCmdSetStencilReference: { // their parameters are laid out alike
        GIVEN(vkCmdSetStencilReference, (const void *)any);
        uint32_t *values = id == COMMAND_vkCmdSetStencilReference   ? to->references
                           : id == COMMAND_vkCmdSetStencilWriteMask ? to->write_masks
                                                                    : to->compare_masks;
        PUT_FACES(values, given->faceMask, given->reference);
        return true;
    }
    case COMMAND_vkCmdSetStencilOp: {
        GIVEN(vkCmdSetStencilOp, (const void *)any);
        PUT_FACES(to->stencil, given->faceMask,
                  (struct merged_stencil_operations){given->failOp, given->passOp,
                                                     given->depthFailOp, given->compareOp});
        return true;
    }
    case COMMAND_vkCmdSetVertexInputEXT:
        set_input(to, &any->vkCmdSetVertexInputEXT);
        return true;
    case COMMAND_vkCmdSetSampleMaskEXT: {
        GIVEN(vkCmdSetSampleMaskEXT, (const void *)any);
        to->sample_mask = given->pSampleMask && given->samples ? *given->pSampleMask : UINT32_MAX;
        return true;
    }
    case COMMAND_vkCmdSetColorBlendEnableEXT: {
        GIVEN(vkCmdSetColorBlendEnableEXT, (const void *)any);
        PUT(to->blends, given->firstAttachment, given->attachmentCount, given->pColorBlendEnables);
        return true;
    }
    case COMMAND_vkCmdSetColorBlendEquationEXT: {
        GIVEN(vkCmdSetColorBlendEquationEXT, (const void *)any);
        PUT(to->equations, given->firstAttachment, given->attachmentCount,
            given->pColorBlendEquations);
        return true;
    }
    case COMMAND_vkCmdSetColorWriteMaskEXT: {
        GIVEN(vkCmdSetColorWriteMaskEXT, (const void *)any);
        PUT(to->color_masks, given->firstAttachment, given->attachmentCount,
            given->pColorWriteMasks);
        return true;
    }
    case COMMAND_vkCmdSetColorWriteEnableEXT:
        PUT(to->writes_color, 0, any->vkCmdSetColorWriteEnableEXT.attachmentCount,
            any->vkCmdSetColorWriteEnableEXT.pColorWriteEnables);
        return true;
    default:
        ARRAY_EACH(field, dynamic_fields) {
            if (field->command != id)
                continue;
            uint64_t count;
            memcpy((char *)to + field->offset,
                   member_items(&command_table[id].shape->members[1], any, &count), field->size);
            return true;
        }
        return false;
    }
}

// The three commands that bind several buffers begin alike.
static void bind_buffers(struct merged_buffer *buffers, uint64_t limit,
                         const struct vkCmdBindVertexBuffers *given, const VkDeviceSize *sizes)
{
    for (uint64_t i = 0; i < given->bindingCount && given->firstBinding + i < limit; i++)
        buffers[given->firstBinding + i] = (struct merged_buffer){
            OBJECT(given->pBuffers[i]), given->pOffsets[i], sizes ? sizes[i] : VK_WHOLE_SIZE};
}

static void push_constants(struct merged_bindings *bindings, const struct vkCmdPushConstants *given)
{
    if ((uint64_t)given->offset + given->size > MERGED_CONSTANT_BYTES || !given->pValues)
        return;
    for (unsigned i = 0; i < MERGED_STAGE_LIMIT; i++)
        if (given->stageFlags >> i & 1)
            memcpy(bindings->constants[i] + given->offset, given->pValues, given->size);
}

static void follow(struct merged_cursor *cursor, enum command_id id, const void *arguments)
{
    const union any_arguments *given = arguments;
    struct merged_bindings *bindings = &cursor->bindings;
    switch (id) {
    case COMMAND_vkBeginCommandBuffer:
    case COMMAND_vkEndCommandBuffer:
        memset(bindings, 0, sizeof(*bindings));
        memset(&cursor->dynamic, 0, sizeof(cursor->dynamic));
        break;
    case COMMAND_vkCmdBindPipeline:
        *(given->vkCmdBindPipeline.pipelineBindPoint == VK_PIPELINE_BIND_POINT_COMPUTE
              ? &bindings->compute
              : &bindings->graphics) = OBJECT(given->vkCmdBindPipeline.pipeline);
        break;
    case COMMAND_vkCmdBindVertexBuffers:
        bind_buffers(bindings->vertices, MERGED_VERTEX_LIMIT, arguments, NULL);
        break;
    case COMMAND_vkCmdBindVertexBuffers2: {
        const struct vkCmdBindVertexBuffers2 *bound = arguments;
        bind_buffers(bindings->vertices, MERGED_VERTEX_LIMIT, arguments, bound->pSizes);
        PUT(cursor->dynamic.strides, bound->firstBinding, bound->bindingCount, bound->pStrides);
        break;
    }
    case COMMAND_vkCmdBindTransformFeedbackBuffersEXT:
        bind_buffers(bindings->feedback, MERGED_FEEDBACK_LIMIT, arguments,
                     given->vkCmdBindTransformFeedbackBuffersEXT.pSizes);
        break;
    case COMMAND_vkCmdBindIndexBuffer:
        bindings->indices =
            (struct merged_buffer){OBJECT(given->vkCmdBindIndexBuffer.buffer),
                                   given->vkCmdBindIndexBuffer.offset, VK_WHOLE_SIZE};
        bindings->index_type = given->vkCmdBindIndexBuffer.indexType;
        break;
    case COMMAND_vkCmdPushConstants:
        push_constants(bindings, arguments);
        break;
    case COMMAND_vkCmdBeginTransformFeedbackEXT:
    case COMMAND_vkCmdEndTransformFeedbackEXT:
        bindings->feeds_back = id == COMMAND_vkCmdBeginTransformFeedbackEXT;
        break;
    case COMMAND_vkCmdBeginConditionalRenderingEXT:
    case COMMAND_vkCmdEndConditionalRenderingEXT:
        cursor->is_conditional = id == COMMAND_vkCmdBeginConditionalRenderingEXT;
        break;
    default:
        if (command_table[id].flags & COMMAND_SETS_STATE &&
            !strncmp(command_table[id].name, "vkCmdSet", 8) &&
            !set_dynamic(&cursor->dynamic, id, given))
            bindings->others[id] = arguments;
    }
}

static void take_input(struct merged_settings *to, const VkGraphicsPipelineCreateInfo *info)
{
    if (info->pInputAssemblyState) {
        to->topology = info->pInputAssemblyState->topology;
        to->restarts = info->pInputAssemblyState->primitiveRestartEnable;
    }
    const VkPipelineVertexInputStateCreateInfo *given = info->pVertexInputState;
    if (!given)
        return;
    to->input.attribute_count =
        MINIMUM(given->vertexAttributeDescriptionCount, MERGED_VERTEX_LIMIT);
    PUT(to->input.attributes, 0, to->input.attribute_count, given->pVertexAttributeDescriptions);
    for (uint32_t i = 0; i < given->vertexBindingDescriptionCount; i++) {
        const VkVertexInputBindingDescription *each = &given->pVertexBindingDescriptions[i];
        if (each->binding >= MERGED_VERTEX_LIMIT)
            continue;
        to->strides[each->binding] = each->stride;
        to->input.is_per_instance[each->binding] = each->inputRate;
        to->input.divisors[each->binding] = 1;
    }
    const VkPipelineVertexInputDivisorStateCreateInfoEXT *divisors =
        CHAINED(given->pNext, PIPELINE_VERTEX_INPUT_DIVISOR_STATE_CREATE_INFO_EXT);
    for (uint32_t i = 0; divisors && i < divisors->vertexBindingDivisorCount; i++)
        if (divisors->pVertexBindingDivisors[i].binding < MERGED_VERTEX_LIMIT)
            to->input.divisors[divisors->pVertexBindingDivisors[i].binding] =
                divisors->pVertexBindingDivisors[i].divisor;
}

static void take_rasterizer(struct merged *merged, const VkGraphicsPipelineCreateInfo *info)
{
    struct merged_settings *to = &merged->settings;
    const VkPipelineViewportStateCreateInfo *views = info->pViewportState;
    const VkPipelineRasterizationStateCreateInfo *given = info->pRasterizationState;
    if (info->pTessellationState) {
        merged->tessellation_chain = info->pTessellationState->pNext;
        to->patch_points = info->pTessellationState->patchControlPoints;
    }
    if (views) {
        merged->viewport_chain = views->pNext;
        to->viewport_count = views->viewportCount;
        to->scissor_count = views->scissorCount;
        PUT(to->viewports, 0, views->viewportCount, views->pViewports);
        PUT(to->scissors, 0, views->scissorCount, views->pScissors);
    }
    if (!given)
        return;
    merged->rasterizer_chain = given->pNext;
    to->clamps_depth = given->depthClampEnable;
    to->discards = given->rasterizerDiscardEnable;
    to->polygon_mode = given->polygonMode;
    to->cull = given->cullMode;
    to->front_face = given->frontFace;
    to->has_bias = given->depthBiasEnable;
    to->bias[0] = given->depthBiasConstantFactor;
    to->bias[1] = given->depthBiasClamp;
    to->bias[2] = given->depthBiasSlopeFactor;
    to->line_width = given->lineWidth;
}

static void take_tests(struct merged_settings *to,
                       const VkPipelineDepthStencilStateCreateInfo *given)
{
    to->tests_depth = given->depthTestEnable;
    to->writes_depth = given->depthWriteEnable;
    to->depth_compare = given->depthCompareOp;
    to->tests_bounds = given->depthBoundsTestEnable;
    to->tests_stencil = given->stencilTestEnable;
    to->bounds[0] = given->minDepthBounds;
    to->bounds[1] = given->maxDepthBounds;
    for (unsigned i = 0; i < 2; i++) {
        const VkStencilOpState *face = i ? &given->back : &given->front;
        to->stencil[i] = (struct merged_stencil_operations){face->failOp, face->passOp,
                                                            face->depthFailOp, face->compareOp};
        to->compare_masks[i] = face->compareMask;
        to->write_masks[i] = face->writeMask;
        to->references[i] = face->reference;
    }
}

static void take_multisample(struct merged *merged,
                             const VkPipelineMultisampleStateCreateInfo *given)
{
    struct merged_settings *to = &merged->settings;
    merged->multisample_chain = given->pNext;
    to->samples = given->rasterizationSamples;
    to->sample_mask = given->pSampleMask && to->samples ? *given->pSampleMask : UINT32_MAX;
    to->shades_samples = given->sampleShadingEnable;
    to->least_shading = given->minSampleShading;
    to->alpha_to_coverage = given->alphaToCoverageEnable;
    to->alpha_to_one = given->alphaToOneEnable;
}

static void take_blend(struct merged *merged, const VkPipelineColorBlendStateCreateInfo *given)
{
    struct merged_settings *to = &merged->settings;
    const VkPipelineColorWriteCreateInfoEXT *writes =
        CHAINED(given->pNext, PIPELINE_COLOR_WRITE_CREATE_INFO_EXT);
    merged->blend_chain = given->pNext;
    to->has_logic = given->logicOpEnable;
    to->logic = given->logicOp;
    memcpy(to->blend_constants, given->blendConstants, sizeof(to->blend_constants));
    if (writes)
        PUT(to->writes_color, 0, writes->attachmentCount, writes->pColorWriteEnables);
    for (uint32_t i = 0;
         given->pAttachments && i < MINIMUM(given->attachmentCount, PIPELINE_COLOR_TARGETS); i++) {
        const VkPipelineColorBlendAttachmentState *each = &given->pAttachments[i];
        to->blends[i] = each->blendEnable;
        to->color_masks[i] = each->colorWriteMask;
        to->equations[i] = (VkColorBlendEquationEXT){
            each->srcColorBlendFactor, each->dstColorBlendFactor, each->colorBlendOp,
            each->srcAlphaBlendFactor, each->dstAlphaBlendFactor, each->alphaBlendOp};
    }
}

static void take_stage(struct merged *merged, const VkPipelineShaderStageCreateInfo *info)
{
    const VkShaderModuleCreateInfo *code = blueprint_code(info);
    unsigned bit = (unsigned)__builtin_ffs((int)info->stage) - 1;
    if (bit < MERGED_STAGE_LIMIT && code)
        merged->stages[bit] = (struct merged_stage){info, code};
}

struct folding {
    struct merged *merged;
    uint64_t dynamic; // a bit for each of `dynamic_fields` that the pipeline leaves to commands
};

static void take_parts(const VkGraphicsPipelineCreateInfo *info, unsigned parts, void *context)
{
    struct folding *folding = context;
    struct merged *merged = folding->merged;
    merged->layout = OBJECT(info->layout) ?: merged->layout;
    for (uint32_t i = 0; info->pStages && i < info->stageCount; i++)
        if (parts & parts_of_stage(info->pStages[i].stage))
            take_stage(merged, &info->pStages[i]);
    if (parts & PART_INPUT)
        take_input(&merged->settings, info);
    if (parts & PART_GEOMETRY)
        take_rasterizer(merged, info);
    if (parts & PART_FRAGMENT && info->pDepthStencilState)
        take_tests(&merged->settings, info->pDepthStencilState);
    if (parts & (PART_FRAGMENT | PART_OUTPUT) && info->pMultisampleState)
        take_multisample(merged, info->pMultisampleState);
    if (parts & PART_OUTPUT && info->pColorBlendState)
        take_blend(merged, info->pColorBlendState);
    ARRAY_EACH(field, dynamic_fields)
        if (parts & parts_of_state(field->state) && pipeline_is_dynamic(info, field->state))
            folding->dynamic |= UINT64_C(1) << (field - dynamic_fields);
}

void merged_find(struct replay *replay, uint64_t event, struct merged *merged)
{
    if (!replay->merged_cursor)
        replay->merged_cursor = arena_allocate(&replay->arena, sizeof(struct merged_cursor));
    struct merged_cursor *cursor = replay->merged_cursor;
    if (cursor->event > event || cursor->visit != replay->execution.visit)
        memset(cursor, 0, sizeof(*cursor));
    cursor->event = event;
    cursor->visit = replay->execution.visit;
    for (; cursor->next < replay->steps.count; cursor->next++) {
        const struct step *step = &replay->steps.items[cursor->next];
        if (step->event > event || (step->event == event && step->call->flags & CALL_HIDDEN))
            break;
        if (step->arguments && command_table[step->id].flags & COMMAND_RECORDED)
            follow(cursor, command_table[step->id].canonical, step->arguments);
    }
    const struct step *last = cursor->next ? &replay->steps.items[cursor->next - 1] : NULL;
    *merged = (struct merged){
        .step = last && last->event == event ? last : NULL,
        .steps_before = cursor->next,
        .bindings = &cursor->bindings,
        .is_conditional = cursor->is_conditional,
        .settings = {.samples = 1, .sample_mask = UINT32_MAX, .line_width = 1},
    };
    ARRAY_EACH(writes, merged->settings.writes_color)
        *writes = true;
    const struct object *compute = cursor->bindings.compute;
    if (compute && compute->info && compute->created_by == COMMAND_vkCreateComputePipelines)
        take_stage(merged, &((const VkComputePipelineCreateInfo *)compute->info)->stage);
    struct folding folding = {merged, 0};
    parts_visit(cursor->bindings.graphics, take_parts, &folding);
    ARRAY_EACH(field, dynamic_fields)
        if (!cursor->bindings.graphics || folding.dynamic >> (field - dynamic_fields) & 1)
            memcpy((char *)&merged->settings + field->offset,
                   (const char *)&cursor->dynamic + field->offset, field->size);
}

bool merged_depth_starts_at_zero(const struct merged *merged)
{
    const struct vkCmdSetDepthClipNegativeOneToOneEXT *set =
        merged->bindings->others[COMMAND_vkCmdSetDepthClipNegativeOneToOneEXT];
    const VkPipelineViewportDepthClipControlCreateInfoEXT *fixed =
        CHAINED(merged->viewport_chain, PIPELINE_VIEWPORT_DEPTH_CLIP_CONTROL_CREATE_INFO_EXT);
    if (set && pipeline_is_dynamic(merged->bindings->graphics->info,
                                   VK_DYNAMIC_STATE_DEPTH_CLIP_NEGATIVE_ONE_TO_ONE_EXT))
        return !set->negativeOneToOne;
    return !fixed || !fixed->negativeOneToOne;
}
