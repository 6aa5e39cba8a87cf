// The commands that have set a command buffer's state, kept so that another can be given the same.
#pragma once

#include "replay/vulkan/state.h"

struct setting {
    enum command_id id;
    const void *arguments; // linked
};

// In the order in which to record them. Those that later ones have undone are dropped.
typedef VECTOR(struct setting) setting_list;

void settings_add(setting_list *settings, struct setting setting);
