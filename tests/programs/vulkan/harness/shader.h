#pragma once

#include "device.h"

/* Made at build time from shaders/, and ended by a nameless row. */
extern const struct shader {
    const char *name;
    size_t size;
    const uint32_t *code;
} shaders[];

/* `name` is that of a file in shaders/. */
VkShaderModuleCreateInfo shader_describe(const char *name);

/* The caller destroys the stage's module. */
VkPipelineShaderStageCreateInfo shader_create_stage(VkShaderStageFlagBits stage, const char *name);
