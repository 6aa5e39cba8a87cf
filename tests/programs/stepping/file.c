#include "file.h"

#include "require.h"

enum {
    SIZE_LIMIT = 1 << 20
};

void *file_read(const char *path, size_t *size)
{
    FILE *file = fopen(path, "rb");
    char *contents = calloc(SIZE_LIMIT + 1, 1);
    REQUIRE(file && contents);
    *size = fread(contents, 1, SIZE_LIMIT, file);
    REQUIRE(feof(file) && fclose(file) == 0);
    return contents;
}

void results_fill(float *results)
{
    for (int i = 0; i < RESULT_FLOATS; i++)
        results[i] = (float)i;
}

void results_print(const float *results)
{
    for (int i = 0; i < RESULT_FLOATS; i++)
        printf("%.9g%c", results[i], i + 1 < RESULT_FLOATS ? ' ' : '\n');
}
