// The contents of images in the capture. With the lock. The queue has been entered, or else is
// NULL, and then nothing is read.
#pragma once

#include "base/ranges.h"
#include "hooks/threads.h"
#include "hooks/vulkan/queue.h"
#include "vulkan/layouts.h"

// For each change of layout, captured or not, as the driver is about to get it.
void image_follow(const struct layout_change *change);
// In a capture, for each change of layout in a batch, before the uses of the same command.
void image_before_change(const struct layout_change *change, struct queue *queue);
// Before a batch's first use of it. The first time, saves its layouts and texels. Later, sends what
// the host has written to it.
void image_before_use(struct object *image, struct queue *queue);
// After a batch that may have written to it, for the parts that are not `done`. The threads were
// sampled before the batch: if one has run, what changed may be the host's.
void image_after_change(struct object *image, const range_set *done, struct queue *queue,
                        struct threads *threads);
// The same for one part, whose texels it returns as `image_read` does.
void *image_read_changed(struct object *image, size_t index, struct queue *queue,
                         struct threads *threads);
// A part's texels, from malloc. NULL, and the capture incomplete, if they cannot be read.
void *image_read(struct object *image, const struct transfer_image *part, struct queue *queue);
