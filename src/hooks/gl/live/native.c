#include "hooks/gl/live/native.h"

#include <dlfcn.h>
#include <string.h>

#include "hooks/gl/dispatch.h"
#include "hooks/gl/live/window.h"
#include "hooks/gl/platform.h"
#include "hooks/peek.h"

static struct map displays; // of `struct key_window`, with no window, by EGLDisplay

// eglGetDisplay does not say what it is given. Drivers tell as we do, by the first word.
static enum key_system guess_system(const void *native)
{
    const char *chosen = getenv("EGL_PLATFORM");
    if (!native)
        return !chosen || strcmp(chosen, "x11") == 0 || strcmp(chosen, "xcb") == 0
                   ? KEY_SYSTEM_XLIB
                   : KEY_SYSTEM_NONE;
    Dl_info info;
    if (!peek_readable(native, sizeof(void *), false))
        return KEY_SYSTEM_NONE;
    if (!dladdr(*(void *const *)native, &info) || !info.dli_sname)
        return !chosen || strcmp(chosen, "x11") == 0 ? KEY_SYSTEM_XLIB
               : strcmp(chosen, "xcb") == 0          ? KEY_SYSTEM_XCB
                                                     : KEY_SYSTEM_NONE;
    return strcmp(info.dli_sname, "wl_display_interface") == 0 ? KEY_SYSTEM_WAYLAND
                                                               : KEY_SYSTEM_NONE;
}

static enum key_system system_of(uint64_t platform)
{
    switch (platform) {
    case EGL_PLATFORM_X11_KHR:
        return KEY_SYSTEM_XLIB;
    case EGL_PLATFORM_XCB_EXT:
        return KEY_SYSTEM_XCB;
    case EGL_PLATFORM_WAYLAND_KHR:
        return KEY_SYSTEM_WAYLAND;
    default:
        return KEY_SYSTEM_NONE;
    }
}

static void note_display(uintptr_t display, enum key_system system, const void *native)
{
    dispatch_lock();
    free(map_remove(&displays, display));
    struct key_window known = {system, (void *)native, 0};
    map_set(&displays, display, memory_copy(&known, sizeof(known)));
    dispatch_unlock();
}

// The calls with "Platform" in their names take the address of an X window.
static void note_egl_window(const struct call *call, uintptr_t surface)
{
    void *display = (void *)call->arguments[0].value.data;
    const void *given = call->arguments[2].value.data;
    const struct key_window *known = map_get(&displays, (uintptr_t)display);
    struct key_window native = known ? *known : (struct key_window){0};
    if (command_id_of(call) == COMMAND_eglCreateWindowSurface)
        native.window = (uintptr_t)given;
    else if (native.system == KEY_SYSTEM_XCB)
        native.window = *(const uint32_t *)given;
    else if (native.system == KEY_SYSTEM_XLIB)
        native.window = *(const unsigned long *)given;
    window_add(&egl_platform, display, surface, native);
}

void native_before(const struct call *call)
{
    enum command_id id = command_id_of(call);
    bool ends_one = id == COMMAND_eglDestroySurface || id == COMMAND_glXDestroyWindow ||
                    id == COMMAND_glXDestroyPbuffer;
    if (id != COMMAND_eglTerminate && !(ends_one && call->arguments[1].value.u))
        return;
    const struct platform *platform =
        command_of(call)->flags & COMMAND_GLX ? &glx_platform : &egl_platform;
    void *display = (void *)call->arguments[0].value.data;
    platform_lock_display(platform, display);
    window_destroy(display, ends_one ? call->arguments[1].value.u : 0);
    platform_unlock_display(platform, display);
}

void native_after(const struct call *call)
{
    const struct argument *arguments = call->arguments;
    unsigned count = call->signature->parameter_count;
    uintptr_t result = count ? arguments[count - 1].value.u : 0;
    void *display = (void *)arguments[0].value.data;
    if (!result)
        return;
    switch (command_id_of(call)) {
    case COMMAND_eglGetDisplay:
        note_display(result, guess_system(display), display);
        break;
    case COMMAND_eglGetPlatformDisplay:
    case COMMAND_eglGetPlatformDisplayEXT:
        note_display(result, system_of(arguments[0].value.u), arguments[1].value.data);
        break;
    case COMMAND_eglCreateWindowSurface:
    case COMMAND_eglCreatePlatformWindowSurface:
    case COMMAND_eglCreatePlatformWindowSurfaceEXT:
        dispatch_lock();
        note_egl_window(call, result);
        dispatch_unlock();
        break;
    case COMMAND_eglCreatePbufferSurface:
        dispatch_lock();
        window_add(&egl_platform, display, result, (struct key_window){0})->is_off_screen = true;
        dispatch_unlock();
        break;
    case COMMAND_glXCreateWindow:
        platform_lock_display(&glx_platform, display);
        window_add(&glx_platform, display, result,
                   (struct key_window){KEY_SYSTEM_XLIB, display, arguments[2].value.u});
        platform_unlock_display(&glx_platform, display);
        break;
    default:
        break;
    }
}
