#include "window.h"

#include "options.h"
#include "sync.h"

struct window window;

static VkSurfaceKHR surface;
static VkPresentModeKHR present_mode;

static VkImageUsageFlags image_usage(void)
{
    return VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT |
           (device.needs & NEED_SAMPLED_WINDOW ? VK_IMAGE_USAGE_SAMPLED_BIT : 0) |
           (options.no_read_back ? 0 : VK_IMAGE_USAGE_TRANSFER_SRC_BIT);
}

static VkFormat choose_format(void)
{
    VkSurfaceFormatKHR formats[256];
    uint32_t count = COUNT(formats);
    CHECK(vkGetPhysicalDeviceSurfaceFormatsKHR(device.physical, surface, &count, formats));
    for (uint32_t i = 0; i < count; i++)
        if (formats[i].format == VK_FORMAT_B8G8R8A8_UNORM)
            return VK_FORMAT_B8G8R8A8_UNORM;
    return VK_FORMAT_R8G8B8A8_UNORM;
}

static void create_swapchain(struct chain *chain, VkSwapchainKHR old)
{
    VkSurfaceCapabilitiesKHR capabilities;
    CHECK(vkGetPhysicalDeviceSurfaceCapabilitiesKHR(device.physical, surface, &capabilities));
    VkSwapchainCreateInfoKHR info = {
        .sType = VK_STRUCTURE_TYPE_SWAPCHAIN_CREATE_INFO_KHR,
        .surface = surface,
        .minImageCount = capabilities.minImageCount,
        .imageFormat = window.format,
        .imageColorSpace = VK_COLOR_SPACE_SRGB_NONLINEAR_KHR,
        .imageExtent = {WINDOW_SIZE, WINDOW_SIZE},
        .imageArrayLayers = 1,
        .imageUsage = image_usage(),
        .preTransform = capabilities.currentTransform,
        .compositeAlpha = VK_COMPOSITE_ALPHA_OPAQUE_BIT_KHR,
        .presentMode = present_mode,
        /* Not clipped: covered pixels must still read back. */
        .clipped = VK_FALSE,
        .oldSwapchain = old,
    };
    CHECK(vkCreateSwapchainKHR(device.handle, &info, NULL, &chain->swapchain));

    VkImage images[MOST_WINDOW_IMAGES];
    CHECK(vkGetSwapchainImagesKHR(device.handle, chain->swapchain, &chain->count, NULL));
    REQUIRE(chain->count <= MOST_WINDOW_IMAGES);
    CHECK(vkGetSwapchainImagesKHR(device.handle, chain->swapchain, &chain->count, images));
    for (uint32_t i = 0; i < chain->count; i++) {
        chain->images[i] = image_adopt((struct image){
            .usage = info.imageUsage,
            .format = window.format,
            .layout = VK_IMAGE_LAYOUT_PRESENT_SRC_KHR,
            .handle = images[i],
        });
        chain->rendered[i] = sync_create_semaphore();
    }
}

struct chain window_replace_chain(void)
{
    struct chain old = window.chain, *chain = &window.chain;
    *chain = (struct chain){0};
    if (surface)
        create_swapchain(chain, old.swapchain);
    else
        for (; chain->count < 2; chain->count++)
            chain->images[chain->count] =
                image_create((struct image){image_usage(), .format = window.format});

    for (uint32_t i = 0; i < chain->count; i++) {
        struct pass_description description = {.color = &chain->images[i]};
        if (!window.pass)
            window.pass = pass_create_handle(description);
        chain->framebuffers[i] = pass_create_framebuffer(window.pass, description);
    }
    return old;
}

void window_destroy_chain(const struct chain *chain)
{
    for (uint32_t i = 0; i < chain->count; i++) {
        vkDestroyFramebuffer(device.handle, chain->framebuffers[i], NULL);
        if (chain->swapchain) {
            vkDestroyImageView(device.handle, chain->images[i].view, NULL);
            vkDestroySemaphore(device.handle, chain->rendered[i], NULL);
        } else {
            image_destroy(&chain->images[i]);
        }
    }
    if (chain->swapchain)
        vkDestroySwapchainKHR(device.handle, chain->swapchain, NULL);
}

void window_open(const struct platform *platform)
{
    /* What windows usually have: a driver may round differently for another format. */
    window.format = VK_FORMAT_B8G8R8A8_UNORM;
    if (platform->create_surface) {
        surface = platform->create_surface();
        VkBool32 supported;
        CHECK(vkGetPhysicalDeviceSurfaceSupportKHR(device.physical, device.queue.family, surface,
                                                   &supported));
        REQUIRE(supported);
        present_mode = platform->present_mode;
        window.format = choose_format();
    }
    window_replace_chain();
}

bool window_acquire(VkSemaphore acquired)
{
    if (!surface) {
        window.index = (window.index + 1) % window.chain.count;
        return false;
    }
    /* A program that never presents draws every frame into the image that it holds. */
    if (window.chain.holds_image)
        return false;
    REQUIRE(vkAcquireNextImageKHR(device.handle, window.chain.swapchain, UINT64_MAX, acquired,
                                  VK_NULL_HANDLE, &window.index) >= VK_SUCCESS);
    window.chain.holds_image = true;
    return true;
}

VkSemaphore window_rendered(void)
{
    return options.no_swap ? VK_NULL_HANDLE : window.chain.rendered[window.index];
}

void window_present(void)
{
    VkSemaphore rendered = window_rendered();
    if (!rendered)
        return;
    VkPresentInfoKHR info = {
        .sType = VK_STRUCTURE_TYPE_PRESENT_INFO_KHR,
        .waitSemaphoreCount = 1,
        .pWaitSemaphores = &rendered,
        .swapchainCount = 1,
        .pSwapchains = &window.chain.swapchain,
        .pImageIndices = &window.index,
    };
    REQUIRE(vkQueuePresentKHR(device.queue.handle, &info) >= VK_SUCCESS);
    window.chain.holds_image = false;
}
