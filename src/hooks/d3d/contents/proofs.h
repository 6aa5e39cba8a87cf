// What the program's work really produced, for `verify`: what dispatches wrote, and what the
// program read back. Also the arguments that indirect calls read. All needs the lock.
#pragma once

#include "hooks/d3d/contents/mapping.h"

// For the commands of an immediate context.
void proofs_before(enum method_id id, const void *arguments);
// For those too, and for a list's as it is executed.
void proofs_sent(enum method_id id, const void *arguments);
// After a Map that has succeeded has been sent.
void proofs_read_back(const struct mapping *mapping);
void proofs_stop(void);
