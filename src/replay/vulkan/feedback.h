// Transform feedback, which the replay may pause and take up again.
#pragma once

#include "replay/vulkan/device.h"

struct feedback {
    const struct vkCmdBeginTransformFeedbackEXT
        *begin;     // linked; NULL if the program has none going
    bool is_active; // in our command buffer
    bool was_paused;
    uint32_t buffers; // how many bindings are in use
};

// Each does nothing unless there is something to do.
bool feedback_resume(struct replay *replay, struct feedback *feedback);
bool feedback_pause(struct replay *replay, struct feedback *feedback);
// With the program's own arguments, linked.
bool feedback_end(struct replay *replay, struct feedback *feedback, const void *arguments);
