#include "replay/d3d/script.h"

#include "replay/d3d/contents.h"
#include "replay/d3d/definitions.h"
#include "replay/d3d/lifetimes.h"
#include "replay/d3d/step.h"

static bool find_methods(struct replay *replay)
{
    const struct capture *capture = replay->capture;
    replay->methods =
        arena_allocate(&replay->arena, capture->signatures.count * sizeof(*replay->methods));
    VECTOR_EACH(signature, &capture->signatures) {
        enum method_id id = method_named(signature->name);
        if (id == METHOD_COUNT || !shape_fits(method_table[id].shape, signature))
            return FAIL(replay->error, ERROR_CAPTURE_TOO_NEW,
                        "The capture has a call to %s, which this Drawscope does not know in that "
                        "form. Use the version that made it, %s.",
                        signature->name, capture_property(capture, "drawscope"));
        replay->methods[signature - capture->signatures.items] = id;
    }
    return true;
}

// A call that failed or only asked something is never made again, so it may hold anything.
static bool is_needed(const struct step *step)
{
    uint16_t flags = method_table[step->method].flags;
    return flags & METHOD_PSEUDO || step_is_row(step) ||
           (flags & (METHOD_DEFINES | METHOD_COMMAND) && !step->call->error);
}

static bool add_step(struct replay *replay, step_list *steps, struct step step)
{
    replay->progress->steps++;
    replay->step = &step;
    step.given = step_decode(replay, &step, false);
    bool is_sound = step.given || !is_needed(&step);
    // A present that only tests, or that fails, is no action.
    enum action action = method_table[step.method].action;
    if (step.call->action != action && step_is_event(&step) &&
        (step.call->action || action != ACTION_PRESENT))
        is_sound = replay_damaged(replay, "the call is given as another kind of action");
    replay->step = NULL;
    step_tidy(replay);
    VECTOR_PUSH(steps, step);
    return is_sound;
}

static bool add_steps(struct replay *replay)
{
    const struct capture *capture = replay->capture;
    replay->event_steps =
        arena_allocate(&replay->arena, (capture->events.count + 1) * sizeof(size_t));
    VECTOR_EACH(call, &capture->prologue)
        if (!add_step(replay, &replay->prologue, (struct step){.call = call}))
            return false;
    uint64_t event = 0;
    size_t rows = 0;
    VECTOR_EACH(call, &capture->calls) {
        struct step step = {.call = call};
        if (step_is_event(&step))
            replay->event_steps[++event] = replay->steps.count;
        step.event = event;
        step.row = step_is_row(&step) ? rows++ : 0;
        if (!add_step(replay, &replay->steps, step))
            return false;
    }
    return true;
}

// The next DrawAuto is made as the Draw that it was.
static void count_streamed(struct replay *replay, struct step *step,
                           const struct dsD3DStreamed *given)
{
    struct ID3D11DeviceContext_Draw *draw = arena_allocate(&replay->arena, sizeof(*draw));
    draw->This = ((const struct ID3D11DeviceContext_DrawAuto *)step->given)->This;
    draw->VertexCount = given->vertices;
    step->method = METHOD_ID3D11DeviceContext_Draw;
    step->given = draw;
}

// What is known as the steps are gone through.
struct placing {
    size_t depth; // of command lists
    struct object *list_device;
    const struct dsD3DStreamed *streamed;
};

static bool place_command(struct replay *replay, struct step *step, struct placing *placing)
{
    const struct object *context = step_object(replay, *(void *const *)step->given);
    // In Direct3D 10 it is a device, a query or a resource.
    bool is_immediate = context && (context->kind != OBJECT_CONTEXT || context->is_immediate);
    step->is_listed = !is_immediate && placing->depth;
    step->device = is_immediate ? context->device : step->is_listed ? placing->list_device : NULL;
    if (step->method == METHOD_ID3D11DeviceContext_ExecuteCommandList && placing->depth)
        placing->depth = is_immediate ? 0 : placing->depth - 1;
    if (step->method == METHOD_ID3D11DeviceContext_DrawAuto && placing->streamed) {
        count_streamed(replay, step, placing->streamed);
        placing->streamed = NULL;
    }
    return step->device || (!step_is_row(step) && (context || replay->capture->incomplete.count)) ||
           replay_damaged(replay, "its context is not defined");
}

// Finds the device that a step runs on. Each of our own that has one names its object first.
static bool place_step(struct replay *replay, struct step *step, struct placing *placing)
{
    const struct method *method = &method_table[step->method];
    const struct object *named = NULL;
    switch (step->method) {
    case METHOD_dsD3DStreamed:
        placing->streamed = step->given;
        return true;
    case METHOD_dsD3DWritten:
        named = step_object(replay, ((const struct dsD3DWritten *)step->given)->resource);
        break;
    case METHOD_dsD3DCommandList:
    case METHOD_dsD3DContents:
    case METHOD_dsD3DPredicate:
    case METHOD_dsD3DPresented:
        named = step_object(replay, *(void *const *)step->given);
        break;
    default:
        if (step->given && method->flags & METHOD_COMMAND &&
            interface_extends(method->owner, INTERFACE_ID3D11DeviceContext))
            return place_command(replay, step, placing);
        return true;
    }
    step->device = named ? named->device : NULL;
    if (step->method == METHOD_dsD3DCommandList && step->device) {
        placing->depth++;
        placing->list_device = step->device;
    }
    return step->device || replay->capture->incomplete.count ||
           replay_damaged(replay, "its object is not defined");
}

static bool place_steps(struct replay *replay, step_list *steps)
{
    struct placing placing = {0};
    VECTOR_EACH(step, steps) {
        replay->step = step;
        if (!place_step(replay, step, &placing))
            return false;
        if (!replay->first_device && step_is_row(step))
            replay->first_device = step->device;
    }
    replay->step = NULL;
    return true;
}

bool script_load(struct replay *replay)
{
    measurement_list_rows(replay->capture, &replay->rows);
    if (!find_methods(replay) || !add_steps(replay) || !definitions_read(replay) ||
        !place_steps(replay, &replay->prologue) || !place_steps(replay, &replay->steps))
        return false;
    if (!replay->devices.count)
        return FAIL(replay->error, ERROR_REPLAY_FAILED,
                    "The capture has no Direct3D device, so there is nothing to replay.");
    replay->first_device = replay->first_device ?: replay->devices.items[replay->devices.count - 1];
    lifetimes_find(replay);
    return true;
}

void script_release(struct replay *replay)
{
    MAP_EACH(entry, &replay->objects) {
        struct object *object = entry->value;
        if (object->kind == OBJECT_SHADER)
            VECTOR_RELEASE(&object->shader.includes);
        if (object->contents) {
            VECTOR_RELEASE(&object->contents->first);
            VECTOR_RELEASE(&object->contents->views);
        }
    }
    map_release(&replay->objects);
    map_release(&replay->by_interface);
    map_release(&replay->pins);
    VECTOR_RELEASE(&replay->devices);
    VECTOR_RELEASE(&replay->queries);
    VECTOR_RELEASE(&replay->counted_views);
    VECTOR_RELEASE(&replay->doomed);
    VECTOR_RELEASE(&replay->exposed);
    VECTOR_RELEASE(&replay->changed);
    VECTOR_RELEASE(&replay->prologue);
    VECTOR_RELEASE(&replay->steps);
    VECTOR_RELEASE(&replay->rows);
    arena_release(&replay->scratch);
    arena_release(&replay->arena);
}
