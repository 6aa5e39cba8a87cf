// Making the driver's objects from their definitions, and calls with the driver's handles.
#pragma once

#include "replay/vulkan/device.h"

// Has the driver make an object, with its contents, unless it has already. Accepts NULL.
bool make_object(struct replay *replay, struct object *object);
// A render pass that is changed in some ways, made if need be. Null on failure.
VkRenderPass make_pass(struct replay *replay, struct object *pass, unsigned variant);
// Destroys the driver's object, which nothing may be using.
void make_undo(struct entity *entity);

// A copy of linked arguments for the driver, in the scratch arena, with every object made. It is
// changed to suit our one queue and our own images, and as `variant` says. NULL on failure.
void *make_real(struct replay *replay, const struct shape *shape, const void *linked,
                unsigned variant);
// What an image is really in when the program's was in this layout.
VkImageLayout make_layout(VkImageLayout layout);
// Calls the driver. Arguments are real.
bool make_call(struct replay *replay, const struct device *device, enum command_id id,
               void *arguments);
// Both of those, on the present device.
bool make_command(struct replay *replay, enum command_id id, const void *linked);
// Only the driver's object itself, with no memory or contents. 0 on failure.
uint64_t make_handle(struct replay *replay, struct object *object, unsigned variant);
