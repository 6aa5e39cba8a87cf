// Tells hooks/live/live.h of each frame.
#pragma once

#include "hooks/live/live.h"
#include "hooks/vulkan/queue.h"
#include "hooks/vulkan/submission.h"

// With the lock, on a device with a session.
// For each batch, as the driver is about to get it.
void pulse_note_batch(const struct queue *queue, const struct submission *batch);
void pulse_note_present(VkExtent2D extent);

// With the lock, as a frame ends by a call to this driver. It lets go of the
// lock meanwhile, since a paused program is held here.
void pulse_end_frame(const struct driver *driver);
