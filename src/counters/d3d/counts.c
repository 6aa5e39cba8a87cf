// Direct3D's pipeline statistics, its occlusion query, and its counts of stream output.
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "counters/d3d/driver.h"
#include "counters/d3d/lanes.h"
#include "counters/d3d/overlap.h"

#define STATISTIC(member) \
    LANE_STATISTICS, offsetof(D3D11_QUERY_DATA_PIPELINE_STATISTICS, member) / sizeof(uint64_t)

static const struct kind {
    enum counter_id id;
    enum lane lane;
    size_t place; // in its query's result
} kinds[] = {
    {COUNTER_VerticesIn, STATISTIC(IAVertices)},
    {COUNTER_VSVerticesIn, STATISTIC(VSInvocations)},
    {COUNTER_HSPatches, STATISTIC(HSInvocations)},
    {COUNTER_DSVerticesIn, STATISTIC(DSInvocations)},
    {COUNTER_GSPrimsIn, STATISTIC(GSInvocations)},
    {COUNTER_GSPrimsOut, STATISTIC(GSPrimitives)},
    {COUNTER_PrimitivesSubmitted, STATISTIC(IAPrimitives)},
    {COUNTER_PrimitivesIn, STATISTIC(CInvocations)},
    {COUNTER_PrimitivesOut, STATISTIC(CPrimitives)},
    {COUNTER_PSInvocations, STATISTIC(PSInvocations)},
    {COUNTER_CSThreads, STATISTIC(CSInvocations)},
    {COUNTER_SamplesPassed, LANE_OCCLUSION, 0},
    {SOURCE_OWN_COUNTER, LANE_STREAM, 0},
};

static const struct drawscope_counter stream_output = {
    .name = "StreamOutput.Primitives",
    .unit = "primitives",
    .description = "Primitives that were written to the stream output buffers.",
    .formula = "NumPrimitivesWritten of the stream output statistics",
    .includes = "Each point, line or triangle of a strip, once however many buffers it goes to.",
    .excludes = "Primitives for which a buffer had no room. Under Wine, all but stream 0.",
    .relatives = "GSPrimsOut,PrimitivesSubmitted",
};

static const struct source_counter no_load = {
    COUNTER_GPUBusy,
    {.reason = "Direct3D has no query for how busy the GPU is.", .nearest = "GPUTime"},
};

enum {
    KIND_COUNT = ARRAY_COUNT(kinds)
};

struct counts {
    struct source source;
    const struct d3d_driver *d3d;
    struct source_counter counters[KIND_COUNT + 1];
    unsigned lanes; // a bit for each that the device has
};

struct counts_meter {
    struct meter meter;
    const struct d3d_driver *d3d;
    const struct meter_setup *setup;
    unsigned lanes;
    struct d3d_queries queries[LANE_COUNT]; // by the stretch's number
};

static enum drawscope_status create(struct source *source, const struct meter_setup *setup,
                                    struct meter **made)
{
    const struct counts *counts = (struct counts *)source;
    struct counts_meter *meter = calloc(1, sizeof(*meter));
    if (!meter)
        return status_out_of_memory();
    meter->d3d = counts->d3d;
    meter->setup = setup;
    for (uint32_t i = 0; i < setup->counter_count; i++)
        meter->lanes |= 1U << kinds[setup->counters[i]].lane;
    LANE_EACH(lane, meter->lanes)
        meter->queries[lane].kind = lane_table[lane].query;
    *made = &meter->meter;
    return DRAWSCOPE_OK;
}

static enum drawscope_status begin(struct meter *base, const struct stretch *stretch)
{
    struct counts_meter *meter = (struct counts_meter *)base;
    enum drawscope_status status = DRAWSCOPE_OK;
    LANE_EACH(lane, meter->lanes)
        status = status ?: d3d_queries_reserve(&meter->queries[lane], meter->d3d, stretch->number);
    LANE_EACH(lane, status ? 0 : meter->lanes)
        ID3D11DeviceContext_Begin(meter->d3d->context, meter->queries[lane].items[stretch->number]);
    return status;
}

static enum drawscope_status end(struct meter *base, const struct stretch *stretch)
{
    const struct counts_meter *meter = (struct counts_meter *)base;
    enum drawscope_status status = DRAWSCOPE_OK;
    LANE_EACH(lane, meter->lanes) {
        ID3D11Asynchronous *query = meter->queries[lane].items[stretch->number];
        ID3D11DeviceContext_End(meter->d3d->context, query);
        if (meter->d3d->watches_overlaps && overlap_has_gap(query))
            status = status_fail(DRAWSCOPE_QUERY_CONFLICT,
                                 "A command list with its own %s query was executed inside a "
                                 "sample, and Wine runs only one of that kind at a time, so the "
                                 "session has no results. Execute it outside samples, or choose "
                                 "other counters.",
                                 lane_table[lane].name);
    }
    return status;
}

static enum drawscope_status read_counts(struct meter *base, const struct stretch *stretch,
                                         double *values)
{
    const struct counts_meter *meter = (struct counts_meter *)base;
    union lane_result results[LANE_COUNT] = {0};
    LANE_EACH(lane, meter->lanes) {
        enum drawscope_status status =
            d3d_queries_read(&meter->queries[lane], meter->d3d, stretch->number, &results[lane],
                             lane_table[lane].result_size);
        if (status)
            return status;
    }
    for (uint32_t i = 0; i < meter->setup->counter_count; i++) {
        const struct kind *kind = &kinds[meter->setup->counters[i]];
        values[i] = (double)results[kind->lane].counts[kind->place];
    }
    return DRAWSCOPE_OK;
}

static void destroy(struct meter *base)
{
    ARRAY_EACH(queries, ((struct counts_meter *)base)->queries)
        d3d_queries_release(queries);
    free(base);
}

static const struct source_functions functions = {
    .create = create,
    .begin = begin,
    .end = end,
    .read = read_counts,
    .destroy = destroy,
};

static bool has_level_11(const struct d3d_driver *d3d)
{
    return ID3D11Device_GetFeatureLevel(d3d->device) >= D3D_FEATURE_LEVEL_11_0;
}

static bool has_compute(const struct d3d_driver *d3d)
{
    D3D11_FEATURE_DATA_D3D10_X_HARDWARE_OPTIONS options = {0};
    ID3D11Device_CheckFeatureSupport(d3d->device, D3D11_FEATURE_D3D10_X_HARDWARE_OPTIONS, &options,
                                     sizeof(options));
    return has_level_11(d3d) || options.ComputeShaders_Plus_RawAndStructuredBuffers_Via_Shader_4_x;
}

// NULL if the device has it.
static const char *why_not(const struct counts *counts, const struct kind *kind)
{
    const struct d3d_driver *d3d = counts->d3d;
    if (!(counts->lanes >> kind->lane & 1))
        return "The device would not make the query that counts it.";
    if ((kind->id == COUNTER_HSPatches || kind->id == COUNTER_DSVerticesIn) && !has_level_11(d3d))
        return "Hull and domain shaders need feature level 11_0.";
    if (kind->id == COUNTER_CSThreads && !has_compute(d3d))
        return "This device has no compute shaders.";
    if (kind->id == COUNTER_CSThreads && strstr(d3d->platform.device.renderer, "softpipe"))
        return "softpipe counts workgroups where it should count threads.";
    return NULL;
}

struct source *d3d_counts_open(const struct source_device *device)
{
    const struct d3d_driver *d3d = d3d_driver_of(device);
    struct counts *counts = memory_allocate(sizeof(*counts));
    counts->source = (struct source){.functions = &functions,
                                     .name = "Direct3D's queries",
                                     .counters = counts->counters,
                                     .counter_count = ARRAY_COUNT(counts->counters)};
    counts->d3d = d3d;
    for (enum lane lane = 0; lane < LANE_COUNT; lane++)
        counts->lanes |= (unsigned)d3d_driver_has(d3d, lane_table[lane].query) << lane;
    for (uint32_t i = 0; i < KIND_COUNT; i++) {
        struct source_counter *counter = &counts->counters[i];
        counter->id = kinds[i].id;
        if (counter->id == SOURCE_OWN_COUNTER)
            counter->description = stream_output;
        if (counter->id == COUNTER_PSInvocations)
            counter->description.unit = "pixels";
        counter->description.reason = why_not(counts, &kinds[i]);
        counter->description.available = !counter->description.reason;
    }
    counts->counters[KIND_COUNT] = no_load;
    return &counts->source;
}
