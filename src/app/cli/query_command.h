// Any query, as a command.
#pragma once

#include "app/query.h"

// Gives the exit status in `status`, unless it fails.
bool query_command_run(const struct query *query, const struct options *options, char **operands,
                       int *status, struct error *error);
