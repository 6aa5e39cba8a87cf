// The clock that the program sees. It is in the preloaded hooks, and is the real one until the tool
// writes a timeline. All of this is async-signal-safe, but for following a timeline.
#pragma once

#include <stdbool.h>

#include "calls/timeline.h"
#include "hooks/tether.h"

// How each API's hooks offer their timeline. The process follows the first that it is offered, for
// as long as the tether holds. Returns whether that is this one.
#define CLOCK_FOLLOW "drawscope_follow_timeline"
typedef bool clock_follow(struct timeline *timeline, struct tether tether);
