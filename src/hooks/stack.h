// The program's call stacks, for `capture --callstacks`. Each distinct one is kept once, as places
// in modules, so that it still means something after a module has been unloaded.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// Set on connecting, and never after.
#ifdef _WIN32
extern bool stack_is_wanted;
#else
extern bool stack_is_wanted __attribute__((visibility("hidden")));
#endif

// These two need the hooks' lock. The second is for the child of a fork.
void stack_enable(void);
void stack_forget(void);

// The calling thread's stack from where it entered the hooks, as a number from 1; or 0 if it
// cannot be had. Needs no lock.
uint32_t stack_take(void);
// Says that the next event has this stack. Does nothing for 0. Needs the hooks' lock.
void stack_send(uint32_t number);
