// Moves one thread of a machine's group through its source, in both directions. The rest of the
// group moves with it. Where it goes depends only on where it stands, never on how it got there.
#pragma once

#include "shader/debugger/watch.h"

#define DEBUGGER_MOTIONS(X)          \
    X(MOTION_IN, "in")               \
    X(MOTION_OVER, "over")           \
    X(MOTION_OUT, "out")             \
    X(MOTION_CONTINUE, "continue")   \
    X(MOTION_BACK, "back")           \
    X(MOTION_BACK_OVER, "back_over") \
    X(MOTION_BACK_OUT, "back_out")   \
    X(MOTION_REVERSE, "reverse")

enum debugger_motion {
#define X(motion, name) motion,
    DEBUGGER_MOTIONS(X)
#undef X
};

#define DEBUGGER_REASONS(X)            \
    X(REASON_START, "start")           \
    X(REASON_STEP, "step")             \
    X(REASON_BREAKPOINT, "breakpoint") \
    X(REASON_FINISHED, "finished")     \
    X(REASON_STEP_LIMIT, "step_limit") \
    X(REASON_FAILED, "failed")         \
    X(REASON_INTERRUPTED, "interrupted")

enum debugger_reason {
#define X(reason, name) reason,
    DEBUGGER_REASONS(X)
#undef X
};

struct breakpoint {
    uint32_t number; // the front's own
    struct source_place place;
    struct watch *condition; // may be NULL
};

struct debugger {
    const struct module *module;
    const struct source_map *map;
    struct machine *machine;
    const uint32_t *group; // as in a vantage; the caller's to set
    uint32_t thread;       // the one in focus, which a front may change
    VECTOR(struct breakpoint) breakpoints;

    // Of the last motion.
    enum debugger_reason reason;
    // Why the run ended early, or why a breakpoint's condition could not be worked out; or no
    // error.
    struct error problem;
    uint32_t hit;      // the number of the breakpoint
    uint32_t returned; // after going out of a function: the id of its result, or 0

    const struct source_instruction **sources; // for each of the module's instructions
    uint8_t *marks;
};

// All three must outlive it. To go back, the machine's group must be reversible.
struct debugger *debugger_create(const struct module *module, const struct source_map *map,
                                 struct machine *machine, uint32_t thread);
void debugger_destroy(struct debugger *debugger);
const char *debugger_reason_name(enum debugger_reason reason);

// From before the first instruction, to the first stop or with MOTION_CONTINUE to a breakpoint.
void debugger_start(struct debugger *debugger, enum debugger_motion motion);
// Going over or out is from that frame of the thread's stack. Any motion ends at a breakpoint.
void debugger_move(struct debugger *debugger, enum debugger_motion motion, uint32_t frame);
// To a `machine_time`. UINT64_MAX is the end.
void debugger_seek(struct debugger *debugger, uint64_t position);
// The result of the function that the last motion went out of. False if there is none.
bool debugger_returned(const struct debugger *debugger, struct datum *datum);

// A thread's call stack, from the innermost frame, less functions that the source does not have.
struct debugger_stack {
    struct machine_thread state;
    uint32_t count; // at least 1
    struct vantage frames[MODULE_DEPTH_LIMIT];
    uint32_t depths[MODULE_DEPTH_LIMIT]; // of each in `state`
};

void debugger_stack(const struct debugger *debugger, uint32_t thread, struct debugger_stack *stack);
// From one of the module's instructions.
struct vantage debugger_vantage(const struct debugger *debugger, uint32_t thread,
                                uint32_t instruction);
// The first line of the statement that a vantage is in, and its function's name.
struct source_place debugger_place(const struct vantage *vantage);
const char *debugger_function(const struct vantage *vantage);

// -- breakpoints.c --

// Reads "LINE", "FILE:LINE" or "FUNCTION", with an optional "if CONDITION". Fails with ERROR_USAGE
// or ERROR_OUT_OF_RANGE. What it returns holds until the breakpoints next change.
const struct breakpoint *breakpoint_add(struct debugger *debugger, const char *text,
                                        uint32_t number, struct error *error);
// A line with no code stands for the next of its function that has some. `condition` may be NULL.
const struct breakpoint *breakpoint_add_at(struct debugger *debugger, struct source_place place,
                                           const char *condition, uint32_t number,
                                           struct error *error);
// False if there is none of that number.
bool breakpoint_remove(struct debugger *debugger, uint32_t number);
void breakpoint_remove_all(struct debugger *debugger);
// Whether a thread that comes to an instruction has come to the breakpoint's place.
bool breakpoint_is_at(const struct breakpoint *breakpoint, const struct source_instruction *at);
// The first that stops a thread there, or NULL. `problem` is set if a condition fails.
const struct breakpoint *breakpoint_find_hit(const struct debugger *debugger,
                                             const struct vantage *vantage, struct error *problem);
// The file of that name, or whose name ends in "/" and that. False if there is none.
bool breakpoint_find_file(const struct source_map *map, const char *name, size_t size,
                          uint32_t *file);
