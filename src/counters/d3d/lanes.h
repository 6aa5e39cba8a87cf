// The kinds of Direct3D's queries that count. Each is a *lane*: under Wine, one query can run in it.
#pragma once

#include "counters/d3d/adapter.h"

enum lane {
    LANE_STATISTICS,
    LANE_OCCLUSION,
    LANE_STREAM, // and one after it for each further stream
    LANE_COUNT = LANE_STREAM + D3D11_SO_STREAM_COUNT
};

// Of a set that has a bit for each.
#define LANE_EACH(each, lanes)                                   \
    for (enum lane each = 0; (each) < LANE_COUNT; (each)++) \
        if ((lanes) >> (each) & 1)

// The result of each is so many 64-bit counts, which add up.
union lane_result {
    uint64_t counts[sizeof(D3D11_QUERY_DATA_PIPELINE_STATISTICS) / sizeof(uint64_t)];
    BOOL has_passed; // an occlusion predicate's
};

static inline UINT lane_result_size(enum lane lane)
{
    return lane == LANE_STATISTICS  ? sizeof(D3D11_QUERY_DATA_PIPELINE_STATISTICS)
           : lane == LANE_OCCLUSION ? sizeof(uint64_t)
                                    : sizeof(D3D11_QUERY_DATA_SO_STATISTICS);
}

// Feature level 10 has one stream, and no query that names it.
static inline D3D11_QUERY lane_query(enum lane lane, ID3D11Device *device)
{
    static const D3D11_QUERY queries[LANE_COUNT] = {
        D3D11_QUERY_PIPELINE_STATISTICS,   D3D11_QUERY_OCCLUSION,
        D3D11_QUERY_SO_STATISTICS_STREAM0, D3D11_QUERY_SO_STATISTICS_STREAM1,
        D3D11_QUERY_SO_STATISTICS_STREAM2, D3D11_QUERY_SO_STATISTICS_STREAM3,
    };
    return lane == LANE_STREAM && ID3D11Device_GetFeatureLevel(device) < D3D_FEATURE_LEVEL_11_0
               ? D3D11_QUERY_SO_STATISTICS
               : queries[lane];
}

// LANE_COUNT for a query that does not count.
static inline enum lane lane_of(D3D11_QUERY query)
{
    switch (query) {
    case D3D11_QUERY_PIPELINE_STATISTICS:
        return LANE_STATISTICS;
    case D3D11_QUERY_OCCLUSION:
    case D3D11_QUERY_OCCLUSION_PREDICATE:
        return LANE_OCCLUSION;
    case D3D11_QUERY_SO_STATISTICS:
    case D3D11_QUERY_SO_STATISTICS_STREAM0:
        return LANE_STREAM;
    case D3D11_QUERY_SO_STATISTICS_STREAM1:
        return LANE_STREAM + 1;
    case D3D11_QUERY_SO_STATISTICS_STREAM2:
        return LANE_STREAM + 2;
    case D3D11_QUERY_SO_STATISTICS_STREAM3:
        return LANE_STREAM + 3;
    default:
        return LANE_COUNT;
    }
}
