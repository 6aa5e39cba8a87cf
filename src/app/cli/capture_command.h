// `drawscope capture`.
#pragma once

#include "app/query.h"

extern const struct usage capture_command_usage;

// Gives the exit status in `status`, unless it fails.
bool capture_command_run(const struct options *options, char **operands, int *status,
                         struct error *error);
