/* Swapchains and other objects that come and go while the program runs. */

#include "scene.h"

static struct material material;
static struct chain retired[SLOTS];

static void set_up_recreation(void)
{
    struct image picture = pattern_texture(1);
    material = draw_create_image_material(&picture);
}

/* The variant is the number of frames that a swapchain lasts. */
static void recreate_swapchain(int frame)
{
    struct chain *old = &retired[frame_slot(frame)];
    window_destroy_chain(old);
    *old = frame % running_scene->variant == 0 ? window_replace_chain() : (struct chain){0};
}

static void draw_recreation(int frame)
{
    draw_only_material(&material, frame);
}

/* Two frames draw with each generation, and the later of them stays in flight. */
#define GENERATIONS (SLOTS + 1)

static struct generation {
    struct buffer palette;
    struct image picture;
    struct material material;
} generations[GENERATIONS];

static VkDescriptorPool pool;

static void destroy_generation(const struct generation *old)
{
    CHECK(vkFreeDescriptorSets(device.handle, pool, 1, &old->material.set));
    pipeline_destroy(&old->material.pipeline);
    vkDestroyDescriptorSetLayout(device.handle, old->material.pipeline.set_layout, NULL);
    image_destroy(&old->picture);
    buffer_destroy(&old->palette);
}

static struct generation create_generation(VkCommandBuffer commands, int frame)
{
    const VkImageLayout receiving = VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL;
    struct buffer palette =
        buffer_create_mapped(sizeof(struct palette), VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT);
    *(struct palette *)palette.map = pattern_palette(frame);

    /* A handle that comes back is not given to the same kind of image. */
    struct image picture = image_create((struct image){
        VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT, .size = 4 + frame % 5});
    struct color color = pattern_color(100 + frame);
    VkClearColorValue value = {.float32 = {color.red, color.green, color.blue, 1}};
    VkImageSubresourceRange range = image_range(&picture);
    image_transition(commands, &picture, VK_IMAGE_LAYOUT_UNDEFINED, receiving);
    vkCmdClearColorImage(commands, picture.handle, receiving, &value, 1, &range);
    image_transition(commands, &picture, receiving, picture.layout);

    VkDescriptorSetLayout layout = FRAGMENT_LAYOUT(UNIFORM_BUFFER, TEXTURE);
    VkDescriptorSet set = descriptor_allocate_from(pool, layout);
    descriptor_write_buffer(set, 0, UNIFORM_BUFFER, palette.handle);
    descriptor_write_image(set, 1, TEXTURE, &picture);
    return (struct generation){palette, picture, {draw_create_pipeline("mixed.frag", layout), set}};
}

static void set_up_churn(void)
{
    pool = descriptor_create_pool(VK_DESCRIPTOR_POOL_CREATE_FREE_DESCRIPTOR_SET_BIT);
    VkCommandBuffer commands = commands_begin_once();
    generations[0] = create_generation(commands, 0);
    commands_finish_once(commands);
}

static void draw_churn(int frame)
{
    struct generation *newest = &generations[frame % GENERATIONS];
    if (frame >= GENERATIONS)
        destroy_generation(newest);
    *newest = create_generation(frame_commands(), frame);
    draw_two_materials(&generations[(frame - 1) % GENERATIONS].material, &newest->material, frame);
}

const struct scene lifetimes_scenes[] = {
    {"swapchain_each_frame", 0, set_up_recreation, recreate_swapchain, draw_recreation,
     .variant = 1},
    {"swapchain_every_other_frame", 0, set_up_recreation, recreate_swapchain, draw_recreation,
     .variant = 2},
    {"reused_handles", 0, set_up_churn, .draw = draw_churn},
    {0},
};
