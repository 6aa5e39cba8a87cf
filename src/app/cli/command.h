// The commands that are not queries, since they run a program, serve or talk.
#pragma once

#include "app/query.h"

enum operands {
    OPERANDS_NONE,
    OPERANDS_CAPTURES,
    OPERANDS_PROGRAM, // all that follows the first is that program's
    OPERANDS_PROCESS, // its id, and then a verb
};

struct verb_usage {
    const char *name, *operands, *summary;
};

struct command {
    struct usage usage;
    enum operands operands;
    // Optional. NULL past the last.
    const struct verb_usage *(*verb)(size_t index);
    // `status` starts as 0, and is the exit status unless it fails.
    bool (*run)(const struct options *options, char **operands, int *status, struct error *error);
};

// Ends with NULL.
extern const struct command *const command_table[];

// NULL if there is none.
const struct command *command_find(const char *name);
