// The commands that are not queries, since they run a program, serve or talk.
#pragma once

#include "app/query.h"

struct command {
    struct usage usage;
    bool takes_program; // all that follows its first operand is that program's
    // `status` starts as 0, and is the exit status unless it fails.
    bool (*run)(const struct options *options, char **operands, int *status, struct error *error);
};

// Ends with NULL.
extern const struct command *const command_table[];

// NULL if there is none.
const struct command *command_find(const char *name);
