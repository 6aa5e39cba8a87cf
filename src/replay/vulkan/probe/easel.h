// The render pass in which probes draw. It is like the program's present subpass, whose input
// attachments it has, but draws to images of our own: *marks* (see marker.h), a colour, and depth
// and stencil.
#pragma once

#include "replay/probe.h"
#include "replay/vulkan/attachments.h"

enum sheet {
    SHEET_MARKS,
    SHEET_COLORS,
    SHEET_DEPTH,
    SHEET_COUNT,
};

// Of marks that add up.
#define EASEL_SUM_FORMAT VK_FORMAT_R32_SFLOAT

struct easel {
    struct attachments program;
    VkRect2D region; // cut to what can be drawn to, so it may be empty
    uint32_t layer;
    VkSampleCountFlagBits samples;
    // It takes fragments one by one. Otherwise marks add up, and depth and stencil are copies.
    bool picks;
    float bias_scale; // makes up for a depth format that is finer than the program's

    struct object *device, *pass, *framebuffer;
    struct object *views[SHEET_COUNT]; // NULL for one that it does without
};

// For the draw that the replay stands before. The question's region has been filled in.
void easel_init(struct replay *replay, struct easel *easel, const struct probe_question *question);
bool easel_is_empty(const struct easel *easel);

// These two record the pass, and the second runs it and waits.
bool easel_begin(struct replay *replay, const struct easel *easel, bool keeps_marks);
bool easel_end(struct replay *replay, const struct easel *easel);

// The region of a sheet as floats: each sample's picture after the last, with all the channels
// that the sheet has. The caller frees it. NULL on failure.
float *easel_read(struct replay *replay, const struct easel *easel, enum sheet sheet,
                  VkImageAspectFlagBits aspect);

VkRect2D easel_overlap(VkRect2D a, VkRect2D b);
