#include "replay/d3d/uses.h"

#include "d3d/context_state.h"
#include "replay/d3d/bound.h"

struct lister {
    struct replay *replay;
    use_list *uses;
};

// Each of these returns the new use, or one that is thrown away if there is no object.
static struct object_use *add(const struct lister *lister, struct object *object,
                              enum use_role role, enum use_access access)
{
    static struct object_use nothing;
    if (!object)
        return &nothing;
    struct object_use use = {object, .role = role, .access = access};
    if (object->kind == OBJECT_TEXTURE) {
        use.levels = object->storage.levels;
        use.layers = MAXIMUM(object->storage.layers, object->storage.depth);
    }
    VECTOR_PUSH(lister->uses, use);
    return &lister->uses->items[lister->uses->count - 1];
}

static struct object_use *limit(struct object_use *use, D3D11_BOX box)
{
    use->has_box = true;
    use->box = box;
    if (use->object && use->object->storage.dimension == D3D11_RESOURCE_DIMENSION_TEXTURE3D) {
        use->first_layer = box.front;
        use->layers = box.back > box.front ? box.back - box.front : 0;
    }
    return use;
}

static D3D11_BOX box_of_bytes(uint64_t offset, uint64_t size)
{
    return (D3D11_BOX){(UINT)offset, 0, 0, (UINT)(offset + size), 1, 1};
}

static struct object_use *add_range(const struct lister *lister, struct bound_range range,
                                    enum use_role role)
{
    return limit(add(lister, range.buffer, role, USE_READS),
                 box_of_bytes(range.offset, range.size));
}

static struct object_use *add_view(const struct lister *lister, struct object *object,
                                   enum use_role role, enum use_access access)
{
    if (!object || !object_is_view(object))
        return add(lister, NULL, role, access);
    const struct object_view *view = &object->view;
    struct object_use *use = add(lister, view->resource, role, access);
    use->view = object;
    if (view->resource->kind == OBJECT_BUFFER)
        return limit(use, box_of_bytes(view->offset, view->size));
    use->first_level = view->first_level;
    use->levels = view->levels;
    use->first_layer = view->first_layer;
    use->layers = view->layers;
    return use;
}

static struct object *resource_named(const struct lister *lister, const void *id)
{
    struct object *object = step_object(lister->replay, id);
    return object && object_is_resource(object) ? object : NULL;
}

static struct object_use *add_part(const struct lister *lister, const void *id, uint32_t index,
                                   enum use_role role, enum use_access access)
{
    struct object *resource = resource_named(lister, id);
    struct object_use *use = add(lister, resource, role, access);
    if (resource && resource->kind == OBJECT_TEXTURE) {
        use->first_level = index % resource->storage.levels;
        use->levels = 1;
        use->first_layer = index / resource->storage.levels;
        use->layers = object_side(resource->storage.depth, use->first_level);
    }
    return use;
}

static void place(struct object_use *use, uint32_t stage, uint32_t slot)
{
    use->stages = 1U << stage;
    use->slot = slot;
}

static bool is_block(const struct dxbc_slot *slot)
{
    return slot->dimension == DXBC_RAW_BUFFER || slot->dimension == DXBC_STRUCTURED_BUFFER;
}

static void add_stage(const struct lister *lister, uint32_t stage)
{
    struct replay *replay = lister->replay;
    struct object *shader = bound_shader(replay, stage);
    if (!shader)
        return;
    place(add(lister, shader, USE_SHADER, USE_READS), stage, 0);
    const struct dxbc_declarations *declared = shader->shader.declarations;
    for (uint32_t i = 0; i < ARRAY_COUNT(declared->constant_buffers); i++)
        if (declared->constant_buffers[i].is_declared)
            place(add_range(lister, bound_constants(replay, stage, i), USE_UNIFORM_BLOCK), stage,
                  i);
    for (uint32_t i = 0; i < ARRAY_COUNT(declared->resources); i++)
        if (declared->resources[i].is_declared)
            place(add_view(lister, bound_shader_view(replay, stage, i),
                           is_block(&declared->resources[i]) ? USE_STORAGE_BLOCK : USE_TEXTURE,
                           USE_READS),
                  stage, i);
    for (uint32_t i = 0; i < ARRAY_COUNT(declared->samplers); i++)
        if (declared->samplers[i].is_declared)
            place(add(lister, bound_sampler(replay, stage, i), USE_SAMPLER, USE_READS), stage, i);
    for (uint32_t i = 0; i < ARRAY_COUNT(declared->unordered_views); i++) {
        const struct dxbc_slot *slot = &declared->unordered_views[i];
        if (slot->is_declared)
            place(add_view(lister, bound_unordered_view(replay, stage, i),
                           is_block(slot) ? USE_STORAGE_BLOCK : USE_STORAGE_IMAGE,
                           !slot->is_written ? USE_READS
                           : slot->is_read   ? USE_BOTH
                                             : USE_WRITES),
                  stage, i);
    }
}

static void add_inputs(const struct lister *lister, const struct step *step)
{
    struct replay *replay = lister->replay;
    ID3D11InputLayout *made = NULL;
    ID3D11DeviceContext_IAGetInputLayout(replay->context, &made);
    struct object *layout = objects_take(replay, made);
    add(lister, layout, USE_INPUT_LAYOUT, USE_READS);
    uint64_t slots = step->method == METHOD_ID3D11DeviceContext_DrawAuto;
    for (uint32_t i = 0; layout && i < layout->layout.count; i++)
        slots |= UINT64_C(1) << MINIMUM(layout->layout.elements[i].InputSlot, CONTEXT_VERTEX_SLOTS);
    for (uint32_t slot = 0; slot < CONTEXT_VERTEX_SLOTS; slot++)
        if (slots >> slot & 1)
            add_range(lister, bound_vertices(replay, slot), USE_VERTEX_BUFFER)->slot = slot;
    if (step->method == METHOD_ID3D11DeviceContext_DrawIndexed ||
        step->method == METHOD_ID3D11DeviceContext_DrawIndexedInstanced ||
        step->method == METHOD_ID3D11DeviceContext_DrawIndexedInstancedIndirect)
        add_range(lister, bound_indices(replay), USE_INDEX_BUFFER);
}

static bool changes_stencil(const D3D11_DEPTH_STENCILOP_DESC *face)
{
    return face->StencilFailOp != D3D11_STENCIL_OP_KEEP ||
           face->StencilDepthFailOp != D3D11_STENCIL_OP_KEEP ||
           face->StencilPassOp != D3D11_STENCIL_OP_KEEP;
}

static void add_targets(const struct lister *lister)
{
    struct bound_targets targets = bound_targets(lister->replay);
    D3D11_BLEND_DESC blend = bound_blend_state(lister->replay);
    for (uint32_t i = 0; i < ARRAY_COUNT(targets.colors); i++)
        add_view(lister, targets.colors[i], USE_COLOR_TARGET,
                 blend.RenderTarget[i].BlendEnable ? USE_BOTH : USE_WRITES)
            ->slot = i;
    if (!targets.depth)
        return;
    D3D11_DEPTH_STENCIL_DESC tests = bound_depth_state(lister->replay);
    const struct object_view *view = &targets.depth->view;
    bool writes_depth = tests.DepthWriteMask && !(view->flags & D3D11_DSV_READ_ONLY_DEPTH);
    bool writes_stencil = tests.StencilWriteMask && !(view->flags & D3D11_DSV_READ_ONLY_STENCIL) &&
                          (changes_stencil(&tests.FrontFace) || changes_stencil(&tests.BackFace));
    if (tests.DepthEnable)
        add_view(lister, targets.depth, USE_DEPTH_TARGET, writes_depth ? USE_BOTH : USE_READS);
    if (tests.StencilEnable && dxgi_format_depth_views(view->format).stencil)
        add_view(lister, targets.depth, USE_STENCIL_TARGET, writes_stencil ? USE_BOTH : USE_READS);
}

static void add_draw(const struct lister *lister, const struct step *step)
{
    struct replay *replay = lister->replay;
    add_inputs(lister, step);
    for (uint32_t stage = EDIT_STAGE_VERTEX; stage <= EDIT_STAGE_FRAGMENT; stage++)
        add_stage(lister, stage);
    const struct object *geometry = bound_shader(replay, EDIT_STAGE_GEOMETRY);
    bool streams_out = geometry && geometry->shader.streams_out;
    ID3D11Buffer *streams[CONTEXT_STREAM_SLOTS] = {0};
    if (streams_out)
        ID3D11DeviceContext_SOGetTargets(replay->context, CONTEXT_STREAM_SLOTS, streams);
    for (uint32_t i = 0; i < CONTEXT_STREAM_SLOTS; i++)
        add(lister, objects_take(replay, streams[i]), USE_FEEDBACK, USE_WRITES)->slot = i;
    if (!streams_out || geometry->shader.rasterized_stream != D3D11_SO_NO_RASTERIZED_STREAM)
        add_targets(lister);
}

// The later method only adds to the end.
static void add_region_copy(const struct lister *lister,
                            const struct ID3D11DeviceContext_CopySubresourceRegion *copy)
{
    const struct object *source = resource_named(lister, copy->pSrcResource);
    const struct object *target = resource_named(lister, copy->pDstResource);
    if (!source || !target)
        return;
    struct subresource part = subresource_at(&source->storage, copy->SrcSubresource);
    D3D11_BOX box =
        copy->pSrcBox ? *copy->pSrcBox : (D3D11_BOX){0, 0, 0, part.width, part.height, part.depth};
    limit(add_part(lister, copy->pSrcResource, copy->SrcSubresource, USE_COPY_SOURCE, USE_READS),
          box);
    // A block may be copied to a texel, or a texel to a block.
    const struct dxgi_format *from = dxgi_format_get(source->storage.format);
    const struct dxgi_format *to = dxgi_format_get(target->storage.format);
    UINT width = box.right - box.left, height = box.bottom - box.top;
    if (from && to && from->block_height != to->block_height) {
        width = (width + from->block_width - 1) / from->block_width * to->block_width;
        height = (height + from->block_height - 1) / from->block_height * to->block_height;
    }
    limit(add_part(lister, copy->pDstResource, copy->DstSubresource, USE_COPY_DESTINATION,
                   USE_WRITES),
          (D3D11_BOX){copy->DstX, copy->DstY, copy->DstZ, copy->DstX + width, copy->DstY + height,
                      copy->DstZ + box.back - box.front});
}

static void add_view_clear(const struct lister *lister,
                           const struct ID3D11DeviceContext1_ClearView *clear)
{
    struct object *view = step_object(lister->replay, clear->pView);
    if (!clear->pRect || !clear->NumRects)
        add_view(lister, view, USE_CLEAR, USE_WRITES);
    for (UINT i = 0; clear->pRect && i < clear->NumRects; i++) {
        struct object_use *use = add_view(lister, view, USE_CLEAR, USE_WRITES);
        const D3D11_RECT *area = &clear->pRect[i];
        if (!use->has_box)
            limit(use, (D3D11_BOX){(UINT)MAXIMUM(area->left, 0), (UINT)MAXIMUM(area->top, 0),
                                   use->first_layer, (UINT)MAXIMUM(area->right, 0),
                                   (UINT)MAXIMUM(area->bottom, 0), use->first_layer + use->layers});
    }
}

static void add_mipmaps(const struct lister *lister, struct object *view)
{
    struct object_use *use = add_view(lister, view, USE_MIPMAPS, USE_BOTH);
    // The first level is only read.
    if (use->object && use->levels) {
        use->first_level++;
        use->levels--;
    }
}

union any_arguments {
    struct {
        void *This, *object;
    } first;
    struct ID3D11DeviceContext_CopyResource copy;
    struct ID3D11DeviceContext_CopySubresourceRegion region;
    struct ID3D11DeviceContext_CopyStructureCount count;
    struct ID3D11DeviceContext_ResolveSubresource resolve;
    struct ID3D11DeviceContext_UpdateSubresource update;
    struct ID3D11DeviceContext_Map map;
    struct ID3D11DeviceContext1_ClearView clear;
};

static void add_transfer(const struct lister *lister, const struct step *step)
{
    const union any_arguments *given = step->given;
    switch (step->method) {
    case METHOD_ID3D11DeviceContext_CopyResource:
        add(lister, resource_named(lister, given->copy.pSrcResource), USE_COPY_SOURCE, USE_READS);
        add(lister, resource_named(lister, given->copy.pDstResource), USE_COPY_DESTINATION,
            USE_WRITES);
        break;
    case METHOD_ID3D11DeviceContext_CopySubresourceRegion:
    case METHOD_ID3D11DeviceContext1_CopySubresourceRegion1:
        add_region_copy(lister, &given->region);
        break;
    case METHOD_ID3D11DeviceContext_CopyStructureCount:
        add_view(lister, step_object(lister->replay, given->count.pSrcView), USE_COPY_SOURCE,
                 USE_READS);
        limit(add(lister, resource_named(lister, given->count.pDstBuffer), USE_COPY_DESTINATION,
                  USE_WRITES),
              box_of_bytes(given->count.DstAlignedByteOffset, sizeof(UINT)));
        break;
    case METHOD_ID3D11DeviceContext_ResolveSubresource:
        add_part(lister, given->resolve.pSrcResource, given->resolve.SrcSubresource,
                 USE_RESOLVE_SOURCE, USE_READS);
        add_part(lister, given->resolve.pDstResource, given->resolve.DstSubresource,
                 USE_RESOLVE_DESTINATION, USE_WRITES);
        break;
    case METHOD_ID3D11DeviceContext_GenerateMips:
        add_mipmaps(lister, step_object(lister->replay, given->first.object));
        break;
    case METHOD_ID3D11DeviceContext1_ClearView:
        add_view_clear(lister, &given->clear);
        break;
    default:
        if (step->call->action == ACTION_CLEAR)
            add_view(lister, step_object(lister->replay, given->first.object), USE_CLEAR,
                     USE_WRITES);
    }
}

static void add_action(const struct lister *lister, const struct step *step)
{
    const union any_arguments *given = step->given;
    if (step->call->action == ACTION_DRAW)
        add_draw(lister, step);
    else if (step->call->action == ACTION_DISPATCH)
        add_stage(lister, EDIT_STAGE_COMPUTE);
    else
        add_transfer(lister, step);
    if (step_indirect_words(step))
        add(lister, resource_named(lister, given->first.object), USE_INDIRECT, USE_READS);
    ID3D11Predicate *predicate = NULL;
    ID3D11DeviceContext_GetPredication(lister->replay->context, &predicate, &(BOOL){FALSE});
    add(lister, objects_take(lister->replay, predicate), USE_CONDITION, USE_READS);
}

static void add_creation(const struct lister *lister, const struct step *step)
{
    const struct ID3D11Device_CreateBuffer *given = step->given;
    const struct member *output = method_output(step->method);
    if (!family_is_resource(interface_table[output->kind].family) || !given->ppBuffer)
        return;
    struct object *resource = resource_named(lister, *given->ppBuffer);
    add(lister, resource, given->pInitialData_size ? USE_UPLOAD : USE_ALLOCATION, USE_WRITES);
}

static void add_other(const struct lister *lister, const struct step *step)
{
    const union any_arguments *given = step->given;
    struct object_use *use;
    switch (step->method) {
    case METHOD_ID3D11DeviceContext_UpdateSubresource:
    case METHOD_ID3D11DeviceContext1_UpdateSubresource1:
        use = add_part(lister, given->update.pDstResource, given->update.DstSubresource, USE_UPLOAD,
                       USE_WRITES);
        if (given->update.pDstBox)
            limit(use, *given->update.pDstBox);
        break;
    case METHOD_ID3D11DeviceContext_Map:
        if (SUCCEEDED(given->map.result) &&
            (given->map.MapType == D3D11_MAP_READ || given->map.MapType == D3D11_MAP_READ_WRITE))
            add_part(lister, given->map.pResource, given->map.Subresource, USE_READ_BACK,
                     USE_READS);
        break;
    case METHOD_ID3D11DeviceContext_Begin:
    case METHOD_ID3D11DeviceContext_End:
    case METHOD_ID3D11DeviceContext_GetData:
        add(lister, step_object(lister->replay, given->first.object), USE_QUERY,
            step->method == METHOD_ID3D11DeviceContext_GetData ? USE_READS : USE_WRITES);
        break;
    case METHOD_ID3D11DeviceContext1_DiscardResource:
        add(lister, resource_named(lister, given->first.object), USE_DISCARD, USE_WRITES);
        break;
    case METHOD_ID3D11DeviceContext1_DiscardView:
    case METHOD_ID3D11DeviceContext1_DiscardView1:
        add_view(lister, step_object(lister->replay, given->first.object), USE_DISCARD, USE_WRITES);
        break;
    default:
        if ((method_table[step->method].flags & (METHOD_DEFINES | METHOD_D3D10)) == METHOD_DEFINES)
            add_creation(lister, step);
    }
}

// The hidden calls that lead up to an event. After a present, they are what it left in its buffers.
static void add_hidden(const struct lister *lister, const struct step *step)
{
    const struct step *first = step;
    while (first > lister->replay->steps.items && !step_is_event(first - 1))
        first--;
    for (; first < step; first++) {
        const struct dsD3DContents *given = first->given;
        const struct object *resource =
            first->method == METHOD_dsD3DContents ? resource_named(lister, given->resource) : NULL;
        if (!resource)
            continue;
        struct object_use *use =
            add_part(lister, given->resource, given->subresource,
                     resource->is_surface ? USE_DISCARD : USE_HOST_WRITE, USE_WRITES);
        if (resource->kind == OBJECT_BUFFER)
            limit(use, box_of_bytes(given->offset, given->size));
    }
}

// The texture that a present showed, or NULL.
static struct object *uses_presented(const struct replay *replay, const struct step *present)
{
    for (const struct step *step = present; step-- > replay->steps.items;) {
        const struct call *call = step->call;
        if (call->context && present->call->context && call->context != present->call->context)
            continue;
        if (call->action == ACTION_PRESENT)
            break;
        if (step->method != METHOD_dsD3DPresented)
            continue;
        struct object *texture =
            step_object(replay, ((const struct dsD3DPresented *)step->given)->texture);
        return texture && texture->kind == OBJECT_TEXTURE ? texture : NULL;
    }
    return NULL;
}

static void list(struct replay *replay, const struct step *step, use_list *uses, bool is_skipped)
{
    struct lister lister = {replay, uses};
    uses->count = 0;
    add_hidden(&lister, step);
    if (step->call->action == ACTION_PRESENT)
        add(&lister, uses_presented(replay, step), USE_PRESENT, USE_READS);
    else if (step->call->action && !is_skipped)
        add_action(&lister, step);
    else if (!step->call->action && step->given)
        add_other(&lister, step);
}

bool uses_list(struct replay *replay, const struct step *step, use_list *uses)
{
    list(replay, step, uses, replay->is_skipped);
    return true;
}

void uses_list_planned(struct replay *replay, const struct step *step, use_list *uses)
{
    list(replay, step, uses, false);
}
