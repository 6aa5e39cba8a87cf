// Lets a reset keep a 2D texture whose texels alone have changed, and upload those again. A level
// that the frames clear before anything can read it is left as it is, if the replay goes that far.
#pragma once

#include "replay/gl/state.h"

// For the current context: just after an object's section has made it, and at a later reset.
void refill_note_definition(struct replay *replay, const struct section *section);
bool refill_is_possible(const struct object *object);
// Whether a call of its section is needed for that, by a replay that stops at a position.
bool refill_needs(const struct replay *replay, const struct object *texture,
                  const struct call *stored, size_t end);

// Before each of the frames' calls, until `knows_opening`.
void refill_watch(struct replay *replay, const struct call *call);
