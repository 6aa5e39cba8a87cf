#pragma once

#include <stddef.h>

enum {
    RESULT_FLOATS =
        64 /* in the storage buffer at binding 0, where they start as 0, 1, 2 and so on */
};

/* The whole of a file, with a NUL after it. The caller frees it. */
void *file_read(const char *path, size_t *size);
void results_fill(float *results);
void results_print(const float *results);
