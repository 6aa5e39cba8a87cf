#include "hooks/d3d/snapshot/sources.h"

#include <d3dcompiler.h>

#include "base/directive.h"
#include "base/hash.h"
#include "d3d/dxbc.h"
#include "hooks/d3d/snapshot/shadow.h"
#include "hooks/windows/patch.h"

enum {
    FILE_LIMIT = 16 << 20,
    INCLUDE_LIMIT = 1024,
};

struct included {
    const char *name, *text;
};

// Its texts are shared, and last for ever: a program may make a shader of the bytecode at any time.
struct source {
    const char *name, *entry, *target, *defines, *text;
    UINT flags;
    VECTOR(struct included) includes;
};

// Stands between the compiler and the program's own handler of #include.
struct compilation {
    ID3DInclude handler, *theirs;
    struct source source;
};

static SRWLOCK lock = SRWLOCK_INIT;
static struct map texts, sources; // by their hashes, and by those of their instructions

static const char *share(const char *text, size_t size)
{
    size = text ? strnlen(text, size) : 0;
    uint64_t hash = hash_bytes(text, size);
    AcquireSRWLockExclusive(&lock);
    char *shared = map_get(&texts, hash);
    if (!shared)
        map_set(&texts, hash, shared = memory_copy(size ? text : "", size));
    ReleaseSRWLockExclusive(&lock);
    return shared;
}

static const char *share_string(const char *text)
{
    return share(text, text ? strlen(text) : 0);
}

// The program may strip all but the instructions before it makes a shader.
static bool hash_code(const void *code, size_t size, uint64_t *hash)
{
    struct dxbc shader;
    struct error error;
    if (!dxbc_open(&shader, code, size, &error) || !shader.token_count)
        return false;
    *hash = hash_bytes(shader.tokens, shader.token_count * sizeof(uint32_t));
    return true;
}

// Returns whether it is new.
static bool include(struct source *source, const char *name, const char *text)
{
    VECTOR_EACH(known, &source->includes)
        if (known->name == name && known->text == text)
            return false;
    VECTOR_PUSH(&source->includes, (struct included){name, text});
    return true;
}

static HRESULT WINAPI open_include(ID3DInclude *handler, D3D_INCLUDE_TYPE type, const char *name,
                                   const void *parent, const void **data, UINT *size)
{
    struct compilation *compilation = (struct compilation *)handler;
    ID3DInclude *theirs = compilation->theirs;
    HRESULT result = theirs->lpVtbl->Open(theirs, type, name, parent, data, size);
    if (SUCCEEDED(result))
        include(&compilation->source, share_string(name), share(*data, *size));
    return result;
}

static HRESULT WINAPI close_include(ID3DInclude *handler, const void *data)
{
    ID3DInclude *theirs = ((struct compilation *)handler)->theirs;
    return theirs->lpVtbl->Close(theirs, data);
}

// Shared, or NULL. The path is UTF-8.
static const char *read_file(const char *path)
{
    WCHAR wide[4 * MAX_PATH];
    if (!MultiByteToWideChar(CP_UTF8, 0, path, -1, wide, ARRAY_COUNT(wide)))
        return NULL;
    HANDLE file = CreateFileW(wide, GENERIC_READ, FILE_SHARE_READ | FILE_SHARE_WRITE, NULL,
                              OPEN_EXISTING, 0, NULL);
    if (file == INVALID_HANDLE_VALUE)
        return NULL;
    DWORD size = GetFileSize(file, NULL);
    char *data = size <= FILE_LIMIT ? memory_try_large(size) : NULL;
    const char *text = data && ReadFile(file, data, size, &size, NULL) ? share(data, size) : NULL;
    free(data);
    CloseHandle(file);
    return text;
}

// Leaves the path that it tried in `path`.
static const char *read_beside(const char *neighbour, const char *name, struct bytes *path)
{
    size_t folder = strlen(neighbour);
    while (folder && neighbour[folder - 1] != '\\' && neighbour[folder - 1] != '/')
        folder--;
    path->size = 0;
    bytes_print(path, "%.*s%s", (int)folder, neighbour, name);
    return read_file((char *)path->data);
}

// Nothing can stand in for the compiler's own handler, so its files are read again. It looks beside
// the file that names them, beside the first file, and in the current folder.
// NOLINTNEXTLINE(misc-no-recursion): each file is read once
static void read_includes(struct source *source, const char *path, const char *text)
{
    while ((text = strchr(text, '#')) && source->includes.count < INCLUDE_LIMIT) {
        size_t size;
        const char *named = directive_included(text++, &size);
        if (!named)
            continue;
        const char *name = share(named, size);
        const char *neighbours[] = {path, source->name, ""}, *included = NULL;
        struct bytes found = {0};
        ARRAY_EACH(neighbour, neighbours)
            included = included ? included : read_beside(*neighbour, name, &found);
        if (included && include(source, name, included))
            read_includes(source, (char *)found.data, included);
        bytes_release(&found);
    }
}

// Returns the handler to give to the compiler.
static ID3DInclude *begin(struct compilation *compilation, ID3DInclude *theirs)
{
    static ID3DIncludeVtbl methods = {open_include, close_include};
    *compilation = (struct compilation){{&methods}, .theirs = theirs};
    return theirs && theirs != D3D_COMPILE_STANDARD_FILE_INCLUDE ? &compilation->handler : theirs;
}

// What the program asked for. With no text, it is that of the file.
struct order {
    const char *text;
    size_t size;
    const char *name;
    const D3D_SHADER_MACRO *defines;
    const char *entry, *target;
    UINT flags;
};

static void fill(struct source *source, struct order order)
{
    struct bytes defines = {0};
    for (const D3D_SHADER_MACRO *macro = order.defines; macro && macro->Name; macro++)
        bytes_print(&defines, "#define %s %s\n", macro->Name,
                    macro->Definition ? macro->Definition : "");
    source->name = share_string(order.name);
    source->entry = share_string(order.entry);
    source->target = share_string(order.target);
    source->defines = share((char *)defines.data, defines.size);
    source->text = order.text ? share(order.text, order.size) : read_file(source->name);
    source->flags = order.flags;
    bytes_release(&defines);
}

static HRESULT end(struct compilation *compilation, HRESULT result, ID3DBlob **code,
                   struct order order)
{
    struct source *source = &compilation->source;
    DWORD last_error = GetLastError();
    uint64_t hash;
    if (SUCCEEDED(result) && code && *code &&
        hash_code(ID3D10Blob_GetBufferPointer(*code), ID3D10Blob_GetBufferSize(*code), &hash))
        fill(source, order);
    if (source->text) {
        if (compilation->theirs == D3D_COMPILE_STANDARD_FILE_INCLUDE)
            read_includes(source, source->name, source->text);
        AcquireSRWLockExclusive(&lock);
        map_set(&sources, hash, memory_copy(source, sizeof(*source)));
        ReleaseSRWLockExclusive(&lock);
    } else {
        VECTOR_RELEASE(&source->includes);
    }
    SetLastError(last_error);
    return result;
}

// A program may use several versions at once, so each has its own originals.
struct compiler {
    __typeof__(D3DCompile) *compile;
    __typeof__(D3DCompile2) *compile_2;
    __typeof__(D3DCompileFromFile) *compile_file;
};

static HRESULT compile_file(const struct compiler *compiler, const WCHAR *path,
                            const D3D_SHADER_MACRO *defines, ID3DInclude *handler,
                            const char *entry, const char *target, UINT flags, UINT effect_flags,
                            ID3DBlob **code, ID3DBlob **errors)
{
    struct compilation compilation;
    HRESULT result = compiler->compile_file(path, defines, begin(&compilation, handler), entry,
                                            target, flags, effect_flags, code, errors);
    char name[4 * MAX_PATH] = "";
    if (SUCCEEDED(result))
        WideCharToMultiByte(CP_UTF8, 0, path, -1, name, sizeof(name) - 1, NULL, NULL);
    return end(&compilation, result, code,
               (struct order){NULL, 0, name, defines, entry, target, flags});
}

#define COMPILE_PARAMETERS                                                            \
    const void *text, SIZE_T size, const char *name, const D3D_SHADER_MACRO *defines, \
        ID3DInclude *handler, const char *entry, const char *target, UINT flags, UINT effect_flags
#define COMPILE(function, ...)                                                                  \
    struct compilation compilation;                                                             \
    HRESULT result = (function)(text, size, name, defines, begin(&compilation, handler), entry, \
                                target, flags, effect_flags, __VA_ARGS__);                      \
    return end(&compilation, result, code,                                                      \
               (struct order){text, size, name, defines, entry, target, flags})

#define OLD_COMPILER(version)                                                    \
    static struct compiler compiler_##version;                                   \
    static HRESULT WINAPI compile_##version(COMPILE_PARAMETERS, ID3DBlob **code, \
                                            ID3DBlob **errors)                   \
    {                                                                            \
        COMPILE(compiler_##version.compile, code, errors);                       \
    }
#define NEW_COMPILER(version)                                                                      \
    OLD_COMPILER(version)                                                                          \
    static HRESULT WINAPI compile_2_##version(COMPILE_PARAMETERS, UINT more_flags,                 \
                                              const void *more, SIZE_T more_size, ID3DBlob **code, \
                                              ID3DBlob **errors)                                   \
    {                                                                                              \
        COMPILE(compiler_##version.compile_2, more_flags, more, more_size, code, errors);          \
    }                                                                                              \
    static HRESULT WINAPI compile_file_##version(                                                  \
        const WCHAR *path, const D3D_SHADER_MACRO *defines, ID3DInclude *handler,                  \
        const char *entry, const char *target, UINT flags, UINT effect_flags, ID3DBlob **code,     \
        ID3DBlob **errors)                                                                         \
    {                                                                                              \
        return compile_file(&compiler_##version, path, defines, handler, entry, target, flags,     \
                            effect_flags, code, errors);                                           \
    }

OLD_COMPILER(40)
OLD_COMPILER(41)
OLD_COMPILER(42)
OLD_COMPILER(43)
NEW_COMPILER(46)
NEW_COMPILER(47)

#define PATCH(version, function, ours)                              \
    {                                                               \
        "d3dcompiler_" #version ".dll", function, ours##_##version, \
            (void **)&compiler_##version.ours                       \
    }
#define OLD_PATCHES(version) PATCH(version, "D3DCompile", compile)
#define NEW_PATCHES(version)                                        \
    OLD_PATCHES(version), PATCH(version, "D3DCompile2", compile_2), \
        PATCH(version, "D3DCompileFromFile", compile_file)

void sources_start(void)
{
    static const struct patch patches[] = {
        OLD_PATCHES(40), OLD_PATCHES(41), OLD_PATCHES(42),
        OLD_PATCHES(43), NEW_PATCHES(46), NEW_PATCHES(47),
    };
    patch_install(patches, ARRAY_COUNT(patches));
}

void sources_attach(struct object *shader, const void *code, size_t size)
{
    uint64_t hash;
    AcquireSRWLockShared(&lock);
    const struct source *source =
        sources.count && hash_code(code, size, &hash) ? map_get(&sources, hash) : NULL;
    ReleaseSRWLockShared(&lock);
    if (source)
        shadow_of(shader)->source = source;
}

void sources_describe(struct object *shader)
{
    const struct source *source = shadow_peek(shader)->source;
    if (!source)
        return;
    EMIT(CALL_PROLOGUE, dsD3DSource, LINKED(shader), source->name, source->entry, source->target,
         source->flags, source->defines, source->text);
    VECTOR_EACH(included, &source->includes)
        EMIT(CALL_PROLOGUE, dsD3DInclude, LINKED(shader), included->name, included->text);
}
