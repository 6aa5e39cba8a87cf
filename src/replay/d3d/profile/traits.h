// Which calls are redundant, and which wait. It goes by the program's own calls and their
// parameters' names, which Direct3D 10 and 11 have alike.
#pragma once

#include "replay/d3d/state.h"

// Gives each event its `enum event_traits`. A driver on the CPU may draw inside an action's call.
void traits_find(const struct replay *replay, bool is_software, uint8_t *traits);
