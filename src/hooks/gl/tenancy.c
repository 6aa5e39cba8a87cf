#include "hooks/gl/tenancy.h"

#include "base/map.h"
#include "hooks/gl/dispatch.h"
#include "hooks/gl/loader.h"

static struct map counts; // by display

void tenancy_begin(const void *display)
{
    dispatch_lock();
    const void *known = map_get(&counts, (uintptr_t)display);
    map_set(&counts, (uintptr_t)display, map_number(known ? map_number_of(known) + 1 : 1));
    dispatch_unlock();
}

bool tenancy_end(const void *display)
{
    dispatch_lock();
    const void *known = map_remove(&counts, (uintptr_t)display);
    uintptr_t others = known ? map_number_of(known) - 1 : 0;
    intptr_t is_tracked = false;
    if (others)
        loader_resolve(COMMAND_eglQueryDisplayAttribKHR);
    if (others && driver.eglQueryDisplayAttribKHR)
        driver.eglQueryDisplayAttribKHR((void *)display, EGL_TRACK_REFERENCES_KHR, &is_tracked);
    if (is_tracked)
        map_set(&counts, (uintptr_t)display, map_number(others));
    dispatch_unlock();
    return is_tracked;
}
