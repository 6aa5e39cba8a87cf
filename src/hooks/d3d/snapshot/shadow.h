// What this folder and contents/ keep about an object, once there is something to keep.
#pragma once

#include "base/ranges.h"
#include "hooks/d3d/capture.h"

struct shadow {
    // Of a device.
    UINT flags;

    // Of a swap chain's buffer.
    struct object *chain; // held
    UINT index;
    uint64_t shown; // the hash of its image, as a replay has it

    // Of a resource.
    VECTOR(struct mapping) mappings; // a texture's open ones
    struct stand_in *stand_in;
    void *before;         // what a buffer held when it was mapped with no stand-in
    unsigned written_in;  // the capture in which a call last copied to it
    uint64_t written_at;  // that event
    range_set read_back;  // the subresources that have been proved since
    unsigned unplaced_in; // the capture that does not know how far stream output has filled it

    // Of a shader.
    const struct source *source;
    bool knows_outputs;
    uint64_t outputs; // a bit for each unordered access view that it writes in a set order

    // Of a deferred context: what it has mapped, by the resource's id.
    struct map uploads;
};

static inline struct shadow *shadow_of(struct object *object)
{
    if (!object->shadow)
        object->shadow = memory_allocate(sizeof(struct shadow));
    return object->shadow;
}

// With no need to make one.
static inline const struct shadow *shadow_peek(const struct object *object)
{
    static const struct shadow blank;
    return object->shadow ? object->shadow : &blank;
}
