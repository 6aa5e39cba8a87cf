#include "app/launch/symbols.h"

#include <dwarf.h>
#include <elfutils/libdwfl.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "app/launch/portable.h"

enum {
    NESTING_LIMIT = 128
};

// From the C++ runtime, whose header is not for C.
char *__cxa_demangle(const char *name, char *out, size_t *size, int *status);

struct symbols {
    char *path;
    Dwfl *session;
    Dwfl_Module *module; // NULL if the file is of no use
    uint64_t base;       // what a Windows module's offsets are from
};

// The functions that hold an address, outermost first: a real one, and those inlined into it.
struct nesting {
    Dwarf_Die functions[NESTING_LIMIT];
    size_t count;
};

static bool is_build(Dwfl_Module *module, const void *build_id, size_t size)
{
    const unsigned char *own;
    GElf_Addr address;
    int own_size =
        dwfl_module_getelf(module, &address) ? dwfl_module_build_id(module, &own, &address) : -1;
    return !size || (own_size > 0 && (size_t)own_size == size && !memcmp(own, build_id, size));
}

static Dwfl_Module *report_file(struct symbols *symbols, const void *build_id, size_t build_id_size)
{
    const char *path = symbols->path;
    struct stat status;
    if (stat(path, &status) || !S_ISREG(status.st_mode))
        return NULL;
    int converted = portable_convert(path, build_id, build_id_size, &symbols->base);
    Dwfl_Module *module = dwfl_report_elf(symbols->session, path, path, converted, 0, true);
    dwfl_report_end(symbols->session, NULL, NULL);
    if (!module && converted >= 0)
        close(converted);
    return module && (converted >= 0 || is_build(module, build_id, build_id_size)) ? module : NULL;
}

struct symbols *symbols_open(const char *path, const void *build_id, size_t build_id_size)
{
    static const Dwfl_Callbacks callbacks = {.find_debuginfo = dwfl_standard_find_debuginfo};
    // libdw asks the servers that this names, and no others. The program has started, and keeps it.
    unsetenv("DEBUGINFOD_URLS");
    struct symbols *symbols = memory_allocate(sizeof(*symbols));
    symbols->path = memory_copy(path, strlen(path));
    symbols->session = dwfl_begin(&callbacks);
    symbols->module = symbols->session ? report_file(symbols, build_id, build_id_size) : NULL;
    return symbols;
}

void symbols_close(struct symbols *symbols)
{
    if (symbols->session)
        dwfl_end(symbols->session);
    free(symbols->path);
    free(symbols);
}

static bool find_unit(Dwarf *dwarf, Dwarf_Addr address, Dwarf_Die *unit)
{
    if (dwarf_addrdie(dwarf, address, unit))
        return true;
    // Clang leaves out the table that would tell.
    for (Dwarf_CU *each = NULL; !dwarf_get_units(dwarf, each, &each, NULL, NULL, unit, NULL);)
        if (unit->addr && dwarf_haspc(unit, address) > 0)
            return true;
    return false;
}

// A function may lie in a namespace or a class, or as a lambda does, in another function.
static bool may_hide_functions(Dwarf_Die *entry)
{
    int tag = dwarf_tag(entry);
    return tag == DW_TAG_namespace || tag == DW_TAG_module || tag == DW_TAG_class_type ||
           tag == DW_TAG_structure_type || tag == DW_TAG_subprogram || tag == DW_TAG_lexical_block;
}

static bool descend(Dwarf_Die *parent, Dwarf_Addr address, unsigned depth, struct nesting *nesting)
{
    Dwarf_Die child;
    if (depth == NESTING_LIMIT || dwarf_child(parent, &child))
        return false;
    do {
        int tag = dwarf_tag(&child);
        if (dwarf_haspc(&child, address) > 0) {
            if (tag == DW_TAG_subprogram || tag == DW_TAG_inlined_subroutine)
                nesting->functions[nesting->count++] = child;
            descend(&child, address, depth + 1, nesting);
            return true;
        }
        if (may_hide_functions(&child) && descend(&child, address, depth + 1, nesting))
            return true;
    } while (!dwarf_siblingof(&child, &child));
    return false;
}

static const char *text_of(Dwarf_Die *entry, unsigned name)
{
    return dwarf_formstring(dwarf_attr_integrate(entry, name, &(Dwarf_Attribute){0}));
}

static uint64_t number_of(Dwarf_Die *entry, unsigned name)
{
    Dwarf_Word number;
    return dwarf_formudata(dwarf_attr(entry, name, &(Dwarf_Attribute){0}), &number) ? 0 : number;
}

// The caller frees it.
static char *readable_name(const char *name)
{
    char *plain = strncmp(name, "_Z", 2) ? NULL : __cxa_demangle(name, NULL, NULL, &(int){0});
    return plain ?: memory_copy(name, strcspn(name, "@"));
}

// The caller frees it.
static char *whole_path(Dwarf_Die *unit, const char *file)
{
    const char *folder = *file && *file != '/' ? text_of(unit, DW_AT_comp_dir) : NULL;
    struct bytes path = {0};
    // A relative folder is one that the builder chose to hide, and libdw has put it in front.
    bytes_print(&path, "%s%s%s", folder && *folder == '/' ? folder : "",
                folder && *folder == '/' ? "/" : "", file);
    char *direct = *path.data == '/' && strstr((char *)path.data, "/../")
                       ? realpath((char *)path.data, NULL)
                       : NULL;
    if (direct)
        bytes_release(&path);
    return direct ?: (char *)path.data;
}

// A stripped module has symbols for what it exports, and the nearest of them would mislead.
static const char *symbol_at(Dwfl_Module *module, Dwarf_Addr address)
{
    GElf_Sym symbol;
    GElf_Off within;
    const char *name = dwfl_module_addrinfo(module, address, &within, &symbol, NULL, NULL, NULL);
    return name && within < symbol.st_size ? name : "";
}

static const char *name_of(Dwarf_Die *function, const char *symbol)
{
    const char *linked = text_of(function, DW_AT_linkage_name);
    if (linked && !strncmp(linked, "_Z", 2))
        return linked;
    // A C++ function that is local to its file has its full name only in its symbol.
    return !strncmp(symbol, "_Z", 2) ? symbol : text_of(function, DW_AT_name) ?: symbol;
}

static const char *calling_file(Dwarf_Die *unit, Dwarf_Die *inlined)
{
    Dwarf_Files *files;
    size_t count, index = number_of(inlined, DW_AT_call_file);
    if (!dwarf_hasattr(inlined, DW_AT_call_file) || dwarf_getsrcfiles(unit, &files, &count) ||
        index >= count)
        return "";
    return dwarf_filesrc(files, index, NULL, NULL) ?: "";
}

void symbols_resolve(struct symbols *symbols, uint64_t offset,
                     void (*visit)(void *context, const struct stack_frame *frame), void *context)
{
    // The return address may belong to the next line, or to the next function.
    Dwarf_Addr address = symbols->base + offset - 1, bias = 0;
    Dwarf *dwarf = symbols->module ? dwfl_module_getdwarf(symbols->module, &bias) : NULL;
    const char *symbol = symbols->module ? symbol_at(symbols->module, address) : "", *file = "";
    struct nesting nesting = {.count = 0};
    Dwarf_Die unit = {0};
    int line = 0;
    if (dwarf && find_unit(dwarf, address - bias, &unit)) {
        descend(&unit, address - bias, 0, &nesting);
        Dwarf_Line *row = dwarf_getsrc_die(&unit, address - bias);
        if (row && !dwarf_lineno(row, &line))
            file = dwarf_linesrc(row, NULL, NULL) ?: "";
    }
    struct stack_frame frame = {.module = symbols->path, .line = (unsigned)line, .offset = offset};
    do {
        Dwarf_Die *function = nesting.count ? &nesting.functions[--nesting.count] : NULL;
        frame.is_inlined = nesting.count;
        char *name =
            readable_name(function ? name_of(function, frame.is_inlined ? "" : symbol) : symbol);
        char *path = whole_path(&unit, file);
        frame.function = name;
        frame.file = path;
        visit(context, &frame);
        free(name);
        free(path);
        if (frame.is_inlined) {
            file = calling_file(&unit, function);
            frame.line = number_of(function, DW_AT_call_line);
        }
    } while (nesting.count);
}
