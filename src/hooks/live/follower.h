// A process's way along a timeline, on any system. It takes no lock, so a thread may be suspended
// or interrupted anywhere in it.
#pragma once

#include "calls/timeline.h"
#include "hooks/tether.h"

struct follower {
    struct tether tether;
    _Atomic int64_t tether_tried_at, orphaned_at;
    // The tool changes the timeline a moment after it has read the time, and the program may have
    // seen that moment. No reading is earlier than one before it.
    _Atomic int64_t latest;
    _Atomic int64_t crept;
};

// The time to be seen at `real`, on the timeline's clock, plus `shift`. `stretch` was the current
// one before `real` was read, and is changed to the one that holds: once the tool has gone, time
// runs on.
int64_t follower_read(struct follower *follower, struct timeline_stretch *stretch, int64_t real,
                      int64_t shift);

void follower_end_frame(struct follower *follower, const struct timeline *timeline);

static inline void follower_count_reading(struct timeline *timeline,
                                          const struct timeline_stretch *stretch, bool is_presenter)
{
    if (stretch->speed != 0)
        return;
    timeline->readings++;
    timeline->presenter_readings += is_presenter;
}
