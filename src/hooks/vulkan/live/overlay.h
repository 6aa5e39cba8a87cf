// The HUD on a swapchain's image. With the lock.
//
// It is copied there, so it needs no pipeline, and any queue will do. What it hides is kept, and
// put back before the image's next use, so that neither the program nor a capture ever sees it.
#pragma once

#include "hooks/vulkan/live/screen.h"

// Both record into an errand. `*layout` is the image's, and they may change it.
void overlay_draw(struct errand *errand, struct screen_image *image, VkImageLayout *layout);
// Does nothing unless the image has the HUD on it.
void overlay_lift(struct errand *errand, struct screen_image *image, VkImageLayout *layout);
// The HUD could not be drawn or lifted after all.
void overlay_forget(struct screen_image *image);
