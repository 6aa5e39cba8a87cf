// Commands of our own on a queue of the program's. Nothing waits for them: an errand is used again
// once its fence says that it is over, so there are as many as the program has work in flight.
// With the lock.
#pragma once

#include "hooks/vulkan/live/stash.h"
#include "hooks/vulkan/queue.h"

struct errand {
    struct queue *queue;
    VkCommandPool pool;
    VkCommandBuffer commands, later_commands;
    VkFence fence;
    bool is_pending, has_later_commands;
    uint64_t uses;
    VECTOR(VkSemaphore) awaited; // the program's, which this use waits for

    // The HUD as it was last uploaded, and the screen that it was for.
    struct stash picture;
    uint64_t picture_serial, picture_screen;
};

// One use of an errand. A zeroed one is over.
struct errand_ticket {
    struct errand *errand;
    uint64_t use;
};

// One whose `commands` are recording, or NULL. It is submitted or given up before the next.
struct errand *errand_begin(struct queue *queue);
// Starts `later_commands` recording too.
bool errand_begin_later(struct errand *errand);
// Ends what is recording.
bool errand_end(struct errand *errand);
// With the queue's lock. The batch may be NULL, if the commands have gone in one of the program's.
bool errand_submit(struct errand *errand, const VkSubmitInfo *batch);

// A full barrier in `commands`, which takes a swapchain's image to another layout.
void errand_change_layout(const struct errand *errand, VkImage image, VkImageLayout *layout,
                          VkImageLayout to);

static inline struct errand_ticket errand_ticket(struct errand *errand)
{
    return (struct errand_ticket){errand, errand->uses};
}

bool errand_is_over(struct errand_ticket ticket);
// Before something that it uses is destroyed. These wait for a few seconds at most.
void errand_await(struct errand_ticket ticket);
void errand_await_semaphore(const struct driver *driver, VkSemaphore semaphore);
void errand_destroy_all(struct queue *queue);
