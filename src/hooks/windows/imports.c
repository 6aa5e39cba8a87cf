#include "hooks/windows/imports.h"

#include <string.h>
#include <winternl.h>

#include "base/memory.h"
#include "hooks/windows/loader.h"
#include "hooks/windows/porch.h"

enum {
    GRAIN = 64 << 10, // of VirtualAlloc
    TRIES = 64,
    IMPORT_LIMIT = 1024,
    NAME_SIZE = 240, // Wine takes little more
};

// It lies after the program's image, where offsets from its start can reach.
struct table {
    char name[NAME_SIZE];
    uint64_t names[2], functions[2];
    IMAGE_IMPORT_DESCRIPTOR libraries[IMPORT_LIMIT];
};

struct program {
    HANDLE process;
    uint8_t *base;
    IMAGE_NT_HEADERS *headers_place, headers;
};

// An import's name has no encoding that can be counted on, but for ASCII.
static bool narrow_path(const WCHAR *path, char name[NAME_SIZE])
{
    for (size_t i = 0; i < NAME_SIZE && path[i] < 0x80; i++)
        if (!(name[i] = (char)path[i]))
            return GetFileAttributesA(name) != INVALID_FILE_ATTRIBUTES;
    return false;
}

// The file's own name must stay as it is, since the DLL is looked for by it.
static bool name_hooks(char name[NAME_SIZE])
{
    struct path whole = porch_beside(DOOR_HOOKS_NAME), folder = porch_beside(""), brief;
    if (narrow_path(whole.text, name))
        return true;
    DWORD size = GetShortPathNameW(folder.text, brief.text, NAME_SIZE);
    return size && size < NAME_SIZE &&
           narrow_path(lstrcatW(brief.text, porch_file_name(whole.text)), name);
}

static bool read_program(struct program *program)
{
    HANDLE process = program->process;
    PROCESS_BASIC_INFORMATION facts;
    IMAGE_DOS_HEADER start;
    // The image's address is the third word of the PEB.
    if (NtQueryInformationProcess(process, ProcessBasicInformation, &facts, sizeof(facts), NULL) ||
        !ReadProcessMemory(process, (void **)facts.PebBaseAddress + 2, &program->base,
                           sizeof(program->base), NULL) ||
        !ReadProcessMemory(process, program->base, &start, sizeof(start), NULL))
        return false;
    program->headers_place = (IMAGE_NT_HEADERS *)(program->base + start.e_lfanew);
    const IMAGE_OPTIONAL_HEADER *header = &program->headers.OptionalHeader;
    // Windows needs the table of addresses to be named, and loads .NET's programs in its own way.
    return ReadProcessMemory(process, program->headers_place, &program->headers,
                             sizeof(program->headers), NULL) &&
           header->Magic == IMAGE_NT_OPTIONAL_HDR64_MAGIC &&
           header->NumberOfRvaAndSizes == IMAGE_NUMBEROF_DIRECTORY_ENTRIES &&
           header->DataDirectory[IMAGE_DIRECTORY_ENTRY_IMPORT].VirtualAddress &&
           header->DataDirectory[IMAGE_DIRECTORY_ENTRY_IAT].VirtualAddress &&
           !header->DataDirectory[IMAGE_DIRECTORY_ENTRY_COM_DESCRIPTOR].VirtualAddress;
}

// Leaves the first for ours. Returns how many there are with that and the empty last one, or 0.
static size_t read_libraries(const struct program *program, struct table *table)
{
    const IMAGE_DATA_DIRECTORY *directories = program->headers.OptionalHeader.DataDirectory;
    const IMAGE_IMPORT_DESCRIPTOR *theirs =
        (const void *)(program->base + directories[IMAGE_DIRECTORY_ENTRY_IMPORT].VirtualAddress);
    for (size_t i = 1; i < IMPORT_LIMIT; i++) {
        IMAGE_IMPORT_DESCRIPTOR *library = &table->libraries[i];
        if (!ReadProcessMemory(program->process, theirs++, library, sizeof(*library), NULL))
            return 0;
        if (!library->Name || !library->FirstThunk)
            return i + 1;
    }
    return 0;
}

// Returns its offset from the image's start, or 0.
static DWORD place_table(const struct program *program, struct table *table, size_t count)
{
    uint64_t first = ((uint64_t)program->headers.OptionalHeader.SizeOfImage / GRAIN + 1) * GRAIN;
    for (uint64_t at = first; at < MINIMUM(first + TRIES * GRAIN, INT32_MAX); at += GRAIN) {
        if (!VirtualAllocEx(program->process, program->base + at, sizeof(*table),
                            MEM_RESERVE | MEM_COMMIT, PAGE_READWRITE))
            continue;
        // A loader passes over a library of which nothing is wanted. Any function will do.
        table->names[0] = table->functions[0] = IMAGE_ORDINAL_FLAG64 | 1;
        table->libraries[0] = (IMAGE_IMPORT_DESCRIPTOR){
            .OriginalFirstThunk = (DWORD)(at + offsetof(struct table, names)),
            .Name = (DWORD)(at + offsetof(struct table, name)),
            .FirstThunk = (DWORD)(at + offsetof(struct table, functions))};
        size_t size = offsetof(struct table, libraries) + count * sizeof(*table->libraries);
        return WriteProcessMemory(program->process, program->base + at, table, size, NULL)
                   ? (DWORD)at
                   : 0;
    }
    return 0;
}

static bool set_directories(HANDLE process, IMAGE_NT_HEADERS *place, IMAGE_NT_HEADERS headers,
                            struct imports_before values)
{
    DWORD protection;
    headers.OptionalHeader.DataDirectory[IMAGE_DIRECTORY_ENTRY_IMPORT] = values.imports;
    headers.OptionalHeader.DataDirectory[IMAGE_DIRECTORY_ENTRY_BOUND_IMPORT] = values.bound;
    if (!VirtualProtectEx(process, place, sizeof(headers), PAGE_READWRITE, &protection))
        return false;
    bool is_set = process == GetCurrentProcess()
                      ? memcpy(place, &headers, sizeof(headers)) != NULL
                      : WriteProcessMemory(process, place, &headers, sizeof(headers), NULL);
    VirtualProtectEx(process, place, sizeof(headers), protection, &protection);
    return is_set;
}

struct imports_before imports_lead(HANDLE process)
{
    struct program program = {.process = process};
    struct table table = {0};
    size_t count =
        name_hooks(table.name) && read_program(&program) ? read_libraries(&program, &table) : 0;
    DWORD at = count ? place_table(&program, &table, count) : 0;
    // A loader would go by a list of bound imports, which lacks ours.
    struct imports_before ours = {.imports = {at + offsetof(struct table, libraries),
                                              (DWORD)(count * sizeof(IMAGE_IMPORT_DESCRIPTOR))}};
    if (!at || !set_directories(process, program.headers_place, program.headers, ours))
        return (struct imports_before){0};
    const IMAGE_DATA_DIRECTORY *directories = program.headers.OptionalHeader.DataDirectory;
    return (struct imports_before){directories[IMAGE_DIRECTORY_ENTRY_IMPORT],
                                   directories[IMAGE_DIRECTORY_ENTRY_BOUND_IMPORT]};
}

void imports_restore(struct imports_before before)
{
    const IMAGE_NT_HEADERS *headers = loader_headers((const uint8_t *)GetModuleHandleW(NULL));
    if (before.imports.VirtualAddress)
        set_directories(GetCurrentProcess(), (IMAGE_NT_HEADERS *)headers, *headers, before);
}
