#include "frame.h"

#include "buffer.h"
#include "commands.h"
#include "options.h"
#include "report.h"
#include "window.h"

enum {
    MOST_COMMAND_BUFFERS = 8,
    ROW_BYTES = 4 * WINDOW_SIZE
};

static struct slot {
    VkCommandPool pool;
    VkCommandBuffer buffers[MOST_COMMAND_BUFFERS];
    int used;
    VkSemaphore acquired;
    VkFence done;
} slots[SLOTS], *slot;

static VkCommandBuffer recording, queued[MOST_COMMAND_BUFFERS];
static uint32_t queued_count;
static bool must_wait_for_image;
static struct buffer read_back;

void frame_set_up(void)
{
    for (int i = 0; i < SLOTS; i++)
        slots[i] = (struct slot){
            .pool = commands_create_pool(&device.queue),
            .acquired = sync_create_semaphore(),
            .done = sync_create_fence(true),
        };
    if (!options.no_read_back)
        read_back = buffer_create_mapped(ROW_BYTES * WINDOW_SIZE, VK_BUFFER_USAGE_TRANSFER_DST_BIT);
}

void frame_wait_for_slot(int frame)
{
    slot = &slots[frame_slot(frame)];
    sync_wait_for_fence(slot->done);
    CHECK(vkResetFences(device.handle, 1, &slot->done));
    CHECK(vkResetCommandPool(device.handle, slot->pool, 0));
    slot->used = 0;
}

void frame_acquire(void)
{
    must_wait_for_image = window_acquire(slot->acquired);
}

static void queue(VkCommandBuffer commands)
{
    REQUIRE(queued_count < MOST_COMMAND_BUFFERS);
    queued[queued_count++] = commands;
}

VkCommandBuffer frame_commands(void)
{
    if (recording)
        return recording;
    REQUIRE(slot->used < MOST_COMMAND_BUFFERS);
    VkCommandBuffer *next = &slot->buffers[slot->used++];
    if (!*next)
        *next = commands_allocate(slot->pool, VK_COMMAND_BUFFER_LEVEL_PRIMARY);
    recording = *next;
    commands_begin(recording, VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT);
    return recording;
}

void frame_split(void)
{
    if (!recording)
        return;
    CHECK(vkEndCommandBuffer(recording));
    queue(recording);
    recording = VK_NULL_HANDLE;
}

void frame_execute(VkCommandBuffer commands)
{
    frame_split();
    queue(commands);
}

void frame_submit(struct submission submission)
{
    frame_split();
    if (must_wait_for_image)
        sync_add_point(submission.waits, slot->acquired);
    sync_submit(&device.queue, queued_count, queued, &submission);
    must_wait_for_image = false;
    queued_count = 0;
}

void frame_submit_and_wait(void)
{
    frame_submit((struct submission){.fence = slot->done});
    sync_wait_for_fence(slot->done);
    CHECK(vkResetFences(device.handle, 1, &slot->done));
}

static void record_read_back(void)
{
    const VkImageLayout sending = VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL;
    const struct image *image = window_image();
    VkBufferImageCopy region = {
        .imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, .layerCount = 1},
        .imageExtent = {WINDOW_SIZE, WINDOW_SIZE, 1},
    };
    VkCommandBuffer commands = frame_commands();
    image_transition(commands, image, image->layout, sending);
    vkCmdCopyImageToBuffer(commands, image->handle, sending, read_back.handle, 1, &region);
    image_transition(commands, image, sending, image->layout);
    commands_barrier(commands);
}

void frame_end(void)
{
    if (!options.no_read_back) {
        if (recording || queued_count)
            frame_submit((struct submission){0});
        record_read_back();
    }
    frame_submit((struct submission){.signals = {{window_rendered(), 0}}, .fence = slot->done});
}

void frame_report(int frame)
{
    if (options.no_read_back)
        return;
    sync_wait_for_fence(slot->done);

    /* The report takes pixels as GL gives them: RGBA, bottom row first. */
    static unsigned char pixels[WINDOW_SIZE][ROW_BYTES];
    const unsigned char(*rows)[ROW_BYTES] = read_back.map;
    bool blue_first = window.format == VK_FORMAT_B8G8R8A8_UNORM;
    for (int y = 0; y < WINDOW_SIZE; y++)
        for (int x = 0; x < ROW_BYTES; x++)
            pixels[WINDOW_SIZE - 1 - y][x] = rows[y][blue_first && x % 2 == 0 ? x ^ 2 : x];
    report_pixels("frame", frame, WINDOW_SIZE, WINDOW_SIZE, (unsigned char *)pixels);
}

void frame_wait_for_all(void)
{
    for (int i = 0; i < SLOTS; i++)
        sync_wait_for_fence(slots[i].done);
}
