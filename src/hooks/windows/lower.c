#include "hooks/windows/lower.h"

#include <string.h>

#include "base/memory.h"
#include "calls/channel.h"
#include "hooks/live/keeper.h"
#include "hooks/windows/loader.h"
#include "hooks/windows/patch.h"
#include "hooks/windows/porch.h"

static __typeof__(wglCreateContext) *create_context;
static __typeof__(SetPixelFormat) *set_format;
static int32_t(WINAPI *create_instance)(const void *info, const void *allocator, void *instance);
static void *(WINAPI *find_function)(void *instance, const char *name);

static void *map_starter(void)
{
    HANDLE file = CreateFileW(porch.starter.text, GENERIC_READ, FILE_SHARE_READ | FILE_SHARE_DELETE,
                              NULL, OPEN_EXISTING, 0, NULL);
    if (file == INVALID_HANDLE_VALUE)
        return NULL;
    HANDLE mapping = CreateFileMappingW(file, NULL, PAGE_READONLY, 0, 0, NULL);
    CloseHandle(file);
    void *view = mapping ? MapViewOfFile(mapping, FILE_MAP_READ, 0, 0, 1) : NULL;
    if (mapping)
        CloseHandle(mapping);
    return view;
}

// The two halves of the process share no variable and no function, but both can see what is mapped.
static void set_sign(bool is_up)
{
    static SRWLOCK lock = SRWLOCK_INIT;
    static void *sign;
    AcquireSRWLockExclusive(&lock);
    if (!is_up && sign)
        UnmapViewOfFile(sign);
    sign = is_up ? sign ?: map_starter() : NULL;
    ReleaseSRWLockExclusive(&lock);
}

// It has a connection of its own, which records nothing.
static void keep_clock(void)
{
    static atomic_bool has_tried;
    if (!porch.address.is_live || atomic_exchange(&has_tried, true))
        return;
    struct tether tether;
    struct channel *channel = tether_connect(&tether);
    if (channel && channel->build == channel_build)
        keeper_follow(&channel->board, tether);
}

// Our own DLLs make a context too, to ask which driver is beneath Direct3D.
static bool is_unwanted(const void *caller)
{
    HMODULE module;
    WCHAR path[ARRAY_COUNT(porch.starter.text)] = L"";
    if (GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS |
                               GET_MODULE_HANDLE_EX_FLAG_UNCHANGED_REFCOUNT,
                           caller, &module))
        GetModuleFileNameW(module, path, ARRAY_COUNT(path));
    struct loaded holder = {.path = path};
    return strcmp(porch.api, "opengl") &&
           (loader_is_named(&holder, "wined3d.dll") || loader_is_named(&holder, "drawscope*"));
}

// A program that goes on to make contexts with attributes has made a plain one first.
static HGLRC WINAPI follow_context(HDC device)
{
    bool is_wanted = !is_unwanted(__builtin_return_address(0));
    set_sign(is_wanted);
    if (is_wanted || door_wants_lower(porch.api))
        keep_clock();
    return create_context(device);
}

// Direct3D may have made its plain one before the program did, but it does this for each device.
static BOOL WINAPI follow_format(HDC device, int format, const PIXELFORMATDESCRIPTOR *description)
{
    if (is_unwanted(__builtin_return_address(0)))
        set_sign(false);
    return set_format(device, format, description);
}

static void follow_vulkan(const void *caller)
{
    if (door_wants_lower(porch.api) || !loader_is_beneath_program(caller))
        keep_clock();
}

static int32_t WINAPI follow_instance(const void *info, const void *allocator, void *instance)
{
    follow_vulkan(__builtin_return_address(0));
    return create_instance(info, allocator, instance);
}

static void *WINAPI follow_search(void *instance, const char *name)
{
    if (name && !strcmp(name, "vkCreateInstance"))
        follow_vulkan(__builtin_return_address(0));
    return find_function(instance, name);
}

void lower_start(void)
{
    // Wine's vulkan-1.dll is forwarded to winevulkan.dll.
    static const struct patch patches[] = {
        {"opengl32.dll", "wglCreateContext", follow_context, (void **)&create_context},
        {"gdi32.dll", "SetPixelFormat", follow_format, (void **)&set_format},
        {"winevulkan.dll", "vkCreateInstance", follow_instance, (void **)&create_instance},
        {"winevulkan.dll", "vkGetInstanceProcAddr", follow_search, (void **)&find_function},
    };
    patch_install(patches, ARRAY_COUNT(patches));
}
