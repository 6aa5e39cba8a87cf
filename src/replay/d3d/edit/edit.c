#include "replay/d3d/edit/edit.h"

#include "replay/d3d/bound.h"
#include "replay/d3d/edit/plan.h"
#include "replay/d3d/execute.h"
#include "replay/pipeline.h"

enum {
    POLYGON_LINE = 1,
    POLYGON_POINT,
};

// The states of one draw, as its edits leave them.
struct overrides {
    D3D11_RASTERIZER_DESC rasterizer;
    D3D11_DEPTH_STENCIL_DESC depth;
    D3D11_BLEND_DESC blend;
    bool has_rasterizer, has_depth, has_blend;
};

static void forget(void *data)
{
    struct plan *plan = data;
    constants_release(plan);
    shaders_put_back(plan);
    arena_release(&plan->arena);
    *plan = (struct plan){0};
}

static struct plan *plan_of(struct replay *replay)
{
    struct plan *plan = replay_annex(replay, ANNEX_EDIT, sizeof(*plan), forget);
    plan->replay = replay;
    return plan;
}

static void override(struct overrides *to, enum edit_state state, uint32_t value)
{
    to->has_rasterizer |= state <= EDIT_STATE_SCISSOR;
    to->has_depth |= state >= EDIT_STATE_DEPTH_TEST && state <= EDIT_STATE_STENCIL_TEST;
    to->has_blend |= state >= EDIT_STATE_BLEND;
    switch (state) {
    case EDIT_STATE_CULL:
        to->rasterizer.CullMode = D3D11_CULL_NONE + value;
        break;
    case EDIT_STATE_FRONT_FACE:
        to->rasterizer.FrontCounterClockwise = !value;
        break;
    case EDIT_STATE_POLYGON_MODE:
        to->rasterizer.FillMode = value == POLYGON_LINE ? D3D11_FILL_WIREFRAME : D3D11_FILL_SOLID;
        break;
    case EDIT_STATE_SCISSOR:
        to->rasterizer.ScissorEnable = FALSE;
        break;
    case EDIT_STATE_DEPTH_TEST:
        to->depth.DepthEnable = (BOOL)value;
        break;
    case EDIT_STATE_DEPTH_WRITE:
        to->depth.DepthWriteMask = value;
        break;
    case EDIT_STATE_DEPTH_COMPARE:
        to->depth.DepthFunc = D3D11_COMPARISON_NEVER + value;
        break;
    case EDIT_STATE_STENCIL_TEST:
        to->depth.StencilEnable = (BOOL)value;
        break;
    case EDIT_STATE_BLEND:
        ARRAY_EACH(target, to->blend.RenderTarget)
            target->BlendEnable = (BOOL)value;
        break;
    case EDIT_STATE_COLOR_MASK:
        ARRAY_EACH(target, to->blend.RenderTarget)
            target->RenderTargetWriteMask = (UINT8)value;
    }
}

// Each sets a state object and takes the reference to it, and gives the one that was set. What the
// context keeps beside it stays.
static ID3D11RasterizerState *swap_rasterizer(ID3D11DeviceContext *context,
                                              ID3D11RasterizerState *state)
{
    ID3D11RasterizerState *old = NULL;
    ID3D11DeviceContext_RSGetState(context, &old);
    ID3D11DeviceContext_RSSetState(context, state);
    RELEASE(state);
    return old;
}

static ID3D11DepthStencilState *swap_depth(ID3D11DeviceContext *context,
                                           ID3D11DepthStencilState *state)
{
    ID3D11DepthStencilState *old = NULL;
    UINT reference = 0;
    ID3D11DeviceContext_OMGetDepthStencilState(context, &old, &reference);
    ID3D11DeviceContext_OMSetDepthStencilState(context, state, reference);
    RELEASE(state);
    return old;
}

static ID3D11BlendState *swap_blend(ID3D11DeviceContext *context, ID3D11BlendState *state)
{
    ID3D11BlendState *old = NULL;
    float factor[4];
    UINT mask = 0;
    ID3D11DeviceContext_OMGetBlendState(context, &old, factor, &mask);
    ID3D11DeviceContext_OMSetBlendState(context, state, factor, mask);
    RELEASE(state);
    return old;
}

static bool set_states(struct plan *plan, const struct overrides *wanted)
{
    struct replay *replay = plan->replay;
    ID3D11RasterizerState *rasterizer = NULL;
    ID3D11DepthStencilState *depth = NULL;
    ID3D11BlendState *blend = NULL;
    HRESULT result = S_OK;
    if (wanted->has_rasterizer)
        result =
            ID3D11Device_CreateRasterizerState(replay->device, &wanted->rasterizer, &rasterizer);
    if (wanted->has_depth && SUCCEEDED(result))
        result = ID3D11Device_CreateDepthStencilState(replay->device, &wanted->depth, &depth);
    if (wanted->has_blend && SUCCEEDED(result))
        result = ID3D11Device_CreateBlendState(replay->device, &wanted->blend, &blend);
    struct saved_states *saved = &plan->saved;
    if ((saved->has_rasterizer = rasterizer))
        saved->rasterizer = swap_rasterizer(replay->context, rasterizer);
    if ((saved->has_depth = depth))
        saved->depth = swap_depth(replay->context, depth);
    if ((saved->has_blend = blend))
        saved->blend = swap_blend(replay->context, blend);
    return replay_check(replay, result, "making an edited state");
}

static bool enter_states(struct plan *plan, uint64_t event)
{
    struct replay *replay = plan->replay;
    struct overrides wanted = {0};
    bool is_read = false;
    for (size_t i = 0; i < plan->edits.count; i++) {
        const struct edit *edit = &plan->edits.all[i];
        if (!plan_covers(edit, EDIT_STATE, event))
            continue;
        if (!is_read)
            wanted = (struct overrides){bound_rasterizer_state(replay), bound_depth_state(replay),
                                        .blend = bound_blend_state(replay)};
        is_read = true;
        override(&wanted, edit->subject, (uint32_t)edit->values[0]);
    }
    return set_states(plan, &wanted);
}

static bool enter(struct replay *replay, const struct step *step, bool *skips)
{
    struct plan *plan = plan_of(replay);
    for (size_t i = 0; i < plan->edits.count; i++)
        *skips |= plan_covers(&plan->edits.all[i], EDIT_SKIP, step->event);
    if (step->call->action == ACTION_DRAW)
        return shaders_enter(plan) && enter_states(plan, step->event) &&
               constants_enter(plan, step);
    return step->call->action != ACTION_DISPATCH || constants_enter(plan, step);
}

static void leave(struct replay *replay, const struct step *step)
{
    (void)step;
    struct plan *plan = plan_of(replay);
    struct saved_states *saved = &plan->saved;
    constants_leave(plan);
    if (saved->has_layout)
        ID3D11DeviceContext_IASetInputLayout(replay->context, saved->layout);
    RELEASE(saved->layout);
    if (saved->has_rasterizer)
        saved->rasterizer = swap_rasterizer(replay->context, saved->rasterizer);
    RELEASE(saved->rasterizer);
    if (saved->has_depth)
        saved->depth = swap_depth(replay->context, saved->depth);
    RELEASE(saved->depth);
    if (saved->has_blend)
        saved->blend = swap_blend(replay->context, saved->blend);
    RELEASE(saved->blend);
    *saved = (struct saved_states){0};
}

static bool check_states(struct edits edits, struct error *error)
{
    for (const struct edit *edit = edits.all; edit < edits.all + edits.count; edit++) {
        if (edit->kind != EDIT_STATE)
            continue;
        if (edit->subject == EDIT_STATE_CULL && edit->values[0] == CULL_BOTH)
            return FAIL(error, ERROR_BAD_EDIT,
                        "Direct3D cannot cull both faces. To leave a draw out, use `--edit skip`.");
        if (edit->subject == EDIT_STATE_POLYGON_MODE && edit->values[0] == POLYGON_POINT)
            return FAIL(error, ERROR_BAD_EDIT,
                        "Direct3D has no polygon mode `point`, but only `fill` and `line`.");
    }
    return true;
}

bool edit_set(struct replay *replay, struct edits edits)
{
    static const struct editor editor = {enter, leave};
    execute_forget(replay);
    replay->editor = NULL;
    replay->has_pins = false;
    forget(plan_of(replay));
    struct plan *plan = plan_of(replay);
    plan->edits = edits;
    bool worked =
        check_states(edits, replay->error) && shaders_replace(plan) && constants_check(plan);
    execute_forget(replay);
    replay->editor = worked && edits.count ? &editor : NULL;
    if (worked && shaders_try(plan))
        return true;
    execute_forget(replay);
    replay->editor = NULL;
    forget(plan);
    return false;
}
