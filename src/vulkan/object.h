// A Vulkan object, as both the hooks and the replay know it.
//
// Arguments come in three forms, which differ in what stands where a handle would. The driver sees
// its own handles, and a capture holds ids. In between they are *linked*: each is the address of a
// `struct object`. All of this folder works on linked arguments.
#pragma once

#include "base/vector.h"
#include "shader/reflect.h"
#include "vulkan/commands.h"

struct object {
    uint64_t id;     // from 1, in order of creation, and never reused
    uint64_t handle; // the driver's
    enum kind kind;
    uint32_t references;
    struct object *device;

    // The call that made it, as if it had made nothing else. NULL if it was only fetched.
    void *creation;
    enum command_id created_by;
    const void *info; // that call's first structure
    struct arena arena;
    char *name;

    // Where a buffer or an image is bound.
    struct object *memory;
    uint64_t offset;

    VkImageLayout *layouts;          // of an image; see layouts.h
    struct descriptors *descriptors; // of a set
    reflect_bindings *written;       // of a pipeline; see pipeline.h
};

#define OBJECT(linked) ((struct object *)(uintptr_t)(linked))
// An object as a linked handle of a type, and as the driver's.
#define LINKED(type, object) ((type)(uintptr_t)(object))
#define HANDLE(type, object) ((type)(uintptr_t)(object)->handle)

// Returns its argument, which may be NULL. An object outlives the driver's while others hold it.
struct object *object_hold(struct object *object);
void object_drop(struct object *object);
// The hooks and the replay each define this. It is called when the last reference goes.
void object_free(struct object *object);

// The objects that a call of COMMAND_CREATES made, some of which may be NULL, or those that one of
// COMMAND_DESTROYS ends.
struct object *const *object_subjects(enum command_id id, const void *arguments, uint64_t *count);
// The first structure among a call's arguments, in any form.
const void *object_info(enum command_id id, const void *arguments);
// Keeps the creation of the call's `index`th subject, and holds the objects that it names.
void object_define(struct object *object, enum command_id id, const void *arguments,
                   uint32_t index);
// Lets go of all that it owns and holds.
void object_clear(struct object *object);

static inline uint64_t buffer_size(const struct object *buffer)
{
    return ((const VkBufferCreateInfo *)buffer->info)->size;
}

static inline const VkImageCreateInfo *image_info(const struct object *image)
{
    return image->info;
}

// NULL for no view.
static inline struct object *view_image(const struct object *view)
{
    return view ? OBJECT(((const VkImageViewCreateInfo *)view->info)->image) : NULL;
}
