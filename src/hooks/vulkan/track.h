// Keeps what we know of objects in step with the program's calls. With the lock, but where it says
// otherwise.
#pragma once

#include "vulkan/commands.h"

// Whether a call must be seen even when there is no capture. Needs no lock.
bool track_follows(enum command_id id);
// `arguments` are the program's own, and `linked` may be changed for the trace.
void track_before_sending(enum command_id id, const void *arguments, void *linked);
// Ends the objects that the call did away with.
void track_after_sending(enum command_id id, const void *linked);
