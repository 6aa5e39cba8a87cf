// A present on a device with a session: the preview is taken and the HUD drawn between the
// program's semaphores and one of ours.
#pragma once

#include "hooks/vulkan/driver.h"

// Calls down. Without the lock.
struct span showing_present(enum command_id id, struct vkQueuePresentKHR *given);
