#include <math.h>
#include <spng.h>
#include <string.h>
#include <tinyexr.h>

#include "analysis/grade.h"
#include "analysis/markers.h"
#include "analysis/picture.h"
#include "analysis/pixels/texel.h"
#include "analysis/presented.h"
#include "base/statistics.h"
#include "fixture.h"

TEST(one_disturbed_run_moves_neither_median_nor_spread)
{
    struct statistics odd = statistics_of((double[]){11, 1000, 9, 10, 12}, 5);
    assert_true(odd.median == 11 && odd.spread == 1 && odd.least == 9 && odd.most == 1000);
    struct statistics even = statistics_of((double[]){4, 1, 2, 9}, 4);
    assert_true(even.median == 3 && even.spread == 1.5);
    struct statistics one = statistics_of((double[]){7}, 1);
    assert_true(one.median == 7 && one.spread == 0);
}

TEST(grades_follow_the_stated_rule)
{
    static const struct {
        size_t comparisons, problems;
        uint64_t differing, much; // of 1,000
        bool incomplete, same_driver;
        enum grade grade;
    } cases[] = {
        {1, 0, 0, 0, false, true, GRADE_EXACT},
        {1, 0, 0, 0, false, false, GRADE_EXACT},
        {1, 0, 1, 0, false, true, GRADE_DIVERGED},
        {1, 0, 1000, 10, false, false, GRADE_WITHIN_TOLERANCE},
        {1, 0, 11, 11, false, false, GRADE_DIVERGED},
        {1, 0, 0, 0, true, true, GRADE_INCOMPLETE},
        {1, 1, 0, 0, false, true, GRADE_EXACT},
        {0, 1, 0, 0, false, true, GRADE_DIVERGED},
        {0, 0, 0, 0, false, true, GRADE_EXACT},
    };
    ARRAY_EACH(one, cases) {
        struct replay_comparison comparison = {
            .elements = 1000, .differing = one->differing, .differing_much = one->much};
        struct replay_verification verification = {
            .comparisons = {.items = &comparison, .count = one->comparisons},
            .problems = {.items = &(struct replay_problem){0}, .count = one->problems},
        };
        assert_int_equal(grade_of(&verification, one->incomplete, one->same_driver), one->grade);
    }
}

TEST(a_driver_is_the_same_whichever_context_it_gave)
{
    struct replay_device mesa = {.renderer = "llvmpipe",
                                 .version = "4.5 (Core Profile) Mesa 22.3.6"};
    assert_true(grade_is_same_driver(&mesa, "llvmpipe", "4.5 (Compatibility Profile) Mesa 22.3.6"));
    assert_true(grade_is_same_driver(&mesa, "llvmpipe", "OpenGL ES 3.2 Mesa 22.3.6"));
    assert_true(grade_is_same_driver(&mesa, "llvmpipe", "2.1 Mesa 22.3.6"));
    assert_false(grade_is_same_driver(&mesa, "llvmpipe", "4.5 (Core Profile) Mesa 26.0.0"));
    assert_false(grade_is_same_driver(&mesa, "softpipe", mesa.version));
    struct replay_device nvidia = {.renderer = "RTX", .version = "4.6.0 NVIDIA 535.54"};
    assert_true(grade_is_same_driver(&nvidia, "RTX", "3.3.0 NVIDIA 535.54"));
}

static void add_push(struct fixture *fixture, uint32_t context, const char *name, uint8_t flags)
{
    FIXTURE_ADD(fixture, &fixture_push, ARGUMENTS(DATA(name, strlen(name))), .context = context,
                .flags = flags);
}

static void add_draw(struct fixture *fixture, uint32_t context)
{
    FIXTURE_ADD(fixture, &fixture_draw, ARGUMENTS(SCALAR(3)), .context = context,
                .action = ACTION_DRAW);
}

// Draws at events 1 (Scene), 3 (Scene/Sky), 4 (in another context), 7 (Scene/Sky again) and 11.
static struct capture *marked_capture(struct markers *markers)
{
    struct fixture fixture = fixture_begin();
    add_draw(&fixture, 1);
    add_push(&fixture, 1, "Scene", CALL_PROLOGUE);
    add_push(&fixture, 1, "Sky", 0);
    add_draw(&fixture, 1);
    add_draw(&fixture, 2);
    FIXTURE_ADD(&fixture, &fixture_pop, .context = 1);
    add_push(&fixture, 1, "Sky", 0);
    add_draw(&fixture, 1);
    for (int i = 0; i < 3; i++)
        FIXTURE_ADD(&fixture, &fixture_pop, .context = 1);
    add_draw(&fixture, 1);
    struct capture *capture = fixture_open(&fixture);
    assert_true(markers_find(markers, capture, &(struct error){0}));
    return capture;
}

TEST(markers_nest_by_context_from_the_prologue_on)
{
    struct markers markers = {0};
    capture_close(marked_capture(&markers));
    static const char *const paths[] = {
        [1] = "Scene", [3] = "Scene/Sky", [4] = "", [7] = "Scene/Sky", [11] = ""};
    struct bytes path = {0};
    for (size_t event = 1; event < ARRAY_COUNT(paths); event++)
        if (paths[event])
            assert_string_equal(markers_path(&markers, markers.of_event[event], &path),
                                paths[event]);
    bytes_release(&path);
    markers_release(&markers);
}

TEST(each_present_has_its_own_stored_image_or_none)
{
    struct fixture fixture = fixture_begin();
    FIXTURE_ADD(&fixture, &fixture_presented,
                ARGUMENTS(SCALAR(1), SCALAR(2), SCALAR(1), SCALAR(0), DATA("rgbaRGBA", 8)),
                .flags = CALL_HIDDEN);
    FIXTURE_ADD(&fixture, &fixture_swap, .action = ACTION_PRESENT);
    FIXTURE_ADD(&fixture, &fixture_swap, .action = ACTION_PRESENT);
    add_draw(&fixture, 1);
    struct capture *capture = fixture_open(&fixture);

    struct image image;
    struct error error;
    assert_int_equal(presented_last_event(capture), 2);
    for (uint64_t event = 2; event <= 3; event++) {
        assert_false(presented_image(capture, event, &image, &error));
        assert_int_equal(error.code, ERROR_NO_IMAGE);
    }
    assert_true(presented_image(capture, 1, &image, &error));
    assert_true(image.width == 2 && image.height == 1);
    assert_memory_equal(image.pixels, "rgbaRGBA", 8);
    free(image.pixels);
    capture_close(capture);
}

static void assert_png(const struct image *image, const uint8_t expected[8])
{
    struct bytes file = {0};
    assert_true(picture_encode_png(image, &file, &(struct error){0}));
    uint8_t pixels[8];
    spng_ctx *decoder = spng_ctx_new(0);
    spng_set_png_buffer(decoder, file.data, file.size);
    assert_int_equal(spng_decode_image(decoder, pixels, 8, SPNG_FMT_RGBA8, 0), 0);
    assert_memory_equal(pixels, expected, 8);
    spng_ctx_free(decoder);
    bytes_release(&file);
}

TEST(a_png_is_clamped_and_grey_for_one_channel)
{
    float floats[] = {0.5F, -1, 7, 0.2F, NAN, INFINITY, 1, 0};
    struct image image = {2, 1, IMAGE_FLOATS, 4, .pixels = floats};
    assert_png(&image, (uint8_t[]){128, 0, 255, 51, 0, 255, 255, 0});
    image.channels = 1;
    assert_png(&image, (uint8_t[]){128, 128, 128, 255, 0, 0, 0, 255});
    image = (struct image){1, 2, IMAGE_BYTES, 3, .pixels = (uint8_t[]){1, 2, 3, 4, 5, 6, 7, 8}};
    assert_png(&image, (uint8_t[]){1, 2, 3, 255, 5, 6, 7, 255});
}

TEST(an_exr_keeps_floats)
{
    float floats[] = {0.1F, -1, 7e9F, 0.2F, 5, 6, 7, 8};
    struct bytes file = {0};
    assert_true(picture_encode_exr(&(struct image){1, 2, IMAGE_FLOATS, 4, .pixels = floats}, &file,
                                   &(struct error){0}));
    float *read;
    int width, height;
    assert_int_equal(LoadEXRFromMemory(&read, &width, &height, file.data, file.size, NULL), 0);
    assert_true(width == 1 && height == 2);
    assert_memory_equal(read, floats, sizeof(floats));
    free(read);
    bytes_release(&file);
}

TEST(a_depth_format_is_not_judged_by_its_padding)
{
    assert_true(texel_depth_steps("D16_UNORM") == 0xffff);
    assert_true(texel_depth_steps("X8_D24_UNORM_PACK32") == 0xffffff);
    assert_true(texel_depth_steps("DEPTH32F_STENCIL8") == 0);
    assert_true(texel_depth_steps("D32_FLOAT_S8X24_UINT") == 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_disturbed_run_moves_neither_median_nor_spread),
        cmocka_unit_test(grades_follow_the_stated_rule),
        cmocka_unit_test(a_driver_is_the_same_whichever_context_it_gave),
        cmocka_unit_test(markers_nest_by_context_from_the_prologue_on),
        cmocka_unit_test(each_present_has_its_own_stored_image_or_none),
        cmocka_unit_test(a_png_is_clamped_and_grey_for_one_channel),
        cmocka_unit_test(an_exr_keeps_floats),
        cmocka_unit_test(a_depth_format_is_not_judged_by_its_padding),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
