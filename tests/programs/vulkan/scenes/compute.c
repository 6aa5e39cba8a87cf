/* A buffer and an image that a compute shader adds to in every frame, on either queue. */

#include "scene.h"

static struct buffer palette;
static struct image picture;
static struct material adder, material;

static void set_up_accumulating(void)
{
    palette = pattern_palette_buffer(PAINTED_USAGE, 10);
    picture = image_create((struct image){
        .usage = VK_IMAGE_USAGE_STORAGE_BIT | VK_IMAGE_USAGE_SAMPLED_BIT |
                 VK_IMAGE_USAGE_TRANSFER_DST_BIT,
        .size = 4,
    });
    uint32_t texels[4 * 4];
    pattern_bytes(texels, sizeof texels, 1);
    image_upload(&picture, 0, texels, sizeof texels);

    VkDescriptorSetLayout layout = COMPUTE_LAYOUT(STORAGE_BUFFER, STORAGE_IMAGE);
    adder = (struct material){pipeline_create_compute("accumulate.comp", layout),
                              descriptor_allocate(layout)};
    descriptor_write_buffer(adder.set, 0, STORAGE_BUFFER, palette.handle);
    descriptor_write_image(adder.set, 1, STORAGE_IMAGE, &picture);

    layout = FRAGMENT_LAYOUT(UNIFORM_BUFFER, TEXTURE);
    material =
        (struct material){draw_create_pipeline("mixed.frag", layout), descriptor_allocate(layout)};
    descriptor_write_buffer(material.set, 0, UNIFORM_BUFFER, palette.handle);
    descriptor_write_image(material.set, 1, TEXTURE, &picture);
}

static void add_twice(VkCommandBuffer commands, int frame)
{
    pipeline_bind(commands, &adder.pipeline, adder.set);
    for (int i = 0; i < 2; i++) {
        pipeline_push(commands, &adder.pipeline,
                      (struct push){.tint = pattern_color(2 * frame + i)});
        vkCmdDispatch(commands, 1, 1, 1);
        commands_barrier(commands);
    }
}

static void draw_accumulating(int frame)
{
    add_twice(frame_commands(), frame);
    draw_only_material(&material, frame);
}

static VkSemaphore computed, drawn;
static VkCommandBuffer second_commands[SLOTS];

/* Both queues record the same barriers: one to release, and the other to acquire. */
static void hand_over(VkCommandBuffer commands, const struct queue *from, const struct queue *to)
{
    const VkAccessFlags any = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT;
    VkBufferMemoryBarrier buffer = {
        .sType = VK_STRUCTURE_TYPE_BUFFER_MEMORY_BARRIER,
        .srcAccessMask = any,
        .dstAccessMask = any,
        .srcQueueFamilyIndex = from->family,
        .dstQueueFamilyIndex = to->family,
        .buffer = palette.handle,
        .size = VK_WHOLE_SIZE,
    };
    VkImageMemoryBarrier image = {
        .sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
        .srcAccessMask = any,
        .dstAccessMask = any,
        .oldLayout = picture.layout,
        .newLayout = picture.layout,
        .srcQueueFamilyIndex = from->family,
        .dstQueueFamilyIndex = to->family,
        .image = picture.handle,
        .subresourceRange = image_range(&picture),
    };
    vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                         VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0, 0, NULL, 1, &buffer, 1, &image);
}

static void set_up_two_queues(void)
{
    set_up_accumulating();
    computed = sync_create_semaphore();
    drawn = sync_create_semaphore();
    VkCommandPool pool = commands_create_pool(&device.second_queue);
    for (int slot = 0; slot < SLOTS; slot++)
        second_commands[slot] = commands_allocate(pool, VK_COMMAND_BUFFER_LEVEL_PRIMARY);

    VkCommandBuffer commands = commands_begin_once();
    hand_over(commands, &device.queue, &device.second_queue);
    commands_finish_once(commands);
    sync_submit(&device.queue, 0, NULL, &(struct submission){.signals = {{drawn, 0}}});
}

/* Between frames, the resources are released by the first queue and not yet acquired. */
static void draw_two_queues(int frame)
{
    const struct queue *first = &device.queue, *second = &device.second_queue;
    VkCommandBuffer commands = second_commands[frame_slot(frame)];
    commands_begin(commands, VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT);
    hand_over(commands, first, second);
    add_twice(commands, frame);
    hand_over(commands, second, first);
    CHECK(vkEndCommandBuffer(commands));
    sync_submit(second, 1, &commands,
                &(struct submission){.waits = {{drawn, 0}}, .signals = {{computed, 0}}});

    hand_over(frame_commands(), second, first);
    draw_only_material(&material, frame);
    hand_over(frame_commands(), first, second);
    frame_submit((struct submission){.waits = {{computed, 0}}, .signals = {{drawn, 0}}});
}

const struct scene compute_scenes[] = {
    {"accumulating_compute", 0, set_up_accumulating, .draw = draw_accumulating},
    {"two_queues", WANT_SECOND_QUEUE, set_up_two_queues, .draw = draw_two_queues},
    {0},
};
