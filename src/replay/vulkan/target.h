// Which image an event draws to.
#pragma once

#include "replay/vulkan/state.h"

// No image for no view.
struct target target_of_view(const struct object *view);
// After each command. One that writes no image leaves the target as it was.
void target_follow(struct replay *replay, enum command_id id, const void *arguments);
void target_follow_present(struct replay *replay, const struct call *presented);
