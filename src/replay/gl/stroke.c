#include "replay/gl/stroke.h"

#include "capture/event.h"
#include "replay/gl/context.h"
#include "replay/gl/edit/edit.h"
#include "replay/gl/primitives.h"

static bool is_between_strokes(const struct replay *replay)
{
    return replay->event && !replay->rehearses && !replay->context->in_primitive &&
           !replay->context->compiling_only;
}

bool stroke_takes_lists(const struct replay *replay, const struct call *call)
{
    return lists_are_called(call) && call->action && is_between_strokes(replay) &&
           (replay->lists.is_open || replay->list_visitor || edit_covers(replay, replay->event)) &&
           !primitives_is_open(replay);
}

bool stroke_before(struct replay *replay, const struct call *call)
{
    struct context *context = replay->context;
    if (replay->omitted && replay->omitted == replay->event &&
        command_of(call)->flags & COMMAND_DRAWS_ARRAYS && !context->compiling)
        return false;
    if (!replay->editing || call->flags & CALL_HIDDEN || !is_between_strokes(replay) ||
        stroke_takes_lists(replay, call))
        return true;
    uint64_t event = primitives_end(replay, replay->event);
    enum action action = event_call(replay->capture, event)->action;
    if (!action || !edit_covers(replay, event))
        return true;
    // The others are hidden and still made, since they also set state or go into a list.
    if (edit_skips(replay, event) && event == replay->event && !context->compiling &&
        !lists_are_called(call) && command_id_of(call) != COMMAND_glBitmap)
        return false;
    lists_suspend(context);
    context->edited.features = &context->features;
    edit_apply(replay, event, action, &context->edited);
    edit_hide_if_skipped(replay, event, &context->edited);
    return true;
}

void stroke_after(struct replay *replay)
{
    struct context *context = replay->context;
    if (!context->edited.undoings.count || replay->rehearses || primitives_is_open(replay))
        return;
    lists_suspend(context);
    overrides_undo(&context->edited);
}

void stroke_abandon(struct context *context)
{
    overrides_undo(&context->edited);
}

bool stroke_open_lists(struct replay *replay, const struct call *call)
{
    struct list_run *lists = &replay->lists;
    if (lists->is_open)
        return true;
    *lists = (struct list_run){.pieces = {lists->pieces.items, .capacity = lists->pieces.capacity}};
    if (!lists_expand(replay, call, &lists->pieces))
        return false;
    for (size_t at = 0, length; at < lists->pieces.count; at += length) {
        length = lists_run_length(&lists->pieces.items[at], lists->pieces.count - at);
        enum action action = lists_join(&lists->pieces.items[at], length).action;
        lists->parts += action != ACTION_NONE;
        if (action == ACTION_DRAW && !lists->first_drawing)
            lists->first_drawing = lists->parts;
        lists->last_drawing = action == ACTION_DRAW ? lists->parts : lists->last_drawing;
    }
    return lists->is_open = true;
}

const struct piece *stroke_next_run(const struct replay *replay, size_t *length)
{
    const struct list_run *lists = &replay->lists;
    const struct piece *run = lists->pieces.items + lists->next;
    *length = lists_run_length(run, lists->pieces.count - lists->next);
    return run;
}

static bool run_part(struct replay *replay, enum action action, const struct piece *run,
                     size_t length)
{
    struct overrides overrides = {.features = &replay->context->features};
    if (replay->list_visitor && !replay->list_visitor(replay, run, length))
        return false;
    if (action > ACTION_DRAW && edit_skips(replay, replay->event))
        return true;
    edit_apply(replay, replay->event, action, &overrides);
    edit_hide_if_skipped(replay, replay->event, &overrides);
    lists_call(run, length);
    overrides_undo(&overrides);
    return true;
}

bool stroke_run_lists(struct replay *replay, const struct call *call)
{
    struct list_run *lists = &replay->lists;
    if (!stroke_open_lists(replay, call))
        return false;
    while (lists->next < lists->pieces.count && !(lists->halt && lists->step >= lists->halt)) {
        size_t length;
        const struct piece *run = stroke_next_run(replay, &length);
        enum action action = lists_join(run, length).action;
        if (action && lists->step % 2 == 0) {
            lists->step++;
            continue;
        }
        if (!action)
            lists_call(run, length);
        else if (!run_part(replay, action, run, length))
            return false;
        lists->step += action != ACTION_NONE;
        lists->next += length;
    }
    lists->is_open = lists->halt;
    return true;
}

void stroke_show(struct replay *replay, uint64_t event)
{
    replay->shown_in = replay->context;
    replay->shown.features = &replay->context->features;
    edit_apply(replay, event, event_call(replay->capture, event)->action, &replay->shown);
}

bool stroke_hide(struct replay *replay)
{
    if (!replay->shown.undoings.count)
        return true;
    bool worked = context_enter(replay, replay->shown_in);
    overrides_undo(&replay->shown);
    return worked;
}
