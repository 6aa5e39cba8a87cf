// Follows commands in the order in which they run, to say what each reads and writes.
#pragma once

#include "base/ranges.h"
#include "vulkan/descriptors.h"

enum access {
    ACCESS_READ,
    ACCESS_CHANGE,   // any change but those below; for an image, one of layout too
    ACCESS_COPY,     // written by a copy out of an image or a buffer
    ACCESS_DISPATCH, // open to a compute shader's writes
    ACCESS_QUERY,    // given the results of queries, which may differ from run to run
    ACCESS_COUNT,
};

enum {
    EXECUTION_SET_LIMIT = 32
};

struct bound_set {
    struct descriptors *descriptors;
    const uint32_t *offsets; // the dynamic ones
    bool is_pushed;
};

struct bind_point {
    struct object *pipeline;
    struct bound_set sets[EXECUTION_SET_LIMIT];
    bool has_changed; // since the last action
};

// The callbacks may be called many times for the same use. Zero all else to begin.
struct execution {
    // The range is in the buffer, and within its size.
    void (*use_buffer)(struct execution *execution, struct object *buffer, struct range range,
                       enum access access);
    // `view` is the one that a shader or a pass reaches it through, or NULL.
    void (*use_image)(struct execution *execution, struct object *image, struct object *view,
                      enum access access);
    // Optional. Called once for a set, before its contents are used.
    void (*use_set)(struct execution *execution, struct object *set);
    // Optional. Whether a descriptor still names something that exists.
    bool (*is_valid)(const struct descriptor *descriptor);
    // Sets are taken not to change while this stays the same. It is not 0.
    uint64_t visit;

    struct bind_point graphics, compute;
};

// The arguments must last until the command buffer that they are in has ended.
void execution_follow(struct execution *execution, enum command_id id, const void *arguments)
    __attribute__((nonnull));
void execution_release(struct execution *execution);

// What a draw or a dispatch uses; NULL for another command.
struct bind_point *execution_bind_point(struct execution *execution, enum command_id id);
// The buffer of a descriptor that has one, and its bytes there. Otherwise NULL.
struct object *execution_buffer(const struct bound_set *set,
                                const struct descriptor_binding *binding, uint32_t element,
                                struct range *range);
// The push that one by a template amounts to.
struct vkCmdPushDescriptorSetKHR
execution_plain_push(const struct vkCmdPushDescriptorSetWithTemplateKHR *given);

// For a follower that wants only the bindings, or only one kind of use.
void execution_ignore_buffer(struct execution *execution, struct object *buffer, struct range range,
                             enum access access);
void execution_ignore_image(struct execution *execution, struct object *image, struct object *view,
                            enum access access);
