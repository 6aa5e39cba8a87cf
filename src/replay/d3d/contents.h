// What the program's buffers and textures hold, and putting that back.
//
// A resource is *exposed* once it has been bound or named as an output, and *changed* when any work
// is done after that. A reset puts back only those that have changed.
#pragma once

#include "replay/d3d/state.h"

struct contents {
    VECTOR(const struct step *) first; // its dsD3DContents in the prologue
    VECTOR(struct object *) views;
    ID3D11Resource *pristine; // a copy of depth samples, which are slow to write
    bool is_made_typeless;
    bool is_exposed, is_changed;
};

// Bytes of a buffer as it is now. A range that it lacks is ERROR_OUT_OF_RANGE.
bool contents_read_buffer(struct replay *replay, struct object *buffer, uint64_t offset,
                          uint64_t size, void *out);
// All of a subresource, as d3d/subresource.h packs it, for the caller to free. NULL on failure.
void *contents_read(struct replay *replay, struct object *resource, uint32_t index);
// Copies even if a predicate is set. The box is optional.
void contents_copy(struct object *device, ID3D11Resource *to, ID3D11Resource *from, uint32_t index,
                   const D3D11_BOX *box);

bool contents_make(struct replay *replay, struct object *resource, const char *doing);
// Runs a dsD3DContents.
bool contents_write(struct replay *replay, const struct step *step);

void contents_expose(struct replay *replay, struct object *resource);
// Call it before the work.
void contents_note_work(struct replay *replay);
bool contents_reset(struct replay *replay);
