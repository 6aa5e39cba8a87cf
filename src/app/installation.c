#include "app/installation.h"

#include <libgen.h>
#include <limits.h>
#include <string.h>
#include <unistd.h>

#include "base/bytes.h"
#include "calls/door.h"

static const char *locate(struct bytes *path, const char *name)
{
    if (!path->size) {
        char self[PATH_MAX] = "";
        bool found = readlink("/proc/self/exe", self, sizeof(self) - 1) > 0;
        const char *prefix = found ? dirname(dirname(self)) : "/usr/local";
        bytes_print(path, "%s/%s/%s", strcmp(prefix, "/") ? prefix : "", PRIVATE_FOLDER, name);
    }
    return (const char *)path->data;
}

const char *installation_folder(void)
{
    static struct bytes path;
    return locate(&path, "");
}

const char *installation_layer(void)
{
    static struct bytes path;
    return locate(&path, "libdrawscope-layer.so");
}

const char *installation_hooks(void)
{
    static struct bytes path;
    return locate(&path, "libdrawscope-hooks.so");
}

const char *installation_windows_hooks(void)
{
    static struct bytes path;
    return locate(&path, "windows/" DOOR_HOOKS_NAME);
}

const char *installation_worker(void)
{
    static struct bytes path;
    return locate(&path, "drawscope-replay");
}
