// Finds the driver's functions, and hands out ours in their place when the program looks them up.
#pragma once

#include "gl/commands.h"

// Fills in `driver` for one command, if it is not yet known and a loaded library has it.
void loader_resolve(enum command_id id);

// What a GetProcAddress call should return, given what the driver's did.
const void *loader_substitute(const char *name, const void *found);
