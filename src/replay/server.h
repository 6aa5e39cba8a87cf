// The worker's side of replay/protocol.h.
#pragma once

#include "replay/service.h"

// The whole life of a worker process. Returns the exit status.
int server_run(int argument_count, char **arguments, backend_finder *find_backend);
