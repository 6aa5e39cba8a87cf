// Hands the program's batches to the driver.
//
// A batch that waits for a timeline value that nobody has yet promised to signal is *deferred*: we
// keep it, with all that follows it on its queue, until the promise is made. So all the work that
// the driver has can end by itself, a capture can wait for it, and batches reach the driver in an
// order in which they could run one at a time.
#pragma once

#include "hooks/vulkan/queue.h"

// vkQueueSubmit or vkQueueSubmit2. Without the lock.
struct span submit_batches(enum command_id id, void *arguments);

// The rest need the lock.
// The semaphore, which may be NULL, is sure to reach this value.
void submit_promise(struct tracked *semaphore, uint64_t value);
// Submits the deferred batches that can now run.
void submit_deferred(struct driver *driver);
// Vulkan forbids a present to wait for a batch that we would defer, but some drivers allow it. If
// this one does, the driver gets every deferred batch now, as it would have without us.
void submit_before_present(struct driver *driver, uint32_t count, const VkSemaphore *semaphores);
void submit_drop_deferred(struct queue *queue);
