/*
 * A buffer that no descriptor or command names. These scenes are special because few drivers can
 * give a buffer the same address again.
 */

#include "scene.h"

enum variant {
    PUSHED,
    STORED /* the pushed address leads to a buffer that holds the other */
};

/* As in shaders/address.frag. */
struct node {
    struct palette palette;
    VkDeviceAddress next;
    VkBool32 has_next, padding;
};

static struct pipeline pipeline;
static VkDeviceAddress first;

static VkDeviceAddress create_node(int seed, VkDeviceAddress next)
{
    struct node node = {pattern_palette(seed), next, .has_next = next != 0};
    struct buffer buffer =
        buffer_create_filled(sizeof node, VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT, &node);
    VkBufferDeviceAddressInfo info = {VK_STRUCTURE_TYPE_BUFFER_DEVICE_ADDRESS_INFO,
                                      .buffer = buffer.handle};
    return vkGetBufferDeviceAddress(device.handle, &info);
}

static void set_up_address(void)
{
    pipeline = draw_create_pipeline("address.frag", VK_NULL_HANDLE);
    first = create_node(1, 0);
    if (running_scene->variant == STORED)
        first = create_node(2, first);
}

static void draw_address(int frame)
{
    VkCommandBuffer commands = draw_begin(frame);
    pipeline_bind(commands, &pipeline, VK_NULL_HANDLE);
    vkCmdPushConstants(commands, pipeline.layout, PUSH_STAGES, 0, sizeof first, &first);
    draw_tile(commands, frame % 4, 2);
    vkCmdEndRenderPass(commands);
}

const struct scene addresses_scenes[] = {
    {"device_address", NEED_DEVICE_ADDRESS, set_up_address, .draw = draw_address, .special = true},
    {"stored_device_address", NEED_DEVICE_ADDRESS, set_up_address, .draw = draw_address,
     .variant = STORED, .special = true},
    {0},
};
