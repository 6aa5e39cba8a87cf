// The images that the program itself showed.
#pragma once

#include "base/image.h"
#include "capture/capture.h"

// The last event that is a present, or 0.
uint64_t presented_last_event(const struct capture *capture);
// The event must exist. Fails with ERROR_NO_IMAGE unless it is a present whose image was stored.
bool presented_image(struct capture *capture, uint64_t event, struct image *image,
                     struct error *error);
