// How pixels lie in memory: the pack and unpack state, and the sizes that follow from it.
#pragma once

#include "gl/feature.h"
#include "gl/spread.h"

enum packing_direction {
    UNPACK,
    PACK,
};

enum packing_field {
    PACKING_ALIGNMENT,
    PACKING_ROW_LENGTH,
    PACKING_SKIP_ROWS,
    PACKING_SKIP_PIXELS,
    PACKING_IMAGE_HEIGHT,
    PACKING_SKIP_IMAGES,
    PACKING_SWAP_BYTES,
    PACKING_LSB_FIRST,
    PACKING_BLOCK_WIDTH,
    PACKING_BLOCK_HEIGHT,
    PACKING_BLOCK_DEPTH,
    PACKING_BLOCK_SIZE,
    PACKING_INVERT,
    PACKING_REVERSE,
    PACKING_FIELD_COUNT,
};

struct packing {
    GLint fields[PACKING_FIELD_COUNT];
    GLuint buffer;
};

// Rows end to end, in client memory. All pixel data of the prologue lies so.
extern const struct packing packing_tight;

// The glPixelStore name of a field, or 0 if the context lacks it.
GLenum packing_name(const struct features *features, enum packing_direction direction,
                    enum packing_field field);
struct packing packing_get(const struct features *features, enum packing_direction direction);
void packing_set(const struct features *features, enum packing_direction direction,
                 const struct packing *packing);

// 0 for a format or type that we do not know.
unsigned packing_components(GLenum format);
unsigned packing_type_size(GLenum type);
unsigned packing_pixel_size(GLenum format, GLenum type);

struct extent {
    int64_t width, height, depth;
    int dimensions;
};

// The bytes from the pointer on that a transfer touches.
struct spread packing_image_spread(const struct packing *packing, struct extent extent,
                                   GLenum format, GLenum type);
// The same for compressed data, or none if the packing does not apply to it.
struct spread packing_compressed_spread(const struct packing *packing, struct extent extent);
