// A queue of the program's, which we use too. With the lock, but where it says otherwise.
#pragma once

#include "hooks/vulkan/tracked.h"
#include "vulkan/texels/transfer.h"

struct queue {
    struct driver *driver;
    struct object *device;
    VkQueue handle;
    uint32_t family;
    // Held around each use of the handle. It is taken after the hooks' lock, and may outlast it.
    pthread_mutex_t lock;
    VECTOR(struct deferred *) deferred; // see submit.h
    struct transfer *transfer;
    VkFence fence;
    VECTOR(struct errand *) errands; // see live/errand.h

    VECTOR(char *) labels; // that are open
    uint64_t labels_too_deep;
    uint32_t context;
    unsigned context_in;
};

// Signalled when a deferred batch has been submitted.
extern pthread_cond_t queue_progress;

struct queue *queue_create(const struct object *object, uint32_t family);
void queue_destroy(struct queue *queue);
// Destroys what we made on a device.
void queue_release_all(struct driver *driver);

// Calls down with the queue, or all of the device's, to ourselves. Without the lock.
struct span queue_call(enum command_id id, void *arguments);

// Its number in the capture, or 0 if none is running.
uint32_t queue_context(struct queue *queue);
void queue_push_label(struct queue *queue, const VkDebugUtilsLabelEXT *label);
void queue_pop_label(struct queue *queue);

// Whether work may be under way that waits for the program, whose threads may hold a queue's lock
// until it ends.
bool queue_may_be_blocked(const struct driver *driver);
// Takes the queue's lock, having waited for all that was submitted to the device before the
// capture. Returns what to read with; or NULL, having made the capture incomplete, if that work may
// never end. The lock is held either way.
struct transfer *queue_enter(struct queue *queue);
// Waits for the queue, whose lock is held. False, and the capture incomplete, if it may never end.
bool queue_finish(struct queue *queue);
void queue_leave(struct queue *queue);
// While one queue has been entered, gives what to read with on another, or on the same.
struct transfer *queue_borrow(const struct queue *entered, struct queue *queue);
void queue_give_back(const struct queue *entered, struct queue *queue);
// One of that family, and this one if it will do or there is no other.
struct queue *queue_in_family(struct queue *queue, uint32_t family);
// One that can read any image, or NULL.
struct queue *queue_for_graphics(const struct driver *driver);
