// Buffers that the capture names, but that no command need use. A few small ones are followed
// through every batch all the same, so that they too can be shown. With the lock.
#pragma once

#include "base/map.h"
#include "vulkan/object.h"

// Takes it if there is room.
void bystanders_offer(struct object *buffer);
void bystanders_forget(const struct object *resource);
void bystanders_forget_all(void);
// By id.
const struct map *bystanders(void);
