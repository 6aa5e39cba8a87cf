#include "hooks/gl/loader.h"

#include <dlfcn.h>
#include <string.h>

#include "base/memory.h"
#include "hooks/gl/context.h"
#include "hooks/gl/dispatch.h"

typedef void *dlsym_function(void *handle, const char *name);

// The system's libraries, which all dispatch to the one current context. A GL of the program's own,
// such as ANGLE, is left alone: we see the calls that it makes on these.
static const char *const library_names[] = {
    "libGL.so.1",  "libGLX.so.0",    "libOpenGL.so.0",
    "libEGL.so.1", "libGLESv2.so.2", "libGLESv1_CM.so.1",
};
// Never closed, since we keep pointers into them.
static void *_Atomic libraries[ARRAY_COUNT(library_names)];

static dlsym_function *real_dlsym(void)
{
    static dlsym_function *_Atomic found;
    if (!found)
        found = (dlsym_function *)dlvsym(RTLD_NEXT, "dlsym", "GLIBC_2.34");
    return found;
}

// The address of `name` in a system library that is loaded; with `wanted`, only if it is that one.
static void *find_in_libraries(const char *name, const void *wanted)
{
    for (int refresh = 0; refresh < 2; refresh++) {
        for (size_t i = 0; i < ARRAY_COUNT(libraries); i++) {
            if (refresh && !libraries[i])
                libraries[i] = dlopen(library_names[i], RTLD_LAZY | RTLD_NOLOAD);
            void *found = libraries[i] ? real_dlsym()(libraries[i], name) : NULL;
            if (found && (!wanted || found == wanted))
                return found;
        }
    }
    return NULL;
}

static void *find_exported(const char *name)
{
    // Searching the libraries is also what keeps them loaded.
    void *found = find_in_libraries(name, NULL), *next = real_dlsym()(RTLD_NEXT, name);
    dlerror();
    return next ? next : found;
}

static bool is_resolved(enum command_id id)
{
    return __atomic_load_n(&driver.entries[id], __ATOMIC_ACQUIRE);
}

// Threads may look for an entry at once, but only the first writes it, so calls need no lock.
static void publish(enum command_id id, const void *found)
{
    void (*none)(void) = NULL;
    if (found)
        __atomic_compare_exchange_n(&driver.entries[id], &none, found, false, __ATOMIC_ACQ_REL,
                                    __ATOMIC_ACQUIRE);
}

static const void *ask(enum command_id getter, const char *name)
{
    if (!is_resolved(getter))
        publish(getter, find_exported(channel_signatures[getter].name));
    struct argument arguments[2] = {{.value.data = name}};
    command_execute(getter, arguments);
    return arguments[1].value.data;
}

void loader_resolve(enum command_id id)
{
    if (is_resolved(id))
        return;
    const char *name = channel_signatures[id].name;
    uint32_t flags = command_table[id].flags;
    bool egl =
        flags & COMMAND_EGL || (!(flags & COMMAND_GLX) && is_resolved(COMMAND_eglCreateContext));
    bool window_system = flags & (COMMAND_EGL | COMMAND_GLX);

    const void *found = window_system ? find_exported(name) : NULL;
    if (!found)
        found = ask(egl ? COMMAND_eglGetProcAddress : COMMAND_glXGetProcAddressARB, name);
    if (!found || found == dispatch_entries.entries[id])
        found = find_exported(name);
    publish(id, found);
}

static enum command_id entry_named(const char *name)
{
    bool plausible = name && (strncmp(name, "gl", 2) == 0 || strncmp(name, "egl", 3) == 0);
    return plausible ? command_find(name) : COMMAND_COUNT;
}

const void *loader_substitute(const char *name, const void *found)
{
    enum command_id id = entry_named(name);
    return found && id != COMMAND_COUNT ? (const void *)dispatch_entries.entries[id] : found;
}

// RTLD_DEFAULT also searches the libraries that were loaded with the caller, privately.
static bool caller_links_to(const void *caller, const char *name)
{
    Dl_info info;
    void *handle = dladdr(caller, &info) ? dlopen(info.dli_fname, RTLD_LAZY | RTLD_NOLOAD) : NULL;
    if (!handle)
        return false;
    bool found = real_dlsym()(handle, name);
    dlclose(handle);
    return found;
}

// The program's own look-up comes last on each path, so that dlerror speaks of it.
__attribute__((noinline)) static void *look_up(void *handle, const char *name, const void *caller)
{
    void *ours = dispatch_entries.entries[entry_named(name)];
    void *found = real_dlsym()(handle, name);
    if (found == ours) {
        // Our exports must not make it seem that a library is there.
        bool exists = (handle == RTLD_DEFAULT && caller_links_to(caller, name)) ||
                      real_dlsym()(RTLD_NEXT, name);
        return exists ? ours : NULL;
    }
    bool substitute = found && find_in_libraries(name, found);
    found = real_dlsym()(handle, name);
    return substitute ? ours : found;
}

__attribute__((noinline)) static bool concerns_us(void *handle, const char *name)
{
    if (thread.inside || entry_named(name) == COMMAND_COUNT)
        return false;
    // RTLD_NEXT finds us by itself if we come after the caller, and must not if we come before.
    return handle != RTLD_NEXT || !find_exported(name);
}

// The real dlsym takes RTLD_NEXT and RTLD_DEFAULT relative to its return address, so the last call
// must be a tail call. The hooks are always built with optimisation.
__attribute__((visibility("default"))) void *dlsym(void *handle, const char *name)
{
    if (concerns_us(handle, name))
        return look_up(handle, name, __builtin_return_address(0));
    return real_dlsym()(handle, name);
}
