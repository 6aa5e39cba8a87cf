// Finding an event's call.
#pragma once

#include "capture/capture.h"

static inline bool event_exists(const struct capture *capture, uint64_t event)
{
    return event >= 1 && event <= capture->events.count;
}

// The event must exist.
static inline const struct call *event_call(const struct capture *capture, uint64_t event)
{
    return &capture->calls.items[capture->events.items[event - 1]];
}
