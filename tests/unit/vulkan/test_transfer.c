#include <string.h>

#include "base/memory.h"
#include "device.h"

static struct transfer_image flat(VkFormat format, uint32_t width, uint32_t height)
{
    return (struct transfer_image){.type = VK_IMAGE_TYPE_2D,
                                   .format = format,
                                   .extent = {width, height, 1},
                                   .layout = VK_IMAGE_LAYOUT_GENERAL};
}

// Checks a write against one copy of the test's own, and then against a read.
static void round_trip(const struct transfer_image *image)
{
    size_t size = transfer_image_size(image);
    uint8_t *texels = device_texels(image), *mapped;
    VkBuffer buffer = device_buffer(size, &mapped);
    assert_success(transfer_write_image(device.transfer, image, texels));
    VkBufferImageCopy all = {.imageSubresource = {image->aspect, image->level, image->layer, 1},
                             .imageExtent = format_extent(format_find(image->format), image->aspect,
                                                          image->extent, image->level)};
    VkCommandBuffer commands = device_begin();
    vkCmdCopyImageToBuffer(commands, image->image, image->layout, buffer, 1, &all);
    device_submit(commands);
    assert_true(memcmp(mapped, texels, size) == 0);
    device_expect(image, texels);
}

TEST(a_buffer_larger_than_the_staging_goes_in_pieces)
{
    size_t size = (33 << 20) + 5;
    uint8_t *mapped, *data = device_bytes(size), *read = device_bytes(size);
    VkBuffer buffer = device_buffer(size + 4, &mapped);
    memset(mapped, 7, size + 4);
    assert_success(transfer_write_buffer(device.transfer, buffer, 3, size, data));
    assert_success(transfer_read_buffer(device.transfer, buffer, 3, size, read));
    assert_true(memcmp(mapped + 3, data, size) == 0 && memcmp(read, data, size) == 0);
    assert_true(mapped[2] == 7 && mapped[size + 3] == 7);
}

TEST(thousands_of_overlapping_writes_land_in_order)
{
    enum {
        SIZE = 10000
    };
    uint8_t *mapped, *data = device_bytes(SIZE), expected[SIZE] = {0};
    VkBuffer buffer = device_buffer(SIZE, &mapped);
    memset(mapped, 0, SIZE);
    for (unsigned i = 0; i < 3000; i++) {
        size_t size = fixture_random() % 300, offset = fixture_random() % (SIZE - size);
        const uint8_t *source = i % 5 ? data + i : NULL;
        assert_success(transfer_write_buffer(device.transfer, buffer, offset, size, source));
        for (size_t at = 0; at < size; at++)
            expected[offset + at] = source ? source[at] : 0;
    }
    assert_success(transfer_flush(device.transfer));
    assert_memory_equal(mapped, expected, SIZE);
}

TEST(every_core_colour_format_keeps_its_bits)
{
    unsigned count = 0;
    for (VkFormat format = 1; format <= VK_FORMAT_ASTC_12x12_SRGB_BLOCK; format++) {
        struct transfer_image image = flat(format, 75, 43);
        image.level = fixture_random() % 6;
        image.layer = fixture_random() % 3;
        if (format_find(format)->aspects == VK_IMAGE_ASPECT_COLOR_BIT && device_image(&image, 0)) {
            round_trip(&image);
            count++;
        }
    }
    assert_true(count >= 47); // as many as Vulkan demands
}

TEST(planes_are_moved_one_at_a_time)
{
    struct transfer_image image = flat(VK_FORMAT_G8_B8R8_2PLANE_420_UNORM, 64, 32);
    image.layout = VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL;
    if (!device.has_planes || !device_image(&image, 0))
        return;
    image.aspect = VK_IMAGE_ASPECT_PLANE_0_BIT;
    round_trip(&image);
    image.aspect = VK_IMAGE_ASPECT_PLANE_1_BIT;
    round_trip(&image);
}

TEST(images_larger_than_the_staging_go_in_pieces)
{
    static const struct transfer_image shapes[] = {
        {.type = VK_IMAGE_TYPE_2D, .extent = {1100, 1001, 1}},
        {.type = VK_IMAGE_TYPE_3D, .extent = {130, 100, 101}},
    };
    ARRAY_EACH(shape, shapes) {
        struct transfer_image image = *shape;
        image.format = VK_FORMAT_R32G32B32A32_UINT;
        image.layout = VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL;
        assert_true(device_image(&image, 0));
        round_trip(&image);
    }
}

TEST(a_cleared_image_reads_as_its_colour_and_no_data_writes_zeros)
{
    struct transfer_image image = flat(VK_FORMAT_B8G8R8A8_UNORM, 33, 9);
    assert_true(device_image(&image, VK_IMAGE_USAGE_SAMPLED_BIT));
    VkImageSubresourceRange all = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1};
    VkCommandBuffer commands = device_begin();
    vkCmdClearColorImage(commands, image.image, image.layout,
                         &(VkClearColorValue){{1, 0.2F, 0, 0.4F}}, 1, &all);
    device_submit(commands);
    assert_success(transfer_change_layout(device.transfer, image.image, all, image.layout,
                                          VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL));
    image.layout = VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL;
    device_expect_each(&image, (uint8_t[]){0, 51, 255, 102});
    assert_success(transfer_write_image(device.transfer, &image, NULL));
    device_expect_each(&image, (uint8_t[4]){0});
}

TEST(depth_and_stencil_are_kept_apart)
{
    for (VkFormat format = VK_FORMAT_D16_UNORM; format <= VK_FORMAT_D32_SFLOAT_S8_UINT; format++) {
        const struct format_part *parts = format_find(format)->parts;
        struct transfer_image image = flat(format, 37, 21);
        image.layout = VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL;
        if (!device_image(&image, VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT))
            continue;
        void *texels[2] = {0};
        for (unsigned i = 0; i < 2 && (image.aspect = parts[i].aspect); i++) {
            texels[i] = device_texels(&image);
            assert_success(transfer_write_image(device.transfer, &image, texels[i]));
        }
        for (unsigned i = 0; i < 2 && (image.aspect = parts[i].aspect); i++)
            device_expect(&image, texels[i]);
    }
}

TEST(depth_and_stencil_may_be_in_different_layouts)
{
    struct transfer_setup setup = device.setup;
    setup.separate_layouts = true;
    device_use(&setup);
    struct transfer_image image = flat(VK_FORMAT_D32_SFLOAT_S8_UINT, 8, 8);
    if (!device.has_separate_layouts ||
        !device_image(&image, VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT))
        return;
    VkImageSubresourceRange range = {VK_IMAGE_ASPECT_DEPTH_BIT | VK_IMAGE_ASPECT_STENCIL_BIT, 0, 1,
                                     0, 1};
    VkCommandBuffer commands = device_begin();
    vkCmdClearDepthStencilImage(commands, image.image, image.layout,
                                &(VkClearDepthStencilValue){0.25F, 77}, 1, &range);
    device_submit(commands);
    struct transfer_image depth = image;
    range.aspectMask = depth.aspect = VK_IMAGE_ASPECT_DEPTH_BIT;
    depth.layout = VK_IMAGE_LAYOUT_DEPTH_ATTACHMENT_OPTIMAL;
    assert_success(
        transfer_change_layout(device.transfer, image.image, range, image.layout, depth.layout));
    device_expect_each(&depth, &(float){0.25F});
    image.aspect = VK_IMAGE_ASPECT_STENCIL_BIT;
    device_expect_each(&image, &(uint8_t){77});
}

TEST(compressed_blocks_are_decompressed)
{
    // Enough floats for two pieces, and an edge that cuts blocks.
    struct transfer_image image = flat(VK_FORMAT_BC1_RGB_UNORM_BLOCK, 2054, 2062);
    image.level = 1;
    if (!device_image(&image, 0))
        return;
    size_t width = 1027, height = 1031, columns = (width + 3) / 4;
    uint64_t *blocks = device_bytes(transfer_image_size(&image));
    // With no index set, a block has the colour of its low 16 bits: here red or blue.
    for (size_t i = 0; i < transfer_image_size(&image) / 8; i++)
        blocks[i] = blocks[i] >> 63 ? 0xf800 : 0x001f;
    assert_success(transfer_write_image(device.transfer, &image, blocks));
    float *floats = device_bytes(width * height * 16);
    uint32_t *bytes = device_bytes(width * height * 4);
    assert_success(
        transfer_read_decompressed(device.transfer, &image, VK_FORMAT_R32G32B32A32_SFLOAT, floats));
    assert_success(
        transfer_read_decompressed(device.transfer, &image, VK_FORMAT_R8G8B8A8_UNORM, bytes));
    for (size_t i = 0; i < width * height; i++) {
        bool is_red = blocks[i / width / 4 * columns + i % width / 4] == 0xf800;
        assert_int_equal(bytes[i], is_red ? 0xff0000ff : 0xffff0000);
        assert_true(floats[i * 4] == is_red && floats[i * 4 + 2] == !is_red);
    }
}

static struct {
    unsigned adoptions, flushes, invalidations, pieces;
    bool fails_to_allocate;
} spy;

static VkResult spy_adopt(VkDevice owner, void *dispatchable)
{
    spy.adoptions += owner && dispatchable;
    return VK_SUCCESS;
}

static VkResult spy_flush(VkDevice owner, uint32_t count, const VkMappedMemoryRange *ranges)
{
    spy.flushes++;
    return vkFlushMappedMemoryRanges(owner, count, ranges);
}

static VkResult spy_invalidate(VkDevice owner, uint32_t count, const VkMappedMemoryRange *ranges)
{
    spy.invalidations++;
    return vkInvalidateMappedMemoryRanges(owner, count, ranges);
}

static VkResult spy_allocate(VkDevice owner, const VkMemoryAllocateInfo *info,
                             const VkAllocationCallbacks *callbacks, VkDeviceMemory *memory)
{
    return spy.fails_to_allocate ? VK_ERROR_OUT_OF_DEVICE_MEMORY
                                 : vkAllocateMemory(owner, info, callbacks, memory);
}

static void spy_copy(VkCommandBuffer commands, VkBuffer buffer, VkImage image, VkImageLayout layout,
                     uint32_t count, const VkBufferImageCopy *region)
{
    assert_true(region->imageOffset.y % 16 == 0 && region->imageOffset.z % 8 == 0);
    spy.pieces++;
    vkCmdCopyBufferToImage(commands, buffer, image, layout, count, region);
}

static PFN_vkVoidFunction spy_get_proc(VkDevice owner, const char *name)
{
    return !strcmp(name, "vkFlushMappedMemoryRanges")        ? (PFN_vkVoidFunction)spy_flush
           : !strcmp(name, "vkInvalidateMappedMemoryRanges") ? (PFN_vkVoidFunction)spy_invalidate
           : !strcmp(name, "vkAllocateMemory")               ? (PFN_vkVoidFunction)spy_allocate
           : !strcmp(name, "vkCmdCopyBufferToImage")         ? (PFN_vkVoidFunction)spy_copy
                                                             : vkGetDeviceProcAddr(owner, name);
}

static struct transfer_setup spied_setup(void)
{
    memset(&spy, 0, sizeof(spy));
    struct transfer_setup setup = device.setup;
    setup.get_proc = spy_get_proc;
    setup.adopt = spy_adopt;
    return setup;
}

TEST(staging_that_is_not_coherent_is_flushed_and_invalidated)
{
    struct transfer_setup setup = spied_setup();
    ARRAY_EACH(type, setup.memory.memoryTypes)
        type->propertyFlags &= ~VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
    device_use(&setup);
    uint8_t *mapped, read[3];
    VkBuffer buffer = device_buffer(3, &mapped);
    assert_success(transfer_write_buffer(device.transfer, buffer, 0, 3, "abc"));
    assert_success(transfer_read_buffer(device.transfer, buffer, 0, 3, read));
    assert_memory_equal(read, "abc", 3);
    assert_true(spy.flushes == 1 && spy.invalidations == 1 && spy.adoptions == 1);
}

TEST(a_transfer_works_again_after_memory_ran_out)
{
    struct transfer_setup setup = spied_setup();
    device_use(&setup);
    struct transfer_image image = flat(VK_FORMAT_R8_UINT, 4, 4);
    assert_true(device_image(&image, 0));
    spy.fails_to_allocate = true;
    assert_int_equal(transfer_write_image(device.transfer, &image, NULL),
                     VK_ERROR_OUT_OF_DEVICE_MEMORY);
    spy.fails_to_allocate = false;
    round_trip(&image);
}

TEST(a_queue_that_only_transfers_keeps_to_its_granularity)
{
    struct transfer_setup setup = spied_setup();
    setup.queue_flags = VK_QUEUE_TRANSFER_BIT;
    device_use(&setup);
    struct transfer_image image = flat(VK_FORMAT_R32G32B32A32_UINT, 400, 350);
    image.type = VK_IMAGE_TYPE_3D;
    image.extent.depth = 9;
    assert_true(device_image(&image, 0));
    assert_int_equal(transfer_write_image(device.transfer, &image, NULL),
                     VK_ERROR_FEATURE_NOT_PRESENT);
    assert_success(transfer_flush(device.transfer));
    setup.granularity = (VkExtent3D){16, 16, 8};
    device_use(&setup);
    round_trip(&image);
    assert_true(spy.pieces > 1);
}

TEST(what_cannot_be_done_is_refused_before_anything_is_made)
{
    struct transfer_setup setup = spied_setup();
    setup.queue_flags = VK_QUEUE_TRANSFER_BIT | VK_QUEUE_COMPUTE_BIT;
    device_use(&setup);
    struct transfer *transfer = device.transfer;
    uint8_t out[256];
    struct transfer_image image = flat(VK_FORMAT_D16_UNORM, 4, 4);
    image.aspect = VK_IMAGE_ASPECT_DEPTH_BIT;
    assert_int_equal(transfer_write_image(transfer, &image, NULL), VK_ERROR_FEATURE_NOT_PRESENT);
    image.aspect = VK_IMAGE_ASPECT_COLOR_BIT;
    assert_int_equal(transfer_read_image(transfer, &image, out), VK_ERROR_FORMAT_NOT_SUPPORTED);
    image.format = VK_FORMAT_BC1_RGB_UNORM_BLOCK;
    assert_int_equal(transfer_read_decompressed(transfer, &image, VK_FORMAT_R8G8B8A8_UNORM, out),
                     VK_ERROR_FEATURE_NOT_PRESENT);
    image.format = VK_FORMAT_R8_UNORM;
    image.samples = VK_SAMPLE_COUNT_4_BIT;
    assert_int_equal(transfer_read_image(transfer, &image, out), VK_ERROR_FEATURE_NOT_PRESENT);
    assert_int_equal(spy.adoptions, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        DEVICE_TEST(a_buffer_larger_than_the_staging_goes_in_pieces),
        DEVICE_TEST(thousands_of_overlapping_writes_land_in_order),
        DEVICE_TEST(every_core_colour_format_keeps_its_bits),
        DEVICE_TEST(planes_are_moved_one_at_a_time),
        DEVICE_TEST(images_larger_than_the_staging_go_in_pieces),
        DEVICE_TEST(a_cleared_image_reads_as_its_colour_and_no_data_writes_zeros),
        DEVICE_TEST(depth_and_stencil_are_kept_apart),
        DEVICE_TEST(depth_and_stencil_may_be_in_different_layouts),
        DEVICE_TEST(compressed_blocks_are_decompressed),
        DEVICE_TEST(staging_that_is_not_coherent_is_flushed_and_invalidated),
        DEVICE_TEST(a_transfer_works_again_after_memory_ran_out),
        DEVICE_TEST(a_queue_that_only_transfers_keeps_to_its_granularity),
        DEVICE_TEST(what_cannot_be_done_is_refused_before_anything_is_made),
    };
    return cmocka_run_group_tests(tests, device_open, device_close);
}
