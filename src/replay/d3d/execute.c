#include "replay/d3d/execute.h"

#include "counters/d3d/finisher.h"
#include "replay/d3d/contents.h"
#include "replay/d3d/issue.h"
#include "replay/d3d/predicates.h"

enum {
    // Resources that the program has destroyed are kept for the next replay, up to this much.
    ENDED_BYTES_LIMIT = 256 << 20
};

static bool use_device(struct replay *replay, struct object *device)
{
    if (!objects_make(replay, device))
        return false;
    replay->current_device = device;
    replay->device = device->made;
    replay->context = device->own.context;
    return true;
}

static void leave_edits(struct replay *replay)
{
    const struct step *entered = replay->position.entered;
    replay->position.entered = NULL;
    replay->is_skipped = false;
    if (entered && replay->editor)
        replay->editor->leave(replay, entered);
}

static void free_ended(struct replay *replay, uint64_t event)
{
    struct position *position = &replay->position;
    for (; position->doomed < replay->doomed.count; position->doomed++) {
        struct object *resource = replay->doomed.items[position->doomed];
        if (resource->deleted_at >= event)
            break;
        position->ended_bytes += resource->made ? resource_shape_size(&resource->storage) : 0;
        if (position->ended_bytes > ENDED_BYTES_LIMIT)
            objects_unmake(replay, resource);
    }
}

// Does all that comes before a step's call.
static bool approach(struct replay *replay, const struct step *step)
{
    leave_edits(replay);
    step_tidy(replay);
    replay->step = step;
    replay->progress->steps++;
    replay->progress->event = step->event;
    free_ended(replay, step->event);
    if (step->device && !use_device(replay, step->device))
        return false;
    if (!step_is_row(step))
        return true;
    // The driver runs an action some time after its call, so a failure there seems a later event's.
    replay->progress->is_vague = !replay->progress->is_careful;
    if (!step_arguments(replay, step))
        return false;
    replay->position.entered = replay->editor ? step : NULL;
    return !replay->editor || replay->editor->enter(replay, step, &replay->is_skipped);
}

static bool approach_next(struct replay *replay)
{
    struct position *position = &replay->position;
    position->is_approached =
        position->is_approached || approach(replay, &replay->steps.items[position->next]);
    return position->is_approached;
}

static bool make_call(struct replay *replay, const struct step *step, struct visitor *visitor)
{
    bool is_row = step_is_row(step);
    if (replay->is_skipped || (visitor->is_dry && !issue_only_sets_state(step)))
        return true;
    if (is_row && visitor->instead) {
        contents_note_work(replay);
        return visitor->instead(visitor, replay, step);
    }
    return !issue_is_wanted(replay, step) ||
           (issue_step(replay, step) &&
            (!is_row || !replay->progress->is_careful || execute_finish(replay)));
}

static bool run_next(struct replay *replay, struct visitor *visitor)
{
    const struct step *step = &replay->steps.items[replay->position.next];
    bool is_visited = visitor->only_actions ? step_is_row(step) : step_is_event(step);
    if (!approach_next(replay) ||
        (is_visited && visitor->before && !visitor->before(visitor, replay, step)) ||
        !make_call(replay, step, visitor))
        return false;
    replay->position.next++;
    replay->position.is_approached = false;
    return !is_visited || !visitor->after || visitor->after(visitor, replay, step);
}

static bool settle(struct replay *replay, bool worked)
{
    if (!worked)
        execute_spoil(replay);
    return worked;
}

static bool run_to(struct replay *replay, size_t end, struct visitor *visitor)
{
    while (replay->position.next < end && !visitor->is_done)
        if (!run_next(replay, visitor))
            return settle(replay, false);
    return true;
}

// The prologue has a call for the counter of each view that was there when the capture began.
static void zero_counters(struct replay *replay)
{
    VECTOR_EACH(view, &replay->counted_views) {
        ID3D11UnorderedAccessView *made = (*view)->made;
        if (made)
            ID3D11DeviceContext_CSSetUnorderedAccessViews((*view)->device->own.context, 0, 1, &made,
                                                          &(UINT){0});
    }
}

static void clear_devices(struct replay *replay)
{
    VECTOR_EACH(device, &replay->devices)
        if ((*device)->made)
            ID3D11DeviceContext_ClearState((*device)->own.context);
}

// Wine ends stream output only at the next draw, and until then every dispatch fails. With no
// shaders and no targets, this one does nothing else.
static void end_streams(struct replay *replay)
{
    VECTOR_EACH(device, &replay->devices) {
        struct object_device *own = &(*device)->own;
        if (!own->has_streamed)
            continue;
        ID3D11DeviceContext_IASetPrimitiveTopology(own->context,
                                                   D3D11_PRIMITIVE_TOPOLOGY_POINTLIST);
        ID3D11DeviceContext_Draw(own->context, 1, 0);
        ID3D11DeviceContext_ClearState(own->context);
        own->has_streamed = false;
    }
}

static bool run_prologue(struct replay *replay)
{
    VECTOR_EACH(step, &replay->prologue) {
        if (step->method == METHOD_dsD3DContents || !issue_is_wanted(replay, step))
            continue;
        step_tidy(replay);
        replay->step = step;
        replay->progress->steps++;
        if (!use_device(replay, step->device) || !issue_step(replay, step))
            return false;
    }
    replay->step = NULL;
    return true;
}

bool execute_reset(struct replay *replay)
{
    leave_edits(replay);
    issue_reset(replay);
    predicates_reset(replay);
    replay->position = (struct position){0};
    replay->step = NULL;
    replay->progress->event = 0;
    replay->progress->is_vague = false;
    zero_counters(replay);
    clear_devices(replay);
    end_streams(replay);
    bool worked =
        contents_reset(replay) && run_prologue(replay) && use_device(replay, replay->first_device);
    // A measurement's own way with predicates leaves them other than a seek needs them.
    replay->position.is_known = worked && replay->pinning != PINS_HELD;
    return worked;
}

// How many steps have been run at a moment.
static size_t steps_before(const struct replay *replay, struct moment moment)
{
    return moment.event ? replay->event_steps[moment.event] + !moment.is_before : 0;
}

static bool can_reach(const struct replay *replay, struct moment moment)
{
    const struct position *position = &replay->position;
    size_t end = steps_before(replay, moment);
    return position->is_known && replay->pinning == PINS_OFF &&
           (position->next < end ||
            (position->next == end &&
             (!position->is_approached || (moment.event && moment.is_before))));
}

static bool seek(struct replay *replay, struct moment moment, bool is_dry)
{
    if (!can_reach(replay, moment) && !execute_reset(replay))
        return false;
    replay->position.is_known &= !is_dry;
    return run_to(replay, steps_before(replay, moment), &(struct visitor){.is_dry = is_dry}) &&
           (!moment.event || !moment.is_before || settle(replay, approach_next(replay)));
}

bool execute_seek(struct replay *replay, struct moment moment)
{
    return seek(replay, moment, false);
}

bool execute_walk(struct replay *replay, uint64_t first, uint64_t last, struct visitor *visitor)
{
    uint64_t events = replay->capture->events.count;
    struct visitor none = {0};
    visitor = visitor ?: &none;
    if (!seek(replay, (struct moment){MINIMUM(first, events), first <= events}, visitor->is_dry))
        return false;
    replay->position.is_known &= !visitor->instead;
    return run_to(replay,
                  last > events ? replay->steps.count
                                : steps_before(replay, (struct moment){.event = last}),
                  visitor);
}

bool execute_all(struct replay *replay)
{
    return execute_walk(replay, 0, UINT64_MAX, NULL);
}

bool execute_again(struct replay *replay, const struct step *step)
{
    replay->progress->steps++;
    return !issue_is_wanted(replay, step) || issue_step(replay, step);
}

void execute_spoil(struct replay *replay)
{
    contents_note_work(replay);
    replay->position.is_known = false;
}

void execute_spoil_resource(struct replay *replay, struct object *resource)
{
    contents_expose(replay, resource);
    execute_spoil(replay);
}

void execute_forget(struct replay *replay)
{
    leave_edits(replay);
    replay->position.is_known = replay->has_pins = false;
}

void execute_end_predicates(struct replay *replay)
{
    if (predicates_end(replay))
        execute_spoil(replay);
}

// The supervisor's watchdog ends a wait that is too long.
bool execute_finish(struct replay *replay)
{
    HRESULT result = d3d_finisher_wait(replay->current_device->own.finisher, UINT32_MAX);
    return replay_check(replay, result, "waiting for the device");
}

bool execute_await(struct replay *replay, ID3D11Query *query, void *result, UINT size)
{
    HRESULT status = S_FALSE;
    for (bool is_first = true; status == S_FALSE; is_first = false) {
        if (!is_first && !execute_finish(replay))
            return false;
        status = ID3D11DeviceContext_GetData(replay->context, (ID3D11Asynchronous *)query, result,
                                             size, 0);
    }
    return replay_check(replay, status, "reading a query");
}

void execute_release(struct replay *replay)
{
    execute_forget(replay);
    issue_reset(replay);
    clear_devices(replay);
    ARRAY_EACH(annex, replay->annexes) {
        if (annex->data && annex->release)
            annex->release(annex->data);
        free(annex->data);
    }
    MAP_EACH(entry, &replay->objects)
        if (((struct object *)entry->value)->kind != OBJECT_DEVICE)
            objects_unmake(replay, entry->value);
    VECTOR_EACH(device, &replay->devices)
        objects_unmake(replay, *device);
}
