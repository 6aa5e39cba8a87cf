#include "base/memory.h"
#include "device.h"

static bool make(struct transfer_image *image, VkFormat format, uint32_t samples, uint32_t width,
                 uint32_t height, VkImageLayout layout)
{
    *image = (struct transfer_image){.type = VK_IMAGE_TYPE_2D,
                                     .format = format,
                                     .extent = {width, height, 1},
                                     .samples = samples,
                                     .aspect = format_find(format)->parts[0].aspect,
                                     .layer = 1,
                                     .layout = layout};
    return device_image(image, image->aspect == VK_IMAGE_ASPECT_COLOR_BIT
                                   ? VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT
                                   : VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT);
}

static void *write_random(const struct transfer_image *image)
{
    void *texels = device_texels(image);
    assert_success(transfer_write_image(device.transfer, image, texels));
    return texels;
}

TEST(every_sample_of_a_cleared_image_has_its_colour)
{
    struct transfer_image image;
    assert_true(make(&image, VK_FORMAT_R16G16B16A16_SFLOAT, 4, 19, 7, VK_IMAGE_LAYOUT_GENERAL));
    assert_int_equal(transfer_image_size(&image), 19 * 7 * 8 * 4);
    VkCommandBuffer commands = device_begin();
    vkCmdClearColorImage(commands, image.image, image.layout,
                         &(VkClearColorValue){{1, -2, 0.5F, 0}}, 1,
                         &(VkImageSubresourceRange){image.aspect, 0, 1, image.layer, 1});
    device_submit(commands);
    device_expect_each(&image, (uint16_t[]){0x3c00, 0xc000, 0x3800, 0});
    assert_success(transfer_write_image(device.transfer, &image, NULL));
    device_expect_each(&image, (uint16_t[4]){0});
}

TEST(every_sample_of_cleared_depth_and_stencil_has_its_value)
{
    for (VkFormat format = VK_FORMAT_D16_UNORM; format <= VK_FORMAT_D32_SFLOAT_S8_UINT; format++) {
        const struct format *parts = format_find(format);
        struct transfer_image image;
        if (!make(&image, format, 4, 19, 7, VK_IMAGE_LAYOUT_GENERAL))
            continue;
        VkCommandBuffer commands = device_begin();
        vkCmdClearDepthStencilImage(
            commands, image.image, image.layout, &(VkClearDepthStencilValue){0.2F, 0xa5}, 1,
            &(VkImageSubresourceRange){parts->aspects, 0, 1, image.layer, 1});
        device_submit(commands);
        for (const struct format_part *part = parts->parts; part->aspect; part++) {
            // A fifth is 0x33... as a fraction, and 0x3e4ccccd as a float.
            unsigned bits = part->components[0].bits;
            uint32_t expected = bits == 8 ? 0xa5 : bits == 32 ? 0x3e4ccccd : 0x333333;
            image.aspect = part->aspect;
            device_expect_each(&image, &expected);
        }
    }
}

TEST(written_samples_resolve_to_their_mean)
{
    enum {
        BYTES = 21 * 10 * 4
    };
    struct transfer_image image, resolved;
    assert_true(make(&image, VK_FORMAT_R8G8B8A8_UNORM, 4, 21, 10, VK_IMAGE_LAYOUT_GENERAL));
    assert_true(make(&resolved, image.format, 1, 21, 10, VK_IMAGE_LAYOUT_GENERAL));
    const uint8_t *samples = write_random(&image);
    VkImageSubresourceLayers layers = {image.aspect, 0, image.layer, 1};
    VkImageResolve all = {
        .srcSubresource = layers, .dstSubresource = layers, .extent = image.extent};
    VkCommandBuffer commands = device_begin();
    vkCmdResolveImage(commands, image.image, image.layout, resolved.image, resolved.layout, 1,
                      &all);
    device_submit(commands);
    uint8_t means[BYTES];
    assert_success(transfer_read_image(device.transfer, &resolved, means));
    for (size_t i = 0; i < BYTES; i++) {
        int sum = 0;
        for (size_t sample = 0; sample < 4; sample++)
            sum += samples[sample * BYTES + i];
        assert_in_range(means[i] * 4 - sum + 4, 0, 8);
    }
}

TEST(every_renderable_colour_format_keeps_each_bit_of_each_sample)
{
    unsigned count = 0;
    for (VkFormat format = 1; format < VK_FORMAT_D16_UNORM; format++) {
        for (uint32_t samples = 2; samples <= 16; samples *= 2) {
            struct transfer_image image;
            if (make(&image, format, samples, 13, 9, VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL)) {
                device_expect(&image, write_random(&image));
                count++;
            }
        }
    }
    assert_true(count >= 10);
}

TEST(depth_and_stencil_keep_each_bit_of_each_sample)
{
    for (VkFormat format = VK_FORMAT_D16_UNORM; format <= VK_FORMAT_D32_SFLOAT_S8_UINT; format++) {
        for (uint32_t samples = 2; samples <= 16; samples *= 2) {
            struct transfer_image image;
            if (!make(&image, format, samples, 131, 67,
                      VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL))
                continue;
            void *first = write_random(&image);
            struct transfer_image stencil = image;
            if ((stencil.aspect = format_find(format)->parts[1].aspect)) {
                void *second = write_random(&stencil);
                device_expect(&image, first);
                first = write_random(&image);
                device_expect(&stencil, second);
            }
            device_expect(&image, first);
        }
    }
}

TEST(depth_of_24_bits_is_exact_where_floats_are_scarce)
{
    struct transfer_image image;
    if (!make(&image, VK_FORMAT_D24_UNORM_S8_UINT, 4, 16, 16, VK_IMAGE_LAYOUT_GENERAL))
        return;
    // Runs across each quarter of the range, and across its ends.
    uint32_t depths[16 * 16 * 4];
    for (uint32_t i = 0; i < ARRAY_COUNT(depths); i++)
        depths[i] = (i / 256 * 0x400000 + i % 256 - 128) & 0xffffff;
    assert_success(transfer_write_image(device.transfer, &image, depths));
    device_expect(&image, depths);
}

TEST(a_large_image_goes_in_tiles)
{
    VkPhysicalDeviceProperties properties;
    vkGetPhysicalDeviceProperties(device.physical, &properties);
    uint32_t width = MINIMUM(properties.limits.maxFramebufferWidth, 4100);
    static const VkFormat formats[] = {VK_FORMAT_R8G8B8A8_SRGB, VK_FORMAT_D16_UNORM};
    ARRAY_EACH(format, formats) {
        struct transfer_image image;
        assert_true(make(&image, *format, 4, width, 260, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL));
        device_expect(&image, write_random(&image));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        DEVICE_TEST(every_sample_of_a_cleared_image_has_its_colour),
        DEVICE_TEST(every_sample_of_cleared_depth_and_stencil_has_its_value),
        DEVICE_TEST(written_samples_resolve_to_their_mean),
        DEVICE_TEST(every_renderable_colour_format_keeps_each_bit_of_each_sample),
        DEVICE_TEST(depth_and_stencil_keep_each_bit_of_each_sample),
        DEVICE_TEST(depth_of_24_bits_is_exact_where_floats_are_scarce),
        DEVICE_TEST(a_large_image_goes_in_tiles),
    };
    return cmocka_run_group_tests(tests, device_open, device_close);
}
