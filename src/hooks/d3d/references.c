#include "hooks/d3d/references.h"

#include "base/memory.h"
#include "hooks/d3d/capture.h"
#include "hooks/d3d/facet.h"
#include "hooks/d3d/intercept.h"

enum {
    RELEASE_PATIENCE_MS = 200
};

// A critical section, for the same reason as the hooks' own.
static CRITICAL_SECTION lock;
static struct map tallies; // by device; never 0, and below that only for a moment
static atomic_bool has_tallies;

// A count would cost a Release two more atomic operations than its own one. So each thread has a
// flag, chosen by where its stack is.
static struct {
    _Alignas(64) atomic_bool is_set;
} releasing[251];

__attribute__((constructor)) static void make_lock(void)
{
    InitializeCriticalSection(&lock);
}

static int signed_tally_of(const ID3D11Device *device)
{
    const void *tally = map_get(&tallies, (uintptr_t)device);
    return tally ? (int)(uint32_t)map_number_of(tally) : 0;
}

static ULONG tally_of(const ID3D11Device *device)
{
    EnterCriticalSection(&lock);
    int tally = signed_tally_of(device);
    LeaveCriticalSection(&lock);
    return (ULONG)MAXIMUM(tally, 0);
}

void drawscope_tally(ID3D11Device *device, int change)
{
    // The program's own use of the counter library is the program's.
    if (facet_is_ours(device))
        return;
    EnterCriticalSection(&lock);
    int tally = signed_tally_of(device) + change;
    if (tally)
        map_set(&tallies, (uintptr_t)device, map_number((uint32_t)tally));
    else
        map_remove(&tallies, (uintptr_t)device);
    has_tallies = tallies.count;
    LeaveCriticalSection(&lock);
}

void references_release(ID3D11Device *device, void *child)
{
    if (!child)
        return;
    drawscope_tally(device, -1);
    IUnknown_Release((IUnknown *)child);
}

bool references_are_all_ours(ID3D11Device *device)
{
    // While the lock is held, the device keeps those of the tally.
    EnterCriticalSection(&lock);
    ULONG tally = tally_of(device);
    if (tally)
        ID3D11Device_AddRef(device);
    bool are_ours = tally && ID3D11Device_Release(device) <= tally;
    LeaveCriticalSection(&lock);
    return are_ours;
}

void references_await_releases(void)
{
    unsigned waited = 0;
    ARRAY_EACH(flag, releasing)
        while (flag->is_set && waited++ < RELEASE_PATIENCE_MS)
            Sleep(1);
}

static ULONG count_ours(IUnknown *self)
{
    struct object *object = FACET(self)->object;
    bool is_device = has_tallies && object && object->family == FAMILY_DEVICE;
    return is_device ? tally_of(OBJECT_REAL(object, ID3D11Device)) : 0;
}

__attribute__((noinline)) static ULONG add_fully(IUnknown *self)
{
    struct IUnknown_AddRef given = {.This = self};
    ULONG ours = count_ours(self);
    if (capture_epoch())
        intercept(METHOD_IUnknown_AddRef, &given);
    else
        given.result = IUnknown_AddRef(REAL(self));
    return given.result - MINIMUM(ours, given.result - 1);
}

ULONG WINAPI quick_IUnknown_AddRef(IUnknown *self)
{
    if (capture_epoch() || atomic_load_explicit(&has_tallies, memory_order_relaxed))
        return add_fully(self);
    return IUnknown_AddRef(REAL(self));
}

__attribute__((noinline)) static ULONG release_recorded(IUnknown *self)
{
    struct IUnknown_Release given = {.This = self};
    intercept(METHOD_IUnknown_Release, &given);
    return given.result;
}

static inline ULONG release(IUnknown *self)
{
    uintptr_t stack = (uintptr_t)__builtin_frame_address(0);
    atomic_bool *flag = &releasing[(uint32_t)(stack >> 16) % ARRAY_COUNT(releasing)].is_set;
    atomic_store_explicit(flag, true, memory_order_relaxed);
    atomic_signal_fence(memory_order_seq_cst);
    if (capture_epoch()) {
        atomic_store_explicit(flag, false, memory_order_relaxed);
        return release_recorded(self);
    }
    ULONG left = IUnknown_Release(REAL(self));
    atomic_store_explicit(flag, false, memory_order_release);
    return left;
}

// The program's last hold on a device may be through any of its objects.
__attribute__((noinline)) static ULONG release_fully(IUnknown *self)
{
    ULONG ours = count_ours(self), left = release(self);
    left -= MINIMUM(ours, left);
    if (!left)
        show_let_go();
    return left;
}

ULONG WINAPI quick_IUnknown_Release(IUnknown *self)
{
    return atomic_load_explicit(&has_tallies, memory_order_relaxed) ? release_fully(self)
                                                                    : release(self);
}
