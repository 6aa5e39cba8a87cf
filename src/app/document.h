// An open capture with its replay worker, and what queries have learned of it so far.
#pragma once

#include "analysis/markers.h"
#include "app/options.h"
#include "replay/worker.h"

struct document {
    const char *name;
    int descriptor;
    struct capture *capture; // NULL if there is no file, and the worker can only probe
    struct worker *worker;
    // A front may set these. The first is the capture to compare with, which --baseline or a second
    // operand names.
    struct document *baseline;
    void (*progress)(double done, const char *doing);

    // Optional. While it is set, long work should end as interrupted.
    const atomic_bool *cancel;
    // What one kind of query keeps for the next of its kind. It is released with the document.
    struct {
        void *data;
        void (*release)(void *data);
    } kept;

    double timeout_seconds;
    struct markers markers;
    replay_resources resources;
    bool has_resources;
};

// `name` may be NULL, and must outlive the document. With `will_replay`, the worker starts now and
// reads the file while we do. `cancel` is as in `struct worker_settings`.
struct document *document_open(const char *name, const struct options *options, bool will_replay,
                               const atomic_bool *cancel, struct error *error);
// Returns a descriptor, or -1.
int document_open_file(const char *name, struct error *error);
// As `document_open`, for a file that is open. It takes the descriptor, whether or not it works.
struct document *document_adopt(int descriptor, const char *name, const struct options *options,
                                bool will_replay, const atomic_bool *cancel, struct error *error);
void document_close(struct document *document);
// Ends the worker's process and forgets its edits, to save memory until the next request.
void document_rest(struct document *document);

// These are worked out on first use, and belong to the document. NULL on failure.
const struct markers *document_markers(struct document *document, struct error *error);
const replay_resources *document_resources(struct document *document, struct error *error);

// The driver that replays this capture.
bool document_device(struct document *document, struct replay_device *device, struct error *error);
// Finds the one resource that has the id or, failing that, the label that --resource gives. If the
// user chose no event and the resource is gone by the end, `event` moves to its last.
bool document_find_resource(struct document *document, const struct options *options,
                            uint64_t *event, uint64_t *id, struct error *error);
// The event that --event names. Without it: the last present, or else the last event.
bool document_find_event(const struct document *document, const struct options *options,
                         uint64_t *event, struct error *error);
