#include "replay/d3d/predicates.h"

#include "replay/d3d/execute.h"

static void begin(struct object *predicate)
{
    ID3D11DeviceContext_Begin(predicate->device->own.context, predicate->made);
    predicate->is_open = true;
    predicate->is_inverted = false;
}

static void end(struct object *predicate)
{
    if (!predicate->is_open)
        return;
    ID3D11DeviceContext_End(predicate->device->own.context, predicate->made);
    predicate->is_open = false;
    predicate->has_result = true;
}

// With nothing drawn, the runtime's says FALSE.
static void give_result(struct object *predicate, bool result)
{
    begin(predicate);
    end(predicate);
    predicate->is_inverted = result;
}

bool predicates_follow(struct replay *replay, const struct step *step)
{
    // All three calls have the query in this place.
    const struct dsD3DPredicate *given = step->given;
    struct object *query = step_object(replay, given->predicate);
    bool begins = step->method == METHOD_ID3D11DeviceContext_Begin;
    if (!query || query->kind != OBJECT_QUERY)
        return replay->capture->incomplete.count || replay_damaged(replay, "it names no query");
    if (step->method != METHOD_dsD3DPredicate && query->is_counting != begins &&
        query->query.Query != D3D11_QUERY_TIMESTAMP_DISJOINT) {
        query->is_counting = begins;
        replay->open_queries += begins ? 1 : UINT32_MAX;
    }
    if (!object_is_predicate(query) || replay->pinning == PINS_HELD)
        return true;
    if (!objects_make(replay, query))
        return false;
    if (step->method == METHOD_dsD3DPredicate)
        give_result(query, given->value);
    else if (begins)
        begin(query);
    else
        end(query);
    return true;
}

bool predicates_set(struct replay *replay, const struct step *step)
{
    struct ID3D11DeviceContext_SetPredication *arguments = step_arguments(replay, step);
    if (!arguments)
        return false;
    struct object *predicate = objects_of(replay, arguments->pPredicate);
    if (predicate && replay->pinning == PINS_NOTED) {
        // Wine gives a count of samples in the place of a BOOL.
        UINT64 result = 0;
        UINT size = ID3D11Predicate_GetDataSize(arguments->pPredicate);
        if (predicate->has_result && !predicate->is_open &&
            !execute_await(replay, predicate->made, &result, MINIMUM(size, sizeof(result))))
            return false;
        map_set(&replay->pins, (uintptr_t)step, map_number(result || predicate->is_inverted));
    } else if (predicate && replay->pinning == PINS_HELD) {
        give_result(predicate, map_get(&replay->pins, (uintptr_t)step) == map_number(true));
    }
    if (predicate && predicate->is_inverted)
        arguments->PredicateValue = !arguments->PredicateValue;
    method_invoke(step->method, arguments);
    return true;
}

bool predicates_end(struct replay *replay)
{
    bool were_open = false;
    VECTOR_EACH(query, &replay->queries) {
        were_open |= (*query)->is_open;
        end(*query);
    }
    return were_open;
}

void predicates_reset(struct replay *replay)
{
    predicates_end(replay);
    VECTOR_EACH(query, &replay->queries)
        (*query)->is_counting = (*query)->is_inverted = (*query)->has_result = false;
    replay->open_queries = 0;
}
