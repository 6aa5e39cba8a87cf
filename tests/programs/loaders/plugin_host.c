/* Knows nothing of GL. A plug-in named without a folder is found only through the RUNPATH. */

#include "require.h"

#include <dlfcn.h>

int main(int argc, char **argv)
{
    REQUIRE(argc > 1);
    void *plugin = dlopen(argv[1], RTLD_NOW | RTLD_LOCAL);
    if (!plugin)
        fprintf(stderr, "%s\n", dlerror());
    REQUIRE(plugin);
    int (*plugin_main)(int, char **) = dlsym(plugin, "plugin_main");
    REQUIRE(plugin_main);
    return plugin_main(argc - 1, argv + 1);
}
