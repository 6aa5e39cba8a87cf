// Sockets in the abstract namespace, which leave nothing behind. Anybody can reach one, so each
// side asks `local_peer` who the other is.
#pragma once

#include <stddef.h>
#include <sys/types.h>

#include "base/error.h"

enum {
    LOCAL_NAME_SIZE = 64,
    LOCAL_DESCRIPTOR_LIMIT = 2,
};

// These two return a non-blocking socket, or -1. The name begins with the prefix, and cannot be
// guessed, so nobody can take it first.
int local_listen(const char *prefix, int type, char name[LOCAL_NAME_SIZE], struct error *error);
int local_connect(const char *name, int type);

// -1 unless it is this user's. It is 0 if it lies outside our PID namespace.
pid_t local_peer(int socket);

bool local_send(int socket, const void *data, size_t size, const int *descriptors, size_t count);
// Takes one byte, and its descriptors. Those that did not come are -1.
bool local_receive(int socket, int descriptors[LOCAL_DESCRIPTOR_LIMIT]);
