// The folder in which one replay's Wine lives: its prefix, and its display's key.
//
// Replays that run at once each have their own, and so their own wineserver. A shared one would tie
// them all to the display of the first, and could not be ended with any of them. The prefix starts
// empty and is never installed into, which would take many seconds and most of a gigabyte.
#pragma once

#include <limits.h>
#include <stddef.h>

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
