/* Runs a plug-in twice. Closing it in between takes libGL out of the process too. */

#include "require.h"

#include <dlfcn.h>
#include <sys/mman.h>

/* So that libGL comes back elsewhere, and a pointer kept from the first time leads to no code. */
static void occupy_freed_addresses(void)
{
    for (int i = 0; i < 200; i++)
        REQUIRE(mmap(NULL, 65536, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0) != MAP_FAILED);
}

int main(int argc, char **argv)
{
    REQUIRE(argc > 1);
    for (int round = 0; round < 2; round++) {
        void *plugin = dlopen(argv[1], RTLD_NOW | RTLD_GLOBAL);
        REQUIRE(plugin);
        int (*plugin_main)(int, char **) = dlsym(plugin, "plugin_main");
        REQUIRE(plugin_main && plugin_main(argc - 1, argv + 1) == 0);
        REQUIRE(dlclose(plugin) == 0);
        occupy_freed_addresses();
    }
    return 0;
}
