// Compares a replay with what the program itself produced.
#pragma once

#include "replay/d3d/state.h"

bool verify_replay(struct replay *replay, struct replay_verification *verification);
// While `verify` runs, tells of a call that names an object of another device.
void verify_note_stranger(struct replay *replay, const struct step *step,
                          const struct object *object);
// These run a dsD3DPresented and a dsD3DWritten.
bool verify_presented(struct replay *replay, const struct step *step);
bool verify_written(struct replay *replay, const struct step *step);
