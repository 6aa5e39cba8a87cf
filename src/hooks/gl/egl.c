#include "hooks/gl/dispatch.h"
#include "hooks/gl/loader.h"
#include "hooks/gl/platform.h"
#include "hooks/gl/residue.h"
#include "hooks/gl/surface.h"

static GLenum program_api;

static void create(struct call *call)
{
    static const enum command_id needed[] = {
        COMMAND_eglQueryAPI,    COMMAND_eglBindAPI,        COMMAND_eglQuerySurface,
        COMMAND_eglMakeCurrent, COMMAND_eglDestroyContext, COMMAND_eglGetError,
    };
    ARRAY_EACH(id, needed)
        loader_resolve(*id);
    GLenum api = driver.eglQueryAPI();
    struct context *context = platform_create(&egl_platform, call, 2, 3);
    if (context)
        context->egl_api = api;
    dispatch_unlock();
}

static uintptr_t create_surface(struct call *call)
{
    command_execute(command_id_of(call), call->arguments);
    uintptr_t surface = call->arguments[call->signature->parameter_count - 1].value.u;
    dispatch_lock();
    surface_forget(surface);
    dispatch_unlock();
    return surface;
}

static bool intercept(struct call *call)
{
    struct argument *arguments = call->arguments;
    // Each EGL call replaces the error of the one before, and ours must not.
    GLint held_error = thread.held_egl_error;
    thread.held_egl_error = 0;
    switch (command_id_of(call)) {
    case COMMAND_eglGetError:
        arguments[0].value.i = held_error;
        return held_error;
    case COMMAND_eglCreatePixmapSurface:
    case COMMAND_eglCreatePlatformPixmapSurface:
    case COMMAND_eglCreatePlatformPixmapSurfaceEXT:
        residue_forget_surface(create_surface(call));
        return true;
    case COMMAND_eglCreatePbufferSurface:
    case COMMAND_eglCreatePlatformWindowSurface:
    case COMMAND_eglCreatePlatformWindowSurfaceEXT:
    case COMMAND_eglCreateWindowSurface:
        residue_note_surface(create_surface(call));
        return true;
    case COMMAND_eglDestroySurface:
        residue_forget_surface(arguments[1].value.u);
        return false;
    case COMMAND_eglCreateContext:
        create(call);
        return true;
    case COMMAND_eglDestroyContext:
        platform_destroyed(&egl_platform, arguments[0].value.data, arguments[1].value.data);
        return false;
    case COMMAND_eglTerminate:
        dispatch_lock();
        context_destroy_all(&egl_platform, arguments[0].value.data);
        dispatch_unlock();
        return false;
    case COMMAND_eglReleaseThread:
        platform_made_current(&egl_platform, NULL, 0, 0);
        return false;
    case COMMAND_eglMakeCurrent:
        command_execute(COMMAND_eglMakeCurrent, arguments);
        if (arguments[4].value.u)
            platform_made_current(&egl_platform, arguments[3].value.data, arguments[1].value.u,
                                  arguments[2].value.u);
        return true;
    default:
        return false;
    }
}

static void begin(const struct context *context)
{
    GLint error = driver.eglGetError();
    if (error != EGL_SUCCESS)
        thread.held_egl_error = error;
    program_api = driver.eglQueryAPI();
    driver.eglBindAPI(context->egl_api);
}

static void end(const struct context *context)
{
    (void)context;
    driver.eglBindAPI(program_api); // which also clears any error of ours
}

static void destroy(void *display, void *handle)
{
    driver.eglDestroyContext(display, handle);
}

static bool make_current(void *display, void *handle, uintptr_t draw, uintptr_t read)
{
    return driver.eglMakeCurrent(display, (void *)draw, (void *)read, handle);
}

static void surface_size(void *display, uintptr_t surface, GLint size[2])
{
    driver.eglQuerySurface(display, (void *)surface, EGL_WIDTH, &size[0]);
    driver.eglQuerySurface(display, (void *)surface, EGL_HEIGHT, &size[1]);
}

const struct platform egl_platform = {
    "egl", intercept, NULL, NULL, begin, end, destroy, make_current, surface_size, NULL,
};
