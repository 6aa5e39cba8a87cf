// Device memory: what is bound to it, where it is mapped, and its bytes in the capture.
//
// Bytes are saved just before the first batch that uses them. Where the host may write, we keep a
// shadow of them, and compare it before each later batch. With the lock.
#pragma once

#include "hooks/vulkan/tracked.h"
#include "vulkan/ranges.h"
#include "vulkan/texels/transfer.h"

struct memory *memory_create(struct object *object);
void memory_destroy(struct memory *memory);
// At the end of a capture.
void memory_forget_all(void);

// The resources and the memory may be NULL. No data means that it is unmapped.
void memory_bind(struct tracked *resource, struct object *memory, uint64_t offset);
void memory_unbind(struct tracked *resource);
void memory_map(struct tracked *memory, void *data, uint64_t offset, uint64_t size);
void memory_describe_binding(struct object *resource);

bool memory_is_host_visible(const struct object *memory);
// Whether the host may have written to it during the capture.
bool memory_is_exposed(const struct object *memory);
// Each other buffer or image that has some of the same bytes, and then NULL. `place` starts at 0.
const struct tracked *memory_next_alias(const struct object *resource, size_t *place);
// Copies bytes of host-visible memory as the host sees them. False if the program has mapped it
// elsewhere.
bool memory_peek(const struct object *memory, struct range range, void *out);

// A range of a buffer, as one of its memory.
static inline struct range memory_range(const struct object *buffer, struct range range)
{
    return (struct range){buffer->offset + range.start, buffer->offset + range.end};
}

// These take ranges of a buffer. A failure to read makes the capture incomplete.
bool memory_read(struct object *buffer, struct range range, struct transfer *transfer, void *out);
void memory_before_use(struct object *buffer, struct range range, struct transfer *transfer);
// Gives a replay the bytes as they are now.
void memory_send(struct object *buffer, struct range range, struct transfer *transfer);
// The device may have written there. Adds the stretches of the memory that did change, or may have.
void memory_after_change(struct object *buffer, struct range range, struct transfer *transfer,
                         range_set *changes);
