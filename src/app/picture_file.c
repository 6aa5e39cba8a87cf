#include "app/picture_file.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "analysis/picture.h"

static bool has_extension(const char *name, const char *extension)
{
    const char *dot = strrchr(name, '.');
    return dot && !strcasecmp(dot, extension);
}

bool picture_file_range(const char *text, double range[2])
{
    for (size_t i = 0; i < 2; i++) {
        char *end;
        range[i] = strtod(text, &end);
        if (end == text || *end != (i ? '\0' : ',') || !isfinite(range[i]))
            return false;
        text = end + 1;
    }
    return range[0] != range[1];
}

bool picture_file_check(const struct options *options, struct error *error)
{
    const char *output = options->output;
    if (!output && !options->given[OPTION_JSON])
        return FAIL(error, ERROR_USAGE, "Say where the image goes, with -o OUT.png or -o OUT.exr.");
    if (output && !has_extension(output, ".png") && !has_extension(output, ".exr"))
        return FAIL(error, ERROR_USAGE, "The image's name must end in .png or .exr, unlike \"%s\".",
                    output);
    if (options->range && strcmp(options->range, "auto") != 0 &&
        !picture_file_range(options->range, (double[2]){0}))
        return FAIL(error, ERROR_USAGE,
                    "--range takes auto, or two different numbers such as 0.9,1, not \"%s\".",
                    options->range);
    return true;
}

bool picture_file_encode(const struct options *options, const struct image *image,
                         struct bytes *file, struct error *error)
{
    return has_extension(options->output, ".exr") ? picture_encode_exr(image, file, error)
                                                  : picture_encode_png(image, file, error);
}
