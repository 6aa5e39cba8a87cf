// The program's barriers, on our one queue.
#pragma once

#include "replay/vulkan/state.h"

// Records a pipeline barrier, or a wait for events as the barriers that it amounts to.
bool barriers_record(struct replay *replay, enum command_id id, const void *arguments);
