#pragma once

#include <stdbool.h>
#include <string.h>

// Whether a renderer of this name draws on the CPU. Zink and other layers name the driver beneath
// them.
static inline bool renderer_is_software(const char *name)
{
    return strstr(name, "llvmpipe") || strstr(name, "softpipe") || strstr(name, "SwiftShader");
}
