#include "counters/gpa_device.h"

#include <dlfcn.h>
#include <stdio.h>

enum {
    GL_RENDERER = 0x1F01,
    GLX_RENDERER_DEVICE_ID_MESA = 0x8184
};

typedef void *function_finder(const char *name);

static const struct window_system {
    const char *library, *get_context, *get_function, *query_renderer;
} window_systems[] = {
    {"libEGL.so.1", "eglGetCurrentContext", "eglGetProcAddress", NULL},
    {"libGLX.so.0", "glXGetCurrentContext", "glXGetProcAddressARB",
     "glXQueryCurrentRendererIntegerMESA"},
    {"libGL.so.1", "glXGetCurrentContext", "glXGetProcAddressARB",
     "glXQueryCurrentRendererIntegerMESA"},
    {"libOSMesa.so.8", "OSMesaGetCurrentContext", "OSMesaGetProcAddress", NULL},
};

static void ask(const struct window_system *system, void *library, struct gpa_device *device)
{
    void *(*get_context)(void) = dlsym(library, system->get_context);
    function_finder *find = dlsym(library, system->get_function);
    if (!get_context || !find || !get_context())
        return;
    const char *(*get_string)(unsigned) = find("glGetString");
    const char *name = get_string ? get_string(GL_RENDERER) : NULL;
    (void)snprintf(device->name, sizeof(device->name), "%s", name ? name : "");

    int (*query)(int, unsigned *) = system->query_renderer ? find(system->query_renderer) : NULL;
    unsigned id = 0;
    // A device that is not on the bus has all bits set.
    if (query && query(GLX_RENDERER_DEVICE_ID_MESA, &id) && id != ~0u)
        device->id = id;
}

enum drawscope_status gpa_device_open(void *name, uint32_t sessions, drawscope_context *context,
                                      struct gpa_device *device)
{
    (void)name;
    enum drawscope_status status =
        drawscope_context_create_gl(&(struct drawscope_gl_setup){.sessions = sessions}, context);
    size_t count = sizeof(window_systems) / sizeof(*window_systems);
    for (size_t index = 0; !status && index < count && !device->name[0]; index++) {
        void *library = dlopen(window_systems[index].library, RTLD_LAZY | RTLD_NOLOAD);
        if (library) {
            ask(&window_systems[index], library, device);
            dlclose(library);
        }
    }
    return status;
}
