// A call's arguments as the program gave them, made into the runtime's and into linked ones.
#pragma once

#include "hooks/d3d/object.h"

// Room for any method's.
struct arguments_room {
    uint64_t words[CALL_ARGUMENT_LIMIT];
};

// The arguments for the runtime. Of this, only `arena` need be zeroed at first.
struct passage {
    struct arguments_room real;
    struct arena *arena;
    uint64_t counts[CALL_ARGUMENT_LIMIT]; // of the outputs, before the call
    size_t slot_count;
    void *slots[160];
};

void arguments_unwrap(enum method_id id, const void *given, struct passage *passage);
// After the call: gives the program its result, and facets of the objects that it was given. An
// output that was too short for the count that came back is NULL in `given` from then on.
void arguments_wrap(enum method_id id, void *given, const struct passage *passage);

enum linking {
    LINK_INPUTS,
    LINK_OUTPUTS, // too
    LINK_TEXELS,  // and all the rest
};

// Makes a copy of the given arguments linked. `copier->convert` must call `arguments_object`.
void arguments_link(enum method_id id, void *copy, enum linking linking, struct copier *copier);
// The object behind a pointer that the program gave to a method. NULL for NULL, and for a pointer
// that we do not know.
struct object *arguments_object(enum method_id id, const void *pointer);

// Appends at most `limit` characters as UTF-8.
void arguments_narrow(struct bytes *out, const WCHAR *text, size_t limit);
