#include "gl/packing.h"

const struct packing packing_tight = {.fields[PACKING_ALIGNMENT] = 1};

static const struct {
    GLenum name;
    enum feature feature;
} names[PACKING_FIELD_COUNT][2] = {
#define BOTH(name, unpack, pack)              \
    {                                         \
        {GL_UNPACK_##name, FEATURE_##unpack}, \
        {                                     \
            GL_PACK_##name, FEATURE_##pack    \
        }                                     \
    }
    BOTH(ALIGNMENT, ALWAYS, ALWAYS),
    BOTH(ROW_LENGTH, UNPACK_ROWS, PACK_ROWS),
    BOTH(SKIP_ROWS, UNPACK_ROWS, PACK_ROWS),
    BOTH(SKIP_PIXELS, UNPACK_ROWS, PACK_ROWS),
    BOTH(IMAGE_HEIGHT, DESKTOP_OR_ES3, DESKTOP),
    BOTH(SKIP_IMAGES, DESKTOP_OR_ES3, DESKTOP),
    BOTH(SWAP_BYTES, DESKTOP, DESKTOP),
    BOTH(LSB_FIRST, DESKTOP, DESKTOP),
    BOTH(COMPRESSED_BLOCK_WIDTH, COMPRESSED_PACKING, COMPRESSED_PACKING),
    BOTH(COMPRESSED_BLOCK_HEIGHT, COMPRESSED_PACKING, COMPRESSED_PACKING),
    BOTH(COMPRESSED_BLOCK_DEPTH, COMPRESSED_PACKING, COMPRESSED_PACKING),
    BOTH(COMPRESSED_BLOCK_SIZE, COMPRESSED_PACKING, COMPRESSED_PACKING),
#undef BOTH
    [PACKING_INVERT][PACK] = {GL_PACK_INVERT_MESA, FEATURE_PACK_INVERT},
    [PACKING_REVERSE][PACK] = {GL_PACK_REVERSE_ROW_ORDER_ANGLE, FEATURE_PACK_REVERSE},
};

GLenum packing_name(const struct features *features, enum packing_direction direction,
                    enum packing_field field)
{
    return features->has[names[field][direction].feature] ? names[field][direction].name : 0;
}

struct packing packing_get(const struct features *features, enum packing_direction direction)
{
    struct packing packing = {0};
    for (int i = 0; i < PACKING_FIELD_COUNT; i++) {
        GLenum name = packing_name(features, direction, i);
        packing.fields[i] = name ? gl_integer(name) : 0;
    }
    if (features->has[FEATURE_PIXEL_BUFFERS])
        packing.buffer = (GLuint)gl_integer(direction == PACK ? GL_PIXEL_PACK_BUFFER_BINDING
                                                              : GL_PIXEL_UNPACK_BUFFER_BINDING);
    return packing;
}

void packing_set(const struct features *features, enum packing_direction direction,
                 const struct packing *packing)
{
    for (int i = 0; i < PACKING_FIELD_COUNT; i++) {
        GLenum name = packing_name(features, direction, i);
        if (name)
            driver.glPixelStorei(name, packing->fields[i]);
    }
    if (features->has[FEATURE_PIXEL_BUFFERS])
        driver.glBindBuffer(direction == PACK ? GL_PIXEL_PACK_BUFFER : GL_PIXEL_UNPACK_BUFFER,
                            packing->buffer);
}

unsigned packing_components(GLenum format)
{
    switch (format) {
    case GL_COLOR_INDEX ... GL_ALPHA: // also stencil, depth, red, green and blue
    case GL_RED_INTEGER ... GL_ALPHA_INTEGER:
    case GL_LUMINANCE:
    case GL_LUMINANCE_INTEGER_EXT:
    case GL_INTENSITY:
        return 1;
    case GL_RG:
    case GL_RG_INTEGER:
    case GL_LUMINANCE_ALPHA:
    case GL_LUMINANCE_ALPHA_INTEGER_EXT:
    case GL_DEPTH_STENCIL:
    case GL_YCBCR_MESA:
        return 2;
    case GL_RGB:
    case GL_BGR:
    case GL_RGB_INTEGER:
    case GL_BGR_INTEGER:
    case GL_SRGB:
        return 3;
    case GL_RGBA:
    case GL_BGRA:
    case GL_ABGR_EXT:
    case GL_RGBA_INTEGER:
    case GL_BGRA_INTEGER:
    case GL_SRGB_ALPHA:
        return 4;
    default:
        return 0;
    }
}

unsigned packing_type_size(GLenum type)
{
    switch (type) {
    case GL_BYTE:
    case GL_UNSIGNED_BYTE:
        return 1;
    case GL_SHORT:
    case GL_UNSIGNED_SHORT:
    case GL_HALF_FLOAT:
    case GL_HALF_FLOAT_OES:
    case GL_2_BYTES:
        return 2;
    case GL_3_BYTES:
        return 3;
    case GL_INT:
    case GL_UNSIGNED_INT:
    case GL_FLOAT:
    case GL_FIXED:
    case GL_4_BYTES:
        return 4;
    case GL_DOUBLE:
    case GL_INT64_ARB:
    case GL_UNSIGNED_INT64_ARB:
        return 8;
    default:
        return 0;
    }
}

unsigned packing_pixel_size(GLenum format, GLenum type)
{
    switch (type) {
    case GL_UNSIGNED_BYTE_3_3_2:
    case GL_UNSIGNED_BYTE_2_3_3_REV:
        return 1;
    case GL_UNSIGNED_SHORT_4_4_4_4:
    case GL_UNSIGNED_SHORT_5_5_5_1:
    case GL_UNSIGNED_SHORT_5_6_5 ... GL_UNSIGNED_SHORT_1_5_5_5_REV:
    case GL_UNSIGNED_SHORT_8_8_MESA:
    case GL_UNSIGNED_SHORT_8_8_REV_MESA:
        return 2;
    case GL_UNSIGNED_INT_8_8_8_8:
    case GL_UNSIGNED_INT_8_8_8_8_REV:
    case GL_UNSIGNED_INT_10_10_10_2:
    case GL_UNSIGNED_INT_2_10_10_10_REV:
    case GL_INT_2_10_10_10_REV:
    case GL_UNSIGNED_INT_24_8:
    case GL_UNSIGNED_INT_10F_11F_11F_REV:
    case GL_UNSIGNED_INT_5_9_9_9_REV:
        return 4;
    case GL_FLOAT_32_UNSIGNED_INT_24_8_REV:
        return 8;
    default:
        return packing_components(format) * packing_type_size(type);
    }
}

static int64_t divide_up(int64_t value, int64_t by)
{
    return by > 0 ? (value + by - 1) / by : value;
}

// Rows of `stride` bytes, of which those from `left` to `right` are touched.
struct rows {
    int64_t stride, left, right;
    int64_t skipped, count, in_image;
};

// A product that is too large to be real saturates, as the spread's end then does.
static int64_t times(int64_t a, int64_t b)
{
    return (double)a * (double)b < 0x1p48 ? a * b : INT64_C(1) << 48;
}

static struct spread spread_of(struct rows rows, int64_t skipped_images, int64_t images)
{
    int64_t image_stride = times(rows.in_image, rows.stride);
    return (struct spread){
        times(skipped_images, image_stride) + times(rows.skipped, rows.stride) + rows.left,
        rows.right - rows.left,
        rows.count,
        rows.stride,
        images,
        image_stride,
    };
}

struct spread packing_image_spread(const struct packing *packing, struct extent extent,
                                   GLenum format, GLenum type)
{
    if (extent.width <= 0 || extent.height <= 0 || extent.depth <= 0)
        return (struct spread){0};
    const GLint *field = packing->fields;
    int64_t bits = type == GL_BITMAP ? 1 : 8 * packing_pixel_size(format, type);
    int64_t row_length = field[PACKING_ROW_LENGTH] ? field[PACKING_ROW_LENGTH] : extent.width;
    int64_t alignment = field[PACKING_ALIGNMENT];
    struct rows rows = {
        .stride = divide_up(row_length * bits, 8 * alignment) * alignment,
        .left = field[PACKING_SKIP_PIXELS] * bits / 8,
        .right = divide_up((field[PACKING_SKIP_PIXELS] + extent.width) * bits, 8),
        .skipped = field[PACKING_SKIP_ROWS],
        .count = extent.height,
        .in_image = field[PACKING_IMAGE_HEIGHT] ? field[PACKING_IMAGE_HEIGHT] : extent.height,
    };
    return extent.dimensions == 3 ? spread_of(rows, field[PACKING_SKIP_IMAGES], extent.depth)
                                  : spread_of(rows, 0, 1);
}

struct spread packing_compressed_spread(const struct packing *packing, struct extent extent)
{
    const GLint *field = packing->fields;
    int64_t width = field[PACKING_BLOCK_WIDTH], size = field[PACKING_BLOCK_SIZE];
    if (!width || !size || extent.width <= 0 || extent.height <= 0 || extent.depth <= 0)
        return (struct spread){0};
    // With no block height, rows cannot be skipped, and all common formats have four to a block.
    bool has_rows = field[PACKING_BLOCK_HEIGHT] && extent.dimensions > 1;
    bool has_images = field[PACKING_BLOCK_DEPTH] && extent.dimensions > 2;
    int64_t height = has_rows ? field[PACKING_BLOCK_HEIGHT] : 4;
    int64_t row_length = field[PACKING_ROW_LENGTH] ? field[PACKING_ROW_LENGTH] : extent.width;
    int64_t image_height =
        has_rows && field[PACKING_IMAGE_HEIGHT] ? field[PACKING_IMAGE_HEIGHT] : extent.height;
    int64_t skipped = has_rows ? field[PACKING_SKIP_ROWS] : 0;
    struct rows rows = {
        .stride = divide_up(row_length, width) * size,
        .left = field[PACKING_SKIP_PIXELS] / width * size,
        .right = divide_up(field[PACKING_SKIP_PIXELS] + extent.width, width) * size,
        .skipped = skipped / height,
        .count = divide_up(skipped + extent.height, height) - skipped / height,
        .in_image = divide_up(image_height, height),
    };
    return spread_of(rows, has_images ? field[PACKING_SKIP_IMAGES] : 0, extent.depth);
}
