// EDIT_UNIFORM: which words an edit changes for a pipeline.
#pragma once

#include "replay/member_edit.h"
#include "replay/vulkan/state.h"

#define PATCH_PUSHED UINT32_MAX      // in place of a set
#define PATCH_ANY_ELEMENT UINT32_MAX // of an array of blocks

// It has no padding.
struct patch {
    uint32_t set, binding, element;
    uint32_t offset; // in the block
    uint32_t word;
};

typedef VECTOR(struct patch) patch_list;

// Appends, with a `word` for every four bytes.
void uniforms_find(const struct object *pipeline, const struct edit *edit,
                   struct member_search *search, patch_list *patches);
