#include "hooks/vulkan/bystanders.h"

#include "hooks/stream.h"
#include "hooks/vulkan/capture.h"
#include "hooks/vulkan/memory.h"
#include "hooks/vulkan/queue.h"

enum {
    BUDGET_BYTES = 4 << 20,
    BUDGET_COUNT = 4096,
    // Buffers that are made during the capture cannot be sorted with the others. So that a large
    // one does not crowd out all that follow, small ones may go this far past the budget.
    SMALL_SIZE = 64 << 10,
    SMALL_RESERVE = 1 << 20,
    // Those that are compared before every batch, and how many of them the device may have to read.
    WATCHED_BYTES = 1 << 20,
    WATCHED_COUNT = 256,
    WATCHED_READS = 32,
};

struct tally {
    struct map buffers; // by id
    uint64_t bytes;
};

static struct tally charged, watched;
static struct map waiting; // by id: those that have yet to be offered the budget

static void tally_add(struct tally *tally, struct object *buffer)
{
    map_set(&tally->buffers, buffer->id, buffer);
    tally->bytes += buffer_size(buffer);
}

static void tally_remove(struct tally *tally, const struct object *buffer)
{
    if (map_remove(&tally->buffers, buffer->id))
        tally->bytes -= buffer_size(buffer);
}

// To name one of the others would make the capture incomplete, although it may not be used.
static bool is_recordable(const struct object *resource)
{
    return resource->kind == KIND_BUFFER && resource->info &&
           !(((const VkBufferCreateInfo *)resource->info)->flags &
             (VK_BUFFER_CREATE_SPARSE_BINDING_BIT | VK_BUFFER_CREATE_PROTECTED_BIT));
}

static bool has_bytes(const struct object *resource)
{
    return is_recordable(resource) && tracked_is_alive(resource->memory);
}

static bool is_kept(const struct object *buffer)
{
    return TRACKED(buffer)->saved_in == capture_epoch();
}

static struct range whole(const struct object *buffer)
{
    return (struct range){0, buffer_size(buffer)};
}

static void mark_kept(struct object *buffer)
{
    TRACKED(buffer)->saved_in = capture_epoch();
    if (memory_is_host_visible(buffer->memory) && watched.buffers.count < WATCHED_COUNT &&
        buffer_size(buffer) <= WATCHED_BYTES - watched.bytes)
        tally_add(&watched, buffer);
}

static bool fits(const struct object *buffer)
{
    uint64_t size = buffer_size(buffer);
    uint64_t budget = BUDGET_BYTES + (size <= SMALL_SIZE ? SMALL_RESERVE : 0);
    return stream_wants_all_buffers() ||
           (charged.buffers.count < BUDGET_COUNT && charged.bytes + size <= budget);
}

static void offer(struct object *buffer, struct transfer *transfer)
{
    if (is_kept(buffer) || !fits(buffer) || !memory_can_read(buffer, transfer))
        return;
    tally_add(&charged, buffer);
    mark_kept(buffer);
    memory_before_use(buffer, whole(buffer), transfer);
}

static int compare_sizes(const void *first, const void *second)
{
    const struct object *a = *(struct object *const *)first, *b = *(struct object *const *)second;
    if (buffer_size(a) != buffer_size(b))
        return buffer_size(a) < buffer_size(b) ? -1 : 1;
    return (a->id > b->id) - (a->id < b->id);
}

// Offers the budget to a device's buffers among these, smallest first.
static void offer_all(const struct map *buffers, const struct object *device,
                      struct transfer *transfer)
{
    VECTOR(struct object *) found = {0};
    MAP_EACH(entry, buffers)
        if (OBJECT(entry->value)->device == device)
            VECTOR_PUSH(&found, entry->value);
    size_t count = 0;
    VECTOR_EACH(buffer, &found) {
        map_remove(&waiting, (*buffer)->id);
        if (has_bytes(*buffer) && !is_kept(*buffer))
            found.items[count++] = *buffer;
    }
    if (count)
        qsort(found.items, count, sizeof(*found.items), compare_sizes);
    for (size_t i = 0; i < count; i++)
        offer(found.items[i], transfer);
    VECTOR_RELEASE(&found);
}

// Leave to read a device's buffers, between two of the program's batches.
struct visit {
    struct queue *queue;
    struct transfer *transfer; // NULL if the program has no queue
};

// False if work is under way that may be waiting for the program, so that we cannot wait for it.
static bool enter(struct visit *visit, const struct object *device)
{
    struct driver *driver = tracked_driver(device);
    *visit = (struct visit){0};
    if (!driver->queues.count)
        return true;
    if (queue_may_be_blocked(driver))
        return false;
    struct queue *queue = queue_for_graphics(driver) ?: driver->queues.items[0];
    *visit = (struct visit){queue, queue_enter(queue)};
    if (!visit->transfer)
        queue_leave(queue);
    return visit->transfer;
}

static void leave(const struct visit *visit)
{
    if (visit->queue)
        queue_leave(visit->queue);
}

static void look_at_device(const struct object *device)
{
    const struct map *buffers = tracked_all(tracked_driver(device), KIND_BUFFER);
    struct visit visit;
    if (!buffers->count || !enter(&visit, device))
        return;
    MAP_EACH(entry, buffers)
        if (has_bytes(entry->value))
            memory_look_again(entry->value, whole(entry->value), visit.transfer);
    offer_all(buffers, device, visit.transfer);
    leave(&visit);
}

// Each buffer that has some of a range of memory. `is_last` says that they are about to end.
static void look_at_memory(const struct tracked *memory, struct range range, bool is_last)
{
    struct visit visit;
    if (!memory || !enter(&visit, memory->object.device))
        return;
    size_t place = 0;
    for (const struct tracked *each; (each = memory_next_within(&memory->object, range, &place));) {
        struct object *buffer = OBJECT(each);
        if (!has_bytes(buffer))
            continue;
        struct range part = {MAXIMUM(range.start, buffer->offset) - buffer->offset,
                             MINIMUM(range.end - buffer->offset, buffer_size(buffer))};
        memory_look_again(buffer, part, visit.transfer);
        if (is_last || map_remove(&waiting, buffer->id))
            offer(buffer, visit.transfer);
    }
    leave(&visit);
}

static void look_at_mapped(const struct tracked *memory)
{
    if (memory)
        look_at_memory(memory, memory_mapping(&memory->object), false);
}

static void look_at_last(struct object *buffer)
{
    struct visit visit;
    if (!buffer || !has_bytes(buffer))
        return;
    if (enter(&visit, buffer->device)) {
        memory_look_again(buffer, whole(buffer), visit.transfer);
        offer(buffer, visit.transfer);
        leave(&visit);
    }
    memory_name_missed(buffer);
}

static void look_at_flushed(const struct driver *driver,
                            const struct vkFlushMappedMemoryRanges *given)
{
    for (uint32_t i = 0; !given->result && i < given->memoryRangeCount; i++) {
        const VkMappedMemoryRange *range = &given->pMemoryRanges[i];
        uint64_t size = MINIMUM(range->size, UINT64_MAX - range->offset);
        look_at_memory(TRACKED_FIND(driver, DEVICE_MEMORY, range->memory),
                       (struct range){range->offset, range->offset + size}, false);
    }
}

void bystanders_follow_call(enum command_id id, const void *arguments)
{
    const union any_arguments *given = arguments;
    const struct range all = {0, UINT64_MAX};
    if (!capture_epoch())
        return;
    const struct driver *driver = driver_for(arguments);
    if (id == COMMAND_vkFlushMappedMemoryRanges)
        look_at_flushed(driver, arguments);
    else if (id == COMMAND_vkUnmapMemory)
        look_at_mapped(TRACKED_FIND(driver, DEVICE_MEMORY, given->vkUnmapMemory.memory));
    else if (id == COMMAND_vkFreeMemory)
        look_at_memory(TRACKED_FIND(driver, DEVICE_MEMORY, given->vkFreeMemory.memory), all, true);
    else if (id == COMMAND_vkDestroyBuffer)
        look_at_last(OBJECT(TRACKED_FIND(driver, BUFFER, given->vkDestroyBuffer.buffer)));
    else if (id == COMMAND_vkDestroyDevice)
        look_at_device(OBJECT(TRACKED_FIND(NULL, DEVICE, given->vkDestroyDevice.device)));
}

void bystanders_end_frame(void)
{
    MAP_EACH(entry, tracked_all(NULL, KIND_DEVICE))
        if (capture_epoch())
            look_at_device(entry->value);
}

static void visit_buffers(void (*visit)(struct object *buffer))
{
    MAP_EACH(device, tracked_all(NULL, KIND_DEVICE))
        MAP_EACH(entry, tracked_all(tracked_driver(device->value), KIND_BUFFER))
            visit(entry->value);
}

static void list(struct object *buffer)
{
    if (is_recordable(buffer))
        capture_describe(buffer);
    bystanders_note_binding(buffer);
}

void bystanders_begin(void)
{
    visit_buffers(list);
    bystanders_end_frame();
}

static void look_without_driver(struct object *buffer)
{
    const struct driver *driver = tracked_driver(buffer);
    if (!has_bytes(buffer) || memory_is_imported(buffer->memory) ||
        (driver->queues.count && driver->settled_in != capture_epoch()))
        return;
    memory_look_again(buffer, whole(buffer), NULL);
    offer(buffer, NULL);
}

// A program that never presents is captured up to its exit. The driver may be gone by now, so only
// memory that we can read ourselves is looked at.
__attribute__((destructor)) static void look_at_exit(void)
{
    if (!capture_epoch() || !tracked_try_lock())
        return;
    visit_buffers(look_without_driver);
    tracked_unlock();
}

void bystanders_before_batch(const struct object *device, struct transfer *transfer)
{
    unsigned reads = 0;
    MAP_EACH(entry, &watched.buffers) {
        struct object *buffer = entry->value;
        if (buffer->device == device && has_bytes(buffer) && memory_is_exposed(buffer->memory) &&
            (memory_is_quick(buffer) || reads++ < WATCHED_READS))
            memory_look_again(buffer, whole(buffer), transfer);
    }
    if (waiting.count)
        offer_all(&waiting, device, transfer);
}

void bystanders_note_use(struct object *buffer)
{
    tally_remove(&charged, buffer);
    if (!is_kept(buffer))
        mark_kept(buffer);
}

void bystanders_note_binding(struct object *resource)
{
    if (capture_epoch() && has_bytes(resource))
        map_set(&waiting, resource->id, resource);
}

// Its bytes stay in the capture, and so on the budget.
void bystanders_forget(const struct object *resource)
{
    map_remove(&waiting, resource->id);
    tally_remove(&watched, resource);
}

void bystanders_forget_all(void)
{
    map_release(&waiting);
    map_release(&charged.buffers);
    map_release(&watched.buffers);
    charged.bytes = watched.bytes = 0;
}
