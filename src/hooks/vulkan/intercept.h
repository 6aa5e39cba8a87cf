// The way of every call that is not recorded into a command buffer.
#pragma once

#include "vulkan/commands.h"

// Generated.
extern const union vulkan_functions intercept_wrappers;

// Calls down, leaves the result in the arguments, and tracks and captures as need be.
void intercept(enum command_id id, void *arguments);
