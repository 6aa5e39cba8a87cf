/* Small jobs with no window, each of one unusual kind. Usage: vulkan_chores NAME */

#include "buffer.h"
#include "commands.h"
#include "descriptor.h"
#include "pipeline.h"
#include "shader.h"
#include "sync.h"

#include <pthread.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

#define COPIED_BUFFER (VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT)
#define COPIED_IMAGE (VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT)

enum {
    SIDE = 16,
    BYTES = 4 * SIDE * SIDE
};

static struct buffer create_named(const char *name, VkDeviceSize size, VkBufferUsageFlags usage)
{
    struct buffer buffer = buffer_create_mapped(size, usage);
    DEVICE_NAME(BUFFER, buffer.handle, name);
    return buffer;
}

static VkMemoryRequirements requirements_of(const struct image *image)
{
    VkMemoryRequirements requirements;
    vkGetImageMemoryRequirements(device.handle, image->handle, &requirements);
    return requirements;
}

static struct image create_copied_image(VkImageCreateFlags flags, VkImageTiling tiling)
{
    return image_create_unbound((struct image){.usage = COPIED_IMAGE,
                                               .size = SIDE,
                                               .tiling = tiling,
                                               .layout = VK_IMAGE_LAYOUT_GENERAL,
                                               .flags = flags});
}

static void make_general(const struct image *image)
{
    VkCommandBuffer commands = commands_begin_once();
    image_transition(commands, image, VK_IMAGE_LAYOUT_UNDEFINED, VK_IMAGE_LAYOUT_GENERAL);
    commands_finish_once(commands);
}

static void copy_out(VkCommandBuffer commands, const struct image *image, const struct buffer *out)
{
    VkBufferImageCopy region = {.imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, .layerCount = 1},
                                .imageExtent = {SIDE, SIDE, 1}};
    vkCmdCopyImageToBuffer(commands, image->handle, image->layout, out->handle, 1, &region);
}

static void fill(const struct buffer *buffer, uint32_t word, struct submission submission)
{
    VkCommandBuffer commands = commands_begin_once();
    vkCmdFillBuffer(commands, buffer->handle, 0, VK_WHOLE_SIZE, word);
    commands_barrier(commands);
    CHECK(vkEndCommandBuffer(commands));
    sync_submit(&device.queue, 1, &commands, &submission);
}

static long peak_kib(void)
{
    struct rusage usage;
    REQUIRE(getrusage(RUSAGE_SELF, &usage) == 0);
    return usage.ru_maxrss;
}

static void allocate_and_free(int count, bool is_dedicated)
{
    for (int i = 0; i < count; i++) {
        struct buffer buffer = {.handle = buffer_create_unbound(BYTES, COPIED_BUFFER)};
        VkMemoryRequirements needs;
        vkGetBufferMemoryRequirements(device.handle, buffer.handle, &needs);
        VkMemoryDedicatedAllocateInfo owner = {VK_STRUCTURE_TYPE_MEMORY_DEDICATED_ALLOCATE_INFO,
                                               .buffer = buffer.handle};
        VkMemoryAllocateInfo info = {VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
                                     is_dedicated ? &owner : NULL, needs.size,
                                     __builtin_ctz(needs.memoryTypeBits)};
        CHECK(vkAllocateMemory(device.handle, &info, NULL, &buffer.memory));
        CHECK(vkBindBufferMemory(device.handle, buffer.handle, buffer.memory, 0));
        buffer_destroy(&buffer);
    }
}

static void dedicate(void)
{
    allocate_and_free(1000, false);
    long before = peak_kib();
    allocate_and_free(100000, true);
    printf("grew by %ld KiB\n", peak_kib() - before);
}

/* One image is cleared to red, and the other is copied out. */
static void alias_images(void)
{
    struct buffer out = create_named("out", BYTES, COPIED_BUFFER);
    struct image images[2];
    VkDeviceMemory memory = VK_NULL_HANDLE;
    for (int i = 0; i < COUNT(images); i++) {
        images[i] = create_copied_image(VK_IMAGE_CREATE_ALIAS_BIT, VK_IMAGE_TILING_OPTIMAL);
        memory = memory ?: memory_allocate(requirements_of(&images[i]), MEMORY_ON_DEVICE);
        CHECK(vkBindImageMemory(device.handle, images[i].handle, memory, 0));
    }
    VkImageSubresourceRange range = image_range(&images[0]);
    VkCommandBuffer commands = commands_begin_once();
    for (int i = 0; i < COUNT(images); i++)
        image_transition(commands, &images[i], VK_IMAGE_LAYOUT_UNDEFINED, images[i].layout);
    vkCmdClearColorImage(commands, images[0].handle, images[0].layout,
                         &(VkClearColorValue){.float32 = {1, 0, 0, 1}}, 1, &range);
    commands_barrier(commands);
    copy_out(commands, &images[1], &out);
    commands_finish_once(commands);
}

/* The buffer holds 0x11 and then 0x22. Only then is the image used, after the first of two waits.
 */
static void alias_buffer(void)
{
    struct image image = create_copied_image(0, VK_IMAGE_TILING_LINEAR);
    VkDeviceMemory memory = memory_allocate(requirements_of(&image), MEMORY_ON_HOST);
    VkBuffer buffer = buffer_create_unbound(BYTES, COPIED_BUFFER);
    CHECK(vkBindImageMemory(device.handle, image.handle, memory, 0));
    CHECK(vkBindBufferMemory(device.handle, buffer, memory, 0));
    struct buffer early = create_named("early", BYTES, COPIED_BUFFER);
    struct buffer late = create_named("late", BYTES, COPIED_BUFFER);
    make_general(&image);
    memset(memory_map(memory, 0, VK_WHOLE_SIZE), 0x11, BYTES);

    VkCommandBuffer commands = commands_begin_once();
    vkCmdCopyBuffer(commands, buffer, early.handle, 1, &(VkBufferCopy){.size = BYTES});
    commands_barrier(commands);
    vkCmdFillBuffer(commands, buffer, 0, BYTES, 0x22222222);
    commands_barrier(commands);
    CHECK(vkEndCommandBuffer(commands));
    sync_submit(&device.queue, 1, &commands, &(struct submission){0});

    commands = commands_begin_once();
    copy_out(commands, &image, &late);
    commands_finish_once(commands);
}

static void copy_once(void)
{
    struct buffer out = create_named("out", BYTES, COPIED_BUFFER);
    struct buffer in = create_named("in", BYTES, COPIED_BUFFER);
    memset(in.map, 7, BYTES);
    VkCommandBuffer commands = commands_begin_once();
    vkCmdCopyBuffer(commands, in.handle, out.handle, 1, &(VkBufferCopy){.size = BYTES});
    commands_finish_once(commands);
}

static void dispatch(VkCommandBuffer commands, const struct pipeline *pipeline, VkDescriptorSet set,
                     struct push push)
{
    pipeline_bind(commands, pipeline, set);
    pipeline_push(commands, pipeline, push);
    vkCmdDispatch(commands, 1, 1, 1);
}

static void write_part_of_image(void)
{
    struct image image =
        image_create_unbound((struct image){.usage = VK_IMAGE_USAGE_STORAGE_BIT, .size = SIDE});
    VkMemoryRequirements requirements = requirements_of(&image);
    VkDeviceMemory memory = memory_allocate(requirements, MEMORY_ON_HOST);
    memset(memory_map(memory, 0, VK_WHOLE_SIZE), 0x5a, requirements.size);
    vkUnmapMemory(device.handle, memory);
    image_bind(&image, memory, 0);

    struct pipeline pipeline = pipeline_create_compute("stamp.comp", COMPUTE_LAYOUT(STORAGE_IMAGE));
    VkDescriptorSet set = descriptor_allocate(pipeline.set_layout);
    descriptor_write_image(set, 0, STORAGE_IMAGE, &image);
    VkCommandBuffer commands = commands_begin_once();
    image_transition(commands, &image, VK_IMAGE_LAYOUT_UNDEFINED, image.layout);
    dispatch(commands, &pipeline, set, (struct push){0});
    commands_finish_once(commands);
}

/* Dispatch N, from 1, sets colour N - 1 to N in each channel. */
static void write_part_of_buffer(void)
{
    struct buffer large = create_named("large", 8 << 20, VK_BUFFER_USAGE_STORAGE_BUFFER_BIT);
    struct pipeline pipeline =
        pipeline_create_compute("paint.comp", COMPUTE_LAYOUT(STORAGE_BUFFER));
    VkDescriptorSet set = descriptor_allocate(pipeline.set_layout);
    descriptor_write_buffer(set, 0, STORAGE_BUFFER, large.handle);
    for (int i = 0; i < 3; i++) {
        float value = (float)i + 1;
        VkCommandBuffer commands = commands_begin_once();
        dispatch(commands, &pipeline, set,
                 (struct push){{value, value, value, value}, .number = i});
        commands_finish_once(commands);
    }
}

static void view_transient_image(void)
{
    struct image image = image_create((struct image){
        .usage = VK_IMAGE_USAGE_TRANSIENT_ATTACHMENT_BIT | VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT});
    VkImageViewUsageCreateInfo usage = {VK_STRUCTURE_TYPE_IMAGE_VIEW_USAGE_CREATE_INFO,
                                        .usage = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT};
    VkImageViewCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
        .pNext = &usage,
        .image = image.handle,
        .viewType = image.view_type,
        .format = image.format,
        .subresourceRange = image_range(&image),
    };
    VkImageView view;
    CHECK(vkCreateImageView(device.handle, &info, NULL, &view));
    copy_once();
}

/* Step N fills the buffer with N. */
static void poll_timeline(void)
{
    struct buffer out = create_named("out", BYTES, COPIED_BUFFER);
    VkSemaphore timeline = sync_create_timeline(0);
    for (uint32_t step = 1; step <= 5; step++) {
        fill(&out, step, (struct submission){.signals = {{timeline, step}}});
        for (uint64_t reached = 0; reached < step;)
            CHECK(vkGetSemaphoreCounterValue(device.handle, timeline, &reached));
    }
}

static void *wait_for_queue(void *unused)
{
    CHECK(vkQueueWaitIdle(device.queue.handle));
    return unused;
}

/* Before it does, it destroys a buffer while another thread waits for the queue. */
static void set_event_late(void)
{
    struct buffer spare = create_named("spare", BYTES, COPIED_BUFFER);
    struct buffer out = create_named("out", BYTES, COPIED_BUFFER);
    VkEventCreateInfo info = {.sType = VK_STRUCTURE_TYPE_EVENT_CREATE_INFO};
    VkEvent event;
    CHECK(vkCreateEvent(device.handle, &info, NULL, &event));
    VkCommandBuffer commands = commands_begin_once();
    vkCmdWaitEvents(commands, 1, &event, VK_PIPELINE_STAGE_HOST_BIT, VK_PIPELINE_STAGE_TRANSFER_BIT,
                    0, NULL, 0, NULL, 0, NULL);
    vkCmdFillBuffer(commands, out.handle, 0, BYTES, 7);
    commands_barrier(commands);
    CHECK(vkEndCommandBuffer(commands));
    sync_submit(&device.queue, 1, &commands, &(struct submission){0});
    pthread_t waiter;
    REQUIRE(!pthread_create(&waiter, NULL, wait_for_queue, NULL));
    usleep(100000);
    buffer_destroy(&spare);
    CHECK(vkSetEvent(device.handle, event));
    REQUIRE(!pthread_join(waiter, NULL));
    printf("filled with %u\n", *(const uint32_t *)out.map);
}

/* The second device does the work, while the first holds a module of another shader. */
static void use_two_devices(void)
{
    shader_create_stage(VK_SHADER_STAGE_COMPUTE_BIT, "stamp.comp");
    device_open(false);
    write_part_of_buffer();
}

/* It says what became of one submit of two batches, each of a dispatch. */
static void submit_two_batches(void)
{
    struct buffer out = create_named("out", BYTES, VK_BUFFER_USAGE_STORAGE_BUFFER_BIT);
    struct pipeline pipeline =
        pipeline_create_compute("paint.comp", COMPUTE_LAYOUT(STORAGE_BUFFER));
    VkDescriptorSet set = descriptor_allocate(pipeline.set_layout);
    descriptor_write_buffer(set, 0, STORAGE_BUFFER, out.handle);
    VkCommandBuffer commands[2];
    VkSubmitInfo batches[2];
    for (int i = 0; i < COUNT(batches); i++) {
        commands[i] = commands_begin_once();
        dispatch(commands[i], &pipeline, set, (struct push){.tint.red = 1, .number = i});
        commands_barrier(commands[i]);
        CHECK(vkEndCommandBuffer(commands[i]));
        batches[i] = (VkSubmitInfo){VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1,
                                    .pCommandBuffers = &commands[i]};
    }
    VkResult result = vkQueueSubmit(device.queue.handle, COUNT(batches), batches, VK_NULL_HANDLE);
    vkDeviceWaitIdle(device.handle);
    printf("the first %s, and the device is %s\n", *(float *)out.map == 1 ? "ran" : "did not run",
           result == VK_ERROR_DEVICE_LOST ? "lost" : "there");
    exit(0);
}

static void hand_over(VkCommandBuffer commands, const struct image *image, VkImageLayout layout,
                      bool goes_out)
{
    VkImageMemoryBarrier barrier = {
        .sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
        .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
        .dstAccessMask = VK_ACCESS_MEMORY_READ_BIT,
        .oldLayout = layout,
        .newLayout = layout,
        .srcQueueFamilyIndex = goes_out ? device.queue.family : VK_QUEUE_FAMILY_EXTERNAL,
        .dstQueueFamilyIndex = goes_out ? VK_QUEUE_FAMILY_EXTERNAL : device.queue.family,
        .image = image->handle,
        .subresourceRange = image_range(image),
    };
    vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                         VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0, 0, NULL, 0, NULL, 1, &barrier);
}

/* Each time the other side is said to have left it in a layout that it was not given in. */
static void borrow_twice(const struct image *image)
{
    const VkImageLayout given = VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL;
    struct buffer out = create_named("out", BYTES, COPIED_BUFFER);
    for (int i = 0; i < 2; i++) {
        VkCommandBuffer commands = commands_begin_once();
        hand_over(commands, image, image->layout, false);
        copy_out(commands, image, &out);
        image_transition(commands, image, image->layout, given);
        hand_over(commands, image, given, true);
        commands_finish_once(commands);
    }
}

/* The host stands in for another process, which fills it with 0x5a. */
static void import_image(void)
{
    struct image image = create_copied_image(0, VK_IMAGE_TILING_OPTIMAL);
    VkDeviceMemory memory = memory_allocate(requirements_of(&image), MEMORY_ON_HOST);
    CHECK(vkBindImageMemory(device.handle, image.handle, memory, 0));
    memset(memory_map(memory, 0, VK_WHOLE_SIZE), 0x5a, requirements_of(&image).size);
    borrow_twice(&image);
}

static struct image create_red_image(VkCommandBuffer commands)
{
    struct image image = create_copied_image(0, VK_IMAGE_TILING_OPTIMAL);
    CHECK(vkBindImageMemory(device.handle, image.handle,
                            memory_allocate(requirements_of(&image), MEMORY_ON_DEVICE), 0));
    VkImageSubresourceRange range = image_range(&image);
    image_transition(commands, &image, VK_IMAGE_LAYOUT_UNDEFINED, image.layout);
    vkCmdClearColorImage(commands, image.handle, image.layout,
                         &(VkClearColorValue){.float32 = {1, 0, 0, 1}}, 1, &range);
    commands_barrier(commands);
    return image;
}

static void export_image(void)
{
    VkCommandBuffer commands = commands_begin_once();
    struct image image = create_red_image(commands);
    hand_over(commands, &image, image.layout, true);
    commands_finish_once(commands);
    borrow_twice(&image);
}

static void use_many_images(void)
{
    struct buffer out = create_named("out", BYTES, COPIED_BUFFER);
    struct image images[40];
    VkCommandBuffer commands = commands_begin_once();
    for (int i = 0; i < COUNT(images); i++)
        images[i] = create_red_image(commands);
    /* Were two in one place, this would blacken the first. */
    VkImageSubresourceRange range = image_range(images);
    for (int i = 1; i < COUNT(images); i++)
        vkCmdClearColorImage(commands, images[i].handle, images[i].layout, &(VkClearColorValue){0},
                             1, &range);
    commands_barrier(commands);
    copy_out(commands, images, &out);
    commands_finish_once(commands);
}

/* For odd_device, whose draw needs no pipeline. */
static void draw_mesh_tasks(void)
{
    PFN_vkCmdDrawMeshTasksEXT draw =
        (PFN_vkCmdDrawMeshTasksEXT)vkGetDeviceProcAddr(device.handle, "vkCmdDrawMeshTasksEXT");
    VkCommandBuffer commands = commands_begin_once();
    draw(commands, 1, 1, 1);
    commands_finish_once(commands);
    write_part_of_buffer();
}

static const struct chore {
    const char *name;
    unsigned needs;
    void (*run)(void);
} chores[] = {
    {"dedicate", NEED_VULKAN_1_1, dedicate},
    {"alias_images", NEED_VULKAN_1_1, alias_images},
    {"alias_buffer", 0, alias_buffer},
    {"use_device_group", NEED_DEVICE_GROUP, copy_once},
    {"write_part_of_image", 0, write_part_of_image},
    {"write_part_of_buffer", 0, write_part_of_buffer},
    {"view_transient_image", NEED_VULKAN_1_1, view_transient_image},
    {"poll_timeline", NEED_TIMELINE, poll_timeline},
    {"set_event_late", 0, set_event_late},
    {"use_two_devices", 0, use_two_devices},
    {"submit_two_batches", 0, submit_two_batches},
    {"import_image", NEED_VULKAN_1_1, import_image},
    {"export_image", NEED_VULKAN_1_1, export_image},
    {"use_many_images", 0, use_many_images},
    {"draw_mesh_tasks", 0, draw_mesh_tasks},
};

int main(int count, char **arguments)
{
    REQUIRE(count == 2);
    const struct chore *chore = chores;
    while (strcmp(chore->name, arguments[1]) != 0)
        REQUIRE(++chore < chores + COUNT(chores));
    device_find(chore->needs | NEED_DEBUG_UTILS, NULL);
    device_open(false);
    chore->run();
    CHECK(vkDeviceWaitIdle(device.handle));
    return 0;
}
