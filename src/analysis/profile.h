// The timing pass: how long each action takes, from repeated replays. Times are in milliseconds.
#pragma once

#include "analysis/markers.h"
#include "analysis/statistics.h"
#include "replay/worker.h"

struct profile_action {
    uint64_t event;
    struct statistics time;
};

// A marker with all that lies under it.
struct profile_region {
    uint64_t actions;
    double time;   // the sum of its actions' medians, so that the parts add up
    double spread; // of that sum from replay to replay
};

struct profile {
    size_t repeats;
    VECTOR(struct profile_action) actions; // in order
    struct profile_region *regions;        // one for each marker; the root's is the total
    struct statistics whole;               // the capture timed as one piece
};

// With `repeats` 0, it repeats for about two seconds. `profile` starts zeroed, and is to be
// released whether or not this works.
bool profile_measure(struct profile *profile, struct worker *worker, const struct markers *markers,
                     size_t repeats, struct error *error);
// The arithmetic of `profile_measure`, on one or more replays with samples of the same events.
void profile_summarize(struct profile *profile, const struct replay_timing *replays, size_t count,
                       const struct markers *markers);
void profile_release(struct profile *profile);
