// What an event reads and writes.
#pragma once

#include "replay/d3d/step.h"
#include "replay/texels.h"

struct object_use {
    struct object *object; // a buffer, a texture, a shader, a sampler, an input layout or a query
    struct object *view;   // through which a resource is used, or NULL
    enum use_role role;
    enum use_access access;
    uint32_t stages; // the bit of the `edit_stage` whose shader uses it, or 0
    uint32_t slot;   // where it is bound
    // The pictures of a texture. A volume's layers are its slices at the first of the levels.
    uint32_t first_level, levels, first_layer, layers;
    // Within each picture, or a buffer's bytes from left to right. Without one, a clear, a copy or
    // an upload covers all, and a draw or a dispatch anything.
    bool has_box;
    D3D11_BOX box;
};

typedef VECTOR(struct object_use) use_list;

// Empties the list and fills it. The replay stands just before or just after the step, as in a
// visitor. Of what is bound to a stage, only what its shader declares is listed; depth and stencil
// targets only while their test is on.
bool uses_list(struct replay *replay, const struct step *step, use_list *uses);

// The same, even for an action that an edit skips.
void uses_list_planned(struct replay *replay, const struct step *step, use_list *uses);

// Whether a use takes in a picture of its texture.
static inline bool use_has_picture(const struct object_use *use, struct picture_place place)
{
    return use->object->id == place.resource && place.level - use->first_level < use->levels &&
           place.layer - use->first_layer < use->layers;
}
