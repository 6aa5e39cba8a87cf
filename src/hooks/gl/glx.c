#include <X11/Xlibint.h>
#include <X11/Xutil.h>
#include <dlfcn.h>
#include <pthread.h>

#include "hooks/gl/dispatch.h"
#include "hooks/gl/live/window.h"
#include "hooks/gl/loader.h"
#include "hooks/gl/platform.h"

// A program that uses GLX has loaded Xlib, though perhaps privately.
static struct {
    __typeof__(XLockDisplay) *lock, *unlock;
    __typeof__(XSync) *sync;
    __typeof__(XSetErrorHandler) *set_error_handler;
    __typeof__(XAddExtension) *add_extension;
    __typeof__(XESetCloseDisplay) *set_close_handler;
} xlib;

static _Atomic XErrorHandler program_handler;
static Display *_Atomic muted_display;

static pthread_once_t xlib_once = PTHREAD_ONCE_INIT;

static void find_xlib(void)
{
    void *library = dlopen("libX11.so.6", RTLD_LAZY);
    xlib.lock = dlsym(library, "XLockDisplay");
    xlib.unlock = dlsym(library, "XUnlockDisplay");
    xlib.sync = dlsym(library, "XSync");
    xlib.set_error_handler = dlsym(library, "XSetErrorHandler");
    xlib.add_extension = dlsym(library, "XAddExtension");
    xlib.set_close_handler = dlsym(library, "XESetCloseDisplay");
}

static void create(struct call *call, int share, int attributes)
{
    pthread_once(&xlib_once, find_xlib);
    loader_resolve(COMMAND_glXMakeContextCurrent);
    loader_resolve(COMMAND_glXDestroyContext);
    loader_resolve(COMMAND_glXQueryDrawable);
    struct context *context = platform_create(&glx_platform, call, share, attributes);
    if (context && command_id_of(call) == COMMAND_glXCreateContext) {
        union value *visual = &context->creation.arguments[1].value;
        visual->data = arena_copy(&context->arena, visual->data, sizeof(XVisualInfo));
    }
    dispatch_unlock();
    if (!context)
        return;
    void *display = (void *)call->arguments[0].value.data;
    platform_lock_display(&glx_platform, display);
    glx_platform.follow_closing(display);
    platform_unlock_display(&glx_platform, display);
}

static bool intercept(struct call *call)
{
    struct argument *arguments = call->arguments;
    enum command_id id = command_id_of(call);
    switch (id) {
    case COMMAND_glXCreateContext:
        create(call, 2, -1);
        return true;
    case COMMAND_glXCreateNewContext:
    case COMMAND_glXCreateContextWithConfigSGIX:
        create(call, 3, -1);
        return true;
    case COMMAND_glXCreateContextAttribsARB:
        create(call, 2, 4);
        return true;
    case COMMAND_glXDestroyContext:
        platform_destroyed(&glx_platform, arguments[0].value.data, arguments[1].value.data);
        return false;
    case COMMAND_glXMakeCurrent:
    case COMMAND_glXMakeContextCurrent:
    case COMMAND_glXMakeCurrentReadSGI: {
        unsigned result = call->signature->parameter_count - 1U;
        command_execute(id, arguments);
        if (arguments[result].value.i)
            platform_made_current(&glx_platform, arguments[result - 1].value.data,
                                  arguments[1].value.u, arguments[result - 2].value.u);
        return true;
    }
    default:
        return false;
    }
}

// A program that holds the display while it calls GL would wait for our lock as we wait for its
// display, so for such a program we take the display first. For no other: a driver's own threads
// may need it before the driver can answer us, as Zink's does.
static atomic_bool program_locks;
static __thread bool holds_display;

__attribute__((visibility("default"))) void XLockDisplay(Display *display)
{
    pthread_once(&xlib_once, find_xlib);
    program_locks = true;
    xlib.lock(display);
}

static void lock(void *display)
{
    holds_display = program_locks;
    if (holds_display)
        xlib.lock(display);
}

static void unlock(void *display)
{
    if (holds_display)
        xlib.unlock(display);
}

// Xlib has one handler for all displays and threads. One of the program's that was set while ours
// stood may pass its errors on to ours.
static int filter_error(Display *display, XErrorEvent *event)
{
    static __thread bool is_passing_on;
    if (display == muted_display || is_passing_on || !program_handler)
        return 0;
    is_passing_on = true;
    int result = program_handler(display, event);
    is_passing_on = false;
    return result;
}

// The window of a current context may be gone, and Xlib's answer to that is to end the program.
static void begin(const struct context *context)
{
    xlib.sync(context->display, False);
    muted_display = context->display;
    XErrorHandler before = xlib.set_error_handler(filter_error);
    if (before != filter_error)
        program_handler = before;
}

static void end(const struct context *context)
{
    xlib.sync(context->display, False);
    XErrorHandler meanwhile = xlib.set_error_handler(program_handler);
    if (meanwhile != filter_error)
        xlib.set_error_handler(meanwhile);
    muted_display = NULL;
}

static void destroy(void *display, void *handle)
{
    driver.glXDestroyContext(display, handle);
}

static bool make_current(void *display, void *handle, uintptr_t draw, uintptr_t read)
{
    return driver.glXMakeContextCurrent(display, draw, read, handle);
}

static void surface_size(void *display, uintptr_t surface, GLint size[2])
{
    driver.glXQueryDrawable(display, surface, GLX_WIDTH, (GLuint *)&size[0]);
    driver.glXQueryDrawable(display, surface, GLX_HEIGHT, (GLuint *)&size[1]);
}

static struct map followed_displays;

// Xlib runs the newest handler first, so GLX still works here.
static int on_closing(Display *display, XExtCodes *codes)
{
    (void)codes;
    dispatch_lock();
    map_remove(&followed_displays, (uintptr_t)display);
    window_destroy(display, 0);
    context_destroy_all(&glx_platform, display);
    // GLX lets go of the closing thread's context too.
    if (thread.context->platform == &glx_platform && thread.context->display == display)
        context_make_current(NULL, 0, 0);
    dispatch_unlock();
    return 0;
}

static void follow_closing(void *display)
{
    if (map_get(&followed_displays, (uintptr_t)display))
        return;
    pthread_once(&xlib_once, find_xlib);
    const XExtCodes *codes = xlib.add_extension(display);
    if (codes)
        xlib.set_close_handler(display, codes->extension, on_closing);
    map_set(&followed_displays, (uintptr_t)display, display);
}

const struct platform glx_platform = {
    "glx", intercept, lock, unlock, begin, end, destroy, make_current, surface_size, follow_closing,
};
