// GPUTime from pairs of GL timestamps. Unlike GL_TIME_ELAPSED, they are never active, so they nest
// and leave the program's own timer queries alone.
#include <stdlib.h>

#include "base/memory.h"
#include "counters/gl/names.h"
#include "counters/timestamps.h"

struct timestamps {
    struct source source;
    struct gl_driver *gl; // NULL once it is orphaned
    uint64_t mask;        // a narrow counter wraps
};

struct timestamps_meter {
    struct meter meter;
    struct gl_driver *gl;
    struct gl_names names; // two for each stretch
    GLuint last;
    bool has_come;
    uint64_t disjoints; // when the pass began
};

static enum drawscope_status create(struct source *source, const struct meter_setup *setup,
                                    struct meter **made)
{
    (void)setup;
    struct timestamps_meter *meter = calloc(1, sizeof(*meter));
    if (!meter)
        return status_out_of_memory();
    meter->gl = ((struct timestamps *)source)->gl;
    *made = &meter->meter;
    return DRAWSCOPE_OK;
}

static enum drawscope_status pass_begin(struct meter *base, uint32_t pass, void *commands)
{
    (void)pass, (void)commands;
    struct timestamps_meter *meter = (struct timestamps_meter *)base;
    meter->has_come = false;
    meter->disjoints = gl_driver_disjoints(meter->gl);
    return DRAWSCOPE_OK;
}

static enum drawscope_status begin(struct meter *base, const struct stretch *stretch)
{
    struct timestamps_meter *meter = (struct timestamps_meter *)base;
    size_t first = 2 * (size_t)stretch->number;
    enum drawscope_status status = gl_names_reserve(&meter->names, meter->gl, first + 2);
    if (!status)
        meter->gl->QueryCounter(meter->names.items[first], GL_TIMESTAMP);
    return status;
}

static enum drawscope_status end(struct meter *base, const struct stretch *stretch)
{
    struct timestamps_meter *meter = (struct timestamps_meter *)base;
    meter->last = meter->names.items[2 * (size_t)stretch->number + 1];
    meter->gl->QueryCounter(meter->last, GL_TIMESTAMP);
    return DRAWSCOPE_OK;
}

// Timestamps become available in order, so the last stands for them all.
static enum drawscope_status read_time(struct meter *base, const struct stretch *stretch,
                                       double *values)
{
    struct timestamps_meter *meter = (struct timestamps_meter *)base;
    if (!meter->has_come) {
        if (!gl_query_has_come(meter->gl, meter->last))
            return DRAWSCOPE_NOT_READY;
        if (gl_driver_disjoints(meter->gl) != meter->disjoints)
            return status_fail(DRAWSCOPE_DRIVER_FAILED,
                               "The driver raised GL_GPU_DISJOINT_EXT, as it does when the GPU's "
                               "clock changes, so the session's times are void. Measure again.");
        if (gl_check_loss(meter->gl))
            return DRAWSCOPE_DRIVER_FAILED;
        meter->has_come = true;
    }
    const GLuint *names = meter->names.items + 2 * (size_t)stretch->number;
    uint64_t before = gl_query_result(meter->gl, names[0]);
    uint64_t after = gl_query_result(meter->gl, names[1]);
    values[0] = (double)((after - before) & ((struct timestamps *)base->source)->mask) / 1e6;
    return DRAWSCOPE_OK;
}

static void orphan(struct source *source)
{
    ((struct timestamps *)source)->gl = NULL;
}

static void destroy(struct meter *base)
{
    gl_names_release(&((struct timestamps_meter *)base)->names,
                     ((struct timestamps *)base->source)->gl);
    free(base);
}

static const struct source_functions functions = {
    .create = create,
    .pass_begin = pass_begin,
    .begin = begin,
    .end = end,
    .read = read_time,
    .orphan = orphan,
    .destroy = destroy,
};

struct source *gl_timestamps_open(const struct source_device *device)
{
    struct gl_driver *gl = gl_driver_of(device);
    if (gl->timestamp_bits <= 0)
        return NULL;
    struct timestamps *timestamps = memory_allocate(sizeof(*timestamps));
    timestamps->source = timestamps_source(&functions, "GL's timestamps");
    timestamps->source.asks_nothing = true;
    timestamps->gl = gl;
    timestamps->mask = timestamps_mask((uint32_t)gl->timestamp_bits);
    return &timestamps->source;
}
