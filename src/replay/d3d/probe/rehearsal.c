#include "replay/d3d/probe/rehearsal.h"

#include <string.h>

#include "d3d/transfer.h"

struct canvas canvas_read(struct replay *replay)
{
    struct canvas canvas = {.views = bound_targets(replay)};
    const struct object *first = canvas.views.depth;
    for (size_t i = ARRAY_COUNT(canvas.views.colors); i--;)
        first = canvas.views.colors[i] ?: first;
    if (!first || first->view.resource->kind != OBJECT_TEXTURE)
        return canvas;
    const struct resource_shape *storage = &first->view.resource->storage;
    canvas.place = object_view_place(first);
    canvas.width = object_side(storage->width, first->view.first_level);
    canvas.height = object_side(storage->height, first->view.first_level);
    canvas.layers = first->view.layers;
    canvas.samples = storage->samples;
    canvas.quality = storage->quality;
    return canvas;
}

static D3D11_DEPTH_STENCIL_DESC read_tests(struct replay *replay, const struct object *view)
{
    D3D11_DEPTH_STENCIL_DESC tests = bound_depth_state(replay);
    tests.DepthEnable = tests.DepthEnable && view;
    tests.StencilEnable =
        tests.StencilEnable && view && dxgi_format_depth_views(view->view.format).stencil;
    if (view && view->view.flags & D3D11_DSV_READ_ONLY_DEPTH)
        tests.DepthWriteMask = D3D11_DEPTH_WRITE_MASK_ZERO;
    if (view && view->view.flags & D3D11_DSV_READ_ONLY_STENCIL)
        tests.StencilWriteMask = 0;
    return tests;
}

struct rehearsal *rehearsal_begin(struct replay *replay, const struct step *step)
{
    struct rehearsal *rehearsal = memory_allocate(sizeof(*rehearsal));
    if (!variants_find_stages(replay, &rehearsal->stages)) {
        free(rehearsal);
        return NULL;
    }
    const struct object *geometry = bound_shader(replay, EDIT_STAGE_GEOMETRY);
    rehearsal->replay = replay;
    rehearsal->step = step;
    rehearsal->canvas = canvas_read(replay);
    rehearsal->rasterizer = bound_rasterizer_state(replay);
    rehearsal->tests = read_tests(replay, rehearsal->canvas.views.depth);
    rehearsal->has_alpha_to_coverage = bound_blend_state(replay).AlphaToCoverageEnable;
    rehearsal->streams_out = geometry && geometry->shader.streams_out;
    rehearsal->rasterized_stream = rehearsal->streams_out ? geometry->shader.rasterized_stream : 0;
    context_state_read(&rehearsal->saved, replay->context);
    return rehearsal;
}

void rehearsal_restore(const struct rehearsal *rehearsal)
{
    context_state_put(&rehearsal->saved, rehearsal->replay->context);
}

void rehearsal_end(struct rehearsal *rehearsal)
{
    if (!rehearsal)
        return;
    rehearsal_restore(rehearsal);
    context_state_release(&rehearsal->saved);
    free(rehearsal);
}

static const struct known_shader *last_shader(const struct rehearsal *rehearsal)
{
    return rehearsal->stages.shaders[rehearsal->stages.last];
}

bool rehearsal_is_layered(const struct rehearsal *rehearsal)
{
    const struct known_shader *last = last_shader(rehearsal);
    return rehearsal->canvas.layers > 1 && last && last->system_outputs >> DXBC_LAYER & 1;
}

D3D11_DEPTH_STENCIL_DESC rehearsal_tests(const struct rehearsal *rehearsal, uint32_t changes)
{
    D3D11_DEPTH_STENCIL_DESC tests = rehearsal->tests;
    tests.DepthEnable = tests.DepthEnable && !(changes & PROBE_NO_DEPTH);
    tests.StencilEnable = tests.StencilEnable && !(changes & PROBE_NO_STENCIL);
    if (!tests.DepthEnable)
        tests.DepthWriteMask = D3D11_DEPTH_WRITE_MASK_ZERO;
    if (!tests.StencilEnable)
        tests.StencilWriteMask = 0;
    return tests;
}

static void set_scissors(const struct rehearsal *rehearsal, const struct performance *performance)
{
    const struct region *region = &performance->region;
    bool has_own =
        rehearsal->rasterizer.ScissorEnable && !(performance->changes & PROBE_NO_SCISSOR);
    D3D11_RECT rectangles[CONTEXT_VIEWPORT_SLOTS];
    UINT count = MAXIMUM(rehearsal->saved.viewport_count, 1);
    for (UINT i = 0; i < count; i++) {
        D3D11_RECT own = !has_own                             ? (D3D11_RECT){0, 0, INT_MAX, INT_MAX}
                         : i < rehearsal->saved.scissor_count ? rehearsal->saved.scissors[i]
                                                              : (D3D11_RECT){0};
        D3D11_RECT both = {MAXIMUM(own.left, (LONG)region->x), MAXIMUM(own.top, (LONG)region->y),
                           MINIMUM(own.right, (LONG)(region->x + region->width)),
                           MINIMUM(own.bottom, (LONG)(region->y + region->height))};
        rectangles[i] = both.left < both.right && both.top < both.bottom ? both : (D3D11_RECT){0};
    }
    ID3D11DeviceContext_RSSetScissorRects(rehearsal->replay->context, count, rectangles);
}

static D3D11_RASTERIZER_DESC rasterizer_for(const struct rehearsal *rehearsal, uint32_t changes)
{
    D3D11_RASTERIZER_DESC rasterizer = rehearsal->rasterizer;
    rasterizer.ScissorEnable = TRUE;
    if (changes & PROBE_NO_DEPTH_CLIP)
        rasterizer.DepthClipEnable = FALSE;
    if (changes & PROBE_NO_CULL)
        rasterizer.CullMode = changes & PROBE_ONLY_BACK_FACES ? D3D11_CULL_FRONT : D3D11_CULL_NONE;
    if (changes & PROBE_WIREFRAME)
        rasterizer.FillMode = D3D11_FILL_WIREFRAME;
    return rasterizer;
}

static bool set_states(const struct rehearsal *rehearsal, const struct performance *performance)
{
    struct replay *replay = rehearsal->replay;
    uint32_t changes = performance->changes;
    D3D11_RASTERIZER_DESC rasterizing = rasterizer_for(rehearsal, changes);
    D3D11_BLEND_DESC blending = {
        .AlphaToCoverageEnable = rehearsal->has_alpha_to_coverage && !(changes & PROBE_PLAIN),
        .RenderTarget[0] = {performance->target && performance->product == PRODUCT_ONE,
                            D3D11_BLEND_ONE, D3D11_BLEND_ONE, D3D11_BLEND_OP_ADD, D3D11_BLEND_ONE,
                            D3D11_BLEND_ONE, D3D11_BLEND_OP_ADD,
                            performance->target ? D3D11_COLOR_WRITE_ENABLE_ALL : 0},
    };
    ID3D11RasterizerState *rasterizer = NULL;
    ID3D11BlendState *blend = NULL;
    ID3D11DepthStencilState *tests = NULL;
    HRESULT result = ID3D11Device_CreateRasterizerState(replay->device, &rasterizing, &rasterizer);
    if (SUCCEEDED(result))
        result = ID3D11Device_CreateBlendState(replay->device, &blending, &blend);
    if (SUCCEEDED(result))
        result = ID3D11Device_CreateDepthStencilState(replay->device, &performance->tests, &tests);
    ID3D11DeviceContext_RSSetState(replay->context, rasterizer);
    ID3D11DeviceContext_OMSetBlendState(
        replay->context, blend, NULL,
        changes & PROBE_NO_SAMPLE_MASK ? UINT_MAX : rehearsal->saved.sample_mask);
    ID3D11DeviceContext_OMSetDepthStencilState(replay->context, tests,
                                               performance->stencil_reference);
    RELEASE(rasterizer);
    RELEASE(blend);
    RELEASE(tests);
    return replay_check(replay, result, "making the states of a probe");
}

static bool set_shader(struct replay *replay, uint32_t stage, const void *code, size_t size,
                       uint32_t stream)
{
    void *shader = variants_make(replay, code, size, stream);
    context_set_shader(replay->context, (enum context_stage)stage, shader);
    return shader;
}

// The program's own geometry shader would write to its stream output again.
static bool set_vertex_stages(const struct rehearsal *rehearsal, uint32_t changes)
{
    struct replay *replay = rehearsal->replay;
    const struct known_shader *last = last_shader(rehearsal);
    uint32_t stage = rehearsal->stages.last, stream = rehearsal->rasterized_stream;
    stream = stream == D3D11_SO_NO_RASTERIZED_STREAM ? 0 : stream;
    if (stage != EDIT_STAGE_GEOMETRY)
        context_set_shader(replay->context, CONTEXT_STAGE_GEOMETRY, NULL);
    else if (rehearsal->streams_out &&
             !set_shader(replay, stage, last->code.data, last->code.size, stream))
        return false;
    if (!(changes & PROBE_NO_DEPTH_CLIP) ||
        !(last->system_outputs & (1 << DXBC_CLIP_DISTANCE | 1 << DXBC_CULL_DISTANCE)))
        return true;
    struct bytes code = {0};
    rewrite_unclipped(&code, &last->code);
    bool worked = set_shader(replay, stage, code.data, code.size, stream);
    bytes_release(&code);
    return worked;
}

// Finds the registers that a pixel shader's facts come in, and has the primitives numbered.
static bool supply_facts(const struct rehearsal *rehearsal, bool is_plain, struct pixel_wish *wish)
{
    const struct known_shader *last = last_shader(rehearsal);
    bool relays = is_plain && rehearsal->stages.last != EDIT_STAGE_GEOMETRY;
    uint32_t taken = 0;
    wish->position_register = wish->number_register = REWRITE_NONE;
    for (uint32_t i = 0; i < last->outputs.count; i++) {
        const struct dxbc_element *output = &last->outputs.elements[i];
        if (output->system_value == DXBC_POSITION)
            wish->position_register = output->place;
        if (output->system_value == DXBC_PRIMITIVE_ID && output->mask == 1)
            wish->number_register = output->place;
        if (output->system_value)
            taken |= 1U << output->place % REWRITE_REGISTERS;
    }
    struct relay relay = {variants_primitive(rehearsal->replay, &rehearsal->stages),
                          __builtin_ffs((int)~taken) - 1};
    if (relays && relay.primitive) {
        wish->number_register = relay.number_register;
        taken |= taken + 1;
    }
    wish->free_register = __builtin_ffs((int)~taken) - 1;
    if (!relays || !relay.primitive)
        return true;
    struct bytes code = {0};
    rewrite_relay(&code, &last->code, relay);
    bool worked = set_shader(rehearsal->replay, EDIT_STAGE_GEOMETRY, code.data, code.size, 0);
    bytes_release(&code);
    return worked;
}

static bool set_pixel_shader(const struct rehearsal *rehearsal, const struct known_shader *own,
                             const struct performance *performance)
{
    struct pixel_wish wish = {performance->product, .attachment = performance->attachment};
    if (wish.product == PRODUCT_FACTS &&
        !supply_facts(rehearsal, !own && performance->changes & PROBE_PLAIN, &wish))
        return false;
    void *shader = variants_make_pixel(rehearsal->replay, own, wish);
    context_set_shader(rehearsal->replay->context, CONTEXT_STAGE_PIXEL, shader);
    return shader;
}

// What the draw's shaders may write, as it was before.
struct backups {
    ID3D11Resource *originals[CONTEXT_UNORDERED_SLOTS], *copies[CONTEXT_UNORDERED_SLOTS];
    UINT counters[CONTEXT_UNORDERED_SLOTS];
};

static bool back_up(const struct rehearsal *rehearsal, const struct known_shader *shader,
                    struct backups *backups)
{
    struct replay *replay = rehearsal->replay;
    for (size_t i = 0; shader && shader->writes_views && i < CONTEXT_UNORDERED_SLOTS; i++) {
        const struct dxbc_slot *slot = &shader->declarations->unordered_views[i];
        ID3D11UnorderedAccessView *view = rehearsal->saved.draw_unordered[i];
        const struct object *known = objects_of(replay, view);
        if (known && slot->uses_counter && object_has_counter(known) &&
            !transfer_read_counter(replay->current_device->own.transfer, view,
                                   &backups->counters[i], replay->error))
            return false;
        if (!known || !slot->is_written || backups->copies[i])
            continue;
        ID3D11UnorderedAccessView_GetResource(view, &backups->originals[i]);
        struct resource_shape shape = resource_shape_of(backups->originals[i]);
        if (!replay_check(replay,
                          resource_shape_create(&shape, replay->device, NULL, &backups->copies[i]),
                          "making a copy of what a draw's shaders write"))
            return false;
        ID3D11DeviceContext_CopyResource(replay->context, backups->copies[i],
                                         backups->originals[i]);
    }
    return true;
}

static void put_back(const struct rehearsal *rehearsal, struct backups *backups)
{
    ID3D11DeviceContext *context = rehearsal->replay->context;
    ID3D11UnorderedAccessView *const *views = rehearsal->saved.draw_unordered;
    UINT end = context_slots_used((void *)views, CONTEXT_UNORDERED_SLOTS), first = end;
    bool has_counters = false;
    for (UINT i = end; i--;) {
        if (backups->copies[i])
            ID3D11DeviceContext_CopyResource(context, backups->originals[i], backups->copies[i]);
        RELEASE(backups->copies[i]);
        RELEASE(backups->originals[i]);
        has_counters |= backups->counters[i] != UINT_MAX;
        first = views[i] ? i : first;
    }
    if (has_counters)
        ID3D11DeviceContext_OMSetRenderTargetsAndUnorderedAccessViews(
            context, D3D11_KEEP_RENDER_TARGETS_AND_DEPTH_STENCIL, NULL, NULL, first, end - first,
            views + first, backups->counters + first);
}

static bool draw(const struct rehearsal *rehearsal, const struct known_shader *pixel,
                 uint32_t changes)
{
    struct replay *replay = rehearsal->replay;
    struct backups backups = {0};
    memset(backups.counters, 0xff, sizeof(backups.counters));
    // A predicate holds for copies too.
    ID3D11DeviceContext_SetPredication(replay->context, NULL, FALSE);
    bool worked = back_up(rehearsal, pixel, &backups);
    for (uint32_t stage = 0; worked && stage < EDIT_STAGE_FRAGMENT; stage++)
        worked = back_up(rehearsal, rehearsal->stages.shaders[stage], &backups);
    if (!(changes & PROBE_NO_DISCARD))
        ID3D11DeviceContext_SetPredication(replay->context, rehearsal->saved.predicate,
                                           rehearsal->saved.predicate_value);
    worked = worked && execute_again(replay, rehearsal->step);
    ID3D11DeviceContext_SetPredication(replay->context, NULL, FALSE);
    put_back(rehearsal, &backups);
    return worked;
}

bool rehearsal_perform(struct rehearsal *rehearsal, const struct performance *performance)
{
    uint32_t changes = performance->changes;
    const struct known_shader *last = last_shader(rehearsal);
    const struct known_shader *pixel =
        changes & PROBE_PLAIN ? NULL : rehearsal->stages.shaders[EDIT_STAGE_FRAGMENT];
    if (!rehearsal->stages.shaders[EDIT_STAGE_VERTEX] ||
        !(last->system_outputs >> DXBC_POSITION & 1) ||
        (rehearsal->rasterized_stream == D3D11_SO_NO_RASTERIZED_STREAM &&
         !(changes & PROBE_NO_DISCARD)))
        return true;
    if (performance->target)
        ID3D11DeviceContext_OMSetRenderTargetsAndUnorderedAccessViews(
            rehearsal->replay->context, 1, &performance->target, performance->depth, 0,
            D3D11_KEEP_UNORDERED_ACCESS_VIEWS, NULL, NULL);
    set_scissors(rehearsal, performance);
    return set_states(rehearsal, performance) && set_vertex_stages(rehearsal, changes) &&
           set_pixel_shader(rehearsal, pixel, performance) && draw(rehearsal, pixel, changes);
}

static bool has_predicates(const struct replay *replay)
{
    VECTOR_EACH(query, &replay->queries)
        if (object_is_predicate(*query))
            return true;
    return false;
}

bool rehearsal_walk(struct replay *replay, uint64_t first, uint64_t last, struct visitor *visitor)
{
    if (!has_predicates(replay))
        return execute_walk(replay, first, last, visitor);
    bool worked = pinning_hold(&replay->pinning, &replay->has_pins, execute_all, replay) &&
                  execute_reset(replay) && execute_walk(replay, first, last, visitor);
    replay->pinning = PINS_OFF;
    execute_spoil(replay);
    return worked;
}
