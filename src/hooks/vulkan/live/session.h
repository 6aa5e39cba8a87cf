// What a device has under `drawscope run` or --hud, and no other does. With the lock, but where it
// says otherwise.
#pragma once

#include "hooks/vulkan/live/meter.h"
#include "hooks/vulkan/live/preview.h"

struct session {
    VkPhysicalDeviceFeatures features; // those for counting, which we have enabled
    bool has_imageless_framebuffers;
    VECTOR(VkSemaphore) spare_semaphores;
    size_t hidden_images; // that have the HUD on them
    struct preview preview;
    struct meter meter;
};

// Before the driver makes a device, without the lock. It adds the features for counting to our own
// copy of the call, which the program cannot tell. NULL if nobody is watching.
struct session *session_create(const struct driver *instance, struct vkCreateDevice *call,
                               struct arena *arena);
// Says what the device is. The surface may be NULL.
void session_describe(const struct driver *driver, const struct object *surface);
// With the program's own arguments, just before it destroys something of a device with a session.
void session_before_destroying(struct driver *driver, enum command_id id, const void *arguments);
