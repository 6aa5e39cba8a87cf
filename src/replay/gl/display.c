#include "replay/gl/display.h"

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "counters/renderer.h"
#include "gl/feature.h"
#include "replay/gl/stopwatch.h"
#include "replay/messages.h"

enum {
    CONFIG_LIMIT = 1024
};

struct current {
    void *context, *draw, *read;
    bool es;
};

static void *display;
static struct current current;
static bool software;

static bool load(struct error *error)
{
    // A shader that comes from Mesa's cache is not compiled, and so gives no warnings.
    if (messages_are_wanted())
        setenv("MESA_SHADER_CACHE_DISABLE", "true", true);
    void *library = dlopen("libEGL.so.1", RTLD_NOW);
    if (!library)
        return FAIL(error, ERROR_NO_DRIVER, "Replay needs EGL (%s). Install the libegl1 package.",
                    dlerror());
    driver.eglGetProcAddress = dlsym(library, "eglGetProcAddress");
    for (enum command_id id = 0; id < COMMAND_COUNT; id++)
        if (!(command_table[id].flags & (COMMAND_GLX | COMMAND_PSEUDO | COMMAND_UNRECORDABLE)) &&
            !driver.entries[id])
            driver.entries[id] = driver.eglGetProcAddress(channel_signatures[id].name);
    return true;
}

bool display_make_current(void *context, bool es, void *draw, void *read)
{
    if (context == current.context && draw == current.draw && read == current.read)
        return true;
    // The program's threads ran side by side, in an order that their fences fixed. Finishing at
    // each change of context keeps the order in which their calls returned, which obeys all of
    // those.
    if (current.context)
        driver.glFinish();
    driver.eglBindAPI((context ? es : current.es) ? EGL_OPENGL_ES_API : EGL_OPENGL_API);
    bool worked = driver.eglMakeCurrent(display, draw, read, context);
    if (worked)
        current = (struct current){context, draw, read, es};
    return worked;
}

static void *try_context(struct context_shape shape, void *share)
{
    GLint attributes[16], *next = attributes;
#define ADD(name, value) (*next++ = (name), *next++ = (value))
    int version = shape.version ? shape.version : shape.es ? 20 : shape.core ? 32 : 10;
    ADD(EGL_CONTEXT_MAJOR_VERSION, version / 10);
    ADD(EGL_CONTEXT_MINOR_VERSION, version % 10);
    if (!shape.es && version >= 32)
        ADD(EGL_CONTEXT_OPENGL_PROFILE_MASK, shape.core
                                                 ? EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT
                                                 : EGL_CONTEXT_OPENGL_COMPATIBILITY_PROFILE_BIT);
    if (!shape.es && version >= 30 && shape.flags & GL_CONTEXT_FLAG_FORWARD_COMPATIBLE_BIT)
        ADD(EGL_CONTEXT_OPENGL_FORWARD_COMPATIBLE, true);
    if (shape.flags & GL_CONTEXT_FLAG_ROBUST_ACCESS_BIT)
        ADD(EGL_CONTEXT_OPENGL_ROBUST_ACCESS, true);
    if (messages_are_wanted())
        ADD(EGL_CONTEXT_OPENGL_DEBUG, true);
#undef ADD
    *next = EGL_NONE;
    driver.eglBindAPI(shape.es ? EGL_OPENGL_ES_API : EGL_OPENGL_API);
    void *context = driver.eglCreateContext(display, NULL, share, attributes);
    if (context) // a failure's error has yet to be read
        driver.eglBindAPI(current.es ? EGL_OPENGL_ES_API : EGL_OPENGL_API);
    return context;
}

void *display_create_context(struct context_shape shape, void *share, struct error *error)
{
    // A program gets its driver's highest version, and seldom needs all of it.
    void *context = try_context(shape, share);
    if (!context)
        context = try_context((struct context_shape){.es = shape.es, .core = shape.core}, share);
    if (!context)
        error_set(
            error, ERROR_NO_DRIVER,
            "The EGL driver cannot make an %s context (EGL error 0x%X). Run `drawscope doctor`.",
            shape.es     ? "OpenGL ES"
            : shape.core ? "OpenGL core"
                         : "OpenGL compatibility",
            (unsigned)driver.eglGetError());
    return context;
}

void display_destroy_context(void *context)
{
    if (context && context == current.context)
        display_make_current(NULL, false, NULL, NULL);
    if (context)
        driver.eglDestroyContext(display, context);
}

void display_destroy_surface(void *surface)
{
    if (surface && (surface == current.draw || surface == current.read))
        display_make_current(NULL, false, NULL, NULL);
    if (surface)
        driver.eglDestroySurface(display, surface);
}

static int distance(void *config, GLint attribute, int wanted, int weight)
{
    GLint value = 0;
    driver.eglGetConfigAttrib(display, config, attribute, &value);
    // Too many bits changes less than too few.
    return (value < wanted ? (wanted - value) * 4 : value - wanted) * weight;
}

// Gives all the configs that are equally near, in the driver's order, and returns how many.
static size_t nearest_configs(struct surface_shape shape, void *configs[CONFIG_LIMIT])
{
    GLint count = 0;
    const GLint attributes[] = {EGL_SURFACE_TYPE,
                                EGL_PBUFFER_BIT,
                                EGL_RENDERABLE_TYPE,
                                0,
                                shape.red > 10 ? EGL_COLOR_COMPONENT_TYPE_EXT : EGL_NONE,
                                EGL_COLOR_COMPONENT_TYPE_FLOAT_EXT,
                                EGL_NONE};
    driver.eglChooseConfig(display, attributes, configs, CONFIG_LIMIT, &count);
    size_t kept = 0;
    for (int i = 0, least = INT32_MAX; i < count; i++) {
        int sum = distance(configs[i], EGL_RED_SIZE, shape.red, 8) +
                  distance(configs[i], EGL_GREEN_SIZE, shape.green, 8) +
                  distance(configs[i], EGL_ALPHA_SIZE, shape.alpha, 4) +
                  distance(configs[i], EGL_DEPTH_SIZE, shape.depth, 2) +
                  distance(configs[i], EGL_STENCIL_SIZE, shape.stencil, 1) +
                  distance(configs[i], EGL_SAMPLES, shape.samples, 16);
        if (sum < least) {
            least = sum;
            kept = 0;
        }
        if (sum == least)
            configs[kept++] = configs[i];
    }
    return kept;
}

void *display_create_surface(struct surface_shape shape, struct error *error)
{
    void *configs[CONFIG_LIMIT];
    size_t count = nearest_configs(shape, configs);
    void *surface = NULL;
    // EGL does not say which configs can be sRGB. Most desktop programs never use that, so with
    // none the bits matter more.
    for (int srgb = shape.srgb; srgb >= 0 && !surface; srgb--) {
        const GLint attributes[] = {EGL_WIDTH,
                                    shape.width,
                                    EGL_HEIGHT,
                                    shape.height,
                                    srgb ? EGL_GL_COLORSPACE : EGL_NONE,
                                    EGL_GL_COLORSPACE_SRGB,
                                    EGL_NONE};
        for (size_t i = 0; !surface && i < count; i++)
            surface = driver.eglCreatePbufferSurface(display, configs[i], attributes);
    }
    if (!surface)
        error_set(error, ERROR_REPLAY_FAILED,
                  "The driver cannot make a %d x %d surface like the program's (EGL error 0x%X).",
                  shape.width, shape.height, (unsigned)driver.eglGetError());
    return surface;
}

static void copy_string(char *out, size_t size, GLenum name)
{
    const uint8_t *text = driver.glGetString(name);
    (void)snprintf(out, size, "%s", text ? (const char *)text : "");
}

bool display_visit(bool es, bool (*visit)(void *data, struct error *error), void *data,
                   struct error *error)
{
    struct current before = current;
    void *context = display_create_context((struct context_shape){.es = es}, NULL, error);
    if (!context)
        return false;
    bool worked =
        display_make_current(context, es, NULL, NULL)
            ? visit(data, error)
            : FAIL(error, ERROR_NO_DRIVER, "The EGL driver cannot run a context with no surface.");
    display_destroy_context(context);
    display_make_current(before.context, before.es, before.draw, before.read);
    return worked;
}

static bool describe(void *out, struct error *error)
{
    (void)error;
    struct replay_device *device = out;
    copy_string(device->vendor, sizeof(device->vendor), GL_VENDOR);
    copy_string(device->renderer, sizeof(device->renderer), GL_RENDERER);
    copy_string(device->version, sizeof(device->version), GL_VERSION);
    struct features features;
    features_read(&features);
    software = renderer_is_software(device->renderer) || !features.has[FEATURE_TIMESTAMPS];
    (void)snprintf(device->timing, sizeof(device->timing), "%s",
                   software ? STOPWATCH_METHOD : "GPU timestamps before and after each action");
    return true;
}

bool display_describe(bool es, struct replay_device *device, struct error *error)
{
    return display_visit(es, describe, device, error);
}

bool display_is_software(void)
{
    return software;
}

static bool try_display(GLenum platform, void *native, bool es, struct replay_device *device,
                        struct error *error)
{
    display = driver.eglGetPlatformDisplay(platform, native, NULL);
    if (display && driver.eglInitialize(display, NULL, NULL) && display_describe(es, device, error))
        return true;
    display = NULL;
    return false;
}

// Opens the first device that has this renderer, or any renderer if it is NULL.
static bool try_devices(const char *renderer, bool es, struct error *error)
{
    void *devices[16];
    GLint count = 0;
    if (driver.eglQueryDevicesEXT)
        driver.eglQueryDevicesEXT(ARRAY_COUNT(devices), devices, &count);
    for (GLint i = 0; i < count; i++) {
        struct replay_device device;
        if (try_display(EGL_PLATFORM_DEVICE_EXT, devices[i], es, &device, error) &&
            (!renderer || strcmp(device.renderer, renderer) == 0))
            return true;
    }
    display = NULL;
    return false;
}

bool display_open(bool es, const char *renderer, struct error *error)
{
    if (display)
        return true;
    if (!load(error))
        return false;
    error_set(error, ERROR_NO_DRIVER,
              "EGL has no driver that works without a window. Install one, such as the "
              "libegl-mesa0 and libgl1-mesa-dri packages.");

    // A device comes before the default driver: on Mesa 26's surfaceless platform, a multisampled
    // pbuffer has no colour buffer.
    struct replay_device usual;
    if (*renderer && try_devices(renderer, es, error))
        return true;
    if (!try_display(EGL_PLATFORM_SURFACELESS_MESA, NULL, es, &usual, error))
        return try_devices(NULL, es, error);
    void *surfaceless = display;
    if (!try_devices(usual.renderer, es, error))
        display = surfaceless;
    return display_describe(es, &usual, error);
}
