#pragma once

#include "device.h"

/* The value of a binary semaphore is 0. */
struct point {
    VkSemaphore semaphore;
    uint64_t value;
};

/* Each list ends at its first point without a semaphore. */
struct submission {
    struct point waits[3], signals[3];
    VkFence fence;
};

VkFence sync_create_fence(bool signalled);
VkSemaphore sync_create_semaphore(void);
VkSemaphore sync_create_timeline(uint64_t value);

void sync_wait_for_fence(VkFence fence);
void sync_add_point(struct point list[3], VkSemaphore binary);
void sync_submit(const struct queue *queue, uint32_t count, const VkCommandBuffer *commands,
                 const struct submission *submission);
