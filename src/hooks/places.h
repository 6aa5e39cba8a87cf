// What stack.c needs of the system: return addresses, and the modules that they lie in.
#pragma once

#include "base/bytes.h"

struct module {
    uintptr_t start, end, bias;
    struct bytes description; // as in MESSAGE_STACK
};

// Before the first trace.
void places_prepare(void);
// Innermost first. Returns how many there are.
int places_trace(void **addresses, int limit);
// False if the address lies in none. The description is then the caller's.
bool places_find_module(uintptr_t address, struct module *module);
// Rises when a module is unloaded.
uint64_t places_count_unloads(void);
