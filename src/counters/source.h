// How a source of counters plugs in. A *source* is one mechanism of one driver, and lasts as long
// as its context. A *meter* is a source's driver objects for one set of its counters. A *stretch*
// is what a meter measures once: a sample, or the part of one that lies between its inner samples.
//
// The core checks every argument and the order of calls, schedules, nests, polls and recycles. In
// GL it calls a source only while the context is current and no display list is being compiled.
// A source fails with `status_fail` (status.h), and must raise no GL error. Direct3D, whose
// samples all go to the immediate context, is to the core as GL is.
#pragma once

#include <drawscope/counters.h>

#include "counters/catalogue.h"
#include "counters/status.h"

struct source_device;
// NULL if it has nothing to say on this device, not even a reason.
typedef struct source *source_open(const struct source_device *device);

// It lasts as long as the sources, but for `vulkan.device_info`.
struct source_device {
    // Ends with NULL. Stretches begin in this order, and end in the opposite one.
    source_open *const *sources;
    bool is_vulkan;
    char renderer[256]; // GL_RENDERER, or deviceName
    // A function of GL, or of the Vulkan device or else its instance.
    void *(*get_function)(const struct source_device *device, const char *name);
    // Whether the GL context has it, or the Vulkan device was made with it. Only while opening.
    bool (*has_extension)(const struct source_device *device, const char *name);
    struct {
        bool is_es;
        unsigned version; // 45 for 4.5
    } gl;
    struct drawscope_vulkan_setup vulkan; // `get_instance_function` is never NULL
};

// The `id` of a counter that is not in COUNTERS.
#define SOURCE_OWN_COUNTER COUNTER_COUNT

struct source_counter {
    // Of several sources that offer one of COUNTERS, the first that has it available gives it. If
    // none has, their reasons are joined.
    enum counter_id id;
    // `available` and `reason` always count. A NULL string means the table's for one of COUNTERS,
    // and otherwise "". A name that is taken already gets a number after it.
    struct drawscope_counter description;
};

// It outlasts its meters, and those that do the same part of a plan are given the same one.
struct meter_setup {
    const uint32_t *counters; // places in the source's own list, rising
    uint32_t counter_count;
    uint32_t passes; // 1, unless the source has `pass_count`
    // Every stretch's number is below this. In GL it may be millions: make objects on demand.
    uint32_t stretches;
    bool is_live; // nothing may wait, and `read` may give NaN for a frame that was not measured
};

struct stretch {
    // Small, with gaps, in no order, and the same in each of a meter's passes. The stretch owns
    // `views` numbers from this one on, as a query in a multiview render pass needs.
    uint32_t number, views;
    void *commands;    // the VkCommandBuffer; NULL in GL and for `read`
    bool is_secondary; // if the program has said so
};

// A source's own meter starts with this, which the core fills in.
struct meter {
    struct source *source;
};

// Those marked optional may be NULL. The context is locked around all but `begin` and `end`, which
// in Vulkan run on many threads at once for different stretches.
struct source_functions {
    // Optional: the driver's own count of passes for these counters (places in the source's list).
    // One meter then takes that many passes, and is read after the last.
    uint32_t (*pass_count)(struct source *source, const uint32_t *counters, uint32_t count);
    // Optional, where not all the counters fit in one meter: deals them out to the fewest, by
    // giving each its meter's number, and returns how many there are. No meter may be empty.
    uint32_t (*split)(struct source *source, const uint32_t *counters, uint32_t count,
                      uint32_t *meters);
    // Optional: a session or live mode is starting, and the program has recorded none of it yet.
    enum drawscope_status (*prepare)(struct source *source);

    // A meter serves session after session. It is destroyed only when its work has run.
    enum drawscope_status (*create)(struct source *source, const struct meter_setup *setup,
                                    struct meter **meter);
    // Optional. `pass` counts this meter's own. Pass 0 starts a new use, and the last one may not
    // have been read or have ended its passes. Both are outside a render pass.
    enum drawscope_status (*pass_begin)(struct meter *meter, uint32_t pass, void *commands);
    void (*pass_end)(struct meter *meter, uint32_t pass, void *commands);
    // Optional: for drawscope_pass_submit_info. Only an exclusive source may have one.
    const void *(*submit_info)(struct meter *meter, uint32_t pass);

    // A `begin` that fails leaves nothing open. An `end` closes the stretch whatever it returns,
    // and its failure spoils the session. In Vulkan, a session that is given up gets no `end`.
    enum drawscope_status (*begin)(struct meter *meter, const struct stretch *stretch);
    enum drawscope_status (*end)(struct meter *meter, const struct stretch *stretch);

    // Polls, and never waits: DRAWSCOPE_NOT_READY, or a value for each of the meter's counters,
    // summed over the views. A stretch is read until it has come once, and only after its session
    // has ended. In Vulkan every pass has run by then, so results are never an earlier use's. In
    // GL no query buffer is bound.
    enum drawscope_status (*read)(struct meter *meter, const struct stretch *stretch,
                                  double *values);
    // Optional: the session has been read or given up. Its commands may still be pending.
    void (*release)(struct meter *meter);
    // GL only, optional: the context is gone or not current, so that `destroy` and `close` must
    // free memory and call no GL.
    void (*orphan)(struct source *source);
    void (*destroy)(struct meter *meter);
    // Optional, for a source that holds more than its own block, which it must then free too.
    void (*close)(struct source *source);
};

// A source's own structure starts with this.
struct source {
    const struct source_functions *functions;
    const char *name; // for messages, such as "GL_AMD_performance_monitor"
    const struct source_counter *counters;
    uint32_t counter_count;

    struct drawscope_interface interface; // its name is NULL unless it is one of the hardware's

    bool exclusive;      // it shares no pass with another source that is exclusive
    bool resets_on_host; // so a meter whose work may be pending cannot be used again

    // Its stretches may be open at once, as pairs of timestamps may. Otherwise one is open at a
    // time in each command buffer, and the core nests samples by adding up stretches, or by a pass
    // for each depth where a counter has a weight and so does not add up.
    bool overlaps;
    // GL only: `begin` and `end` ask the driver nothing, so the core does not either, which would
    // make a threaded driver wait for its thread.
    bool asks_nothing;
    // GL only, and it must overlap: each end of a stretch waits for the driver, so a live frame
    // gives it only a few of its samples.
    bool waits;
};

extern source_open *const gl_sources[];
extern source_open *const vulkan_sources[];
