// The worker's side of replay/protocol.h.
#pragma once

#include "replay/replay.h"

// The whole life of a worker process. `backends` ends with NULL. Returns the exit status.
int server_run(int argument_count, char **arguments, const struct replay_backend *const *backends);
