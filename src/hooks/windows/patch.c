#include "hooks/windows/patch.h"

#include <string.h>

#include "base/vector.h"
#include "hooks/peek.h"
#include "hooks/windows/loader.h"

enum {
    GRAIN = 64 << 10, // of VirtualAlloc
    STUB_SIZE = 16,
};

// The linker puts this at the start of our own image.
extern IMAGE_DOS_HEADER __ImageBase;

struct table {
    const struct patch *patches;
    size_t count;
};

// An export is a 32-bit offset from its module, so ours are reached through stubs that lie near.
struct applied {
    const struct patch *patch;
    const uint8_t *module;
    void *original;
    uint8_t *stub;
};

// The loader's lock guards these.
static VECTOR(struct table) tables;
static VECTOR(struct applied) applied;

static void overwrite(void *place, const void *value, size_t size)
{
    MEMORY_BASIC_INFORMATION page;
    if (!VirtualQuery(place, &page, sizeof(page)))
        return;
    // Another thread may be running code in the same page.
    bool runs = page.Protect & (PAGE_EXECUTE | PAGE_EXECUTE_READ | PAGE_EXECUTE_READWRITE |
                                PAGE_EXECUTE_WRITECOPY);
    DWORD before;
    if (!VirtualProtect(place, size, runs ? PAGE_EXECUTE_READWRITE : PAGE_READWRITE, &before))
        return;
    if (size == sizeof(void *))
        InterlockedExchangePointer(place, *(void *const *)value);
    else
        memcpy(place, value, size);
    VirtualProtect(place, size, before, &before);
}

static uint8_t *allocate_after(const uint8_t *module)
{
    MEMORY_BASIC_INFORMATION region;
    for (const uint8_t *at = module; at - module < INT32_MAX - GRAIN;) {
        if (!VirtualQuery(at, &region, sizeof(region)))
            break;
        void *block =
            region.State == MEM_FREE
                ? VirtualAlloc((void *)at, GRAIN, MEM_RESERVE | MEM_COMMIT, PAGE_EXECUTE_READ)
                : NULL;
        if (block)
            return block;
        size_t step = region.State == MEM_FREE ? GRAIN : region.RegionSize;
        at += (step + GRAIN - 1) / GRAIN * GRAIN;
    }
    return NULL;
}

static uint8_t *make_stub(const uint8_t *module, void *target)
{
    uint8_t *stub = NULL;
    VECTOR_EACH(each, &applied)
        stub = each->module == module ? MAXIMUM(stub, each->stub + STUB_SIZE) : stub;
    stub = stub ?: allocate_after(module);
    if (!stub)
        return NULL;
    uint8_t code[STUB_SIZE] = {0xff, 0x25}; // jmp *0(%rip)
    memcpy(code + 6, &target, sizeof(target));
    overwrite(stub, code, sizeof(code));
    FlushInstructionCache(GetCurrentProcess(), stub, sizeof(code));
    return stub;
}

static IMAGE_DATA_DIRECTORY directory_of(const uint8_t *module, unsigned entry)
{
    const IMAGE_OPTIONAL_HEADER *header = &loader_headers(module)->OptionalHeader;
    bool has_it =
        header->Magic == IMAGE_NT_OPTIONAL_HDR64_MAGIC && entry < header->NumberOfRvaAndSizes;
    return has_it ? header->DataDirectory[entry] : (IMAGE_DATA_DIRECTORY){0};
}

static DWORD *find_export(uint8_t *module, const char *name)
{
    DWORD start = directory_of(module, IMAGE_DIRECTORY_ENTRY_EXPORT).VirtualAddress;
    if (!start)
        return NULL;
    const IMAGE_EXPORT_DIRECTORY *exports = (const void *)(module + start);
    const DWORD *names = (const void *)(module + exports->AddressOfNames);
    const WORD *ordinals = (const void *)(module + exports->AddressOfNameOrdinals);
    for (DWORD i = 0; i < exports->NumberOfNames; i++)
        if (!strcmp((const char *)module + names[i], name))
            return (DWORD *)(module + exports->AddressOfFunctions) + ordinals[i];
    return NULL;
}

static void patch_export(uint8_t *module, const struct patch *patch)
{
    DWORD *export = find_export(module, patch->function);
    void *original = export ? GetProcAddress((HMODULE)module, patch->function) : NULL;
    // It may be forwarded to one that is patched already.
    VECTOR_EACH(each, &applied)
        original = original == each->stub ? each->original : original;
    uint8_t *stub = original ? make_stub(module, patch->replacement) : NULL;
    if (!stub)
        return;
    if (patch->original)
        *patch->original = original;
    VECTOR_PUSH(&applied, (struct applied){patch, module, original, stub});
    overwrite(export, &(DWORD){(DWORD)(stub - module)}, sizeof(*export));
}

static void patch_exports(const struct loaded *module, const void *data)
{
    const struct table *table = data;
    for (const struct patch *patch = table->patches; patch < table->patches + table->count; patch++)
        if (loader_is_named(module, patch->module))
            patch_export(module->base, patch);
}

// A function is known by its address, whatever name, ordinal or API set it was asked for by.
static void redirect(void **pointer)
{
    VECTOR_EACH(each, &applied)
        if (*pointer == each->original)
            overwrite(pointer, &each->stub, sizeof(*pointer));
}

static void patch_imports(const struct loaded *module, const void *data)
{
    (void)data;
    DWORD start = directory_of(module->base, IMAGE_DIRECTORY_ENTRY_IMPORT).VirtualAddress;
    if (!start || module->base == (uint8_t *)&__ImageBase)
        return;
    for (const IMAGE_IMPORT_DESCRIPTOR *library = (const void *)(module->base + start);
         library->Name && library->FirstThunk; library++)
        for (void **import = (void **)(module->base + library->FirstThunk); *import; import++)
            redirect(import);
}

static void patch_variables(const struct loaded *module, const void *data)
{
    (void)data;
    const IMAGE_NT_HEADERS *headers = loader_headers(module->base);
    if (!(headers->FileHeader.Characteristics & IMAGE_FILE_DLL) ||
        loader_is_beneath_program(module->base))
        return;
    const IMAGE_SECTION_HEADER *section = IMAGE_FIRST_SECTION(headers);
    for (WORD left = headers->FileHeader.NumberOfSections; left; left--, section++) {
        void **first = (void **)(module->base + section->VirtualAddress);
        if (!(section->Characteristics & IMAGE_SCN_MEM_WRITE) ||
            !peek_readable(first, section->Misc.VirtualSize, false))
            continue;
        for (void **word = first; word < first + section->Misc.VirtualSize / sizeof(*word); word++)
            if (*word)
                redirect(word);
    }
}

void patch_remembered(void)
{
    loader_each(patch_variables, NULL);
}

static void forget(const uint8_t *module)
{
    for (size_t i = applied.count; i--;) {
        struct applied gone = applied.items[i];
        if (gone.module != module)
            continue;
        VECTOR_SWAP_REMOVE(&applied, &applied.items[i]);
        if ((uintptr_t)gone.stub % GRAIN == 0)
            VirtualFree(gone.stub, 0, MEM_RELEASE);
        VECTOR_EACH(other, &applied)
            if (other->patch == gone.patch && gone.patch->original)
                *gone.patch->original = other->original;
    }
}

static void follow_module(const struct loaded *module, bool has_come)
{
    if (!has_come) {
        forget(module->base);
        return;
    }
    size_t before = applied.count;
    VECTOR_EACH(table, &tables)
        patch_exports(module, table);
    if (applied.count > before)
        loader_each(patch_imports, NULL);
    else
        patch_imports(module, NULL);
}

void patch_install(const struct patch *patches, size_t count)
{
    if (!tables.count)
        loader_follow(follow_module);
    struct table table = {patches, count};
    VECTOR_PUSH(&tables, table);
    loader_each(patch_exports, &table);
    loader_each(patch_imports, NULL);
}
