#define VK_USE_PLATFORM_XLIB_KHR
#include "commands.h"
#include "metronome.h"
#include "sync.h"
#include "x11_window.h"

#define MOST_IMAGES 8

static VkSwapchainKHR swapchain;
static VkImage images[MOST_IMAGES];
static VkCommandBuffer commands;
static VkFence fence;

void window_vulkan_open(void)
{
    device_find(0, VK_KHR_XLIB_SURFACE_EXTENSION_NAME);
    device_open(true);
    Display *display = x11_window_connect();
    VisualID visual = XVisualIDFromVisual(DefaultVisual(display, DefaultScreen(display)));
    VkXlibSurfaceCreateInfoKHR place = {VK_STRUCTURE_TYPE_XLIB_SURFACE_CREATE_INFO_KHR,
                                        .dpy = display,
                                        .window = x11_window_create(display, visual, SIDE, SIDE)};
    VkSurfaceKHR surface;
    VkSurfaceCapabilitiesKHR offered;
    CHECK(vkCreateXlibSurfaceKHR(device.instance, &place, NULL, &surface));
    CHECK(vkGetPhysicalDeviceSurfaceCapabilitiesKHR(device.physical, surface, &offered));
    VkSwapchainCreateInfoKHR info = {
        .sType = VK_STRUCTURE_TYPE_SWAPCHAIN_CREATE_INFO_KHR,
        .surface = surface,
        .minImageCount = offered.minImageCount,
        .imageFormat = VK_FORMAT_B8G8R8A8_UNORM,
        .imageExtent = {SIDE, SIDE},
        .imageArrayLayers = 1,
        .imageUsage = VK_IMAGE_USAGE_TRANSFER_DST_BIT,
        .preTransform = offered.currentTransform,
        .compositeAlpha = VK_COMPOSITE_ALPHA_OPAQUE_BIT_KHR,
        .presentMode = VK_PRESENT_MODE_FIFO_KHR,
    };
    uint32_t count;
    CHECK(vkCreateSwapchainKHR(device.handle, &info, NULL, &swapchain));
    CHECK(vkGetSwapchainImagesKHR(device.handle, swapchain, &count, NULL));
    REQUIRE(count <= MOST_IMAGES);
    CHECK(vkGetSwapchainImagesKHR(device.handle, swapchain, &count, images));
    commands =
        commands_allocate(commands_create_pool(&device.queue), VK_COMMAND_BUFFER_LEVEL_PRIMARY);
    fence = sync_create_fence(false);
}

static void finish(void)
{
    sync_wait_for_fence(fence);
    CHECK(vkResetFences(device.handle, 1, &fence));
}

static void change_layout(VkImageMemoryBarrier *barrier, VkImageLayout layout, VkAccessFlags access)
{
    barrier->oldLayout = barrier->newLayout;
    barrier->srcAccessMask = barrier->dstAccessMask;
    barrier->newLayout = layout;
    barrier->dstAccessMask = access;
    vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_TRANSFER_BIT, VK_PIPELINE_STAGE_TRANSFER_BIT,
                         0, 0, NULL, 0, NULL, 1, barrier);
}

void window_vulkan_present(const float color[4])
{
    uint32_t index;
    REQUIRE(vkAcquireNextImageKHR(device.handle, swapchain, UINT64_MAX, VK_NULL_HANDLE, fence,
                                  &index) >= VK_SUCCESS);
    finish();
    VkImageMemoryBarrier barrier = {VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER, .image = images[index],
                                    .subresourceRange = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1}};
    commands_begin(commands, VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT);
    change_layout(&barrier, VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, VK_ACCESS_TRANSFER_WRITE_BIT);
    vkCmdClearColorImage(commands, barrier.image, barrier.newLayout,
                         &(VkClearColorValue){{color[0], color[1], color[2], color[3]}}, 1,
                         &barrier.subresourceRange);
    change_layout(&barrier, VK_IMAGE_LAYOUT_PRESENT_SRC_KHR, 0);
    CHECK(vkEndCommandBuffer(commands));
    sync_submit(&device.queue, 1, &commands, &(struct submission){.fence = fence});
    finish();
    VkPresentInfoKHR info = {VK_STRUCTURE_TYPE_PRESENT_INFO_KHR, .swapchainCount = 1,
                             .pSwapchains = &swapchain, .pImageIndices = &index};
    REQUIRE(vkQueuePresentKHR(device.queue.handle, &info) >= VK_SUCCESS);
}
