#include "window.h"

#include <errno.h>
#include <stdio.h>

#include <GL/glx.h>
#include <X11/keysym.h>

static Display *display;
static Window window;
static GLXContext context;
static Atom close_request;

static bool fail(const char *message)
{
    fprintf(stderr, "%s: %s\n", program_invocation_short_name, message);
    return false;
}

static GLXFBConfig choose_config(void)
{
    static const int attributes[] = {
        GLX_DOUBLEBUFFER, True, GLX_RED_SIZE, 8, GLX_GREEN_SIZE, 8, GLX_BLUE_SIZE, 8, None,
    };
    int count = 0;
    GLXFBConfig *configs = glXChooseFBConfig(display, DefaultScreen(display), attributes, &count);
    GLXFBConfig config = count > 0 ? configs[0] : NULL;
    XFree(configs);
    return config;
}

static int ignore_error(Display *source, XErrorEvent *event)
{
    (void)source, (void)event;
    return 0;
}

static GLXContext create_context(GLXFBConfig config, int major, int minor)
{
    /* From version 3.2 on, the default profile is core. */
    const int attributes[] = {
        GLX_CONTEXT_MAJOR_VERSION_ARB, major, GLX_CONTEXT_MINOR_VERSION_ARB, minor, None,
    };
    PFNGLXCREATECONTEXTATTRIBSARBPROC create = (PFNGLXCREATECONTEXTATTRIBSARBPROC)glXGetProcAddress(
        (const GLubyte *)"glXCreateContextAttribsARB");
    /* A version that the driver lacks is an X error, which would end the program. */
    XErrorHandler usual = XSetErrorHandler(ignore_error);
    GLXContext made = create ? create(display, config, NULL, True, attributes) : NULL;
    XSync(display, False);
    XSetErrorHandler(usual);
    return made;
}

static void create_window(GLXFBConfig config, const char *title, int width, int height)
{
    XVisualInfo *visual = glXGetVisualFromFBConfig(display, config);
    Window root = DefaultRootWindow(display);
    XSetWindowAttributes attributes = {
        .colormap = XCreateColormap(display, root, visual->visual, AllocNone),
        .event_mask = KeyPressMask,
    };
    window = XCreateWindow(display, root, 0, 0, width, height, 0, visual->depth, InputOutput,
                           visual->visual, CWBorderPixel | CWColormap | CWEventMask, &attributes);
    XFree(visual);

    XSizeHints fixed_size = {
        .flags = PMinSize | PMaxSize,
        .min_width = width,
        .max_width = width,
        .min_height = height,
        .max_height = height,
    };
    XSetWMNormalHints(display, window, &fixed_size);
    XStoreName(display, window, title);
    close_request = XInternAtom(display, "WM_DELETE_WINDOW", False);
    XSetWMProtocols(display, window, &close_request, 1);
    XMapWindow(display, window);
}

bool window_open(const char *title, int width, int height)
{
    return window_open_version(title, width, height, 3, 3);
}

bool window_open_version(const char *title, int width, int height, int major, int minor)
{
    display = XOpenDisplay(NULL);
    if (!display)
        return fail("cannot open the X display; check DISPLAY");
    GLXFBConfig config = choose_config();
    if (!config)
        return fail("the display has no double-buffered OpenGL config");
    context = create_context(config, major, minor);
    if (!context)
        return fail("the driver's OpenGL is too old");
    create_window(config, title, width, height);
    return glXMakeCurrent(display, window, context) || fail("cannot make the context current");
}

bool window_should_close(void)
{
    while (XPending(display)) {
        XEvent event;
        XNextEvent(display, &event);
        if (event.type == KeyPress && XLookupKeysym(&event.xkey, 0) == XK_Escape)
            return true;
        if (event.type == ClientMessage && (Atom)event.xclient.data.l[0] == close_request)
            return true;
    }
    return false;
}

void window_present(void)
{
    glXSwapBuffers(display, window);
}

void window_close(void)
{
    glXMakeCurrent(display, None, NULL);
    glXDestroyContext(display, context);
    XDestroyWindow(display, window);
    XCloseDisplay(display);
}
