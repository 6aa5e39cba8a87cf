// Compares a replay with what the program produced.
#pragma once

#include "replay/vulkan/state.h"

bool verify_replay(struct replay *replay, struct replay_verification *verification);
// No commands may be pending.
bool verify_presented(struct replay *replay, const struct step *step,
                      const struct dsVkPresented *given);
bool verify_written(struct replay *replay, const struct dsVkWritten *given);
