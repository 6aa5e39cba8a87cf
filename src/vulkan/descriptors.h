// What a descriptor set holds, which Vulkan cannot be asked.
#pragma once

#include "vulkan/descriptor_type.h"
#include "vulkan/object.h"

struct descriptor {
    struct object *resource; // a buffer, a buffer view or an image view
    struct object *sampler;
    uint64_t offset, range; // for four bytes of an inline block, `offset` has them
    VkImageLayout layout;
    bool is_set;
    unsigned sent_in; // the hooks' own; 0 after each write
};

struct descriptor_binding {
    uint32_t number, count;
    VkDescriptorType type;
    const VkSampler *fixed_samplers; // linked; NULL if the layout fixes none
    uint32_t first_dynamic;          // how many of the set's dynamic offsets come before its own
    struct descriptor *slots;
};

struct descriptors {
    VECTOR(struct descriptor_binding) bindings; // by number, and none is empty
    // Those of all the bindings end to end, so that a write can spill from one into the next.
    struct descriptor *slots;
    size_t count;
    uint32_t dynamic_count;
    uint64_t visited_in; // see execution.h
};

enum {
    DESCRIPTOR_LIMIT = 1 << 24 // in one set
};

// An empty set of a layout, which may be NULL. NULL if it is past the limit.
struct descriptors *descriptors_create(const struct object *layout, uint32_t variable_count);
void descriptors_destroy(struct descriptors *descriptors);
// Those of a set object, made when they are first asked for. NULL for no set.
struct descriptors *descriptors_of(struct object *set);
// The layout of one of a pipeline layout's sets, or NULL.
const struct object *descriptors_layout(const struct object *pipeline_layout, uint32_t set);

// Whether they have the same bindings.
bool descriptors_are_alike(const struct descriptors *a, const struct descriptors *b);
// NULL if there is none.
const struct descriptor_binding *descriptors_find(const struct descriptors *descriptors,
                                                  uint32_t binding);
// What would fall outside the set is left out. The sets may be NULL.
void descriptors_write(struct descriptors *descriptors, const VkWriteDescriptorSet *write);
void descriptors_copy(struct descriptors *to, const struct descriptors *from,
                      const VkCopyDescriptorSet *copy);
// A write, with no set, that gives these slots of a binding what they hold.
VkWriteDescriptorSet descriptors_to_write(const struct descriptor_binding *binding, uint32_t first,
                                          uint32_t count, struct arena *arena);
