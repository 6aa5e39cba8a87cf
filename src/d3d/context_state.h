// All that a context's Get methods tell, as a plain structure. Feature level 10_0 is enough.
#pragma once

#include <d3d11_1.h>
#include <stdbool.h>

// Each stage, with its methods' prefix and its shaders' interface.
#define CONTEXT_STAGES(X)                 \
    X(VERTEX, VS, ID3D11VertexShader)     \
    X(HULL, HS, ID3D11HullShader)         \
    X(DOMAIN, DS, ID3D11DomainShader)     \
    X(GEOMETRY, GS, ID3D11GeometryShader) \
    X(PIXEL, PS, ID3D11PixelShader)       \
    X(COMPUTE, CS, ID3D11ComputeShader)

enum context_stage {
#define X(name, prefix, type) CONTEXT_STAGE_##name,
    CONTEXT_STAGES(X)
#undef X
    CONTEXT_STAGE_COUNT,
};

enum {
    CONTEXT_CONSTANT_SLOTS = D3D11_COMMONSHADER_CONSTANT_BUFFER_API_SLOT_COUNT,
    CONTEXT_VIEW_SLOTS = D3D11_COMMONSHADER_INPUT_RESOURCE_SLOT_COUNT,
    CONTEXT_SAMPLER_SLOTS = D3D11_COMMONSHADER_SAMPLER_SLOT_COUNT,
    CONTEXT_INSTANCE_SLOTS = D3D11_SHADER_MAX_INTERFACES,
    CONTEXT_VERTEX_SLOTS = D3D11_IA_VERTEX_INPUT_RESOURCE_SLOT_COUNT,
    CONTEXT_STREAM_SLOTS = D3D11_SO_BUFFER_SLOT_COUNT,
    CONTEXT_TARGET_SLOTS = D3D11_SIMULTANEOUS_RENDER_TARGET_COUNT,
    CONTEXT_UNORDERED_SLOTS = 64,
    CONTEXT_VIEWPORT_SLOTS = D3D11_VIEWPORT_AND_SCISSORRECT_OBJECT_COUNT_PER_PIPELINE,
    // How many constants a buffer has that was bound with no range.
    CONTEXT_ALL_CONSTANTS = D3D11_REQ_CONSTANT_BUFFER_ELEMENT_COUNT,
};

struct stage_state {
    ID3D11DeviceChild *shader;
    ID3D11ClassInstance *instances[CONTEXT_INSTANCE_SLOTS];
    UINT instance_count;
    ID3D11Buffer *constants[CONTEXT_CONSTANT_SLOTS];
    UINT first_constants[CONTEXT_CONSTANT_SLOTS], constant_counts[CONTEXT_CONSTANT_SLOTS];
    ID3D11ShaderResourceView *views[CONTEXT_VIEW_SLOTS];
    ID3D11SamplerState *samplers[CONTEXT_SAMPLER_SLOTS];
};

// About 20 KiB.
struct context_state {
    struct stage_state stages[CONTEXT_STAGE_COUNT];

    ID3D11InputLayout *layout;
    D3D11_PRIMITIVE_TOPOLOGY topology;
    ID3D11Buffer *vertex_buffers[CONTEXT_VERTEX_SLOTS];
    UINT vertex_strides[CONTEXT_VERTEX_SLOTS], vertex_offsets[CONTEXT_VERTEX_SLOTS];
    ID3D11Buffer *index_buffer;
    DXGI_FORMAT index_format;
    UINT index_offset;

    ID3D11Buffer *streams[CONTEXT_STREAM_SLOTS];

    ID3D11RasterizerState *rasterizer;
    D3D11_VIEWPORT viewports[CONTEXT_VIEWPORT_SLOTS];
    D3D11_RECT scissors[CONTEXT_VIEWPORT_SLOTS];
    UINT viewport_count, scissor_count;

    ID3D11BlendState *blend;
    float blend_factor[4];
    UINT sample_mask;
    ID3D11DepthStencilState *depth_stencil;
    UINT stencil_reference;
    ID3D11RenderTargetView *targets[CONTEXT_TARGET_SLOTS];
    ID3D11DepthStencilView *depth_target;

    ID3D11UnorderedAccessView *draw_unordered[CONTEXT_UNORDERED_SLOTS];
    ID3D11UnorderedAccessView *compute_unordered[CONTEXT_UNORDERED_SLOTS];
    UINT unordered_slots; // that the device has: 0, 1, 8 or 64

    ID3D11Predicate *predicate;
    BOOL predicate_value;
};

// Whether shaders' class instances are taken to be none. Wine prints a complaint each time that it
// is asked for them, which a program that has none should be spared.
extern _Atomic bool context_state_skips_instances;

// The structure holds a reference to each object, until it is released.
void context_state_read(struct context_state *state, ID3D11DeviceContext *context);
void context_state_release(struct context_state *state);
// Sets what differs from the context's present state. Hidden counters are kept, and stream output
// is told to append. Wine starts such a buffer afresh, so leave those bound where that matters.
void context_state_put(const struct context_state *state, ID3D11DeviceContext *context);

// Each slot that holds an object.
void context_state_visit_slots(struct context_state *state,
                               void (*visit)(void *context, IUnknown **slot), void *context);
// How many of an array's slots there are up to the last that holds something.
UINT context_slots_used(const void *slots, UINT count);
// With no class instances. The shader may be NULL.
void context_set_shader(ID3D11DeviceContext *context, enum context_stage stage,
                        ID3D11DeviceChild *shader);
