#include "gl/block.h"

static struct block astc(GLenum index, GLenum decoded)
{
    static const uint8_t sides[][2] = {{4, 4},  {5, 4},   {5, 5},   {6, 5},  {6, 6},
                                       {8, 5},  {8, 6},   {8, 8},   {10, 5}, {10, 6},
                                       {10, 8}, {10, 10}, {12, 10}, {12, 12}};
    return (struct block){sides[index][0], sides[index][1], 16, decoded};
}

struct block block_of(GLenum internal)
{
    switch (internal) {
    case GL_COMPRESSED_RGB_S3TC_DXT1_EXT:
    case GL_COMPRESSED_RGBA_S3TC_DXT1_EXT:
    case GL_COMPRESSED_RED_RGTC1:
    case GL_COMPRESSED_LUMINANCE_LATC1_EXT:
    case GL_ETC1_RGB8_OES:
    case GL_COMPRESSED_RGB8_ETC2:
    case GL_COMPRESSED_RGB8_PUNCHTHROUGH_ALPHA1_ETC2:
        return (struct block){4, 4, 8, GL_RGBA8};
    case GL_COMPRESSED_RGBA_S3TC_DXT3_EXT:
    case GL_COMPRESSED_RGBA_S3TC_DXT5_EXT:
    case GL_COMPRESSED_RG_RGTC2:
    case GL_COMPRESSED_LUMINANCE_ALPHA_LATC2_EXT:
    case GL_COMPRESSED_RGBA_BPTC_UNORM:
    case GL_COMPRESSED_RGBA8_ETC2_EAC:
        return (struct block){4, 4, 16, GL_RGBA8};
    case GL_COMPRESSED_SRGB_S3TC_DXT1_EXT:
    case GL_COMPRESSED_SRGB_ALPHA_S3TC_DXT1_EXT:
    case GL_COMPRESSED_SRGB8_ETC2:
    case GL_COMPRESSED_SRGB8_PUNCHTHROUGH_ALPHA1_ETC2:
        return (struct block){4, 4, 8, GL_SRGB8_ALPHA8};
    case GL_COMPRESSED_SRGB_ALPHA_S3TC_DXT3_EXT:
    case GL_COMPRESSED_SRGB_ALPHA_S3TC_DXT5_EXT:
    case GL_COMPRESSED_SRGB_ALPHA_BPTC_UNORM:
    case GL_COMPRESSED_SRGB8_ALPHA8_ETC2_EAC:
        return (struct block){4, 4, 16, GL_SRGB8_ALPHA8};
    case GL_COMPRESSED_SIGNED_RED_RGTC1:
    case GL_COMPRESSED_SIGNED_LUMINANCE_LATC1_EXT:
    case GL_COMPRESSED_R11_EAC:
    case GL_COMPRESSED_SIGNED_R11_EAC:
        return (struct block){4, 4, 8, GL_RGBA32F};
    case GL_COMPRESSED_SIGNED_RG_RGTC2:
    case GL_COMPRESSED_SIGNED_LUMINANCE_ALPHA_LATC2_EXT:
    case GL_COMPRESSED_RG11_EAC:
    case GL_COMPRESSED_SIGNED_RG11_EAC:
    case GL_COMPRESSED_RGB_BPTC_SIGNED_FLOAT:
    case GL_COMPRESSED_RGB_BPTC_UNSIGNED_FLOAT:
        return (struct block){4, 4, 16, GL_RGBA32F};
    case GL_COMPRESSED_RGBA_ASTC_4x4 ... GL_COMPRESSED_RGBA_ASTC_12x12:
        return astc(internal - GL_COMPRESSED_RGBA_ASTC_4x4, GL_RGBA8);
    case GL_COMPRESSED_SRGB8_ALPHA8_ASTC_4x4 ... GL_COMPRESSED_SRGB8_ALPHA8_ASTC_12x12:
        return astc(internal - GL_COMPRESSED_SRGB8_ALPHA8_ASTC_4x4, GL_SRGB8_ALPHA8);
    default:
        return (struct block){0};
    }
}

size_t block_picture_size(const struct picture *picture)
{
    struct block block = block_of(picture->internal);
    if (!block.bytes)
        return 0;
    return (size_t)((picture->width + block.width - 1) / block.width) *
           (size_t)((picture->height + block.height - 1) / block.height) * (size_t)picture->depth *
           (size_t)block.bytes;
}
