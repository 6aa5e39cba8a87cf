// What a capture holds, in numbers.
#pragma once

#include "capture/capture.h"

struct overview {
    uint64_t frames; // a program that never presents has one
    uint64_t actions[ACTION_COUNT];
    uint64_t errors; // calls that raised one
    uint64_t cpu_ns; // spent inside calls
    uint64_t threads, contexts;
    uint32_t width, height; // of the last image presented, or 0
};

struct overview overview_of(const struct capture *capture);
