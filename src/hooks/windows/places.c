#include "hooks/places.h"

#include <string.h>

#include "base/memory.h"
#include "hooks/windows/loader.h"

void places_prepare(void)
{
}

int places_trace(void **addresses, int limit)
{
    DWORD last_error = GetLastError();
    int count = CaptureStackBackTrace(0, (DWORD)limit, addresses, NULL);
    SetLastError(last_error);
    // Wine goes on past a thread's first frame, whose return address is null.
    int whole = 0;
    while (whole < count && addresses[whole])
        whole++;
    return whole;
}

// It is the tool that opens the file, so under Wine it gets the Linux path.
static void append_path(struct bytes *out, HMODULE module)
{
    typedef char *CDECL translator(const WCHAR *path);
    void *translate = GetProcAddress(GetModuleHandleW(L"kernel32.dll"), "wine_get_unix_file_name");
    WCHAR path[4 * MAX_PATH] = L"";
    char plain[3 * ARRAY_COUNT(path)] = "";
    GetModuleFileNameW(module, path, ARRAY_COUNT(path));
    WideCharToMultiByte(CP_UTF8, 0, path, -1, plain, sizeof(plain) - 1, NULL, NULL);
    char *translated = translate ? ((translator *)translate)(path) : NULL;
    bytes_append_number(out, strlen(translated ?: plain));
    bytes_append(out, translated ?: plain, strlen(translated ?: plain));
    HeapFree(GetProcessHeap(), 0, translated);
}

bool places_find_module(uintptr_t address, struct module *module)
{
    DWORD last_error = GetLastError();
    HMODULE holder;
    bool is_found = GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS |
                                           GET_MODULE_HANDLE_EX_FLAG_UNCHANGED_REFCOUNT,
                                       (const WCHAR *)address, &holder);
    if (is_found) {
        // A symbol server knows a build by these two.
        const IMAGE_NT_HEADERS *headers = loader_headers((const uint8_t *)holder);
        uint32_t build[] = {headers->FileHeader.TimeDateStamp, headers->OptionalHeader.SizeOfImage};
        uintptr_t start = (uintptr_t)holder;
        *module = (struct module){start, start + build[1], .bias = start};
        bytes_append_number(&module->description, sizeof(build));
        bytes_append(&module->description, build, sizeof(build));
        append_path(&module->description, holder);
    }
    SetLastError(last_error);
    return is_found;
}

uint64_t places_count_unloads(void)
{
    return loader_count_unloads();
}
