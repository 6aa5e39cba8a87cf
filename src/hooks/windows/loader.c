#include "hooks/windows/loader.h"

#include <stdatomic.h>
#include <wchar.h>
#include <winternl.h>

#include "base/memory.h"
#include "hooks/windows/porch.h"

enum {
    RANGE_LIMIT = 1024,
    NOTICE_LOADED = 1, // LDR_DLL_NOTIFICATION_REASON_LOADED
};

// LdrRegisterDllNotification is documented, but is in no header.
struct notice {
    ULONG flags;
    const UNICODE_STRING *path, *name;
    void *base;
};
typedef void CALLBACK notice_handler(ULONG reason, const struct notice *notice, void *data);
typedef NTSTATUS NTAPI notice_registrar(ULONG flags, notice_handler *handler, void *data,
                                        void **cookie);

static const char *const runtimes[] = {"msvcr*", "msvcp*", "ucrtbase*", "concrt*", "vcruntime*"};
// These may lie beside the program. Sound must keep up with a device.
static const char *const drivers[] = {
    "drawscope*",    "dxgi.dll",     "d3d8.dll",     "d3d9.dll",      "d3d10.dll",   "d3d10_1.dll",
    "d3d10core.dll", "d3d11.dll",    "d3d12.dll",    "d3d12core.dll", "wined3d.dll", "opengl32.dll",
    "vulkan-1.dll",  "openal32.dll", "soft_oal.dll", "fmod*",         "xaudio2*",
};

// The modules that are beneath the program. A slot whose size is 0 is free.
static struct range {
    _Atomic uintptr_t start, size;
} ranges[RANGE_LIMIT];
static _Atomic size_t range_count;
static _Atomic uint64_t unloads;
static PROCESS_BASIC_INFORMATION process;
static WCHAR system_folder[MAX_PATH];
static void (*listening)(const struct loaded *module, bool has_come);

bool loader_is_named(const struct loaded *module, const char *pattern)
{
    const WCHAR *name = porch_file_name(module->path);
    for (; *pattern && *pattern != '*'; pattern++, name++)
        if (*name >= 0x80 || !*name || (*name | 0x20) != (*pattern | 0x20))
            return false;
    return *pattern || !*name;
}

static bool is_beneath_program(const struct loaded *module)
{
    if (!(loader_headers(module->base)->FileHeader.Characteristics & IMAGE_FILE_DLL))
        return false;
    ARRAY_EACH(runtime, runtimes)
        if (loader_is_named(module, *runtime))
            return false;
    ARRAY_EACH(driver, drivers)
        if (loader_is_named(module, *driver))
            return true;
    return !_wcsnicmp(module->path, system_folder, wcslen(system_folder));
}

static void note_coming(const struct loaded *module, const void *data)
{
    (void)data;
    size_t slot = 0;
    while (slot < range_count && ranges[slot].size)
        slot++;
    if (slot == RANGE_LIMIT || !is_beneath_program(module))
        return;
    ranges[slot].start = (uintptr_t)module->base;
    ranges[slot].size = loader_headers(module->base)->OptionalHeader.SizeOfImage;
    range_count = MAXIMUM(range_count, slot + 1);
}

static void note_going(const struct loaded *module)
{
    unloads++;
    for (size_t slot = 0; slot < range_count; slot++)
        if (ranges[slot].start == (uintptr_t)module->base)
            ranges[slot].size = 0;
}

static void CALLBACK take_notice(ULONG reason, const struct notice *notice, void *data)
{
    (void)data;
    DWORD last_error = GetLastError();
    struct loaded module = {notice->base, notice->path->Buffer};
    reason == NOTICE_LOADED ? note_coming(&module, NULL) : note_going(&module);
    listening(&module, reason == NOTICE_LOADED);
    SetLastError(last_error);
}

void loader_each(void (*visit)(const struct loaded *module, const void *data), const void *data)
{
    const LIST_ENTRY *head = &process.PebBaseAddress->Ldr->InMemoryOrderModuleList;
    for (const LIST_ENTRY *link = head->Flink; link != head; link = link->Flink) {
        const LDR_DATA_TABLE_ENTRY *entry =
            CONTAINING_RECORD(link, LDR_DATA_TABLE_ENTRY, InMemoryOrderLinks);
        visit(&(struct loaded){entry->DllBase, entry->FullDllName.Buffer}, data);
    }
}

void loader_follow(void (*listener)(const struct loaded *module, bool has_come))
{
    listening = listener;
    NtQueryInformationProcess(GetCurrentProcess(), ProcessBasicInformation, &process,
                              sizeof(process), NULL);
    GetSystemDirectoryW(system_folder, ARRAY_COUNT(system_folder));
    loader_each(note_coming, NULL);
    void *enrol = GetProcAddress(GetModuleHandleW(L"ntdll.dll"), "LdrRegisterDllNotification");
    if (enrol)
        ((notice_registrar *)enrol)(0, take_notice, NULL, &(void *){0});
}

bool loader_is_beneath_program(const void *caller)
{
    for (size_t slot = 0, count = range_count; slot < count; slot++)
        if ((uintptr_t)caller - ranges[slot].start < ranges[slot].size)
            return true;
    return false;
}

uint64_t loader_count_unloads(void)
{
    return unloads;
}
