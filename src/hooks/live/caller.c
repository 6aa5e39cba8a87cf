#include "hooks/live/caller.h"

#include <dlfcn.h>
#include <link.h>
#include <string.h>

#include "base/memory.h"

// An idle GL call jumps straight to the driver, and drivers have threads of their own, so only the
// address can tell. Sound is a driver's work too: it must keep up with a device.
static const char *const real_time_prefixes[] = {
    "libdrawscope", "libVkLayer", "libvulkan",   "libMangoHud", "libGLX_",           "libEGL_",
    "libgallium",   "libdrm",     "libgbm",      "libLLVM",     "libnvidia",         "libcuda",
    "amdvlk",       "libmali",    "libMali",     "libsrv_um",   "libvk_swiftshader", "libd3d12",
    "libasound",    "libpulse",   "libpipewire", "libspa-",     "libjack",
};

bool caller_needs_real_time(const void *caller)
{
    struct dl_find_object found;
    if (_dl_find_object((void *)caller, &found))
        return false;
    // We may have been preloaded under another name.
    if (found.dlfo_link_map->l_ld == _DYNAMIC)
        return true;
    const char *path = found.dlfo_link_map->l_name, *slash = strrchr(path, '/');
    const char *name = slash ? slash + 1 : path;
    if (!*name)
        return false;
    ARRAY_EACH(prefix, real_time_prefixes)
        if (!strncmp(name, *prefix, strlen(*prefix)))
            return true;
    return strstr(name, "_dri.so");
}
