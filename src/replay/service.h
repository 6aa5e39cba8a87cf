// Meets the requests of replay/protocol.h with a back end, on any system and over any connection.
#pragma once

#include "replay/protocol.h"

// Gives the back end for an `api` property, or NULL.
typedef const struct replay_backend *backend_finder(const char *api, struct error *error);

// The caller sets the first three, and zeroes the rest.
struct service {
    backend_finder *find_backend;
    // Is given a reply and then its parts. Returns false if the other side is gone.
    bool (*send)(const struct service *service, const void *data, size_t size);
    struct replay_progress *progress;

    const struct replay_backend *backend;
    struct replay *replay;
    struct edit *edits; // that the replay has
    struct error error; // why there is no replay, or why its last request failed
};

// If it fails, each request on the capture says why. The capture stays the caller's.
void service_open(struct service *service, struct capture *capture);
void service_answer(struct service *service, const struct protocol_request *request);
void service_close(struct service *service);
