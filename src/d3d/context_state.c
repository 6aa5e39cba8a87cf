#include "d3d/context_state.h"

#include <string.h>

#include "base/memory.h"

#define DIFFERS(member) (memcmp(&state->member, &now->member, sizeof(state->member)) != 0)

_Atomic bool context_state_skips_instances;

UINT context_slots_used(const void *slots, UINT count)
{
    while (count && !((void *const *)slots)[count - 1])
        count--;
    return count;
}

// NULL before Direct3D 11.1. The caller's reference to the context keeps it.
static ID3D11DeviceContext1 *with_ranges(ID3D11DeviceContext *context)
{
    ID3D11DeviceContext1 *newer = NULL;
    if (SUCCEEDED(ID3D11DeviceContext_QueryInterface(context, &IID_ID3D11DeviceContext1,
                                                     (void **)&newer)))
        ID3D11DeviceContext1_Release(newer);
    return newer;
}

static UINT count_unordered_slots(ID3D11DeviceContext *context)
{
    ID3D11Device *device;
    ID3D11DeviceContext_GetDevice(context, &device);
    D3D_FEATURE_LEVEL level = ID3D11Device_GetFeatureLevel(device);
    ID3D11Device_Release(device);
    return level >= D3D_FEATURE_LEVEL_11_1   ? CONTEXT_UNORDERED_SLOTS
           : level >= D3D_FEATURE_LEVEL_11_0 ? D3D11_PS_CS_UAV_REGISTER_COUNT
                                             : level >= D3D_FEATURE_LEVEL_10_0;
}

// Wine's own Direct3D has only Direct3D 10's, and prints a complaint for each other that is read.
static UINT count_vertex_slots(void)
{
    static _Atomic UINT count;
    if (!count)
        count = GetModuleHandleW(L"wined3d.dll") ? CONTEXT_VERTEX_SLOTS / 2 : CONTEXT_VERTEX_SLOTS;
    return count;
}

// Each stage has the same methods, but for the type of its shader.
struct stage_methods {
    void (*get_shader)(ID3D11DeviceContext *, void *, ID3D11ClassInstance **, UINT *);
    void (*set_shader)(ID3D11DeviceContext *, void *, ID3D11ClassInstance *const *, UINT);
    __typeof__(((ID3D11DeviceContextVtbl *)0)->VSGetConstantBuffers) get_constants;
    __typeof__(((ID3D11DeviceContextVtbl *)0)->VSSetConstantBuffers) set_constants;
    __typeof__(((ID3D11DeviceContextVtbl *)0)->VSGetShaderResources) get_views;
    __typeof__(((ID3D11DeviceContextVtbl *)0)->VSSetShaderResources) set_views;
    __typeof__(((ID3D11DeviceContextVtbl *)0)->VSGetSamplers) get_samplers;
    __typeof__(((ID3D11DeviceContextVtbl *)0)->VSSetSamplers) set_samplers;
    __typeof__(((ID3D11DeviceContext1Vtbl *)0)->VSGetConstantBuffers1) get_ranges;
    __typeof__(((ID3D11DeviceContext1Vtbl *)0)->VSSetConstantBuffers1) set_ranges;
};

static struct stage_methods methods_of(ID3D11DeviceContext *context, ID3D11DeviceContext1 *newer,
                                       enum context_stage stage)
{
    const ID3D11DeviceContextVtbl *table = context->lpVtbl;
    switch (stage) {
#define X(name, prefix, type)                                          \
    case CONTEXT_STAGE_##name:                                         \
        return (struct stage_methods){                                 \
            (void *)table->prefix##GetShader,                          \
            (void *)table->prefix##SetShader,                          \
            table->prefix##GetConstantBuffers,                         \
            table->prefix##SetConstantBuffers,                         \
            table->prefix##GetShaderResources,                         \
            table->prefix##SetShaderResources,                         \
            table->prefix##GetSamplers,                                \
            table->prefix##SetSamplers,                                \
            newer ? newer->lpVtbl->prefix##GetConstantBuffers1 : NULL, \
            newer ? newer->lpVtbl->prefix##SetConstantBuffers1 : NULL, \
        };
    default:
        CONTEXT_STAGES(X)
#undef X
    }
}

void context_set_shader(ID3D11DeviceContext *context, enum context_stage stage,
                        ID3D11DeviceChild *shader)
{
    methods_of(context, NULL, stage).set_shader(context, shader, NULL, 0);
}

static void read_stage(struct stage_state *state, ID3D11DeviceContext *context,
                       ID3D11DeviceContext1 *newer, enum context_stage stage)
{
    struct stage_methods methods = methods_of(context, newer, stage);
    state->instance_count = CONTEXT_INSTANCE_SLOTS;
    if (context_state_skips_instances)
        methods.get_shader(context, (void *)&state->shader, NULL, NULL);
    else
        methods.get_shader(context, (void *)&state->shader, state->instances,
                           &state->instance_count);
    state->instance_count = context_slots_used((void *)state->instances, CONTEXT_INSTANCE_SLOTS);
    if (newer)
        methods.get_ranges(newer, 0, CONTEXT_CONSTANT_SLOTS, state->constants,
                           state->first_constants, state->constant_counts);
    else
        methods.get_constants(context, 0, CONTEXT_CONSTANT_SLOTS, state->constants);
    for (unsigned i = 0; i < CONTEXT_CONSTANT_SLOTS; i++) {
        if (!newer || !state->constants[i]) {
            state->first_constants[i] = 0;
            state->constant_counts[i] = CONTEXT_ALL_CONSTANTS;
        }
    }
    methods.get_views(context, 0, CONTEXT_VIEW_SLOTS, state->views);
    methods.get_samplers(context, 0, CONTEXT_SAMPLER_SLOTS, state->samplers);
}

void context_state_read(struct context_state *state, ID3D11DeviceContext *context)
{
    memset(state, 0, sizeof(*state));
    ID3D11DeviceContext1 *newer = with_ranges(context);
    for (int i = 0; i < CONTEXT_STAGE_COUNT; i++)
        read_stage(&state->stages[i], context, newer, i);

    ID3D11DeviceContext_IAGetInputLayout(context, &state->layout);
    ID3D11DeviceContext_IAGetPrimitiveTopology(context, &state->topology);
    ID3D11DeviceContext_IAGetVertexBuffers(context, 0, count_vertex_slots(), state->vertex_buffers,
                                           state->vertex_strides, state->vertex_offsets);
    ID3D11DeviceContext_IAGetIndexBuffer(context, &state->index_buffer, &state->index_format,
                                         &state->index_offset);
    ID3D11DeviceContext_SOGetTargets(context, CONTEXT_STREAM_SLOTS, state->streams);

    ID3D11DeviceContext_RSGetState(context, &state->rasterizer);
    ID3D11DeviceContext_RSGetViewports(context, &state->viewport_count, NULL);
    ID3D11DeviceContext_RSGetViewports(context, &(UINT){state->viewport_count}, state->viewports);
    ID3D11DeviceContext_RSGetScissorRects(context, &state->scissor_count, NULL);
    ID3D11DeviceContext_RSGetScissorRects(context, &(UINT){state->scissor_count}, state->scissors);

    ID3D11DeviceContext_OMGetBlendState(context, &state->blend, state->blend_factor,
                                        &state->sample_mask);
    ID3D11DeviceContext_OMGetDepthStencilState(context, &state->depth_stencil,
                                               &state->stencil_reference);
    UINT slots = state->unordered_slots = count_unordered_slots(context);
    ID3D11DeviceContext_OMGetRenderTargetsAndUnorderedAccessViews(
        context, CONTEXT_TARGET_SLOTS, state->targets, &state->depth_target, 0,
        slots > 1 ? slots : 0, state->draw_unordered);
    ID3D11DeviceContext_CSGetUnorderedAccessViews(context, 0, slots, state->compute_unordered);
    ID3D11DeviceContext_GetPredication(context, &state->predicate, &state->predicate_value);
}

static void visit_array(void *slots, size_t size, void (*visit)(void *, IUnknown **), void *context)
{
    for (IUnknown **slot = slots; size; size -= sizeof(void *), slot++)
        if (*slot)
            visit(context, slot);
}

void context_state_visit_slots(struct context_state *state,
                               void (*visit)(void *context, IUnknown **slot), void *context)
{
// NOLINTNEXTLINE(bugprone-sizeof-expression): a lone pointer is an array of one slot
#define VISIT(slots) visit_array((void *)&(slots), sizeof(slots), visit, context)
    ARRAY_EACH(stage, state->stages) {
        VISIT(stage->shader);
        VISIT(stage->instances);
        VISIT(stage->constants);
        VISIT(stage->views);
        VISIT(stage->samplers);
    }
    VISIT(state->layout);
    VISIT(state->vertex_buffers);
    VISIT(state->index_buffer);
    VISIT(state->streams);
    VISIT(state->rasterizer);
    VISIT(state->blend);
    VISIT(state->depth_stencil);
    VISIT(state->targets);
    VISIT(state->depth_target);
    VISIT(state->draw_unordered);
    VISIT(state->compute_unordered);
    VISIT(state->predicate);
#undef VISIT
}

static void release_slot(void *context, IUnknown **slot)
{
    (void)context;
    IUnknown_Release(*slot);
}

void context_state_release(struct context_state *state)
{
    context_state_visit_slots(state, release_slot, NULL);
    memset(state, 0, sizeof(*state));
}

static void put_outputs(const struct context_state *state, const struct context_state *now,
                        ID3D11DeviceContext *context)
{
    UINT kept[CONTEXT_UNORDERED_SLOTS];
    memset(kept, 0xff, sizeof(kept));
    UINT targets = context_slots_used((void *)state->targets, CONTEXT_TARGET_SLOTS);
    UINT unordered = context_slots_used((void *)state->draw_unordered, now->unordered_slots);
    if (DIFFERS(targets) || DIFFERS(depth_target) || DIFFERS(draw_unordered))
        ID3D11DeviceContext_OMSetRenderTargetsAndUnorderedAccessViews(
            context, targets, state->targets, state->depth_target, targets,
            unordered > targets ? unordered - targets : 0, state->draw_unordered + targets, kept);
    if (DIFFERS(compute_unordered))
        ID3D11DeviceContext_CSSetUnorderedAccessViews(context, 0, now->unordered_slots,
                                                      state->compute_unordered, kept);
    if (DIFFERS(streams))
        ID3D11DeviceContext_SOSetTargets(context, CONTEXT_STREAM_SLOTS, state->streams, kept);
}

static void put_stage(const struct stage_state *state, const struct stage_state *now,
                      ID3D11DeviceContext *context, ID3D11DeviceContext1 *newer,
                      enum context_stage stage)
{
    struct stage_methods methods = methods_of(context, newer, stage);
    if (state->shader != now->shader || DIFFERS(instances))
        methods.set_shader(context, state->shader, state->instance_count ? state->instances : NULL,
                           state->instance_count);
    for (UINT i = 0; i < CONTEXT_CONSTANT_SLOTS; i++) {
        if (state->constants[i] == now->constants[i] && !DIFFERS(first_constants[i]) &&
            !DIFFERS(constant_counts[i]))
            continue;
        if (newer && state->constants[i] &&
            (state->first_constants[i] || state->constant_counts[i] != CONTEXT_ALL_CONSTANTS))
            methods.set_ranges(newer, i, 1, &state->constants[i], &state->first_constants[i],
                               &state->constant_counts[i]);
        else
            methods.set_constants(context, i, 1, &state->constants[i]);
    }
    if (DIFFERS(views))
        methods.set_views(context, 0, CONTEXT_VIEW_SLOTS, state->views);
    if (DIFFERS(samplers))
        methods.set_samplers(context, 0, CONTEXT_SAMPLER_SLOTS, state->samplers);
}

static void put_fixed_stages(const struct context_state *state, const struct context_state *now,
                             ID3D11DeviceContext *context)
{
    ID3D11DeviceContext_IASetInputLayout(context, state->layout);
    ID3D11DeviceContext_IASetPrimitiveTopology(context, state->topology);
    // One at a time, since a device with 16 slots refuses all of a call that names more.
    for (UINT i = 0; i < CONTEXT_VERTEX_SLOTS; i++)
        if (state->vertex_buffers[i] != now->vertex_buffers[i] || DIFFERS(vertex_strides[i]) ||
            DIFFERS(vertex_offsets[i]))
            ID3D11DeviceContext_IASetVertexBuffers(context, i, 1, &state->vertex_buffers[i],
                                                   &state->vertex_strides[i],
                                                   &state->vertex_offsets[i]);
    ID3D11DeviceContext_IASetIndexBuffer(context, state->index_buffer, state->index_format,
                                         state->index_offset);
    ID3D11DeviceContext_RSSetState(context, state->rasterizer);
    ID3D11DeviceContext_RSSetViewports(context, state->viewport_count, state->viewports);
    ID3D11DeviceContext_RSSetScissorRects(context, state->scissor_count, state->scissors);
    // If Wine first applies a blend state to a draw with no target, it leaves blending off until
    // the state changes.
    ID3D11DeviceContext_OMSetBlendState(context, NULL, NULL, state->sample_mask);
    ID3D11DeviceContext_OMSetBlendState(context, state->blend, state->blend_factor,
                                        state->sample_mask);
    ID3D11DeviceContext_OMSetDepthStencilState(context, state->depth_stencil,
                                               state->stencil_reference);
    if (state->predicate != now->predicate || DIFFERS(predicate_value))
        ID3D11DeviceContext_SetPredication(context, state->predicate, state->predicate_value);
}

void context_state_put(const struct context_state *state, ID3D11DeviceContext *context)
{
    struct context_state *now = memory_allocate(sizeof(*now));
    // Binding an output unbinds it as an input, and an input that is an output is refused.
    context_state_read(now, context);
    put_outputs(state, now, context);
    context_state_release(now);

    context_state_read(now, context);
    ID3D11DeviceContext1 *newer = with_ranges(context);
    for (int i = 0; i < CONTEXT_STAGE_COUNT; i++)
        put_stage(&state->stages[i], &now->stages[i], context, newer, i);
    put_fixed_stages(state, now, context);
    context_state_release(now);
    free(now);
}
