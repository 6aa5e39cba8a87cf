// What a program took from its own device's limits and formats, against those of another. A driver
// does not check. On the captured device all of these pass, so that a program's mistake is
// replayed.
#pragma once

#include "replay/vulkan/state.h"

// Each takes linked arguments, and fails with an error that names the limit or the format.
bool limits_check_object(struct replay *replay, const struct object *object);
bool limits_check_writes(struct replay *replay, uint32_t count, const VkWriteDescriptorSet *writes);
bool limits_check_command(struct replay *replay, enum command_id id, const void *arguments);
