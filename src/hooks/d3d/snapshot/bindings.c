#include "hooks/d3d/snapshot/bindings.h"

#include "hooks/d3d/list.h"
#include "hooks/d3d/snapshot/device.h"

static void link_slot(void *context, IUnknown **slot)
{
    (void)context;
    IUnknown *real = *slot;
    *slot = LINKED(object_hold(object_find(real)));
    IUnknown_Release(real);
}

static void drop_slot(void *context, IUnknown **slot)
{
    (void)context;
    object_drop(OBJECT(*slot));
}

struct bindings *bindings_read(struct object *context)
{
    struct bindings *bindings = memory_allocate(sizeof(*bindings));
    bindings->context = context;
    memset(bindings->stream_offsets, 0xff, sizeof(bindings->stream_offsets));
    context_state_read(&bindings->state, context->is_deferred
                                             ? OBJECT_REAL(context, ID3D11DeviceContext)
                                             : device_context(context->device));
    context_state_visit_slots(&bindings->state, link_slot, NULL);
    return bindings;
}

void bindings_destroy(struct bindings *bindings)
{
    if (bindings)
        context_state_visit_slots(&bindings->state, drop_slot, NULL);
    free(bindings);
}

static void send_call(const struct bindings *bindings, enum bindings_place place, enum method_id id,
                      const void *arguments)
{
    if (place == BINDINGS_LIST)
        list_emit(bindings->context, id, arguments);
    else
        capture_emit(id, arguments, place == BINDINGS_PROLOGUE ? CALL_PROLOGUE : CALL_HIDDEN);
}

// Each stage's method takes what the vertex stage's does.
#define SEND_AS(id, like, ...) \
    send_call(bindings, place, id, &(struct like){LINKED(bindings->context), __VA_ARGS__})
#define SEND(name, ...) \
    SEND_AS(METHOD_ID3D11DeviceContext_##name, ID3D11DeviceContext_##name, __VA_ARGS__)
#define USED(slots) context_slots_used((const void *)(slots), ARRAY_COUNT(slots))

static const struct {
    enum method_id shader, constants, ranges, views, samplers;
} stage_methods[] = {
#define X(name, prefix, type)                                   \
    {METHOD_ID3D11DeviceContext_##prefix##SetShader,            \
     METHOD_ID3D11DeviceContext_##prefix##SetConstantBuffers,   \
     METHOD_ID3D11DeviceContext1_##prefix##SetConstantBuffers1, \
     METHOD_ID3D11DeviceContext_##prefix##SetShaderResources,   \
     METHOD_ID3D11DeviceContext_##prefix##SetSamplers},
    CONTEXT_STAGES(X)
#undef X
};

static void send_stage(const struct bindings *bindings, enum bindings_place place,
                       enum context_stage index)
{
    const struct stage_state *stage = &bindings->state.stages[index];
    if (stage->shader)
        SEND_AS(stage_methods[index].shader, ID3D11DeviceContext_VSSetShader,
                (ID3D11VertexShader *)stage->shader,
                stage->instance_count ? stage->instances : NULL, stage->instance_count);
    if (USED(stage->constants))
        SEND_AS(stage_methods[index].constants, ID3D11DeviceContext_VSSetConstantBuffers, 0,
                USED(stage->constants), stage->constants);
    for (UINT i = 0; i < CONTEXT_CONSTANT_SLOTS; i++)
        if (stage->first_constants[i] || stage->constant_counts[i] != CONTEXT_ALL_CONSTANTS)
            SEND_AS(stage_methods[index].ranges, ID3D11DeviceContext1_VSSetConstantBuffers1, i, 1,
                    &stage->constants[i], &stage->first_constants[i], &stage->constant_counts[i]);
    if (USED(stage->views))
        SEND_AS(stage_methods[index].views, ID3D11DeviceContext_VSSetShaderResources, 0,
                USED(stage->views), stage->views);
    if (USED(stage->samplers))
        SEND_AS(stage_methods[index].samplers, ID3D11DeviceContext_VSSetSamplers, 0,
                USED(stage->samplers), stage->samplers);
}

void bindings_send_targets(const struct bindings *bindings, enum bindings_place place)
{
    const struct context_state *state = &bindings->state;
    UINT targets = USED(state->targets), unordered = USED(state->draw_unordered);
    UINT kept[CONTEXT_UNORDERED_SLOTS];
    memset(kept, 0xff, sizeof(kept));
    if (unordered > targets)
        SEND(OMSetRenderTargetsAndUnorderedAccessViews, targets, state->targets,
             state->depth_target, targets, unordered - targets, state->draw_unordered + targets,
             kept);
    else
        SEND(OMSetRenderTargets, targets, state->targets, state->depth_target);
}

static void send_outputs(const struct bindings *bindings, enum bindings_place place)
{
    const struct context_state *state = &bindings->state;
    UINT kept[CONTEXT_UNORDERED_SLOTS];
    memset(kept, 0xff, sizeof(kept));
    bindings_send_targets(bindings, place);
    if (USED(state->compute_unordered))
        SEND(CSSetUnorderedAccessViews, 0, USED(state->compute_unordered), state->compute_unordered,
             kept);
    SEND(SOSetTargets, USED(state->streams), state->streams, bindings->stream_offsets);
}

void bindings_send(const struct bindings *bindings, enum bindings_place place)
{
    const struct context_state *state = &bindings->state;
    send_outputs(bindings, place);
    for (int i = 0; i < CONTEXT_STAGE_COUNT; i++)
        send_stage(bindings, place, i);
    SEND(IASetInputLayout, state->layout);
    SEND(IASetPrimitiveTopology, state->topology);
    if (USED(state->vertex_buffers))
        SEND(IASetVertexBuffers, 0, USED(state->vertex_buffers), state->vertex_buffers,
             state->vertex_strides, state->vertex_offsets);
    if (state->index_buffer)
        SEND(IASetIndexBuffer, state->index_buffer, state->index_format, state->index_offset);
    SEND(RSSetState, state->rasterizer);
    SEND(RSSetViewports, state->viewport_count, state->viewports);
    SEND(RSSetScissorRects, state->scissor_count, state->scissors);
    SEND(OMSetBlendState, state->blend, state->blend_factor, state->sample_mask);
    SEND(OMSetDepthStencilState, state->depth_stencil, state->stencil_reference);
    if (state->predicate)
        SEND(SetPredication, state->predicate, state->predicate_value);
}
