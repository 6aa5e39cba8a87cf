#include "hooks/vulkan/batch.h"

#include "hooks/vulkan/address.h"
#include "hooks/vulkan/bystanders.h"
#include "hooks/vulkan/geometry.h"
#include "hooks/vulkan/image.h"
#include "hooks/vulkan/memory.h"
#include "hooks/vulkan/proof.h"
#include "vulkan/layouts.h"
#include "vulkan/operands.h"
#include "vulkan/pipeline.h"

// Up to here a buffer is kept whole, so that all of it can be shown. Of a larger one, only what the
// commands can reach is kept.
enum {
    WHOLE_BUFFER_LIMIT = 4 << 20
};

struct step {
    const struct recorded *command;
    const void *arguments;
    uint32_t thread, cpu_ns;
};

struct batch {
    struct recorder_walk walk;
    struct execution execution;
    struct geometry geometry;
    struct queue *queue;
    struct transfer *transfer;
    struct arena arena;
    VECTOR(struct step) steps;
    struct footprint footprint;
    struct map moved;   // by id: the images whose layouts it has changed so far
    unsigned addressed; // a bit for each way in which buffers have been reached by address
};

static struct batch *batch_of(struct execution *execution)
{
    return (struct batch *)((char *)execution - offsetof(struct batch, execution));
}

static bool has_memory(const struct object *resource)
{
    return tracked_is_alive(resource) && (tracked_is_alive(resource->memory) ||
                                          resource->created_by == COMMAND_dsVkSwapchainImage);
}

static struct usage *usage_of(struct batch *batch, struct object *resource)
{
    struct usage *usage = map_get(&batch->footprint.usages, resource->id);
    if (!usage) {
        usage = arena_allocate(&batch->arena, sizeof(*usage));
        usage->resource = resource;
        map_set(&batch->footprint.usages, resource->id, usage);
    }
    return usage;
}

static void use_buffer(struct execution *execution, struct object *buffer, struct range range,
                       enum access access)
{
    struct batch *batch = batch_of(execution);
    if (!has_memory(buffer))
        return;
    struct usage *usage = usage_of(batch, buffer);
    ranges_add(&usage->ranges[ACCESS_READ], buffer_size(buffer) <= WHOLE_BUFFER_LIMIT
                                                ? (struct range){0, buffer_size(buffer)}
                                                : range);
    if (access == ACCESS_READ)
        return;
    ranges_add(&usage->ranges[access], range);
    usage->last_steps[access] = batch->steps.count;
    ranges_add(&usage_of(batch, buffer->memory)->touched, memory_range(buffer, range));
    batch->footprint.copies_queries |= access == ACCESS_QUERY;
    // Of writes to the same bytes, only the last matters.
    struct write write = {batch->steps.count, buffer, range};
    const struct write *writes = batch->footprint.writes.items;
    size_t end = usage->writes_end;
    if (end && writes[end - 1].range.start == range.start &&
        writes[end - 1].range.end == range.end) {
        batch->footprint.writes.items[end - 1] = write;
    } else if (batch->footprint.indirects.count) {
        VECTOR_PUSH(&batch->footprint.writes, write);
        usage->writes_end = batch->footprint.writes.count;
    }
}

static struct batch *batch_around(struct geometry *geometry)
{
    return (struct batch *)((char *)geometry - offsetof(struct batch, geometry));
}

static void use_geometry(struct geometry *geometry, struct object *buffer, struct range range)
{
    use_buffer(&batch_around(geometry)->execution, buffer, range, ACCESS_READ);
}

static bool use_whole(struct geometry *geometry, struct object *buffer)
{
    use_geometry(geometry, buffer, (struct range){0});
    return buffer_size(buffer) <= WHOLE_BUFFER_LIMIT;
}

static bool read_ahead(struct geometry *geometry, struct object *buffer, struct range range,
                       void *out)
{
    struct batch *batch = batch_around(geometry);
    return batch->transfer && has_memory(buffer) &&
           !ranges_overlap(&usage_of(batch, buffer->memory)->touched,
                           memory_range(buffer, range)) &&
           memory_read(buffer, range, batch->transfer, out);
}

// A set may hold all of a swapchain's images, and nothing may touch one that has not been acquired.
// No shader can until its layout has changed.
static bool is_on_show(const struct batch *batch, struct object *image)
{
    enum command_id id = batch->steps.items[batch->steps.count - 1].command->id;
    return image->created_by == COMMAND_dsVkSwapchainImage &&
           command_table[id].canonical != COMMAND_vkCmdBeginRendering && layouts_count(image) &&
           !map_get(&batch->moved, image->id) &&
           (layouts_of(image)[0] == VK_IMAGE_LAYOUT_PRESENT_SRC_KHR ||
            layouts_of(image)[0] == VK_IMAGE_LAYOUT_UNDEFINED);
}

static void use_image(struct execution *execution, struct object *image, struct object *view,
                      enum access access)
{
    struct batch *batch = batch_of(execution);
    if (!has_memory(image) || (view && is_on_show(batch, image)))
        return;
    if (!map_get(&batch->footprint.usages, image->id))
        image_before_use(image, batch->transfer ? batch->queue : NULL);
    struct usage *usage = usage_of(batch, image);
    usage->last_steps[access] = batch->steps.count;
    usage->is_changed |= access != ACCESS_READ;
    if (access == ACCESS_DISPATCH && view)
        map_set(&batch->footprint.written_views, view->id, view);
}

// A set may go on naming what has been destroyed, so long as no shader uses it.
static bool is_valid(const struct descriptor *slot)
{
    const struct object *resource = slot->resource;
    if (!slot->is_set || (slot->sampler && !tracked_is_alive(slot->sampler)))
        return false;
    if (!resource || !tracked_is_alive(resource))
        return !resource;
    return has_memory(resource->kind == KIND_IMAGE_VIEW ? view_image(resource)
                      : resource->kind == KIND_BUFFER_VIEW
                          ? OBJECT(((const VkBufferViewCreateInfo *)resource->info)->buffer)
                          : resource);
}

static bool is_unsent(const struct descriptor_binding *binding, uint32_t index)
{
    const struct descriptor *slot = &binding->slots[index];
    bool is_only_fixed = binding->type == VK_DESCRIPTOR_TYPE_SAMPLER && binding->fixed_samplers;
    return slot->sent_in != capture_epoch() && !is_only_fixed && is_valid(slot);
}

// The program's own updates are only shown. A replay gets each set as the batch finds it.
static void use_set(struct execution *execution, struct object *set)
{
    struct batch *batch = batch_of(execution);
    VECTOR(VkWriteDescriptorSet) writes = {0};
    VECTOR_EACH(binding, &set->descriptors->bindings) {
        for (uint32_t first = 0, end; first < binding->count; first = end + 1) {
            for (end = first; end < binding->count && is_unsent(binding, end); end++)
                binding->slots[end].sent_in = capture_epoch();
            if (end == first)
                continue;
            VECTOR_PUSH(&writes, descriptors_to_write(binding, first, end - first, &batch->arena));
            writes.items[writes.count - 1].dstSet = LINKED(VkDescriptorSet, set);
        }
    }
    if (writes.count)
        EMIT(CALL_HIDDEN, dsVkDescriptors, (uint32_t)writes.count, writes.items);
    VECTOR_RELEASE(&writes);
}

static void use_addressed(struct batch *batch, enum command_id id)
{
    const struct bind_point *point = execution_bind_point(&batch->execution, id);
    if (!point || !point->pipeline || !point->has_changed || !address_buffers()->count ||
        !pipeline_uses_addresses(point->pipeline))
        return;
    enum access access = point == &batch->execution.compute ? ACCESS_DISPATCH : ACCESS_CHANGE;
    batch->footprint.last_addressed_step = batch->steps.count;
    if (batch->addressed & 1U << access)
        return;
    batch->addressed |= 1U << access;
    address_check(batch->queue->driver);
    MAP_EACH(entry, address_buffers()) {
        struct object *buffer = entry->value;
        if (buffer->device == batch->queue->device)
            use_buffer(&batch->execution, buffer, (struct range){0, buffer_size(buffer)}, access);
    }
}

// Queries that the batch itself resets have no results worth keeping, and may not be asked for any.
static void follow_queries(struct batch *batch, enum command_id id, const void *arguments)
{
    // Both commands begin with the same parameters.
    GIVEN(vkCmdResetQueryPool, arguments);
    if ((id != COMMAND_vkCmdResetQueryPool && id != COMMAND_vkCmdCopyQueryPoolResults) ||
        !given->queryPool || !batch->transfer)
        return;
    range_set *reset = &usage_of(batch, OBJECT(given->queryPool))->touched;
    struct range rest = {given->firstQuery, (uint64_t)given->firstQuery + given->queryCount}, piece;
    if (id == COMMAND_vkCmdResetQueryPool)
        ranges_add(reset, rest);
    while (ranges_next(reset, &rest, false, &piece))
        proof_send_queries(OBJECT(given->queryPool), piece);
}

static void note_change(const struct layout_change *change, void *context)
{
    struct batch *batch = context;
    map_set(&batch->moved, change->image->id, change->image);
    image_before_change(change, batch->transfer ? batch->queue : NULL);
}

static void visit(struct recorder_walk *walk, const struct recorder *recorder,
                  const struct recorded *command, void *arguments)
{
    struct batch *batch = (struct batch *)walk;
    enum command_id id = command->id;
    uint32_t cpu_ns = recorder->timed_in == capture_epoch() ? command->cpu_ns : 0;
    VECTOR_PUSH(&batch->steps, (struct step){command, arguments, recorder->thread, cpu_ns});
    struct indirect indirect = {.step = batch->steps.count, .id = id};
    if (operands_indirection(id, arguments, &indirect.indirection))
        VECTOR_PUSH(&batch->footprint.indirects, indirect);
    layouts_visit_changes(id, arguments, note_change, batch);
    batch->footprint.waits_for_events |=
        id == COMMAND_vkCmdWaitEvents || command_table[id].canonical == COMMAND_vkCmdWaitEvents2;
    use_addressed(batch, id);
    execution_follow(&batch->execution, id, arguments);
    geometry_follow(&batch->geometry, id, arguments);
    follow_queries(batch, id, arguments);
}

struct batch *batch_open(struct queue *queue, struct transfer *transfer)
{
    static uint64_t visits;
    struct batch *batch = memory_allocate(sizeof(*batch));
    batch->walk = (struct recorder_walk){visit, .arena = &batch->arena};
    batch->execution =
        (struct execution){use_buffer, use_image, use_set, is_valid, .visit = ++visits};
    batch->geometry = (struct geometry){use_whole, use_geometry, .read = read_ahead};
    batch->queue = queue;
    batch->transfer = transfer;
    batch->footprint.threads = threads_sample();
    return batch;
}

struct recorder_walk *batch_walk(struct batch *batch)
{
    return &batch->walk;
}

static void send_contents(struct batch *batch)
{
    MAP_EACH(entry, &batch->footprint.usages) {
        const struct usage *usage = entry->value;
        VECTOR_EACH(range, &usage->ranges[ACCESS_READ]) {
            memory_before_use(usage->resource, *range, batch->transfer);
            if (range->end - range->start == buffer_size(usage->resource))
                bystanders_note_use(usage->resource);
        }
    }
    bystanders_before_batch(batch->queue->device, batch->transfer);
}

void batch_send(struct batch *batch)
{
    struct queue *queue = batch->queue;
    uint32_t context = queue_context(queue);
    if (batch->transfer)
        send_contents(batch);
    if (batch->steps.count)
        EMIT(CALL_HIDDEN, dsVkBatch, LINKED(VkDevice, queue->device), queue->family);
    VECTOR_EACH(step, &batch->steps)
        capture_send_command(step->command->id, step->arguments, step->thread, step->cpu_ns,
                             step->command->stack, context);
    batch->footprint.steps = batch->steps.count;
}

void batch_close(struct batch *batch, bool has_run)
{
    if (has_run)
        proof_after_batch(&batch->footprint, batch->queue);
    MAP_EACH(entry, &batch->footprint.usages) {
        struct usage *usage = entry->value;
        ARRAY_EACH(ranges, usage->ranges)
            VECTOR_RELEASE(ranges);
        VECTOR_RELEASE(&usage->touched);
    }
    threads_release(&batch->footprint.threads);
    map_release(&batch->moved);
    map_release(&batch->footprint.usages);
    map_release(&batch->footprint.written_views);
    VECTOR_RELEASE(&batch->footprint.writes);
    VECTOR_RELEASE(&batch->footprint.indirects);
    VECTOR_RELEASE(&batch->steps);
    execution_release(&batch->execution);
    arena_release(&batch->arena);
    free(batch);
}
