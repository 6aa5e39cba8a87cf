// Records a batch's commands again, as one command buffer with its secondaries inlined, inside
// queries of ours. With the lock.
#pragma once

#include "hooks/vulkan/submission.h"

// NULL if it can be done. Otherwise what the batch does, such as "draws meshes".
const char *rerecord_obstacle(const struct submission *batch);
void rerecord_batch(const struct submission *batch, VkCommandBuffer commands);
