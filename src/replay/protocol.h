// What passes between the tool and its replay worker, which are always of one build.
//
// The worker's arguments are the descriptors of a stream socket and of a memfd that holds a `struct
// replay_progress`; then, unless it is only to probe, a capture's descriptor and name. Each request
// gets one reply, followed by the reply's parts.
#pragma once

#include "replay/replay.h"

// The worker has no DISPLAY, so that no driver opens one. This has what it was.
#define PROTOCOL_DISPLAY_VARIABLE "DRAWSCOPE_WITHHELD_DISPLAY"

enum protocol_request_kind {
    REQUEST_PROBE,     // parts: a replay_device
    REQUEST_RESOURCES, // parts: replay_resources
    REQUEST_INQUIRY,   // extra: the question. Parts: its answer's
    REQUEST_EDIT,      // extra: `edit_count` edits, and then their sources
    REQUEST_BUFFER,    // parts: the contents; its fields; how many bytes are unknown
    REQUEST_VERIFY,    // parts: replay_comparisons; replay_problems
    REQUEST_CATALOGUE, // parts: the packed counters
    REQUEST_SURVEY,    // parts: its actions; its textures; its traits
    REQUEST_MEASURE,   // extra: the counters' names, each ended by a NUL. Parts: values; totals
};

enum {
    PROTOCOL_PARTS = ANSWER_PARTS
};

struct protocol_request {
    uint64_t kind; // enum protocol_request_kind
    uint64_t event, resource;
    uint64_t is_careful; // see `struct replay_progress`
    uint64_t experiment, wants_whole, inquiry, edit_count;
    char api[32];
    uint64_t extra_size; // bytes that follow the request
    const void *extra;   // each side's own pointer to them
};

struct protocol_reply {
    struct error error; // ERROR_NONE if the request was met; otherwise the parts are empty
    uint64_t sizes[PROTOCOL_PARTS];
};

// For a back end that passes each request on as it is, and sends the reply itself. Where there is
// a capture, it is first called with no request, to get ready.
struct forwarding {
    int socket; // to the tool
    int progress_descriptor;
    struct replay_progress *progress;
    struct capture *capture; // or NULL
};

// Each returns false if the other side is gone.
bool protocol_send(int socket, const void *data, size_t size);
bool protocol_receive(int socket, void *data, size_t size);
