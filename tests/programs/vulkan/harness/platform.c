#define VK_USE_PLATFORM_WAYLAND_KHR
#define VK_USE_PLATFORM_XCB_KHR
#define VK_USE_PLATFORM_XLIB_KHR
#include "platform.h"

#include "image.h"
#include "x11_window.h"

#include <string.h>
#include <wayland-client.h>

static VkSurfaceKHR create_xlib_surface(void)
{
    Display *display = x11_window_connect();
    VisualID visual = XVisualIDFromVisual(DefaultVisual(display, DefaultScreen(display)));
    VkXlibSurfaceCreateInfoKHR info = {
        .sType = VK_STRUCTURE_TYPE_XLIB_SURFACE_CREATE_INFO_KHR,
        .dpy = display,
        .window = x11_window_create(display, visual, WINDOW_SIZE, WINDOW_SIZE),
    };
    VkSurfaceKHR surface;
    CHECK(vkCreateXlibSurfaceKHR(device.instance, &info, NULL, &surface));
    return surface;
}

static VkSurfaceKHR create_xcb_surface(void)
{
    xcb_connection_t *connection = xcb_connect(NULL, NULL);
    REQUIRE(!xcb_connection_has_error(connection));
    const xcb_screen_t *screen = xcb_setup_roots_iterator(xcb_get_setup(connection)).data;
    xcb_window_t window = xcb_generate_id(connection);
    /* A window manager could otherwise choose another size. */
    const uint32_t override_redirect = 1;
    xcb_create_window(connection, XCB_COPY_FROM_PARENT, window, screen->root, 0, 0, WINDOW_SIZE,
                      WINDOW_SIZE, 0, XCB_WINDOW_CLASS_INPUT_OUTPUT, screen->root_visual,
                      XCB_CW_OVERRIDE_REDIRECT, &override_redirect);
    REQUIRE(!xcb_request_check(connection, xcb_map_window_checked(connection, window)));

    VkXcbSurfaceCreateInfoKHR info = {
        .sType = VK_STRUCTURE_TYPE_XCB_SURFACE_CREATE_INFO_KHR,
        .connection = connection,
        .window = window,
    };
    VkSurfaceKHR surface;
    CHECK(vkCreateXcbSurfaceKHR(device.instance, &info, NULL, &surface));
    return surface;
}

static void on_global(void *compositor, struct wl_registry *registry, uint32_t name,
                      const char *interface, uint32_t version)
{
    (void)version;
    if (strcmp(interface, wl_compositor_interface.name) == 0)
        *(void **)compositor = wl_registry_bind(registry, name, &wl_compositor_interface, 1);
}

static VkSurfaceKHR create_wayland_surface(void)
{
    static const struct wl_registry_listener listener = {.global = on_global};
    static void *compositor;
    struct wl_display *connection = wl_display_connect(NULL);
    REQUIRE(connection);
    wl_registry_add_listener(wl_display_get_registry(connection), &listener, &compositor);
    wl_display_roundtrip(connection);
    REQUIRE(compositor);

    VkWaylandSurfaceCreateInfoKHR info = {
        .sType = VK_STRUCTURE_TYPE_WAYLAND_SURFACE_CREATE_INFO_KHR,
        .display = connection,
        .surface = wl_compositor_create_surface(compositor),
    };
    VkSurfaceKHR surface;
    CHECK(vkCreateWaylandSurfaceKHR(device.instance, &info, NULL, &surface));
    return surface;
}

static const struct platform platforms[] = {
    {"xlib", VK_KHR_XLIB_SURFACE_EXTENSION_NAME, create_xlib_surface, VK_PRESENT_MODE_FIFO_KHR},
    {"xcb", VK_KHR_XCB_SURFACE_EXTENSION_NAME, create_xcb_surface, VK_PRESENT_MODE_FIFO_KHR},
    /* The surface has no role and is never shown, so a present must not wait for it to be. */
    {"wayland", VK_KHR_WAYLAND_SURFACE_EXTENSION_NAME, create_wayland_surface,
     VK_PRESENT_MODE_MAILBOX_KHR},
    {.name = "offscreen"},
};

const struct platform *platform_find(const char *name)
{
    for (int i = 0; i < COUNT(platforms); i++)
        if (!name || strcmp(platforms[i].name, name) == 0)
            return &platforms[i];
    return NULL;
}
