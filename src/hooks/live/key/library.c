#include "hooks/live/key/library.h"

#include <dlfcn.h>
#include <string.h>

#include "hooks/live/live.h"

bool library_load(const char *file, const char *const *names, void *pointers)
{
    void *library = dlopen(file, RTLD_LAZY);
    for (size_t i = 0; names[i]; i++) {
        void *found = library ? dlsym(library, names[i]) : NULL;
        if (!found) {
            dlerror();
            live_log("The capture key does not work, because it needs %s from %s", names[i], file);
            return false;
        }
        memcpy((char *)pointers + i * sizeof(found), (void *)&found, sizeof(found));
    }
    return true;
}
