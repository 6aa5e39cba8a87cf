// Brings the replay to a moment of the capture, by going on or by starting again.
#pragma once

#include "replay/gl/state.h"
#include "replay/pipeline.h"

// Up to and including an event, from wherever the replay stands.
bool seek_through(struct replay *replay, uint64_t event);
// The same, and then the hidden calls that belong to the next event, or to none.
bool seek_until_next(struct replay *replay, uint64_t event);
// The same to just before an event, or before the glBegin of the primitive that it closes. It makes
// the event's context current if it has one.
bool seek_before(struct replay *replay, uint64_t event);
// Whether that would replay from the start.
bool seek_must_reset(struct replay *replay, uint64_t event);
// The same to any moment, for a request to look at: no primitive or display list is left open, and
// an action's edits are in force.
bool seek_moment(struct replay *replay, struct moment moment);
// From a reset, or from where it stands with `resume`, to the end of the capture.
bool seek_end(struct replay *replay, bool resume);

// For a list's parts, as `struct image_question` counts them. This one is its last that draws.
// Whether the event calls display lists, and is no part of a longer primitive.
bool seek_has_parts(struct replay *replay, uint64_t event);
// To a moment within such an event. A later moment goes on from there.
bool seek_into_lists(struct replay *replay, struct moment moment, uint64_t part);
// As `seek_moment`, which it is if the part is 0 or the event has none.
bool seek_part(struct replay *replay, struct moment moment, uint64_t part);
