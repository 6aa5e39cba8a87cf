// The worker's side of replay/protocol.h.
#pragma once

#include "replay/replay.h"

// Gives the back end for an `api` property, or NULL.
typedef const struct replay_backend *server_finder(const char *api, struct error *error);

// The whole life of a worker process. Returns the exit status.
int server_run(int argument_count, char **arguments, server_finder *find_backend);
