// Turns `wine PROGRAM` into `wine STARTER PROGRAM`, however many scripts are on the way. The
// starter (windows/starter.c) then runs the program with our DLL inside.
#include <dlfcn.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/auxv.h>
#include <unistd.h>

#include "base/memory.h"
#include "hooks/wine.h"

// Debian's is a script, which may go on to a 32-bit loader that we cannot be preloaded into.
static bool is_wine(const char *path)
{
    static const char *const endings[] = {"", "-stable", "-development", "-devel", "-staging"};
    const char *name = basename(path);
    if (strncmp(name, "wine", 4))
        return false;
    name += strncmp(name, "wine64", 6) ? 4 : 6;
    ARRAY_EACH(ending, endings)
        if (!strcmp(name, *ending))
            return true;
    return false;
}

// A script's own path comes after its interpreter, and that one's option.
static int find_own_word(const char *path, int count, char **words)
{
    for (int i = 1; i < MINIMUM(count, 3); i++)
        if (!strcmp(words[i], path))
            return i;
    return 0;
}

static bool find_starter(char starter[PATH_MAX])
{
    Dl_info own;
    char hooks[PATH_MAX];
    if (!dladdr(find_starter, &own) || !realpath(own.dli_fname, hooks))
        return false;
    int folder_size = (int)(basename(hooks) - hooks);
    return snprintf(starter, PATH_MAX, "%.*swindows/" DOOR_STARTER_NAME, folder_size, hooks) <
               PATH_MAX &&
           !access(starter, R_OK);
}

__attribute__((constructor)) static void usher(int count, char **words)
{
    const char *path = (const char *)getauxval(AT_EXECFN);
    // With that socket, another Windows process is starting this one, and has seen to it.
    if (!path || !is_wine(path) || !getenv(DOOR_VARIABLE) || getenv("WINESERVERSOCKET"))
        return;
    int own = find_own_word(path, count, words);
    if (own + 1 >= count || *words[own + 1] == '-' ||
        !strcmp(basename(words[own + 1]), DOOR_STARTER_NAME))
        return;
    wine_knock(&(struct knock){.kind = KNOCK_WINE});
    char starter[PATH_MAX];
    if (!find_starter(starter))
        return;
    char **longer = memory_allocate((size_t)(count - own + 2) * sizeof(*longer));
    longer[0] = words[own];
    longer[1] = starter;
    memcpy(longer + 2, words + own + 1, (size_t)(count - own - 1) * sizeof(*longer));
    execv(path, longer);
    free(longer);
}
