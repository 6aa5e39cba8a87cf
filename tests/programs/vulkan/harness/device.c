#include "device.h"

struct device device;

static void create_instance(const char *surface_extension)
{
    struct request request;
    needs_fill_request(device.needs, &request);
    const char *extensions[3];
    uint32_t count = 0;
    if (device.needs & NEED_DEBUG_UTILS)
        extensions[count++] = VK_EXT_DEBUG_UTILS_EXTENSION_NAME;
    if (surface_extension) {
        extensions[count++] = VK_KHR_SURFACE_EXTENSION_NAME;
        extensions[count++] = surface_extension;
    }
    VkApplicationInfo application = {
        .sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
        .pApplicationName = "Drawscope test program",
        .apiVersion = request.version,
    };
    VkInstanceCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
        .pApplicationInfo = &application,
        .enabledExtensionCount = count,
        .ppEnabledExtensionNames = extensions,
    };
    CHECK(vkCreateInstance(&info, NULL, &device.instance));
}

/* The first that is hardware, or else the first. */
static VkPhysicalDevice choose_physical_device(void)
{
    VkPhysicalDevice all[16];
    uint32_t count = COUNT(all);
    REQUIRE(vkEnumeratePhysicalDevices(device.instance, &count, all) >= VK_SUCCESS && count > 0);
    for (uint32_t i = 0; i < count; i++) {
        VkPhysicalDeviceProperties properties;
        vkGetPhysicalDeviceProperties(all[i], &properties);
        if (properties.deviceType != VK_PHYSICAL_DEVICE_TYPE_CPU)
            return all[i];
    }
    return all[0];
}

static void choose_queues(void)
{
    VkQueueFamilyProperties families[16];
    uint32_t count = COUNT(families), first = 0;
    vkGetPhysicalDeviceQueueFamilyProperties(device.physical, &count, families);
    const VkQueueFlags both = VK_QUEUE_GRAPHICS_BIT | VK_QUEUE_COMPUTE_BIT;
    while (first < count && (families[first].queueFlags & both) != both)
        first++;
    REQUIRE(first < count);

    device.queue = (struct queue){.family = first};
    device.second_queue = (struct queue){.family = first, .index = families[first].queueCount > 1};
    for (uint32_t family = 0; family < count; family++)
        if (family != first && families[family].queueFlags & VK_QUEUE_COMPUTE_BIT)
            device.second_queue = (struct queue){.family = family};
    device.transfer_queue = device.queue;
    for (uint32_t family = 0; family < count; family++)
        if (families[family].queueFlags & VK_QUEUE_TRANSFER_BIT &&
            !(families[family].queueFlags & both))
            device.transfer_queue = (struct queue){.family = family};
}

void device_find(unsigned needs, const char *surface_extension)
{
    device.needs = needs;
    create_instance(surface_extension);
    device.physical = choose_physical_device();
    choose_queues();
}

bool device_meets(unsigned needs)
{
    bool two_queues =
        device.second_queue.family != device.queue.family || device.second_queue.index;
    bool three_families = device.second_queue.family != device.queue.family &&
                          device.transfer_queue.family != device.queue.family;
    return (two_queues || !(needs & NEED_SECOND_QUEUE)) &&
           (three_families || !(needs & NEED_THREE_FAMILIES)) &&
           needs_are_met(needs, device.physical);
}

static VkDeviceQueueCreateInfo describe_queues_up_to(const struct queue *last)
{
    static const float priorities[] = {1, 0.5f};
    return (VkDeviceQueueCreateInfo){
        .sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
        .queueFamilyIndex = last->family,
        .queueCount = last->index + 1,
        .pQueuePriorities = priorities,
    };
}

static void get_queue(struct queue *queue)
{
    vkGetDeviceQueue(device.handle, queue->family, queue->index, &queue->handle);
}

void device_open(bool presents)
{
    struct request request;
    needs_fill_request(device.needs, &request);
    if (presents)
        request.extensions[request.extension_count++] = VK_KHR_SWAPCHAIN_EXTENSION_NAME;
    if (!(device.needs & (NEED_SECOND_QUEUE | WANT_SECOND_QUEUE | NEED_THREE_FAMILIES)))
        device.second_queue = device.queue;

    VkDeviceQueueCreateInfo queues[] = {describe_queues_up_to(&device.second_queue),
                                        describe_queues_up_to(&device.queue),
                                        describe_queues_up_to(&device.transfer_queue)};
    bool chained = request.version > VK_API_VERSION_1_0;
    VkDeviceCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
        .pNext = chained ? &request.features.core : NULL,
        .queueCreateInfoCount = device.second_queue.family == device.queue.family ? 1 : 2,
        .pQueueCreateInfos = queues,
        .enabledExtensionCount = request.extension_count,
        .ppEnabledExtensionNames = request.extensions,
        .pEnabledFeatures = chained ? NULL : &request.features.core.features,
    };
    if (device.needs & NEED_THREE_FAMILIES)
        info.queueCreateInfoCount = COUNT(queues);
    VkDeviceGroupDeviceCreateInfo group = {VK_STRUCTURE_TYPE_DEVICE_GROUP_DEVICE_CREATE_INFO,
                                           info.pNext, 1, &device.physical};
    if (device.needs & NEED_DEVICE_GROUP)
        info.pNext = &group;
    CHECK(vkCreateDevice(device.physical, &info, NULL, &device.handle));
    get_queue(&device.queue);
    get_queue(&device.second_queue);
    if (device.needs & NEED_THREE_FAMILIES)
        get_queue(&device.transfer_queue);

#define FROM_INSTANCE(name) device.name = (PFN_##name)vkGetInstanceProcAddr(device.instance, #name);
#define FROM_DEVICE(name) device.name = (PFN_##name)vkGetDeviceProcAddr(device.handle, #name);
    INSTANCE_FUNCTIONS(FROM_INSTANCE)
    DEVICE_FUNCTIONS(FROM_DEVICE)
}

void device_name(VkObjectType type, uint64_t object, const char *name)
{
    VkDebugUtilsObjectNameInfoEXT info = {
        .sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_OBJECT_NAME_INFO_EXT,
        .objectType = type,
        .objectHandle = object,
        .pObjectName = name,
    };
    CHECK(device.vkSetDebugUtilsObjectNameEXT(device.handle, &info));
}
