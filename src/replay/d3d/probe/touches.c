#include "d3d/methods.h"
#include "replay/d3d/probe/probe.h"
#include "replay/d3d/probe/rehearsal.h"
#include "replay/d3d/uses.h"
#include "replay/touch.h"

struct candidate {
    struct touch touch;
    ID3D11Query *query; // that says whether it holds; NULL if it surely does
    bool is_layered;
};

struct toucher {
    struct visitor visitor;
    const struct touches_question *question;
    use_list uses;
    VECTOR(struct candidate) pending, found;
    struct object *device; // of the pending queries
};

static void stand_on(struct replay *replay, struct object *device)
{
    replay->current_device = device;
    replay->context = device->own.context;
}

static bool settle(struct replay *replay, struct toucher *toucher)
{
    struct object *current = replay->current_device;
    bool worked = true;
    if (toucher->device)
        stand_on(replay, toucher->device);
    VECTOR_EACH(candidate, &toucher->pending) {
        UINT64 passed = 1;
        if (candidate->query)
            worked = worked && execute_await(replay, candidate->query, &passed, sizeof(passed));
        RELEASE(candidate->query);
        if (worked && passed)
            VECTOR_PUSH(&toucher->found, *candidate);
    }
    if (toucher->device)
        stand_on(replay, current);
    toucher->pending.count = 0;
    return worked;
}

// With every test off and no colour written, the true targets can serve.
static bool try_draw(struct replay *replay, struct toucher *toucher, const struct step *step,
                     struct candidate candidate)
{
    const struct touches_question *question = toucher->question;
    if (toucher->pending.count >= TOUCH_PENDING_LIMIT && !settle(replay, toucher))
        return false;
    struct rehearsal *rehearsal = rehearsal_begin(replay, step);
    if (!rehearsal)
        return false;
    candidate.is_layered = rehearsal_is_layered(rehearsal);
    D3D11_QUERY_DESC occlusion = {.Query = D3D11_QUERY_OCCLUSION};
    bool worked =
        (candidate.touch.layer && !candidate.is_layered) ||
        replay_check(replay, ID3D11Device_CreateQuery(replay->device, &occlusion, &candidate.query),
                     "making a query");
    if (candidate.query) {
        struct performance performance = {PROBE_ALL_PASS,
                                          {question->x, question->y, 1, 1},
                                          .tests = rehearsal_tests(rehearsal, PROBE_ALL_PASS)};
        ID3D11DeviceContext_Begin(replay->context, (ID3D11Asynchronous *)candidate.query);
        worked = rehearsal_perform(rehearsal, &performance);
        ID3D11DeviceContext_End(replay->context, (ID3D11Asynchronous *)candidate.query);
        toucher->device = replay->current_device;
        VECTOR_PUSH(&toucher->pending, candidate);
    }
    rehearsal_end(rehearsal);
    return worked;
}

static bool holds_pixel(const struct object_use *use, const struct touches_question *question)
{
    return use_has_picture(use, question->place) &&
           (!use->has_box || (question->x >= use->box.left && question->x < use->box.right &&
                              question->y >= use->box.top && question->y < use->box.bottom));
}

static bool is_target(const struct object_use *use, uint64_t aspect)
{
    return use->role == (aspect == ASPECT_DEPTH     ? USE_DEPTH_TARGET
                         : aspect == ASPECT_STENCIL ? USE_STENCIL_TARGET
                                                    : USE_COLOR_TARGET);
}

static bool clears_aspect(struct replay *replay, const struct step *step, uint64_t aspect)
{
    if (step->method != METHOD_ID3D11DeviceContext_ClearDepthStencilView)
        return true;
    const struct ID3D11DeviceContext_ClearDepthStencilView *clear = step_given(replay, step);
    return clear &&
           clear->ClearFlags & (aspect == ASPECT_STENCIL ? D3D11_CLEAR_STENCIL : D3D11_CLEAR_DEPTH);
}

static bool visit(struct visitor *visitor, struct replay *replay, const struct step *step)
{
    struct toucher *toucher = (struct toucher *)visitor;
    const struct touches_question *question = toucher->question;
    enum action action = step->call->action;
    struct candidate candidate = {.touch = {step->event, .kind = TOUCH_OTHER}};
    bool is_touched = false;
    if (action == ACTION_PRESENT || (action && replay->is_skipped))
        return true;
    if (!uses_list(replay, step, &toucher->uses))
        return false;
    VECTOR_EACH(use, &toucher->uses) {
        if (!holds_pixel(use, question))
            continue;
        if (is_target(use, question->aspect)) {
            candidate.touch.kind = TOUCH_DRAW;
            candidate.touch.attachment = use->role == USE_COLOR_TARGET ? use->slot : 0;
            candidate.touch.layer = question->place.layer - use->first_layer;
            return try_draw(replay, toucher, step, candidate);
        }
        if (!(use->access & USE_WRITES) || use->role == USE_DEPTH_TARGET ||
            use->role == USE_STENCIL_TARGET)
            continue;
        is_touched = use->role != USE_CLEAR || clears_aspect(replay, step, question->aspect);
        candidate.touch.kind = use->role == USE_CLEAR ? TOUCH_CLEAR : TOUCH_OTHER;
        candidate.touch.is_certain =
            action != ACTION_DRAW && action != ACTION_DISPATCH && use->role != USE_DISCARD;
    }
    if (is_touched)
        VECTOR_PUSH(&toucher->pending, candidate);
    return true;
}

bool touches_answer(struct replay *replay, const void *question, struct answer *answer)
{
    const struct touches_question *asked = question;
    struct toucher toucher = {{.before = visit}, .question = asked};
    bool worked = rehearsal_walk(replay, 1, asked->last_event, &toucher.visitor);
    worked = worked && settle(replay, &toucher);
    VECTOR_EACH(candidate, &toucher.pending)
        RELEASE(candidate->query);
    VECTOR_EACH(found, &toucher.found)
        worked = worked &&
                 touch_add(replay, probe_answer, asked, &found->touch, found->is_layered, answer);
    VECTOR_RELEASE(&toucher.uses);
    VECTOR_RELEASE(&toucher.pending);
    VECTOR_RELEASE(&toucher.found);
    return worked;
}
