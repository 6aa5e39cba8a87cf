// A step's call, as the generated structure of the arguments of `step->method`.
#pragma once

#include "replay/d3d/state.h"

// The event must exist.
static inline const struct step *step_of(const struct replay *replay, uint64_t event)
{
    return &replay->steps.items[replay->event_steps[event]];
}

static inline bool step_is_event(const struct step *step)
{
    return !(step->call->flags & CALL_HIDDEN);
}

// Whether it is an action, and no present.
static inline bool step_is_row(const struct step *step)
{
    return step_is_event(step) && step->call->action && step->call->action != ACTION_PRESENT;
}

// With each interface pointer holding its object's id, which needs no runtime; see `step_object`.
// NULL with the error set if the capture is damaged. One with bulk data lives until the next step.
const void *step_given(struct replay *replay, const struct step *step);

// The object that such a pointer stands for, or NULL.
static inline struct object *step_object(const struct replay *replay, const void *given)
{
    return objects_find(replay, (uintptr_t)given);
}

// With the runtime's own pointers, and the immediate context as `This`. The objects are made, and
// each is of the right kind. It is a copy that the caller may change, and lives until the next
// step.
void *step_arguments(struct replay *replay, const struct step *step);

// How many numbers an indirect call reads from its buffer, or 0 for any other call.
static inline unsigned step_indirect_words(const struct step *step)
{
    return step->method == METHOD_ID3D11DeviceContext_DispatchIndirect               ? 3
           : step->method == METHOD_ID3D11DeviceContext_DrawInstancedIndirect        ? 4
           : step->method == METHOD_ID3D11DeviceContext_DrawIndexedInstancedIndirect ? 5
                                                                                     : 0;
}

// What a draw or a dispatch is told to do, whichever method it is.
struct step_work {
    bool is_indexed, is_indirect;
    bool is_automatic; // DrawAuto, whose count the runtime does not tell
    uint32_t count;    // of vertices or indices, in each instance
    uint32_t instances, first, first_instance;
    int32_t base_vertex;
    uint32_t groups[3];
};

// An indirect one's numbers are read from its buffer, so the replay must stand just before it.
bool step_work(struct replay *replay, const struct step *step, struct step_work *work);

// For script.c: finds the step's method, and gives what `step_given` will. Unless bulk data is
// wanted, that is left unread, and the result lives as long as the replay.
const void *step_decode(struct replay *replay, struct step *step, bool wants_bulk);
// Ends the life of all that lives until the next step.
void step_tidy(struct replay *replay);
