// The connections that have not yet shown the token. Only so many are kept, so that nobody can fill
// the server with requests that never end. Any thread may use it.
#pragma once

#include <pthread.h>

#include "base/vector.h"

struct strangers {
    pthread_mutex_t lock;
    VECTOR(int) sockets; // the oldest first
};

// Hangs up on the oldest if there are too many.
void strangers_add(struct strangers *strangers, int socket);
// Once it has shown the token, and in any case before it is closed.
void strangers_remove(struct strangers *strangers, int socket);
