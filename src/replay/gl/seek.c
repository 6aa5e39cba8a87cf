#include "replay/gl/seek.h"

#include "capture/event.h"
#include "replay/gl/context.h"
#include "replay/gl/execute.h"
#include "replay/gl/mapped.h"
#include "replay/gl/primitives.h"
#include "replay/gl/reset.h"
#include "replay/gl/script.h"
#include "replay/gl/stroke.h"

static bool is_past(const struct replay *replay, size_t position)
{
    return replay->position > position || (replay->position == position && replay->lists.is_open);
}

// A frame may upload all of a program's resources, and the driver has its own copy of each. No
// client array is waiting for its draw once a call that the program made has run.
static void drop_upload(struct replay *replay, const struct call *stored)
{
    enum {
        LARGE_BYTES = 64 << 10,
        KEPT_BYTES = 32 << 20
    };
    if (replay->is_timed || stored->action || stored->flags & CALL_HIDDEN)
        return;
    for (unsigned i = 0; i < stored->signature->parameter_count; i++)
        if (stored->arguments[i].form == FORM_CONTENT && stored->arguments[i].size >= LARGE_BYTES)
            capture_keep_contents(replay->capture, KEPT_BYTES);
}

static bool run_until(struct replay *replay, size_t end)
{
    const struct capture *capture = replay->capture;
    if (!stroke_hide(replay) || (is_past(replay, end) && !reset_to_reach(replay, end)))
        return false;
    size_t next = replay->position;
    replay->position = SIZE_MAX;
    for (; next < end; next++) {
        // Hidden calls belong to the event after them.
        if (!replay->event || (replay->event < capture->events.count &&
                               capture->events.items[replay->event - 1] < next))
            replay->progress->event = ++replay->event;
        if ((replay->has_doubts && !mapped_before(replay, next)) ||
            !execute_stored(replay, &capture->calls.items[next]))
            return false;
        drop_upload(replay, &capture->calls.items[next]);
        replay->lists.is_open = false;
    }
    replay->position = end;
    return true;
}

bool seek_through(struct replay *replay, uint64_t event)
{
    return run_until(replay, replay->capture->events.items[event - 1] + 1);
}

bool seek_until_next(struct replay *replay, uint64_t event)
{
    const struct capture *capture = replay->capture;
    return run_until(replay, event < capture->events.count ? capture->events.items[event]
                                                           : capture->calls.count);
}

bool seek_end(struct replay *replay, bool resume)
{
    if (!resume && is_past(replay, 0))
        replay->position = SIZE_MAX;
    return run_until(replay, replay->capture->calls.count);
}

static size_t position_before(struct replay *replay, uint64_t event)
{
    return replay->capture->events.items[primitives_start(replay, event) - 1];
}

bool seek_must_reset(struct replay *replay, uint64_t event)
{
    return is_past(replay, position_before(replay, event));
}

static bool enter_context_of(struct replay *replay, uint64_t event)
{
    struct context *context =
        map_get(&replay->contexts, event_call(replay->capture, event)->context);
    return !context || context_enter(replay, context);
}

bool seek_before(struct replay *replay, uint64_t event)
{
    execute_expect_vagueness(replay);
    return run_until(replay, position_before(replay, event)) && enter_context_of(replay, event);
}

// Nothing can be asked of a context while a primitive or a list is open.
static void close_context(struct replay *replay)
{
    struct context *context = replay->context;
    if (context && context_close(context)) {
        stroke_abandon(context);
        replay->position = SIZE_MAX;
    }
}

bool seek_has_parts(struct replay *replay, uint64_t event)
{
    const struct call *call = event_call(replay->capture, event);
    enum command_id id = script_id(replay, call);
    return (id == COMMAND_glCallList || id == COMMAND_glCallLists) && call->action &&
           map_get(&replay->contexts, call->context) &&
           !execute_is_skipped(call, &command_table[id]) &&
           primitives_start(replay, event) == event && primitives_end(replay, event) == event;
}

static uint64_t step_of(const struct list_run *lists, struct moment moment, uint64_t part)
{
    if (part >= PART_FIRST)
        part = part == PART_FIRST ? lists->first_drawing : lists->last_drawing ?: lists->parts;
    return 2 * MAXIMUM(part, 1) - (bool)moment.is_before;
}

bool seek_into_lists(struct replay *replay, struct moment moment, uint64_t part)
{
    struct list_run *lists = &replay->lists;
    const struct call *stored = event_call(replay->capture, moment.event);
    bool goes_on = lists->is_open && replay->position == position_before(replay, moment.event) &&
                   lists->step <= step_of(lists, moment, part);
    execute_expect_vagueness(replay);
    if (!(goes_on ? stroke_hide(replay) && enter_context_of(replay, moment.event)
                  : seek_before(replay, moment.event)))
        return false;
    close_context(replay);

    struct argument arguments[CALL_ARGUMENT_LIMIT];
    struct call call;
    size_t position = replay->position;
    replay->position = SIZE_MAX;
    replay->progress->event = replay->event = moment.event;
    if (!script_call(replay, stored, &call, arguments) || !stroke_open_lists(replay, &call))
        return false;
    lists->halt = step_of(lists, moment, part);
    bool worked = execute_stored(replay, stored);
    lists->halt = 0;
    replay->position = worked ? position : SIZE_MAX;
    return worked;
}

bool seek_part(struct replay *replay, struct moment moment, uint64_t part)
{
    execute_expect_vagueness(replay);
    if (!(part && seek_has_parts(replay, moment.event) ? seek_into_lists(replay, moment, part)
          : moment.is_before
              ? seek_before(replay, moment.event)
              : seek_through(replay, moment.event) && enter_context_of(replay, moment.event)))
        return false;
    close_context(replay);
    if (replay->context)
        stroke_show(replay, moment.event);
    return true;
}

bool seek_moment(struct replay *replay, struct moment moment)
{
    return seek_part(replay, moment, 0);
}
