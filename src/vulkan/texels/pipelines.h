// The pipelines that reach single samples. Each is made at its first use, and kept.
#pragma once

#include "base/vector.h"
#include "vulkan/texels/batch.h"

enum {
    PIPELINE_STAGES = VK_SHADER_STAGE_COMPUTE_BIT | VK_SHADER_STAGE_FRAGMENT_BIT,
    PIPELINE_GROUP_SIZE = 8, // the width and height of a work group of shaders/fetch.comp
    PIPELINE_STAGING_BINDING = 0,
    PIPELINE_TILE_BINDING = 1,
};

// As in shaders/tile.glsl.
struct pipeline_constants {
    uint32_t first_word;
    uint32_t width, height, samples, channels;
    uint32_t pass;
};

struct pipeline {
    VkImageAspectFlagBits aspect;
    // Those of the attachment of a pipeline that stores. One that fetches leaves them zero.
    VkFormat format;
    VkSampleCountFlagBits samples;

    VkPipeline handle;
    // Of a pipeline that stores. Its attachment stays in the GENERAL layout, and all that it holds
    // is kept, but for stencil that is being stored, which is cleared.
    VkRenderPass pass;
};

// A zeroed one is empty.
struct pipelines {
    VkDescriptorSetLayout set_layout;
    VkPipelineLayout layout;
    VkDescriptorPool pool;
    VkDescriptorSet set; // the only one, for the caller to fill
    VECTOR(struct pipeline) made;
};

// Fills in the handles of a pipeline whose other members are set.
VkResult pipelines_get(struct pipelines *pipelines, struct batch *batch, struct pipeline *pipeline);
void pipelines_release(struct pipelines *pipelines, struct batch *batch);
