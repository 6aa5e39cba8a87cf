// Single texels: fetches, sizes, and what a storage image keeps.
#include <math.h>

#include "ramp.h"

#define TEXTURE(...) ramp((struct sampling_texture){__VA_ARGS__})
#define ADDRESS(...) ((struct sampling_address){.x = __VA_ARGS__})

static union sampling_texel load(struct sampling_texture *texture, struct sampling_address address,
                                 enum sampling_status status)
{
    union sampling_texel texel;
    assert_int_equal(sampling_read(texture, address, &texel, &(struct error){0}), status);
    return texel;
}

static union sampling_texel kept(struct sampling_texture *texture, union sampling_texel texel)
{
    assert_int_equal(sampling_write(texture, ADDRESS(0), &texel, &(struct error){0}),
                     SAMPLING_DONE);
    return load(texture, ADDRESS(0), SAMPLING_DONE);
}

#define FLOATS(...) ((union sampling_texel){.floats = {__VA_ARGS__}})

TEST(a_fetch_is_checked_against_its_levels_size)
{
    struct sampling_texture *volume = TEXTURE(SAMPLING_3D, false, 8, 4, 6, .levels = 2);
    assert_texel(load(volume, ADDRESS(3, 1, 2, 1), SAMPLING_DONE), 3, 1, 2, 1);
    static const struct sampling_address outside[] = {
        {4, 1, 2, 1, 0}, {3, 2, 2, 1, 0}, {3, 1, 3, 1, 0}, {.level = 2}, {.sample = 1}, {.x = -1}};
    for (size_t i = 0; i < 6; i++)
        assert_texel(load(volume, outside[i], SAMPLING_OUTSIDE), 0, 0, 0, 0);
    assert_texel(load(TEXTURE(.width = 2, .samples = 4), ADDRESS(1, .sample = 3), SAMPLING_DONE), 1,
                 0, 0, 3);
    assert_texel(load(TEXTURE(SAMPLING_BUFFER, .width = 99), ADDRESS(98), SAMPLING_DONE), 98, 0, 0,
                 0);
}

TEST(sizes_are_those_of_the_shape_and_then_the_arrays)
{
    uint32_t size[4];
    sampling_query_size(TEXTURE(SAMPLING_CUBE, true, 8, 8, .layers = 18, .levels = 4), 2, size);
    assert_memory_equal(size, ((uint32_t[]){2, 2, 3}), 12);
    sampling_query_size(TEXTURE(SAMPLING_1D, true, 9, .layers = 5, .levels = 4), 1, size);
    assert_memory_equal(size, ((uint32_t[]){4, 5}), 8);
    sampling_query_size(TEXTURE(SAMPLING_3D, false, 8, 2, 16, .levels = 4), 2, size);
    assert_memory_equal(size, ((uint32_t[]){2, 1, 4}), 12);
}

TEST(a_store_keeps_what_the_format_can)
{
    assert_texel(kept(TEXTURE(.encoding = SAMPLING_UNORM, .bits = {10, 10, 10, 2}),
                      FLOATS(0.0016, 7, NAN, 0.6)),
                 2 / 1023.0, 1, 0, 2 / 3.0);
    assert_texel(kept(TEXTURE(.encoding = SAMPLING_SNORM, .bits = {8, 8}), FLOATS(-2, 0.1, 5, 5)),
                 -1, 13 / 127.0, 0, 1);
    assert_texel(kept(TEXTURE(.bits = {11, 11, 10}), FLOATS(-1, 1e9, 33.4)), 0, 65024, 33, 1);
    assert_memory_equal(
        kept(TEXTURE(.bits = {16, 16, 16, 16}), FLOATS(2049, -2051, 65520, 0x1.4p-24)).floats,
        FLOATS(2048, -2052, INFINITY, 0x1p-24).floats, 16);
    union sampling_texel integers = {.integers = {-40000, 300}};
    assert_memory_equal(
        kept(TEXTURE(.encoding = SAMPLING_SIGNED, .bits = {16, 16}), integers).words,
        ((int32_t[]){-32768, 300, 0, 1}), 16);
    assert_memory_equal(
        kept(TEXTURE(.encoding = SAMPLING_UNSIGNED, .bits = {32, 8}), integers).words,
        ((int32_t[]){-40000, 255, 0, 1}), 16);
}

TEST(srgb_is_decoded_but_for_alpha)
{
    struct sampling_texture *texture = TEXTURE(.encoding = SAMPLING_UNORM, .bits = {8, 8, 8, 8});
    kept(texture, FLOATS(188 / 255.0, 10 / 255.0, 1, 0.2));
    texture->is_srgb = true;
    assert_texel(load(texture, ADDRESS(0), SAMPLING_DONE), 0.50289, 10 / 255.0 / 12.92, 1, 0.2);
    assert_texel(kept(texture, FLOATS(0.5, 0, 1, 0.2)), 0.50289, 0, 1, 0.2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_fetch_is_checked_against_its_levels_size),
        cmocka_unit_test(sizes_are_those_of_the_shape_and_then_the_arrays),
        cmocka_unit_test(a_store_keeps_what_the_format_can),
        cmocka_unit_test(srgb_is_decoded_but_for_alpha),
    };
    return cmocka_run_group_tests(tests, NULL, ramp_release);
}
