#pragma once

/* A compute shader that sets one colour of a `struct palette`. */

#include "draw.h"

#define PAINTED_USAGE (VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT)

struct material painter_create(VkBuffer buffer, VkDeviceSize offset);

/* Writes `pattern_color(seed)`, between two barriers. */
void painter_paint(VkCommandBuffer commands, const struct material *painter, int index, int seed);
