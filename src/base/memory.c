#include "base/memory.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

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

void *memory_copy(const void *source, size_t size)
{
    char *copy = checked(malloc(size + 1));
    if (size)
        memcpy(copy, source, size);
    copy[size] = 0;
    return copy;
}
