// Turns a call's bare pointers into arrays that can be encoded.
#pragma once

#include "base/arena.h"
#include "gl/feature.h"

// A copy of a call. Most of its data still lies in the caller's memory.
struct measured {
    struct call call;
    struct argument arguments[CALL_ARGUMENT_LIMIT];
    struct arena arena;
    bool whole; // false if some input could not be sized or read
};

enum measure_buffers {
    MEASURE_KEEP_OFFSETS,
    // For a log: data that the call takes from a bound buffer is read now.
    MEASURE_READ_BUFFERS,
};

// A call of the program's, in the current context. The arrays of one that raised an error are not
// read, since its sizes may be nonsense.
void measure_call(struct measured *measured, const struct call *call,
                  const struct features *features, enum measure_buffers buffers);
// A call of ours.
void measure_own(struct measured *measured, const struct call *call);
void measure_release(struct measured *measured);
