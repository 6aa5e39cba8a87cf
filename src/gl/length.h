// How much memory a call's pointer stands for. The hooks copy that much, and the replay checks that
// it has that much before the driver sees the pointer.
#pragma once

#include "gl/feature.h"
#include "gl/spread.h"

enum length_place {
    PLACE_NOWHERE, // the call does not follow the pointer
    PLACE_MEMORY,
    PLACE_BUFFER,  // the pointer is an offset in the buffer that is bound to `target`
    PLACE_UNKNOWN, // the call follows the pointer, and we cannot tell how far
};

struct length {
    enum length_place place;
    GLenum target;
    uint64_t size;
    struct spread spread; // within that size; zeroed if all of it is touched
};

// Asks the current context for its bindings and packing. With no `features` it asks nothing, and
// takes pixels to be tightly packed in client memory. A string is measured where it lies; the
// strings of LENGTH_TEXTS are left to the caller.
struct length length_of(const struct call *call, unsigned index, const struct features *features);

// How many numbers make one control point of an evaluator.
GLint length_of_control_point(GLenum target);
