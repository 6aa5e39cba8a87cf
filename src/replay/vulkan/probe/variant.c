#include "replay/vulkan/probe/variant.h"

#include <inttypes.h>

#include "replay/vulkan/invent.h"
#include "replay/vulkan/probe/marker.h"
#include "replay/vulkan/system.h"

static const uint32_t empty_code[] = {
#include "replay/vulkan/probe/empty.inc"
};

struct maker {
    struct replay *replay;
    const struct easel *easel;
    const struct probe_question *question;
    struct variant *variant;
    struct blueprint blueprint;
    VkPhysicalDeviceFeatures features;
};

// Gives a state a value, whether or not it was dynamic.
#define FIX(member, state, value) \
    (blueprint_fix(blueprint, VK_DYNAMIC_STATE_##state), blueprint->member = (value))

static void change_raster(struct maker *maker, uint32_t changes)
{
    struct blueprint *blueprint = &maker->blueprint;
    if (changes & PROBE_NO_DISCARD)
        FIX(raster.rasterizerDiscardEnable, RASTERIZER_DISCARD_ENABLE, VK_FALSE);
    if (changes & PROBE_NO_DEPTH_CLIP && maker->features.depthClamp) {
        FIX(raster.depthClampEnable, DEPTH_CLAMP_ENABLE_EXT, VK_TRUE);
        blueprint_fix(blueprint, VK_DYNAMIC_STATE_DEPTH_CLIP_ENABLE_EXT);
        blueprint_unchain(
            &blueprint->raster,
            VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_DEPTH_CLIP_STATE_CREATE_INFO_EXT);
    }
    if (changes & (PROBE_NO_CULL | PROBE_ONLY_BACK_FACES))
        FIX(raster.cullMode, CULL_MODE,
            changes & PROBE_ONLY_BACK_FACES ? VK_CULL_MODE_FRONT_BIT : VK_CULL_MODE_NONE);
    if (changes & PROBE_WIREFRAME) {
        FIX(raster.polygonMode, POLYGON_MODE_EXT, VK_POLYGON_MODE_LINE);
        FIX(raster.lineWidth, LINE_WIDTH, 1);
    }
    if (changes & PROBE_NO_SCISSOR) {
        blueprint_fix(blueprint, VK_DYNAMIC_STATE_DISCARD_RECTANGLE_EXT);
        blueprint_unchain(&blueprint->info,
                          VK_STRUCTURE_TYPE_PIPELINE_DISCARD_RECTANGLE_STATE_CREATE_INFO_EXT);
    }
    blueprint->raster.depthBiasConstantFactor *= maker->easel->bias_scale;
    FIX(multisample.rasterizationSamples, RASTERIZATION_SAMPLES_EXT, maker->easel->samples);
    FIX(multisample.alphaToOneEnable, ALPHA_TO_ONE_ENABLE_EXT, VK_FALSE);
    if (changes & PROBE_PLAIN)
        FIX(multisample.alphaToCoverageEnable, ALPHA_TO_COVERAGE_ENABLE_EXT, VK_FALSE);
    if (changes & PROBE_NO_SAMPLE_MASK)
        FIX(multisample.pSampleMask, SAMPLE_MASK_EXT, NULL);
}

static void change_viewports(struct maker *maker)
{
    struct blueprint *blueprint = &maker->blueprint;
    struct variant *variant = maker->variant;
    VkPipelineViewportStateCreateInfo *state = &blueprint->viewport;
    bool counts = blueprint_is_dynamic(blueprint, VK_DYNAMIC_STATE_VIEWPORT_WITH_COUNT);
    // A pipeline that discards everything need not say.
    variant->lacks_viewport = !counts && !state->viewportCount;
    if (variant->lacks_viewport) {
        state->viewportCount = 1;
        blueprint_fix(blueprint, VK_DYNAMIC_STATE_VIEWPORT);
        VECTOR_PUSH(&blueprint->dynamic, VK_DYNAMIC_STATE_VIEWPORT);
    }
    variant->scissor_count = MINIMUM(state->scissorCount ?: 1, BLUEPRINT_VIEWPORT_LIMIT);
    variant->had_dynamic_scissors =
        blueprint_is_dynamic(blueprint, VK_DYNAMIC_STATE_SCISSOR) ||
        blueprint_is_dynamic(blueprint, VK_DYNAMIC_STATE_SCISSOR_WITH_COUNT);
    for (uint32_t i = 0; i < variant->scissor_count; i++)
        variant->scissors[i] = state->pScissors && state->scissorCount
                                   ? state->pScissors[i]
                                   : (VkRect2D){.extent = {INT32_MAX, INT32_MAX}};
    variant->scissor_command = blueprint_free_scissors(blueprint);
    if (variant->scissor_command == COMMAND_vkCmdSetScissor)
        state->scissorCount = variant->scissor_count;
}

// The stencil counts fragments, and lets through the one whose number is the reference.
static void pick_one(struct blueprint *blueprint)
{
    FIX(depth.depthTestEnable, DEPTH_TEST_ENABLE, VK_TRUE);
    FIX(depth.depthWriteEnable, DEPTH_WRITE_ENABLE, VK_TRUE);
    FIX(depth.depthCompareOp, DEPTH_COMPARE_OP, VK_COMPARE_OP_ALWAYS);
    FIX(depth.stencilTestEnable, STENCIL_TEST_ENABLE, VK_TRUE);
    blueprint_fix(blueprint, VK_DYNAMIC_STATE_STENCIL_OP);
    blueprint_fix(blueprint, VK_DYNAMIC_STATE_STENCIL_COMPARE_MASK);
    blueprint_fix(blueprint, VK_DYNAMIC_STATE_STENCIL_WRITE_MASK);
    blueprint_fix(blueprint, VK_DYNAMIC_STATE_STENCIL_REFERENCE);
    VECTOR_PUSH(&blueprint->dynamic, VK_DYNAMIC_STATE_STENCIL_REFERENCE);
    VkStencilOp count = VK_STENCIL_OP_INCREMENT_AND_CLAMP;
    blueprint->depth.front = blueprint->depth.back =
        (VkStencilOpState){count, count, count, VK_COMPARE_OP_EQUAL, UINT8_MAX, UINT8_MAX, 0};
}

static void change_tests(struct maker *maker, uint32_t changes)
{
    struct blueprint *blueprint = &maker->blueprint;
    const struct attachments *program = &maker->easel->program;
    if (changes & PROBE_NO_DEPTH_BOUNDS || !program->depth.view || maker->easel->picks)
        FIX(depth.depthBoundsTestEnable, DEPTH_BOUNDS_TEST_ENABLE, VK_FALSE);
    if (changes & PROBE_NO_STENCIL || !program->stencil.view)
        FIX(depth.stencilTestEnable, STENCIL_TEST_ENABLE, VK_FALSE);
    if (changes & PROBE_NO_DEPTH || !program->depth.view) {
        FIX(depth.depthTestEnable, DEPTH_TEST_ENABLE, VK_FALSE);
        FIX(depth.depthWriteEnable, DEPTH_WRITE_ENABLE, VK_FALSE);
    }
    blueprint->depth.flags = 0;
    if (maker->easel->picks)
        pick_one(blueprint);
}

static void change_outputs(struct maker *maker)
{
    static const VkDynamicState blending[] = {
        VK_DYNAMIC_STATE_BLEND_CONSTANTS,          VK_DYNAMIC_STATE_LOGIC_OP_EXT,
        VK_DYNAMIC_STATE_LOGIC_OP_ENABLE_EXT,      VK_DYNAMIC_STATE_COLOR_WRITE_ENABLE_EXT,
        VK_DYNAMIC_STATE_COLOR_BLEND_ENABLE_EXT,   VK_DYNAMIC_STATE_COLOR_BLEND_EQUATION_EXT,
        VK_DYNAMIC_STATE_COLOR_BLEND_ADVANCED_EXT, VK_DYNAMIC_STATE_COLOR_WRITE_MASK_EXT};
    static const VkPipelineColorBlendAttachmentState adding = {VK_TRUE, VK_BLEND_FACTOR_ONE,
                                                               VK_BLEND_FACTOR_ONE,
                                                               .colorWriteMask = 0xf},
                                                     writing[] = {{.colorWriteMask = 0xf},
                                                                  {.colorWriteMask = 0xf}};
    struct blueprint *blueprint = &maker->blueprint;
    bool picks = maker->easel->picks;
    ARRAY_EACH(state, blending)
        blueprint_fix(blueprint, *state);
    blueprint->blend = (VkPipelineColorBlendStateCreateInfo){
        blueprint->blend.sType, .attachmentCount = picks ? 2 : 1,
        .pAttachments = picks ? writing : &adding};
    blueprint_unchain(&blueprint->info, VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO);
    blueprint->info.flags &= ~VK_PIPELINE_CREATE_RENDERING_FRAGMENT_SHADING_RATE_ATTACHMENT_BIT_KHR;
    blueprint->info.renderPass = LINKED(VkRenderPass, maker->easel->pass);
    blueprint->info.subpass = 0;
}

static bool open_stage(const VkPipelineShaderStageCreateInfo *stage, struct spirv *module)
{
    const VkShaderModuleCreateInfo *code = blueprint_code(stage);
    return code && spirv_init(module, code->pCode, code->codeSize / sizeof(uint32_t));
}

static struct shader_habits habits_of(const VkPipelineShaderStageCreateInfo *stage)
{
    struct spirv module;
    if (!open_stage(stage, &module))
        return (struct shader_habits){0};
    struct shader_habits habits = tame_study(&module);
    spirv_release(&module);
    return habits;
}

// Takes the words. Pipelines that have a shader in common have its changed form in common too.
static void replace_code(struct maker *maker, VkShaderStageFlagBits stage, word_list *words)
{
    struct object *device = maker->easel->device;
    VECTOR_PUSH(words, (uint32_t)device->id);
    struct object **module = invent_memo(maker->replay, "module", words->items,
                                         words->count * sizeof(uint32_t), sizeof(struct object *));
    *module = *module ?: invent_module(maker->replay, device, words->items, words->count - 1);
    blueprint_set_module(&maker->blueprint, stage, *module);
    VECTOR_RELEASE(words);
}

static bool is_last_before_raster(struct blueprint *blueprint, VkShaderStageFlagBits stage)
{
    static const VkShaderStageFlagBits backwards[] = {
        VK_SHADER_STAGE_MESH_BIT_EXT, VK_SHADER_STAGE_GEOMETRY_BIT,
        VK_SHADER_STAGE_TESSELLATION_EVALUATION_BIT, VK_SHADER_STAGE_VERTEX_BIT};
    ARRAY_EACH(each, backwards)
        if (blueprint_stage(blueprint, *each))
            return *each == stage;
    return false;
}

static void tame_stages(struct maker *maker, bool may_store)
{
    struct blueprint *blueprint = &maker->blueprint;
    struct shader_habits habits[BLUEPRINT_STAGE_LIMIT] = {0};
    bool has_stored = false;
    for (uint32_t i = 0; i < blueprint->info.stageCount; i++) {
        habits[i] = habits_of(&blueprint->stages[i]);
        has_stored |= habits[i].stores;
    }
    for (uint32_t i = 0; i < blueprint->info.stageCount; i++)
        maker->variant->stores |= may_store && has_stored && habits[i].loads;
    for (uint32_t i = 0; i < blueprint->info.stageCount; i++) {
        VkShaderStageFlagBits stage = blueprint->stages[i].stage;
        unsigned taming = habits[i].stores && !maker->variant->stores ? TAME_STORES : 0;
        if (habits[i].clips && maker->question->changes & PROBE_NO_DEPTH_CLIP &&
            is_last_before_raster(blueprint, stage))
            taming |= TAME_CLIPPING;
        struct spirv module;
        if (!taming || !open_stage(&blueprint->stages[i], &module))
            continue;
        word_list words = {0};
        tame_module(&module, taming, &words);
        spirv_release(&module);
        replace_code(maker, stage, &words);
    }
}

// After a geometry or a mesh shader, a primitive has a number only if that gives it one.
static bool knows_primitives(struct maker *maker)
{
    const VkPipelineShaderStageCreateInfo *last =
        blueprint_stage(&maker->blueprint, VK_SHADER_STAGE_GEOMETRY_BIT)
            ?: blueprint_stage(&maker->blueprint, VK_SHADER_STAGE_MESH_BIT_EXT);
    return maker->features.geometryShader && (!last || habits_of(last).gives_primitive);
}

static bool change_shaders(struct maker *maker, bool may_store)
{
    struct blueprint *blueprint = &maker->blueprint;
    const struct probe_question *question = maker->question;
    const VkShaderStageFlagBits fragment = VK_SHADER_STAGE_FRAGMENT_BIT;
    bool is_plain = question->changes & PROBE_PLAIN || !blueprint_stage(blueprint, fragment);
    word_list words = {0};
    if (is_plain) {
        tame_append(&words, empty_code, ARRAY_COUNT(empty_code));
        replace_code(maker, fragment, &words);
        blueprint_stage(blueprint, fragment)->pName = "main";
        blueprint_stage(blueprint, fragment)->pSpecializationInfo = NULL;
    }
    tame_stages(maker, may_store);
    const struct easel *easel = maker->easel;
    // The samples of one fragment are found by its primitive.
    struct marking marking = {
        blueprint_stage(blueprint, fragment)->pName ?: "",
        easel->picks && (is_plain || easel->samples > 1) && knows_primitives(maker),
        question->changes & PROBE_ONLY_BACK_FACES, easel->picks, question->attachment};
    struct spirv module = {0};
    bool is_marked = open_stage(blueprint_stage(blueprint, fragment), &module) &&
                     marker_add(&module, &marking, &words);
    spirv_release(&module);
    if (is_marked)
        replace_code(maker, fragment, &words);
    return is_marked || FAIL(maker->replay->error, ERROR_UNSUPPORTED,
                             "The fragment shader of pipeline %" PRIu64 " is not valid SPIR-V.",
                             blueprint->original->id);
}

static bool is_true(struct blueprint *blueprint, uint32_t changes)
{
    return !(changes & ~(uint32_t)PROBE_PLAIN) && !blueprint->multisample.alphaToCoverageEnable &&
           !blueprint_is_dynamic(blueprint, VK_DYNAMIC_STATE_ALPHA_TO_COVERAGE_ENABLE_EXT) &&
           !habits_of(blueprint_stage(blueprint, VK_SHADER_STAGE_FRAGMENT_BIT)).steers;
}

static bool can_add_marks(void)
{
    VkFormatProperties has;
    vulkan.call.vkGetPhysicalDeviceFormatProperties(vulkan.physical, EASEL_SUM_FORMAT, &has);
    return has.optimalTilingFeatures & VK_FORMAT_FEATURE_COLOR_ATTACHMENT_BLEND_BIT;
}

static bool make(struct maker *maker, bool may_store)
{
    struct blueprint *blueprint = &maker->blueprint;
    uint32_t changes = maker->question->changes;
    vulkan.call.vkGetPhysicalDeviceFeatures(vulkan.physical, &maker->features);
    if (changes & PROBE_WIREFRAME && !maker->features.fillModeNonSolid)
        return FAIL(maker->replay->error, ERROR_UNSUPPORTED, "%s cannot draw a wireframe.",
                    vulkan.properties.deviceName);
    if (!maker->easel->picks && !can_add_marks())
        return FAIL(maker->replay->error, ERROR_UNSUPPORTED,
                    "%s cannot blend 32-bit floats, by which fragments are counted.",
                    vulkan.properties.deviceName);
    maker->variant->is_true = is_true(blueprint, changes);
    change_raster(maker, changes);
    if (!blueprint->info.stageCount ||
        (blueprint->raster.rasterizerDiscardEnable &&
         !blueprint_is_dynamic(blueprint, VK_DYNAMIC_STATE_RASTERIZER_DISCARD_ENABLE)))
        return true;
    change_viewports(maker);
    change_tests(maker, changes);
    change_outputs(maker);
    if (!change_shaders(maker, may_store))
        return false;
    maker->variant->pipeline = blueprint_invent(maker->replay, blueprint);
    return true;
}

const struct variant *variant_need(struct replay *replay, const struct object *pipeline,
                                   const struct easel *easel, const struct probe_question *question,
                                   bool may_store)
{
    struct memo {
        bool is_made;
        struct variant variant;
    };
    const uint64_t key[] = {(uintptr_t)pipeline,
                            (uintptr_t)easel->pass,
                            question->changes,
                            easel->picks ? question->attachment : 0,
                            may_store,
                            !easel->program.depth.view,
                            !easel->program.stencil.view,
                            (uint64_t)easel->bias_scale};
    struct memo *memo = INVENT_MEMO(replay, "variant", key, struct memo);
    if (!memo->is_made) {
        struct maker maker = {replay, easel, question, .variant = &memo->variant};
        blueprint_init(&maker.blueprint, pipeline);
        memo->is_made = make(&maker, may_store);
        blueprint_release(&maker.blueprint);
    }
    return memo->is_made ? &memo->variant : NULL;
}
