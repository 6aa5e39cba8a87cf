/* Odd passes and draws, for probes and edits. Each has a label, and its target the same name. */

#include "scene.h"
#include "shader.h"

#define CROWD 50000

static const struct color red = {1, 0, 0, 1}, green = {0, 1, 0, 1};

struct station {
    const char *name;
    struct image image;
    struct pass pass;
    struct material material;
};

static struct station integers = {.name = "integers"}, samples = {.name = "samples"},
                      eyes = {.name = "eyes"}, counting = {.name = "counting"},
                      clipped = {.name = "clipped"}, shadow = {.name = "shadow"},
                      queried = {.name = "queried"}, resolved = {.name = "resolved"};
static struct station layered = {.name = "layered"}, patches = {.name = "patches"},
                      twice = {.name = "twice"};
static struct pipeline after_resolve;
static struct buffer counts, results;
static VkQueryPool queries;

static struct image create_target(const char *name, struct image description)
{
    description.usage |= canvas_describe_image().usage;
    description.layout = VK_IMAGE_LAYOUT_GENERAL;
    struct image image = image_create(description);
    DEVICE_NAME(IMAGE, image.handle, name);
    return image;
}

static void equip(struct station *station, struct pass_description pass,
                  struct pipeline_description pipeline)
{
    pass.color = &station->image;
    station->pass = pass_create(pass);
    pipeline.pass = station->pass.handle;
    pipeline.vertex = pipeline.vertex ?: "probe_stack.vert";
    pipeline.fragment = pipeline.fragment ?: "probe_stack.frag";
    station->material.pipeline = pipeline_create(pipeline);
}

static void equip_plainly(struct station *station, struct pipeline_description pipeline)
{
    station->image = create_target(station->name, (struct image){0});
    equip(station, (struct pass_description){0}, pipeline);
}

/* Depth alone, with a bias of 64 steps, and no fragment shader. */
static void set_up_shadow(void)
{
    shadow.image = image_create(
        (struct image){VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT, .format = VK_FORMAT_D16_UNORM});
    DEVICE_NAME(IMAGE, shadow.image.handle, shadow.name);
    VkPipelineRenderingCreateInfo rendering = {VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO,
                                               .depthAttachmentFormat = shadow.image.format};
    struct pipeline_draft draft;
    pipeline_draft(&draft,
                   (struct pipeline_description){"probe_stack.frag", "probe_stack.vert",
                                                 .rendering = &rendering, .tests_depth = true});
    draft.info.stageCount = 1;
    draft.blend.attachmentCount = 0;
    draft.rasterization.depthBiasEnable = VK_TRUE;
    draft.rasterization.depthBiasConstantFactor = 64;
    shadow.material.pipeline = pipeline_finish(&draft);
}

/* The first subpass resolves to what the second draws on. */
static void set_up_resolved(void)
{
    struct image source = create_target("source", (struct image){.samples = VK_SAMPLE_COUNT_4_BIT});
    resolved.image = create_target(resolved.name, (struct image){0});
    const VkAttachmentDescription attachments[] = {
        {0, source.format, source.samples, VK_ATTACHMENT_LOAD_OP_CLEAR,
         .finalLayout = source.layout},
        {0, source.format, VK_SAMPLE_COUNT_1_BIT, VK_ATTACHMENT_LOAD_OP_DONT_CARE,
         .finalLayout = source.layout},
    };
    const VkAttachmentReference references[] = {{0, source.layout}, {1, source.layout}};
    const VkSubpassDescription subpasses[] = {
        {.colorAttachmentCount = 1,
         .pColorAttachments = &references[0],
         .pResolveAttachments = &references[1]},
        {.colorAttachmentCount = 1, .pColorAttachments = &references[1]},
    };
    VkSubpassDependency dependencies[] = {pass_dependencies[0], pass_dependencies[1],
                                          pass_dependencies[1]};
    dependencies[1].dstSubpass = dependencies[2].srcSubpass = 1;
    dependencies[1].dstStageMask = VK_PIPELINE_STAGE_ALL_GRAPHICS_BIT;
    VkRenderPassCreateInfo info = {VK_STRUCTURE_TYPE_RENDER_PASS_CREATE_INFO,
                                   NULL,
                                   0,
                                   COUNT(attachments),
                                   attachments,
                                   COUNT(subpasses),
                                   subpasses,
                                   COUNT(dependencies),
                                   dependencies};
    CHECK(vkCreateRenderPass(device.handle, &info, NULL, &resolved.pass.handle));
    resolved.pass.framebuffer = pass_create_framebuffer_of_views(
        resolved.pass.handle, 2, (const VkImageView[]){source.view, resolved.image.view});
    struct pipeline_draft draft;
    pipeline_draft(&draft,
                   (struct pipeline_description){"probe_stack.frag", "probe_stack.vert",
                                                 .pass = resolved.pass.handle, .blends = true});
    draft.info.subpass = 1;
    after_resolve = pipeline_finish(&draft);
}

/* A geometry shader sends every triangle to the second layer. */
static void set_up_layered(void)
{
    layered.image = create_target(
        layered.name, (struct image){.layers = 2, .view_type = VK_IMAGE_VIEW_TYPE_2D_ARRAY});
    layered.pass.handle = pass_create_handle((struct pass_description){.color = &layered.image});
    VkFramebufferCreateInfo info = {VK_STRUCTURE_TYPE_FRAMEBUFFER_CREATE_INFO,
                                    NULL,
                                    0,
                                    layered.pass.handle,
                                    1,
                                    &layered.image.view,
                                    WINDOW_SIZE,
                                    WINDOW_SIZE,
                                    2};
    CHECK(vkCreateFramebuffer(device.handle, &info, NULL, &layered.pass.framebuffer));
    struct pipeline_draft draft;
    pipeline_draft(&draft, (struct pipeline_description){"probe_stack.frag", "probe_stack.vert",
                                                         .pass = layered.pass.handle});
    const VkPipelineShaderStageCreateInfo stages[] = {
        draft.stages[0], draft.stages[1],
        shader_create_stage(VK_SHADER_STAGE_GEOMETRY_BIT, "probe_layer.geom")};
    draft.info.stageCount = COUNT(stages);
    draft.info.pStages = stages;
    layered.material.pipeline = pipeline_finish(&draft);
}

/* With a depth test, and either tessellation or a geometry shader. */
static void set_up_staged(struct station *station, bool has_patches)
{
    struct image depth = image_create_depth(VK_SAMPLE_COUNT_1_BIT);
    station->image = create_target(station->name, (struct image){0});
    station->pass =
        pass_create((struct pass_description){.color = &station->image, .depth = &depth});
    struct pipeline_draft draft;
    pipeline_draft(&draft, (struct pipeline_description){"probe_stack.frag", "probe_stack.vert",
                                                         .pass = station->pass.handle,
                                                         .tests_depth = true});
    VkPipelineShaderStageCreateInfo stages[4] = {draft.stages[0], draft.stages[1]};
    VkPipelineTessellationStateCreateInfo tessellation = {
        VK_STRUCTURE_TYPE_PIPELINE_TESSELLATION_STATE_CREATE_INFO, .patchControlPoints = 3};
    if (has_patches) {
        stages[2] =
            shader_create_stage(VK_SHADER_STAGE_TESSELLATION_CONTROL_BIT, "probe_patch.tesc");
        stages[3] =
            shader_create_stage(VK_SHADER_STAGE_TESSELLATION_EVALUATION_BIT, "probe_patch.tese");
        draft.assembly.topology = VK_PRIMITIVE_TOPOLOGY_PATCH_LIST;
        draft.info.pTessellationState = &tessellation;
    } else {
        stages[2] = shader_create_stage(VK_SHADER_STAGE_GEOMETRY_BIT, "probe_twice.geom");
    }
    draft.info.stageCount = has_patches ? 4 : 3;
    draft.info.pStages = stages;
    station->material.pipeline = pipeline_finish(&draft);
}

static void set_up_oddities(void)
{
    integers.image = create_target(integers.name, (struct image){.format = VK_FORMAT_R32G32_SINT});
    equip(&integers, (struct pass_description){0},
          (struct pipeline_description){.fragment = "probe_integers.frag"});

    struct image depth = image_create_depth(VK_SAMPLE_COUNT_4_BIT);
    struct image mean = create_target("mean", (struct image){0});
    samples.image = create_target(samples.name, (struct image){.samples = depth.samples});
    equip(&samples, (struct pass_description){.depth = &depth, .resolve = &mean},
          (struct pipeline_description){.samples = depth.samples, .tests_depth = true});

    eyes.image = create_target(
        eyes.name, (struct image){.layers = 2, .view_type = VK_IMAGE_VIEW_TYPE_2D_ARRAY});
    equip(&eyes, (struct pass_description){.view_mask = 3},
          (struct pipeline_description){.vertex = "probe_eyes.vert"});

    VkDescriptorSetLayout layout = DESCRIPTOR_LAYOUT(PUSH_STAGES, STORAGE_BUFFER);
    counts = buffer_create_filled(3 * sizeof(uint32_t), VK_BUFFER_USAGE_STORAGE_BUFFER_BIT, NULL);
    DEVICE_NAME(BUFFER, counts.handle, "counts");
    equip_plainly(&counting,
                  (struct pipeline_description){"probe_counting.frag", "probe_counting.vert",
                                                .set_layout = layout});
    counting.material.set = descriptor_allocate(layout);
    descriptor_write_buffer(counting.material.set, 0, STORAGE_BUFFER, counts.handle);

    equip_plainly(&clipped, (struct pipeline_description){.vertex = "probe_clipped.vert"});
    equip_plainly(&queried, (struct pipeline_description){0});
    VkQueryPoolCreateInfo pool = {VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
                                  .queryType = VK_QUERY_TYPE_OCCLUSION, .queryCount = 1};
    CHECK(vkCreateQueryPool(device.handle, &pool, NULL, &queries));
    results = buffer_create_filled(sizeof(uint32_t), VK_BUFFER_USAGE_TRANSFER_DST_BIT, NULL);
    DEVICE_NAME(BUFFER, results.handle, "results");
    set_up_layered();
    set_up_staged(&patches, true);
    set_up_staged(&twice, false);
    set_up_shadow();
    set_up_resolved();
}

static void draw_stack(VkCommandBuffer commands, const struct material *material, struct push push,
                       uint32_t triangles)
{
    pipeline_bind(commands, &material->pipeline, material->set);
    pipeline_push(commands, &material->pipeline, push);
    vkCmdDraw(commands, 3 * triangles, 1, 0, 0);
}

static void enter(VkCommandBuffer commands, const struct station *station)
{
    commands_begin_label(commands, station->name);
    pass_begin(commands, station->pass, 0, VK_SUBPASS_CONTENTS_INLINE);
}

static void leave(VkCommandBuffer commands)
{
    vkCmdEndRenderPass(commands);
    commands_end_label(commands);
}

static void draw_shadow(VkCommandBuffer commands)
{
    VkRenderingAttachmentInfo depth = pass_describe_attachment(&shadow.image, PASS_CLEARS, 0);
    depth.clearValue.depthStencil.depth = 1;
    image_transition(commands, &shadow.image, VK_IMAGE_LAYOUT_UNDEFINED, depth.imageLayout);
    commands_begin_label(commands, shadow.name);
    vkCmdBeginRendering(commands,
                        &(VkRenderingInfo){VK_STRUCTURE_TYPE_RENDERING_INFO,
                                           .renderArea.extent = {WINDOW_SIZE, WINDOW_SIZE},
                                           .layerCount = 1, .pDepthAttachment = &depth});
    draw_stack(commands, &shadow.material, (struct push){.depth = 0.5f}, 1);
    draw_stack(commands, &shadow.material, (struct push){.depth = 0.75f}, 1);
    draw_stack(commands, &shadow.material, (struct push){.depth = 0.25f}, 1);
    vkCmdEndRendering(commands);
    commands_end_label(commands);
}

static void draw_oddities(int frame)
{
    VkCommandBuffer commands = frame_commands();
    draw_select_rectangle(commands, 0, 0, WINDOW_SIZE, WINDOW_SIZE);
    const struct station *simple[] = {&integers, &eyes, &counting, &clipped, &layered};
    for (int i = 0; i < COUNT(simple); i++) {
        enter(commands, simple[i]);
        draw_stack(commands, &simple[i]->material, (struct push){red, .depth = 0.5f}, 2);
        leave(commands);
    }
    enter(commands, &samples);
    draw_stack(commands, &samples.material, (struct push){red, 1, 0.75f}, 2);
    draw_stack(commands, &samples.material, (struct push){green, 0, 0.5f}, 4);
    leave(commands);
    draw_shadow(commands);
    enter(commands, &patches);
    draw_stack(commands, &patches.material, (struct push){red, .depth = 0.5f}, 4);
    draw_stack(commands, &patches.material, (struct push){red, .depth = 0.75f}, 1);
    leave(commands);
    enter(commands, &twice);
    draw_stack(commands, &twice.material, (struct push){red, .depth = 0.5f}, 2);
    leave(commands);

    vkCmdResetQueryPool(commands, queries, 0, 1);
    enter(commands, &queried);
    vkCmdBeginQuery(commands, queries, 0, 0);
    draw_stack(commands, &queried.material, (struct push){red, .depth = 2}, 1);
    draw_stack(commands, &queried.material, (struct push){red, .depth = 0.5f}, 1);
    vkCmdEndQuery(commands, queries, 0);
    leave(commands);
    vkCmdCopyQueryPoolResults(commands, queries, 0, 1, results.handle, 0, sizeof(uint32_t),
                              VK_QUERY_RESULT_WAIT_BIT);

    enter(commands, &resolved);
    vkCmdNextSubpass(commands, VK_SUBPASS_CONTENTS_INLINE);
    for (int i = 0; i < 2; i++)
        draw_stack(commands, &(struct material){.pipeline = after_resolve},
                   (struct push){red, .depth = 0.5f}, 1);
    leave(commands);
    vkCmdEndRenderPass(draw_begin(frame));
}

static struct material material;

/* Four tiles share a pipeline and a block, and are all (51, 51, 51). */
static void set_up_lights(void)
{
    const struct {
        struct {
            float color[3];
            int32_t weight;
        } lights[2];
        float turn[2][4], gains[2][4];
    } block = {{[1] = {{0.2f, 0.2f, 0.2f}, 1}}, .gains = {{1}}};
    struct buffer buffer =
        buffer_create_filled(sizeof block, VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT, &block);
    DEVICE_NAME(BUFFER, buffer.handle, "block");
    material.pipeline = draw_create_pipeline("probe_lights.frag", FRAGMENT_LAYOUT(UNIFORM_BUFFER));
    material.set = descriptor_allocate(material.pipeline.set_layout);
    descriptor_write_buffer(material.set, 0, UNIFORM_BUFFER, buffer.handle);
}

static void draw_lights(int frame)
{
    VkCommandBuffer commands = draw_begin(frame);
    pipeline_bind(commands, &material.pipeline, material.set);
    pipeline_push(commands, &material.pipeline, (struct push){0});
    for (int tile = 0; tile < 4; tile++)
        draw_tile(commands, tile, 2);
    vkCmdEndRenderPass(commands);
}

/* Each draw has one pixel, going row by row and beginning again at the end. */
static void draw_crowd(int frame)
{
    VkCommandBuffer commands = draw_begin(frame);
    pipeline_bind(commands, &material.pipeline, material.set);
    pipeline_push(commands, &material.pipeline, (struct push){0});
    for (int i = 0; i < CROWD; i++) {
        draw_select_rectangle(commands, i % WINDOW_SIZE, i / WINDOW_SIZE % WINDOW_SIZE, 1, 1);
        vkCmdDraw(commands, 3, 1, 0, 0);
    }
    vkCmdEndRenderPass(commands);
}

const struct scene probes_scenes[] = {
    {"probe_oddities",
     NEED_DEBUG_UTILS | NEED_MULTIVIEW | NEED_DYNAMIC_RENDERING | NEED_STORES_AND_CLIPPING |
         NEED_LATER_STAGES,
     set_up_oddities, .draw = draw_oddities, .special = true},
    {"probe_lights", NEED_DEBUG_UTILS, set_up_lights, .draw = draw_lights, .special = true},
    {"probe_crowd", NEED_DEBUG_UTILS, set_up_lights, .draw = draw_crowd, .special = true},
    {0},
};
