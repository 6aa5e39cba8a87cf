#pragma once

/*
 * Rules that a discrete device relies on and the validation layer does not check. To copy an image
 * or change its layout ends the program if another queue family has it, if it has been released and
 * not acquired, if it is on show, or if another image has taken its memory over. Only barriers and
 * copies to or from buffers are seen, and a level changes hands as a whole. Other devices keep no
 * account of images.
 */

#include "next.h"

bool images_is_linear(VkImage image);
void images_bind(VkImage image, VkDeviceMemory memory, VkDeviceSize offset);
void images_run(VkCommandBuffer commands, uint32_t family);
void images_present(const VkPresentInfoKHR *info);
