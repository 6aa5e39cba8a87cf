#include "app/launch/portable.h"

#include <elf.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/bytes.h"
#include "base/vector.h"
#include "capture/disk.h"

// These follow Microsoft's "PE Format".
enum {
    HEADERS_POINTER = 0x3c,
    MAGIC_64_BIT = 0x20b,
    TYPE_FUNCTION = 0x20,
    SHORT_NAME_SIZE = 8,
};

struct pe_headers {
    char signature[4];
    uint16_t machine, section_count;
    uint32_t time_stamp, symbols_offset, symbol_count;
    uint16_t optional_size, characteristics;
    // The optional header.
    uint16_t magic;
    uint8_t before_base[22];
    uint64_t base;
    uint8_t before_size[24];
    uint32_t image_size;
};

struct pe_section {
    char name[SHORT_NAME_SIZE];
    uint32_t size, address, stored_size, offset;
    uint8_t rest[16];
};

struct __attribute__((packed)) pe_symbol {
    union {
        char name[SHORT_NAME_SIZE];
        uint32_t long_name[2]; // 0, and its place among the strings
    };
    uint32_t value;
    int16_t section; // from 1
    uint16_t type;
    uint8_t storage, extra_count;
};

// The ELF file's first sections. Those of DWARF follow.
enum {
    SECTION_IMAGE = 1,
    SECTION_SYMBOLS,
    SECTION_NAMES,
    SECTION_LIMIT = 64,
};

struct conversion {
    int in, out;
    uint64_t in_size;
    struct pe_headers headers;
    struct pe_section *sections;
    struct pe_symbol *symbols;
    char *strings;
    uint32_t strings_size;

    struct bytes names; // the strings again, and then ours
    Elf64_Shdr made[SECTION_LIMIT];
    uint16_t made_count;
    bool has_failed;
};

// With a NUL after it. NULL if the file has no such part.
static void *read_part(const struct conversion *job, uint64_t offset, uint64_t size)
{
    char *part = offset + size <= job->in_size ? memory_try_large(size) : NULL;
    if (part && disk_read(job->in, part, size, offset)) {
        part[size] = 0;
        return part;
    }
    free(part);
    return NULL;
}

static bool read_tables(struct conversion *job)
{
    struct pe_headers *headers = &job->headers;
    uint32_t start;
    if (!disk_read(job->in, &start, sizeof(start), HEADERS_POINTER) ||
        !disk_read(job->in, headers, sizeof(*headers), start) ||
        memcmp(headers->signature, "PE\0", 4) || headers->magic != MAGIC_64_BIT ||
        !headers->symbols_offset)
        return false;
    uint64_t symbols_size = (uint64_t)headers->symbol_count * sizeof(struct pe_symbol);
    uint64_t strings_offset = headers->symbols_offset + symbols_size;
    job->sections =
        read_part(job, start + offsetof(struct pe_headers, magic) + headers->optional_size,
                  headers->section_count * sizeof(struct pe_section));
    job->symbols = read_part(job, headers->symbols_offset, symbols_size);
    if (disk_read(job->in, &job->strings_size, sizeof(job->strings_size), strings_offset))
        job->strings = read_part(job, strings_offset, job->strings_size);
    return job->sections && job->symbols && job->strings;
}

static uint32_t add_name(struct conversion *job, const char *name, size_t limit)
{
    size_t place = job->names.size;
    bytes_append(&job->names, name, strnlen(name, limit));
    bytes_append(&job->names, "", 1);
    return (uint32_t)place;
}

// Returns where it lies.
static uint64_t append(struct conversion *job, const void *data, size_t size)
{
    off_t place = (lseek(job->out, 0, SEEK_CUR) + 7) / 8 * 8;
    job->has_failed |= lseek(job->out, place, SEEK_SET) < 0 || !disk_write(job->out, data, size);
    return (uint64_t)place;
}

static void copy_dwarf(struct conversion *job, const struct pe_section *section)
{
    // A long name is a slash and its place among the strings, in decimal.
    char digits[SHORT_NAME_SIZE] = "";
    memcpy(digits, section->name + 1, sizeof(digits) - 1);
    uint64_t name = *section->name == '/' ? strtoull(digits, NULL, 10) : job->strings_size;
    if (name >= job->strings_size || strncmp(job->strings + name, ".debug_", strlen(".debug_")) ||
        job->made_count == SECTION_LIMIT)
        return;
    uint32_t size = MINIMUM(section->size, section->stored_size);
    void *data = read_part(job, section->offset, size);
    if (data)
        job->made[job->made_count++] = (Elf64_Shdr){
            (uint32_t)name, SHT_PROGBITS, .sh_offset = append(job, data, size), .sh_size = size};
    free(data);
}

static int compare_symbols(const void *first, const void *second)
{
    uint64_t a = ((const Elf64_Sym *)first)->st_value, b = ((const Elf64_Sym *)second)->st_value;
    return (a > b) - (a < b);
}

// A function has no size here, and is taken to reach to the next, or to its section's end.
static void copy_functions(struct conversion *job)
{
    VECTOR(Elf64_Sym) functions = {0};
    VECTOR_PUSH(&functions, (Elf64_Sym){0});
    for (uint64_t i = 0; i < job->headers.symbol_count; i += 1 + job->symbols[i].extra_count) {
        const struct pe_symbol *symbol = &job->symbols[i];
        if (symbol->type != TYPE_FUNCTION || symbol->section < 1 ||
            symbol->section > job->headers.section_count ||
            symbol->value >= job->sections[symbol->section - 1].size)
            continue;
        const struct pe_section *section = &job->sections[symbol->section - 1];
        uint32_t name = symbol->long_name[0] ? add_name(job, symbol->name, SHORT_NAME_SIZE)
                                             : MINIMUM(symbol->long_name[1], job->strings_size);
        VECTOR_PUSH(&functions,
                    (Elf64_Sym){name, ELF64_ST_INFO(STB_GLOBAL, STT_FUNC), 0, SECTION_IMAGE,
                                job->headers.base + section->address + symbol->value,
                                section->size - symbol->value});
    }
    qsort(functions.items + 1, functions.count - 1, sizeof(Elf64_Sym), compare_symbols);
    for (Elf64_Sym *each = functions.items + 1; each + 1 < functions.items + functions.count;
         each++)
        each->st_size = MINIMUM(each->st_size, each[1].st_value - each->st_value);
    size_t size = functions.count * sizeof(Elf64_Sym);
    job->made[SECTION_SYMBOLS] = (Elf64_Shdr){.sh_type = SHT_SYMTAB,
                                              .sh_offset = append(job, functions.items, size),
                                              .sh_size = size,
                                              .sh_link = SECTION_NAMES,
                                              .sh_info = 1,
                                              .sh_entsize = sizeof(Elf64_Sym)};
    VECTOR_RELEASE(&functions);
}

static void write_elf(struct conversion *job)
{
    uint64_t base = job->headers.base, size = job->headers.image_size;
    Elf64_Ehdr header = {{ELFMAG0, ELFMAG1, ELFMAG2, ELFMAG3, ELFCLASS64, ELFDATA2LSB, EV_CURRENT},
                         ET_EXEC,
                         EM_X86_64,
                         EV_CURRENT,
                         .e_ehsize = sizeof(Elf64_Ehdr),
                         .e_phentsize = sizeof(Elf64_Phdr),
                         .e_phnum = 1,
                         .e_shentsize = sizeof(Elf64_Shdr),
                         .e_shstrndx = SECTION_NAMES};
    append(job, &header, sizeof(header));
    header.e_phoff =
        append(job, &(Elf64_Phdr){PT_LOAD, .p_vaddr = base, .p_memsz = size, .p_align = 1},
               sizeof(Elf64_Phdr));

    // The strings begin with their size, where ELF has the empty name.
    bytes_append(&job->names, job->strings, job->strings_size + 1ULL);
    job->names.data[0] = 0;
    job->made[SECTION_IMAGE] = (Elf64_Shdr){.sh_type = SHT_NOBITS,
                                            .sh_flags = SHF_ALLOC | SHF_EXECINSTR,
                                            .sh_addr = base,
                                            .sh_size = size};
    job->made_count = SECTION_NAMES + 1;
    for (size_t i = 0; i < job->headers.section_count; i++)
        copy_dwarf(job, &job->sections[i]);
    copy_functions(job);
    job->made[SECTION_NAMES] =
        (Elf64_Shdr){.sh_type = SHT_STRTAB,
                     .sh_offset = append(job, job->names.data, job->names.size),
                     .sh_size = job->names.size};
    header.e_shnum = job->made_count;
    header.e_shoff = append(job, job->made, job->made_count * sizeof(Elf64_Shdr));
    job->has_failed |= pwrite(job->out, &header, sizeof(header), 0) != sizeof(header);
}

int portable_convert(const char *path, const void *build, size_t build_size, uint64_t *base)
{
    struct conversion job = {.in = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC), .out = -1};
    struct stat status;
    if (job.in < 0)
        return -1;
    job.in_size = fstat(job.in, &status) ? 0 : (uint64_t)status.st_size;
    bool is_read = read_tables(&job);
    uint32_t own_build[] = {job.headers.time_stamp, job.headers.image_size};
    if (is_read && build_size == sizeof(own_build) && !memcmp(build, own_build, build_size))
        job.out = memfd_create("drawscope-symbols", MFD_CLOEXEC);
    if (job.out >= 0)
        write_elf(&job);
    if (job.has_failed)
        close(job.out);
    close(job.in);
    free(job.sections);
    free(job.symbols);
    free(job.strings);
    bytes_release(&job.names);
    *base = job.out < 0 || job.has_failed ? 0 : job.headers.base;
    return job.has_failed ? -1 : job.out;
}
