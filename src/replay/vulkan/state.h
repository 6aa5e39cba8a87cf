// All that the Vulkan replay holds.
//
// A capture is read once into objects and steps. The calls that make and bind objects are only
// definitions: the driver's object is made when a step first needs it, and then kept from one
// replay to the next. All of a device's commands run on one queue, secondaries inlined, in the
// order of the capture, so fences, semaphores and events are not replayed.
#pragma once

#include "base/map.h"
#include "replay/doubt.h"
#include "replay/replay.h"
#include "vulkan/execution.h"
#include "vulkan/layouts.h"

// Ways to change a render pass so that it can be left and entered again.
enum pass_variant {
    PASS_KEEPS = 1 << 0,      // it stores every attachment
    PASS_RESUMES = 1 << 1,    // it loads every attachment, from where the last instance left it
    PASS_UNRESOLVED = 1 << 2, // it resolves nothing
    PASS_VARIANTS = 1 << 3,
};

struct entity {
    struct object object;
    uint64_t created_at, deleted_at; // as in `struct replay_resource`
    struct device *device;           // of a device

    // The prologue's calls that fill a memory or an image.
    VECTOR(const struct call *) contents;
    const VkImageLayout *first_layouts; // of an image that the frames use
    size_t first_layout_count;
    bool is_shared;                // an image that lies among other resources
    bool is_dirty;                 // it has changed since it was last put back
    bool is_read_beyond_fragments; // a survey saw another stage sample it

    VkMemoryPropertyFlags properties;  // of a memory, in the program
    VECTOR(struct entity *) resources; // bound to a memory
    uint64_t reach;                    // see `contents_index`
    range_set saved, changed;          // of a memory
    range_set missed; // of a buffer: what its memory holds there was read after it had gone
    uint32_t types;   // the bit of a memory's type, or before that those that it may have
    void *host_pages; // that a memory was imported from
    VkDeviceMemory own_memory; // of a resource that does not lie where it did
    struct slab *slab;         // of an image that has neither; see slabs.h
    uint64_t bytes;            // that a memory or an own memory takes
    // A buffer's device address, or that of a memory's first byte, and the driver's token for it.
    uint64_t address, token;
    bool has_moved; // from that address

    VkDescriptorPool pool;                // of a set
    VkRenderPass variants[PASS_VARIANTS]; // of a render pass
    struct query *queries;                // of a query pool
};

#define ENTITY(linked) ((struct entity *)(uintptr_t)(linked))

static inline bool entity_is_alive(const struct entity *entity, uint64_t event)
{
    return entity->created_at <= event && (!entity->deleted_at || event < entity->deleted_at);
}

struct step {
    const struct call *call;
    enum command_id id;
    const void *arguments; // linked; NULL for a call with bulk data, which is decoded when needed
    uint64_t event;        // its own, or for a hidden call the one before it
    bool is_ahead;         // it stands before the batch that its call comes after
    bool is_added;         // by an edit; its call is a hidden one with no arguments
    bool is_skipped;       // by an edit
};

typedef VECTOR(struct step) step_list;

// Two pipelines that have each other's definitions.
struct exchange {
    struct object *pipeline, *other;
};

// A part of an image, to be looked at.
struct target {
    struct object *image;
    VkImageAspectFlags aspects; // the first that the image has is meant
    uint32_t level, layer;
};

enum pace {
    PACE_FAITHFUL,  // render passes are the program's own
    PACE_STOPPABLE, // they keep all that they draw, so the replay may stop inside one
    PACE_STEPWISE,  // each action is submitted and awaited alone
};

// Lets a request do something around each action. Each is optional, and false fails the replay.
struct observer {
    // Before anything is recorded for it. It may stop the command buffer and take it up again.
    bool (*prepare)(struct replay *replay, size_t row, const struct step *step);
    // In the command buffer. Between them is the action, and at a stepwise pace its state.
    bool (*before)(struct replay *replay, size_t row, const struct step *step);
    bool (*after)(struct replay *replay, size_t row, const struct step *step);
};

struct replay {
    struct capture *capture;
    struct replay_progress *progress;
    struct error *error; // of the request in hand

    bool is_elsewhere;            // the device is not of the captured name
    struct arena arena, scratch;  // the second is reset at each step
    bool has_decoded;             // since it was
    enum command_id *command_ids; // by the capture's signature
    struct map entities;          // by id
    step_list steps;
    struct doubts doubts;
    struct merged_cursor *merged_cursor; // see pipeline/merged.c
    VECTOR(struct entity *) addressed;   // buffers
    VECTOR(struct entity *) made;        // those that the driver has, oldest first
    uint64_t retired_bytes; // of objects that the program has destroyed and we have not
    bool has_released;      // some of those, or failed to make one, since the last reset

    struct {
        struct arena arena;
        VECTOR(struct entity *) entities;
        struct map memos;
    } inventions; // see invent.h
    struct {
        bool has_any, has_settled;
        VECTOR(struct exchange) exchanges;
    } edited; // see edit/edit.h

    // The replay in progress.
    enum pace pace;
    struct device *device;
    uint32_t family; // of the program's queue
    uint64_t event, last_action;
    struct execution execution;
    struct scope *scope;
    struct target target;
    uint64_t targeted_at;       // the last dispatch that set it
    bool has_reached_addresses; // in this batch
    bool has_failed;            // in a callback of the execution
    const struct step *step;
    const struct object *making; // while the driver makes it
    size_t steps_run;
    bool can_go_on;     // it stands where a seek left it
    size_t row;         // of the next action
    uint64_t waited_ns; // for the program's commands to run, ever
    struct replay_verification *verification;
    struct observer *observer;

    replay_rows rows;
    uint32_t experiment, made_experiment; // the second is what the driver's objects were made for
    enum pinning pinning;
    struct map pins; // bytes, by the event that copies them
    bool has_pins, has_surveyed;
};

// Sets the error for a Vulkan call that failed. Returns whether it worked.
bool replay_check(struct replay *replay, VkResult result, const char *doing);
