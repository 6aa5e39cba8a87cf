// The replay interface. A back end runs in the worker process; all that goes in and out is plain
// data. Events count from 1, and the caller has checked that they exist. No request changes what a
// later one returns.
#pragma once

#include <stdatomic.h>

#include "base/bytes.h"
#include "base/error.h"
#include "base/image.h"
#include "base/ranges.h"
#include "base/vector.h"
#include "calls/field.h"
#include "capture/capture.h"
#include "replay/catalogue.h"
#include "replay/edit.h"
#include "replay/inquiry.h"
#include "replay/measurement.h"

// Shared with the supervising process, for its watchdog and to name the event of a crash.
struct replay_progress {
    _Atomic uint64_t steps; // rises with each call that is replayed
    _Atomic uint64_t event; // the event being replayed, or 0 in the prologue
    // The driver is running several actions at once, of which `event` is the last. After a failure
    // there, the request is made again with `is_careful`, which asks for one at a time.
    atomic_bool is_vague, is_careful;
    // Much has to be started before the first event, and a short timeout does not apply to that.
    atomic_bool is_slow_to_start;
    atomic_bool is_worth_keeping; // since it was so slow
    // Rises when the driver beneath another runtime refuses a shader, which fails no call there.
    _Atomic uint32_t refused_shaders;
};

struct replay_device {
    char vendor[128], renderer[256], version[128];
    char timing[160]; // how `measure` takes GPUTime on this driver, as a phrase
};

struct replay_resource {
    uint64_t id;   // rises in order of creation, and is the same in every replay
    uint64_t name; // what the program's calls name it by; 0 if nothing
    // "surface", "buffer", "texture", "renderbuffer", "framebuffer", "shader", "program" and so on
    char kind[24];
    char label[256]; // the program's own bytes
    char format[48];
    uint64_t bytes;
    uint64_t created_at, deleted_at; // events; 0 if that was before the capture, or is after it
    uint32_t width, height, depth, levels, samples; // 0 unless it is an image
};

// One thing that the program produced, against what the replay produced in its place.
struct replay_comparison {
    uint64_t event;
    char what[48];           // such as "presented image" or "read-back"
    uint64_t elements;       // pixels, or bytes where the data is not a picture
    uint64_t differing;      // elements that differ at all
    uint64_t differing_much; // elements that differ by more than 8/255 of full scale
    double largest;          // the largest difference, where 1 is full scale
    uint64_t unproved; // bytes that the replay took from the capture, and that are no elements
};

// Something that the replay could not do as the program did, such as a call that failed only here.
struct replay_problem {
    uint64_t event; // 0 in the prologue
    // The program's own result depends on a value that the API leaves undefined, which no capture
    // can hold. It matters only if something differs.
    bool undefined;
    char message[247];
};

struct replay_verification {
    VECTOR(struct replay_comparison) comparisons;
    VECTOR(struct replay_problem) problems; // the first 20
};

struct replay_buffer {
    struct bytes contents;
    field_list fields; // empty if no shader uses it as a block
    range_set unknown; // bytes that the capture does not hold, which are 0 in `contents`
};

typedef VECTOR(struct replay_resource) replay_resources;

struct replay;
struct forwarding;
struct protocol_request;

// See protocol.h.
typedef void forward_function(const struct forwarding *forwarding,
                              const struct protocol_request *request);

// Outputs start zeroed, and the caller releases them whether or not the request worked.
struct replay_backend {
    // Describes the driver that would replay an API, with no capture.
    bool (*probe)(const char *api, struct replay_device *device, struct error *error);
    // Likewise, its counters, as `catalogue_pack` writes them.
    bool (*catalogue)(const char *api, struct bytes *packed, struct error *error);

    // The error outlives the replay, and is where each later request that fails says why.
    struct replay *(*open)(struct capture *capture, struct replay_progress *progress,
                           struct error *error);
    void (*close)(struct replay *replay);

    // Every resource that exists at any time in the capture, as it last was.
    bool (*resources)(struct replay *replay, replay_resources *resources);
    // A buffer just after an event, laid out as for the last action until then that had it in a
    // block, or else for the first one after.
    bool (*buffer)(struct replay *replay, uint64_t event, uint64_t resource,
                   struct replay_buffer *buffer);
    bool (*verify)(struct replay *replay, struct replay_verification *verification);
    bool (*survey)(struct replay *replay, struct replay_survey *survey);
    // One replay for each pass. The first of an experiment includes the driver's one-off work, so
    // discard its times.
    bool (*measure)(struct replay *replay, const struct replay_question *question,
                    struct replay_measurement *measurement);
    // Takes the place of the edits that held until now. These last until the next call. If it
    // fails, as for a shader that does not compile, there are none.
    bool (*edit)(struct replay *replay, struct edits edits);
    inquiry_function *inquiries[INQUIRY_COUNT];

    // In place of all the above, where they are those of another program.
    forward_function *forward;
};

// A back end is a module that exports one of those, named `replay_backend`.
#define REPLAY_EXPORT __attribute__((visibility("default")))
