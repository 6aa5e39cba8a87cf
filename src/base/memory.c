#include "base/memory.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#ifdef __linux__
#include <sys/mman.h>
#endif

static void *checked(void *block)
{
    if (!block) {
        (void)fputs("drawscope: out of memory\n", stderr);
        _Exit(3);
    }
    return block;
}

void *memory_allocate(size_t size)
{
    return checked(calloc(1, size ? size : 1));
}

void *memory_resize(void *block, size_t size)
{
    return checked(realloc(block, size ? size : 1));
}

void *memory_try_growing(void *block, size_t size)
{
    char *grown = realloc(block, size + 1);
#ifdef MADV_POPULATE_WRITE
    const size_t page = 4096, huge_page = 2 << 20;
    if (!grown || size < huge_page / 4)
        return grown;
    // Faulting in an image page by page takes longer than copying it.
    char *start = grown - (uintptr_t)grown % page;
    if (size >= 2 * huge_page)
        (void)madvise(start, size, MADV_HUGEPAGE);
    if (size <= 32 * huge_page)
        (void)madvise(start, size, MADV_POPULATE_WRITE);
#endif
    return grown;
}

void *memory_try_large(size_t size)
{
    return memory_try_growing(NULL, size);
}

void *memory_copy(const void *source, size_t size)
{
    char *copy = checked(memory_try_large(size));
    if (size)
        memcpy(copy, source, size);
    copy[size] = 0;
    return copy;
}
