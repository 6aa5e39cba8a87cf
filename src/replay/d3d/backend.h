// The Direct3D back end, for the program that serves it over a pipe.
#pragma once

#include "replay/replay.h"

extern const struct replay_backend replay_backend;
