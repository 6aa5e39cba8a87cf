#include "replay/vulkan/device.h"

#include <inttypes.h>
#include <stdio.h>

#include "base/clock.h"
#include "calls/enums.h"
#include "capture/event.h"
#include "replay/vulkan/needs.h"
#include "replay/vulkan/slabs.h"
#include "replay/vulkan/system.h"
#include "vulkan/identity.h"

bool replay_check(struct replay *replay, VkResult result, const char *doing)
{
    if (result >= 0)
        return true;
    uint64_t event = replay->progress->event;
    char place[128] = "before the frame";
    if (event_exists(replay->capture, event))
        (void)snprintf(place, sizeof(place), "at event %" PRIu64 " (%.80s)", event,
                       event_call(replay->capture, event)->signature->name);
    if (result == VK_ERROR_DEVICE_LOST)
        return FAIL(replay->error, ERROR_REPLAY_CRASHED,
                    "The device was lost %s. Look at the calls up to there with `drawscope trace`, "
                    "or try another driver.",
                    place);
    return FAIL(replay->error, ERROR_REPLAY_FAILED, "The driver gave %s while %s, %s.",
                enum_name("VkResult", VALUE_ENUM, (uint32_t)result) ?: "an unknown error", doing,
                place);
}

static void choose_extensions(const struct replay *replay, VkDeviceCreateInfo *info,
                              struct arena *arena)
{
    const char **names = arena_allocate(arena, (info->enabledExtensionCount + 1) * sizeof(*names));
    uint32_t count = 0;
    for (uint32_t i = 0; i < info->enabledExtensionCount; i++) {
        const struct extension *extension = extension_named(info->ppEnabledExtensionNames[i]);
        if (extension && extension->is_replayed)
            names[count++] = extension->name;
    }
    // See memory.c.
    if (replay->addressed.count && system_is_software())
        names[count++] = VK_EXT_EXTERNAL_MEMORY_HOST_EXTENSION_NAME;
    info->enabledExtensionCount = count;
    info->ppEnabledExtensionNames = names;
}

static bool open_handle(struct replay *replay, const struct object *captured, struct device *device)
{
    struct copier copier = {&device->arena, .skips_unreplayed = true};
    VkDeviceCreateInfo *info = shape_copy(&shape_VkDeviceCreateInfo, captured->info, &copier);
    choose_extensions(replay, info, &device->arena);
    VkBool32 *addresses = (VkBool32 *)identity_address_features(info);
    if (addresses) {
        addresses[1] = addresses[2] = VK_FALSE;
        VECTOR_EACH(buffer, &replay->addressed)
            addresses[1] |= (*buffer)->token || ENTITY((*buffer)->object.memory)->token;
    }
    device->has_separate_layouts = identity_has_separate_layouts(info);
    if (!needs_check_device(replay, info))
        return false;
    system_prepare_device(info, &device->arena);
    device->info = info;
    return replay_check(replay,
                        vulkan.call.vkCreateDevice(vulkan.physical, info, NULL, &device->handle),
                        "making the device");
}

static bool equip(struct replay *replay, struct device *device)
{
    command_load(&device->call, device->handle, (PFN_vkVoidFunction)vulkan.get_device_function,
                 true);
    device->call.vkGetDeviceQueue(device->handle, vulkan.family, 0, &device->queue);
    device->transfer = transfer_create(&(struct transfer_setup){
        .device = device->handle,
        .get_proc = vulkan.get_device_function,
        .memory = vulkan.memory,
        .queue = device->queue,
        .family = vulkan.family,
        .queue_flags = vulkan.family_properties.queueFlags,
        .granularity = vulkan.family_properties.minImageTransferGranularity,
        .separate_layouts = device->has_separate_layouts,
        .physical = vulkan.physical,
        .get_image_properties = vulkan.call.vkGetPhysicalDeviceImageFormatProperties,
    });
    VkCommandPoolCreateInfo pool = {VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO, NULL,
                                    VK_COMMAND_POOL_CREATE_RESET_COMMAND_BUFFER_BIT, vulkan.family};
    VkResult result = MAKE(&device->pool, device->call.vkCreateCommandPool, device->handle, &pool);
    VkCommandBufferAllocateInfo buffer = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                          .commandPool = device->pool, .commandBufferCount = 1};
    result =
        result ?: device->call.vkAllocateCommandBuffers(device->handle, &buffer, &device->commands);
    result =
        result ?: device->call.vkAllocateCommandBuffers(device->handle, &buffer, &device->aside);
    return replay_check(replay, result, "making command buffers");
}

struct device *device_of(struct replay *replay, struct object *captured)
{
    struct entity *entity = ENTITY(captured);
    if (entity->device)
        return entity->device;
    struct device *device = memory_allocate(sizeof(*device));
    if (!open_handle(replay, captured, device) || !equip(replay, device)) {
        device_destroy(device);
        return NULL;
    }
    device->packs_images = slabs_are_needed(replay);
    captured->handle = (uintptr_t)device->handle;
    VECTOR_PUSH(&replay->made, entity);
    return entity->device = device;
}

void device_destroy(struct device *device)
{
    if (device->transfer) {
        transfer_destroy(device->transfer);
        tiny_release(device);
        device->call.vkDestroyShaderModule(device->handle, device->plain_module, NULL);
        device->call.vkDestroyBuffer(device->handle, device->counters, NULL);
        device->call.vkFreeMemory(device->handle, device->counter_memory, NULL);
        device->call.vkDestroyCommandPool(device->handle, device->pool, NULL);
        device->call.vkDestroyDevice(device->handle, NULL);
    }
    VECTOR_RELEASE(&device->slabs);
    arena_release(&device->arena);
    free(device);
}

void device_barrier(const struct device *device, VkCommandBuffer commands)
{
    VkMemoryBarrier barrier = {VK_STRUCTURE_TYPE_MEMORY_BARRIER, NULL, VK_ACCESS_MEMORY_WRITE_BIT,
                               VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT};
    device->call.vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                                      VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0, 1, &barrier, 0, NULL,
                                      0, NULL);
}

static bool begin(struct replay *replay, const struct device *device, VkCommandBuffer commands)
{
    VkCommandBufferBeginInfo info = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                     .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
    if (!replay_check(replay, device->call.vkBeginCommandBuffer(commands, &info), "recording"))
        return false;
    device_barrier(device, commands);
    return true;
}

static bool run(struct replay *replay, const struct device *device, VkCommandBuffer commands)
{
    VkSubmitInfo info = {VK_STRUCTURE_TYPE_SUBMIT_INFO, device->submit_chain,
                         .commandBufferCount = 1, .pCommandBuffers = &commands};
    VkResult result = device->call.vkEndCommandBuffer(commands) ?: transfer_flush(device->transfer);
    uint64_t start = clock_now();
    result = result ?: device->call.vkQueueSubmit(device->queue, 1, &info, VK_NULL_HANDLE);
    result = result ?: device->call.vkQueueWaitIdle(device->queue);
    if (commands == device->commands)
        replay->waited_ns += clock_now() - start;
    return replay_check(replay, result, "running commands");
}

bool device_record(struct replay *replay, struct device *device)
{
    if (!device->is_recording)
        device->first_event = replay->event;
    return device->is_recording || (device->is_recording = begin(replay, device, device->commands));
}

bool device_flush(struct replay *replay, struct device *device)
{
    if (!device->is_recording)
        return true;
    // Whatever goes wrong now is the fault of an action, though not surely of the last.
    replay->progress->event = device->actions ? replay->last_action : replay->event;
    replay->progress->is_vague = device->actions > 1;
    device->is_recording = false;
    device->actions = 0;
    if (!run(replay, device, device->commands))
        return false;
    replay->progress->is_vague = false;
    replay->progress->event = replay->event;
    return true;
}

void device_abandon(struct device *device)
{
    if (device->is_recording)
        device->call.vkResetCommandBuffer(device->commands, 0);
    device->is_recording = false;
    device->actions = 0;
}

bool device_begin_aside(struct replay *replay, struct device *device)
{
    // A failure may have left it recording.
    device->call.vkResetCommandBuffer(device->aside, 0);
    return begin(replay, device, device->aside);
}

bool device_end_aside(struct replay *replay, struct device *device)
{
    return run(replay, device, device->aside);
}
