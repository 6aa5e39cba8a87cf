#include "hooks/vulkan/bystanders.h"

enum {
    COUNT_LIMIT = 32,
    BYTES_LIMIT = 256 << 10,
};

static struct map buffers;
static uint64_t bytes;

void bystanders_offer(struct object *buffer)
{
    if (buffers.count == COUNT_LIMIT || buffer_size(buffer) > BYTES_LIMIT - bytes)
        return;
    bytes += buffer_size(buffer);
    map_set(&buffers, buffer->id, buffer);
}

void bystanders_forget(const struct object *resource)
{
    if (map_remove(&buffers, resource->id))
        bytes -= buffer_size(resource);
}

void bystanders_forget_all(void)
{
    map_release(&buffers);
    bytes = 0;
}

const struct map *bystanders(void)
{
    return &buffers;
}
