#include "hooks/wine.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <link.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/memory.h"
#include "hooks/tether.h"

// The Windows modules that matter here, which Wine maps from their files.
enum {
    HAS_HOOKS = 1 << 0,
    // Our DLL keeps the starter mapped while contexts are the program's own (windows/lower.c).
    HAS_SIGN = 1 << 1,
    HAS_OPENGL = 1 << 2,
    HAS_VULKAN = 1 << 3,
    HAS_WINED3D = 1 << 4,
    HAS_DIRECTDRAW = 1 << 5,
    HAS_D3D8 = 1 << 6,
    HAS_D3D9 = 1 << 7,
    HAS_D3D11 = 1 << 8,
    HAS_D3D12 = 1 << 9,
};

static const struct {
    const char *name;
    unsigned bit;
} known_modules[] = {
    {DOOR_HOOKS_NAME, HAS_HOOKS},   {DOOR_STARTER_NAME, HAS_SIGN}, {"opengl32.dll", HAS_OPENGL},
    {"winevulkan.dll", HAS_VULKAN}, {"wined3d.dll", HAS_WINED3D},  {"ddraw.dll", HAS_DIRECTDRAW},
    {"d3d8.dll", HAS_D3D8},         {"d3d9.dll", HAS_D3D9},        {"d3d10core.dll", HAS_D3D11},
    {"d3d11.dll", HAS_D3D11},       {"d3d12.dll", HAS_D3D12},
};

enum lower {
    LOWER_NONE,
    LOWER_OPENGL,
    LOWER_VULKAN,
    LOWER_VKD3D, // Vulkan, for Direct3D 12
};

static _Atomic enum lower beneath;

static int is_ntdll(struct dl_phdr_info *info, size_t size, void *data)
{
    (void)size;
    (void)data;
    return !strcmp(basename(info->dlpi_name), "ntdll.so");
}

bool wine_is_here(void)
{
    return dl_iterate_phdr(is_ntdll, NULL);
}

static unsigned list_modules(void)
{
    unsigned modules = 0;
    FILE *maps = fopen("/proc/self/maps", "re");
    char *line = NULL;
    for (size_t room = 0; maps && getline(&line, &room, maps) > 0;) {
        line[strcspn(line, "\n")] = 0;
        ARRAY_EACH(known, known_modules)
            modules |= strcasecmp(basename(line), known->name) ? 0 : known->bit;
    }
    free(line);
    if (maps)
        (void)fclose(maps);
    return modules;
}

bool wine_has_hooks(void)
{
    return list_modules() & HAS_HOOKS;
}

void wine_knock(const struct knock *knock)
{
    struct door_address address;
    if (!door_read_address(getenv(DOOR_VARIABLE), &address))
        return;
    char path[64];
    (void)snprintf(path, sizeof(path), "/proc/%" PRIu64 "/fd/%" PRIu64, address.tool,
                   address.knocks.descriptor);
    // As a reader too, we cannot get SIGPIPE.
    int door = open(path, O_RDWR | O_NONBLOCK | O_NOCTTY | O_CLOEXEC);
    struct stat status;
    if (door < 0)
        return;
    if (!fstat(door, &status) && S_ISFIFO(status.st_mode) && status.st_ino == address.knocks.inode)
        (void)!write(door, knock, sizeof(*knock));
    close(door);
}

// 0 if none is loaded. A program of Direct3D 10 or 11 may load Direct3D 9 for its markers, so it is
// taken for one of 9 only if it presents, and our DLL has made no connection for it.
static uint32_t find_version(enum knock_kind kind, unsigned modules, enum lower lower)
{
    if (lower == LOWER_VKD3D)
        return 12;
    if (modules & HAS_D3D11 && (kind != KNOCK_PRESENTED || !(modules & HAS_HOOKS)))
        return 11;
    return modules & HAS_D3D9         ? 9
           : modules & HAS_D3D8       ? 8
           : modules & HAS_DIRECTDRAW ? 7
           : modules & HAS_D3D11      ? 11
           : modules & HAS_D3D12      ? 12
                                      : 0;
}

static void report(enum knock_kind kind, unsigned modules, enum lower lower)
{
    uint32_t version = find_version(kind, modules, lower);
    struct knock knock = {kind, version, .process = getpid(),
                          .is_on_vulkan = lower != LOWER_OPENGL || version == 12,
                          .has_hooks = modules & HAS_HOOKS};
    // Wine has put the program's Windows path first.
    char path[4096] = "";
    FILE *arguments = fopen("/proc/self/cmdline", "re");
    if (arguments) {
        (void)!fread(path, 1, sizeof(path) - 1, arguments);
        (void)fclose(arguments);
    }
    const char *backslash = strrchr(path, '\\');
    (void)snprintf(knock.program, sizeof(knock.program), "%.*s", (int)sizeof(knock.program) - 1,
                   basename(backslash ? backslash + 1 : path));
    if (knock.direct3d)
        wine_knock(&knock);
}

static void note_beneath(unsigned modules, enum lower lower)
{
    if (atomic_exchange(&beneath, lower) != lower)
        report(KNOCK_BENEATH, modules, lower);
}

bool wine_owns_context(void)
{
    if (!wine_is_here())
        return false;
    unsigned modules = list_modules();
    const char *api = tether_wanted_api();
    // Wine makes a context of its own, to learn what the driver can do.
    if (!(modules & HAS_OPENGL))
        return true;
    if (modules & HAS_HOOKS ? modules & HAS_SIGN
                            : !(modules & HAS_WINED3D) || !strcmp(api, "opengl"))
        return false;
    if (modules & HAS_WINED3D)
        note_beneath(modules, LOWER_OPENGL);
    return true;
}

bool wine_owns_instance(const char *engine)
{
    if (!wine_is_here())
        return false;
    unsigned modules = list_modules();
    // Wine makes an instance of its own, to learn the GPUs' names.
    if (!(modules & HAS_VULKAN))
        return true;
    // The last is Wine's own Direct3D.
    enum lower lower = !strcmp(engine, "vkd3d")                                 ? LOWER_VKD3D
                       : !strcmp(engine, "DXVK") || !strcmp(engine, "Damavand") ? LOWER_VULKAN
                                                                                : LOWER_NONE;
    if (!lower || !strcmp(tether_wanted_api(), "vulkan"))
        return false;
    note_beneath(modules, lower);
    return true;
}

bool wine_take_present(void)
{
    static atomic_bool has_told;
    if (beneath && !has_told && !atomic_exchange(&has_told, true)) {
        int saved_errno = errno;
        report(KNOCK_PRESENTED, list_modules(), beneath);
        errno = saved_errno;
    }
    return beneath;
}
