#include "report.h"

#include "options.h"
#include "require.h"

#include <limits.h>
#include <stdarg.h>
#include <stdint.h>

void report_line(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vprintf(format, arguments);
    va_end(arguments);
    putchar('\n');
    fflush(stdout);
}

static void write_image(const char *path, int width, int height, const unsigned char *pixels)
{
    FILE *file = fopen(path, "wb");
    REQUIRE(file);
    fprintf(file, "P6\n%d %d\n255\n", width, height);
    for (int y = height - 1; y >= 0; y--)
        for (int x = 0; x < width; x++)
            fwrite(pixels + 4 * (y * width + x), 1, 3, file);
    REQUIRE(fclose(file) == 0);
}

void report_pixels(const char *name, int number, int width, int height, const unsigned char *pixels)
{
    uint32_t hash = 0;
    for (int i = 0; i < 4 * width * height; i++)
        hash = hash * 1000003u + pixels[i];
    report_line("%s %d: %dx%d pixels %08x", name, number, width, height, hash);

    if (options.output) {
        char path[PATH_MAX];
        snprintf(path, sizeof path, "%s/%s-%d.ppm", options.output, name, number);
        write_image(path, width, height, pixels);
    }
}
