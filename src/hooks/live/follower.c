#include "hooks/live/follower.h"

#include "base/memory.h"

#define TETHER_INTERVAL INT64_C(50000000)

// A program that draws nothing while paused still reads its clock, so the tool is missed here.
static void try_tether(struct follower *follower, int64_t real)
{
    if (follower->orphaned_at || real - follower->tether_tried_at < TETHER_INTERVAL)
        return;
    follower->tether_tried_at = real;
    if (!tether_holds(follower->tether, 0))
        atomic_compare_exchange_strong(&follower->orphaned_at, &(int64_t){0}, real);
}

int64_t follower_read(struct follower *follower, struct timeline_stretch *stretch, int64_t real,
                      int64_t shift)
{
    if (stretch->speed != 1)
        try_tether(follower, real);
    int64_t orphaned_at = follower->orphaned_at;
    if (orphaned_at)
        *stretch = (struct timeline_stretch){orphaned_at, timeline_seen(stretch, orphaned_at), 1};
    int64_t seen = timeline_seen(stretch, real) + shift + follower->crept,
            before = follower->latest;
    while (before < seen && !atomic_compare_exchange_weak(&follower->latest, &before, seen))
        continue;
    return MAXIMUM(seen, before);
}

void follower_end_frame(struct follower *follower, const struct timeline *timeline)
{
    if (!timeline->creep || follower->orphaned_at)
        return;
    struct timeline_stretch stretch = timeline_current(timeline, &(uint32_t){0});
    if (stretch.speed == 0)
        follower->crept += timeline->creep;
    // The last reading may be ahead of the timeline.
    follower->latest += timeline->creep;
}
