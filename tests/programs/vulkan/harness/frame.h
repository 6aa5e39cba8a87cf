#pragma once

/* The command buffers of a frame, and their submission. */

#include "sync.h"

/*
 * Two frames are in flight. Whatever the host rewrites is kept once for each slot: by the time a
 * frame begins, the last frame with its slot is done.
 */
#define SLOTS 2

static inline int frame_slot(int frame)
{
    return frame % SLOTS;
}

/* For scenes. What they leave unsubmitted, the harness submits. */

/* The command buffer being recorded. One is begun if there is none. */
VkCommandBuffer frame_commands(void);

/* Both end the command buffer being recorded. The second queues one of the scene's own after it. */
void frame_split(void);
void frame_execute(VkCommandBuffer commands);

/* Submits what is queued. */
void frame_submit(struct submission submission);
void frame_submit_and_wait(void);

/* For the harness, in the order of use. */

void frame_set_up(void);
void frame_wait_for_slot(int frame);
void frame_acquire(void);

/* Submits the rest and, unless read-backs are off, copies the window's image in a later submit. */
void frame_end(void);
void frame_report(int frame);
void frame_wait_for_all(void);
