// The back end's `catalogue` and `measure`.
#pragma once

#include "replay/d3d/state.h"

bool measure_catalogue(const char *api, struct bytes *packed, struct error *error);
bool measure_replay(struct replay *replay, const struct replay_question *question,
                    struct replay_measurement *measurement);
// For `replay_device.timing`.
const char *measure_timing(ID3D11Device *device);
// Whether the replay's driver draws on the CPU. Its first device has been made.
bool measure_uses_clock(const struct replay *replay);
