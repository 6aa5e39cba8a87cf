// Puts edits around each *stroke*: an action that is one call, a run from a glBegin to its glEnd,
// or a part of a display list that draws.
#pragma once

#include "replay/gl/lists.h"

// Around each call that goes to the driver. False if it is left out.
bool stroke_before(struct replay *replay, const struct call *call);
void stroke_after(struct replay *replay);
// Undoes the edits of a stroke that will not be finished, once its primitive has been closed.
void stroke_abandon(struct context *context);

// Whether the call is of display lists that must be run a stroke at a time, and running them so.
bool stroke_takes_lists(const struct replay *replay, const struct call *call);
bool stroke_run_lists(struct replay *replay, const struct call *call);
// Just before such a call: fills in `replay->lists`, unless they are open already.
bool stroke_open_lists(struct replay *replay, const struct call *call);
// The pieces of the open lists that run next.
const struct piece *stroke_next_run(const struct replay *replay, size_t *length);

// Leaves an action's edits in force in the current context, for a request to see, until the replay
// moves on.
void stroke_show(struct replay *replay, uint64_t event);
bool stroke_hide(struct replay *replay);
