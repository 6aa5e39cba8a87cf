// What lies below the layer, for one instance or one device.
#pragma once

#include <stdatomic.h>

#include "base/bytes.h"
#include "base/map.h"
#include "vulkan/object.h"
#include "vulkan/platform.h"

struct driver {
    union vulkan_functions call;
    void *_Atomic key; // the loader's table, which all its dispatchable handles point to
    struct driver *next;
    PFN_vkVoidFunction getter; // vkGetInstanceProcAddr or vkGetDeviceProcAddr
    // It serves another API, which is the one to capture, so the layer stands aside.
    bool is_passive;
    void *handle;

    // The rest is for a device, and needs the lock.
    VkPhysicalDevice physical;
    VkPhysicalDeviceProperties properties;
    VkPhysicalDeviceMemoryProperties memory;
    VkQueueFamilyProperties *families;
    struct bytes hidden_extensions;
    bool has_separate_layouts;
    bool keeps_addresses; // the driver can give a buffer the same address in a replay

    struct session *session;        // see live/session.h; it is set for good as the device is made
    struct map objects[KIND_COUNT]; // see tracked.h
    VECTOR(struct queue *) queues;

    size_t deferred;           // batches, in all its queues
    atomic_bool has_lost_work; // it refused a batch that the program cannot submit again
    bool may_stall;            // some work waits for something that we cannot see
    unsigned settled_in;       // the capture before which all its work is known to have ended
};

// That of any dispatchable handle. Needs no lock.
struct driver *driver_of(const void *handle);
// That of a command's first argument.
static inline struct driver *driver_for(const void *arguments)
{
    return driver_of(*(const void *const *)arguments);
}

// These need the lock. A driver's memory is used again, but never freed.
// Gives a queue or a command buffer of ours the loader's table. The loader's own callback for that,
// and its vkGetDeviceProcAddr, may take the lock that it holds while it calls us.
VkResult driver_adopt(VkDevice device, void *dispatchable);
PFN_vkVoidFunction driver_function(VkDevice device, const char *name);

struct driver *driver_create(void *handle, PFN_vkVoidFunction getter, bool of_device);
void driver_destroy(struct driver *driver);

// Calls down, and returns when it did so and when it was back, if a capture is running.
struct span {
    uint64_t start, end;
};
struct span driver_call(const struct driver *driver, enum command_id id, void *arguments);
