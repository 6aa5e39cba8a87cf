/*
 * The twin of ../computer.c: it only computes, and each step moves some particles and paints an
 * image. Usage: vulkan_computer vulkan STEPS [MODE]
 */

#include "buffer.h"
#include "commands.h"
#include "descriptor.h"
#include "pipeline.h"
#include "sync.h"

#include <signal.h>
#include <string.h>
#include <unistd.h>

#ifdef WITH_HEADER
#include <drawscope/capture.h>
#endif

enum {
    PARTICLES = 4,
    SIDE = 4,
    WORLD_WORDS = 12 + PARTICLES * 8
};

static struct buffer unused, rules, sums, world;
static struct image trail;
static struct pipeline pipeline;
static VkDescriptorPool descriptor_pool;
static VkCommandPool command_pool;

static struct buffer create_buffer(VkBufferUsageFlags usage, const char *name, size_t size,
                                   const void *data)
{
    struct buffer buffer = buffer_create_mapped(size, usage);
    if (data)
        memcpy(buffer.map, data, size);
    DEVICE_NAME(BUFFER, buffer.handle, name);
    return buffer;
}

static void submit(VkCommandBuffer commands)
{
    sync_submit(&device.queue, 1, &commands, &(struct submission){0});
}

/* It does not wait, so that a program's Nth wait is that of its Nth step. */
static void create_trail(void)
{
    trail = image_create((struct image){
        .usage = VK_IMAGE_USAGE_STORAGE_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT,
        .format = VK_FORMAT_R32G32B32A32_SFLOAT,
        .size = SIDE,
    });
    DEVICE_NAME(IMAGE, trail.handle, "trail");

    VkImageSubresourceRange range = image_range(&trail);
    VkCommandBuffer commands = commands_allocate(command_pool, VK_COMMAND_BUFFER_LEVEL_PRIMARY);
    commands_begin(commands, VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT);
    image_transition(commands, &trail, VK_IMAGE_LAYOUT_UNDEFINED, trail.layout);
    vkCmdClearColorImage(commands, trail.handle, trail.layout, &(VkClearColorValue){0}, 1, &range);
    commands_barrier(commands);
    CHECK(vkEndCommandBuffer(commands));
    submit(commands);
}

/* Returns the commands of one step. */
static VkCommandBuffer set_up(void)
{
    const VkBufferUsageFlags uniform = VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT;
    const VkBufferUsageFlags storage = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT;
    const float rule_values[12] = {0.5f, [8] = 2, [9] = -1};
    command_pool = commands_create_pool(&device.queue);
    create_trail();
    unused = create_buffer(uniform, "unused", 8, (const uint32_t[]){7, 0xffffffff});
    rules = create_buffer(uniform, "rules", sizeof rule_values, rule_values);
    sums = create_buffer(storage, "sums", PARTICLES * sizeof(float), NULL);
    world = create_buffer(storage, "world", WORLD_WORDS * sizeof(uint32_t), NULL);

    pipeline =
        pipeline_create_compute("computer.comp", COMPUTE_LAYOUT(STORAGE_BUFFER, STORAGE_BUFFER,
                                                                UNIFORM_BUFFER, STORAGE_IMAGE));
    descriptor_pool = descriptor_create_pool(0);
    VkDescriptorSet set = descriptor_allocate_from(descriptor_pool, pipeline.set_layout);
    descriptor_write_buffer(set, 0, STORAGE_BUFFER, world.handle);
    descriptor_write_buffer(set, 1, STORAGE_BUFFER, sums.handle);
    descriptor_write_buffer(set, 2, UNIFORM_BUFFER, rules.handle);
    descriptor_write_image(set, 3, STORAGE_IMAGE, &trail);

    VkCommandBuffer commands = commands_allocate(command_pool, VK_COMMAND_BUFFER_LEVEL_PRIMARY);
    commands_begin(commands, VK_COMMAND_BUFFER_USAGE_SIMULTANEOUS_USE_BIT);
    pipeline_bind(commands, &pipeline, set);
    vkCmdDispatch(commands, 1, 1, 1);
    commands_barrier(commands);
    CHECK(vkEndCommandBuffer(commands));
    return commands;
}

static void print_world(void)
{
    const uint32_t *words = world.map;
    for (int i = 0; i < WORLD_WORDS; i++)
        printf("%u%c", words[i], i + 1 < WORLD_WORDS ? ' ' : '\n');
    fflush(stdout);
}

static void step(VkCommandBuffer commands, int number, const char *mode)
{
#ifdef WITH_HEADER
    bool asks = number >= 3 && strcmp(mode, "never-ask") != 0;
    if (asks)
        fprintf(stderr, "step %d is recorded: %d\n", number, drawscope_capture_begin());
#else
    (void)number;
#endif
    submit(commands);
    if (strcmp(mode, "never-wait") != 0) {
        CHECK(vkQueueWaitIdle(device.queue.handle));
        print_world();
    }
#ifdef WITH_HEADER
    if (asks)
        drawscope_capture_end();
#endif
}

static void tear_down(void)
{
    CHECK(vkDeviceWaitIdle(device.handle));
    vkDestroyCommandPool(device.handle, command_pool, NULL);
    vkDestroyDescriptorPool(device.handle, descriptor_pool, NULL);
    pipeline_destroy(&pipeline);
    vkDestroyDescriptorSetLayout(device.handle, pipeline.set_layout, NULL);
    buffer_destroy(&world);
    buffer_destroy(&sums);
    buffer_destroy(&rules);
    buffer_destroy(&unused);
    image_destroy(&trail);
    vkDestroyDevice(device.handle, NULL);
    vkDestroyInstance(device.instance, NULL);
}

int main(int count, char **arguments)
{
    REQUIRE(count >= 3 && strcmp(arguments[1], "vulkan") == 0);
    const char *mode = count > 3 ? arguments[3] : "";
    device_find(NEED_DEBUG_UTILS, NULL);
    device_open(false);
    VkCommandBuffer commands = set_up();
    for (int number = 1; number <= strtol(arguments[2], NULL, 10); number++)
        step(commands, number, mode);

    if (strcmp(mode, "_exit") == 0)
        _exit(0);
    if (strcmp(mode, "crash") == 0)
        raise(SIGSEGV);
    tear_down();
    return 0;
}
