#include "replay/vulkan/feedback.h"

#include "replay/vulkan/make.h"
#include "replay/vulkan/memory.h"

enum {
    COUNTER_LIMIT = 4
};

static bool make_counters(struct replay *replay, struct device *device)
{
    if (device->counter_memory)
        return true;
    VkBufferCreateInfo info = {VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
                               .size = COUNTER_LIMIT * sizeof(uint32_t),
                               .usage = VK_BUFFER_USAGE_TRANSFORM_FEEDBACK_COUNTER_BUFFER_BIT_EXT};
    if (!device->counters &&
        !replay_check(replay,
                      MAKE(&device->counters, device->call.vkCreateBuffer, device->handle, &info),
                      "making a buffer"))
        return false;
    VkMemoryRequirements needs;
    device->call.vkGetBufferMemoryRequirements(device->handle, device->counters, &needs);
    device->counter_memory = memory_allocate_like(replay, device, needs,
                                                  VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT, NULL, NULL);
    return device->counter_memory &&
           replay_check(replay,
                        device->call.vkBindBufferMemory(device->handle, device->counters,
                                                        device->counter_memory, 0),
                        "binding a buffer");
}

// Begins or ends with our own counters, one for each buffer that is bound.
static bool use_counters(struct replay *replay, const struct feedback *feedback, enum command_id id)
{
    struct device *device = replay->device;
    if (!make_counters(replay, device))
        return false;
    VkBuffer buffers[COUNTER_LIMIT];
    VkDeviceSize offsets[COUNTER_LIMIT];
    uint32_t count = MINIMUM(feedback->buffers, COUNTER_LIMIT);
    for (uint32_t i = 0; i < count; i++) {
        buffers[i] = device->counters;
        offsets[i] = i * sizeof(uint32_t);
    }
    return make_call(replay, device, id,
                     &(struct vkCmdEndTransformFeedbackEXT){device->commands, 0, count,
                                                            count ? buffers : NULL,
                                                            count ? offsets : NULL});
}

bool feedback_resume(struct replay *replay, struct feedback *feedback)
{
    if (!feedback->begin || feedback->is_active)
        return true;
    feedback->is_active = true;
    return feedback->was_paused
               ? use_counters(replay, feedback, COMMAND_vkCmdBeginTransformFeedbackEXT)
               : make_command(replay, COMMAND_vkCmdBeginTransformFeedbackEXT, feedback->begin);
}

bool feedback_pause(struct replay *replay, struct feedback *feedback)
{
    if (!feedback->is_active)
        return true;
    feedback->is_active = false;
    feedback->was_paused = true;
    return use_counters(replay, feedback, COMMAND_vkCmdEndTransformFeedbackEXT);
}

bool feedback_end(struct replay *replay, struct feedback *feedback, const void *arguments)
{
    bool is_active = feedback->is_active;
    *feedback = (struct feedback){.buffers = feedback->buffers};
    return !is_active || make_command(replay, COMMAND_vkCmdEndTransformFeedbackEXT, arguments);
}
