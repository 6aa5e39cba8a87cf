// The buffers and images that a command names in its own arguments, but for vertices and indices.
#pragma once

#include "vulkan/execution.h"

// Reports each to the execution's callbacks.
void operands_use(struct execution *execution, enum command_id id, const void *arguments);
// So many bytes of a buffer, cut to its size. VK_WHOLE_SIZE means all from there on.
struct range operands_range(const struct object *buffer, uint64_t offset, uint64_t size);

// How many numbers each query of a pool yields.
uint32_t operands_query_values(const struct object *pool);
// The bytes of its buffer that a copy of results writes to.
struct range operands_query_results(const struct vkCmdCopyQueryPoolResults *given);

// Where an indirect draw or dispatch finds its arguments.
struct indirection {
    struct object *buffer, *count_buffer; // the second may be NULL
    uint64_t offset, count_offset;
    uint32_t count, stride; // with a count buffer, the most that there can be
    uint32_t size;          // of one command's arguments
};

// False for a command that is not indirect.
bool operands_indirection(enum command_id id, const void *arguments, struct indirection *found);
struct range indirection_range(const struct indirection *indirection);
