// Records a batch's commands again, as one command buffer with its secondaries inlined, inside
// queries of ours. With the lock.
#pragma once

#include "hooks/vulkan/submission.h"

enum query_kinds {
    QUERY_OCCLUSION = 1 << 0,
    QUERY_STATISTICS = 1 << 1,
};

struct obstacle {
    unsigned kinds;   // of our queries, that it rules out; 0 if there is none
    const char *what; // the batch does, such as "uses mesh shaders"
};

// The first that rules out any of these kinds.
struct obstacle rerecord_obstacle(const struct submission *batch, unsigned kinds);
void rerecord_batch(const struct submission *batch, VkCommandBuffer commands);
