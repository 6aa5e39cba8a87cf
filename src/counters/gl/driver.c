#include "counters/gl/driver.h"

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "counters/context.h"
#include "counters/renderer.h"

// These are not in the core profile's header.
enum {
    LIST_INDEX = 0x0B33,
    GPU_DISJOINT = 0x8FBB
};

static const struct window_system {
    const char *library, *get_current, *get_function;
} window_systems[] = {
    {"libEGL.so.1", "eglGetCurrentContext", "eglGetProcAddress"},
    {"libGLX.so.0", "glXGetCurrentContext", "glXGetProcAddressARB"},
    {"libGL.so.1", "glXGetCurrentContext", "glXGetProcAddressARB"},
    {"libOSMesa.so.8", "OSMesaGetCurrentContext", "OSMesaGetProcAddress"},
};

// Among the libraries that the program has loaded, in whatever way. None is loaded for it.
static void find_window_system(struct gl_driver *gl)
{
    ARRAY_EACH(system, window_systems) {
        void *library = dlopen(system->library, RTLD_LAZY | RTLD_NOLOAD);
        if (!library)
            continue;
        void *(*get_current)(void) = dlsym(library, system->get_current);
        gl->current = get_current ? get_current() : NULL;
        if (gl->current) {
            gl->library = library;
            gl->get_current = get_current;
            gl->get_function = gl->get_function ?: dlsym(library, system->get_function);
            return;
        }
        dlclose(library);
    }
}

// A layer with a name of its own may run several of its contexts on one of Mesa's.
static void find_mesa(struct gl_driver *gl)
{
    if (strstr((const char *)gl->version_text, "Mesa"))
        gl->mesa_library = dlopen("libglapi.so.0", RTLD_LAZY | RTLD_NOLOAD);
    if (gl->mesa_library)
        gl->get_mesa_context = dlsym(gl->mesa_library, "_glapi_get_context");
    if (gl->get_mesa_context)
        gl->mesa_context = gl->get_mesa_context();
}

static void *get_function(const struct source_device *device, const char *name)
{
    return gl_driver_of(device)->get_function(name);
}

static bool has_extension(const struct source_device *device, const char *name)
{
    const struct gl_driver *gl = gl_driver_of(device);
    if (device->gl.version >= 30 && gl->GetStringi) {
        GLint count = 0;
        gl->GetIntegerv(GL_NUM_EXTENSIONS, &count);
        for (GLint i = 0; i < count; i++) {
            if (!strcmp((const char *)gl->GetStringi(GL_EXTENSIONS, i) ?: "", name))
                return true;
        }
        return false;
    }
    const char *all = (const char *)gl->GetString(GL_EXTENSIONS) ?: "";
    size_t length = strlen(name);
    for (const char *found = all; (found = strstr(found, name)); found += length) {
        if ((found == all || found[-1] == ' ') && (!found[length] || found[length] == ' '))
            return true;
    }
    return false;
}

bool gl_driver_has(const struct gl_driver *gl, unsigned version, const char *extension)
{
    const struct source_device *device = &gl->platform.device;
    return !device->gl.is_es && (device->gl.version >= version || has_extension(device, extension));
}

uint64_t gl_driver_disjoints(struct gl_driver *gl)
{
    GLint is_raised = 0;
    if (gl->has_disjoint)
        gl->GetIntegerv(GPU_DISJOINT, &is_raised);
    return gl->disjoints += is_raised != 0;
}

static bool is_current(struct gl_driver *gl, enum scrutiny scrutiny)
{
    if (gl->mesa_context)
        return gl->get_mesa_context() == gl->mesa_context;
    if (scrutiny != SCRUTINY_WINDOW_SYSTEM && pthread_equal(gl->thread, pthread_self()) &&
        (scrutiny == SCRUTINY_THREAD || gl->GetString(GL_VERSION) == gl->version_text))
        return true;
    if (gl->get_current ? gl->get_current() != gl->current
                        : gl->GetString(GL_VERSION) != gl->version_text)
        return false;
    gl->thread = pthread_self();
    return true;
}

static enum obstacle obstacle(struct platform *platform, enum scrutiny scrutiny)
{
    struct gl_driver *gl = (struct gl_driver *)platform;
    // Where the driver has to be asked about lists, it may as well be asked which context it is.
    if (!is_current(gl, gl->has_lists ? MAXIMUM(scrutiny, SCRUTINY_DRIVER) : scrutiny))
        return OBSTACLE_NOT_CURRENT;
    GLint list = 0;
    if (gl->has_lists)
        gl->GetIntegerv(LIST_INDEX, &list);
    return list ? OBSTACLE_DISPLAY_LIST : OBSTACLE_NONE;
}

static void flush(struct platform *platform)
{
    ((struct gl_driver *)platform)->Flush();
}

static enum drawscope_status finish(struct platform *platform)
{
    ((struct gl_driver *)platform)->Finish();
    return DRAWSCOPE_OK;
}

// With a query buffer bound, GL would take our pointers for offsets into it.
static void reading_begin(struct platform *platform)
{
    struct gl_driver *gl = (struct gl_driver *)platform;
    if (gl->has_query_buffers)
        gl->GetIntegerv(GL_QUERY_BUFFER_BINDING, &gl->query_buffer);
    if (gl->query_buffer)
        gl->BindBuffer(GL_QUERY_BUFFER, 0);
}

static void reading_end(struct platform *platform)
{
    struct gl_driver *gl = (struct gl_driver *)platform;
    if (gl->query_buffer)
        gl->BindBuffer(GL_QUERY_BUFFER, gl->query_buffer);
}

static void destroy(struct platform *platform)
{
    struct gl_driver *gl = (struct gl_driver *)platform;
    if (gl->library)
        dlclose(gl->library);
    if (gl->mesa_library)
        dlclose(gl->mesa_library);
    free(gl);
}

static const struct platform_functions functions = {
    .obstacle = obstacle,
    .flush = flush,
    .finish = finish,
    .reading_begin = reading_begin,
    .reading_end = reading_end,
    .destroy = destroy,
};

static void *load(const struct gl_driver *gl, const char *name, const char *suffix)
{
    char whole[64];
    (void)snprintf(whole, sizeof(whole), "gl%s%s", name, suffix);
    return gl->get_function(whole);
}

#define LOAD(name, suffix) (gl->name = load(gl, #name, suffix))

static void load_queries(struct gl_driver *gl)
{
    const struct source_device *device = &gl->platform.device;
    gl->has_disjoint = device->gl.is_es && has_extension(device, "GL_EXT_disjoint_timer_query");
    if (!gl->has_disjoint && !gl_driver_has(gl, 15, "GL_ARB_occlusion_query"))
        return;
    const char *suffix = device->gl.is_es ? "EXT" : device->gl.version < 15 ? "ARB" : "";
    gl->has_queries = LOAD(GenQueries, suffix) && LOAD(DeleteQueries, suffix) &&
                      LOAD(BeginQuery, suffix) && LOAD(EndQuery, suffix) &&
                      LOAD(GetQueryiv, suffix) && LOAD(GetQueryObjectuiv, suffix);
    if (gl->has_disjoint || gl_driver_has(gl, 33, "GL_ARB_timer_query")) {
        LOAD(QueryCounter, gl->has_disjoint ? "EXT" : "");
        LOAD(GetQueryObjectui64v, gl->has_disjoint ? "EXT" : "");
    }
    if (gl->has_queries && gl->QueryCounter && gl->GetQueryObjectui64v && !gl->platform.is_software)
        gl->GetQueryiv(GL_TIMESTAMP, GL_QUERY_COUNTER_BITS, &gl->timestamp_bits);
    gl->platform.has_timestamps = gl->timestamp_bits > 0;
    gl->has_query_buffers = (gl_driver_has(gl, 44, "GL_ARB_query_buffer_object") ||
                             gl_driver_has(gl, 44, "GL_AMD_query_buffer_object")) &&
                            LOAD(BindBuffer, "");
}

static bool has_display_lists(const struct gl_driver *gl)
{
    const struct source_device *device = &gl->platform.device;
    if (device->gl.is_es || device->gl.version < 30)
        return !device->gl.is_es;
    GLint flags = 0, profile = 0;
    gl->GetIntegerv(GL_CONTEXT_FLAGS, &flags);
    if (flags & GL_CONTEXT_FLAG_FORWARD_COMPATIBLE_BIT)
        return false;
    if (device->gl.version < 32)
        return device->gl.version == 30 || has_extension(device, "GL_ARB_compatibility");
    gl->GetIntegerv(GL_CONTEXT_PROFILE_MASK, &profile);
    return profile & GL_CONTEXT_COMPATIBILITY_PROFILE_BIT;
}

// Such as "4.5 (Core Profile) Mesa", "OpenGL ES 3.2 Mesa" or "OpenGL ES-CM 1.1".
static void read_version(struct source_device *device, const char *text)
{
    char *rest;
    device->gl.is_es = !strncmp(text, "OpenGL ES", strlen("OpenGL ES"));
    device->gl.version = 10 * strtoul(text + strcspn(text, "0123456789"), &rest, 10);
    if (*rest == '.')
        device->gl.version += strtoul(rest + 1, NULL, 10);
}

static enum drawscope_status open_driver(struct gl_driver *gl)
{
    struct source_device *device = &gl->platform.device;
    find_window_system(gl);
    if (!gl->get_function)
        return status_fail(DRAWSCOPE_NOT_CURRENT,
                           "No EGL or GLX context is current on this thread. Make one current, or "
                           "for another window system give `get_function`.");
    if (!LOAD(GetString, "") || !LOAD(GetIntegerv, "") || !LOAD(Flush, "") || !LOAD(Finish, ""))
        return status_fail(DRAWSCOPE_BAD_ARGUMENT,
                           "`get_function` must find GL's oldest functions too, such as "
                           "glGetString.");
    gl->version_text = gl->GetString(GL_VERSION);
    if (!gl->version_text)
        return status_fail(DRAWSCOPE_NOT_CURRENT, "No GL context is current on this thread.");
    find_mesa(gl);
    read_version(device, (const char *)gl->version_text);
    (void)snprintf(device->renderer, sizeof(device->renderer), "%s",
                   (const char *)gl->GetString(GL_RENDERER) ?: "");
    gl->platform.is_software = renderer_is_software(device->renderer);
    device->get_function = get_function;
    device->has_extension = has_extension;
    LOAD(GetStringi, "");
    gl->thread = pthread_self();
    gl->has_lists = has_display_lists(gl);
    load_queries(gl);
    return platform_check(&gl->platform, SCRUTINY_THREAD);
}

enum drawscope_status drawscope_context_create_gl(const struct drawscope_gl_setup *setup,
                                                  drawscope_context *context)
{
    enum drawscope_status status = require_argument(context);
    if (status)
        return status_report(status);
    struct gl_driver *gl = calloc(1, sizeof(*gl));
    if (!gl)
        return status_report(status_out_of_memory());
    gl->platform.functions = &functions;
    gl->platform.device.sources = gl_sources;
    gl->get_function = setup ? setup->get_function : NULL;
    gl->platform.guards_samples = !setup || !setup->unguarded;
    status = open_driver(gl);
    if (status)
        destroy(&gl->platform);
    else
        status = context_from_platform(&gl->platform, setup ? setup->sessions : 0, context);
    return status_report(status);
}

enum drawscope_status drawscope_gl_disjoint(drawscope_context handle, bool *disjoint)
{
    struct context *context;
    enum drawscope_status status = context_lock(handle, &context) ?: require_argument(disjoint);
    if (!status && context->platform->device.is_vulkan)
        status = status_fail(DRAWSCOPE_BAD_ARGUMENT, "A Vulkan context has no disjoint flag.");
    if (!status)
        status = platform_check(context->platform, SCRUTINY_DRIVER);
    if (!status) {
        struct gl_driver *gl = (struct gl_driver *)context->platform;
        *disjoint = gl_driver_disjoints(gl) != gl->disjoints_told;
        gl->disjoints_told = gl->disjoints;
    }
    return context_unlock(handle.id, status);
}
