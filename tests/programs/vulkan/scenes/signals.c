/* Fences, semaphores and events that one frame signals and the next waits for. */

#include "scene.h"

static struct buffer palette;
static struct material painter, material;
static struct pipeline tinted;
static VkFence fence;
static VkSemaphore semaphore;
static VkEvent from_host, from_device;

static void set_up_palette(void)
{
    palette = buffer_create_mapped(sizeof(struct palette), PAINTED_USAGE);
    *(struct palette *)palette.map = pattern_palette(10);
    painter = painter_create(palette.handle, 0);
    material = draw_create_palette_material(palette.handle, 0);
}

static void set_up_fence(void)
{
    set_up_palette();
    tinted = draw_create_pipeline("tint.frag", VK_NULL_HANDLE);
    fence = sync_create_fence(false);
    sync_submit(&device.queue, 0, NULL, &(struct submission){.fence = fence});
}

/* The host reads what the last frame painted, and draws with it. */
static void draw_fence(int frame)
{
    sync_wait_for_fence(fence);
    CHECK(vkGetFenceStatus(device.handle, fence));
    CHECK(vkResetFences(device.handle, 1, &fence));
    struct color painted = ((const struct palette *)palette.map)->colors[0];

    VkCommandBuffer commands = draw_begin(frame);
    draw_material(commands, &material, 0, 2);
    pipeline_bind(commands, &tinted, VK_NULL_HANDLE);
    pipeline_push(commands, &tinted, (struct push){.tint = painted});
    draw_tile(commands, 3, 2);
    vkCmdEndRenderPass(commands);
    painter_paint(commands, &painter, 0, frame);
    frame_submit((struct submission){.fence = fence});
}

static void set_up_semaphore(void)
{
    set_up_palette();
    semaphore = sync_create_semaphore();
    sync_submit(&device.queue, 0, NULL, &(struct submission){.signals = {{semaphore, 0}}});
}

static void draw_semaphore(int frame)
{
    draw_only_material(&material, frame);
    frame_submit((struct submission){.waits = {{semaphore, 0}}});
    painter_paint(frame_commands(), &painter, frame % 3, frame);
    frame_submit((struct submission){.signals = {{semaphore, 0}}});
}

static VkEvent create_event(void)
{
    VkEventCreateInfo info = {.sType = VK_STRUCTURE_TYPE_EVENT_CREATE_INFO};
    VkEvent event;
    CHECK(vkCreateEvent(device.handle, &info, NULL, &event));
    return event;
}

static void set_up_events(void)
{
    set_up_palette();
    from_host = create_event();
    from_device = create_event();
    CHECK(vkSetEvent(device.handle, from_host));
    VkCommandBuffer commands = commands_begin_once();
    vkCmdSetEvent(commands, from_device, VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT);
    commands_finish_once(commands);
}

static void wait_for_event(VkCommandBuffer commands, VkEvent event, VkPipelineStageFlags stage)
{
    VkMemoryBarrier barrier = {VK_STRUCTURE_TYPE_MEMORY_BARRIER, NULL, VK_ACCESS_MEMORY_WRITE_BIT,
                               VK_ACCESS_UNIFORM_READ_BIT};
    vkCmdWaitEvents(commands, 1, &event, stage, VK_PIPELINE_STAGE_FRAGMENT_SHADER_BIT, 1, &barrier,
                    0, NULL, 0, NULL);
}

static void draw_events(int frame)
{
    REQUIRE(vkGetEventStatus(device.handle, from_host) == VK_EVENT_SET);
    VkCommandBuffer commands = frame_commands();
    wait_for_event(commands, from_host, VK_PIPELINE_STAGE_HOST_BIT);
    wait_for_event(commands, from_device, VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT);
    draw_only_material(&material, frame);
    vkCmdResetEvent(commands, from_device, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT);
    painter_paint(commands, &painter, frame % 3, frame);
    vkCmdSetEvent(commands, from_device, VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT);
}

const struct scene signals_scenes[] = {
    {"fence_across_frames", 0, set_up_fence, .draw = draw_fence},
    {"semaphore_across_frames", 0, set_up_semaphore, .draw = draw_semaphore},
    {"events", 0, set_up_events, .draw = draw_events},
    {0},
};
