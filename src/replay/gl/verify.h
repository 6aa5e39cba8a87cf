// Compares what the replay produces with what the program did, while `replay->verification` is set.
#pragma once

#include "replay/gl/state.h"

bool verify_replay(struct replay *replay, struct replay_verification *verification);

// For a dsPresented. Leaves the helper current.
bool verify_presented(struct replay *replay, struct surface *surface, const struct call *call);
// For a dsWritten.
bool verify_written(struct replay *replay, const struct call *call);
// After a draw.
void verify_draw(struct replay *replay);
// Which argument of a COMMAND_READS_BACK call holds what the program got, or -1 if none does.
int verify_read_back_index(const struct call *call);
void verify_read_back(struct replay *replay, const struct call *recorded,
                      const struct call *replayed);
