// The pipelines that reach single samples. Each is made at its first use, and kept.
#pragma once

#include "base/vector.h"
#include "vulkan/texels/batch.h"

enum {
    PIPELINE_STAGES = VK_SHADER_STAGE_COMPUTE_BIT | VK_SHADER_STAGE_FRAGMENT_BIT,
    PIPELINE_GROUP_SIZE = 8, // the width and height of a work group of shaders/fetch.comp
    PIPELINE_CANDIDATES = 3, // passes for each sample in shaders/refine.frag
    PIPELINE_STAGING_BINDING = 0,
    PIPELINE_TILE_BINDING = 1,
};

#define PIPELINE_NUMBER_FORMAT VK_FORMAT_R32_UINT

// Each is named for its shader.
enum pipeline_task {
    PIPELINE_FETCH,
    PIPELINE_STORE,
    PIPELINE_REFINE, // has a second attachment, of PIPELINE_NUMBER_FORMAT
};

// As in shaders/tile.glsl.
struct pipeline_constants {
    uint32_t first_word;
    uint32_t width, height, samples, channels;
    uint32_t pass;
};

struct pipeline {
    enum pipeline_task task;
    VkImageAspectFlagBits aspect;
    // Those of the first attachment. A pipeline that fetches leaves them zero.
    VkFormat format;
    VkSampleCountFlagBits samples;

    VkPipeline handle;
    // Of a pipeline that draws. Attachments stay in the GENERAL layout, and all that they hold is
    // kept, but for stencil that is being stored, which is cleared.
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
