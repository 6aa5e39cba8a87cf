#pragma once

#include "device.h"

#define PUSH_STAGES \
    (VK_SHADER_STAGE_VERTEX_BIT | VK_SHADER_STAGE_FRAGMENT_BIT | VK_SHADER_STAGE_COMPUTE_BIT)

struct color {
    float red, green, blue, alpha;
};

/* The push constants of every pipeline, as in shaders/push.glsl. */
struct push {
    struct color tint;
    int32_t number; /* each shader says what it means */
    float depth;
};

/* The input of shaders/colored.vert. */
struct vertex {
    float x, y;
    struct color color;
};

struct pipeline {
    VkPipeline handle;
    VkPipelineBindPoint bind_point;
    VkPipelineLayout layout;
    VkDescriptorSetLayout set_layout;
};

/* Zero means the default. The viewport is dynamic. */
struct pipeline_description {
    const char *fragment;
    const char *vertex;               /* "cover.vert" */
    VkDescriptorSetLayout set_layout; /* of set 0 */
    VkRenderPass pass;                /* none for dynamic rendering */
    const VkPipelineRenderingCreateInfo *rendering;
    VkSampleCountFlagBits samples;
    bool has_vertices; /* of `struct vertex`, in binding 0 */
    bool tests_depth;
    bool blends; /* half and half */
};

/* A graphics pipeline before it is made, for a scene to alter. `info` points into the rest. */
struct pipeline_draft {
    struct pipeline pipeline;
    VkGraphicsPipelineCreateInfo info;
    VkPipelineShaderStageCreateInfo stages[2];
    VkPipelineVertexInputStateCreateInfo input;
    VkPipelineInputAssemblyStateCreateInfo assembly;
    VkPipelineViewportStateCreateInfo viewport;
    VkPipelineRasterizationStateCreateInfo rasterization;
    VkPipelineMultisampleStateCreateInfo multisample;
    VkPipelineDepthStencilStateCreateInfo depth_stencil;
    VkPipelineColorBlendAttachmentState attachments[2];
    VkPipelineColorBlendStateCreateInfo blend;
    VkPipelineDynamicStateCreateInfo dynamic;
};

void pipeline_draft(struct pipeline_draft *draft, struct pipeline_description description);

/* Destroys the draft's shader modules. */
struct pipeline pipeline_finish(struct pipeline_draft *draft);

struct pipeline pipeline_create(struct pipeline_description description);
struct pipeline pipeline_create_compute(const char *shader, VkDescriptorSetLayout set_layout);

/* Leaves the set layout alone. */
void pipeline_destroy(const struct pipeline *pipeline);

/* `set` may be null. */
void pipeline_bind(VkCommandBuffer commands, const struct pipeline *pipeline, VkDescriptorSet set);
void pipeline_push(VkCommandBuffer commands, const struct pipeline *pipeline, struct push push);
