// Textures, samplers and storage images as plain data, and what a shader's instructions ask of
// them. No value in a request can lead outside a texture's memory.
#pragma once

#include "base/error.h"
#include "base/image.h"
#include "base/map.h"

enum sampling_shape {
    SAMPLING_2D,
    SAMPLING_1D,
    SAMPLING_3D,
    SAMPLING_CUBE,
    SAMPLING_RECTANGLE, // 2D, with coordinates in texels
    SAMPLING_BUFFER,    // texel `i` is at (i % width, i / width) of its one picture, of any width
};

enum sampling_swizzle {
    SAMPLING_IDENTITY,
    SAMPLING_RED,
    SAMPLING_GREEN,
    SAMPLING_BLUE,
    SAMPLING_ALPHA,
    SAMPLING_ZERO,
    SAMPLING_ONE,
};

// How a format holds its numbers, which limits a border colour, a depth reference and a write.
enum sampling_encoding {
    SAMPLING_FLOAT,
    SAMPLING_UNORM,
    SAMPLING_SNORM,
    SAMPLING_SIGNED,
    SAMPLING_UNSIGNED,
};

// One picture of a texture.
struct sampling_slice {
    uint32_t level;
    uint32_t layer; // of an array; a cube's face (+X -X +Y -Y +Z -Z, six to a cube); or z in 3D
    uint32_t sample;
};

// A view of a texture or an image: its level 0 and layer 0 are the first that the shader sees.
struct sampling_texture {
    enum sampling_shape shape;
    bool is_arrayed;
    uint32_t width, height, depth;    // of level 0; each at least 1
    uint32_t layers, levels, samples; // each at least 1; a cube has 6 layers
    enum sampling_encoding encoding;
    uint8_t bits[4]; // of each channel; 0 for one that the format lacks
    bool is_srgb;    // the pictures hold encoded colours, which reading decodes
    bool is_depth;
    bool is_missing; // it only stands in, where nothing that can be used is bound
    enum sampling_swizzle swizzle[4];
    // Gives a picture that stays the host's and does not move, whose first row is at v = 0. It is
    // asked once for each slice. A storage image is written in place. NULL, with an error, ends
    // the run.
    struct image *(*fetch)(void *context, struct sampling_slice slice, struct error *error);
    void *context;
    struct map pictures; // those fetched so far; starts zeroed
};

enum sampling_filter {
    SAMPLING_NEAREST,
    SAMPLING_LINEAR,
};

enum sampling_wrap {
    SAMPLING_REPEAT,
    SAMPLING_MIRRORED_REPEAT,
    SAMPLING_CLAMP_TO_EDGE,
    SAMPLING_CLAMP_TO_BORDER,
    SAMPLING_MIRROR_CLAMP_TO_EDGE,
    SAMPLING_CLAMP, // legacy GL's
    SAMPLING_MIRROR_CLAMP,
    SAMPLING_MIRROR_CLAMP_TO_BORDER,
};

// In the order of both GL and Vulkan.
enum sampling_comparison {
    SAMPLING_NEVER,
    SAMPLING_LESS,
    SAMPLING_EQUAL,
    SAMPLING_LESS_OR_EQUAL,
    SAMPLING_GREATER,
    SAMPLING_NOT_EQUAL,
    SAMPLING_GREATER_OR_EQUAL,
    SAMPLING_ALWAYS,
};

// What a filter makes of the texels that have any weight.
enum sampling_reduction {
    SAMPLING_AVERAGE,
    SAMPLING_MINIMUM,
    SAMPLING_MAXIMUM,
};

// The APIs let a driver approximate the level of detail, and filter anisotropically as it likes.
enum sampling_style {
    SAMPLING_BY_SPECIFICATION, // Vulkan's formulas, which GL's permit
    SAMPLING_LIKE_LLVMPIPE,    // and lavapipe, before Mesa 25
};

// Floats, or integers if the texture holds those.
union sampling_texel {
    float floats[4];
    int32_t integers[4];
    uint32_t words[4];
};

struct sampling_sampler {
    enum sampling_filter magnify, minify, between_levels;
    bool has_levels; // false for GL's filters that use only the base level
    enum sampling_wrap wrap[3];
    float bias, min_lod, max_lod;
    float anisotropy; // up to 1 for none
    bool compares;
    enum sampling_comparison comparison;
    union sampling_texel border;
    bool is_unnormalized;
    bool is_seamless; // across a cube's faces; always so in Vulkan and ES 3
    enum sampling_reduction reduction;
    enum sampling_style style;
};

// A filtered read by one thread.
struct sampling_request {
    // Those of the shape, after any projective division, and a cube's as a direction.
    float coordinates[3];
    float layer;
    // The level comes from `lod` if `has_lod`, and otherwise from the derivatives, with `bias`.
    bool has_lod;
    bool is_implicit; // the derivatives are the quad's, from its first thread, not the shader's own
    float lod, bias;
    float dx[3], dy[3];
    bool has_min_lod;
    float min_lod;
    int32_t offset[3];
    bool has_reference;
    float reference;
    // Of a gather. With `has_offsets`, each of the four texels has its own.
    uint32_t component;
    bool has_offsets;
    int32_t offsets[4][2];
};

// One texel, by its integer coordinates. `layer` is as in a slice, so it is z in 3D.
struct sampling_address {
    int32_t x, y, layer, level, sample;
};

enum sampling_status {
    SAMPLING_DONE,
    SAMPLING_OUTSIDE, // a read gives zeros, and a write does nothing
    SAMPLING_FAILED,  // with an error
};

// A comparison's result stands for the depth, and is swizzled as that would be.
bool sampling_sample(struct sampling_texture *texture, const struct sampling_sampler *sampler,
                     const struct sampling_request *request, union sampling_texel *texel,
                     struct error *error);
bool sampling_gather(struct sampling_texture *texture, const struct sampling_sampler *sampler,
                     const struct sampling_request *request, union sampling_texel *texel,
                     struct error *error);
// As textureQueryLod: the level that would be read, and the level of detail.
void sampling_query_lod(const struct sampling_texture *texture,
                        const struct sampling_sampler *sampler,
                        const struct sampling_request *request, float lod[2]);
// As textureSize: the shape's sizes and then an array's length, in cubes if it holds those.
void sampling_query_size(const struct sampling_texture *texture, int32_t level, uint32_t size[4]);

// texelFetch, imageLoad and subpassLoad.
enum sampling_status sampling_read(struct sampling_texture *texture,
                                   struct sampling_address address, union sampling_texel *texel,
                                   struct error *error);
// imageStore. It keeps what the format would.
enum sampling_status sampling_write(struct sampling_texture *texture,
                                    struct sampling_address address,
                                    const union sampling_texel *texel, struct error *error);
// Where a texel is kept: its picture, and its index there. A write changes nothing else, and an
// atomic works on the first word of a texel of 32-bit channels.
enum sampling_status sampling_locate(struct sampling_texture *texture,
                                     struct sampling_address address, struct image **picture,
                                     size_t *index, struct error *error);

// Frees what sampling keeps in the texture, but not the pictures.
void sampling_texture_release(struct sampling_texture *texture);
