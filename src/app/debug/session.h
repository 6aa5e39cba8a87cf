// One invocation in the debugger, as all three fronts have it. The document keeps the last.
#pragma once

#include "analysis/shading/check.h"
#include "app/debug/selection.h"
#include "app/debug/shown.h"
#include "shader/debugger/debugger.h"

// How the run ends.
struct ending {
    enum debugger_reason reason;
    struct error problem;
    uint64_t position, steps;
    bool is_discarded;
    struct shown_list outputs, emitted; // an item of the second with no name ends a primitive
    struct shading_comparison comparison;
};

struct session {
    struct selection selection;
    uint64_t step_limit, edits;
    uint64_t form; // a hash of the options that choose it
    bool wants_listing;
    struct shading_run *run;
    struct source_map *map;
    struct debugger *debugger;
    uint32_t thread; // of the selection
    bool has_ending;
    struct ending ending;
};

typedef VECTOR(struct check_finding) finding_list;
typedef VECTOR(struct watch *) watch_list;

struct shading *session_shading(struct document *document);
// It holds until the next call. It has no breakpoints, its focus is on the selection, and it may
// stand anywhere.
struct session *session_open(struct document *document, const struct options *options,
                             struct error *error);
// `shading_open`, for the form of the shader that the options ask for.
struct shading_run *session_open_run(struct document *document, const struct options *options,
                                     uint64_t event, enum edit_stage stage,
                                     struct shading_settings settings, struct error *error);
// The source of a run's module.
struct source_map *session_map(const struct shading_run *run, bool wants_listing,
                               struct error *error);
// Numbers them from 1.
bool session_add_breakpoints(struct debugger *debugger, const struct option_list *texts,
                             struct error *error);
bool session_add_watches(const struct source_map *map, const struct option_list *texts,
                         watch_list *watches, struct error *error);
void session_release_watches(watch_list *watches);

// Runs to the end, unless that has been seen, and fills `ending`. It fails only if interrupted.
bool session_find_ending(struct session *session, struct error *error);
// Those so far, with one for each kind and pair of lines.
void session_findings(struct session *session, finding_list *findings);
bool session_is_same_line(const struct check_place *first, const struct check_place *second);
struct phrase session_thread_name(const struct session *session, uint32_t thread);
// "active", "waiting" or "ended".
const char *session_thread_state(const struct machine_thread *state);
