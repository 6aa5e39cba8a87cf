// The first Vulkan device, opened with no features, and a transfer on it. If the validation layer
// is on, any message from it fails the test that is running.
#pragma once

#include "fixture.h"
#include "vulkan/texels/format.h"
#include "vulkan/texels/transfer.h"

#define assert_success(call) assert_int_equal(call, VK_SUCCESS)
#define DEVICE_TEST(name) cmocka_unit_test_setup_teardown(name, NULL, device_clean)

extern struct device {
    VkPhysicalDevice physical;
    struct transfer_setup setup;
    struct transfer *transfer;
    bool has_planes, has_separate_layouts; // turned on where they exist, for the tests of them
} device;

// A group's set-up and tear-down, and a test's tear-down, which destroys what the test made.
int device_open(void **state);
int device_close(void **state);
int device_clean(void **state);

// Starts again with another transfer, until the test ends.
void device_use(const struct transfer_setup *setup);

// These last until the test ends.
void *device_bytes(size_t size); // random
// Its memory is mapped, and coherent.
VkBuffer device_buffer(uint64_t size, uint8_t **mapped);
// Makes the image described, with enough levels and layers, and puts it all in `layout`. Zeros
// stand for one sample and the colour aspect. False if the device has no such image.
bool device_image(struct transfer_image *image, VkImageUsageFlags more_usage);
// Random texels that are valid in the image.
void *device_texels(const struct transfer_image *image);

// Flushes the transfer, and starts commands of the test's own.
VkCommandBuffer device_begin(void);
void device_submit(VkCommandBuffer commands);

void device_expect(const struct transfer_image *image, const void *texels);
// Expects each texel to be the same.
void device_expect_each(const struct transfer_image *image, const void *texel);
