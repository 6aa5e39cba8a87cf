// GPUTime by the wall clock, from a finish before the work to a finish after it. It is for drivers
// with no timestamps, and for those on the CPU, whose timestamps miss most of a draw.
#include <stdlib.h>

#include "base/clock.h"
#include "base/memory.h"
#include "counters/platform.h"

enum {
    CALIBRATIONS = 15
};

struct finish {
    struct source source;
    struct platform *platform;
    struct source_counter counter;
    int64_t cost;  // nanoseconds for a finish with nothing to do, or 0 until it is known
    int64_t spent; // that cost, for every finish so far
};

struct finish_meter {
    struct meter meter;
    int64_t *times; // for each stretch: when it began, and then how long it took
    size_t capacity;
};

// A clock that leaves out our own finishes, those of inner samples too.
static enum drawscope_status finish_and_look(struct finish *finish, int64_t *time)
{
    enum drawscope_status status = finish->platform->functions->finish(finish->platform);
    finish->spent += finish->cost;
    *time = (int64_t)clock_now() - finish->spent;
    return status;
}

// Noise only adds time, and where a finish passes between threads, a busy machine adds much.
static enum drawscope_status calibrate(struct finish *finish)
{
    int64_t least = INT64_MAX, before, after;
    enum drawscope_status status = finish_and_look(finish, &before);
    for (int i = 0; !status && i < CALIBRATIONS; i++) {
        status = finish_and_look(finish, &after);
        least = MINIMUM(least, after - before);
        before = after;
    }
    finish->cost = status ? 0 : MAXIMUM(least, 1);
    return status;
}

static enum drawscope_status create(struct source *source, const struct meter_setup *setup,
                                    struct meter **made)
{
    (void)setup;
    struct finish *finish = (struct finish *)source;
    enum drawscope_status status = finish->cost ? DRAWSCOPE_OK : calibrate(finish);
    if (status)
        return status;
    struct finish_meter *meter = calloc(1, sizeof(*meter));
    if (!meter)
        return status_out_of_memory();
    *made = &meter->meter;
    return DRAWSCOPE_OK;
}

static enum drawscope_status begin(struct meter *base, const struct stretch *stretch)
{
    struct finish_meter *meter = (struct finish_meter *)base;
    if (stretch->number >= meter->capacity) {
        size_t capacity = 2 * (size_t)stretch->number + 16;
        int64_t *times = realloc(meter->times, capacity * sizeof(*times));
        if (!times)
            return status_out_of_memory();
        meter->times = times;
        meter->capacity = capacity;
    }
    return finish_and_look((struct finish *)base->source, &meter->times[stretch->number]);
}

static enum drawscope_status end(struct meter *base, const struct stretch *stretch)
{
    int64_t *time = &((struct finish_meter *)base)->times[stretch->number], now;
    enum drawscope_status status = finish_and_look((struct finish *)base->source, &now);
    *time = now - *time;
    return status;
}

static enum drawscope_status read_time(struct meter *base, const struct stretch *stretch,
                                       double *values)
{
    values[0] = (double)MAXIMUM(((struct finish_meter *)base)->times[stretch->number], 0) / 1e6;
    return DRAWSCOPE_OK;
}

static void destroy(struct meter *base)
{
    free(((struct finish_meter *)base)->times);
    free(base);
}

static const struct source_functions functions = {
    .create = create,
    .begin = begin,
    .end = end,
    .read = read_time,
    .destroy = destroy,
};

#define DESCRIPTION(why)                                                                       \
    "How long the work took, by the wall clock from a finish before it to a finish after it, " \
    "since " why                                                                               \
    ". Each sample therefore waits for the driver, and live mode times only a few in each frame."

struct source *finish_open(const struct source_device *device)
{
    struct platform *platform = (struct platform *)device;
    if (platform->has_timestamps)
        return NULL;
    struct finish *finish = memory_allocate(sizeof(*finish));
    finish->source = (struct source){.functions = &functions,
                                     .name = "the clock between finishes",
                                     .counters = &finish->counter,
                                     .counter_count = 1,
                                     .overlaps = true,
                                     .waits = true};
    finish->platform = platform;
    finish->counter.id = COUNTER_GPUTime;
    finish->counter.description = (struct drawscope_counter){
        .available = true,
        .description = platform->is_software
                           ? DESCRIPTION("this driver's timer queries are not durations")
                           : DESCRIPTION("this context has no timestamps"),
        .formula = "the clock after a finish, less the clock after one before the work, less the "
                   "calibrated cost of an empty finish",
        .includes = "Every stage, the driver's work on the calls, and the program's own time "
                    "between them. Counts in the same pass add their queries' cost.",
        .excludes = "Earlier work, and any overlap that the work would have had with it.",
    };
    return &finish->source;
}
