// The edits that are in force. Private to this folder.
#pragma once

#include "base/hash.h"
#include "replay/d3d/step.h"

// A shader of the program's that has another in its place. The edit is put into the object itself,
// so whatever inspects a shader sees it.
struct replacement {
    struct object *object;
    const struct edit *edit;
    // The side that the object does not have at present.
    void *made;
    const void *bytecode;
    size_t bytecode_size;
    struct object_shader shader;
};

// What a constant buffer held before an action's edits.
struct saved_constants {
    struct object *buffer;
    uint64_t offset;
    struct bytes contents;
};

// A zeroed one has no edits.
struct plan {
    struct replay *replay;
    struct edits edits;
    struct arena arena;
    struct object **replaced; // by edit
    VECTOR(struct replacement) replacements;
    bool is_swapped;    // the objects have the edits
    struct map layouts; // ours, for new vertex shaders: by the layout's and the shader's ids
    struct map patches; // what an edit sets in a shader's constants: by its id and the edit's place

    // Of the action at which the replay stands: the program's own, where ours are in their place.
    VECTOR(struct saved_constants) constants;
    struct saved_states {
        bool has_layout, has_rasterizer, has_depth, has_blend;
        ID3D11InputLayout *layout;
        ID3D11RasterizerState *rasterizer;
        ID3D11DepthStencilState *depth;
        ID3D11BlendState *blend;
    } saved;
};

static inline uint64_t plan_key(uint64_t first, uint64_t second)
{
    return hash_bytes((uint64_t[]){first, second}, 2 * sizeof(uint64_t));
}

static inline bool plan_covers(const struct edit *edit, enum edit_kind kind, uint64_t event)
{
    return edit->kind == kind && edit->first <= event && event <= edit->last;
}

// edit_compiler.c: gives an edit's bytecode, which lives as long as the plan. If that is compiled
// from HLSL, `source` gets its dsD3DSource.
bool compiler_take(struct plan *plan, const struct edit *edit, const struct object *old,
                   struct dxbc *code, const struct step **source);

// edit_shaders.c
bool shaders_replace(struct plan *plan);
// With the edits in force: replays up to their events, to see that the driver takes the shaders.
bool shaders_try(struct plan *plan);
void shaders_put_back(struct plan *plan);
// Before a draw: sets an input layout that fits a new vertex shader.
bool shaders_enter(struct plan *plan);

// edit_constants.c. The shaders have been replaced.
bool constants_check(struct plan *plan);
void constants_release(struct plan *plan);
bool constants_enter(struct plan *plan, const struct step *step);
void constants_leave(struct plan *plan);
