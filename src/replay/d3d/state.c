#include "replay/d3d/state.h"

void *replay_annex(struct replay *replay, enum annex_slot slot, size_t size,
                   void (*release)(void *data))
{
    struct annex *annex = &replay->annexes[slot];
    if (!annex->data)
        *annex = (struct annex){memory_allocate(size), release};
    return annex->data;
}

bool replay_check(struct replay *replay, HRESULT result, const char *doing)
{
    if (SUCCEEDED(result))
        return true;
    const char *cause = result == E_OUTOFMEMORY               ? "there is not enough memory"
                        : result == E_INVALIDARG              ? "it takes an argument for invalid"
                        : result == E_NOTIMPL                 ? "it does not implement that"
                        : result == E_NOINTERFACE             ? "it lacks an interface"
                        : result == DXGI_ERROR_DEVICE_REMOVED ? "the device was lost"
                                                              : "it gave an error";
    return FAIL(replay->error, ERROR_REPLAY_FAILED, "Direct3D failed in %s: %s (0x%08x).", doing,
                cause, (UINT)result);
}

bool replay_damaged(struct replay *replay, const char *clause)
{
    return FAIL(replay->error, ERROR_CAPTURE_DAMAGED,
                "The capture is damaged or has been altered: %s%s%s%s. Make a new capture.",
                replay->step ? "at a call to " : "",
                replay->step ? replay->step->call->signature->name : "", replay->step ? ", " : "",
                clause);
}
