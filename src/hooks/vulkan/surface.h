// The window that a surface stands for.
#pragma once

#include "hooks/vulkan/tracked.h"

// With the program's own arguments, which alone have the window system's pointers.
void surface_note(struct tracked *surface, enum command_id id, const void *arguments);
// As `info` gives it, or "".
const char *surface_system_name(const struct object *surface);
// By the thread that presents to it, with no lock.
void surface_poll_key(struct tracked *surface, uint32_t keysym);
