// The usage that lets us read the program's buffers and images.
#pragma once

#include "hooks/vulkan/tracked.h"

// Whether to add it in a call of COMMAND_WIDENED: not where the driver would refuse, nor to a view
// of an image that lacks it. Without the lock.
bool usage_may_widen(const struct driver *driver, enum command_id id, const void *arguments);
// A copier's `convert` that adds it.
uint64_t usage_widen(struct copier *copier, const struct member *member, uint64_t value);
// For an image or a swapchain that this thread has just made: notes whether it got it.
void usage_note(struct tracked *made);
// On a device with a session: changes our widened copy of what is to be made, so that a swapchain's
// images can be copied to.
void usage_prepare_for_hud(const struct driver *driver, enum command_id id, void *info,
                           struct arena *arena);
