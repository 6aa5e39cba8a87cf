// The HUD's and the preview's colours, against the decoder of formats and sRGB's own curve.
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/srgb.h"
#include "fixture.h"
#include "hooks/vulkan/live/palette.h"

enum {
    COUNT = 256
};

struct window_format {
    VkFormat format;
    VkColorSpaceKHR space;
    double precision; // of a channel, from 0 to 1
    int levels_lost;
};

static const struct window_format windows[] = {
    {VK_FORMAT_B8G8R8A8_UNORM, VK_COLOR_SPACE_SRGB_NONLINEAR_KHR, 1e-6, 0},
    {VK_FORMAT_R8G8B8A8_SRGB, VK_COLOR_SPACE_SRGB_NONLINEAR_KHR, 1e-6, 0},
    {VK_FORMAT_A2B10G10R10_UNORM_PACK32, VK_COLOR_SPACE_SRGB_NONLINEAR_KHR, 0.001, 0},
    {VK_FORMAT_A2R10G10B10_UNORM_PACK32, VK_COLOR_SPACE_HDR10_ST2084_EXT, 0.001, 0},
    {VK_FORMAT_R5G6B5_UNORM_PACK16, VK_COLOR_SPACE_SRGB_NONLINEAR_KHR, 0.02, 9},
    {VK_FORMAT_R16G16B16A16_UNORM, VK_COLOR_SPACE_SRGB_NONLINEAR_KHR, 0.001, 0},
    {VK_FORMAT_R16G16B16A16_SFLOAT, VK_COLOR_SPACE_EXTENDED_SRGB_LINEAR_EXT, 0.003, 0},
    {VK_FORMAT_B10G11R11_UFLOAT_PACK32, VK_COLOR_SPACE_EXTENDED_SRGB_LINEAR_EXT, 0.035, 5},
};

static double expected_value(const struct window_format *window, uint8_t level)
{
    double value = level / 255.0;
    return window->space == VK_COLOR_SPACE_EXTENDED_SRGB_LINEAR_EXT ? srgb_to_linear(value)
           : window->space == VK_COLOR_SPACE_HDR10_ST2084_EXT       ? value * 0.58
                                                                    : value;
}

TEST(every_level_is_stored_as_its_color_and_comes_back)
{
    uint8_t pixels[COUNT][4], texels[COUNT * 8], back[COUNT][4];
    for (int i = 0; i < COUNT; i++)
        memcpy(pixels[i], (uint8_t[]){i, 255 - i, i * 7, 255}, 4);
    ARRAY_EACH(window, windows) {
        struct palette *palette = palette_create(window->format, window->space);
        palette_encode(palette, *pixels, COUNT, 1, texels);
        palette_decode(palette, texels, COUNT, 1, *back);
        struct image image = {.width = COUNT, .height = 1};
        assert_true(
            format_decode(format_find(window->format), VK_IMAGE_ASPECT_COLOR_BIT, texels, &image));
        for (size_t i = 0; i < sizeof(pixels); i++) {
            uint8_t level = pixels[i / 4][i % 4];
            double expected = i % 4 == 3 ? 1 : expected_value(window, level);
            assert_true(fabs(image_value(&image, i) - expected) <= window->precision);
            assert_in_range(abs(back[i / 4][i % 4] - level), 0, window->levels_lost);
        }
        free(image.pixels);
        palette_destroy(palette);
    }
}

TEST(floats_beyond_black_and_white_are_clamped)
{
    struct palette *palette =
        palette_create(VK_FORMAT_R16G16B16A16_SFLOAT, VK_COLOR_SPACE_EXTENDED_SRGB_LINEAR_EXT);
    const uint16_t minus_one_four_infinity[] = {0xbc00, 0x4400, 0x7c00, 0};
    uint8_t pixel[4];
    palette_decode(palette, (const uint8_t *)minus_one_four_infinity, 1, 1, pixel);
    assert_memory_equal(pixel, ((uint8_t[]){0, 255, 255, 255}), 4);
    palette_destroy(palette);
}

TEST(texels_are_repeated_and_skipped)
{
    struct palette *palette =
        palette_create(VK_FORMAT_B8G8R8A8_UNORM, VK_COLOR_SPACE_SRGB_NONLINEAR_KHR);
    const uint8_t pixels[] = {1, 2, 3, 255, 4, 5, 6, 255};
    uint8_t texels[16], back[8];
    palette_encode(palette, pixels, 2, 2, texels);
    assert_memory_equal(texels,
                        ((uint8_t[]){3, 2, 1, 255, 3, 2, 1, 255, 6, 5, 4, 255, 6, 5, 4, 255}), 16);
    palette_decode(palette, texels, 2, 2, back);
    assert_memory_equal(back, pixels, 8);
    palette_destroy(palette);
}

TEST(other_formats_have_none)
{
    const VkFormat others[] = {VK_FORMAT_UNDEFINED,           VK_FORMAT_R8G8_UNORM,
                               VK_FORMAT_R8G8B8_UNORM,        VK_FORMAT_R8G8B8A8_UINT,
                               VK_FORMAT_R32G32B32A32_SFLOAT, VK_FORMAT_E5B9G9R9_UFLOAT_PACK32,
                               VK_FORMAT_BC1_RGB_UNORM_BLOCK, VK_FORMAT_G8B8G8R8_422_UNORM};
    ARRAY_EACH(format, others)
        assert_null(palette_create(*format, VK_COLOR_SPACE_SRGB_NONLINEAR_KHR));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_level_is_stored_as_its_color_and_comes_back),
        cmocka_unit_test(floats_beyond_black_and_white_are_clamped),
        cmocka_unit_test(texels_are_repeated_and_skipped),
        cmocka_unit_test(other_formats_have_none),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
