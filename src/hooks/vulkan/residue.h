// Keeps out of a capture what the program's memory held before Vulkan had any use for it.
#pragma once

#include "hooks/vulkan/driver.h"
#include "vulkan/commands.h"

// Returns linked arguments that have zeros where Vulkan reads or writes nothing: the same ones, or
// a shallow copy in the arena. With the lock.
const void *residue_remove(enum command_id id, const void *linked, struct arena *arena);

// After the call. A driver that runs on the CPU takes its memory from the program's heap, with all
// that the program has freed there, where any other gets zeroed pages from the kernel.
void residue_wipe_allocation(const struct driver *driver, const struct vkAllocateMemory *given);
