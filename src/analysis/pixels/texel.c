#include "analysis/pixels/texel.h"

#include <string.h>

#include "analysis/texels/read.h"

bool texel_read(struct worker *worker, struct image_question question, struct moment moment,
                struct texel *texel, struct error *error)
{
    struct image image = {0};
    question.moment = moment;
    *texel = (struct texel){texels_read_image(worker, &question, &image, NULL, error) &&
                                image.width && image.height,
                            .channels = image.channels};
    if (texel->is_defined) {
        image_texel(&image, 0, 0, texel->values);
        memcpy(texel->format, image.format, sizeof(texel->format));
    }
    free(image.pixels);
    // A texture may have been smaller then.
    return texel->is_defined || error->code == ERROR_NO_IMAGE ||
           error->code == ERROR_NO_SUCH_RESOURCE || error->code == ERROR_OUT_OF_RANGE;
}

double texel_depth_steps(const char *format)
{
    // D32_FLOAT_S8X24_UINT has 24 bits of padding.
    return strstr(format, "16")                              ? 0xffff
           : strstr(format, "24") && !strstr(format, "8X24") ? 0xffffff
                                                             : 0;
}

bool texel_is_same(const struct texel *a, const struct texel *b)
{
    // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison,cert-exp42-c,cert-flp37-c)
    return a->is_defined == b->is_defined && !memcmp(a->values, b->values, sizeof(a->values));
}
