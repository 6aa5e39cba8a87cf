// What the program shows.
#pragma once

#include "vulkan/commands.h"

// Before a present: sees that the driver has all that it waits for, and in a capture sends the
// images. Without the lock.
void present_prepare(const struct vkQueuePresentKHR *given);
