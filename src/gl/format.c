#include "gl/format.h"

#include "base/memory.h"

#define ROW(internal, format, type, class)                   \
    {                                                        \
        GL_##internal, GL_##format, GL_##type, CLASS_##class \
    }

// The formats of one set of components. Extensions' names for them end in `float` and `integer`.
#define FAMILY(name, format, integer_format, float, integer)                                       \
    ROW(name##16F##float, format, HALF_FLOAT, FLOAT), ROW(name##32F##float, format, FLOAT, FLOAT), \
        ROW(name##8I##integer, integer_format, BYTE, SIGNED),                                      \
        ROW(name##16I##integer, integer_format, SHORT, SIGNED),                                    \
        ROW(name##32I##integer, integer_format, INT, SIGNED),                                      \
        ROW(name##8UI##integer, integer_format, UNSIGNED_BYTE, UNSIGNED),                          \
        ROW(name##16UI##integer, integer_format, UNSIGNED_SHORT, UNSIGNED),                        \
        ROW(name##32UI##integer, integer_format, UNSIGNED_INT, UNSIGNED)

#define NORMALIZED(eight, sixteen, format)                \
    ROW(eight, format, UNSIGNED_BYTE, NORMALIZED),        \
        ROW(sixteen, format, UNSIGNED_SHORT, NORMALIZED), \
        ROW(eight##_SNORM, format, BYTE, NORMALIZED),     \
        ROW(sixteen##_SNORM, format, SHORT, NORMALIZED)

// A driver may store a small format in more bits than its name says, and render into all of them,
// so the small formats travel as bytes.
static const struct format formats[] = {
    NORMALIZED(RGBA8, RGBA16, RGBA),
    NORMALIZED(RGB8, RGB16, RGB),
    NORMALIZED(RG8, RG16, RG),
    NORMALIZED(R8, R16, RED),
    NORMALIZED(ALPHA8, ALPHA16, ALPHA),
    NORMALIZED(LUMINANCE8, LUMINANCE16, LUMINANCE),
    NORMALIZED(INTENSITY8, INTENSITY16, LUMINANCE),
    NORMALIZED(LUMINANCE8_ALPHA8, LUMINANCE16_ALPHA16, LUMINANCE_ALPHA),
    FAMILY(RGBA, RGBA, RGBA_INTEGER, , ),
    FAMILY(RGB, RGB, RGB_INTEGER, , ),
    FAMILY(RG, RG, RG_INTEGER, , ),
    FAMILY(R, RED, RED_INTEGER, , ),
    FAMILY(ALPHA, ALPHA, ALPHA_INTEGER, _ARB, _EXT),
    FAMILY(LUMINANCE, LUMINANCE, LUMINANCE_INTEGER_EXT, _ARB, _EXT),
    FAMILY(INTENSITY, LUMINANCE, LUMINANCE_INTEGER_EXT, _ARB, _EXT),
    FAMILY(LUMINANCE_ALPHA, LUMINANCE_ALPHA, LUMINANCE_ALPHA_INTEGER_EXT, _ARB, _EXT),
    ROW(R3_G3_B2, RGB, UNSIGNED_BYTE, NORMALIZED),
    ROW(RGB4, RGB, UNSIGNED_BYTE, NORMALIZED),
    ROW(RGB5, RGB, UNSIGNED_BYTE, NORMALIZED),
    ROW(RGB565, RGB, UNSIGNED_BYTE, NORMALIZED),
    ROW(RGB10, RGB, UNSIGNED_SHORT, NORMALIZED),
    ROW(RGB12, RGB, UNSIGNED_SHORT, NORMALIZED),
    ROW(RGBA2, RGBA, UNSIGNED_BYTE, NORMALIZED),
    ROW(RGBA4, RGBA, UNSIGNED_BYTE, NORMALIZED),
    ROW(RGB5_A1, RGBA, UNSIGNED_BYTE, NORMALIZED),
    ROW(RGB10_A2, RGBA, UNSIGNED_INT_2_10_10_10_REV, NORMALIZED),
    ROW(RGB10_A2UI, RGBA_INTEGER, UNSIGNED_INT_2_10_10_10_REV, UNSIGNED),
    ROW(RGBA12, RGBA, UNSIGNED_SHORT, NORMALIZED),
    ROW(BGRA, BGRA, UNSIGNED_BYTE, NORMALIZED),
    ROW(BGRA8_EXT, BGRA, UNSIGNED_BYTE, NORMALIZED),
    ROW(ALPHA4, ALPHA, UNSIGNED_BYTE, NORMALIZED),
    ROW(ALPHA12, ALPHA, UNSIGNED_SHORT, NORMALIZED),
    ROW(LUMINANCE4, LUMINANCE, UNSIGNED_BYTE, NORMALIZED),
    ROW(LUMINANCE12, LUMINANCE, UNSIGNED_SHORT, NORMALIZED),
    ROW(INTENSITY4, LUMINANCE, UNSIGNED_BYTE, NORMALIZED),
    ROW(INTENSITY12, LUMINANCE, UNSIGNED_SHORT, NORMALIZED),
    ROW(LUMINANCE4_ALPHA4, LUMINANCE_ALPHA, UNSIGNED_BYTE, NORMALIZED),
    ROW(LUMINANCE6_ALPHA2, LUMINANCE_ALPHA, UNSIGNED_BYTE, NORMALIZED),
    ROW(LUMINANCE12_ALPHA4, LUMINANCE_ALPHA, UNSIGNED_SHORT, NORMALIZED),
    ROW(LUMINANCE12_ALPHA12, LUMINANCE_ALPHA, UNSIGNED_SHORT, NORMALIZED),
    ROW(YCBCR_MESA, YCBCR_MESA, UNSIGNED_SHORT_8_8_MESA, NORMALIZED),
    ROW(SRGB8_ALPHA8, RGBA, UNSIGNED_BYTE, SRGB),
    ROW(SRGB8, RGB, UNSIGNED_BYTE, SRGB),
    ROW(SRG8_EXT, RG, UNSIGNED_BYTE, SRGB),
    ROW(SR8_EXT, RED, UNSIGNED_BYTE, SRGB),
    ROW(SLUMINANCE8, LUMINANCE, UNSIGNED_BYTE, SRGB),
    ROW(SLUMINANCE8_ALPHA8, LUMINANCE_ALPHA, UNSIGNED_BYTE, SRGB),
    ROW(R11F_G11F_B10F, RGB, UNSIGNED_INT_10F_11F_11F_REV, FLOAT),
    ROW(RGB9_E5, RGB, FLOAT, FLOAT),
    ROW(DEPTH_COMPONENT16, DEPTH_COMPONENT, UNSIGNED_SHORT, DEPTH),
    ROW(DEPTH_COMPONENT24, DEPTH_COMPONENT, UNSIGNED_INT, DEPTH),
    ROW(DEPTH_COMPONENT32, DEPTH_COMPONENT, UNSIGNED_INT, DEPTH),
    ROW(DEPTH_COMPONENT32F, DEPTH_COMPONENT, FLOAT, DEPTH),
    ROW(DEPTH24_STENCIL8, DEPTH_STENCIL, UNSIGNED_INT_24_8, DEPTH_STENCIL),
    ROW(DEPTH32F_STENCIL8, DEPTH_STENCIL, FLOAT_32_UNSIGNED_INT_24_8_REV, DEPTH_STENCIL),
    ROW(STENCIL_INDEX8, STENCIL_INDEX, UNSIGNED_BYTE, STENCIL),
};

// For an unsized format, the type of the upload is what makes a driver choose a small one.
static const struct format small_formats[] = {
    ROW(R3_G3_B2, RGB, UNSIGNED_BYTE_3_3_2, NORMALIZED),
    ROW(RGB565, RGB, UNSIGNED_SHORT_5_6_5, NORMALIZED),
    ROW(RGBA4, RGBA, UNSIGNED_SHORT_4_4_4_4, NORMALIZED),
    ROW(RGB5_A1, RGBA, UNSIGNED_SHORT_5_5_5_1, NORMALIZED),
};

// Each unsized format, and what it is with up to 8 bits, with 16, and with floats of 16 and 32.
static const GLenum unsized[][5] = {
    {GL_RGBA, GL_RGBA8, GL_RGBA16, GL_RGBA16F, GL_RGBA32F},
    {GL_RGB, GL_RGB8, GL_RGB16, GL_RGB16F, GL_RGB32F},
    {GL_RG, GL_RG8, GL_RG16, GL_RG16F, GL_RG32F},
    {GL_RED, GL_R8, GL_R16, GL_R16F, GL_R32F},
    {GL_ALPHA, GL_ALPHA8, GL_ALPHA16, GL_ALPHA16F_ARB, GL_ALPHA32F_ARB},
    {GL_LUMINANCE, GL_LUMINANCE8, GL_LUMINANCE16, GL_LUMINANCE16F_ARB, GL_LUMINANCE32F_ARB},
    {GL_INTENSITY, GL_INTENSITY8, GL_INTENSITY16},
    {GL_LUMINANCE_ALPHA, GL_LUMINANCE8_ALPHA8, GL_LUMINANCE16_ALPHA16, GL_LUMINANCE_ALPHA16F_ARB,
     GL_LUMINANCE_ALPHA32F_ARB},
    {GL_RGBA_SNORM, GL_RGBA8_SNORM, GL_RGBA16_SNORM},
    {GL_RGB_SNORM, GL_RGB8_SNORM, GL_RGB16_SNORM},
    {GL_RG_SNORM, GL_RG8_SNORM, GL_RG16_SNORM},
    {GL_RED_SNORM, GL_R8_SNORM, GL_R16_SNORM},
    {GL_ALPHA_SNORM, GL_ALPHA8_SNORM, GL_ALPHA16_SNORM},
    {GL_LUMINANCE_SNORM, GL_LUMINANCE8_SNORM, GL_LUMINANCE16_SNORM},
    {GL_INTENSITY_SNORM, GL_INTENSITY8_SNORM, GL_INTENSITY16_SNORM},
    {GL_LUMINANCE_ALPHA_SNORM, GL_LUMINANCE8_ALPHA8_SNORM, GL_LUMINANCE16_ALPHA16_SNORM},
    {GL_SRGB_ALPHA, GL_SRGB8_ALPHA8},
    {GL_SRGB, GL_SRGB8},
    {GL_SLUMINANCE, GL_SLUMINANCE8},
    {GL_SLUMINANCE_ALPHA, GL_SLUMINANCE8_ALPHA8},
    {GL_STENCIL_INDEX, GL_STENCIL_INDEX8},
    {GL_STENCIL_INDEX1, GL_STENCIL_INDEX8},
    {GL_STENCIL_INDEX4, GL_STENCIL_INDEX8},
    {GL_STENCIL_INDEX16, GL_STENCIL_INDEX8},
};

static GLenum sized(GLenum internal, struct format_bits bits)
{
    if (internal == GL_DEPTH_STENCIL)
        return bits.depth > 24 ? GL_DEPTH32F_STENCIL8 : GL_DEPTH24_STENCIL8;
    if (internal == GL_DEPTH_COMPONENT && bits.floating)
        return GL_DEPTH_COMPONENT32F;
    if (internal == GL_DEPTH_COMPONENT)
        return bits.depth > 24   ? GL_DEPTH_COMPONENT32
               : bits.depth > 16 ? GL_DEPTH_COMPONENT24
                                 : GL_DEPTH_COMPONENT16;
    if (internal == GL_RGBA && bits.red == 10)
        return GL_RGB10_A2;

    GLint widest = MAXIMUM(bits.red, bits.alpha);
    int column = bits.floating ? 3 + (widest > 16) : 1 + (widest > 8);
    ARRAY_EACH(row, unsized)
        if ((*row)[0] == internal)
            return (*row)[column] ? (*row)[column] : (*row)[1];
    return internal;
}

const struct format *format_find(GLenum internal, struct format_bits bits)
{
    // GL 1.0 gave a count of components.
    static const GLenum by_count[] = {0, GL_LUMINANCE, GL_LUMINANCE_ALPHA, GL_RGB, GL_RGBA};
    if (internal < ARRAY_COUNT(by_count))
        internal = by_count[internal];
    if (internal == GL_RGB && (bits.red == 3 || bits.green == 6))
        return &small_formats[bits.green == 6];
    if (internal == GL_RGBA && (bits.red == 4 || bits.red == 5))
        return &small_formats[2 + (bits.red == 5)];

    internal = sized(internal, bits);
    ARRAY_EACH(format, formats)
        if (format->internal == internal)
            return format;
    return NULL;
}

GLenum format_attachment(const struct format *format)
{
    return format->class == CLASS_DEPTH           ? GL_DEPTH_ATTACHMENT
           : format->class == CLASS_STENCIL       ? GL_STENCIL_ATTACHMENT
           : format->class == CLASS_DEPTH_STENCIL ? GL_DEPTH_STENCIL_ATTACHMENT
                                                  : GL_COLOR_ATTACHMENT0;
}

GLbitfield format_buffer_bits(const struct format *format)
{
    return format->class == CLASS_DEPTH           ? GL_DEPTH_BUFFER_BIT
           : format->class == CLASS_STENCIL       ? GL_STENCIL_BUFFER_BIT
           : format->class == CLASS_DEPTH_STENCIL ? GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT
                                                  : GL_COLOR_BUFFER_BIT;
}

const struct format *format_of_window_color(GLint red)
{
    return format_of(red > 10 ? GL_RGBA16F : red > 8 ? GL_RGB10_A2 : GL_RGBA8);
}

const struct format *format_of_window_depth(GLint depth, GLint stencil)
{
    GLenum internal = depth && stencil ? GL_DEPTH_STENCIL
                      : depth          ? GL_DEPTH_COMPONENT
                      : stencil        ? GL_STENCIL_INDEX8
                                       : GL_NONE;
    return format_find(internal, (struct format_bits){.depth = depth});
}
