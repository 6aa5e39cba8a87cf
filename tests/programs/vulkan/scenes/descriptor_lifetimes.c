/* Sets that outlive their contents, last one frame, or change within a frame. */

#include "scene.h"

#define PICTURES 5

static struct image pictures[PICTURES];
static struct material material;

static void create_pictures(void)
{
    for (int i = 0; i < PICTURES; i++)
        pictures[i] = pattern_texture(i);
}

static void set_up_stale(void)
{
    /*
     * The shader uses binding 0 alone, and binding 3 is never written. The unused ones belong to
     * another stage because lavapipe 22 follows every descriptor of a stage, used or not.
     */
    const VkDescriptorSetLayoutBinding bindings[] = {
        {0, TEXTURE, 1, VK_SHADER_STAGE_FRAGMENT_BIT, NULL},
        {1, TEXTURE, 1, VK_SHADER_STAGE_COMPUTE_BIT, NULL},
        {2, UNIFORM_BUFFER, 1, VK_SHADER_STAGE_COMPUTE_BIT, NULL},
        {3, STORAGE_BUFFER, 1, VK_SHADER_STAGE_COMPUTE_BIT, NULL},
    };
    VkDescriptorSetLayout layout = descriptor_create_layout(0, COUNT(bindings), bindings);
    material = (struct material){draw_create_pipeline("texture.frag", layout),
                                 descriptor_allocate(layout)};
    struct image image = pattern_texture(PICTURES);
    struct buffer buffer = pattern_palette_buffer(VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT, 1);
    descriptor_write_image(material.set, 1, TEXTURE, &image);
    descriptor_write_buffer(material.set, 2, UNIFORM_BUFFER, buffer.handle);
    image_destroy(&image);
    buffer_destroy(&buffer);

    /* These may be given the handles of the dead. */
    create_pictures();
    descriptor_write_image(material.set, 0, TEXTURE, &pictures[0]);
}

static void draw_stale(int frame)
{
    draw_only_material(&material, frame);
}

static VkDescriptorPool pools[SLOTS];

static void set_up_pool_resets(void)
{
    create_pictures();
    material.pipeline = draw_create_pipeline("texture.frag", FRAGMENT_LAYOUT(TEXTURE));
    for (int slot = 0; slot < SLOTS; slot++)
        pools[slot] = descriptor_create_pool(0);
}

static void draw_pool_resets(int frame)
{
    VkDescriptorPool pool = pools[frame_slot(frame)];
    CHECK(vkResetDescriptorPool(device.handle, pool, 0));
    VkCommandBuffer commands = draw_begin(frame);
    for (int tile = 0; tile < 2 + frame % 3; tile++) {
        material.set = descriptor_allocate_from(pool, material.pipeline.set_layout);
        descriptor_write_image(material.set, 0, TEXTURE, &pictures[(frame + tile) % PICTURES]);
        draw_material(commands, &material, tile, 2);
    }
    vkCmdEndRenderPass(commands);
}

static struct canvas canvas;

static void set_up_update_between_submits(void)
{
    create_pictures();
    canvas = canvas_create();
    material = draw_create_image_material(&pictures[0]);
}

/* The first submit sees what the last frame left in the set. */
static void draw_update_between_submits(int frame)
{
    canvas_draw(&canvas, &material, frame);
    frame_submit_and_wait();
    descriptor_write_image(material.set, 0, TEXTURE, &pictures[frame % PICTURES]);
    draw_two_materials(&canvas.material, &material, frame);
}

const struct scene descriptor_lifetimes_scenes[] = {
    {"stale_descriptors", 0, set_up_stale, .draw = draw_stale},
    {"descriptor_pool_resets", 0, set_up_pool_resets, .draw = draw_pool_resets},
    {"set_updated_between_submits", 0, set_up_update_between_submits,
     .draw = draw_update_between_submits},
    {0},
};
