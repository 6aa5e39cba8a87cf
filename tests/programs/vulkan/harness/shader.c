#include "shader.h"

#include <string.h>

VkShaderModuleCreateInfo shader_describe(const char *name)
{
    const struct shader *shader = shaders;
    while (shader->name && strcmp(shader->name, name) != 0)
        shader++;
    REQUIRE(shader->name);

    return (VkShaderModuleCreateInfo){
        .sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
        .codeSize = shader->size,
        .pCode = shader->code,
    };
}

VkPipelineShaderStageCreateInfo shader_create_stage(VkShaderStageFlagBits stage, const char *name)
{
    VkShaderModuleCreateInfo info = shader_describe(name);
    VkShaderModule module;
    CHECK(vkCreateShaderModule(device.handle, &info, NULL, &module));
    return (VkPipelineShaderStageCreateInfo){
        .sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
        .stage = stage,
        .module = module,
        .pName = "main",
    };
}
