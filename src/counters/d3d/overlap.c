#include "counters/d3d/overlap.h"

#include <string.h>

#include "base/vector.h"
#include "counters/d3d/driver.h"
#include "counters/d3d/lanes.h"

// Our private data is a `struct note` on a query, a `struct traffic` on an immediate context, and
// on a deferred context or a command list the lanes that it has queries in. A process may hold this
// code twice, as when a program that has it is run with live counters, so each has a key of its
// own.
static const struct {
    uint64_t ours;
    const void *copy;
} key = {0x9b1c4a638d475f0c, &key};
#define KEY ((const GUID *)&key)

typedef VECTOR(ID3D11Asynchronous *) query_list; // with a reference to each

// It goes with the object that it is kept on.
struct keepsake {
    IUnknown unknown;
    LONG references;
    query_list pieces; // only a note has any
};

struct note {
    struct keepsake kept;
    enum lane lane;
    bool is_predicate, is_open, has_gap;
};

// It holds a reference to nothing but queries that are open, so that the device can go.
struct traffic {
    struct keepsake kept;
    ID3D11Device *device;
    ID3D10Multithread *lock; // the device's own: one of ours could be taken in the other order
    struct road {
        query_list open;
        ID3D11Asynchronous *running; // the only one that is open, a piece, or NULL
    } roads[LANE_COUNT];
};

// The driver's methods. All its devices have the same.
static ID3D11DeviceContextVtbl real;
static ID3D10QueryVtbl real_10;

static void release_all(query_list *queries)
{
    VECTOR_EACH(query, queries)
        d3d_release_query(*query);
    VECTOR_RELEASE(queries);
}

static ULONG WINAPI keepsake_hold(IUnknown *unknown)
{
    return InterlockedIncrement(&((struct keepsake *)unknown)->references);
}

static ULONG WINAPI keepsake_drop(IUnknown *unknown)
{
    struct keepsake *kept = (struct keepsake *)unknown;
    LONG left = InterlockedDecrement(&kept->references);
    if (!left) {
        release_all(&kept->pieces);
        free(kept);
    }
    return left;
}

static HRESULT WINAPI keepsake_cast(IUnknown *unknown, REFIID wanted, void **object)
{
    *object = IsEqualGUID(wanted, &IID_IUnknown) ? unknown : NULL;
    return *object ? (keepsake_hold(unknown), S_OK) : E_NOINTERFACE;
}

static void *kept_on(void *object)
{
    IUnknown *kept = NULL;
    UINT size = sizeof(void *);
    if (!object ||
        FAILED(ID3D11DeviceChild_GetPrivateData((ID3D11DeviceChild *)object, KEY, &size, &kept)) ||
        size != sizeof(void *))
        return NULL;
    InterlockedDecrement(&((struct keepsake *)kept)->references);
    return kept;
}

// A zeroed structure that starts with a keepsake, or NULL if there is no memory.
static void *keep_on(void *object, size_t size)
{
    static IUnknownVtbl methods = {keepsake_cast, keepsake_hold, keepsake_drop};
    struct keepsake *kept = calloc(1, size);
    if (!kept)
        return NULL;
    kept->unknown.lpVtbl = &methods;
    if (SUCCEEDED(ID3D11DeviceChild_SetPrivateDataInterface((ID3D11DeviceChild *)object, KEY,
                                                            &kept->unknown)))
        return kept;
    free(kept);
    return NULL;
}

// NULL for one that does not count.
static struct note *note_of(ID3D11Asynchronous *asynchronous)
{
    struct note *note = kept_on(asynchronous);
    ID3D11Query *query;
    if (note || !asynchronous ||
        FAILED(ID3D11Asynchronous_QueryInterface(asynchronous, &IID_ID3D11Query, (void **)&query)))
        return note;
    D3D11_QUERY_DESC description;
    ID3D11Query_GetDesc(query, &description);
    ID3D11Query_Release(query);
    if (lane_of(description.Query) == LANE_COUNT || !(note = keep_on(asynchronous, sizeof(*note))))
        return NULL;
    note->lane = lane_of(description.Query);
    note->is_predicate = description.Query == D3D11_QUERY_OCCLUSION_PREDICATE;
    return note;
}

static void stop(ID3D11DeviceContext *context, struct road *road)
{
    if (road->running)
        real.End(context, road->running);
    road->running = NULL;
}

static void mark_gaps(const struct road *road)
{
    VECTOR_EACH(query, &road->open)
        ((struct note *)kept_on(*query))->has_gap = true;
}

static void go_on(ID3D11DeviceContext *context, struct traffic *traffic, enum lane lane)
{
    struct road *road = &traffic->roads[lane];
    if (!road->open.count)
        return;
    D3D11_QUERY_DESC description = {lane_table[lane].query, 0};
    ID3D11Query *piece;
    if (FAILED(ID3D11Device_CreateQuery(traffic->device, &description, &piece))) {
        mark_gaps(road);
        return;
    }
    d3d_tally(traffic->device, 1);
    road->running = (ID3D11Asynchronous *)piece;
    real.Begin(context, road->running);
    VECTOR_EACH(query, &road->open) {
        ID3D11Query_AddRef(piece);
        VECTOR_PUSH(&((struct note *)kept_on(*query))->kept.pieces, road->running);
    }
    ID3D11Query_Release(piece);
}

static void leave(struct road *road, ID3D11Asynchronous *query, struct note *note)
{
    VECTOR_EACH(open, &road->open) {
        if (*open != query)
            continue;
        VECTOR_SWAP_REMOVE(&road->open, open);
        ID3D11Asynchronous_Release(query);
        break;
    }
    if (!road->open.count)
        VECTOR_RELEASE(&road->open);
    note->is_open = false;
}

static unsigned lanes_of(void *object)
{
    unsigned lanes = 0;
    UINT size = sizeof(lanes);
    if (object)
        ID3D11DeviceChild_GetPrivateData((ID3D11DeviceChild *)object, KEY, &size, &lanes);
    return lanes;
}

static void set_lanes(void *object, unsigned lanes)
{
    ID3D11DeviceChild_SetPrivateData((ID3D11DeviceChild *)object, KEY, sizeof(lanes), &lanes);
}

static bool is_deferred(ID3D11DeviceContext *context)
{
    return ID3D11DeviceContext_GetType(context) == D3D11_DEVICE_CONTEXT_DEFERRED;
}

static void WINAPI begin(ID3D11DeviceContext *context, ID3D11Asynchronous *query)
{
    struct traffic *traffic = kept_on(context);
    struct note *note = traffic || is_deferred(context) ? note_of(query) : NULL;
    if (note && !traffic) {
        set_lanes(context, lanes_of(context) | 1U << note->lane);
        if (!note->is_open)
            release_all(&note->kept.pieces);
    }
    if (!note || !traffic) {
        real.Begin(context, query);
        return;
    }
    struct road *road = &traffic->roads[note->lane];
    ID3D10Multithread_Enter(traffic->lock);
    stop(context, road);
    leave(road, query, note);
    release_all(&note->kept.pieces);
    note->is_open = true;
    note->has_gap = false;
    ID3D11Asynchronous_AddRef(query);
    VECTOR_PUSH(&road->open, query);
    real.Begin(context, road->running = query);
    if (road->open.count > 1) {
        stop(context, road);
        go_on(context, traffic, note->lane);
    }
    ID3D10Multithread_Leave(traffic->lock);
}

static void WINAPI end(ID3D11DeviceContext *context, ID3D11Asynchronous *query)
{
    struct traffic *traffic = kept_on(context);
    struct note *note = traffic ? kept_on(query) : NULL;
    if (!note || !note->is_open) {
        real.End(context, query);
        return;
    }
    ID3D10Multithread_Enter(traffic->lock);
    stop(context, &traffic->roads[note->lane]);
    leave(&traffic->roads[note->lane], query, note);
    go_on(context, traffic, note->lane);
    ID3D10Multithread_Leave(traffic->lock);
}

// Adds a query's pieces to its own result, which is `size` bytes of a lane's or a predicate's.
static HRESULT add_pieces(ID3D11DeviceContext *context, const struct note *note, void *data,
                          UINT size, UINT flags)
{
    union lane_result sum = {0};
    if (data)
        memcpy(&sum, data, size);
    VECTOR_EACH(piece, &note->kept.pieces) {
        union lane_result part = {0};
        HRESULT result =
            real.GetData(context, *piece, &part, lane_table[note->lane].result_size, flags);
        if (result != S_OK)
            return result;
        for (size_t i = 0; i < ARRAY_COUNT(sum.counts); i++)
            sum.counts[i] += part.counts[i];
    }
    if (note->is_predicate)
        sum.has_passed = sum.counts[0] != 0;
    if (data)
        memcpy(data, &sum, size);
    return S_OK;
}

static HRESULT WINAPI get_data(ID3D11DeviceContext *context, ID3D11Asynchronous *query, void *data,
                               UINT size, UINT flags)
{
    const struct traffic *traffic = kept_on(context);
    const struct note *note = traffic ? kept_on(query) : NULL;
    if (!note || !note->kept.pieces.count || size > sizeof(union lane_result))
        return real.GetData(context, query, data, size, flags);
    // The program's memory stays as it is until all has come.
    union lane_result whole = {0}, *into = data ? &whole : NULL;
    ID3D10Multithread_Enter(traffic->lock);
    HRESULT result = note->is_open ? S_FALSE : real.GetData(context, query, into, size, flags);
    if (result == S_OK)
        result = add_pieces(context, note, into, size, flags);
    ID3D10Multithread_Leave(traffic->lock);
    if (result == S_OK && data)
        memcpy(data, &whole, size);
    return result;
}

static HRESULT WINAPI finish_list(ID3D11DeviceContext *context, BOOL restores,
                                  ID3D11CommandList **list)
{
    unsigned lanes = lanes_of(context);
    HRESULT result = real.FinishCommandList(context, restores, list);
    if (lanes && SUCCEEDED(result) && list) {
        set_lanes(*list, lanes);
        set_lanes(context, 0);
    }
    return result;
}

static void WINAPI execute_list(ID3D11DeviceContext *context, ID3D11CommandList *list,
                                BOOL restores)
{
    unsigned lanes = lanes_of(list);
    struct traffic *traffic = lanes ? kept_on(context) : NULL;
    if (lanes && is_deferred(context))
        set_lanes(context, lanes_of(context) | lanes);
    if (!traffic) {
        real.ExecuteCommandList(context, list, restores);
        return;
    }
    ID3D10Multithread_Enter(traffic->lock);
    LANE_EACH(lane, lanes) {
        stop(context, &traffic->roads[lane]);
        mark_gaps(&traffic->roads[lane]);
    }
    real.ExecuteCommandList(context, list, restores);
    LANE_EACH(lane, lanes)
        go_on(context, traffic, lane);
    ID3D10Multithread_Leave(traffic->lock);
}

// A query of Direct3D 10's, as Direct3D 11 knows it. The query keeps both alive.
struct twin {
    ID3D11DeviceContext *context;
    ID3D11Asynchronous *query;
};

static struct twin twin_of(ID3D10Query *query)
{
    struct twin twin = {0};
    ID3D11Device *device;
    ID3D10Query_QueryInterface(query, &IID_ID3D11Query, (void **)&twin.query);
    ID3D11Asynchronous_GetDevice(twin.query, &device);
    ID3D11Device_GetImmediateContext(device, &twin.context);
    ID3D11DeviceContext_Release(twin.context);
    ID3D11Device_Release(device);
    ID3D11Asynchronous_Release(twin.query);
    return twin;
}

static void WINAPI begin_10(ID3D10Query *query)
{
    struct twin twin = twin_of(query);
    begin(twin.context, twin.query);
}

static void WINAPI end_10(ID3D10Query *query)
{
    struct twin twin = twin_of(query);
    end(twin.context, twin.query);
}

// Direct3D 10's statistics are the first of Direct3D 11's.
static HRESULT WINAPI get_data_10(ID3D10Query *query, void *data, UINT size, UINT flags)
{
    struct twin twin = twin_of(query);
    const struct note *note = kept_on(twin.query);
    if (!note || !note->kept.pieces.count || size > ID3D10Query_GetDataSize(query))
        return real_10.GetData(query, data, size, flags);
    union lane_result whole;
    HRESULT result = get_data(twin.context, twin.query, &whole,
                              ID3D11Asynchronous_GetDataSize(twin.query), flags);
    if (result == S_OK && data)
        memcpy(data, &whole, size);
    return result;
}

static bool replace(const void *slot, void *method)
{
    DWORD protection;
    if (!VirtualProtect((void *)slot, sizeof(method), PAGE_READWRITE, &protection))
        return false;
    InterlockedExchangePointer((void **)slot, method);
    return VirtualProtect((void *)slot, sizeof(method), protection, &protection);
}

static bool stays_loaded(const void *address)
{
    HMODULE module;
    return GetModuleHandleExW(
        GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_PIN, address, &module);
}

static bool take_methods_of_10(ID3D11Device *device)
{
    ID3D11Query *query;
    ID3D10Query *twin;
    bool worked = true;
    if (FAILED(ID3D11Device_CreateQuery(device, (&(D3D11_QUERY_DESC){D3D11_QUERY_OCCLUSION, 0}),
                                        &query)))
        return true;
    if (SUCCEEDED(ID3D11Query_QueryInterface(query, &IID_ID3D10Query, (void **)&twin))) {
        const ID3D10QueryVtbl *methods = twin->lpVtbl;
        real_10 = *methods;
        worked = replace(&methods->GetData, get_data_10) && replace(&methods->End, end_10) &&
                 replace(&methods->Begin, begin_10);
        ID3D10Query_Release(twin);
    }
    ID3D11Query_Release(query);
    return worked;
}

// Wine's immediate and deferred contexts have one table.
static BOOL CALLBACK take_methods(INIT_ONCE *once, void *immediate, void **result)
{
    (void)once;
    const ID3D11DeviceContextVtbl *methods = ((ID3D11DeviceContext *)immediate)->lpVtbl;
    const struct traffic *traffic = kept_on(immediate);
    real = *methods;
    bool worked = stays_loaded(&real) && stays_loaded(real.Begin) &&
                  replace(&methods->GetData, get_data) && replace(&methods->End, end) &&
                  replace(&methods->FinishCommandList, finish_list) &&
                  replace(&methods->ExecuteCommandList, execute_list) &&
                  replace(&methods->Begin, begin) && take_methods_of_10(traffic->device);
    *result = worked ? &real : NULL;
    return TRUE;
}

bool overlap_watch(ID3D11Device *device, ID3D11DeviceContext *immediate)
{
    static INIT_ONCE once = INIT_ONCE_STATIC_INIT;
    ID3D10Multithread *lock;
    if (FAILED(ID3D11Device_QueryInterface(device, &IID_ID3D10Multithread, (void **)&lock)))
        return false;
    ID3D10Multithread_Release(lock);
    struct traffic *traffic = kept_on(immediate) ?: keep_on(immediate, sizeof(*traffic));
    if (!traffic)
        return false;
    traffic->device = device;
    traffic->lock = lock;
    void *worked = NULL;
    return InitOnceExecuteOnce(&once, take_methods, immediate, &worked) && worked;
}

bool overlap_has_gap(ID3D11Asynchronous *query)
{
    const struct note *note = kept_on(query);
    return note && note->has_gap;
}
