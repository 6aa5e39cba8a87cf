// What goes to the driver with a batch of the program's, on a device with a session: the lifting of
// the HUD from the images that it uses, and the live counters. With the lock, and the queue's.
#pragma once

#include "hooks/vulkan/live/screen.h"
#include "hooks/vulkan/submission.h"

// Whether a batch on this queue may need one now. It needs no queue's lock.
bool escort_is_needed(const struct queue *queue);

// Changes a copy of the batch, with the arena's memory. Unless it returns NULL, `escort_finish`
// follows once the driver has been given that copy.
struct errand *escort_prepare(struct queue *queue, struct submission *batch, struct arena *arena);
void escort_finish(struct errand *errand);

// In a capture, whose batches are not measured. These lift the HUD at once, so the queue has been
// entered, and the batch's waits are over.
void escort_before_capture(struct queue *queue, const struct submission *batch);
void escort_lift_now(struct queue *entered, struct screen_image *image);
