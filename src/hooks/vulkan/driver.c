#include "hooks/vulkan/driver.h"

#include <string.h>

#include "base/clock.h"
#include "hooks/vulkan/capture.h"

static struct driver *_Atomic drivers;

static struct driver *find(const void *key)
{
    struct driver *driver = drivers;
    while (driver && driver->key != key)
        driver = driver->next;
    return driver;
}

struct driver *driver_of(const void *handle)
{
    return find(*(void *const *)handle);
}

VkResult driver_adopt(VkDevice device, void *dispatchable)
{
    *(void **)dispatchable = *(void **)device;
    return VK_SUCCESS;
}

PFN_vkVoidFunction driver_function(VkDevice device, const char *name)
{
    enum command_id id = command_named(name);
    return id == COMMAND_COUNT ? NULL : driver_of(device)->call.entries[id];
}

struct driver *driver_create(void *handle, PFN_vkVoidFunction getter, bool of_device)
{
    struct driver *driver = find(NULL);
    if (!driver) {
        driver = memory_allocate(sizeof(*driver));
        driver->next = drivers;
        drivers = driver;
    }
    command_load(&driver->call, handle, getter, of_device);
    driver->getter = getter;
    driver->handle = handle;
    driver->key = *(void **)handle;
    return driver;
}

void driver_destroy(struct driver *driver)
{
    driver->key = NULL;
    free(driver->families);
    bytes_release(&driver->hidden_extensions);
    VECTOR_RELEASE(&driver->queues);
    ARRAY_EACH(objects, driver->objects)
        map_release(objects);
    // Other threads may be walking past it.
    memset(&driver->getter, 0, sizeof(*driver) - offsetof(struct driver, getter));
}

struct span driver_call(const struct driver *driver, enum command_id id, void *arguments)
{
    uint64_t start = capture_epoch() ? clock_now() : 0;
    command_table[id].call(driver->call.entries[id], arguments);
    return (struct span){start, start ? clock_now() : 0};
}
