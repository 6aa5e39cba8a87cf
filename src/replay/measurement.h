// What the profiler asks of a replay, and what it gets. A *row* is one of the capture's actions,
// presents aside, counted from 0 in their order.
#pragma once

#include "base/vector.h"
#include "capture/capture.h"

// Work that is taken away from every draw of a replay. They may be joined.
enum experiment {
    EXPERIMENT_NO_PIXELS = 1 << 0,       // the scissor is empty
    EXPERIMENT_PLAIN_FRAGMENTS = 1 << 1, // the fragment shader only writes white
    EXPERIMENT_NO_BLENDING = 1 << 2,
    EXPERIMENT_TINY_TEXTURES = 1 << 3, // those that only fragments read are one unfiltered texel
    // It draws one primitive. A draw that cannot be cut short, such as an indirect one, gets NaN.
    EXPERIMENT_ONE_PRIMITIVE = 1 << 4,
};

// What a back end does with the program's own queries.
enum pinning {
    PINS_OFF,   // runs them
    PINS_NOTED, // runs them, and keeps their results
    PINS_HELD,  // leaves them out, and uses those results
};

struct replay;

// Goes to PINS_HELD. Unless the results are known, `note` is called first, under PINS_NOTED.
static inline bool pinning_hold(enum pinning *pinning, bool *are_known,
                                bool (*note)(struct replay *replay), struct replay *replay)
{
    *pinning = PINS_NOTED;
    *are_known = *are_known || note(replay);
    *pinning = *are_known ? PINS_HELD : PINS_OFF;
    return *are_known;
}

struct replay_question {
    uint32_t experiment;
    const char *const *counters; // names in the catalogue
    size_t counter_count;
    bool wants_whole; // a further replay, timed as one piece
};

struct replay_measurement {
    // A row at a time, with a value for each counter. NaN where it could not be measured.
    VECTOR(double) values;
    struct replay_measurement_totals {
        uint64_t passes;
        double whole_milliseconds;
        // Where actions are timed by the clock: what that gives for a draw with no work. Else 0.
        double finish_milliseconds;
    } totals;
};

// Counts that follow from a call's arguments. NaN where they do not, or the driver counts them.
enum argument_count {
    ARGUMENT_VERTICES,
    ARGUMENT_DISTINCT_VERTICES,
    ARGUMENT_PRIMITIVES,
    ARGUMENT_RASTER_PRIMITIVES, // the same, if no stage makes or drops any
    ARGUMENT_GROUPS,
    ARGUMENT_THREADS,
    ARGUMENT_COUNTS,
};

// The state of one row. Resources are given by their ids, or 0 for none.
struct replay_action {
    uint64_t shader; // a program or a pipeline
    uint64_t target;
    uint32_t target_level;
    // Where its textures end in the survey's list. They begin where those of the row before end.
    uint32_t textures_end;
    double counts[ARGUMENT_COUNTS];
    // It may matter even if no sample passes: it feeds back, stores, or lies in a query.
    uint8_t has_other_effects;
    uint8_t is_conditional;
    // Only where the driver cannot count samples, and can say whether there were any.
    uint8_t passes_no_samples;
};

struct replay_texture {
    uint64_t id;
    uint8_t uses_mipmaps; // as far as its sampler goes
    // It can be filtered and have levels, and is no attachment or storage, which is mostly read at
    // its own size.
    uint8_t suits_mipmaps;
};

enum event_traits {
    EVENT_SETS_STATE = 1 << 0,
    EVENT_IS_REDUNDANT = 1 << 1, // it sets what was set already
    EVENT_MAY_WAIT = 1 << 2,     // its time may be the GPU's, and not the CPU's
    EVENT_STALLS = 1 << 3,       // it waits for work that this frame has only just sent
    EVENT_WAS_RECORDED = 1 << 4, // earlier, and is sent by the next call that was not
};

enum {
    SURVEY_TEXTURE_LIMIT = 64 // for one action; of an array larger than this, none are listed
};

struct replay_survey {
    VECTOR(struct replay_action) actions;
    VECTOR(struct replay_texture) textures;
    VECTOR(uint8_t) traits; // by event, and one for event 0
};

typedef VECTOR(uint64_t) replay_rows; // their events

void measurement_list_rows(const struct capture *capture, replay_rows *rows);
// Makes room for the answer to a question, and fills it with NaN.
void measurement_prepare(struct replay_measurement *measurement, size_t rows,
                         const struct replay_question *question);
// The place of a counter in a question, or SIZE_MAX.
size_t measurement_column(const struct replay_question *question, const char *counter);

// Samples of `finish_milliseconds`, taken before each of the first draws and then now and again.
struct calibration {
    size_t draws;
    VECTOR(double) times;
};

// Counts a draw.
bool calibration_is_due(struct calibration *calibration);
// Gives their median, and frees them.
double calibration_end(struct calibration *calibration);

// Makes room for all rows and events, with no counts and no traits.
void survey_prepare(struct replay_survey *survey, size_t rows, size_t events);
// For a survey in which the rows that have no textures were passed over.
void survey_close(struct replay_survey *survey);
void survey_release(struct replay_survey *survey);
// Equal for calls of one command with the same arguments. It fits in a map as a number.
uint64_t survey_hash_call(const struct call *call);
