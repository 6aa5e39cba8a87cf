// The folder in which one replay's processes live. It is Wine's prefix, and has the display's key.
//
// Replays that run at once each have their own, and so their own wineserver. A shared one would tie
// them all to the display of the first, and could not be ended with any of them. The prefix starts
// empty and is never installed into, which would take many seconds and most of a gigabyte.
#pragma once

#include <limits.h>
#include <sys/types.h>

#include "base/error.h"

struct quarters {
    char path[PATH_MAX];
    int lock; // the folder is taken for as long as any process has this open
};

// Takes the first that is free under XDG_CACHE_HOME, and empties it.
bool quarters_take(struct quarters *quarters, struct error *error);
void quarters_empty(const struct quarters *quarters);
bool quarters_write(const struct quarters *quarters, const char *name, const void *data,
                    size_t size, struct error *error);
// Sets a variable to the folder's path, with `name` after it.
void quarters_set_path(const struct quarters *quarters, const char *variable, const char *name);

// On PATH.
bool quarters_find_program(const char *name, char path[PATH_MAX]);
// Starts a child that holds the lock, and ends if this process does. `output` is for its errors
// too, `inherited` keeps its number, and a descriptor of -1 stands for none. Returns -1 if it
// cannot.
pid_t quarters_run(const struct quarters *quarters, const char *const *arguments, int input,
                   int output, int inherited);
// Makes the error for what `errno` says, and returns false.
bool quarters_cannot(const char *what, struct error *error);
