#include "hooks/gl/intercept.h"

#include <time.h>

#include "base/clock.h"
#include "hooks/gl/capture.h"
#include "hooks/gl/dispatch.h"
#include "hooks/gl/emit.h"
#include "hooks/gl/filter.h"
#include "hooks/gl/list.h"
#include "hooks/gl/live/attention.h"
#include "hooks/gl/mapping.h"
#include "hooks/gl/platform.h"
#include "hooks/gl/record.h"
#include "hooks/gl/track.h"

static atomic_uint unrecorded_in_flight;

void intercept_drain(void)
{
    for (int waits = 0; unrecorded_in_flight && waits < 2000; waits++)
        nanosleep(&(struct timespec){.tv_nsec = 1000000}, NULL);
}

// Follows glBegin and glEnd, between which we may ask GL nothing.
static void follow_primitive(struct context *context, const struct call *call)
{
    int change = list_primitive_change(context, call);
    if (change)
        context->in_primitive = change > 0;
    if (!context->in_primitive || command_id_of(call) != COMMAND_glGetError ||
        !call->arguments[0].value.u)
        return;
    // Inside a primitive GL answers 0, so the glBegin was refused.
    context->in_primitive = false;
    if (capture_includes(context)) {
        emit_to_frame(context);
        EMIT(dsPrimitive, false);
    }
}

static void observe(struct context *context, struct call *call, bool recording)
{
    uint32_t flags = command_of(call)->flags;
    bool listing = context->list && !(flags & COMMAND_NOT_LISTED);
    bool executes = !listing || context->list_executes;
    bool tracked = flags & COMMAND_TRACKED && (executes || flags & COMMAND_BINDS);

    if (recording && executes)
        record_prepare(context, call);
    dispatch_lock();
    if (recording || context->list) {
        client_before(context, call);
        list_before(context, call);
    }
    if (recording && executes)
        record_before(context, call);
    if (tracked)
        track_before(context, call);
    dispatch_unlock();

    uint64_t start = recording ? clock_now() : 0;
    filter_execute(context, call);
    uint64_t end = recording ? clock_now() : 0;

    dispatch_lock();
    if (executes && (recording || listing))
        follow_primitive(context, call);
    if (recording && !context->in_primitive)
        call->error = context_hold_error(context);
    if (listing)
        list_add(context, call);
    if (tracked && (!call->error || flags & COMMAND_SURVIVES_ERROR))
        track_after(context, call);
    if (recording) {
        record_after(context, call, executes, start, end);
        mapping_end_call(context);
    }
    dispatch_unlock();
    if (recording && !call->error)
        record_finish(context, call);
}

void intercept_call(struct call *call)
{
    struct context *context = thread.context;
    uint32_t flags = command_of(call)->flags;
    if (context == &context_none) {
        command_execute(command_id_of(call), call->arguments);
        return;
    }

    if (attention)
        attention_before(context, call);
    unrecorded_in_flight++;
    if (capture_epoch()) {
        unrecorded_in_flight--;
        observe(context, call, capture_admit(context, call));
        return;
    }
    if (context->list || (flags & COMMAND_TRACKED && !(flags & COMMAND_GETTER)))
        observe(context, call, false);
    else
        filter_execute(context, call);
    unrecorded_in_flight--;
}
