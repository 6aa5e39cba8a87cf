#pragma once

#include "device.h"

VkCommandPool commands_create_pool(const struct queue *queue);
VkCommandBuffer commands_allocate(VkCommandPool pool, VkCommandBufferLevel level);
void commands_begin(VkCommandBuffer commands, VkCommandBufferUsageFlags usage);

/* For a secondary inside the first subpass of `pass`. */
void commands_begin_inside(VkCommandBuffer commands, VkRenderPass pass);

/* For set-up: the second call submits what was recorded, waits for it and frees it. */
VkCommandBuffer commands_begin_once(void);
void commands_finish_once(VkCommandBuffer commands);

/* Orders all work and memory before it against all after it, the host's included. */
void commands_barrier(VkCommandBuffer commands);

/* Needs NEED_DEBUG_UTILS. */
void commands_begin_label(VkCommandBuffer commands, const char *name);
void commands_end_label(VkCommandBuffer commands);
