/* Mistakes that blackbox/test_messages.py knows, each under a label. lavapipe bears all but one. */

#include "scene.h"

static struct material material;
static struct image picture;
static struct buffer plain;

static void set_up_mistakes(void)
{
    picture = pattern_texture(1);
    DEVICE_NAME(IMAGE, picture.handle, "picture");
    material = draw_create_image_material(&picture);
    plain = buffer_create_mapped(64, VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT);
    DEVICE_NAME(BUFFER, plain.handle, "plain");
}

static void make_wrong_sampler(void)
{
    VkSamplerCreateInfo info = {VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO, .minLod = 2, .maxLod = 1};
    VkSampler sampler;
    CHECK(vkCreateSampler(device.handle, &info, NULL, &sampler));
    vkDestroySampler(device.handle, sampler, NULL);
}

static void draw_mistakes(int frame)
{
    make_wrong_sampler();
    VkCommandBuffer commands = frame_commands();
    commands_begin_label(commands, "Width");
    for (int i = 0; i < 12; i++)
        vkCmdSetLineWidth(commands, 2);
    commands_end_label(commands);
    commands_begin_label(commands, "Usage");
    draw_bind_vertices(commands, plain.handle);
    commands_end_label(commands);
    /* Only a submit can find this one. */
    commands_begin_label(commands, "Layout");
    image_transition(commands, &picture, VK_IMAGE_LAYOUT_GENERAL, picture.layout);
    commands_end_label(commands);
    draw_only_material(&material, frame);
}

static void draw_fatal_mistake(int frame)
{
    draw_mistakes(frame);
    commands_begin_label(frame_commands(), "Fatal");
    vkCmdDispatch(frame_commands(), 1, 1, 1);
    commands_end_label(frame_commands());
}

const struct scene messages_scenes[] = {
    {"mistakes", NEED_DEBUG_UTILS, set_up_mistakes, .draw = draw_mistakes, .special = true},
    {"fatal_mistake", NEED_DEBUG_UTILS, set_up_mistakes, .draw = draw_fatal_mistake,
     .special = true},
    {0},
};
