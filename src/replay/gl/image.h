// Reads a resource as a picture, after an event.
#pragma once

#include "replay/gl/state.h"

bool image_after(struct replay *replay, uint64_t event, uint64_t resource, struct image *image);
