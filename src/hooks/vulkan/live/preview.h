// A small picture of what a device presents. With the lock.
//
// The device copies out every nth row, and we take every nth texel of those once they have come.
// That needs no pipeline and no feature of the format, and nothing waits for it.
#pragma once

#include "hooks/vulkan/live/screen.h"

// A zeroed one is idle.
struct preview {
    struct stash rows;
    uint8_t *pixels;
    const struct screen *source; // of the rows that are on their way, or NULL
    struct errand_ticket ticket;
    bool is_wanted;

    // Of several windows, the largest is shown for as long as it is presented.
    const struct screen *favourite;
    unsigned presents_without_it;
};

// At each present of a screen that has a palette: whether its image is to be taken.
bool preview_wants(struct preview *preview, const struct screen *screen);
// `*layout` is the image's, and may change.
void preview_record(struct preview *preview, struct errand *errand,
                    const struct screen_image *image, VkImageLayout *layout);
// Sends the picture, if its rows have come.
void preview_collect(struct preview *preview);
// The same, but it waits for them.
void preview_finish(struct preview *preview);
// The screen is about to go, or its errand was never submitted.
void preview_forget(struct preview *preview, const struct screen *screen);
void preview_release(struct preview *preview, const struct driver *driver);
