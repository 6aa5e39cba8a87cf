// Finding the user's program, and starting it with the hooks inside.
#pragma once

#include <limits.h>
#include <sys/types.h>

#include "base/error.h"

struct program {
    char *const *arguments; // ends with NULL
    const char *name;       // the first of those, or if that is Wine, the program that it runs
    char path[PATH_MAX];
    // Why the hooks will not be loaded into it, as "is statically linked", or NULL. It may still
    // start a program that they are loaded into.
    const char *obstacle;
};

// Looks it up as a shell would, and refuses one that cannot be captured.
bool program_find(struct program *program, char *const *arguments, struct error *error);

// What the hooks are told: the socket's name, the door's address, and what --api named, or NULL.
struct program_link {
    const char *channel, *door, *api;
};

bool program_start(const struct program *program, struct program_link link, pid_t *process,
                   struct error *error);
