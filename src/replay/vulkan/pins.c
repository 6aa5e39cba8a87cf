#include "replay/vulkan/pins.h"

#include "replay/vulkan/execute.h"
#include "replay/vulkan/make.h"
#include "replay/vulkan/queries.h"
#include "replay/vulkan/scope.h"
#include "vulkan/operands.h"

enum {
    UPDATE_LIMIT = 65536 // of vkCmdUpdateBuffer
};

static bool note_all(struct replay *replay)
{
    VECTOR_EACH(step, &replay->steps)
        if (step->id == COMMAND_vkCmdCopyQueryPoolResults)
            return execute_reset(replay, PACE_STOPPABLE) && execute_through(replay, UINT64_MAX);
    return true;
}

bool pins_hold(struct replay *replay)
{
    return pinning_hold(&replay->pinning, &replay->has_pins, note_all, replay);
}

void pins_release(struct replay *replay)
{
    MAP_EACH(entry, &replay->pins)
        free(entry->value);
    map_release(&replay->pins);
}

static bool note(struct replay *replay, struct object *buffer, struct range range)
{
    free(map_remove(&replay->pins, replay->event));
    void *bytes = calloc(range.end - range.start, 1);
    if (!bytes)
        return FAIL(replay->error, ERROR_LIMIT, "There is not enough memory for query results.");
    map_set(&replay->pins, replay->event, bytes);
    return scope_finish(replay) &&
           replay_check(replay,
                        transfer_read_buffer(replay->device->transfer, HANDLE(VkBuffer, buffer),
                                             range.start, range.end - range.start, bytes),
                        "reading query results") &&
           scope_take_up(replay);
}

bool pins_copy(struct replay *replay, const struct vkCmdCopyQueryPoolResults *given)
{
    struct range range = operands_query_results(given);
    const char *bytes = map_get(&replay->pins, replay->event);
    if (replay->pinning != PINS_HELD || !bytes)
        return queries_copy(replay, given) &&
               (replay->pinning != PINS_NOTED || range.start == range.end ||
                note(replay, OBJECT(given->dstBuffer), range));
    if (!make_object(replay, OBJECT(given->dstBuffer)))
        return false;
    for (uint64_t at = range.start; at < range.end; at += UPDATE_LIMIT)
        replay->device->call.vkCmdUpdateBuffer(
            replay->device->commands, HANDLE(VkBuffer, OBJECT(given->dstBuffer)), at,
            MINIMUM(range.end - at, UPDATE_LIMIT), bytes + (at - range.start));
    return true;
}
