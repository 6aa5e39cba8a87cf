// drawscope-replay: the process in which captures meet the driver.
#include <dlfcn.h>
#include <signal.h>
#include <string.h>

#include "replay/server.h"

// Each back end is a module of its own, so that a machine needs only the libraries of the APIs that
// it replays. They lie beside this program, where its RUNPATH leads.
static const struct replay_backend *find_backend(const char *api, struct error *error)
{
    static const struct {
        const char *api, *module, *packages;
    } modules[] = {
        {"opengl", "replay-gl.so", "libegl1 libegl-mesa0 libgl1-mesa-dri"},
        {"gles", "replay-gl.so", "libegl1 libegl-mesa0 libgl1-mesa-dri"},
        {"vulkan", "replay-vulkan.so", "libvulkan1 mesa-vulkan-drivers"},
        {"d3d10", "replay-wine.so", "wine wine64 xvfb"},
        {"d3d11", "replay-wine.so", "wine wine64 xvfb"},
    };
    ARRAY_EACH(each, modules) {
        if (strcmp(each->api, api))
            continue;
        // llvmpipe's shaders call libm, and look for it among the global symbols.
        void *module = dlopen(each->module, RTLD_NOW | RTLD_GLOBAL);
        const struct replay_backend *backend = module ? dlsym(module, "replay_backend") : NULL;
        if (!backend)
            error_set(error, ERROR_NO_DRIVER,
                      "A library that the replay needs is missing (%s). Install it and a driver "
                      "(on Debian: %s).",
                      dlerror(), each->packages);
        return backend;
    }
    error_set(error, ERROR_NO_DRIVER,
              "This Drawscope cannot replay the API \"%s\". A newer one may be able to.", api);
    return NULL;
}

int main(int argument_count, char **arguments)
{
    // Ctrl-C reaches the whole process group, and it is the tool that decides what it ends.
    (void)signal(SIGINT, SIG_IGN);
    // A tool that serves has blocked the signals that end a process, and we inherit that.
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    return server_run(argument_count, arguments, find_backend);
}
