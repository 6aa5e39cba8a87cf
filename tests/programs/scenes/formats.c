/*
 * A tile for each texture format, in table order from the bottom left. It shows a digest of each
 * texel of two levels, so the loss of one bit changes the picture.
 */

#include "draw.h"
#include "object.h"
#include "pattern.h"
#include "shader.h"

/* GLES has it, and the desktop headers do not. */
#define GL_ETC1_RGB8_OES 0x8D64

enum family {
    UNORM,
    SNORM,
    FLOAT,
    PACKED,
    INTEGER,
    SRGB,
    DEPTH,
    LEGACY,
    COMPRESSED,
    ETC
};
enum sampler {
    AS_FLOAT,
    AS_SIGNED,
    AS_UNSIGNED,
    AS_STENCIL,
    SAMPLERS = AS_STENCIL
};
enum where {
    BOTH,
    DESKTOP,
    GLES
};

/* Odd, so that no row is aligned by luck and compressed blocks hang over the edge. */
enum {
    WIDTH = 7,
    HEIGHT = 5,
    LEVELS = 2,
    COLUMNS = 5
};

struct format {
    enum family family;
    GLenum internal, format, type;
    enum where where;
    enum sampler sampler;
    int block_bytes; /* of a compressed 4x4 block */
};

#define ROW(family_, internal_, format_, type_, ...)                           \
    {                                                                          \
        family_, GL_##internal_, GL_##format_, .type = GL_##type_, __VA_ARGS__ \
    }
#define CHANNELS(family, suffix, type, ...)               \
    ROW(family, R##suffix, RED, type, __VA_ARGS__),       \
        ROW(family, RG##suffix, RG, type, __VA_ARGS__),   \
        ROW(family, RGB##suffix, RGB, type, __VA_ARGS__), \
        ROW(family, RGBA##suffix, RGBA, type, __VA_ARGS__)
#define INTEGERS(suffix, type, sampler_)                                     \
    ROW(INTEGER, R##suffix, RED_INTEGER, type, .sampler = (sampler_)),       \
        ROW(INTEGER, RG##suffix, RG_INTEGER, type, .sampler = (sampler_)),   \
        ROW(INTEGER, RGB##suffix, RGB_INTEGER, type, .sampler = (sampler_)), \
        ROW(INTEGER, RGBA##suffix, RGBA_INTEGER, type, .sampler = (sampler_))
#define BLOCKS(family_, name, bytes)                          \
    {                                                         \
        family_, GL_COMPRESSED_##name, .block_bytes = (bytes) \
    }

static const struct format formats[] = {
    CHANNELS(UNORM, 8, UNSIGNED_BYTE),
    CHANNELS(UNORM, 16, UNSIGNED_SHORT),
    ROW(UNORM, RGB, RGB, UNSIGNED_BYTE),
    ROW(UNORM, RGBA, RGBA, UNSIGNED_BYTE),
    ROW(UNORM, RGBA8, BGRA, UNSIGNED_INT_8_8_8_8_REV, .where = DESKTOP),
    ROW(UNORM, RGBA12, RGBA, UNSIGNED_SHORT, .where = DESKTOP),
    ROW(UNORM, BGRA, BGRA, UNSIGNED_BYTE, .where = GLES),

    CHANNELS(SNORM, 8_SNORM, BYTE),
    CHANNELS(SNORM, 16_SNORM, SHORT),

    CHANNELS(FLOAT, 16F, FLOAT),
    CHANNELS(FLOAT, 32F, FLOAT),

    ROW(PACKED, RGB565, RGB, UNSIGNED_SHORT_5_6_5),
    ROW(PACKED, RGBA4, RGBA, UNSIGNED_SHORT_4_4_4_4),
    ROW(PACKED, RGB5_A1, RGBA, UNSIGNED_SHORT_5_5_5_1),
    ROW(PACKED, RGB, RGB, UNSIGNED_SHORT_5_6_5),
    ROW(PACKED, RGBA, RGBA, UNSIGNED_SHORT_4_4_4_4),
    ROW(PACKED, RGB10_A2, RGBA, UNSIGNED_INT_2_10_10_10_REV),
    ROW(PACKED, RGB10_A2UI, RGBA_INTEGER, UNSIGNED_INT_2_10_10_10_REV, .sampler = AS_UNSIGNED),
    ROW(PACKED, R11F_G11F_B10F, RGB, FLOAT),
    ROW(PACKED, RGB9_E5, RGB, UNSIGNED_INT_5_9_9_9_REV),
    ROW(PACKED, R3_G3_B2, RGB, UNSIGNED_BYTE_3_3_2, .where = DESKTOP),
    ROW(PACKED, RGB10, RGB, UNSIGNED_SHORT, .where = DESKTOP),

    INTEGERS(8I, BYTE, AS_SIGNED),
    INTEGERS(16I, SHORT, AS_SIGNED),
    INTEGERS(32I, INT, AS_SIGNED),
    INTEGERS(8UI, UNSIGNED_BYTE, AS_UNSIGNED),
    INTEGERS(16UI, UNSIGNED_SHORT, AS_UNSIGNED),
    INTEGERS(32UI, UNSIGNED_INT, AS_UNSIGNED),

    ROW(SRGB, SRGB8, RGB, UNSIGNED_BYTE),
    ROW(SRGB, SRGB8_ALPHA8, RGBA, UNSIGNED_BYTE),
    BLOCKS(SRGB, SRGB_ALPHA_S3TC_DXT5_EXT, 16),

    ROW(DEPTH, DEPTH_COMPONENT16, DEPTH_COMPONENT, UNSIGNED_SHORT),
    ROW(DEPTH, DEPTH_COMPONENT24, DEPTH_COMPONENT, UNSIGNED_INT),
    ROW(DEPTH, DEPTH_COMPONENT32, DEPTH_COMPONENT, UNSIGNED_INT, .where = DESKTOP),
    ROW(DEPTH, DEPTH_COMPONENT, DEPTH_COMPONENT, FLOAT, .where = DESKTOP),
    ROW(DEPTH, DEPTH_COMPONENT32F, DEPTH_COMPONENT, FLOAT),
    ROW(DEPTH, DEPTH24_STENCIL8, DEPTH_STENCIL, UNSIGNED_INT_24_8),
    ROW(DEPTH, DEPTH24_STENCIL8, DEPTH_STENCIL, UNSIGNED_INT_24_8, .sampler = AS_STENCIL),
    ROW(DEPTH, DEPTH32F_STENCIL8, DEPTH_STENCIL, FLOAT_32_UNSIGNED_INT_24_8_REV),
    ROW(DEPTH, DEPTH32F_STENCIL8, DEPTH_STENCIL, FLOAT_32_UNSIGNED_INT_24_8_REV,
        .sampler = AS_STENCIL),
    ROW(DEPTH, STENCIL_INDEX8, STENCIL_INDEX, UNSIGNED_BYTE, .sampler = AS_UNSIGNED),

    ROW(LEGACY, ALPHA, ALPHA, UNSIGNED_BYTE),
    ROW(LEGACY, LUMINANCE, LUMINANCE, UNSIGNED_BYTE),
    ROW(LEGACY, LUMINANCE_ALPHA, LUMINANCE_ALPHA, UNSIGNED_BYTE),
    ROW(LEGACY, ALPHA16, ALPHA, UNSIGNED_SHORT, .where = DESKTOP),
    ROW(LEGACY, LUMINANCE16, LUMINANCE, UNSIGNED_SHORT, .where = DESKTOP),
    ROW(LEGACY, LUMINANCE4_ALPHA4, LUMINANCE_ALPHA, UNSIGNED_BYTE, .where = DESKTOP),
    ROW(LEGACY, LUMINANCE16_ALPHA16, LUMINANCE_ALPHA, UNSIGNED_SHORT, .where = DESKTOP),
    ROW(LEGACY, INTENSITY8, RED, UNSIGNED_BYTE, .where = DESKTOP),
    ROW(LEGACY, INTENSITY16, RED, UNSIGNED_SHORT, .where = DESKTOP),
    ROW(LEGACY, INTENSITY32F_ARB, RED, FLOAT, .where = DESKTOP),
    ROW(LEGACY, LUMINANCE_ALPHA16F_ARB, LUMINANCE_ALPHA, FLOAT, .where = DESKTOP),
    ROW(LEGACY, SLUMINANCE8, LUMINANCE, UNSIGNED_BYTE, .where = DESKTOP),
    /* GL 1.0 gave a number of components in place of a format. */
    {LEGACY, 2, GL_LUMINANCE_ALPHA, GL_UNSIGNED_BYTE, .where = DESKTOP},
    {LEGACY, 3, GL_RGB, GL_UNSIGNED_BYTE, .where = DESKTOP},

    BLOCKS(COMPRESSED, RGB_S3TC_DXT1_EXT, 8),
    BLOCKS(COMPRESSED, RGBA_S3TC_DXT1_EXT, 8),
    BLOCKS(COMPRESSED, RGBA_S3TC_DXT3_EXT, 16),
    BLOCKS(COMPRESSED, RGBA_S3TC_DXT5_EXT, 16),
    BLOCKS(COMPRESSED, RED_RGTC1, 8),
    BLOCKS(COMPRESSED, SIGNED_RG_RGTC2, 16),
    BLOCKS(COMPRESSED, RGBA_BPTC_UNORM, 16),
    BLOCKS(COMPRESSED, RGB_BPTC_UNSIGNED_FLOAT, 16),
    /* The driver compresses these. */
    ROW(COMPRESSED, COMPRESSED_RGB, RGB, UNSIGNED_BYTE, .where = DESKTOP),
    ROW(COMPRESSED, COMPRESSED_RGBA_S3TC_DXT5_EXT, RGBA, UNSIGNED_BYTE, .where = DESKTOP),

    BLOCKS(ETC, RGB8_ETC2, 8),
    BLOCKS(ETC, SRGB8_ETC2, 8),
    BLOCKS(ETC, RGB8_PUNCHTHROUGH_ALPHA1_ETC2, 8),
    BLOCKS(ETC, RGBA8_ETC2_EAC, 16),
    BLOCKS(ETC, R11_EAC, 8),
    BLOCKS(ETC, SIGNED_RG11_EAC, 16),
    {ETC, GL_ETC1_RGB8_OES, .where = GLES, .block_bytes = 8},
};

static struct tile {
    GLuint texture, program;
} tiles[COLUMNS * COLUMNS];
static int tile_count;

static void upload_level(const struct format *row, int level, unsigned seed)
{
    int width = WIDTH >> level, height = HEIGHT >> level;
    if (row->block_bytes) {
        int size = (width + 3) / 4 * ((height + 3) / 4) * row->block_bytes;
        glCompressedTexImage2D(GL_TEXTURE_2D, level, row->internal, width, height, 0, size,
                               pattern_bytes(seed));
        if (level == 0 && row->internal != GL_ETC1_RGB8_OES)
            glCompressedTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, 4, 4, row->internal, row->block_bytes,
                                      pattern_bytes(seed + 1000));
        return;
    }
    /* What Mesa's compressor makes of a partial block changes from run to run. */
    if (row->family == COMPRESSED)
        width = height = 8 >> level;
    /* Random bits would make NaNs, which GL need not keep. */
    const void *data = pattern_bytes(seed);
    if (row->type == GL_FLOAT || row->type == GL_FLOAT_32_UNSIGNED_INT_24_8_REV)
        data = row->family == DEPTH ? pattern_floats(seed, 0, 1) : pattern_floats(seed, -20, 100);
    glTexImage2D(GL_TEXTURE_2D, level, row->internal, width, height, 0, row->format, row->type,
                 data);
}

static GLuint make_viewer(const char *sampler)
{
    char declarations[512];
    snprintf(declarations, sizeof declarations,
             "uniform highp %s image;\n"
             "vec4 show(int level) {\n"
             "    vec2 place = fract(uv * vec2(1.0, 2.0)) * vec2(textureSize(image, level));\n"
             "    return digest(texelFetch(image, ivec2(place), level));\n"
             "}\n",
             sampler);
    return shader_cover_program(declarations, "show(int(uv.y * 2.0))");
}

static void set_up(void)
{
    const GLuint viewers[SAMPLERS] = {make_viewer("sampler2D"), make_viewer("isampler2D"),
                                      make_viewer("usampler2D")};
    for (int i = 0; i < COUNT(formats); i++) {
        const struct format *row = &formats[i];
        if ((int)row->family != stage.scene->variant ||
            row->where == (stage_is_gles() ? DESKTOP : GLES))
            continue;
        REQUIRE(tile_count < COUNT(tiles));
        tiles[tile_count++] = (struct tile){
            object_texture(GL_TEXTURE_2D),
            viewers[row->sampler == AS_STENCIL ? AS_UNSIGNED : row->sampler],
        };
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST_MIPMAP_NEAREST);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, LEVELS - 1);
        if (row->sampler == AS_STENCIL)
            glTexParameteri(GL_TEXTURE_2D, GL_DEPTH_STENCIL_TEXTURE_MODE, GL_STENCIL_INDEX);
        for (int level = 0; level < LEVELS; level++)
            upload_level(row, level, i * LEVELS + level);
        GLenum error = glGetError();
        if (error != GL_NO_ERROR)
            fprintf(stderr, "the driver refuses format %#x\n", row->internal);
        REQUIRE(error == GL_NO_ERROR);
    }
}

static void draw(int frame)
{
    draw_background(frame);
    for (int i = 0; i < tile_count; i++) {
        glUseProgram(tiles[i].program);
        glBindTexture(GL_TEXTURE_2D, tiles[i].texture);
        draw_tile(i, COLUMNS);
    }
}

const struct scene formats_scenes[] = {
    {"formats_unorm", API_MODERN, set_up, .draw = draw, .variant = UNORM},
    {"formats_snorm", API_MODERN, set_up, .draw = draw, .variant = SNORM},
    {"formats_float", API_MODERN, set_up, .draw = draw, .variant = FLOAT},
    {"formats_packed", API_MODERN, set_up, .draw = draw, .variant = PACKED},
    {"formats_integer", API_MODERN, set_up, .draw = draw, .variant = INTEGER},
    {"formats_srgb", API_MODERN, set_up, .draw = draw, .variant = SRGB},
    {"formats_depth", API_MODERN, set_up, .draw = draw, .variant = DEPTH},
    {"formats_legacy", API_COMPATIBILITY | API_GLES, set_up, .draw = draw, .variant = LEGACY},
    {"formats_compressed", API_MODERN, set_up, .draw = draw, .variant = COMPRESSED},
    {"formats_etc", API_MODERN, set_up, .draw = draw, .variant = ETC},
    {0},
};
