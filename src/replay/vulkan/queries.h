// The program's query pools. A query that ended before the capture has no result in a replay, so a
// copy of it gets the result that the program's had.
#pragma once

#include "replay/vulkan/state.h"

// Resets a whole pool that has been made.
bool queries_restore(struct replay *replay, struct entity *pool);
// Notes that queries have been reset, or have ended. The pool may be NULL.
void queries_mark(struct replay *replay, struct entity *pool, uint32_t first, uint32_t count,
                  bool has_ended);
// A reset by the host. No commands may be pending.
bool queries_reset(struct replay *replay, const struct vkResetQueryPool *given);
bool queries_keep_results(struct replay *replay, const struct dsVkQueries *given);
// Records the copy.
bool queries_copy(struct replay *replay, const struct vkCmdCopyQueryPoolResults *given);
