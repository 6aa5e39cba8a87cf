// Makes arguments safe to copy, where the registry alone cannot say how. With the lock.
#pragma once

#include "vulkan/commands.h"

// `arguments` is a shallow copy of the program's. Pointers that Vulkan ignores, which may hold
// anything, become NULL; strided arrays are packed; and a template's data becomes plain writes,
// which are whole in the arena.
void tidy_arguments(enum command_id id, void *arguments, struct arena *arena);
