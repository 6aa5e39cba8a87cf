#include "platform.h"
#include "x11_window.h"

#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <string.h>
#include <wayland-client.h>
#include <wayland-egl.h>

struct context {
    EGLContext handle;
    EGLSurface surface;
};

static EGLDisplay display;
static EGLConfig config;
static Display *x11_display;
static Window x11_window;

static void bind_api(void)
{
    REQUIRE(eglBindAPI(stage_is_gles() ? EGL_OPENGL_ES_API : EGL_OPENGL_API));
}

static void initialize(EGLenum platform, void *native_display, EGLint surface_type)
{
    display = eglGetPlatformDisplay(platform, native_display, NULL);
    REQUIRE(eglInitialize(display, NULL, NULL));
    // clang-format off
    const EGLint attributes[] = {
        EGL_SURFACE_TYPE, surface_type,
        EGL_RENDERABLE_TYPE, stage_is_gles() ? EGL_OPENGL_ES2_BIT : EGL_OPENGL_BIT,
        EGL_ALPHA_SIZE, 8, EGL_DEPTH_SIZE, 24, EGL_STENCIL_SIZE, 8,
        EGL_SAMPLES, stage.scene->samples,
        EGL_NONE,
    };
    // clang-format on
    EGLint count;
    REQUIRE(eglChooseConfig(display, attributes, &config, 1, &count) && count == 1);
}

static EGLContext create_handle(EGLContext share)
{
    EGLint attributes[9], *next = attributes;
    if (stage.api != API_LEGACY) {
        *next++ = EGL_CONTEXT_MAJOR_VERSION;
        *next++ = stage.api == API_GLES2 ? 2 : stage.api == API_GLES ? 3 : 4;
        *next++ = EGL_CONTEXT_MINOR_VERSION;
        *next++ = stage.api == API_GLES2 ? 0 : stage.api == API_GLES ? 2 : 5;
        *next++ = EGL_CONTEXT_OPENGL_DEBUG;
        *next++ = stage.scene->debug_context;
    }
    if (stage.api & (API_CORE | API_COMPATIBILITY)) {
        *next++ = EGL_CONTEXT_OPENGL_PROFILE_MASK;
        *next++ = stage.api == API_CORE ? EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT
                                        : EGL_CONTEXT_OPENGL_COMPATIBILITY_PROFILE_BIT;
    }
    *next = EGL_NONE;
    bind_api();
    return eglCreateContext(display, config, share, attributes);
}

static struct context *create_for_surface(EGLSurface surface, struct context *share)
{
    struct context *context = malloc(sizeof *context);
    REQUIRE(surface && context);
    *context = (struct context){create_handle(share ? share->handle : EGL_NO_CONTEXT), surface};
    REQUIRE(context->handle);
    return context;
}

static struct context *create_context(struct context *share)
{
    const EGLint size[] = {EGL_WIDTH, WINDOW_SIZE, EGL_HEIGHT, WINDOW_SIZE, EGL_NONE};
    return create_for_surface(eglCreatePbufferSurface(display, config, size), share);
}

static void destroy_context(struct context *context)
{
    eglDestroyContext(display, context->handle);
    eglDestroySurface(display, context->surface);
    free(context);
}

static void make_current(struct context *context)
{
    /* The bound API belongs to the thread. */
    bind_api();
    const struct context *next = context ? context : &(struct context){0};
    REQUIRE(eglMakeCurrent(display, next->surface, next->surface, next->handle));
}

static void swap(void)
{
    REQUIRE(eglSwapBuffers(display, stage.context->surface));
}

static struct context *open_x11(void)
{
    x11_display = x11_window_connect();
    initialize(EGL_PLATFORM_X11_KHR, x11_display, EGL_WINDOW_BIT | EGL_PBUFFER_BIT);
    EGLint visual;
    eglGetConfigAttrib(display, config, EGL_NATIVE_VISUAL_ID, &visual);
    x11_window = x11_window_create(x11_display, visual, stage.width, stage.height);
    const EGLint srgb[] = {EGL_GL_COLORSPACE, EGL_GL_COLORSPACE_SRGB, EGL_NONE};
    const EGLint *attributes = stage.scene->srgb_window ? srgb : NULL;
    return create_for_surface(eglCreateWindowSurface(display, config, x11_window, attributes),
                              NULL);
}

static void resize_x11(int width, int height)
{
    x11_window_resize(x11_display, x11_window, width, height);
}

static void on_global(void *compositor, struct wl_registry *registry, uint32_t name,
                      const char *interface, uint32_t version)
{
    (void)version;
    if (strcmp(interface, wl_compositor_interface.name) == 0)
        *(void **)compositor = wl_registry_bind(registry, name, &wl_compositor_interface, 1);
}

static struct context *open_wayland(void)
{
    static const struct wl_registry_listener listener = {.global = on_global};
    static void *compositor;
    struct wl_display *connection = wl_display_connect(NULL);
    REQUIRE(connection);
    wl_registry_add_listener(wl_display_get_registry(connection), &listener, &compositor);
    wl_display_roundtrip(connection);
    REQUIRE(compositor);

    initialize(EGL_PLATFORM_WAYLAND_KHR, connection, EGL_WINDOW_BIT);
    struct wl_egl_window *window =
        wl_egl_window_create(wl_compositor_create_surface(compositor), stage.width, stage.height);
    struct context *context =
        create_for_surface(eglCreatePlatformWindowSurface(display, config, window, NULL), NULL);
    /* The surface has no role and is never shown, so a swap must not wait for it to be. */
    make_current(context);
    eglSwapInterval(display, 0);
    make_current(NULL);
    return context;
}

static struct context *open_pbuffer(void)
{
    initialize(EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, EGL_PBUFFER_BIT);
    return create_context(NULL);
}

const struct platform platform_egl_x11 = {
    "egl-x11", open_x11, create_context, destroy_context, make_current, swap, resize_x11,
};
const struct platform platform_egl_wayland = {
    "egl-wayland", open_wayland, create_context, destroy_context, make_current, swap, NULL,
};
const struct platform platform_egl_pbuffer = {
    "egl-pbuffer", open_pbuffer, create_context, destroy_context, make_current, swap, NULL,
};
