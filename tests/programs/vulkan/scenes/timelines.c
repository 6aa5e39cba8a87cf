/* Work that is submitted before the timeline value that it waits for is signalled. */

#include "scene.h"

#include <pthread.h>
#include <unistd.h>

/* Both timelines start here, and reach START + N for frame N. */
#define START 1000

static VkSemaphore gate, progress;
static struct material painter, materials[SLOTS];
static struct buffer palettes[SLOTS];

static void create_timelines(void)
{
    gate = sync_create_timeline(START);
    progress = sync_create_timeline(START);
}

static void open_gate(int frame)
{
    VkSemaphoreSignalInfo info = {VK_STRUCTURE_TYPE_SEMAPHORE_SIGNAL_INFO, .semaphore = gate,
                                  .value = START + frame};
    CHECK(vkSignalSemaphore(device.handle, &info));
}

static void wait_for_progress(int frame)
{
    VkSemaphoreWaitInfo info = {
        .sType = VK_STRUCTURE_TYPE_SEMAPHORE_WAIT_INFO,
        .semaphoreCount = 1,
        .pSemaphores = &progress,
        .pValues = &(uint64_t){START + frame},
    };
    CHECK(vkWaitSemaphores(device.handle, &info, UINT64_MAX));
}

/* It also waits for a value that the last frame signalled. */
static struct submission gated(int frame)
{
    return (struct submission){
        .waits = {{gate, START + frame}, {progress, START + frame - 1}},
        .signals = {{progress, START + frame}},
    };
}

static void set_up_painted(void)
{
    create_timelines();
    VkBuffer palette = pattern_palette_buffer(PAINTED_USAGE, 10).handle;
    painter = painter_create(palette, 0);
    materials[0] = draw_create_palette_material(palette, 0);
}

static void *open_gate_later(void *frame)
{
    /* Time for the main thread to be inside its wait. */
    usleep(5000);
    open_gate(*(const int *)frame);
    return NULL;
}

static void draw_other_thread(int frame)
{
    pthread_t thread;
    painter_paint(frame_commands(), &painter, frame % 3, frame);
    REQUIRE(pthread_create(&thread, NULL, open_gate_later, &frame) == 0);
    frame_submit(gated(frame));
    wait_for_progress(frame);
    REQUIRE(pthread_join(thread, NULL) == 0);
    draw_only_material(&materials[0], frame);
}

/* Whatever waits for one of these submits before it returns will wait for ever. */
static void draw_same_thread(int frame)
{
    painter_paint(frame_commands(), &painter, frame % 3, frame);
    frame_submit(gated(frame));
    painter_paint(frame_commands(), &painter, (frame + 1) % 3, 100 + frame);
    frame_submit((struct submission){0});
    draw_only_material(&materials[0], frame);
    frame_submit((struct submission){0});
    open_gate(frame);
}

static void set_up_late_write(void)
{
    create_timelines();
    for (int slot = 0; slot < SLOTS; slot++) {
        palettes[slot] =
            buffer_create_mapped(sizeof(struct palette), VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT);
        *(struct palette *)palettes[slot].map = pattern_palette(10 + slot);
        materials[slot] = draw_create_palette_material(palettes[slot].handle, 0);
    }
}

/* The draw sees bytes that the host writes after the submit. */
static void draw_late_write(int frame)
{
    int slot = frame_slot(frame);
    commands_barrier(frame_commands());
    draw_only_material(&materials[slot], frame);
    frame_submit(gated(frame));
    ((struct palette *)palettes[slot].map)->colors[frame % 3] = pattern_color(frame);
    open_gate(frame);
}

static struct material painters[SLOTS];
static VkCommandBuffer second_commands[SLOTS];
static int last_frame;

static VkBuffer create_palette_for_both_queues(int seed)
{
    const uint32_t families[] = {device.queue.family, device.second_queue.family};
    VkBufferCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
        .size = sizeof(struct palette),
        .usage = PAINTED_USAGE,
        .sharingMode =
            families[0] == families[1] ? VK_SHARING_MODE_EXCLUSIVE : VK_SHARING_MODE_CONCURRENT,
        .queueFamilyIndexCount = COUNT(families),
        .pQueueFamilyIndices = families,
    };
    VkBuffer handle;
    CHECK(vkCreateBuffer(device.handle, &info, NULL, &handle));
    VkDeviceMemory memory = buffer_bind(handle, MEMORY_ON_HOST).memory;
    *(struct palette *)memory_map(memory, 0, VK_WHOLE_SIZE) = pattern_palette(seed);
    return handle;
}

static void set_up_across_present(void)
{
    create_timelines();
    VkCommandPool pool = commands_create_pool(&device.second_queue);
    for (int slot = 0; slot < SLOTS; slot++) {
        VkBuffer palette = create_palette_for_both_queues(10 + slot);
        painters[slot] = painter_create(palette, 0);
        materials[slot] = draw_create_palette_material(palette, 0);
        second_commands[slot] = commands_allocate(pool, VK_COMMAND_BUFFER_LEVEL_PRIMARY);
    }
}

static void release_last_frames_work(void)
{
    if (last_frame == 0)
        return;
    open_gate(last_frame);
    wait_for_progress(last_frame);
}

/*
 * The second queue paints the next frame's palette, and is still blocked when this frame is
 * presented. On the presenting queue that would not be legal.
 */
static void draw_across_present(int frame)
{
    release_last_frames_work();
    draw_only_material(&materials[frame_slot(frame)], frame);
    frame_submit((struct submission){.waits = {{progress, START + frame - 1}}});

    int next = frame_slot(frame + 1);
    commands_begin(second_commands[next], VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT);
    painter_paint(second_commands[next], &painters[next], frame % 3, frame);
    CHECK(vkEndCommandBuffer(second_commands[next]));
    struct submission submission = gated(frame);
    sync_submit(&device.second_queue, 1, &second_commands[next], &submission);
    last_frame = frame;
}

const struct scene timelines_scenes[] = {
    {"timeline_other_thread", NEED_TIMELINE, set_up_painted, .draw = draw_other_thread},
    {"timeline_same_thread", NEED_TIMELINE, set_up_painted, .draw = draw_same_thread},
    {"timeline_late_write", NEED_TIMELINE, set_up_late_write, .draw = draw_late_write},
    {"timeline_across_present", NEED_TIMELINE | NEED_SECOND_QUEUE, set_up_across_present,
     .draw = draw_across_present, .finish = release_last_frames_work},
    {0},
};
