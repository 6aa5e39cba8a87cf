// The clock that the program sees. It is in the preloaded hooks, and is the real one until the tool
// writes a timeline. All of this is async-signal-safe, but for following a timeline.
#pragma once

#include <stdbool.h>

#include "calls/timeline.h"
#include "hooks/tether.h"

// How each API's hooks offer their timeline. The process follows the first that it is offered, for
// as long as the tether holds. Returns whether that is this one. The child of a fork offers NULL
// before the timeline is unmapped, and its clock runs on from where it stood.
#define CLOCK_FOLLOW "drawscope_follow_timeline"
typedef bool clock_follow(struct timeline *timeline, struct tether tether);

// The calling thread has presented.
#define CLOCK_NOTE_PRESENTER "drawscope_note_presenter"
typedef void clock_note_presenter(void);

// For an absolute deadline whose clock only the kernel or libc knows.
#define CLOCK_UNKNOWN ((clockid_t)-1)

// A deadline that `caller`, a return address, has worked out from the clock that it sees, as one on
// the real clock. Returns `deadline` itself, which may be NULL, or `space`.
const struct timespec *clock_real_deadline(clockid_t id, const struct timespec *deadline,
                                           struct timespec *space, const void *caller);
