#include "counters/d3d/driver.h"

#include <stdlib.h>
#include <string.h>

#include "counters/context.h"
#include "counters/d3d/overlap.h"

enum {
    FINISH_SECONDS = 60
};

// In the order of sources.c, for the same reasons.
static source_open *const sources[] = {finish_open, d3d_counts_open, d3d_timestamps_open, NULL};

static enum drawscope_status fail_call(const struct d3d_driver *d3d, const char *call,
                                       HRESULT result)
{
    HRESULT removal = ID3D11Device_GetDeviceRemovedReason(d3d->device);
    if (FAILED(removal))
        return status_fail(DRAWSCOPE_DRIVER_FAILED,
                           "The device has been removed, for the reason 0x%08X. Make the context "
                           "again on a new one.",
                           (unsigned)removal);
    return status_fail(DRAWSCOPE_DRIVER_FAILED, "Direct3D's %s failed with 0x%08X.", call,
                       (unsigned)result);
}

void d3d_tally(ID3D11Device *device, int change)
{
    HMODULE hooks = GetModuleHandleW(L"drawscope-d3d.dll");
    void *tally = hooks ? GetProcAddress(hooks, "drawscope_tally") : NULL;
    if (tally)
        ((__typeof__(d3d_tally) *)tally)(device, change);
}

void d3d_release_query(ID3D11Asynchronous *query)
{
    ID3D11Device *device;
    ID3D11Asynchronous_GetDevice(query, &device);
    d3d_tally(device, -1);
    if (ID3D11Asynchronous_Release(query))
        d3d_tally(device, 1);
    ID3D11Device_Release(device);
}

bool d3d_driver_has(const struct d3d_driver *d3d, D3D11_QUERY kind)
{
    ID3D11Query *query;
    if (FAILED(ID3D11Device_CreateQuery(d3d->device, (&(D3D11_QUERY_DESC){kind, 0}), &query)))
        return false;
    ID3D11Query_Release(query);
    return true;
}

enum drawscope_status d3d_queries_reserve(struct d3d_queries *queries, const struct d3d_driver *d3d,
                                          size_t place)
{
    if (place >= queries->capacity) {
        size_t capacity = 2 * place + 2;
        ID3D11Asynchronous **items = realloc(queries->items, capacity * sizeof(void *));
        if (!items)
            return status_out_of_memory();
        memset(items + queries->capacity, 0, (capacity - queries->capacity) * sizeof(void *));
        queries->items = items;
        queries->capacity = capacity;
    }
    if (queries->items[place])
        return DRAWSCOPE_OK;
    ID3D11Query *query;
    HRESULT result =
        ID3D11Device_CreateQuery(d3d->device, (&(D3D11_QUERY_DESC){queries->kind, 0}), &query);
    if (FAILED(result))
        return fail_call(d3d, "CreateQuery", result);
    d3d_tally(d3d->device, 1);
    queries->items[place] = (ID3D11Asynchronous *)query;
    return DRAWSCOPE_OK;
}

enum drawscope_status d3d_queries_read(const struct d3d_queries *queries,
                                       const struct d3d_driver *d3d, size_t place, void *result,
                                       UINT size)
{
    HRESULT outcome = ID3D11DeviceContext_GetData(d3d->context, queries->items[place], result, size,
                                                  D3D11_ASYNC_GETDATA_DONOTFLUSH);
    if (FAILED(outcome))
        return fail_call(d3d, "GetData", outcome);
    return outcome == S_OK ? DRAWSCOPE_OK : DRAWSCOPE_NOT_READY;
}

void d3d_queries_release(struct d3d_queries *queries)
{
    for (size_t i = 0; i < queries->capacity; i++) {
        if (queries->items[i])
            d3d_release_query(queries->items[i]);
    }
    free(queries->items);
}

static void flush(struct platform *platform)
{
    ID3D11DeviceContext_Flush(((struct d3d_driver *)platform)->context);
}

static enum drawscope_status finish(struct platform *platform)
{
    const struct d3d_driver *d3d = (struct d3d_driver *)platform;
    HRESULT result = d3d_finisher_wait(&d3d->finisher, FINISH_SECONDS);
    if (result == S_FALSE)
        return status_fail(DRAWSCOPE_TIMED_OUT, "The device did not finish its work within %d s.",
                           FINISH_SECONDS);
    return FAILED(result) ? fail_call(d3d, "GetData", result) : DRAWSCOPE_OK;
}

static void destroy(struct platform *platform)
{
    struct d3d_driver *d3d = (struct d3d_driver *)platform;
    d3d_tally(d3d->device, -(d3d->device != NULL) - (d3d->finisher.event != NULL));
    d3d_finisher_close(&d3d->finisher);
    if (d3d->device)
        ID3D11Device_Release(d3d->device);
    free(d3d);
}

static const struct platform_functions functions = {
    .flush = flush,
    .finish = finish,
    .destroy = destroy,
};

static enum drawscope_status open_driver(struct d3d_driver *d3d,
                                         const struct drawscope_d3d11_setup *setup)
{
    struct platform *platform = &d3d->platform;
    if (FAILED(IUnknown_QueryInterface((IUnknown *)setup->device, &IID_ID3D11Device,
                                       (void **)&d3d->device)))
        return status_fail(DRAWSCOPE_BAD_ARGUMENT,
                           "The object is no Direct3D 11 device. Pass the ID3D11Device, and not "
                           "its context or its swap chain.");
    d3d_tally(d3d->device, 1);
    if (ID3D11Device_GetFeatureLevel(d3d->device) < D3D_FEATURE_LEVEL_10_0)
        return status_fail(DRAWSCOPE_UNAVAILABLE,
                           "The device's feature level is 9, which has no queries for counters. "
                           "Make it at 10_0 or above.");
    ID3D11Device_GetImmediateContext(d3d->device, &d3d->context);
    ID3D11DeviceContext_Release(d3d->context);
    struct d3d_adapter adapter = d3d_adapter_of(d3d->device);
    memcpy(platform->device.renderer, adapter.renderer, sizeof(platform->device.renderer));
    platform->is_software = adapter.is_software;
    platform->has_timestamps = !adapter.is_software && d3d_driver_has(d3d, D3D11_QUERY_TIMESTAMP) &&
                               d3d_driver_has(d3d, D3D11_QUERY_TIMESTAMP_DISJOINT);
    HRESULT result = platform->has_timestamps
                         ? S_OK
                         : d3d_finisher_open(&d3d->finisher, d3d->device, d3d->context);
    if (FAILED(result))
        return fail_call(d3d, "CreateQuery", result);
    d3d_tally(d3d->device, d3d->finisher.event != NULL);
    d3d->watches_overlaps = adapter.is_on_gl && !setup->unguarded;
    if (d3d->watches_overlaps && !overlap_watch(d3d->device, d3d->context))
        return status_fail(DRAWSCOPE_DRIVER_FAILED,
                           "The device's queries cannot be watched, which under Wine keeps ours "
                           "and the program's apart. If none of the program's overlaps a sample, "
                           "set `unguarded`.");
    return DRAWSCOPE_OK;
}

enum drawscope_status drawscope_context_create_d3d11(const struct drawscope_d3d11_setup *setup,
                                                     drawscope_context *context)
{
    enum drawscope_status status = require_argument(setup) ?: require_argument(context);
    if (!status)
        status = require_argument(setup->device);
    if (status)
        return status_report(status);
    struct d3d_driver *d3d = calloc(1, sizeof(*d3d));
    if (!d3d)
        return status_report(status_out_of_memory());
    d3d->platform.functions = &functions;
    d3d->platform.device.sources = sources;
    status = open_driver(d3d, setup);
    if (status)
        destroy(&d3d->platform);
    else
        status = context_from_platform(&d3d->platform, setup->sessions, context);
    return status_report(status);
}
