// Which of the program's calls live control sees. Under plain `capture` it sees none.
#pragma once

#include "hooks/gl/context.h"
#include "hooks/live/live.h"

#pragma GCC visibility push(hidden)

enum attention {
    ATTENTION_LIVE = 1 << 0,
    ATTENTION_ACTIONS = 1 << 1,  // they are counted
    ATTENTION_WINDOW = 1 << 2,   // the HUD is taken out before a call could meet it
    ATTENTION_COUNTERS = 1 << 3, // our queries make way for the program's
};

extern atomic_uint attention;

// Generated. An entry point for each action and for glBegin, which counts it and jumps to the
// driver.
extern const union gl_functions attention_counters;

// Only the context's own thread adds, so this needs no locked instruction.
static inline void attention_count(struct context *context, enum action action)
{
    _Atomic uint32_t *count = &context->live.actions[action];
    atomic_store_explicit(count, atomic_load_explicit(count, memory_order_relaxed) + 1,
                          memory_order_relaxed);
}

// Whether the action has been counted, and needs nothing more from us.
static inline bool attention_suffices(enum action action)
{
    struct context *context = thread.context;
    if (context->live.is_wary)
        return false;
    attention_count(context, action);
    return true;
}

// Before a GL call that has reached our wrappers, if there is any attention. Without the lock.
void attention_before(struct context *context, const struct call *call);

// These need the lock.
void attention_set(unsigned wanted);
// The entry that an idle table should have in place of `usual`, the driver's.
void (*attention_entry(enum command_id id, void (*usual)(void)))(void);
// Adds what a context has done since the last time to the frame's actions.
void attention_gather(struct context *context);
// Gives the actions of all contexts since the last call.
void attention_take_actions(struct live_frame *frame);

#pragma GCC visibility pop
