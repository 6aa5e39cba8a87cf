#include "vulkan/pipeline.h"

#include <spirv/unified1/spirv.h>

bool pipeline_is_dynamic(const VkGraphicsPipelineCreateInfo *info, VkDynamicState state)
{
    const VkPipelineDynamicStateCreateInfo *dynamic = info->pDynamicState;
    for (uint32_t i = 0; dynamic && i < dynamic->dynamicStateCount; i++)
        if (dynamic->pDynamicStates[i] == state)
            return true;
    return false;
}

void pipeline_visit_shaders(const struct object *pipeline,
                            void (*visit)(const uint32_t *words, size_t count, void *context),
                            void *context)
{
    const VkGraphicsPipelineCreateInfo *graphics = pipeline->info;
    const VkComputePipelineCreateInfo *compute = pipeline->info;
    bool computes = pipeline->created_by == COMMAND_vkCreateComputePipelines;
    if (!graphics)
        return;
    const VkPipelineShaderStageCreateInfo *stages = computes ? &compute->stage : graphics->pStages;
    for (uint32_t i = 0; stages && i < (computes ? 1 : graphics->stageCount); i++) {
        const VkShaderModuleCreateInfo *module =
            stages[i].module ? OBJECT(stages[i].module)->info
                             : CHAINED(stages[i].pNext, SHADER_MODULE_CREATE_INFO);
        if (module)
            visit(module->pCode, module->codeSize / sizeof(uint32_t), context);
    }
    const VkPipelineLibraryCreateInfoKHR *libraries =
        CHAINED(graphics->pNext, PIPELINE_LIBRARY_CREATE_INFO_KHR);
    for (uint32_t i = 0; libraries && i < libraries->libraryCount; i++)
        if (libraries->pLibraries[i])
            pipeline_visit_shaders(OBJECT(libraries->pLibraries[i]), visit, context);
}

static void add_written(const uint32_t *words, size_t count, void *context)
{
    reflect_bindings all = {0}, *written = context;
    if (!reflect_list_bindings(words, count, &all))
        VECTOR_PUSH(written, (struct reflect_binding){PIPELINE_ANY_SET, 0, true});
    VECTOR_EACH(binding, &all)
        if (binding->is_written)
            VECTOR_PUSH(written, *binding);
    VECTOR_RELEASE(&all);
}

const reflect_bindings *pipeline_written(struct object *pipeline)
{
    if (!pipeline->written) {
        pipeline->written = arena_allocate(&pipeline->arena, sizeof(*pipeline->written));
        pipeline_visit_shaders(pipeline, add_written, pipeline->written);
    }
    return pipeline->written;
}

// A module's capabilities come right after its header of five words.
static void find_addresses(const uint32_t *words, size_t count, void *found)
{
    for (size_t at = 5; at + 1 < count && (words[at] & SpvOpCodeMask) == SpvOpCapability; at += 2)
        *(bool *)found |= words[at + 1] == SpvCapabilityPhysicalStorageBufferAddresses;
}

bool pipeline_uses_addresses(const struct object *pipeline)
{
    bool found = false;
    pipeline_visit_shaders(pipeline, find_addresses, &found);
    return found;
}
