// What the program shows.
#pragma once

#include "vulkan/commands.h"

// Before a present: in a capture, sends the images. Without the lock.
void present_keep_images(const struct vkQueuePresentKHR *given);
