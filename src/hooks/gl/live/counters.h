// Live counters: one sample from each present to the next, in the context that presents. Its
// queries make way for the program's. The context is current, and none of this may have the lock.
#pragma once

#include "calls/board.h"
#include "hooks/gl/context.h"

// `serial` is that of the wishes.
void counters_begin_frame(struct context *context, uint32_t serial);
void counters_end_frame(struct context *context);
// Ends the frame early, so that it has no values.
void counters_give_up_frame(struct context *context);
void counters_read(struct context *context, double values[BOARD_COUNTER_LIMIT]);

// Whether `counters_before` needs a command that the hooks would otherwise not see.
bool counters_must_see(enum command_id id);
void counters_before(struct context *context, const struct call *call);
// Reading GL_GPU_DISJOINT_EXT clears it, so while we read it too, the program's answer comes from
// here. False if the driver is to answer.
bool counters_take_disjoint(struct context *context, bool *is_raised);

// May have the lock, and the context need not be current.
void counters_release(struct context *context);
