/* Draws the scene of size.h in Vulkan. */
#include <stdlib.h>

#include "../vulkan/pipeline.h"
#include "../vulkan/screen.h"
#include "../vulkan/texture.h"
#include "chase_frag.h"
#include "size.h"
#include "triangle_vert.h"

static VkDescriptorSetLayout set_layout;
static VkPipelineLayout layout;
static VkPipeline pipeline;
static VkDescriptorPool set_pool;
static VkCommandBuffer commands;
static struct material {
    struct texture texture;
    VkDescriptorSet set;
} * materials;

static void create_pipeline(void)
{
    VkDescriptorSetLayoutCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
        .bindingCount = 1,
        .pBindings = &(VkDescriptorSetLayoutBinding){0, VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER,
                                                     1, VK_SHADER_STAGE_FRAGMENT_BIT, NULL},
    };
    CHECK(vkCreateDescriptorSetLayout(gpu.device, &info, NULL, &set_layout));
    VkPushConstantRange placement = {VK_SHADER_STAGE_VERTEX_BIT, 0, sizeof(struct load_placement)};
    layout = pipeline_create_layout(set_layout, placement);
    pipeline = pipeline_create(
        &(struct pipeline_setup){layout, SPIRV(triangle_vert), .fragment = SPIRV(chase_frag)});
}

static void create_materials(struct size size)
{
    VkDescriptorPoolCreateInfo pool = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
        .maxSets = size.textures,
        .poolSizeCount = 1,
        .pPoolSizes =
            &(VkDescriptorPoolSize){VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, size.textures},
    };
    CHECK(vkCreateDescriptorPool(gpu.device, &pool, NULL, &set_pool));
    materials = calloc(size.textures, sizeof *materials);
    gpu_require(materials, "allocating the materials");
    for (struct material *each = materials; each < materials + size.textures; each++) {
        each->texture = texture_create(size.side, size_fill_noise, commands);
        each->set = gpu_allocate_set(set_pool, set_layout);
        VkWriteDescriptorSet write = {
            .sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
            .dstSet = each->set,
            .descriptorCount = 1,
            .descriptorType = VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER,
            .pImageInfo = &each->texture.descriptor,
        };
        vkUpdateDescriptorSets(gpu.device, 1, &write, 0, NULL);
    }
}

static void draw_frame(struct size size, uint32_t frame)
{
    screen_begin_frame();
    gpu_begin_commands(commands);
    screen_begin_pass(commands);
    vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline);
    for (uint32_t draw = 0; draw < size.draws; draw++) {
        if (!draw || size.textures > 1)
            vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, layout, 0, 1,
                                    &materials[draw % size.textures].set, 0, NULL);
        for (uint32_t setting = 0; setting < size.settings; setting++) {
            struct load_placement placement = size_place(frame, draw, setting);
            vkCmdPushConstants(commands, layout, VK_SHADER_STAGE_VERTEX_BIT, 0, sizeof placement,
                               &placement);
        }
        vkCmdDraw(commands, 3, 1, 0, 0);
    }
    vkCmdEndRenderPass(commands);
    CHECK(vkEndCommandBuffer(commands));
    screen_end_frame(commands);
}

int main(int count, char **arguments)
{
    struct size size;
    if (!size_read(screen_own_arguments(count, arguments), arguments, &size))
        return 2;
    screen_open(LOAD_SCREEN_SIZE, count, arguments);
    VkCommandPool command_pool = gpu_create_command_pool();
    commands = gpu_allocate_commands(command_pool);
    create_pipeline();
    create_materials(size);
    for (uint32_t frame = 0; frame < size.frames; frame++)
        draw_frame(size, frame);
    size_report();

    vkDestroyCommandPool(gpu.device, command_pool, NULL);
    vkDestroyDescriptorPool(gpu.device, set_pool, NULL);
    for (uint32_t index = 0; index < size.textures; index++)
        texture_destroy(&materials[index].texture);
    free(materials);
    vkDestroyPipeline(gpu.device, pipeline, NULL);
    vkDestroyPipelineLayout(gpu.device, layout, NULL);
    vkDestroyDescriptorSetLayout(gpu.device, set_layout, NULL);
    screen_close();
    return 0;
}
