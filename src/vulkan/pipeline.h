// The shaders of a pipeline, those of its libraries included.
#pragma once

#include "vulkan/object.h"

// The description may be in any form.
bool pipeline_is_dynamic(const VkGraphicsPipelineCreateInfo *info, VkDynamicState state);

void pipeline_visit_shaders(const struct object *pipeline,
                            void (*visit)(const uint32_t *words, size_t count, void *context),
                            void *context);

// A set of this number stands for every binding of every set.
#define PIPELINE_ANY_SET UINT32_MAX

// The bindings through which its shaders may write.
const reflect_bindings *pipeline_written(struct object *pipeline);
// Whether one of them may reach buffers by their device addresses.
bool pipeline_uses_addresses(const struct object *pipeline);
