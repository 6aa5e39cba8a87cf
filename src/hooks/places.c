#include "hooks/places.h"

#include <elf.h>
#include <execinfo.h>
#include <link.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void places_prepare(void)
{
    // libc loads its unwinder at the first use.
    backtrace((void *[1]){0}, 1);
}

int places_trace(void **addresses, int limit)
{
    return backtrace(addresses, limit);
}

// The loader's own name may be empty, or relative to a folder that the program has left.
static void append_path(struct bytes *out, uintptr_t address)
{
    FILE *maps = fopen("/proc/self/maps", "re");
    char *line = NULL;
    const char *path = "";
    for (size_t room = 0; maps && getline(&line, &room, maps) > 0;) {
        char *rest;
        if (strtoull(line, &rest, 16) <= address && address < strtoull(rest + 1, NULL, 16)) {
            path = line + strcspn(line, "/\n");
            break;
        }
    }
    bytes_append_number(out, strcspn(path, "\n"));
    bytes_append(out, path, strcspn(path, "\n"));
    free(line);
    if (maps)
        (void)fclose(maps);
}

static void append_build_id(struct bytes *out, const struct dl_phdr_info *info)
{
    for (const ElfW(Phdr) *part = info->dlpi_phdr; part < info->dlpi_phdr + info->dlpi_phnum;
         part++) {
        struct reader notes = {(const uint8_t *)(info->dlpi_addr + part->p_vaddr),
                               part->p_type == PT_NOTE && part->p_align <= 4 ? part->p_memsz : 0,
                               false};
        while (notes.left) {
            const ElfW(Nhdr) *note = reader_take(&notes, sizeof(*note));
            const char *name = note ? reader_take(&notes, (note->n_namesz + 3UL) & ~3UL) : NULL;
            const void *id = name ? reader_take(&notes, (note->n_descsz + 3UL) & ~3UL) : NULL;
            if (!id)
                break;
            if (note->n_type == NT_GNU_BUILD_ID && note->n_namesz == 4 && !memcmp(name, "GNU", 4)) {
                bytes_append_number(out, note->n_descsz);
                bytes_append(out, id, note->n_descsz);
                return;
            }
        }
    }
    bytes_append_number(out, 0);
}

// `start` comes in as the address to look for.
static int describe_if_holder(struct dl_phdr_info *info, size_t size, void *data)
{
    (void)size;
    struct module *module = data;
    for (const ElfW(Phdr) *part = info->dlpi_phdr; part < info->dlpi_phdr + info->dlpi_phnum;
         part++) {
        uintptr_t start = info->dlpi_addr + part->p_vaddr;
        if (part->p_type != PT_LOAD || module->start - start >= part->p_memsz)
            continue;
        *module = (struct module){start, start + part->p_memsz, .bias = info->dlpi_addr};
        append_build_id(&module->description, info);
        append_path(&module->description, start);
        return 1;
    }
    return 0;
}

bool places_find_module(uintptr_t address, struct module *module)
{
    *module = (struct module){.start = address};
    return dl_iterate_phdr(describe_if_holder, module);
}

static int count_unloads(struct dl_phdr_info *info, size_t size, void *count)
{
    (void)size;
    *(uint64_t *)count = info->dlpi_subs;
    return 1;
}

uint64_t places_count_unloads(void)
{
    uint64_t count = 0;
    dl_iterate_phdr(count_unloads, &count);
    return count;
}
