#pragma once

/*
 * A discrete device has three families of one queue: graphics, compute, and transfer alone. All are
 * the driver's first queue, so a batch that waits for a later one waits for ever.
 */

#include "next.h"

/* Asks for the one real queue. */
void queues_adapt_device(VkDeviceCreateInfo *info);
VkResult queues_submit(VkQueue queue, uint32_t count, const VkSubmitInfo *submits, VkFence fence);
