/*
 * Every way to put descriptors into a set. All draw the same picture: one tile from the contents
 * of set-up, and one from those of the frame.
 */

#include "scene.h"

#include <stddef.h>
#include <string.h>

enum {
    SWATCHES = 7,
    PICTURES = 5,
    UNIFORMS = 5,
    TEXTURES = 3
};
enum variant {
    SPILLED,
    COPIED,
    TEMPLATED,
    PUSHED,
    PUSHED_BY_TEMPLATE
};

/* The descriptors of shaders/bindings.frag, with gaps that make a template's strides odd. */
struct contents {
    uint64_t leading_gap;
    struct spaced_uniform {
        VkDescriptorBufferInfo info;
        uint64_t gap[2];
    } uniforms[UNIFORMS];
    VkDescriptorBufferInfo stored;
    struct spaced_texture {
        uint64_t gap[4];
        VkDescriptorImageInfo info;
    } textures[TEXTURES];
};

#define UNIFORM(i) offsetof(struct contents, uniforms[i].info), sizeof(struct spaced_uniform)
#define PICTURE(i) offsetof(struct contents, textures[i].info), sizeof(struct spaced_texture)

/* One for each binding that is not empty. */
static const VkDescriptorUpdateTemplateEntry entries[] = {
    {0, 0, 2, UNIFORM_BUFFER, UNIFORM(0)},
    {1, 0, 1, UNIFORM_BUFFER, UNIFORM(2)},
    {3, 0, 2, UNIFORM_BUFFER, UNIFORM(3)},
    {4, 0, 2, TEXTURE, PICTURE(0)},
    {5, 0, 1, TEXTURE, PICTURE(2)},
    {6, 0, 1, STORAGE_BUFFER, offsetof(struct contents, stored), 0},
};

static struct buffer swatches;
static struct image pictures[PICTURES];
static struct pipeline pipeline;
static VkDescriptorUpdateTemplate template;
static VkDescriptorSet kept, rewritten[SLOTS], source;

static VkDescriptorBufferInfo describe_swatch(int seed)
{
    return (VkDescriptorBufferInfo){swatches.handle, seed % SWATCHES * BUFFER_ALIGNMENT,
                                    sizeof(struct color)};
}

/* The same descriptors with no gaps, and a write for each of the entries. */
struct writes {
    VkDescriptorBufferInfo buffers[UNIFORMS + 1];
    VkDescriptorImageInfo textures[TEXTURES];
    VkWriteDescriptorSet list[COUNT(entries)];
};

static struct contents choose_contents(int seed)
{
    struct contents contents;
    memset(&contents, 0xa5, sizeof contents);
    for (int i = 0; i < UNIFORMS; i++)
        contents.uniforms[i].info = describe_swatch(seed + i);
    contents.stored = describe_swatch(seed + UNIFORMS);
    for (int i = 0; i < TEXTURES; i++)
        contents.textures[i].info = descriptor_describe_texture(&pictures[(seed + i) % PICTURES]);
    return contents;
}

static void describe_writes(struct writes *writes, VkDescriptorSet set, int seed)
{
    struct contents contents = choose_contents(seed);
    for (int i = 0; i < UNIFORMS; i++)
        writes->buffers[i] = contents.uniforms[i].info;
    writes->buffers[UNIFORMS] = contents.stored;
    for (int i = 0; i < TEXTURES; i++)
        writes->textures[i] = contents.textures[i].info;

    for (int i = 0, buffers = 0, textures = 0; i < COUNT(entries); i++) {
        VkWriteDescriptorSet *write = &writes->list[i];
        *write = descriptor_describe_write(set, entries[i].dstBinding, entries[i].descriptorType);
        write->descriptorCount = entries[i].descriptorCount;
        if (write->descriptorType == TEXTURE) {
            write->pImageInfo = &writes->textures[textures];
            textures += write->descriptorCount;
        } else {
            write->pBufferInfo = &writes->buffers[buffers];
            buffers += write->descriptorCount;
        }
    }
}

static void write_spilling(VkDescriptorSet set, int seed)
{
    struct writes writes;
    describe_writes(&writes, set, seed);
    VkWriteDescriptorSet spilling[] = {writes.list[0], writes.list[0], writes.list[3],
                                       writes.list[5]};
    spilling[0].descriptorCount = 1;
    /* From the middle of binding 0, through 1, over the empty 2, to the end of 3. */
    spilling[1].dstArrayElement = 1;
    spilling[1].pBufferInfo++;
    spilling[1].descriptorCount = UNIFORMS - 1;
    spilling[2].descriptorCount = TEXTURES;
    vkUpdateDescriptorSets(device.handle, COUNT(spilling), spilling, 0, NULL);
}

/* Most uniforms are copied to the next place, so the set ends up unlike its source. */
static void write_by_copying(VkDescriptorSet set, int seed)
{
    const VkStructureType type = VK_STRUCTURE_TYPE_COPY_DESCRIPTOR_SET;
    const VkCopyDescriptorSet in_place[] = {
        {type, NULL, source, 0, 0, set, 0, 0, 1},
        {type, NULL, source, 4, 0, set, 4, 0, TEXTURES},
        {type, NULL, source, 6, 0, set, 6, 0, 1},
    };
    const VkCopyDescriptorSet shifted[] = {
        {type, NULL, source, 0, 0, set, 0, 1, 2},
        {type, NULL, source, 1, 0, set, 3, 0, 1},
        {type, NULL, source, 3, 0, set, 3, 1, 1},
    };
    struct writes writes;
    describe_writes(&writes, source, seed);
    vkUpdateDescriptorSets(device.handle, COUNT(writes.list), writes.list, COUNT(in_place),
                           in_place);
    describe_writes(&writes, source, seed + 1);
    vkUpdateDescriptorSets(device.handle, COUNT(writes.list), writes.list, COUNT(shifted), shifted);
}

static void write_set(VkDescriptorSet set, int seed)
{
    struct contents contents = choose_contents(seed);
    if (running_scene->variant == SPILLED)
        write_spilling(set, seed);
    else if (running_scene->variant == COPIED)
        write_by_copying(set, seed);
    else
        vkUpdateDescriptorSetWithTemplate(device.handle, set, template, &contents);
}

static void create_template(VkDescriptorUpdateTemplateType type)
{
    VkDescriptorUpdateTemplateCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_UPDATE_TEMPLATE_CREATE_INFO,
        .descriptorUpdateEntryCount = COUNT(entries),
        .pDescriptorUpdateEntries = entries,
        .templateType = type,
        .descriptorSetLayout = pipeline.set_layout,
        .pipelineBindPoint = pipeline.bind_point,
        .pipelineLayout = pipeline.layout,
    };
    CHECK(vkCreateDescriptorUpdateTemplate(device.handle, &info, NULL, &template));
}

static void create_resources(VkDescriptorSetLayoutCreateFlags flags)
{
    struct color colors[SWATCHES][BUFFER_ALIGNMENT / sizeof(struct color)] = {0};
    for (int i = 0; i < SWATCHES; i++)
        colors[i][0] = pattern_color(i);
    swatches = buffer_create_filled(
        sizeof colors, VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT | VK_BUFFER_USAGE_STORAGE_BUFFER_BIT,
        colors);
    for (int i = 0; i < PICTURES; i++)
        pictures[i] = pattern_texture(i);

    /* The empty binding comes first: a layout's bindings may be in any order. */
    VkDescriptorSetLayoutBinding bindings[1 + COUNT(entries)] = {
        {2, UNIFORM_BUFFER, 0, VK_SHADER_STAGE_FRAGMENT_BIT, NULL}};
    for (int i = 0; i < COUNT(entries); i++)
        bindings[1 + i] = (VkDescriptorSetLayoutBinding){
            entries[i].dstBinding, entries[i].descriptorType, entries[i].descriptorCount,
            VK_SHADER_STAGE_FRAGMENT_BIT, NULL};
    pipeline = draw_create_pipeline("bindings.frag",
                                    descriptor_create_layout(flags, COUNT(bindings), bindings));
}

static void set_up_sets(void)
{
    create_resources(0);
    if (running_scene->variant == TEMPLATED)
        create_template(VK_DESCRIPTOR_UPDATE_TEMPLATE_TYPE_DESCRIPTOR_SET);
    if (running_scene->variant == COPIED)
        source = descriptor_allocate(pipeline.set_layout);
    for (int slot = 0; slot < SLOTS; slot++)
        rewritten[slot] = descriptor_allocate(pipeline.set_layout);
    kept = descriptor_allocate(pipeline.set_layout);
    write_set(kept, 0);
}

static void draw_sets(int frame)
{
    VkDescriptorSet set = rewritten[frame_slot(frame)];
    write_set(set, frame);
    draw_two_materials(&(struct material){pipeline, kept}, &(struct material){pipeline, set},
                       frame);
}

static void set_up_pushes(void)
{
    create_resources(VK_DESCRIPTOR_SET_LAYOUT_CREATE_PUSH_DESCRIPTOR_BIT_KHR);
    if (running_scene->variant == PUSHED_BY_TEMPLATE)
        create_template(VK_DESCRIPTOR_UPDATE_TEMPLATE_TYPE_PUSH_DESCRIPTORS_KHR);
}

static void push(VkCommandBuffer commands, int seed)
{
    if (running_scene->variant == PUSHED_BY_TEMPLATE) {
        struct contents contents = choose_contents(seed);
        device.vkCmdPushDescriptorSetWithTemplateKHR(commands, template, pipeline.layout, 0,
                                                     &contents);
        return;
    }
    /* One binding at a time: a push leaves the other bindings as they were. */
    struct writes writes;
    describe_writes(&writes, VK_NULL_HANDLE, seed);
    for (int i = 0; i < COUNT(writes.list); i++)
        device.vkCmdPushDescriptorSetKHR(commands, pipeline.bind_point, pipeline.layout, 0, 1,
                                         &writes.list[i]);
}

static void draw_pushes(int frame)
{
    VkCommandBuffer commands = draw_begin(frame);
    pipeline_bind(commands, &pipeline, VK_NULL_HANDLE);
    push(commands, 0);
    draw_tile(commands, 0, 2);
    push(commands, frame);
    draw_tile(commands, 3, 2);
    vkCmdEndRenderPass(commands);
}

const struct scene descriptor_writes_scenes[] = {
    {"spilled_descriptor_writes", 0, set_up_sets, .draw = draw_sets, .variant = SPILLED},
    {"descriptor_copies", 0, set_up_sets, .draw = draw_sets, .variant = COPIED},
    {"descriptor_templates", NEED_VULKAN_1_1, set_up_sets, .draw = draw_sets, .variant = TEMPLATED},
    {"push_descriptors", NEED_PUSH_DESCRIPTORS, set_up_pushes, .draw = draw_pushes,
     .variant = PUSHED},
    {"push_descriptor_templates", NEED_PUSH_DESCRIPTORS, set_up_pushes, .draw = draw_pushes,
     .variant = PUSHED_BY_TEMPLATE},
    {0},
};
