// What we keep for a swapchain that has been presented. With the lock.
#pragma once

#include "hooks/vulkan/live/errand.h"
#include "hooks/vulkan/live/palette.h"

struct screen_image {
    struct screen *screen;
    struct object *image;
    // From our commands to its present. It is free again once the program has acquired the image.
    VkSemaphore ready;
    struct errand_ticket last_errand;

    // The corner that is kept in the screen's `underlay`, while the HUD hides it. Otherwise empty.
    VkExtent2D hidden;
    uint32_t hidden_by; // a queue family
};

struct screen {
    struct driver *driver;
    uint64_t id;
    const VkSwapchainCreateInfoKHR *info;
    struct palette *palette; // NULL if its images can be neither read nor written
    bool is_writable;
    struct stash underlay;
    size_t image_count;
    struct screen_image images[];
};

// It is made the first time. NULL if the swapchain or its image is unknown.
struct screen_image *screen_image_at(struct tracked *swapchain, uint32_t index);
// NULL unless it is an image of a swapchain that has a screen.
struct screen_image *screen_image_of(const struct object *image);
// Null if there is no memory.
VkSemaphore screen_ready_semaphore(struct screen_image *image);
// Before the driver destroys the swapchain or its device. Accepts NULL.
void screen_destroy(struct tracked *swapchain);
