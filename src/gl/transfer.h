// The scales, biases and switches of glPixelTransfer, which legacy GL applies to uploads and reads.
#pragma once

#include "gl/feature.h"

enum {
    TRANSFER_COUNT = 14
};

extern const GLenum transfer_names[TRANSFER_COUNT];

struct transfer {
    float values[TRANSFER_COUNT];
};

struct transfer transfer_identity(void);
// In other contexts these give the identity and do nothing.
struct transfer transfer_get(const struct features *features);
void transfer_set(const struct features *features, const struct transfer *transfer);
