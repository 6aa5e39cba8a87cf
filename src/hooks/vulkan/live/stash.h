// A buffer of our own, for transfers, with its memory. A zeroed one is empty.
#pragma once

#include "hooks/vulkan/driver.h"

struct stash {
    VkBuffer buffer;
    VkDeviceMemory memory;
    uint64_t size;
    uint8_t *mapped;
    bool is_coherent;
};

// These see that it has this much room, and lose its contents if it had not. The device is done
// with it. False, and it is empty, if there is no memory.
bool stash_reserve_mapped(struct stash *stash, const struct driver *driver, uint64_t size);
// For the device alone, and for the same queue families as a swapchain's images.
bool stash_reserve_beside(struct stash *stash, const struct driver *driver, uint64_t size,
                          const VkSwapchainCreateInfoKHR *chain);
void stash_release(struct stash *stash, const struct driver *driver);

// After the host has written, and before it reads.
void stash_flush(const struct stash *stash, const struct driver *driver);
void stash_invalidate(const struct stash *stash, const struct driver *driver);
