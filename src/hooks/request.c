#include "hooks/request.h"

#define DRAWSCOPE_REQUESTS_ONLY
#include <drawscope/capture.h>
#include <errno.h>
#include <stdatomic.h>

#ifdef _WIN32
#define EXPORTED __declspec(dllexport)
#else
#define EXPORTED __attribute__((visibility("default")))
#endif

static atomic_bool is_announced, has_begun;
static _Atomic uint64_t ended;
static bool (*_Atomic layer)(bool begins);

bool request_is_announced(void)
{
    return is_announced;
}

EXPORTED struct request_history drawscope_listen(bool (*listener)(bool begins))
{
    layer = listener;
    return (struct request_history){is_announced, has_begun, ended};
}

EXPORTED int drawscope_request(int request)
{
    if (request == DRAWSCOPE_REQUEST_ANNOUNCE)
        is_announced = true;
    if (request != DRAWSCOPE_REQUEST_BEGIN && request != DRAWSCOPE_REQUEST_END)
        return false;
    int saved_errno = errno;
    bool begins = request == DRAWSCOPE_REQUEST_BEGIN;
    ended += atomic_exchange(&has_begun, begins) && !begins;
    // The layer hears first, so that it is connected by the time that GL's empty frame ends.
    bool is_captured = layer && layer(begins);
    is_captured |= frame_request(begins);
    errno = saved_errno;
    return is_captured;
}
