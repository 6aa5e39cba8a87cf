#include "device.h"

#include <dlfcn.h>
#include <link.h>
#include <stdio.h>
#include <string.h>

#include "base/arena.h"
#include "base/vector.h"

struct device device;

static VkInstance instance;
static VkDebugUtilsMessengerEXT messenger;
static unsigned message_count;
static VkCommandPool pool;

static struct arena arena;
static VECTOR(VkBuffer) buffers;
static VECTOR(VkImage) images;
static VECTOR(VkDeviceMemory) memories;

#define INSTANCE_FUNCTION(name) ((PFN_##name)vkGetInstanceProcAddr(instance, #name))

static VkBool32 count_message(VkDebugUtilsMessageSeverityFlagBitsEXT severity,
                              VkDebugUtilsMessageTypeFlagsEXT types,
                              const VkDebugUtilsMessengerCallbackDataEXT *data, void *user)
{
    (void)severity, (void)types, (void)user;
    (void)fprintf(stderr, "%s\n", data->pMessage);
    message_count++;
    return VK_FALSE;
}

// What a library's globals point at looks leaked once the library is unloaded.
static int keep_loaded(struct dl_phdr_info *library, size_t size, void *user)
{
    (void)size, (void)user;
    (void)dlopen(library->dlpi_name, RTLD_LAZY | RTLD_NOLOAD | RTLD_NODELETE);
    return 0;
}

static void open_instance(void)
{
    VkApplicationInfo application = {.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                     .apiVersion = VK_API_VERSION_1_2};
    VkInstanceCreateInfo info = {.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                 .pApplicationInfo = &application,
                                 .enabledExtensionCount = 1,
                                 .ppEnabledExtensionNames =
                                     (const char *[]){VK_EXT_DEBUG_UTILS_EXTENSION_NAME}};
    assert_success(vkCreateInstance(&info, NULL, &instance));
    dl_iterate_phdr(keep_loaded, NULL);
    VkDebugUtilsMessengerCreateInfoEXT listener = {
        .sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
        .messageSeverity = VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT |
                           VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
        .messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT,
        .pfnUserCallback = count_message};
    assert_success(
        INSTANCE_FUNCTION(vkCreateDebugUtilsMessengerEXT)(instance, &listener, NULL, &messenger));
    assert_true(vkEnumeratePhysicalDevices(instance, &(uint32_t){1}, &device.physical) >= 0);
    assert_non_null(device.physical);
}

int device_open(void **state)
{
    (void)state;
    open_instance();
    VkPhysicalDeviceSeparateDepthStencilLayoutsFeatures layouts = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SEPARATE_DEPTH_STENCIL_LAYOUTS_FEATURES};
    VkPhysicalDeviceSamplerYcbcrConversionFeatures planes = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SAMPLER_YCBCR_CONVERSION_FEATURES,
        .pNext = &layouts};
    VkPhysicalDeviceFeatures2 features = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2,
                                          .pNext = &planes};
    vkGetPhysicalDeviceFeatures2(device.physical, &features);
    device.has_planes = planes.samplerYcbcrConversion;
    device.has_separate_layouts = layouts.separateDepthStencilLayouts;

    struct transfer_setup *setup = &device.setup;
    VkQueueFamilyProperties family;
    vkGetPhysicalDeviceQueueFamilyProperties(device.physical, &(uint32_t){1}, &family);
    VkDeviceQueueCreateInfo queue = {.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                     .queueCount = 1,
                                     .pQueuePriorities = &(float){1}};
    VkDeviceCreateInfo info = {.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                               .pNext = &planes,
                               .queueCreateInfoCount = 1,
                               .pQueueCreateInfos = &queue};
    assert_success(vkCreateDevice(device.physical, &info, NULL, &setup->device));
    vkGetDeviceQueue(setup->device, 0, 0, &setup->queue);
    vkGetPhysicalDeviceMemoryProperties(device.physical, &setup->memory);
    setup->get_proc = vkGetDeviceProcAddr;
    setup->physical = device.physical;
    setup->get_image_properties = vkGetPhysicalDeviceImageFormatProperties;
    setup->queue_flags = family.queueFlags;
    VkCommandPoolCreateInfo commands = {.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO};
    assert_success(vkCreateCommandPool(setup->device, &commands, NULL, &pool));
    device_use(setup);
    return 0;
}

int device_close(void **state)
{
    (void)state;
    transfer_destroy(device.transfer);
    vkDestroyCommandPool(device.setup.device, pool, NULL);
    vkDestroyDevice(device.setup.device, NULL);
    INSTANCE_FUNCTION(vkDestroyDebugUtilsMessengerEXT)(instance, messenger, NULL);
    vkDestroyInstance(instance, NULL);
    return message_count != 0;
}

int device_clean(void **state)
{
    (void)state;
    device_use(&device.setup);
    VECTOR_EACH(buffer, &buffers)
        vkDestroyBuffer(device.setup.device, *buffer, NULL);
    VECTOR_EACH(image, &images)
        vkDestroyImage(device.setup.device, *image, NULL);
    VECTOR_EACH(memory, &memories)
        vkFreeMemory(device.setup.device, *memory, NULL);
    VECTOR_RELEASE(&buffers);
    VECTOR_RELEASE(&images);
    VECTOR_RELEASE(&memories);
    arena_release(&arena);
    bool had_messages = message_count;
    message_count = 0;
    return had_messages;
}

void device_use(const struct transfer_setup *setup)
{
    transfer_destroy(device.transfer);
    device.transfer = transfer_create(setup);
}

void *device_bytes(size_t size)
{
    uint64_t *words = arena_allocate(&arena, size + 8);
    for (size_t i = 0; i <= size / 8; i++)
        words[i] = fixture_random();
    return words;
}

static VkDeviceMemory allocate(VkMemoryRequirements needs, VkMemoryPropertyFlags properties)
{
    VkMemoryAllocateInfo info = {.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
                                 .allocationSize = needs.size};
    while (!(needs.memoryTypeBits >> info.memoryTypeIndex & 1) ||
           properties & ~device.setup.memory.memoryTypes[info.memoryTypeIndex].propertyFlags)
        info.memoryTypeIndex++;
    VkDeviceMemory memory;
    assert_success(vkAllocateMemory(device.setup.device, &info, NULL, &memory));
    VECTOR_PUSH(&memories, memory);
    return memory;
}

VkBuffer device_buffer(uint64_t size, uint8_t **mapped)
{
    VkBufferCreateInfo info = {.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
                               .size = size,
                               .usage = VK_BUFFER_USAGE_TRANSFER_SRC_BIT |
                                        VK_BUFFER_USAGE_TRANSFER_DST_BIT};
    VkBuffer buffer;
    assert_success(vkCreateBuffer(device.setup.device, &info, NULL, &buffer));
    VECTOR_PUSH(&buffers, buffer);
    VkMemoryRequirements needs;
    vkGetBufferMemoryRequirements(device.setup.device, buffer, &needs);
    VkDeviceMemory memory = allocate(needs, VK_MEMORY_PROPERTY_HOST_COHERENT_BIT);
    assert_success(vkBindBufferMemory(device.setup.device, buffer, memory, 0));
    assert_success(vkMapMemory(device.setup.device, memory, 0, size, 0, (void **)mapped));
    return buffer;
}

bool device_image(struct transfer_image *image, VkImageUsageFlags more_usage)
{
    image->samples = image->samples ?: VK_SAMPLE_COUNT_1_BIT;
    image->aspect = image->aspect ?: VK_IMAGE_ASPECT_COLOR_BIT;
    VkImageCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
        .imageType = image->type,
        .format = image->format,
        .extent = image->extent,
        .mipLevels = image->level + 1,
        .arrayLayers = image->layer + 1,
        .samples = image->samples,
        .usage = VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT | more_usage,
    };
    VkFormatProperties features;
    vkGetPhysicalDeviceFormatProperties(device.physical, info.format, &features);
    VkImageFormatProperties limits;
    if (!(features.optimalTilingFeatures & VK_FORMAT_FEATURE_TRANSFER_DST_BIT) ||
        vkGetPhysicalDeviceImageFormatProperties(device.physical, info.format, info.imageType,
                                                 info.tiling, info.usage, 0, &limits) ||
        !(limits.sampleCounts & info.samples) || limits.maxMipLevels < info.mipLevels ||
        limits.maxArrayLayers < info.arrayLayers)
        return false;
    assert_success(vkCreateImage(device.setup.device, &info, NULL, &image->image));
    VECTOR_PUSH(&images, image->image);
    VkMemoryRequirements needs;
    vkGetImageMemoryRequirements(device.setup.device, image->image, &needs);
    assert_success(vkBindImageMemory(device.setup.device, image->image, allocate(needs, 0), 0));
    VkImageAspectFlags aspects = format_find(image->format)->aspects;
    VkImageSubresourceRange all = {aspects & VK_IMAGE_ASPECT_PLANE_0_BIT ? VK_IMAGE_ASPECT_COLOR_BIT
                                                                         : aspects,
                                   0, info.mipLevels, 0, info.arrayLayers};
    assert_success(transfer_change_layout(device.transfer, image->image, all,
                                          VK_IMAGE_LAYOUT_UNDEFINED, image->layout));
    return true;
}

void *device_texels(const struct transfer_image *image)
{
    size_t size = transfer_image_size(image);
    uint32_t *words = device_bytes(size);
    unsigned bits = format_part(format_find(image->format), image->aspect)->components[0].bits;
    for (size_t i = 0; image->aspect == VK_IMAGE_ASPECT_DEPTH_BIT && i < size / 4; i++) {
        if (bits == 24)
            words[i] >>= 8;
        if (bits == 32)
            memcpy(&words[i], &(float){(float)words[i] * 0x1p-32F}, 4);
    }
    return words;
}

VkCommandBuffer device_begin(void)
{
    assert_success(transfer_flush(device.transfer));
    VkCommandBufferAllocateInfo info = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                        .commandPool = pool,
                                        .commandBufferCount = 1};
    VkCommandBuffer commands;
    assert_success(vkAllocateCommandBuffers(device.setup.device, &info, &commands));
    VkCommandBufferBeginInfo begin = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
    assert_success(vkBeginCommandBuffer(commands, &begin));
    return commands;
}

void device_submit(VkCommandBuffer commands)
{
    VkMemoryBarrier to_host = {.sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
                               .srcAccessMask = VK_ACCESS_TRANSFER_WRITE_BIT,
                               .dstAccessMask = VK_ACCESS_HOST_READ_BIT};
    vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_TRANSFER_BIT, VK_PIPELINE_STAGE_HOST_BIT, 0, 1,
                         &to_host, 0, NULL, 0, NULL);
    assert_success(vkEndCommandBuffer(commands));
    VkSubmitInfo info = {.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                         .commandBufferCount = 1,
                         .pCommandBuffers = &commands};
    assert_success(vkQueueSubmit(device.setup.queue, 1, &info, VK_NULL_HANDLE));
    assert_success(vkQueueWaitIdle(device.setup.queue));
    vkFreeCommandBuffers(device.setup.device, pool, 1, &commands);
}

static void expect(const struct transfer_image *image, const uint8_t *expected, size_t period)
{
    size_t size = transfer_image_size(image), wrong = 0, first = 0;
    uint8_t *read = memset(memory_allocate(size), 0xcd, size);
    assert_success(transfer_read_image(device.transfer, image, read));
    for (size_t i = size; i-- > 0;) {
        if (read[i] != expected[i % period]) {
            wrong++;
            first = i;
        }
    }
    unsigned found = read[first];
    free(read);
    if (wrong)
        fail_msg("%s, aspect %d, %d samples: %zu of %zu bytes differ; byte %zu is %u and not %u",
                 format_find(image->format)->name, image->aspect, image->samples, wrong, size,
                 first, found, expected[first % period]);
}

void device_expect(const struct transfer_image *image, const void *texels)
{
    expect(image, texels, SIZE_MAX);
}

void device_expect_each(const struct transfer_image *image, const void *texel)
{
    expect(image, texel, format_part(format_find(image->format), image->aspect)->block_size);
}
