// One batch of vkQueueSubmit or vkQueueSubmit2, with the driver's handles, read alike. With the
// lock.
#pragma once

#include "hooks/vulkan/tracked.h"

// A binary semaphore counts as a timeline whose value is the number of its signals.
struct operation {
    struct tracked *semaphore; // may be NULL
    uint64_t value;
};

struct operations {
    struct operation *items;
    uint32_t count;
};

struct submission {
    enum command_id id;
    const VkSubmitInfo *first; // one of these two, or neither for a fence alone
    const VkSubmitInfo2 *second;
    VkFence fence;
    struct operations waits, signals;
};

// Batch `index` of a call, whose earlier batches have been taken. vkQueueSubmit2's parameters are
// laid out as vkQueueSubmit's.
struct submission submission_take(enum command_id id, const struct vkQueueSubmit *given,
                                  uint32_t index, struct arena *arena);
struct submission submission_copy(const struct submission *submission, struct arena *arena);
// Its waits alone, and all but its waits.
void submission_split(const struct submission *submission, struct submission *waits,
                      struct submission *rest, struct arena *arena);
// The same batch with a command buffer before its own, which it may do without, and with one after
// unless that is NULL.
struct submission submission_surround(const struct submission *submission, VkCommandBuffer before,
                                      bool keeps_own, VkCommandBuffer after, struct arena *arena);
// The call that submits it alone.
struct vkQueueSubmit submission_call(const struct submission *submission, VkQueue queue);

uint32_t submission_buffer_count(const struct submission *submission);
struct tracked *submission_buffer(const struct submission *submission, uint32_t index);
struct recorder_walk;
void submission_walk(const struct submission *submission, struct recorder_walk *walk);
bool submission_is_protected(const struct submission *submission);
