// The replay interface. A back end runs in the worker process; all that goes in and out is plain
// data. Events count from 1, and the caller has checked that they exist. No request changes what a
// later one returns.
#pragma once

#include <stdatomic.h>

#include "base/bytes.h"
#include "base/error.h"
#include "base/image.h"
#include "base/vector.h"
#include "capture/capture.h"

// Shared with the supervising process, for its watchdog and to name the event of a crash.
struct replay_progress {
    _Atomic uint64_t steps; // rises with each call that is replayed
    _Atomic uint64_t event; // the event being replayed, or 0 in the prologue
};

struct replay_device {
    char vendor[128], renderer[256], version[128];
    char timing[160]; // how `time` measures on this driver, as a phrase
};

struct replay_resource {
    uint64_t id;   // from 1, in order of creation, the same in every replay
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

struct replay_sample {
    uint64_t event;
    double milliseconds;
};

struct replay_timing {
    VECTOR(struct replay_sample) samples; // one for each action but presents, in order
    double whole_milliseconds;            // from a second replay, timed as one piece
};

enum {
    REPLAY_DIMENSIONS = 2
};

struct replay_dimension {
    uint64_t count; // 0 for as many as fit
    uint64_t stride;
};

// A member of a shader's block: a number, a vector or a matrix, or arrays of one.
struct replay_field {
    char block[128];
    uint64_t start, end; // the bytes of the buffer that the block is bound to
    // A path such as "lights[].corners[2]", with "[]" standing for each of its dimensions.
    char name[256];
    uint64_t offset; // in the buffer, of its first number
    struct replay_dimension dimensions[REPLAY_DIMENSIONS];
    uint64_t row_stride, column_stride;
    uint8_t type; // enum value_type
    uint8_t rows, columns;
};

typedef VECTOR(struct replay_field) replay_fields;

struct replay_buffer {
    struct bytes contents;
    replay_fields fields; // empty if no shader uses it as a block
};

typedef VECTOR(struct replay_resource) replay_resources;

struct replay;

// Outputs start zeroed, and the caller releases them whether or not the request worked.
struct replay_backend {
    // Whether it replays captures of this `api` property.
    bool (*accepts)(const char *api);
    // Describes the driver that would replay an API, with no capture.
    bool (*probe)(const char *api, struct replay_device *device, struct error *error);

    struct replay *(*open)(struct capture *capture, struct replay_progress *progress,
                           struct error *error);
    void (*close)(struct replay *replay);

    // Every resource that exists at any time in the capture, as it last was.
    bool (*resources)(struct replay *replay, replay_resources *resources, struct error *error);
    // A resource just after an event. Resource 0 is the event's first colour target, or what was
    // presented if the event is a present.
    bool (*image)(struct replay *replay, uint64_t event, uint64_t resource, struct image *image,
                  struct error *error);
    // A buffer just after an event, laid out as for the last action until then that had it in a
    // block,
    // or else for the first one after.
    bool (*buffer)(struct replay *replay, uint64_t event, uint64_t resource,
                   struct replay_buffer *buffer, struct error *error);
    bool (*verify)(struct replay *replay, struct replay_verification *verification,
                   struct error *error);
    // One timed replay. The first ever includes the driver's one-off work, so discard it.
    bool (*time)(struct replay *replay, struct replay_timing *timing, struct error *error);
};

extern const struct replay_backend gl_replay_backend;
