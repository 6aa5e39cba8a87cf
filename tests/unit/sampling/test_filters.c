// Filtered reads, on textures that hold their own coordinates.
#include <math.h>

#include "base/memory.h"
#include "ramp.h"

#define TEXTURE(...) ramp((struct sampling_texture){__VA_ARGS__})
#define SAMPLER(...) (&(struct sampling_sampler){.min_lod = -1000, .max_lod = 1000, __VA_ARGS__})
#define LINEAR .magnify = SAMPLING_LINEAR, .minify = SAMPLING_LINEAR
#define TRILINEAR LINEAR, .between_levels = SAMPLING_LINEAR, .has_levels = true
#define AT(...) (&(struct sampling_request){.coordinates = __VA_ARGS__})

static union sampling_texel sample(struct sampling_texture *texture,
                                   const struct sampling_sampler *sampler,
                                   const struct sampling_request *request)
{
    union sampling_texel texel;
    assert_true(sampling_sample(texture, sampler, request, &texel, &(struct error){0}));
    return texel;
}

static union sampling_texel gather(struct sampling_texture *texture,
                                   const struct sampling_sampler *sampler,
                                   const struct sampling_request *request)
{
    union sampling_texel texel;
    assert_true(sampling_gather(texture, sampler, request, &texel, &(struct error){0}));
    return texel;
}

TEST(each_wrap_mode_takes_its_texels)
{
    // Texels -5 to 7 of three; 9 is the border.
    static const char *const taken[] = {
        [SAMPLING_REPEAT] = "1201201201201",
        [SAMPLING_MIRRORED_REPEAT] = "1221001221001",
        [SAMPLING_CLAMP_TO_EDGE] = "0000001222222",
        [SAMPLING_CLAMP_TO_BORDER] = "9999901299999",
        [SAMPLING_MIRROR_CLAMP_TO_EDGE] = "2221001222222",
        [SAMPLING_CLAMP] = "0000001222222",
        [SAMPLING_MIRROR_CLAMP] = "2221001222222",
        [SAMPLING_MIRROR_CLAMP_TO_BORDER] = "9921001299999",
    };
    struct sampling_texture *line = TEXTURE(SAMPLING_1D, .width = 3);
    for (unsigned mode = 0; mode <= SAMPLING_MIRROR_CLAMP_TO_BORDER; mode++)
        for (int i = 0; i < 13; i++) {
            const struct sampling_sampler *sampler = SAMPLER(.wrap = {mode}, .border.floats = {9});
            assert_near(sample(line, sampler, AT({(i - 4.5) / 3})).floats[0], taken[mode][i] - '0');
            assert_near(sample(line, sampler, AT({0.5}, .offset = {i - 6})).floats[0],
                        taken[mode][i] - '0');
        }
    // Legacy GL's clamp stops half way into the border.
    const struct sampling_sampler *clamp =
        SAMPLER(LINEAR, .wrap = {SAMPLING_CLAMP}, .border.floats = {9});
    assert_near(sample(line, clamp, AT({7})).floats[0], (2 + 9) / 2.0);
    assert_near(sample(line, clamp, AT({-7})).floats[0], 9 / 2.0);
}

TEST(a_linear_filter_weighs_its_neighbours_in_each_shape)
{
    assert_texel(sample(TEXTURE(SAMPLING_3D, .width = 4, .height = 8, .depth = 2), SAMPLER(LINEAR),
                        AT({0.3, 0.4, 0.6})),
                 0.7, 2.7, 0.7, 0);
    assert_texel(sample(TEXTURE(.width = 4, .height = 4), SAMPLER(LINEAR), AT({0, 1})), 1.5, 1.5, 0,
                 0);
    assert_texel(sample(TEXTURE(SAMPLING_RECTANGLE, .width = 5, .height = 3), SAMPLER(LINEAR),
                        AT({3.25, 1})),
                 2.75, 0.5, 0, 0);
    struct sampling_texture *array = TEXTURE(.is_arrayed = true, .width = 4, .layers = 3);
    assert_texel(sample(array, SAMPLER(LINEAR, .is_unnormalized = true), AT({2}, .layer = 0.6)),
                 1.5, 0, 1, 0);
    assert_near(sample(array, SAMPLER(), AT({0}, .layer = 9)).floats[2], 2);
    assert_near(sample(array, SAMPLER(LINEAR, .reduction = SAMPLING_MINIMUM), AT({0.6})).floats[0],
                1);
    assert_near(sample(array, SAMPLER(LINEAR, .reduction = SAMPLING_MAXIMUM), AT({0.4})).floats[0],
                2);
}

TEST(the_level_follows_the_longer_derivative_the_biases_and_the_clamps)
{
    struct sampling_texture *texture = TEXTURE(.width = 64, .height = 32, .levels = 6);
    // 3 by 4 texels across, and 2 down.
    struct sampling_request slanted = {.dx = {3 / 64.0, 4 / 32.0}, .dy = {0, 2 / 32.0}};
    assert_near(sample(texture, SAMPLER(TRILINEAR), &slanted).floats[3], log2(5));
    assert_near(sample(texture, SAMPLER(.has_levels = true), &slanted).floats[3], 2);
    assert_near(sample(texture, SAMPLER(LINEAR), &slanted).floats[3], 0);
    // 25 is 9/16 of the way from 16 to 32.
    assert_near(
        sample(texture, SAMPLER(TRILINEAR, .style = SAMPLING_LIKE_LLVMPIPE), &slanted).floats[3],
        (4 + 9 / 16.0) / 2);
    slanted.bias = 1;
    struct sampling_sampler *sampler = SAMPLER(TRILINEAR, .bias = -0.25);
    assert_near(sample(texture, sampler, &slanted).floats[3], log2(5) + 0.75);
    assert_near(sample(texture, sampler, AT({0}, .has_lod = true, .lod = 99)).floats[3], 5);
    assert_near(sample(texture, sampler, AT({0}, .has_min_lod = true, .min_lod = 1.5)).floats[3],
                1.5);
    sampler->max_lod = 1.25;
    float lod[2];
    sampling_query_lod(texture, sampler, &slanted, lod);
    assert_near(lod[0], 1.25);
    assert_near(lod[1], log2(5) + 0.75);

    sampler = SAMPLER(.magnify = SAMPLING_LINEAR);
    assert_near(sample(texture, sampler, AT({1 / 64.0}, .has_lod = true)).floats[0], 0.5);
    assert_near(sample(texture, sampler, AT({1 / 64.0}, .has_lod = true, .lod = 0.1)).floats[0], 1);
}

TEST(an_anisotropic_filter_keeps_the_level_of_the_shorter_side)
{
    struct sampling_texture *texture = TEXTURE(.width = 64, .height = 64, .levels = 7);
    const struct sampling_request *request = AT({0.5, 0.5}, .dx = {16 / 64.0}, .dy = {0, 2 / 64.0});
    assert_texel(sample(texture, SAMPLER(TRILINEAR, .anisotropy = 16), request), 15.5, 15.5, 0, 1);
    assert_near(sample(texture, SAMPLER(TRILINEAR, .anisotropy = 2), request).floats[3], 3);
    assert_texel(sample(texture,
                        SAMPLER(TRILINEAR, .anisotropy = 16, .style = SAMPLING_LIKE_LLVMPIPE),
                        request),
                 15.5, 15.5, 0, 1);
    // The last of 8 probes is 8/9 - 1/2 of 8 texels from 15.5, so its filter ends in texel 19.
    assert_texel(sample(texture,
                        SAMPLER(TRILINEAR, .anisotropy = 16, .reduction = SAMPLING_MAXIMUM),
                        request),
                 19, 16, 0, 1);
}

TEST(a_direction_picks_a_face_and_a_cube_of_an_array)
{
    static const struct {
        float direction[3], x, y;
    } faces[] = {
        {{8, 1, 5}, 1, 3},  {{-8, 1, 5}, 6, 3}, {{1, 8, 5}, 4, 6},
        {{1, -8, 5}, 4, 1}, {{1, 5, 8}, 4, 1},  {{1, 5, -8}, 3, 1},
    };
    struct sampling_texture *cubes = TEXTURE(SAMPLING_CUBE, true, 8, 8, .layers = 12, .levels = 4);
    for (int i = 0; i < 6; i++) {
        const float *to = faces[i].direction;
        assert_texel(sample(cubes, SAMPLER(), AT({to[0], to[1], to[2]}, .layer = 5)), faces[i].x,
                     faces[i].y, 6 + i, 0);
    }
    // A face is 2 wide at a distance of 1, and moving along the direction changes nothing.
    assert_near(sample(cubes, SAMPLER(TRILINEAR), AT({0, 0, 2}, .dx = {2})).floats[3], 2);
    assert_near(sample(cubes, SAMPLER(TRILINEAR), AT({1, 0, 2}, .dx = {9, 0, 18})).floats[3], 0);
}

TEST(a_seamless_cube_is_the_same_from_both_sides_of_every_edge_and_corner)
{
    struct sampling_texture *cube = TEXTURE(SAMPLING_CUBE, false, 4, 4, .layers = 6);
    const struct sampling_sampler *seamless = SAMPLER(LINEAR, .is_seamless = true);
    for (unsigned i = 0; i < 3 * 8 * 2; i++) {
        float along = i / 24 ? 1 : 0.3F,
              sizes[2][3] = {{1, 1.000001F, along}, {1.000001F, 1, along}};
        struct sampling_request sides[2] = {0};
        for (unsigned k = 0; k < 6; k++)
            sides[k / 3].coordinates[(i + k) % 3] =
                sizes[k / 3][k % 3] * (i % 24 / 3 >> k % 3 & 1 ? -1.0F : 1);
        union sampling_texel other = sample(cube, seamless, &sides[1]);
        assert_texel(sample(cube, seamless, &sides[0]), other.floats[0], other.floats[1],
                     other.floats[2], 0);
    }
    assert_near(sample(cube, seamless, AT({1, 0, 1})).floats[2], (0 + 4) / 2.0);
    assert_near(sample(cube, seamless, AT({1, 1, 1})).floats[2], (0 + 2 + 4) / 3.0);
    assert_near(sample(cube, SAMPLER(LINEAR), AT({1, 1, 1})).floats[2], 4);
}

TEST(depths_are_compared_before_they_are_filtered)
{
    static const char *const passing[] = {"000", "001", "010", "011", "100", "101", "110", "111"};
    struct sampling_texture *depths = TEXTURE(.width = 4, .is_depth = true);
    for (unsigned comparison = 0; comparison < 8; comparison++)
        for (int x = 0; x < 3; x++)
            assert_near(sample(depths, SAMPLER(.compares = true, .comparison = comparison),
                               AT({x / 4.0}, .has_reference = true, .reference = 1))
                            .floats[0],
                        passing[comparison][x] - '0');
    const struct sampling_sampler *sampler =
        SAMPLER(LINEAR, .compares = true, .comparison = SAMPLING_LESS_OR_EQUAL);
    const struct sampling_request *request =
        AT({1.75 / 4}, .has_reference = true, .reference = 1.5);
    assert_near(sample(depths, sampler, request).floats[0], 0.25);
    assert_texel(gather(depths, sampler, request), 0, 1, 1, 0);
    depths->encoding = SAMPLING_UNORM;
    assert_near(sample(depths, sampler, request).floats[0], 1);
}

TEST(a_gather_goes_round_its_square_after_the_swizzle)
{
    struct sampling_texture *texture =
        TEXTURE(.width = 8, .height = 8, .swizzle = {[2] = SAMPLING_GREEN, [3] = SAMPLING_ONE});
    assert_texel(gather(texture, SAMPLER(), AT({0.25, 0.5})), 1, 2, 2, 1);
    assert_texel(gather(texture, SAMPLER(), AT({0.25, 0.5}, .component = 2, .offset = {0, -4})), 0,
                 0, 7, 7);
    assert_texel(gather(texture, SAMPLER(), AT({0}, .component = 3)), 1, 1, 1, 1);
    assert_texel(gather(texture, SAMPLER(),
                        AT({0.25}, .has_offsets = true, .offsets = {{0}, {2}, {-2}, {5}})),
                 1, 3, 7, 6);
}

TEST(a_border_has_the_formats_range_and_channels)
{
    struct sampling_sampler *sampler =
        SAMPLER(LINEAR, .wrap = {SAMPLING_CLAMP_TO_BORDER}, .border.floats = {-3, 0.5, 0.5, 0.5});
    assert_texel(sample(TEXTURE(.encoding = SAMPLING_SNORM, .bits = {8, 8}), sampler, AT({9})), -1,
                 0.5, 0, 1);
    assert_texel(sample(TEXTURE(.encoding = SAMPLING_UNORM, .is_srgb = true), sampler, AT({9})), 0,
                 0.5, 0.5, 0.5);
    sampler->border = (union sampling_texel){.integers = {-300, -1}};
    struct sampling_texture *integers =
        TEXTURE(.width = 4, .encoding = SAMPLING_SIGNED, .bits = {8, 8});
    assert_memory_equal(sample(integers, sampler, AT({9})).integers, ((int32_t[]){-128, -1, 0, 1}),
                        16);
    assert_int_equal(sample(integers, sampler, AT({0.55})).integers[0], 2);
}

static float wild(void)
{
    static const float numbers[] = {NAN, INFINITY, -INFINITY, 0, 1e38F, -3e9F, 1e-42F, 1, -1, 0.3F};
    return numbers[fixture_random() % 10];
}

TEST(no_number_leads_outside_the_texture)
{
    for (int i = 0; i < 20000; i++) {
        enum sampling_shape shape = fixture_random() % 6;
        struct sampling_texture *texture = TEXTURE(shape, shape != SAMPLING_3D, 5, 5, 3,
                                                   shape == SAMPLING_3D ? 1 : 12, .levels = 3);
        struct sampling_sampler sampler = {
            fixture_random() % 2,
            fixture_random() % 2,
            fixture_random() % 2,
            true,
            {fixture_random() % 8, fixture_random() % 8, fixture_random() % 8},
            wild(),
            wild(),
            wild(),
            wild(),
            .is_seamless = fixture_random() % 2,
            .style = fixture_random() % 2};
        struct sampling_request request = {
            {wild(), wild(), wild()},
            wild(),
            fixture_random() % 2,
            false,
            wild(),
            wild(),
            {wild(), wild(), wild()},
            {wild(), wild(), wild()},
            true,
            wild(),
            .offset = {INT32_MIN * (i % 2), INT32_MAX * (i % 3 / 2)}};
        float x = sample(texture, &sampler, &request).floats[0];
        assert_true(x >= 0 && x <= 4);
        x = gather(texture, &sampler, &request).floats[0];
        assert_true(x >= 0 && x <= 4);
    }
}

static struct image *refuse(void *context, struct sampling_slice slice, struct error *error)
{
    (void)slice;
    ++*(int *)context;
    (void)FAIL(error, ERROR_LIMIT, "no room");
    return NULL;
}

TEST(a_failed_fetch_fails_the_read_at_once)
{
    int fetches = 0;
    struct error error = {0};
    struct sampling_texture *texture = TEXTURE(.width = 4, .height = 4);
    texture->fetch = refuse;
    texture->context = &fetches;
    assert_false(
        sampling_sample(texture, SAMPLER(LINEAR), AT({0}), &(union sampling_texel){0}, &error));
    assert_true(error.code == ERROR_LIMIT && fetches == 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_wrap_mode_takes_its_texels),
        cmocka_unit_test(a_linear_filter_weighs_its_neighbours_in_each_shape),
        cmocka_unit_test(the_level_follows_the_longer_derivative_the_biases_and_the_clamps),
        cmocka_unit_test(an_anisotropic_filter_keeps_the_level_of_the_shorter_side),
        cmocka_unit_test(a_direction_picks_a_face_and_a_cube_of_an_array),
        cmocka_unit_test(a_seamless_cube_is_the_same_from_both_sides_of_every_edge_and_corner),
        cmocka_unit_test(depths_are_compared_before_they_are_filtered),
        cmocka_unit_test(a_gather_goes_round_its_square_after_the_swizzle),
        cmocka_unit_test(a_border_has_the_formats_range_and_channels),
        cmocka_unit_test(no_number_leads_outside_the_texture),
        cmocka_unit_test(a_failed_fetch_fails_the_read_at_once),
    };
    return cmocka_run_group_tests(tests, NULL, ramp_release);
}
