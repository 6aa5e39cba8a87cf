// The kinds of Direct3D's queries that we count with. Each is a *lane*: under Wine, only one query
// can run in it.
#pragma once

#include "counters/d3d/adapter.h"

// The streams after the first are left alone. Wine gives a GL query that served one stream to
// another, and Mesa 22.3 goes on counting the first, so ours would spoil the program's.
enum lane {
    LANE_STATISTICS,
    LANE_OCCLUSION,
    LANE_STREAM,
    LANE_COUNT
};

// Of a set that has a bit for each.
#define LANE_EACH(each, lanes)                              \
    for (enum lane each = 0; (each) < LANE_COUNT; (each)++) \
        if ((lanes) >> (each)&1)

static const struct {
    const char *name;
    D3D11_QUERY query, relative;
    UINT result_size;
} lane_table[LANE_COUNT] = {
    {"pipeline statistics", D3D11_QUERY_PIPELINE_STATISTICS, D3D11_QUERY_PIPELINE_STATISTICS,
     sizeof(D3D11_QUERY_DATA_PIPELINE_STATISTICS)},
    {"occlusion", D3D11_QUERY_OCCLUSION, D3D11_QUERY_OCCLUSION_PREDICATE, sizeof(uint64_t)},
    {"stream output", D3D11_QUERY_SO_STATISTICS, D3D11_QUERY_SO_STATISTICS_STREAM0,
     sizeof(D3D11_QUERY_DATA_SO_STATISTICS)},
};

// The result of each is so many 64-bit counts, which add up.
union lane_result {
    uint64_t counts[sizeof(D3D11_QUERY_DATA_PIPELINE_STATISTICS) / sizeof(uint64_t)];
    BOOL has_passed; // an occlusion predicate's
};

// LANE_COUNT if it runs in none.
static inline enum lane lane_of(D3D11_QUERY query)
{
    enum lane lane = 0;
    while (lane < LANE_COUNT && query != lane_table[lane].query &&
           query != lane_table[lane].relative)
        lane++;
    return lane;
}
