#include "hooks/vulkan/usage.h"

#include "hooks/vulkan/live/session.h"

static const VkImageUsageFlags needed = VK_IMAGE_USAGE_TRANSFER_SRC_BIT;
static __thread bool was_refused, was_made_writable;

// `modifier` is for an image of that tiling, and `handle_type` may be 0.
static bool is_supported(const struct driver *driver, const VkImageCreateInfo *image,
                         VkImageUsageFlags usage, uint64_t modifier,
                         VkExternalMemoryHandleTypeFlagBits handle_type)
{
    const union vulkan_functions *instance = &driver_of(driver->physical)->call;
    VkImageFormatProperties2 found = {.sType = VK_STRUCTURE_TYPE_IMAGE_FORMAT_PROPERTIES_2};
    bool has_modifier = image->tiling == VK_IMAGE_TILING_DRM_FORMAT_MODIFIER_EXT;
    // A program that has neither may be of Vulkan 1.0, which lacks the second call.
    if ((!has_modifier && !handle_type) || !instance->vkGetPhysicalDeviceImageFormatProperties2)
        return has_modifier || !instance->vkGetPhysicalDeviceImageFormatProperties(
                                   driver->physical, image->format, image->imageType, image->tiling,
                                   usage, image->flags, &found.imageFormatProperties);

    const VkImageFormatListCreateInfo *given = CHAINED(image->pNext, IMAGE_FORMAT_LIST_CREATE_INFO);
    VkImageFormatListCreateInfo formats = given ? *given : (VkImageFormatListCreateInfo){0};
    formats.pNext = NULL;
    const void *chain = given ? &formats : NULL;
    VkPhysicalDeviceImageDrmFormatModifierInfoEXT tiling = {
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_IMAGE_DRM_FORMAT_MODIFIER_INFO_EXT,
        chain,
        modifier,
        image->sharingMode,
        image->queueFamilyIndexCount,
        image->pQueueFamilyIndices};
    chain = has_modifier ? &tiling : chain;
    VkPhysicalDeviceExternalImageFormatInfo external = {
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_EXTERNAL_IMAGE_FORMAT_INFO, chain, handle_type};
    VkPhysicalDeviceImageFormatInfo2 info = {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_IMAGE_FORMAT_INFO_2,
                                             handle_type ? &external : chain,
                                             image->format,
                                             image->imageType,
                                             image->tiling,
                                             usage,
                                             image->flags};
    return !instance->vkGetPhysicalDeviceImageFormatProperties2(driver->physical, &info, &found);
}

// A driver that makes an image which it says that it cannot is no guide, so both are asked about.
static bool spoils(const struct driver *driver, const VkImageCreateInfo *image, uint64_t modifier)
{
    const VkExternalMemoryImageCreateInfo *external =
        CHAINED(image->pNext, EXTERNAL_MEMORY_IMAGE_CREATE_INFO);
    VkFlags types = external ? external->handleTypes : 0;
    do {
        VkExternalMemoryHandleTypeFlagBits type = types & -types;
        if (!is_supported(driver, image, image->usage | needed, modifier, type) &&
            is_supported(driver, image, image->usage, modifier, type))
            return true;
    } while (types &= types - 1);
    return false;
}

static bool image_allows(const struct driver *driver, const VkImageCreateInfo *image)
{
    if (!image || image->usage & (needed | VK_IMAGE_USAGE_TRANSIENT_ATTACHMENT_BIT))
        return true;
    const VkImageDrmFormatModifierListCreateInfoEXT *list =
        CHAINED(image->pNext, IMAGE_DRM_FORMAT_MODIFIER_LIST_CREATE_INFO_EXT);
    const VkImageDrmFormatModifierExplicitCreateInfoEXT *one =
        CHAINED(image->pNext, IMAGE_DRM_FORMAT_MODIFIER_EXPLICIT_CREATE_INFO_EXT);
    // The driver may choose any of a list, and must be able to.
    for (uint32_t i = 0; list && i < list->drmFormatModifierCount; i++)
        if (spoils(driver, image, list->pDrmFormatModifiers[i]))
            return false;
    return list || !spoils(driver, image, one ? one->drmFormatModifier : 0);
}

static bool swapchain_allows(const struct driver *driver, const VkSwapchainCreateInfoKHR *chain,
                             VkImageUsageFlags added)
{
    VkSurfaceCapabilitiesKHR offered;
    VkImageCreateInfo image = {.imageType = VK_IMAGE_TYPE_2D, .format = chain->imageFormat};
    return chain->imageUsage & added ||
           (!driver_of(driver->physical)
                 ->call.vkGetPhysicalDeviceSurfaceCapabilitiesKHR(driver->physical, chain->surface,
                                                                  &offered) &&
            offered.supportedUsageFlags & added &&
            (is_supported(driver, &image, chain->imageUsage | added, 0, 0) ||
             !is_supported(driver, &image, chain->imageUsage, 0, 0)));
}

// A view may have only the usage that its image has.
static bool view_allows(const struct driver *driver, const VkImageViewCreateInfo *view)
{
    tracked_lock();
    const struct tracked *image = TRACKED_FIND(driver, IMAGE, view->image);
    bool allows = image && !image->is_unreadable &&
                  !(image_info(&image->object)->usage & VK_IMAGE_USAGE_TRANSIENT_ATTACHMENT_BIT);
    tracked_unlock();
    return allows;
}

bool usage_may_widen(const struct driver *driver, enum command_id id, const void *arguments)
{
    const union any_arguments *given = arguments;
    switch (command_table[id].canonical) {
    case COMMAND_vkCreateImage:
        was_refused = !image_allows(driver, given->vkCreateImage.pCreateInfo);
        return !was_refused;
    case COMMAND_vkCreateSwapchainKHR:
        was_refused = !swapchain_allows(driver, given->vkCreateSwapchainKHR.pCreateInfo, needed);
        was_made_writable = false;
        return !was_refused;
    case COMMAND_vkGetDeviceImageMemoryRequirements:
    case COMMAND_vkGetDeviceImageSparseMemoryRequirements: // it begins with the same parameters
        return image_allows(driver, given->vkGetDeviceImageMemoryRequirements.pInfo->pCreateInfo);
    case COMMAND_vkCreateImageView:
        return view_allows(driver, given->vkCreateImageView.pCreateInfo);
    default:
        return true;
    }
}

uint64_t usage_widen(struct copier *copier, const struct member *member, uint64_t value)
{
    (void)copier;
    if (member->kind == KIND_BUFFER_USAGE)
        return value | VK_BUFFER_USAGE_TRANSFER_SRC_BIT;
    if (member->kind == KIND_IMAGE_USAGE && !(value & VK_IMAGE_USAGE_TRANSIENT_ATTACHMENT_BIT))
        return value | needed;
    return value;
}

// An imageless framebuffer states the usage of its views, so ours must not show in a view.
static void narrow_view(const struct driver *driver, VkImageViewCreateInfo *view,
                        struct arena *arena)
{
    tracked_lock();
    const struct tracked *image = TRACKED_FIND(driver, IMAGE, view->image);
    if (image && image->owner && image->owner->is_made_writable &&
        !CHAINED(view->pNext, IMAGE_VIEW_USAGE_CREATE_INFO)) {
        VkImageViewUsageCreateInfo usage = {VK_STRUCTURE_TYPE_IMAGE_VIEW_USAGE_CREATE_INFO,
                                            view->pNext,
                                            image_info(&image->object)->usage | needed};
        view->pNext = arena_copy(arena, &usage, sizeof(usage));
    }
    tracked_unlock();
}

void usage_prepare_for_hud(const struct driver *driver, enum command_id id, void *info,
                           struct arena *arena)
{
    const VkImageUsageFlags writing = VK_IMAGE_USAGE_TRANSFER_DST_BIT;
    if (id == COMMAND_vkCreateSwapchainKHR) {
        VkSwapchainCreateInfoKHR *chain = info;
        was_made_writable =
            !(chain->imageUsage & writing) && swapchain_allows(driver, chain, writing);
        chain->imageUsage |= was_made_writable ? writing : 0;
    } else if (id == COMMAND_vkCreateImageView && driver->session->has_imageless_framebuffers) {
        narrow_view(driver, info, arena);
    }
}

void usage_note(struct tracked *made)
{
    made->is_unreadable = was_refused;
    made->is_made_writable = made->object.kind == KIND_SWAPCHAIN && was_made_writable;
}
