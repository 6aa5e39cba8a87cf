#pragma once

#include "device.h"

/* Offscreen has neither an extension nor a surface. */
struct platform {
    const char *name;
    const char *extension;
    VkSurfaceKHR (*create_surface)(void);
    VkPresentModeKHR present_mode;
};

/* A NULL name is the default. Returns NULL for an unknown one. */
const struct platform *platform_find(const char *name);
