// The tool's handle on replay, which happens in a process of its own. The requests are those of
// `struct replay_backend`, with the same rules. A crash or a hang fails one request with an error
// that names the event, and the next request gets a fresh process.
// A worker belongs to one thread at a time.
#pragma once

#include "replay/replay.h"

struct worker;

// The strings and the descriptor must outlive the worker.
struct worker_settings {
    const char *program;      // the path of drawscope-replay
    const char *capture_name; // NULL for a worker that only probes
    int capture_descriptor;
    double timeout_seconds; // how long the replay may go without a step
    // Optional. While it is set, by any thread or a signal handler, requests end as interrupted.
    const atomic_bool *cancel;
};

// Starts no process yet.
struct worker *worker_create(const struct worker_settings *settings);
void worker_destroy(struct worker *worker);

// Starts the process ahead of the first request, which reports any failure to do so.
void worker_warm_up(struct worker *worker);
// Whether it has a process that is worth keeping, since it was slow to start.
bool worker_is_worth_keeping(const struct worker *worker);
// Takes over the process of another worker on the same capture, unless it has one itself.
void worker_take_process(struct worker *worker, struct worker *donor);
// The tool's own reading of the same file, which all requests need but those that name an API.
void worker_set_capture(struct worker *worker, const struct capture *capture);

const struct capture *worker_capture(const struct worker *worker);
const struct worker_settings *worker_settings(const struct worker *worker);

bool worker_probe(struct worker *worker, const char *api, struct replay_device *device,
                  struct error *error);
bool worker_resources(struct worker *worker, replay_resources *resources, struct error *error);
// For all requests from now on. It copies them.
void worker_set_edits(struct worker *worker, struct edits edits, size_t sources_size);
// Adds one edit after those, and takes it away again.
void worker_push_edit(struct worker *worker, const struct edit *edit);
void worker_pop_edit(struct worker *worker);
// The same for the same edits, and 0 for none.
uint64_t worker_edits_hash(const struct worker *worker);
bool worker_skips(const struct worker *worker, uint64_t event);
// From now on an inquiry that has been answered lately is not replayed again.
void worker_remember_answers(struct worker *worker);
// The answer starts zeroed, is the caller's to release, and is not to be trusted.
bool worker_inquire(struct worker *worker, enum inquiry inquiry, const void *question, size_t size,
                    struct answer *answer, struct error *error);
// INQUIRY_MESSAGES, in a process of its own that ends with the answer.
bool worker_listen(struct worker *worker, int journal, struct answer *answer, struct error *error);
// For an answer that makes no sense: stops the process, sets the error, and returns false.
bool worker_reject(struct worker *worker, struct error *error);
bool worker_buffer(struct worker *worker, uint64_t event, uint64_t resource,
                   struct replay_buffer *buffer, struct error *error);
bool worker_verify(struct worker *worker, struct replay_verification *verification,
                   struct error *error);
bool worker_catalogue(struct worker *worker, const char *api, struct replay_catalogue *catalogue,
                      struct error *error);
// `rows` is how many the capture has. What these two give has been checked against it.
bool worker_survey(struct worker *worker, size_t rows, struct replay_survey *survey,
                   struct error *error);
bool worker_measure(struct worker *worker, size_t rows, const struct replay_question *question,
                    struct replay_measurement *measurement, struct error *error);
