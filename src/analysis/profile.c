#include "analysis/profile.h"

#include "base/clock.h"

enum {
    FEWEST_REPEATS = 5,
    FEWEST_SLOW_REPEATS = 3,
    MOST_REPEATS = 51,
    AIM_SECONDS = 2,
    SLOW_SECONDS = 6,
};

typedef VECTOR(struct replay_timing) timings;

static bool has_enough(size_t count, size_t wanted, uint64_t start)
{
    if (wanted)
        return count >= wanted;
    uint64_t seconds = (clock_now() - start) / 1000000000U;
    return count >= MOST_REPEATS || (count >= FEWEST_REPEATS && seconds >= AIM_SECONDS) ||
           (count >= FEWEST_SLOW_REPEATS && seconds >= SLOW_SECONDS);
}

static bool has_same_events(const struct replay_timing *a, const struct replay_timing *b)
{
    if (a->samples.count != b->samples.count)
        return false;
    for (size_t i = 0; i < a->samples.count; i++)
        if (a->samples.items[i].event != b->samples.items[i].event)
            return false;
    return true;
}

static bool time_once(timings *replays, struct worker *worker, struct error *error)
{
    VECTOR_PUSH(replays, (struct replay_timing){0});
    struct replay_timing *timing = &replays->items[replays->count - 1];
    return worker_time(worker, timing, error) &&
           (has_same_events(timing, &replays->items[0]) ||
            FAIL(error, ERROR_REPLAY_FAILED,
                 "Two replays of the capture timed different actions. Check it with `drawscope "
                 "verify`."));
}

bool profile_measure(struct profile *profile, struct worker *worker, const struct markers *markers,
                     size_t repeats, struct error *error)
{
    timings replays = {0};
    // The first replay pays for compiling shaders and the like, and is not counted.
    bool measured = time_once(&replays, worker, error);
    uint64_t start = clock_now();
    while (measured && !has_enough(replays.count - 1, repeats, start))
        measured = time_once(&replays, worker, error);
    if (measured)
        profile_summarize(profile, replays.items + 1, replays.count - 1, markers);
    VECTOR_EACH(timing, &replays)
        VECTOR_RELEASE(&timing->samples);
    VECTOR_RELEASE(&replays);
    return measured;
}

// `sums` has a row for each marker and a column for each replay, and holds the markers' own
// actions.
static void total_regions(struct profile *profile, const struct markers *markers, double *sums)
{
    size_t count = profile->repeats;
    // Children come after their parents, so going backwards each marker is whole when it is met.
    for (size_t marker = markers->all.count; marker--;) {
        struct profile_region *region = &profile->regions[marker];
        region->spread = statistics_of(&sums[marker * count], count).spread;
        if (marker == MARKER_ROOT)
            break;
        size_t parent = markers->all.items[marker].parent;
        profile->regions[parent].actions += region->actions;
        profile->regions[parent].time += region->time;
        for (size_t replay = 0; replay < count; replay++)
            sums[parent * count + replay] += sums[marker * count + replay];
    }
}

void profile_summarize(struct profile *profile, const struct replay_timing *replays, size_t count,
                       const struct markers *markers)
{
    profile->repeats = count;
    profile->regions = memory_allocate(markers->all.count * sizeof(*profile->regions));
    double *sums = memory_allocate(markers->all.count * count * sizeof(*sums));
    double *times = memory_allocate(count * sizeof(*times));
    for (size_t i = 0; i < replays[0].samples.count; i++) {
        uint64_t event = replays[0].samples.items[i].event;
        size_t marker = markers->of_event[event];
        for (size_t replay = 0; replay < count; replay++) {
            times[replay] = replays[replay].samples.items[i].milliseconds;
            sums[marker * count + replay] += times[replay];
        }
        struct profile_action action = {event, statistics_of(times, count)};
        VECTOR_PUSH(&profile->actions, action);
        profile->regions[marker].actions++;
        profile->regions[marker].time += action.time.median;
    }
    total_regions(profile, markers, sums);
    for (size_t replay = 0; replay < count; replay++)
        times[replay] = replays[replay].whole_milliseconds;
    profile->whole = statistics_of(times, count);
    free(times);
    free(sums);
}

void profile_release(struct profile *profile)
{
    VECTOR_RELEASE(&profile->actions);
    free(profile->regions);
    *profile = (struct profile){0};
}
