#include "hooks/vulkan/proof.h"

#include <string.h>

#include "hooks/vulkan/capture.h"
#include "hooks/vulkan/image.h"
#include "hooks/vulkan/memory.h"
#include "vulkan/digest.h"
#include "vulkan/layouts.h"

enum {
    WHOLE_PROOF_LIMIT = 4 << 20,
    ARGUMENTS_LIMIT = 1 << 20, // bytes that are shown for one indirect command
};

static bool read_range(void *transfer, struct object *buffer, struct range range, void *out)
{
    return memory_recall(buffer, range, transfer, out);
}

static void prove_range(const struct footprint *footprint, const struct usage *usage,
                        struct range rest, enum access access, struct transfer *transfer)
{
    for (struct range piece; ranges_next(&usage->ranges[ACCESS_QUERY], &rest, false, &piece);) {
        struct digest digest;
        if (digest_buffer(&digest, usage->resource, piece, read_range, transfer))
            EMIT(CALL_HIDDEN, dsVkWritten, footprint->steps - usage->last_steps[access],
                 LINKED(VkBuffer, usage->resource), piece.start, piece.end - piece.start,
                 .copied = access == ACCESS_COPY, .hash = digest.hash, .kept = digest.kept,
                 .data = digest.data);
        free(digest.data);
    }
}

// A range that the batch may have written.
struct outcome {
    const struct usage *usage;
    struct range range;
    enum access access;
    struct memory_changes changes;
};

typedef VECTOR(struct outcome) outcome_list;

static void find_outcomes(const struct footprint *footprint, const struct usage *usage,
                          struct transfer *transfer, outcome_list *outcomes)
{
    static const enum access ways[] = {ACCESS_DISPATCH, ACCESS_COPY, ACCESS_CHANGE};
    ARRAY_EACH(way, ways) {
        VECTOR_EACH(range, &usage->ranges[*way]) {
            // A copy fills its range, which leaves no room for the host.
            struct outcome outcome = {usage, *range, *way,
                                      .changes.wants_patch = *way != ACCESS_COPY &&
                                                             threads_exist(&footprint->threads)};
            memory_after_change(usage->resource, *range, transfer, &outcome.changes);
            VECTOR_PUSH(outcomes, outcome);
        }
    }
}

// Where another thread ran, a change to mapped memory may be the host's. The dispatches' other
// ranges are named too, since a replay asks whether they wrote anything at all.
static void send_doubts(struct footprint *footprint, const outcome_list *outcomes)
{
    bool has_changes = false;
    VECTOR_EACH(outcome, outcomes)
        has_changes |= outcome->changes.patch.runs.size != 0;
    if (!has_changes || !threads_have_run(&footprint->threads))
        return;
    VECTOR_EACH(outcome, outcomes) {
        const struct bytes *runs = &outcome->changes.patch.runs;
        if (runs->size || outcome->access == ACCESS_DISPATCH)
            EMIT(CALL_HIDDEN, dsVkDoubt, LINKED(VkBuffer, outcome->usage->resource),
                 outcome->range.start, outcome->range.end - outcome->range.start,
                 .size = runs->size, .patch = runs->data);
    }
}

// Of a large range, only the span that changed is proved.
static void prove_outcome(const struct footprint *footprint, const struct outcome *outcome,
                          struct transfer *transfer)
{
    // A copy that the host can see is a read-back, unless it may hold times.
    bool is_read_back = outcome->access == ACCESS_COPY && !footprint->copies_queries &&
                        memory_is_host_visible(outcome->usage->resource->memory);
    const range_set *changed = &outcome->changes.ranges;
    struct range range = outcome->range;
    if (range.end - range.start > WHOLE_PROOF_LIMIT)
        range = changed->count ? (struct range){changed->items[0].start,
                                                changed->items[changed->count - 1].end}
                               : (struct range){0};
    if (is_read_back || outcome->access == ACCESS_DISPATCH)
        prove_range(footprint, outcome->usage, range, outcome->access, transfer);
}

static void after_buffers(struct footprint *footprint, const struct map_entry *usages,
                          struct transfer *transfer)
{
    outcome_list outcomes = {0};
    for (size_t i = 0; i < footprint->usages.count; i++)
        find_outcomes(footprint, usages[i].value, transfer, &outcomes);
    send_doubts(footprint, &outcomes);
    VECTOR_EACH(outcome, &outcomes) {
        prove_outcome(footprint, outcome, transfer);
        VECTOR_RELEASE(&outcome->changes.ranges);
        bytes_release(&outcome->changes.patch.runs);
    }
    VECTOR_RELEASE(&outcomes);
}

// The host may write what a batch is to read, and then set the event that the batch waits for.
static void send_awaited(const struct footprint *footprint, const struct usage *usage,
                         struct transfer *transfer)
{
    static const range_set nothing;
    struct object *buffer = usage->resource;
    VECTOR_EACH(range, &usage->ranges[ACCESS_READ]) {
        const struct usage *memory = map_get(&footprint->usages, buffer->memory->id);
        struct range rest = memory_range(buffer, *range), piece;
        while (ranges_next(memory ? &memory->touched : &nothing, &rest, false, &piece))
            memory_send_awaited(
                buffer, (struct range){piece.start - buffer->offset, piece.end - buffer->offset},
                transfer);
    }
}

struct prover {
    struct footprint *footprint;
    struct queue *queue;
};

static void prove_part(struct object *image, size_t index, void *context)
{
    const struct prover *prover = context;
    struct usage *usage = map_get(&prover->footprint->usages, image->id);
    struct transfer_image part = layouts_part(image, index);
    struct range place = {index, index + 1};
    if (!layout_is_defined(part.layout) || ranges_overlap(&usage->touched, place))
        return;
    ranges_add(&usage->touched, place);
    void *texels = image_read_changed(image, index, prover->queue, &prover->footprint->threads);
    if (!texels)
        return;
    struct digest digest = digest_of(texels, transfer_image_size(&part));
    EMIT(CALL_HIDDEN, dsVkWritten, prover->footprint->steps - usage->last_steps[ACCESS_DISPATCH],
         .image = LINKED(VkImage, image), .level = part.level, .layer = part.layer,
         .hash = digest.hash, .kept = digest.kept, .data = texels);
    free(texels);
}

static bool is_overwritten(const struct map *written, const struct object *buffer,
                           struct range range)
{
    if (!buffer)
        return false;
    const range_set *ranges = buffer->memory ? map_get(written, buffer->memory->id) : NULL;
    return !tracked_is_alive(buffer->memory) ||
           (ranges && ranges_overlap(ranges, memory_range(buffer, range)));
}

static void send_arguments(const struct indirect *indirect, size_t distance,
                           struct transfer *transfer)
{
    struct indirection where = indirect->indirection;
    uint32_t count = UINT32_MAX;
    if (where.count_buffer &&
        !memory_read(where.count_buffer,
                     operands_range(where.count_buffer, where.count_offset, sizeof(count)),
                     transfer, &count))
        return;
    where.count = MINIMUM(where.count, count);
    struct range range = indirection_range(&where);
    uint64_t size = where.count ? (where.count - UINT64_C(1)) * where.stride + where.size : 0;
    if (size > ARGUMENTS_LIMIT || size != range.end - range.start ||
        (where.count > 1 && where.stride < where.size))
        return;
    char *data = memory_allocate(size);
    if (memory_read(where.buffer, range, transfer, data)) {
        for (size_t i = 1; i < where.count; i++)
            memmove(data + i * where.size, data + i * where.stride, where.size);
        EMIT(CALL_HIDDEN, dsVkArguments, distance, where.count,
             where.size == sizeof(VkDrawIndirectCommand) ? (void *)data : NULL,
             where.size == sizeof(VkDrawIndexedIndirectCommand) ? (void *)data : NULL,
             where.size == sizeof(VkDispatchIndirectCommand) ? (void *)data : NULL);
    }
    free(data);
}

static int compare_steps(const void *first, const void *second)
{
    const struct write *a = first, *b = second;
    return (a->step > b->step) - (a->step < b->step);
}

// What the buffer holds now is what a command read, unless the batch may have written there since.
static void send_indirects(struct footprint *footprint, struct transfer *transfer)
{
    struct map written = {0}; // range sets, by the memory's id
    size_t writes = footprint->writes.count;
    if (writes)
        qsort(footprint->writes.items, writes, sizeof(struct write), compare_steps);
    for (size_t i = footprint->indirects.count; i--;) {
        const struct indirect *indirect = &footprint->indirects.items[i];
        for (; writes && footprint->writes.items[writes - 1].step >= indirect->step; writes--) {
            const struct write *write = &footprint->writes.items[writes - 1];
            uint64_t id = write->buffer->memory->id;
            if (!map_get(&written, id))
                map_set(&written, id, memory_allocate(sizeof(range_set)));
            ranges_add(map_get(&written, id), memory_range(write->buffer, write->range));
        }
        const struct indirection *where = &indirect->indirection;
        bool is_exposed = footprint->last_addressed_step >= indirect->step &&
                          (TRACKED(where->buffer)->resource.address ||
                           (where->count_buffer && TRACKED(where->count_buffer)->resource.address));
        if (!is_exposed && !is_overwritten(&written, where->buffer, indirection_range(where)) &&
            !is_overwritten(
                &written, where->count_buffer,
                (struct range){where->count_offset, where->count_offset + sizeof(uint32_t)}))
            send_arguments(indirect, footprint->steps - indirect->step, transfer);
    }
    MAP_EACH(entry, &written) {
        VECTOR_RELEASE((range_set *)entry->value);
        free(entry->value);
    }
    map_release(&written);
}

// The program needs no barrier for the host unless it reads there itself.
static bool writes_mapped(const struct footprint *footprint)
{
    MAP_EACH(entry, &footprint->usages) {
        const struct usage *usage = entry->value;
        if (usage->resource->kind == KIND_DEVICE_MEMORY && usage->touched.count &&
            memory_is_exposed(usage->resource))
            return true;
    }
    return false;
}

void proof_after_batch(struct footprint *footprint, struct queue *queue)
{
    struct transfer *transfer = queue->transfer;
    struct map_entry *usages = map_sorted(&footprint->usages);
    if (writes_mapped(footprint))
        (void)transfer_reach_host(transfer);
    after_buffers(footprint, usages, transfer);
    MAP_EACH(entry, &footprint->written_views) {
        const VkImageViewCreateInfo *view = ((struct object *)entry->value)->info;
        layouts_visit(OBJECT(view->image), view->subresourceRange, prove_part,
                      &(struct prover){footprint, queue});
    }
    send_indirects(footprint, transfer);
    for (size_t i = 0; i < footprint->usages.count; i++) {
        const struct usage *usage = usages[i].value;
        if (usage->is_changed)
            image_after_change(usage->resource, &usage->touched, queue, &footprint->threads);
        if (footprint->waits_for_events && threads_exist(&footprint->threads))
            send_awaited(footprint, usage, transfer);
        VECTOR_EACH(range, &usage->ranges[ACCESS_QUERY])
            memory_send(usage->resource, *range, transfer);
    }
    free(usages);
}

void proof_send_queries(struct object *pool, struct range queries)
{
    const struct driver *driver = tracked_driver(pool);
    uint32_t first = (uint32_t)queries.start, count = (uint32_t)(queries.end - queries.start);
    size_t values = operands_query_values(pool) + 1; // the last says whether it is available
    size_t stride = values * sizeof(uint64_t);
    uint64_t *results = memory_allocate(count * stride);
    driver->call.vkGetQueryPoolResults(
        driver->handle, HANDLE(VkQueryPool, pool), first, count, count * stride, results, stride,
        VK_QUERY_RESULT_64_BIT | VK_QUERY_RESULT_WITH_AVAILABILITY_BIT);
    EMIT(CALL_HIDDEN, dsVkQueries, LINKED(VkQueryPool, pool), first, (uint32_t)(count * values),
         results);
    free(results);
}
