/* Threads that write sets and record secondaries at the same time, a row of tiles each. */

#include "scene.h"

#include <pthread.h>

#define WORKERS 4

static struct worker {
    int row, frame;
    pthread_t thread;
    VkBuffer palettes[3];
    VkCommandBuffer commands[SLOTS];
    VkDescriptorSet sets[SLOTS];
} workers[WORKERS];

static struct pipeline pipeline;
static pthread_barrier_t in_step;

static void set_up_threads(void)
{
    pipeline = draw_create_pipeline("palette.frag", FRAGMENT_LAYOUT(UNIFORM_BUFFER));
    REQUIRE(pthread_barrier_init(&in_step, NULL, WORKERS) == 0);
    for (int row = 0; row < WORKERS; row++) {
        struct worker *worker = &workers[row];
        worker->row = row;
        for (int i = 0; i < COUNT(worker->palettes); i++)
            worker->palettes[i] =
                pattern_palette_buffer(VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT, row * 3 + i).handle;
        VkCommandPool pool = commands_create_pool(&device.queue);
        for (int slot = 0; slot < SLOTS; slot++) {
            worker->commands[slot] = commands_allocate(pool, VK_COMMAND_BUFFER_LEVEL_SECONDARY);
            worker->sets[slot] = descriptor_allocate(pipeline.set_layout);
        }
    }
}

static void *record_row(void *argument)
{
    const struct worker *worker = argument;
    VkCommandBuffer commands = worker->commands[frame_slot(worker->frame)];
    VkDescriptorSet set = worker->sets[frame_slot(worker->frame)];
    descriptor_write_buffer(set, 0, UNIFORM_BUFFER, worker->palettes[worker->frame % 3]);
    commands_begin_inside(commands, window.pass);
    pipeline_bind(commands, &pipeline, set);
    for (int column = 0; column < WORKERS; column++) {
        /* Makes the threads' calls interleave, however few the cores. */
        pthread_barrier_wait(&in_step);
        draw_tile(commands, worker->row * WORKERS + column, WORKERS);
    }
    CHECK(vkEndCommandBuffer(commands));
    return NULL;
}

static void draw_threads(int frame)
{
    for (struct worker *worker = workers; worker < workers + WORKERS; worker++) {
        worker->frame = frame;
        REQUIRE(pthread_create(&worker->thread, NULL, record_row, worker) == 0);
    }
    VkCommandBuffer commands = frame_commands();
    pass_begin(commands, window_pass(), frame, VK_SUBPASS_CONTENTS_SECONDARY_COMMAND_BUFFERS);
    for (struct worker *worker = workers; worker < workers + WORKERS; worker++) {
        REQUIRE(pthread_join(worker->thread, NULL) == 0);
        vkCmdExecuteCommands(commands, 1, &worker->commands[frame_slot(frame)]);
    }
    vkCmdEndRenderPass(commands);
}

const struct scene threads_scenes[] = {
    {"recording_threads", 0, set_up_threads, .draw = draw_threads},
    {0},
};
