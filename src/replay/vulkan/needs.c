#include "replay/vulkan/needs.h"

#include <inttypes.h>
#include <string.h>

#include "replay/vulkan/system.h"
#include "vulkan/identity.h"

static void name_lacking_extensions(struct bytes *names, const VkDeviceCreateInfo *info)
{
    uint32_t count;
    VkExtensionProperties *all = identity_extensions(&vulkan.call, vulkan.physical, &count);
    for (uint32_t asked = 0; asked < info->enabledExtensionCount; asked++) {
        const char *name = info->ppEnabledExtensionNames[asked];
        bool found = false;
        for (uint32_t i = 0; i < count; i++)
            found |= !strcmp(all[i].extensionName, name);
        if (!found)
            bytes_print(names, "%s%s", names->size ? ", " : "", name);
    }
    free(all);
}

static void name_lacking(struct bytes *names, const struct shape *shape, const char *asked,
                         const char *offered)
{
    SHAPE_EACH(member, shape)
        if (member->parameter.type == VALUE_BOOL && member_load(member, asked + member->offset) &&
            !member_load(member, offered + member->offset))
            bytes_print(names, "%s%s", names->size ? ", " : "", member->parameter.name);
}

static void name_lacking_features(struct replay *replay, struct bytes *names,
                                  const VkDeviceCreateInfo *info)
{
    VkPhysicalDeviceFeatures2 offered = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2};
    const VkPhysicalDeviceFeatures2 *chained = CHAINED(info->pNext, PHYSICAL_DEVICE_FEATURES_2);
    const void *basic = chained ? &chained->features : info->pEnabledFeatures;
    vulkan.call.vkGetPhysicalDeviceFeatures2(vulkan.physical, &offered);
    if (basic)
        name_lacking(names, &shape_VkPhysicalDeviceFeatures, basic,
                     (const char *)&offered.features);
    for (const struct chain_link *link = info->pNext; link; link = link->next) {
        const struct shape *shape = shape_tagged(link->tag);
        if (link == (const void *)chained || !strstr(shape->name, "Features"))
            continue;
        struct chain_link *answer = offered.pNext = arena_allocate(&replay->scratch, shape->size);
        answer->tag = link->tag;
        vulkan.call.vkGetPhysicalDeviceFeatures2(vulkan.physical, &offered);
        name_lacking(names, shape, (const char *)link, (const char *)answer);
    }
}

bool needs_check_device(struct replay *replay, const VkDeviceCreateInfo *info)
{
    struct bytes names = {0};
    name_lacking_extensions(&names, info);
    name_lacking_features(replay, &names, info);
    bool is_met =
        !names.size || FAIL(replay->error, ERROR_NO_DRIVER,
                            "Replay on a device like %s. The program enabled what %s lacks: %s.",
                            capture_property(replay->capture, "renderer"),
                            vulkan.properties.deviceName, (const char *)names.data);
    bytes_release(&names);
    return is_met;
}

bool needs_check_image(struct replay *replay, const struct object *image,
                       const VkImageCreateInfo *info)
{
    VkImageFormatProperties most;
    const struct format *format = format_find(info->format);
    bool has_format = format && !vulkan.call.vkGetPhysicalDeviceImageFormatProperties(
                                    vulkan.physical, info->format, info->imageType, info->tiling,
                                    info->usage, info->flags, &most);
    if (has_format && most.sampleCounts & info->samples &&
        info->extent.width <= most.maxExtent.width &&
        info->extent.height <= most.maxExtent.height &&
        info->extent.depth <= most.maxExtent.depth && info->mipLevels <= most.maxMipLevels &&
        info->arrayLayers <= most.maxArrayLayers)
        return true;
    return FAIL(
        replay->error, ERROR_NO_DRIVER,
        "Image %" PRIu64 " needs %s, at %ux%ux%u with %u samples and the usage %#x, which %s "
        "lacks. Replay on a device like %s.",
        image->id, format ? format->name : "an unknown format", info->extent.width,
        info->extent.height, MAXIMUM(info->extent.depth, info->arrayLayers), info->samples,
        info->usage, vulkan.properties.deviceName, capture_property(replay->capture, "renderer"));
}
