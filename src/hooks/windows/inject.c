#include "hooks/windows/inject.h"

#include <stdio.h>

#include "base/memory.h"
#include "hooks/windows/imports.h"
#include "hooks/windows/porch.h"

enum {
    NAME_SIZE = 48
};

// It is not passed in the environment, since a launcher may give its child a new one.
struct parcel {
    struct porch porch;
    struct imports_before imports;
    HANDLE mapping; // the child's own, which keeps the parcel there until it is read
};

static void name_parcel(char name[NAME_SIZE], DWORD process)
{
    (void)snprintf(name, NAME_SIZE, "Local\\drawscope-%u", (unsigned)process);
}

static bool send_parcel(const PROCESS_INFORMATION *process, bool is_own)
{
    char name[NAME_SIZE];
    name_parcel(name, process->dwProcessId);
    HANDLE mapping = CreateFileMappingA(INVALID_HANDLE_VALUE, NULL, PAGE_READWRITE, 0,
                                        sizeof(struct parcel), name);
    if (!mapping)
        return false;
    // One way of making a process may be built on another, and both are patched.
    bool is_first = GetLastError() != ERROR_ALREADY_EXISTS;
    struct parcel *parcel = is_first ? MapViewOfFile(mapping, FILE_MAP_WRITE, 0, 0, 0) : NULL;
    bool is_sent = parcel && DuplicateHandle(GetCurrentProcess(), mapping, process->hProcess,
                                             &parcel->mapping, 0, FALSE, DUPLICATE_SAME_ACCESS);
    if (is_sent && is_own)
        parcel->imports = imports_lead(process->hProcess);
    if (parcel) {
        parcel->porch = porch;
        UnmapViewOfFile(parcel);
    }
    CloseHandle(mapping);
    return is_sent;
}

bool inject_receive(void)
{
    char name[NAME_SIZE];
    name_parcel(name, GetCurrentProcessId());
    HANDLE mapping = OpenFileMappingA(FILE_MAP_READ, FALSE, name);
    if (!mapping)
        return false;
    const struct parcel *parcel = MapViewOfFile(mapping, FILE_MAP_READ, 0, 0, sizeof(*parcel));
    CloseHandle(mapping);
    if (!parcel)
        return false;
    porch = parcel->porch;
    imports_restore(parcel->imports);
    CloseHandle(parcel->mapping);
    UnmapViewOfFile(parcel);
    return true;
}

// A thread runs its queued calls before its own code. kernel32 lies at one address in all
// processes.
static void queue_loading(const PROCESS_INFORMATION *process)
{
    void *load = GetProcAddress(GetModuleHandleW(L"kernel32.dll"), "LoadLibraryW");
    struct path hooks = porch_beside(DOOR_HOOKS_NAME);
    void *path = VirtualAllocEx(process->hProcess, NULL, sizeof(hooks), MEM_RESERVE | MEM_COMMIT,
                                PAGE_READWRITE);
    if (path && WriteProcessMemory(process->hProcess, path, &hooks, sizeof(hooks), NULL))
        QueueUserAPC((PAPCFUNC)load, process->hThread, (ULONG_PTR)path);
}

void inject_into(const PROCESS_INFORMATION *process, bool is_own)
{
    DWORD last_error = GetLastError();
    BOOL is_32_bit = FALSE;
    if (IsWow64Process(process->hProcess, &is_32_bit) && is_32_bit) {
        WCHAR path[ARRAY_COUNT(porch.starter.text)] = L"";
        QueryFullProcessImageNameW(process->hProcess, 0, path, &(DWORD){ARRAY_COUNT(path)});
        porch_tell(KNOCK_32_BIT, path);
    } else if (send_parcel(process, is_own)) {
        queue_loading(process);
    }
    SetLastError(last_error);
}
