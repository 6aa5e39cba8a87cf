/* Images that go from one queue family to another. */

#include "scene.h"

#define READING VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL

struct journey {
    const struct queue *from, *to;
    VkImageLayout before, after;
};

/* Both queues record the same barrier: one to release, and the other to acquire. */
static void hand_over_level(VkCommandBuffer commands, const struct image *image, uint32_t level,
                            struct journey journey)
{
    VkImageMemoryBarrier barrier = {
        .sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
        .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
        .dstAccessMask = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT,
        .oldLayout = journey.before,
        .newLayout = journey.after,
        .srcQueueFamilyIndex = journey.from->family,
        .dstQueueFamilyIndex = journey.to->family,
        .image = image->handle,
        .subresourceRange = {image_range(image).aspectMask, level, 1, 0, 1},
    };
    vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                         VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0, 0, NULL, 0, NULL, 1, &barrier);
}

static void hand_over(VkCommandBuffer commands, const struct image *image, struct journey journey)
{
    hand_over_level(commands, image, 0, journey);
}

static const struct journey uploaded = {&device.transfer_queue, &device.queue,
                                        VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, READING};

/* One for each frame in flight, and one that is being filled. */
static struct upload {
    struct image texture;
    struct material material;
    struct buffer staging;
    VkCommandBuffer commands;
    VkSemaphore done;
} uploads[SLOTS + 1];

enum {
    SIDE = 4,
    TEXTURE_BYTES = 4 * SIDE * SIDE
};

/* The scene's variant is the number of levels that stay with the first queue. They come last. */
static uint32_t streamed_levels(const struct upload *upload)
{
    return upload->texture.levels - running_scene->variant;
}

static void upload_for(int frame)
{
    const struct upload *upload = &uploads[frame % COUNT(uploads)];
    pattern_bytes(upload->staging.map, TEXTURE_BYTES, frame);
    commands_begin(upload->commands, VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT);
    for (uint32_t level = 0; level < streamed_levels(upload); level++) {
        VkBufferImageCopy region = {.imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, level, 0, 1},
                                    .imageExtent = {SIDE >> level, SIDE >> level, 1}};
        image_transition_level(upload->commands, &upload->texture, level, VK_IMAGE_LAYOUT_UNDEFINED,
                               uploaded.before);
        vkCmdCopyBufferToImage(upload->commands, upload->staging.handle, upload->texture.handle,
                               uploaded.before, 1, &region);
        hand_over_level(upload->commands, &upload->texture, level, uploaded);
    }
    CHECK(vkEndCommandBuffer(upload->commands));
    sync_submit(&device.transfer_queue, 1, &upload->commands,
                &(struct submission){.signals = {{upload->done, 0}}});
}

static void set_up_uploads(void)
{
    VkCommandPool pool = commands_create_pool(&device.transfer_queue);
    for (struct upload *upload = uploads; upload < uploads + COUNT(uploads); upload++) {
        upload->texture = image_create(
            (struct image){.usage = VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT,
                           .size = SIDE,
                           .levels = running_scene->variant ? 3 : 1});
        for (uint32_t level = streamed_levels(upload); level < upload->texture.levels; level++)
            image_upload(&upload->texture, level, (uint32_t[SIDE * SIDE]){0}, TEXTURE_BYTES);
        upload->material = draw_create_image_material(&upload->texture);
        upload->staging = buffer_create_mapped(TEXTURE_BYTES, VK_BUFFER_USAGE_TRANSFER_SRC_BIT);
        upload->commands = commands_allocate(pool, VK_COMMAND_BUFFER_LEVEL_PRIMARY);
        upload->done = sync_create_semaphore();
    }
    upload_for(1);
}

static void draw_uploads(int frame)
{
    const struct upload *upload = &uploads[frame % COUNT(uploads)];
    upload_for(frame + 1);
    for (uint32_t level = 0; level < streamed_levels(upload); level++)
        hand_over_level(frame_commands(), &upload->texture, level, uploaded);
    draw_only_material(&upload->material, frame);
    frame_submit((struct submission){.waits = {{upload->done, 0}}});
}

static const struct journey stored = {&device.second_queue, &device.queue, VK_IMAGE_LAYOUT_GENERAL,
                                      READING};

static struct image picture;
static struct material writer, material;
static VkSemaphore computed, drawn;
static VkCommandBuffer second_commands[SLOTS];

static void set_up_picture(const char *shader, VkDescriptorSetLayout layout)
{
    picture = image_create((struct image){
        .usage = VK_IMAGE_USAGE_STORAGE_BIT | VK_IMAGE_USAGE_SAMPLED_BIT, .size = SIDE});
    writer =
        (struct material){pipeline_create_compute(shader, layout), descriptor_allocate(layout)};
    descriptor_write_image(writer.set, 0, STORAGE_IMAGE, &picture);
    picture.layout = stored.after;
    material = draw_create_image_material(&picture);
    computed = sync_create_semaphore();
    drawn = sync_create_semaphore();
    VkCommandPool pool = commands_create_pool(&device.second_queue);
    for (int slot = 0; slot < SLOTS; slot++)
        second_commands[slot] = commands_allocate(pool, VK_COMMAND_BUFFER_LEVEL_PRIMARY);
}

static VkCommandBuffer begin_computing(int frame)
{
    VkCommandBuffer commands = second_commands[frame_slot(frame)];
    commands_begin(commands, VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT);
    return commands;
}

/* The batch that writes the picture also releases it, and the frame's commands acquire it. */
static void compute_picture(VkCommandBuffer commands, int frame)
{
    image_transition(commands, &picture, VK_IMAGE_LAYOUT_UNDEFINED, stored.before);
    pipeline_bind(commands, &writer.pipeline, writer.set);
    pipeline_push(commands, &writer.pipeline, (struct push){.tint = pattern_color(frame)});
    vkCmdDispatch(commands, 1, 1, 1);
    hand_over(commands, &picture, stored);
    CHECK(vkEndCommandBuffer(commands));
    sync_submit(&device.second_queue, 1, &commands,
                &(struct submission){.waits = {{drawn, 0}}, .signals = {{computed, 0}}});
    hand_over(frame_commands(), &picture, stored);
}

static void show_picture(int frame)
{
    draw_only_material(&material, frame);
    frame_submit((struct submission){.waits = {{computed, 0}}, .signals = {{drawn, 0}}});
}

static void set_up_storage(void)
{
    set_up_picture("stamp.comp", COMPUTE_LAYOUT(STORAGE_IMAGE));
    sync_submit(&device.queue, 0, NULL, &(struct submission){.signals = {{drawn, 0}}});
}

static void draw_storage(int frame)
{
    compute_picture(begin_computing(frame), frame);
    show_picture(frame);
}

enum sharing {
    HANDED_OVER,
    HANDED_OVER_WITH_STENCIL,
    CONCURRENT
};

static const struct journey rendered = {&device.queue, &device.second_queue,
                                        VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL, READING};

static struct image depth;
static struct pass depth_pass;
static struct pipeline depth_pipeline;
static VkBuffer pinwheel;

static void render_depth(VkCommandBuffer commands, int frame)
{
    pass_begin(commands, depth_pass, frame, VK_SUBPASS_CONTENTS_INLINE);
    draw_select_tile(commands, 0, 1);
    draw_pinwheel(commands, &depth_pipeline, pinwheel, frame, (float)(1 + frame % 7) / 8);
    vkCmdEndRenderPass(commands);
    if (depth.is_concurrent)
        image_transition(commands, &depth, rendered.before, rendered.after);
    else
        hand_over(commands, &depth, rendered);
}

static void set_up_depth(void)
{
    set_up_picture("depth.comp", COMPUTE_LAYOUT(STORAGE_IMAGE, TEXTURE));
    depth = image_create((struct image){
        .usage = VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT | VK_IMAGE_USAGE_SAMPLED_BIT,
        .format = running_scene->variant == HANDED_OVER_WITH_STENCIL ? VK_FORMAT_D32_SFLOAT_S8_UINT
                                                                     : VK_FORMAT_D32_SFLOAT,
        .layout = rendered.before,
        .is_concurrent = running_scene->variant == CONCURRENT,
    });
    struct image sampled = depth, color = image_create(canvas_describe_image());
    sampled.layout = rendered.after;
    sampled.view =
        image_create_view(&depth, VK_IMAGE_VIEW_TYPE_2D,
                          (VkImageSubresourceRange){VK_IMAGE_ASPECT_DEPTH_BIT, 0, 1, 0, 1});
    descriptor_write_image(writer.set, 1, TEXTURE, &sampled);
    depth_pass = pass_create((struct pass_description){.color = &color, .depth = &depth});
    depth_pipeline = pipeline_create(draw_describe_colored(
        (struct pipeline_description){.pass = depth_pass.handle, .tests_depth = true}));
    pinwheel = pattern_pinwheel_buffer(1).handle;

    VkCommandBuffer commands = commands_begin_once();
    render_depth(commands, 0);
    commands_finish_once(commands);
    sync_submit(&device.queue, 0, NULL, &(struct submission){.signals = {{drawn, 0}}});
}

/* A frame's first use of the last one's depth is on a queue that cannot copy it. */
static void draw_depth(int frame)
{
    VkCommandBuffer commands = begin_computing(frame);
    if (!depth.is_concurrent)
        hand_over(commands, &depth, rendered);
    compute_picture(commands, frame);
    /* What is discarded needs no handing back. */
    image_transition(frame_commands(), &depth, VK_IMAGE_LAYOUT_UNDEFINED, rendered.before);
    render_depth(frame_commands(), frame);
    show_picture(frame);
}

static struct material windows[MOST_WINDOW_IMAGES];

static void set_up_windows(void)
{
    picture = pattern_texture(1);
    material = draw_create_image_material(&picture);
    for (uint32_t i = 0; i < window.chain.count; i++) {
        struct image sampled = window.chain.images[i];
        sampled.layout = READING;
        windows[i] = draw_create_image_material(&sampled);
    }
}

/* It binds sets that hold the images which it has not acquired, and no shader uses them. */
static void draw_windows(int frame)
{
    for (uint32_t i = 0; i < window.chain.count; i++)
        pipeline_bind(frame_commands(), &windows[i].pipeline, windows[i].set);
    draw_only_material(&material, frame);
}

const struct scene ownership_scenes[] = {
    {"windows_in_sets", NEED_SAMPLED_WINDOW, set_up_windows, .draw = draw_windows, .special = true},
    {"upload_queue", NEED_THREE_FAMILIES, set_up_uploads, .draw = draw_uploads},
    {"upload_queue_by_level", NEED_THREE_FAMILIES, set_up_uploads, .draw = draw_uploads,
     .variant = 1},
    {"released_storage", NEED_THREE_FAMILIES, set_up_storage, .draw = draw_storage},
    {"depth_handed_over", NEED_THREE_FAMILIES, set_up_depth, .draw = draw_depth,
     .variant = HANDED_OVER},
    {"depth_and_stencil_handed_over", NEED_THREE_FAMILIES, set_up_depth, .draw = draw_depth,
     .variant = HANDED_OVER_WITH_STENCIL},
    {"depth_concurrent", NEED_THREE_FAMILIES, set_up_depth, .draw = draw_depth,
     .variant = CONCURRENT},
    {0},
};
