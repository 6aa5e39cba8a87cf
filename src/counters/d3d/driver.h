// A Direct3D 11 device as our sources see it.
#pragma once

#include "counters/d3d/finisher.h"
#include "counters/platform.h"

struct d3d_driver {
    struct platform platform;
    ID3D11Device *device;
    ID3D11DeviceContext *context; // which the device keeps
    struct d3d_finisher finisher; // only where there are no timestamps
    bool watches_overlaps;
};

static inline struct d3d_driver *d3d_driver_of(const struct source_device *device)
{
    return (struct d3d_driver *)device;
}

// For each reference to a device that is kept, itself or by a query: after it is taken, and before
// it is given up. Live counters must not show in a program's counts, so this tells the hooks.
void d3d_tally(ID3D11Device *device, int change);
// Gives up a reference to a query that has been tallied.
void d3d_release_query(ID3D11Asynchronous *query);

// Whether the device will make such a query.
bool d3d_driver_has(const struct d3d_driver *d3d, D3D11_QUERY kind);

// A meter's queries of one kind, each made when it is first needed. With only `kind` set, there are
// none.
struct d3d_queries {
    D3D11_QUERY kind;
    ID3D11Asynchronous **items;
    size_t capacity;
};

// Makes sure of the one at this place.
enum drawscope_status d3d_queries_reserve(struct d3d_queries *queries, const struct d3d_driver *d3d,
                                          size_t place);
// It neither waits nor flushes.
enum drawscope_status d3d_queries_read(const struct d3d_queries *queries,
                                       const struct d3d_driver *d3d, size_t place, void *result,
                                       UINT size);
void d3d_queries_release(struct d3d_queries *queries);

source_open d3d_counts_open, d3d_timestamps_open;
