/* Each thread makes its own objects, and records with a pipeline that all share. */
#include <pthread.h>
#include <string.h>

#include "../vulkan/painter.h"
#include "../vulkan/screen.h"
#include "throng.h"

enum {
    COLOR_BYTES = 1024
};

static struct painter painter;
static pthread_mutex_t queue_lock = PTHREAD_MUTEX_INITIALIZER;

struct job {
    VkCommandPool pool;
    VkDescriptorPool sets;
    struct buffer colors;
    VkDescriptorSet set;
    VkCommandBuffer commands;
};

static struct job begin_job(long number)
{
    struct job job = {gpu_create_command_pool(), painter_create_pool(1),
                      .colors = gpu_create_buffer(COLOR_BYTES, 0, 0)};
    memset(job.colors.map, (int)number, COLOR_BYTES);
    job.set = gpu_allocate_set(job.sets, painter.set_layout);
    painter_write_set(job.set, (VkDescriptorBufferInfo){job.colors.handle, 0, COLOR_BYTES});
    job.commands = gpu_allocate_commands(job.pool);
    gpu_begin_commands(job.commands);
    return job;
}

static void end_job(const struct job *job)
{
    vkDestroyCommandPool(gpu.device, job->pool, NULL);
    vkDestroyDescriptorPool(gpu.device, job->sets, NULL);
    gpu_destroy_buffer(&job->colors);
}

void throng_open(int count, char **arguments)
{
    screen_open(PAINTER_SCREEN_SIZE, count, arguments);
    painter = painter_create();
}

void throng_draw_frame(long frame)
{
    struct job job = begin_job(frame);
    screen_begin_frame();
    painter_begin(&painter, job.commands);
    painter_choose_colors(&painter, job.commands, job.set, 1);
    vkCmdDraw(job.commands, 3, 1, 0, 0);
    vkCmdEndRenderPass(job.commands);
    CHECK(vkEndCommandBuffer(job.commands));
    pthread_mutex_lock(&queue_lock);
    screen_end_frame(job.commands);
    pthread_mutex_unlock(&queue_lock);
    end_job(&job);
}

/* The last worker never submits, so nothing orders it with the others. */
void throng_work(int worker, long round)
{
    struct job job = begin_job(round);
    struct painter fleeting = painter_create();
    vkCmdBindPipeline(job.commands, VK_PIPELINE_BIND_POINT_GRAPHICS, fleeting.pipeline);
    painter_choose_colors(&painter, job.commands, job.set, 1);
    VkBufferCopy half = {0, COLOR_BYTES / 2, COLOR_BYTES / 2};
    vkCmdCopyBuffer(job.commands, job.colors.handle, job.colors.handle, 1, &half);
    if (worker < THRONG_WORKERS - 1) {
        pthread_mutex_lock(&queue_lock);
        gpu_run_commands(job.commands);
        pthread_mutex_unlock(&queue_lock);
    }
    end_job(&job);
    painter_destroy(&fleeting);
}

void throng_leave(int worker)
{
    (void)worker;
}
