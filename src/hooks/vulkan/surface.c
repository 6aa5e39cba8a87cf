#include "hooks/vulkan/surface.h"

void surface_note(struct tracked *surface, enum command_id id, const void *arguments)
{
    const union any_arguments *given = arguments;
    struct key_window *window = &surface->surface.window;
    if (id == COMMAND_vkCreateXlibSurfaceKHR) {
        __auto_type info = given->vkCreateXlibSurfaceKHR.pCreateInfo;
        *window = (struct key_window){KEY_SYSTEM_XLIB, info->dpy, info->window};
    } else if (id == COMMAND_vkCreateXcbSurfaceKHR) {
        __auto_type info = given->vkCreateXcbSurfaceKHR.pCreateInfo;
        *window = (struct key_window){KEY_SYSTEM_XCB, info->connection, info->window};
    } else if (id == COMMAND_vkCreateWaylandSurfaceKHR) {
        __auto_type info = given->vkCreateWaylandSurfaceKHR.pCreateInfo;
        *window = (struct key_window){KEY_SYSTEM_WAYLAND, info->display, (uintptr_t)info->surface};
    }
}

const char *surface_system_name(const struct object *surface)
{
    static const char *const names[] = {[KEY_SYSTEM_NONE] = "",
                                        [KEY_SYSTEM_XLIB] = "xlib",
                                        [KEY_SYSTEM_XCB] = "xcb",
                                        [KEY_SYSTEM_WAYLAND] = "wayland"};
    return names[TRACKED(surface)->surface.window.system];
}

void surface_poll_key(struct tracked *surface, uint32_t keysym)
{
    if (surface->surface.window.system != KEY_SYSTEM_NONE)
        key_poll(&surface->surface.key_watch, &surface->surface.window, keysym);
}
