/* The twin of gl.c, for a compute shader. Usage: stepping_vulkan vulkan FILE.spv */

#include "buffer.h"
#include "commands.h"
#include "descriptor.h"
#include "file.h"
#include "pipeline.h"
#include "sync.h"

static struct pipeline create_pipeline(const char *path)
{
    struct pipeline pipeline = {.bind_point = VK_PIPELINE_BIND_POINT_COMPUTE,
                                .set_layout = COMPUTE_LAYOUT(STORAGE_BUFFER)};
    VkPipelineLayoutCreateInfo layout = {.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                         .setLayoutCount = 1,
                                         .pSetLayouts = &pipeline.set_layout};
    CHECK(vkCreatePipelineLayout(device.handle, &layout, NULL, &pipeline.layout));

    VkShaderModuleCreateInfo code = {.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO};
    uint32_t *words = file_read(path, &code.codeSize);
    code.pCode = words;
    VkComputePipelineCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
        .stage = {.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                  .stage = VK_SHADER_STAGE_COMPUTE_BIT,
                  .pName = "main"},
        .layout = pipeline.layout,
    };
    CHECK(vkCreateShaderModule(device.handle, &code, NULL, &info.stage.module));
    CHECK(
        vkCreateComputePipelines(device.handle, VK_NULL_HANDLE, 1, &info, NULL, &pipeline.handle));
    vkDestroyShaderModule(device.handle, info.stage.module, NULL);
    free(words);
    return pipeline;
}

int main(int count, char **arguments)
{
    REQUIRE(count >= 3);
    device_find(0, NULL);
    device_open(false);
    struct buffer results =
        buffer_create_mapped(RESULT_FLOATS * sizeof(float), VK_BUFFER_USAGE_STORAGE_BUFFER_BIT);
    results_fill(results.map);
    struct pipeline pipeline = create_pipeline(arguments[2]);
    VkDescriptorSet set = descriptor_allocate_from(descriptor_create_pool(0), pipeline.set_layout);
    descriptor_write_buffer(set, 0, STORAGE_BUFFER, results.handle);

    VkCommandBuffer commands =
        commands_allocate(commands_create_pool(&device.queue), VK_COMMAND_BUFFER_LEVEL_PRIMARY);
    commands_begin(commands, VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT);
    pipeline_bind(commands, &pipeline, set);
    vkCmdDispatch(commands, 2, 1, 1);
    commands_barrier(commands);
    CHECK(vkEndCommandBuffer(commands));
    sync_submit(&device.queue, 1, &commands, &(struct submission){0});
    CHECK(vkQueueWaitIdle(device.queue.handle));
    results_print(results.map);
    return 0;
}
