// Runs a capture's steps. Each function that returns false has set the error.
#pragma once

#include "replay/d3d/step.h"

// From wherever the replay stands; it goes on from there if it can. `replay->context` then has
// that moment's state, and the device may still be at work. Event 0 is the capture's start.
bool execute_seek(struct replay *replay, struct moment moment);

// Is called for each event of a walk. Each is optional, and false ends the walk as a failure.
// It must leave the context's state as it found it, by the end of `after`.
struct visitor {
    bool (*before)(struct visitor *visitor, struct replay *replay, const struct step *step);
    // Takes the place of an action that no edit skips: this is where an experiment steps in.
    bool (*instead)(struct visitor *visitor, struct replay *replay, const struct step *step);
    bool (*after)(struct visitor *visitor, struct replay *replay, const struct step *step);
    bool only_actions; // and no presents
    bool is_dry;       // only state is set, and nothing is drawn or copied, so the next seek resets
    bool is_done;      // a callback sets it to end the walk after this event
};

// Seeks to just before `first`, and runs to just after `last`, which may be UINT64_MAX. The visitor
// may be NULL. With `instead`, the next seek resets.
bool execute_walk(struct replay *replay, uint64_t first, uint64_t last, struct visitor *visitor);
// Puts everything back as it was when the capture began, even if the replay stands there.
bool execute_reset(struct replay *replay);

// Makes an action's call on the context as it now is, as often as wanted, even if an edit skips
// it. If that writes to any of the program's resources, call `execute_spoil`.
bool execute_again(struct replay *replay, const struct step *step);
// The replay is no longer as the capture would have left it, so the next seek resets. What the
// present action may write is put back then; name any other resource with `execute_spoil_resource`.
// A walk goes on.
void execute_spoil(struct replay *replay);
void execute_spoil_resource(struct replay *replay, struct object *resource);
// The same as `execute_spoil`, and the editor leaves at once. For a change of edits.
void execute_forget(struct replay *replay);
// Call this before beginning an occlusion query of your own, since Wine cannot overlap two. It ends
// any of the program's predicates that is open, and only then spoils the replay.
void execute_end_predicates(struct replay *replay);

// Waits until the present device has done all that it was given.
bool execute_finish(struct replay *replay);
// Waits for a query's result.
bool execute_await(struct replay *replay, ID3D11Query *query, void *result, UINT size);
// For `pinning_hold`: one whole replay.
bool execute_all(struct replay *replay);

// Destroys all of the runtime's objects.
void execute_release(struct replay *replay);
