// The program's objects, by their handles. Handles pass through the layer as they are.
// All but the lock's own functions need the lock.
#pragma once

#include <pthread.h>

#include "base/map.h"
#include "hooks/live/key.h"
#include "hooks/vulkan/driver.h"
#include "vulkan/layouts.h"

struct tracked {
    struct object object;
    struct driver *driver; // of the device that it is or belongs to, or NULL
    bool is_destroyed;
    bool is_unreadable;    // of an image or a swapchain: the driver would not let it be copied from
    bool is_made_writable; // of a swapchain: we have added copies to its usage, for the HUD
    uint32_t twins;        // a driver may give one handle to equal objects
    // It ends with its owner: a pool, a swapchain, a device or an instance.
    struct tracked *owner, *first_child, *next, *previous;
    unsigned described_in, saved_in; // captures
    union {
        struct recorder *recorder;
        struct queue *queue;
        struct memory *memory;
        struct {
            bool is_timeline;
            bool is_shared;    // it may be signalled unseen
            uint64_t signals;  // that the program has submitted, if it is binary
            uint64_t promised; // the highest value that the driver has been told to signal
        } semaphore;
        struct {
            uint64_t size;         // of its memory
            size_t place;          // in its memory's list
            uint64_t *hashes;      // of each part of an image that the host may write
            uint64_t address;      // of a buffer, once the program has asked for it
            uint64_t discarded_at; // orders the images by when each last left an undefined layout
            uint32_t outside; // the family that stands for another process or API that has it, or 0
            struct queue **owners; // that last changed the layout of each part of an image
            VECTOR(struct layout_change)
            releases; // to another family, which has yet to acquire them
        } resource;
        struct {
            VECTOR(struct object *) images;
            struct screen *screen; // see live/screen.h
        } chain;
        struct {
            struct key_window window;
            struct key_watch *key_watch;
        } surface;
    };
};

#define TRACKED(linked) ((struct tracked *)(uintptr_t)(linked))

// One lock guards the stream and all that we track. It is never held while the driver waits for
// something that the program has yet to do.
void tracked_lock(void);
// False if any thread has it, this one included.
bool tracked_try_lock(void);
void tracked_unlock(void);
// Lets go of the lock until the condition is signalled.
void tracked_await(pthread_cond_t *condition);
// In the child of a fork.
void tracked_renew_lock(void);

// NULL if there is none. Two devices may give the same handle, so one that is not dispatchable is
// looked for among the objects of a device. For any other, the driver may be NULL.
struct tracked *tracked_find(const struct driver *driver, enum kind kind, uint64_t handle);
#define TRACKED_FIND(driver, kind, handle) \
    tracked_find(driver, KIND_##kind, (uint64_t)(uintptr_t)(handle))
struct tracked *tracked_find_typed(const struct driver *driver, VkObjectType type, uint64_t handle);
// Those that are alive, by handle.
const struct map *tracked_all(const struct driver *driver, enum kind kind);

// A linked copy of a call that has returned, which borrows from it. Unknown handles become NULL,
// and the objects that the call made or fetched are tracked from here on. `recorder` is the command
// buffer that it was recorded in, or NULL.
void *tracked_link(enum command_id id, const void *arguments, const struct recorder *recorder,
                   struct arena *arena);
void tracked_adopt(struct tracked *owner, struct tracked *child);
// The driver's object is gone, and so are its children. Accepts NULL.
void tracked_end(struct tracked *tracked);
void tracked_end_children(struct tracked *tracked);

static inline bool tracked_is_alive(const struct object *object)
{
    return object && !TRACKED(object)->is_destroyed;
}

static inline struct driver *tracked_driver(const struct object *object)
{
    return TRACKED(object)->driver;
}
