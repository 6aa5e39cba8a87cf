// The client's end of app/live/control.h.
#pragma once

#include <sys/types.h>

#include "app/json.h"

// Finds the session that started a process, and asks it. `*attachment` becomes a descriptor of the
// body or the capture, or -1. `may_wait`: the session itself limits how long the answer takes.
json_t *remote_ask(pid_t process, const char *command, json_t *words, bool may_wait,
                   int *attachment, struct error *error);
