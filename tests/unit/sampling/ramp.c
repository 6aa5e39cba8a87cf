#include "ramp.h"

#include "base/memory.h"

static struct sampling_texture texture;

static struct image *fetch(void *context, struct sampling_slice slice, struct error *error)
{
    (void)context, (void)error;
    assert_true(slice.level < texture.levels && slice.sample < texture.samples);
    assert_true(slice.layer < MAXIMUM(texture.layers, texture.depth >> slice.level));
    struct image picture = {MAXIMUM(texture.width >> slice.level, 1),
                            MAXIMUM(texture.height >> slice.level, 1),
                            texture.encoding == SAMPLING_SIGNED     ? IMAGE_SIGNED
                            : texture.encoding == SAMPLING_UNSIGNED ? IMAGE_UNSIGNED
                                                                    : IMAGE_FLOATS,
                            .channels = 4};
    union sampling_texel *texel = picture.pixels = memory_allocate(image_size(&picture));
    for (uint32_t y = 0; y < picture.height; y++)
        for (uint32_t x = 0; x < picture.width; x++, texel++) {
            *texel =
                (union sampling_texel){.words = {x, y, slice.layer, slice.level + slice.sample}};
            for (size_t i = 0; !image_is_integer(&picture) && i < 4; i++)
                texel->floats[i] = (float)texel->words[i];
        }
    return memory_copy(&picture, sizeof(picture));
}

int ramp_release(void **state)
{
    (void)state;
    MAP_EACH(entry, &texture.pictures) {
        free(((struct image *)entry->value)->pixels);
        free(entry->value);
    }
    sampling_texture_release(&texture);
    return 0;
}

struct sampling_texture *ramp(struct sampling_texture shape)
{
    ramp_release(NULL);
    texture = shape;
    uint32_t *counts[] = {&texture.width,  &texture.height, &texture.depth,
                          &texture.layers, &texture.levels, &texture.samples};
    ARRAY_EACH(count, counts)
        **count = **count ?: 1;
    for (size_t i = 0; !shape.bits[0] && i < 4; i++)
        texture.bits[i] = 32;
    texture.fetch = fetch;
    return &texture;
}
