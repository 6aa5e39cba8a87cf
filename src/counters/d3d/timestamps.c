// GPUTime from pairs of Direct3D's timestamps. A disjoint query around the pass gives their
// frequency, and says whether it held.
#include <stdlib.h>

#include "base/memory.h"
#include "counters/d3d/driver.h"
#include "counters/timestamps.h"

struct timestamps {
    struct source source;
    const struct d3d_driver *d3d;
};

struct timestamps_meter {
    struct meter meter;
    const struct d3d_driver *d3d;
    struct d3d_queries stamps;   // two for each stretch
    struct d3d_queries disjoint; // one
    uint64_t frequency;          // 0 until it has come
};

static enum drawscope_status create(struct source *source, const struct meter_setup *setup,
                                    struct meter **made)
{
    (void)setup;
    struct timestamps_meter *meter = calloc(1, sizeof(*meter));
    if (!meter)
        return status_out_of_memory();
    meter->d3d = ((struct timestamps *)source)->d3d;
    meter->stamps.kind = D3D11_QUERY_TIMESTAMP;
    meter->disjoint.kind = D3D11_QUERY_TIMESTAMP_DISJOINT;
    *made = &meter->meter;
    return DRAWSCOPE_OK;
}

static enum drawscope_status pass_begin(struct meter *base, uint32_t pass, void *commands)
{
    (void)pass, (void)commands;
    struct timestamps_meter *meter = (struct timestamps_meter *)base;
    meter->frequency = 0;
    enum drawscope_status status = d3d_queries_reserve(&meter->disjoint, meter->d3d, 0);
    if (!status)
        ID3D11DeviceContext_Begin(meter->d3d->context, meter->disjoint.items[0]);
    return status;
}

static void pass_end(struct meter *base, uint32_t pass, void *commands)
{
    (void)pass, (void)commands;
    const struct timestamps_meter *meter = (struct timestamps_meter *)base;
    ID3D11DeviceContext_End(meter->d3d->context, meter->disjoint.items[0]);
}

static enum drawscope_status begin(struct meter *base, const struct stretch *stretch)
{
    struct timestamps_meter *meter = (struct timestamps_meter *)base;
    size_t first = 2 * (size_t)stretch->number;
    enum drawscope_status status =
        d3d_queries_reserve(&meter->stamps, meter->d3d, first)
            ?: d3d_queries_reserve(&meter->stamps, meter->d3d, first + 1);
    if (!status)
        ID3D11DeviceContext_End(meter->d3d->context, meter->stamps.items[first]);
    return status;
}

static enum drawscope_status end(struct meter *base, const struct stretch *stretch)
{
    const struct timestamps_meter *meter = (struct timestamps_meter *)base;
    ID3D11DeviceContext_End(meter->d3d->context,
                            meter->stamps.items[2 * (size_t)stretch->number + 1]);
    return DRAWSCOPE_OK;
}

static enum drawscope_status read_frequency(struct timestamps_meter *meter)
{
    D3D11_QUERY_DATA_TIMESTAMP_DISJOINT clock;
    enum drawscope_status status =
        d3d_queries_read(&meter->disjoint, meter->d3d, 0, &clock, sizeof(clock));
    if (status)
        return status;
    if (clock.Disjoint || !clock.Frequency)
        return status_fail(DRAWSCOPE_DRIVER_FAILED,
                           "The driver says that its timestamps were disjoint, as it does when the "
                           "GPU's clock changes, so the session's times are void. Measure again.");
    meter->frequency = clock.Frequency;
    return DRAWSCOPE_OK;
}

static enum drawscope_status read_time(struct meter *base, const struct stretch *stretch,
                                       double *values)
{
    struct timestamps_meter *meter = (struct timestamps_meter *)base;
    uint64_t ticks[2];
    enum drawscope_status status = meter->frequency ? DRAWSCOPE_OK : read_frequency(meter);
    for (size_t i = 0; !status && i < 2; i++)
        status = d3d_queries_read(&meter->stamps, meter->d3d, 2 * (size_t)stretch->number + i,
                                  &ticks[i], sizeof(*ticks));
    if (!status)
        values[0] = 1e3 * (double)(ticks[1] - ticks[0]) / (double)meter->frequency;
    return status;
}

static void destroy(struct meter *base)
{
    d3d_queries_release(&((struct timestamps_meter *)base)->stamps);
    d3d_queries_release(&((struct timestamps_meter *)base)->disjoint);
    free(base);
}

static const struct source_functions functions = {
    .create = create,
    .pass_begin = pass_begin,
    .pass_end = pass_end,
    .begin = begin,
    .end = end,
    .read = read_time,
    .destroy = destroy,
};

struct source *d3d_timestamps_open(const struct source_device *device)
{
    const struct d3d_driver *d3d = d3d_driver_of(device);
    if (!d3d->platform.has_timestamps)
        return NULL;
    struct timestamps *timestamps = memory_allocate(sizeof(*timestamps));
    timestamps->source = timestamps_source(&functions, "Direct3D's timestamps");
    timestamps->d3d = d3d;
    return &timestamps->source;
}
