// What the core needs of a graphics API, beside its sources of counters.
#pragma once

#include "counters/source.h"

enum obstacle {
    OBSTACLE_NONE,
    OBSTACLE_NOT_CURRENT,
    OBSTACLE_DISPLAY_LIST,
};

// How hard to look for a change of GL context, where the driver has no cheap and sure test. Asking
// the window system costs a system call.
enum scrutiny {
    SCRUTINY_THREAD,
    SCRUTINY_DRIVER,
    SCRUTINY_WINDOW_SYSTEM,
};

// Tells, with no call to the driver, whether the GPU has got to the end of a pass.
struct receipt;
struct platform;

// All but `destroy` are NULL in the API that has no use for them.
struct platform_functions {
    // GL: what keeps this thread from calling the driver.
    enum obstacle (*obstacle)(struct platform *platform, enum scrutiny scrutiny);
    // GL and Direct3D: the first sends the work off, and the second waits until it has been done.
    void (*flush)(struct platform *platform);
    enum drawscope_status (*finish)(struct platform *platform);
    // GL: these go around the sources' `read`.
    void (*reading_begin)(struct platform *platform);
    void (*reading_end)(struct platform *platform);

    // Vulkan: a receipt has a place for each pass, in which the GPU writes a ticket.
    enum drawscope_status (*receipt_create)(struct platform *platform, uint32_t passes,
                                            struct receipt **receipt);
    void (*receipt_destroy)(struct platform *platform, struct receipt *receipt);
    bool (*receipt_shows)(const struct receipt *receipt, uint32_t pass, uint32_t ticket);
    // Vulkan: these go around the sources' `pass_end`.
    void (*pass_drain)(struct platform *platform, struct receipt *receipt, uint32_t pass,
                       void *commands);
    void (*pass_sign)(struct platform *platform, struct receipt *receipt, uint32_t pass,
                      uint32_t ticket, void *commands);

    void (*destroy)(struct platform *platform);
};

// An API's own structure starts with this.
struct platform {
    struct source_device device;
    const struct platform_functions *functions;
    bool guards_samples; // GL: each sample looks for obstacles, and for the program's queries
    // GL and Direct3D. A driver that draws on the CPU has no timestamps that can be trusted.
    bool is_software, has_timestamps;
};

// GPUTime where the platform has no timestamps.
source_open finish_open;

static inline enum obstacle platform_obstacle(struct platform *platform, enum scrutiny scrutiny)
{
    return platform->functions->obstacle ? platform->functions->obstacle(platform, scrutiny)
                                         : OBSTACLE_NONE;
}

static inline enum drawscope_status obstacle_status(enum obstacle obstacle)
{
    if (obstacle == OBSTACLE_NONE)
        return DRAWSCOPE_OK;
    if (obstacle == OBSTACLE_NOT_CURRENT)
        return status_fail(DRAWSCOPE_NOT_CURRENT,
                           "The GL context that the counters belong to is not current on this "
                           "thread.");
    return status_fail(DRAWSCOPE_OUT_OF_ORDER,
                       "A display list is being compiled, and our queries would be stored in it. "
                       "Call glEndList first.");
}

static inline enum drawscope_status platform_check(struct platform *platform,
                                                   enum scrutiny scrutiny)
{
    return obstacle_status(platform_obstacle(platform, scrutiny));
}
