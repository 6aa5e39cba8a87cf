#include "gl/transfer.h"

const GLenum transfer_names[TRANSFER_COUNT] = {
    GL_RED_SCALE, GL_GREEN_SCALE, GL_BLUE_SCALE,  GL_ALPHA_SCALE,  GL_DEPTH_SCALE,
    GL_RED_BIAS,  GL_GREEN_BIAS,  GL_BLUE_BIAS,   GL_ALPHA_BIAS,   GL_DEPTH_BIAS,
    GL_MAP_COLOR, GL_MAP_STENCIL, GL_INDEX_SHIFT, GL_INDEX_OFFSET,
};

struct transfer transfer_identity(void)
{
    return (struct transfer){{1, 1, 1, 1, 1}};
}

struct transfer transfer_get(const struct features *features)
{
    struct transfer transfer = transfer_identity();
    for (int i = 0; features->has[FEATURE_LEGACY] && i < TRANSFER_COUNT; i++)
        driver.glGetFloatv(transfer_names[i], &transfer.values[i]);
    return transfer;
}

void transfer_set(const struct features *features, const struct transfer *transfer)
{
    for (int i = 0; features->has[FEATURE_LEGACY] && i < TRANSFER_COUNT; i++)
        driver.glPixelTransferf(transfer_names[i], transfer->values[i]);
}
