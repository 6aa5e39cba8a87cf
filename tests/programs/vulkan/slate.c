/*
 * Windows whose images are filled with cyan once, and from then on only get a red mark in their
 * last rows, so anything else that is written to one stays there.
 *
 * vulkan_slate WIDTH HEIGHT [WORD]..., where a word is:
 *   srgb         the images' format is
 *   twins        two windows, side by side, share each present
 *   imageless    their framebuffers are
 *   other_queue  another family presents, and shares the images
 *   regions      each present says that only the mark has changed
 *   hasty        it waits on the host, and presents with no semaphore
 *
 * It does what each line of its input says, and then prints "done":
 *   frames N     draws and presents so many
 *   again N      presents so many images as they are
 *   resize W H   makes the swapchains anew
 */

#define VK_USE_PLATFORM_XLIB_KHR
#include "commands.h"
#include "report.h"
#include "sync.h"
#include "x11_window.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define MOST_IMAGES 8
#define MARK 4

static struct {
    bool srgb, twins, imageless, other_queue, regions, hasty;
} way;

static struct slate {
    Window window;
    VkSurfaceKHR surface;
    VkSwapchainKHR swapchain;
    uint32_t count;
    struct leaf {
        VkImageView view;
        VkFramebuffer framebuffer;
        bool is_filled;
    } leaves[MOST_IMAGES];
} slates[2];

static Display *display;
static int slate_count;
static VkExtent2D extent;
static VkFormat format;
static VkRenderPass first_pass, later_pass;
static VkCommandBuffer commands;
static VkFence fence;
static VkSemaphore rendered[MOST_IMAGES];

static VkRenderPass create_pass(VkAttachmentLoadOp load, VkImageLayout initial)
{
    VkAttachmentDescription attachment = {.format = format,
                                          .samples = VK_SAMPLE_COUNT_1_BIT,
                                          .loadOp = load,
                                          .initialLayout = initial,
                                          .finalLayout = VK_IMAGE_LAYOUT_PRESENT_SRC_KHR};
    VkAttachmentReference color = {0, VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL};
    VkSubpassDescription subpass = {.colorAttachmentCount = 1, .pColorAttachments = &color};
    VkRenderPassCreateInfo info = {VK_STRUCTURE_TYPE_RENDER_PASS_CREATE_INFO, .attachmentCount = 1,
                                   .pAttachments = &attachment, .subpassCount = 1,
                                   .pSubpasses = &subpass};
    VkRenderPass pass;
    CHECK(vkCreateRenderPass(device.handle, &info, NULL, &pass));
    return pass;
}

static struct leaf create_leaf(VkImage image)
{
    struct leaf leaf = {0};
    VkImageViewCreateInfo view = {VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO, .image = image,
                                  .viewType = VK_IMAGE_VIEW_TYPE_2D, .format = format,
                                  .subresourceRange = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1}};
    CHECK(vkCreateImageView(device.handle, &view, NULL, &leaf.view));
    VkFramebufferAttachmentImageInfo any_image = {
        .sType = VK_STRUCTURE_TYPE_FRAMEBUFFER_ATTACHMENT_IMAGE_INFO,
        .usage = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT,
        .width = extent.width,
        .height = extent.height,
        .layerCount = 1,
        .viewFormatCount = 1,
        .pViewFormats = &format,
    };
    VkFramebufferAttachmentsCreateInfo any = {VK_STRUCTURE_TYPE_FRAMEBUFFER_ATTACHMENTS_CREATE_INFO,
                                              NULL, 1, &any_image};
    VkFramebufferCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_FRAMEBUFFER_CREATE_INFO,
        .pNext = way.imageless ? &any : NULL,
        .flags = way.imageless ? VK_FRAMEBUFFER_CREATE_IMAGELESS_BIT : 0,
        .renderPass = later_pass,
        .attachmentCount = 1,
        .pAttachments = &leaf.view,
        .width = extent.width,
        .height = extent.height,
        .layers = 1,
    };
    CHECK(vkCreateFramebuffer(device.handle, &info, NULL, &leaf.framebuffer));
    return leaf;
}

static void destroy_swapchain(const struct slate *slate)
{
    for (uint32_t i = 0; i < slate->count; i++) {
        vkDestroyFramebuffer(device.handle, slate->leaves[i].framebuffer, NULL);
        vkDestroyImageView(device.handle, slate->leaves[i].view, NULL);
    }
    vkDestroySwapchainKHR(device.handle, slate->swapchain, NULL);
}

static void replace_swapchain(struct slate *slate)
{
    struct slate old = *slate;
    XMoveWindow(display, slate->window, (int)((slate - slates) * extent.width), 0);
    x11_window_resize(display, slate->window, (int)extent.width, (int)extent.height);
    VkSurfaceCapabilitiesKHR offered;
    CHECK(vkGetPhysicalDeviceSurfaceCapabilitiesKHR(device.physical, slate->surface, &offered));
    const uint32_t families[] = {device.queue.family, device.second_queue.family};
    VkSwapchainCreateInfoKHR info = {
        .sType = VK_STRUCTURE_TYPE_SWAPCHAIN_CREATE_INFO_KHR,
        .surface = slate->surface,
        .minImageCount = offered.minImageCount,
        .imageFormat = format,
        .imageExtent = extent,
        .imageArrayLayers = 1,
        .imageUsage = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT,
        .imageSharingMode =
            way.other_queue ? VK_SHARING_MODE_CONCURRENT : VK_SHARING_MODE_EXCLUSIVE,
        .queueFamilyIndexCount = COUNT(families),
        .pQueueFamilyIndices = families,
        .preTransform = offered.currentTransform,
        .compositeAlpha = VK_COMPOSITE_ALPHA_OPAQUE_BIT_KHR,
        .presentMode = VK_PRESENT_MODE_FIFO_KHR,
        .oldSwapchain = old.swapchain,
    };
    CHECK(vkCreateSwapchainKHR(device.handle, &info, NULL, &slate->swapchain));
    VkImage images[MOST_IMAGES];
    CHECK(vkGetSwapchainImagesKHR(device.handle, slate->swapchain, &slate->count, NULL));
    REQUIRE(slate->count <= MOST_IMAGES);
    CHECK(vkGetSwapchainImagesKHR(device.handle, slate->swapchain, &slate->count, images));
    for (uint32_t i = 0; i < slate->count; i++)
        slate->leaves[i] = create_leaf(images[i]);
    destroy_swapchain(&old);
}

static void resize(const char *width, const char *height)
{
    extent = (VkExtent2D){strtoul(width, NULL, 10), strtoul(height, NULL, 10)};
    CHECK(vkDeviceWaitIdle(device.handle));
    for (int i = 0; i < slate_count; i++)
        replace_swapchain(&slates[i]);
}

static void draw(struct leaf *leaf, VkRect2D mark)
{
    VkClearValue cyan = {.color = {{0, 1, 1, 1}}};
    VkRenderPassAttachmentBeginInfo views = {VK_STRUCTURE_TYPE_RENDER_PASS_ATTACHMENT_BEGIN_INFO,
                                             NULL, 1, &leaf->view};
    VkRenderPassBeginInfo begin = {
        .sType = VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO,
        .pNext = way.imageless ? &views : NULL,
        .renderPass = leaf->is_filled ? later_pass : first_pass,
        .framebuffer = leaf->framebuffer,
        .renderArea.extent = extent,
        .clearValueCount = !leaf->is_filled,
        .pClearValues = &cyan,
    };
    leaf->is_filled = true;
    vkCmdBeginRenderPass(commands, &begin, VK_SUBPASS_CONTENTS_INLINE);
    VkClearAttachment red = {VK_IMAGE_ASPECT_COLOR_BIT, 0, {.color = {{1, 0, 0, 1}}}};
    vkCmdClearAttachments(commands, 1, &red, 1, &(VkClearRect){mark, 0, 1});
    vkCmdEndRenderPass(commands);
}

static void finish(void)
{
    sync_wait_for_fence(fence);
    CHECK(vkResetFences(device.handle, 1, &fence));
}

static void run_frame(bool draws)
{
    static uint32_t frame;
    VkRectLayerKHR mark = {
        {(int)(++frame % (extent.width / MARK) * MARK), (int)extent.height - MARK},
        {MARK, MARK},
        0};
    VkSwapchainKHR swapchains[2];
    uint32_t indices[2] = {0};
    commands_begin(commands, VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT);
    for (int i = 0; i < slate_count; i++) {
        swapchains[i] = slates[i].swapchain;
        REQUIRE(vkAcquireNextImageKHR(device.handle, swapchains[i], UINT64_MAX, VK_NULL_HANDLE,
                                      fence, &indices[i]) >= VK_SUCCESS);
        finish();
        struct leaf *leaf = &slates[i].leaves[indices[i]];
        if (draws || !leaf->is_filled)
            draw(leaf, (VkRect2D){mark.offset, mark.extent});
    }
    CHECK(vkEndCommandBuffer(commands));
    VkSemaphore done = way.hasty ? VK_NULL_HANDLE : rendered[indices[0]];
    sync_submit(&device.queue, 1, &commands,
                &(struct submission){.signals = {{done, 0}}, .fence = fence});
    if (way.hasty)
        finish();

    const VkPresentRegionKHR each[] = {{1, &mark}, {1, &mark}};
    VkPresentRegionsKHR regions = {VK_STRUCTURE_TYPE_PRESENT_REGIONS_KHR, NULL, slate_count, each};
    VkResult results[] = {VK_ERROR_UNKNOWN, VK_ERROR_UNKNOWN};
    VkPresentInfoKHR info = {
        .sType = VK_STRUCTURE_TYPE_PRESENT_INFO_KHR,
        .pNext = way.regions ? &regions : NULL,
        .waitSemaphoreCount = !way.hasty,
        .pWaitSemaphores = &done,
        .swapchainCount = slate_count,
        .pSwapchains = swapchains,
        .pImageIndices = indices,
        .pResults = results,
    };
    REQUIRE(vkQueuePresentKHR(device.second_queue.handle, &info) >= VK_SUCCESS);
    REQUIRE(results[slate_count - 1] >= VK_SUCCESS);
    if (!way.hasty)
        finish();
}

static void open_slate(struct slate *slate)
{
    VisualID visual = XVisualIDFromVisual(DefaultVisual(display, DefaultScreen(display)));
    slate->window = x11_window_create(display, visual, 1, 1);
    VkXlibSurfaceCreateInfoKHR info = {VK_STRUCTURE_TYPE_XLIB_SURFACE_CREATE_INFO_KHR,
                                       .dpy = display, .window = slate->window};
    CHECK(vkCreateXlibSurfaceKHR(device.instance, &info, NULL, &slate->surface));
}

static void set_up(void)
{
    device_find((way.imageless ? NEED_IMAGELESS_FRAMEBUFFER : 0) |
                    (way.other_queue ? NEED_SECOND_QUEUE : 0) |
                    (way.regions ? NEED_INCREMENTAL_PRESENT : 0),
                VK_KHR_XLIB_SURFACE_EXTENSION_NAME);
    REQUIRE(device_meets(device.needs));
    device_open(true);
    format = way.srgb ? VK_FORMAT_B8G8R8A8_SRGB : VK_FORMAT_B8G8R8A8_UNORM;
    first_pass = create_pass(VK_ATTACHMENT_LOAD_OP_CLEAR, VK_IMAGE_LAYOUT_UNDEFINED);
    later_pass = create_pass(VK_ATTACHMENT_LOAD_OP_LOAD, VK_IMAGE_LAYOUT_PRESENT_SRC_KHR);
    fence = sync_create_fence(false);
    for (int i = 0; i < MOST_IMAGES; i++)
        rendered[i] = sync_create_semaphore();
    display = x11_window_connect();
    slate_count = way.twins ? 2 : 1;
    for (int i = 0; i < slate_count; i++)
        open_slate(&slates[i]);
}

/* All of it, so that the validation layer names whatever another layer has left behind. */
static void tear_down(VkCommandPool pool)
{
    CHECK(vkDeviceWaitIdle(device.handle));
    for (int i = 0; i < slate_count; i++) {
        destroy_swapchain(&slates[i]);
        vkDestroySurfaceKHR(device.instance, slates[i].surface, NULL);
    }
    for (int i = 0; i < MOST_IMAGES; i++)
        vkDestroySemaphore(device.handle, rendered[i], NULL);
    vkDestroyFence(device.handle, fence, NULL);
    vkDestroyRenderPass(device.handle, first_pass, NULL);
    vkDestroyRenderPass(device.handle, later_pass, NULL);
    vkDestroyCommandPool(device.handle, pool, NULL);
    vkDestroyDevice(device.handle, NULL);
    vkDestroyInstance(device.instance, NULL);
}

int main(int argc, char **argv)
{
    REQUIRE(argc >= 3);
#define TAKE(word) way.word |= strcmp(argv[i], #word) == 0
    for (int i = 3; i < argc; i++)
        TAKE(srgb), TAKE(twins), TAKE(imageless), TAKE(other_queue), TAKE(regions), TAKE(hasty);
    set_up();
    resize(argv[1], argv[2]);
    VkCommandPool pool = commands_create_pool(&device.queue);
    commands = commands_allocate(pool, VK_COMMAND_BUFFER_LEVEL_PRIMARY);

    for (char line[64]; fgets(line, sizeof line, stdin);) {
        const char *verb = strtok(line, " "), *first = strtok(NULL, " ");
        REQUIRE(first);
        if (strcmp(verb, "resize") == 0)
            resize(first, strtok(NULL, " ") ?: first);
        else
            for (long left = strtol(first, NULL, 10); left > 0; left--)
                run_frame(strcmp(verb, "frames") == 0);
        XSync(display, False);
        report_line("done");
    }
    tear_down(pool);
}
