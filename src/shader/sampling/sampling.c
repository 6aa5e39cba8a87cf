#include "shader/sampling/sampling.h"

#include <math.h>
#include <string.h>

#include "base/memory.h"

static uint32_t shrink(uint32_t size, int32_t level)
{
    return level < 32 && size >> level ? size >> level : 1;
}

static uint32_t layer_count(const struct sampling_texture *texture, int32_t level)
{
    return texture->shape == SAMPLING_3D ? shrink(texture->depth, level) : texture->layers;
}

enum sampling_status sampling_locate(struct sampling_texture *texture,
                                     struct sampling_address address, struct image **picture,
                                     size_t *index, struct error *error)
{
    if ((uint32_t)address.level >= MINIMUM(texture->levels, 32) ||
        (uint32_t)address.sample >= MINIMUM(texture->samples, 256) ||
        (uint32_t)address.x >= shrink(texture->width, address.level) ||
        (uint32_t)address.y >= shrink(texture->height, address.level) ||
        (uint32_t)address.layer >= layer_count(texture, address.level))
        return SAMPLING_OUTSIDE;
    struct sampling_slice slice = {address.level, address.layer, address.sample};
    uint64_t key = (uint64_t)slice.layer << 16 | slice.sample << 8 | slice.level;
    *picture = map_get(&texture->pictures, key);
    if (!*picture) {
        *picture = texture->fetch(texture->context, slice, error);
        if (!*picture)
            return SAMPLING_FAILED;
        map_set(&texture->pictures, key, *picture);
    }
    *index = (size_t)address.y * (*picture)->width + address.x;
    return *index < (size_t)(*picture)->width * (*picture)->height ? SAMPLING_DONE
                                                                   : SAMPLING_OUTSIDE;
}

enum sampling_status sampling_read(struct sampling_texture *texture,
                                   struct sampling_address address, union sampling_texel *texel,
                                   struct error *error)
{
    struct image *picture;
    size_t index;
    *texel = (union sampling_texel){0};
    enum sampling_status status = sampling_locate(texture, address, &picture, &index, error);
    if (status != SAMPLING_DONE)
        return status;
    union sampling_texel stored;
    if (picture->storage != IMAGE_BYTES)
        stored = ((union sampling_texel *)picture->pixels)[index];
    for (size_t i = 0; picture->storage == IMAGE_BYTES && i < 4; i++)
        stored.floats[i] = image_value(picture, index * 4 + i);
    for (size_t i = 0; texture->is_srgb && i < 3; i++) {
        float value = stored.floats[i];
        stored.floats[i] =
            value <= 0.04045f ? value / 12.92f : powf((value + 0.055f) / 1.055f, 2.4f);
    }
    for (size_t i = 0; i < 4; i++) {
        enum sampling_swizzle from = texture->swizzle[i] ? texture->swizzle[i] : SAMPLING_RED + i;
        if (from <= SAMPLING_ALPHA)
            texel->words[i] = stored.words[from - SAMPLING_RED];
        else if (image_is_integer(picture))
            texel->words[i] = from == SAMPLING_ONE;
        else
            texel->floats[i] = from == SAMPLING_ONE;
    }
    return SAMPLING_DONE;
}

enum sampling_status sampling_write(struct sampling_texture *texture,
                                    struct sampling_address address,
                                    const union sampling_texel *texel, struct error *error)
{
    struct image *picture;
    size_t index;
    enum sampling_status status = sampling_locate(texture, address, &picture, &index, error);
    for (size_t i = 0; status == SAMPLING_DONE && i < MINIMUM(picture->channels, 4); i++) {
        if (picture->storage == IMAGE_BYTES)
            ((uint8_t *)picture->pixels)[index * 4 + i] =
                lrintf(fminf(fmaxf(texel->floats[i], 0), 1) * 255);
        else
            ((uint32_t *)picture->pixels)[index * 4 + i] = texel->words[i];
    }
    return status;
}

static int32_t nearest(float coordinate, uint32_t size, int32_t offset, enum sampling_wrap wrap)
{
    double texel = floor((double)coordinate * size) + offset;
    if (wrap == SAMPLING_REPEAT)
        texel -= floor(texel / size) * size;
    return fmin(fmax(texel, 0), size - 1);
}

bool sampling_sample(struct sampling_texture *texture, const struct sampling_sampler *sampler,
                     const struct sampling_request *request, union sampling_texel *texel,
                     struct error *error)
{
    if (texture->shape != SAMPLING_2D || texture->is_arrayed || request->has_reference)
        return FAIL(error, ERROR_UNSUPPORTED, "only plain 2D textures can be sampled");
    struct sampling_address address = {
        .x = nearest(request->coordinates[0], texture->width, request->offset[0], sampler->wrap[0]),
        .y =
            nearest(request->coordinates[1], texture->height, request->offset[1], sampler->wrap[1]),
    };
    return sampling_read(texture, address, texel, error) != SAMPLING_FAILED;
}

bool sampling_gather(struct sampling_texture *texture, const struct sampling_sampler *sampler,
                     const struct sampling_request *request, union sampling_texel *texel,
                     struct error *error)
{
    (void)texture, (void)sampler, (void)request, (void)texel;
    return FAIL(error, ERROR_UNSUPPORTED, "textures cannot be gathered from");
}

void sampling_query_lod(const struct sampling_texture *texture,
                        const struct sampling_sampler *sampler,
                        const struct sampling_request *request, float lod[2])
{
    float across = hypotf(request->dx[0] * texture->width, request->dx[1] * texture->height);
    float down = hypotf(request->dy[0] * texture->width, request->dy[1] * texture->height);
    lod[1] = log2f(fmaxf(across, down)) + sampler->bias;
    lod[0] = sampler->has_levels ? fminf(fmaxf(lod[1], 0), texture->levels - 1) : 0;
}

void sampling_query_size(const struct sampling_texture *texture, int32_t level, uint32_t size[4])
{
    memset(size, 0, 4 * sizeof(*size));
    if ((uint32_t)level >= texture->levels)
        return;
    *size++ = shrink(texture->width, level);
    if (texture->shape != SAMPLING_1D && texture->shape != SAMPLING_BUFFER)
        *size++ = shrink(texture->height, level);
    *size = layer_count(texture, level) / (texture->shape == SAMPLING_CUBE ? 6 : 1);
}

void sampling_texture_release(struct sampling_texture *texture)
{
    map_release(&texture->pictures);
}
