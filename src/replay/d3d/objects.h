// The capture's objects. The call that made one is only its definition: the runtime's object is
// made when something first needs it. Every description is Direct3D 11's, whatever the program's.
#pragma once

#include "d3d/methods.h"

#include "d3d/dxbc.h"
#include "d3d/subresource.h"
#include "replay/replay.h"

// The second column is what users see.
#define OBJECT_KINDS(X)                        \
    X(OTHER, "object")                         \
    X(DEVICE, "device")                        \
    X(CONTEXT, "context")                      \
    X(BUFFER, "buffer")                        \
    X(TEXTURE, "texture")                      \
    X(SHADER_VIEW, "shader resource view")     \
    X(TARGET_VIEW, "render target view")       \
    X(DEPTH_VIEW, "depth-stencil view")        \
    X(UNORDERED_VIEW, "unordered access view") \
    X(SHADER, "shader")                        \
    X(INPUT_LAYOUT, "input layout")            \
    X(BLEND_STATE, "blend state")              \
    X(DEPTH_STATE, "depth-stencil state")      \
    X(RASTERIZER_STATE, "rasterizer state")    \
    X(SAMPLER, "sampler")                      \
    X(QUERY, "query")                          \
    X(CLASS_LINKAGE, "class linkage")          \
    X(CLASS_INSTANCE, "class instance")        \
    X(COMMAND_LIST, "command list")

enum object_kind {
#define X(name, words) OBJECT_##name,
    OBJECT_KINDS(X)
#undef X
};

// What a view shows, with the defaults filled in.
struct object_view {
    struct object *resource;
    DXGI_FORMAT format;
    // Of a texture. A volume's layers are its slices, and a cube's its faces.
    uint32_t first_level, levels, first_layer, layers;
    uint64_t offset, size; // of a buffer, in bytes
    uint32_t flags;        // those of its description
};

struct object_shader {
    uint32_t stage; // an `edit_stage`: hull is TESS_CONTROL, domain TESS_EVALUATION, pixel FRAGMENT
    // Of a geometry shader that was made with stream output.
    const D3D11_SO_DECLARATION_ENTRY *outputs;
    const UINT *strides;
    uint32_t output_count, stride_count, rasterized_stream;
    bool streams_out;
    // Once it is made. Bytecode that we cannot read has no tokens, and declares nothing.
    struct dxbc code;
    const struct dxbc_declarations *declarations;
    const struct step *source;            // its dsD3DSource, or NULL
    VECTOR(const struct step *) includes; // its dsD3DInclude
};

struct object_layout {
    const D3D11_INPUT_ELEMENT_DESC *elements;
    uint32_t count;
};

struct object_device {
    // Once it is made: its immediate context, and the same as Direct3D 11.1 has it, or NULL.
    ID3D11DeviceContext *context;
    ID3D11DeviceContext1 *later_context;
    struct transfer *transfer;
    struct d3d_finisher *finisher;
    bool has_streamed;           // it has had targets for stream output since the last reset
    bool updates_some_constants; // and not only whole buffers of them
    D3D_FEATURE_LEVEL level;
    uint32_t flags;
};

// All is read-only outside this folder's top level, and lives until the replay is closed.
struct object {
    uint64_t id;
    enum object_kind kind;
    enum family family;
    struct object *device;           // that it belongs to; a device's is itself
    const char *label;               // the last that the program gave it, or ""
    uint64_t created_at, deleted_at; // as in `struct replay_resource`
    const struct step *definition;   // whose arguments `step_given` has
    // Of a shader or an input layout, once it is made. It is untrusted.
    const void *bytecode;
    size_t bytecode_size;
    bool is_surface;          // a swap chain's buffer
    bool is_immediate;        // of a context
    bool is_counting;         // a query that the program has begun and not ended
    bool is_open, has_result; // of the runtime's predicate
    // A predicate whose result is TRUE, where the runtime's says FALSE. So the context has it with
    // the opposite of the program's PredicateValue.
    bool is_inverted;
    union {
        struct resource_shape storage; // of a buffer or a texture, as the program described it
        struct object_view view;
        struct object_shader shader;
        struct object_layout layout;
        struct object_device own; // of a device
        D3D11_QUERY_DESC query;
    };

    // The runtime's object, as the Direct3D 11 interface of its kind, or NULL until it is made.
    // Ask a state, a sampler or a view for its whole description with GetDesc.
    void *made;
    struct contents *contents; // of a buffer or a texture
};

// NULL if there is none.
struct object *objects_find(const struct replay *replay, uint64_t id);
// The object behind an interface pointer that a context or a view gave. NULL for NULL, and for one
// of our own. The runtime shares equal states, so of those it is the one that was set last.
struct object *objects_of(const struct replay *replay, const void *interface_pointer);
// The same, for a pointer that came from a Get method: it gives up that reference.
struct object *objects_take(const struct replay *replay, void *interface_pointer);
// Makes `objects_of` give `object` for one of our own that stands in for it, as an edited shader
// does; or with NULL, no longer.
void objects_alias(struct replay *replay, const void *interface_pointer, struct object *object);

// Returns `object->made`, with no new reference, or NULL with the error set. What is made after a
// seek holds what it would at that moment.
void *objects_make(struct replay *replay, struct object *object);

// Gives up the runtime's object, which is made again if it is needed.
void objects_unmake(struct replay *replay, struct object *object);

const char *objects_kind_name(enum object_kind kind);

static inline uint64_t object_id(const struct object *object)
{
    return object ? object->id : 0;
}

static inline bool object_is_view(const struct object *object)
{
    return object->kind >= OBJECT_SHADER_VIEW && object->kind <= OBJECT_UNORDERED_VIEW;
}

static inline bool object_is_resource(const struct object *object)
{
    return object->kind == OBJECT_BUFFER || object->kind == OBJECT_TEXTURE;
}

static inline bool object_is_predicate(const struct object *object)
{
    return object->kind == OBJECT_QUERY &&
           (object->query.Query == D3D11_QUERY_OCCLUSION_PREDICATE ||
            (object->query.Query >= D3D11_QUERY_SO_OVERFLOW_PREDICATE && object->query.Query % 2));
}

static inline bool object_has_counter(const struct object *object)
{
    return object->kind == OBJECT_UNORDERED_VIEW &&
           object->view.flags & (D3D11_BUFFER_UAV_FLAG_APPEND | D3D11_BUFFER_UAV_FLAG_COUNTER);
}

// A side of a texture at one of its levels.
static inline uint32_t object_side(uint32_t side, uint32_t level)
{
    return level < 32 && side >> level ? side >> level : 1;
}

// The first picture of a texture's view. Its resource is 0 for NULL.
static inline struct picture_place object_view_place(const struct object *view)
{
    return view ? (struct picture_place){view->view.resource->id, view->view.first_level,
                                         view->view.first_layer}
                : (struct picture_place){0};
}
