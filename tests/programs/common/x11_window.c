#include "x11_window.h"

#include "require.h"

#include <X11/Xutil.h>

Display *x11_window_connect(void)
{
    XInitThreads();
    Display *display = XOpenDisplay(NULL);
    REQUIRE(display);
    return display;
}

Window x11_window_create(Display *display, VisualID visual, int width, int height)
{
    int count;
    XVisualInfo *info =
        XGetVisualInfo(display, VisualIDMask, &(XVisualInfo){.visualid = visual}, &count);
    REQUIRE(info);
    Window root = DefaultRootWindow(display);
    XSetWindowAttributes attributes = {
        .colormap = XCreateColormap(display, root, info->visual, AllocNone),
        /* A window manager could otherwise choose another size. */
        .override_redirect = True,
    };
    Window window =
        XCreateWindow(display, root, 0, 0, width, height, 0, info->depth, InputOutput, info->visual,
                      CWColormap | CWBorderPixel | CWOverrideRedirect, &attributes);
    XFree(info);
    XMapWindow(display, window);
    XSync(display, False);
    return window;
}

void x11_window_resize(Display *display, Window window, int width, int height)
{
    XResizeWindow(display, window, width, height);
    XSync(display, False);
}
