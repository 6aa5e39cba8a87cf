#include "replay/gl/observer.h"

#include "capture/event.h"
#include "replay/gl/context.h"
#include "replay/gl/primitives.h"
#include "replay/gl/seek.h"

static bool finish(struct replay *replay, struct context *context)
{
    context->is_observed = false;
    return replay->observer->after(replay, context->observed_row);
}

bool observer_run(struct replay *replay, struct observer *observer)
{
    replay->observer = observer;
    replay->next_row = 0;
    bool worked = seek_end(replay, true);
    MAP_EACH(entry, &replay->contexts) {
        struct context *context = entry->value;
        if (worked && context->is_observed && (worked = context_enter(replay, context))) {
            context_close(context);
            worked = finish(replay, context);
        }
        context->is_observed = false;
    }
    replay->observer = NULL;
    replay->position = SIZE_MAX;
    return worked;
}

// The first action of this context from the present event on.
static size_t coming_row(struct replay *replay, uint32_t context)
{
    const replay_rows *rows = &replay->rows;
    while (replay->next_row < rows->count && rows->items[replay->next_row] < replay->event)
        replay->next_row++;
    size_t row = replay->next_row;
    while (row < rows->count && event_call(replay->capture, rows->items[row])->context != context)
        row++;
    return row;
}

bool observer_before(struct replay *replay, struct call *call)
{
    struct context *context = replay->context;
    bool acts =
        call->action ? call->action != ACTION_PRESENT : command_id_of(call) == COMMAND_glBegin;
    if (!acts || context->is_observed || context->in_primitive || context->compiling_only)
        return true;
    context->observed_row = coming_row(replay, call->context);
    context->is_observed = context->observed_row < replay->rows.count;
    return !context->is_observed || replay->observer->before(replay, context->observed_row, call);
}

bool observer_after(struct replay *replay, const struct call *call)
{
    struct context *context = replay->context;
    return !context->is_observed || !call->action || primitives_is_open(replay) ||
           finish(replay, context);
}
