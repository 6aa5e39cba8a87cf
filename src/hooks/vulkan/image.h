// The contents of images in the capture. With the lock. A transfer may be NULL.
#pragma once

#include "hooks/vulkan/tracked.h"
#include "vulkan/layouts.h"

// Before a batch's first use of it. The first time, saves its layouts and texels. Later, sends what
// the host has written to it.
void image_before_use(struct object *image, struct transfer *transfer);
// Before that, for each change of layout in the batch.
void image_before_change(const struct layout_change *change);
// After a batch that may have written to it.
void image_after_change(struct object *image, struct transfer *transfer);
// A part's texels, from malloc. NULL, and the capture incomplete, if they cannot be read.
void *image_read(struct object *image, const struct transfer_image *part,
                 struct transfer *transfer);
