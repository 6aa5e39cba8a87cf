#include "hooks/boundary.h"

#include "hooks/live/live.h"
#include "hooks/stack.h"
#include "hooks/stream.h"

static atomic_bool follows_waits, has_work;
static bool is_requested;

void boundary_connect(bool program_asks)
{
    stream_connect(program_asks);
    live_connect();
    follows_waits = stream_frame_end() == FRAME_END_WAIT;
    if (stream_wants_stacks())
        stack_enable();
}

void boundary_forget(void)
{
    live_forget();
    stream_forget();
    stack_forget();
    follows_waits = has_work = is_requested = false;
}

bool boundary_follows_waits(void)
{
    return follows_waits;
}

void boundary_note_work(void)
{
    has_work = true;
}

bool boundary_is_at_wait(void)
{
    return follows_waits && has_work;
}

bool boundary_follows_requests(void)
{
    return stream_frame_end() == FRAME_END_REQUEST;
}

bool boundary_take_request(bool begins)
{
    if (!boundary_follows_requests() || begins == is_requested)
        return false;
    is_requested = begins;
    return true;
}

void boundary_pass(void)
{
    has_work = false;
}
