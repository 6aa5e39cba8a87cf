#include "hooks/live/hud/sibling.h"

#include <dlfcn.h>
#include <string.h>

#include "base/bytes.h"

void *sibling_open(const char *name)
{
    Dl_info own;
    const char *slash = dladdr(sibling_open, &own) ? strrchr(own.dli_fname, '/') : NULL;
    if (!slash)
        return NULL;
    struct bytes path = {0};
    bytes_print(&path, "%.*s/%s", (int)(slash - own.dli_fname), own.dli_fname, name);
    void *module = dlopen((const char *)path.data, RTLD_NOW | RTLD_LOCAL);
    bytes_release(&path);
    return module;
}

void *sibling_find(void *module, const char *function)
{
    return dlsym(module, function);
}

const char *sibling_error(void)
{
    return dlerror() ?: "the hooks do not know their own folder";
}
