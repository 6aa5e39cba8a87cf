#include "hooks/gl/live/attention.h"

#include <string.h>

#include "hooks/gl/dispatch.h"
#include "hooks/gl/list.h"
#include "hooks/gl/live/counters.h"
#include "hooks/gl/live/stain.h"

atomic_uint attention;

static uint32_t actions[ACTION_COUNT];
static bool was_counting; // since the frame began

void attention_set(unsigned wanted)
{
    if (atomic_exchange(&attention, wanted) != wanted)
        dispatch_fill_tables();
}

static bool calls_lists(enum command_id id)
{
    return id == COMMAND_glCallList || id == COMMAND_glCallLists;
}

void (*attention_entry(enum command_id id, void (*usual)(void)))(void)
{
    if (!attention)
        return usual;
    bool sees_actions = attention & (ATTENTION_ACTIONS | ATTENTION_WINDOW);
    if ((sees_actions && calls_lists(id)) || (attention & ATTENTION_WINDOW && stain_must_see(id)) ||
        (attention & ATTENTION_COUNTERS && counters_must_see(id)))
        return dispatch_wrappers.entries[id];
    // glBegin is no action, and has an entry only for the HUD's sake.
    if (!attention_counters.entries[id] ||
        !(command_table[id].action ? sees_actions : attention & ATTENTION_WINDOW))
        return usual;
    return attention_counters.entries[id];
}

static enum action action_of(const struct context *context, const struct call *call)
{
    if (!calls_lists(command_id_of(call)))
        return command_of(call)->action;
    dispatch_lock();
    enum action action = list_action(context, call);
    dispatch_unlock();
    return action;
}

void attention_before(struct context *context, const struct call *call)
{
    counters_before(context, call);
    if (context->list && !context->list_executes && !(command_of(call)->flags & COMMAND_NOT_LISTED))
        return;
    if (attention & ATTENTION_WINDOW)
        stain_before(context, call);
    if (attention & ATTENTION_ACTIONS)
        attention_count(context, action_of(context, call));
}

void attention_gather(struct context *context)
{
    for (int action = ACTION_NONE + 1; action < ACTION_COUNT; action++) {
        uint32_t count = atomic_load_explicit(&context->live.actions[action], memory_order_relaxed);
        actions[action] += count - context->live.gathered[action];
        context->live.gathered[action] = count;
    }
}

void attention_take_actions(struct live_frame *frame)
{
    bool is_counting = attention & ATTENTION_ACTIONS;
    if (is_counting || was_counting)
        context_each(attention_gather);
    frame->has_actions = was_counting;
    if (was_counting)
        memcpy(frame->actions, actions, sizeof(actions));
    memset(actions, 0, sizeof(actions));
    was_counting = is_counting;
}
