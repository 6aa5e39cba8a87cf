// Looks for the interpreter's findings in every shader of a capture, in bounded time.
#pragma once

#include "analysis/shading/shading.h"
#include "shader/source/source_map.h"

struct check_place {
    struct source_place source; // as `source_map_create` numbers the shader's files and lines
    char text[160];             // that line, cut short
    bool has_subject;
    struct shading_subject subject;
};

// One for each mistake in a shader, at the first event that shows it.
struct check_finding {
    uint64_t event;
    enum edit_stage stage;
    struct finding finding; // whose count is over all events
    struct check_place place, other;
    uint64_t events, last_seen; // how many show it, and the one that was counted last
    bool passes_over_source;    // its lines are of bytecode, where a debugger would take the HLSL
};

// A shader that could not be run to its end, at the first event at which that happened.
struct check_omission {
    uint64_t event;
    enum edit_stage stage;
    struct error error;
    uint64_t events;
};

struct check {
    VECTOR(struct check_finding) findings;
    VECTOR(struct check_omission) omissions;
    // Draws and dispatches: all in the range, those that turned out to have no shader, those that
    // there was no time for, and of the rest those of which only a sample of threads was run.
    uint64_t actions, fixed, unvisited, sampled;
    uint64_t threads; // that were run
};

// Zero is the default of each.
struct check_settings {
    uint64_t first_event, last_event;
    double seconds;      // 30. If time is short, each program or pipeline gets a turn first.
    bool is_exhaustive;  // every thread of every event, however long it takes
    uint64_t step_limit; // for each group
    uint64_t seed;
    void (*report)(double done, const char *doing);
};

// The check starts zeroed, and is to be released whether or not this works.
bool check_capture(struct check *check, struct shading *shading,
                   const struct check_settings *settings, struct error *error);
void check_release(struct check *check);
