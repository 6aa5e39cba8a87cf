// A device of the replay, with its one queue and the commands that are being recorded for it.
#pragma once

#include "replay/vulkan/tiny.h"
#include "vulkan/result.h"

struct device {
    union vulkan_functions call;
    VkDevice handle;
    const VkDeviceCreateInfo *info; // that it was made with
    struct arena arena;
    const void *submit_chain; // the counters' own
    VkQueue queue;
    VkCommandPool pool;
    VkCommandBuffer commands, aside;
    bool is_recording;
    uint64_t first_event; // of the commands that are being recorded, or were last
    uint64_t actions;     // among the commands
    struct transfer *transfer;
    bool has_separate_layouts;
    bool packs_images; // see slabs.h
    VECTOR(struct slab *) slabs;
    VkBuffer counters; // see feedback.c
    VkDeviceMemory counter_memory;
    VkShaderModule plain_module; // see experiment.c
    tiny_images tiny;
};

// The one for a captured device, made if need be. NULL on failure.
struct device *device_of(struct replay *replay, struct object *captured);
void device_destroy(struct device *device);

// Begins `commands` if need be, behind all that ran before.
bool device_record(struct replay *replay, struct device *device);
void device_barrier(const struct device *device, VkCommandBuffer commands);
// Runs the pending transfers and then `commands`, and waits. No render pass may be open.
bool device_flush(struct replay *replay, struct device *device);
// Forgets what has been recorded.
void device_abandon(struct device *device);

// For work that must be done now, whatever `commands` is in the middle of: record it into `aside`
// between these two.
bool device_begin_aside(struct replay *replay, struct device *device);
bool device_end_aside(struct replay *replay, struct device *device);
