#include "hooks/vulkan/capture.h"

#include "base/map.h"
#include "calls/record.h"
#include "hooks/gap.h"
#include "hooks/stack.h"
#include "hooks/stream.h"
#include "hooks/vulkan/address.h"
#include "hooks/vulkan/bystanders.h"
#include "hooks/vulkan/filter.h"
#include "hooks/vulkan/memory.h"
#include "hooks/vulkan/residue.h"
#include "hooks/vulkan/surface.h"
#include "vulkan/identity.h"

atomic_uint capture_running;
atomic_bool capture_watching;
static unsigned epochs;

static struct {
    uint32_t contexts;
    struct map threads; // their numbers in the capture, by `capture_thread`
} capture;

uint32_t capture_thread(void)
{
    static atomic_uint threads;
    static __thread uint32_t number;
    return number ?: (number = ++threads);
}

void capture_begin_if_asked(void)
{
    if (capture_running || !stream_open())
        return;
    stream_property("api", "vulkan");
    stream_property("binary_formats", "offered");
    capture_running = ++epochs;
    capture_watching = true;
    bystanders_begin();
}

void capture_stop(void)
{
    capture_running = 0;
    capture_watching = stack_is_wanted;
    map_release(&capture.threads);
    capture = (__typeof__(capture)){0};
    memory_forget_all();
    bystanders_forget_all();
}

void capture_end_frame(void)
{
    stream_end_frame();
    if (capture_running && !stream_is_open())
        capture_stop();
}

static uint64_t id_of(struct copier *copier, const struct member *member, uint64_t value)
{
    (void)copier;
    if (member->kind < KIND_FIRST_OBJECT || !value)
        return value;
    capture_describe(OBJECT(value));
    return OBJECT(value)->id;
}

static void send(enum command_id id, const void *linked, struct call call)
{
    if (!capture_running)
        return;
    const struct shape *shape = command_table[id].shape;
    struct arena arena = {0};
    struct argument arguments[CALL_ARGUMENT_LIMIT];
    struct copier copier = {&arena, id_of, .borrows = true};
    linked = residue_remove(id, linked, &arena);
    record_to_arguments(shape, shape_copy(shape, linked, &copier), arguments, &arena);
    call.signature = &channel_signatures[COMMAND_FIRST_SIGNATURE + id];
    call.arguments = arguments;
    stream_call(&call);
    arena_release(&arena);
}

static void send_event(enum command_id id, const void *arguments, struct call call, uint32_t stack)
{
    if (!map_get(&capture.threads, call.thread))
        map_set(&capture.threads, call.thread, map_number(capture.threads.count + 1));
    call.thread = (uint32_t)map_number_of(map_get(&capture.threads, call.thread));
    call.error = (uint32_t)MINIMUM(command_status(id, arguments), 0);
    call.action = command_table[id].action;
    if (capture_running)
        stack_send(stack);
    send(id, arguments, call);
}

void capture_send(enum command_id id, const void *arguments, struct span span, uint32_t context)
{
    if (!capture_running)
        return;

    bool has_stack =
        stack_is_wanted && (command_table[id].action || command_status(id, arguments) < 0);
    send_event(id, arguments,
               (struct call){.thread = capture_thread(),
                             .context = context,
                             .cpu_ns = span.end - span.start,
                             .gap_ns = gap_take()},
               has_stack ? stack_take() : 0);

    if (!stream_is_open())
        capture_stop();
}

void capture_send_command(enum command_id id, const void *arguments, uint32_t recorder,
                          uint64_t cpu_ns, uint32_t stack, uint32_t context)
{
    send_event(id, arguments,
               (struct call){.thread = recorder, .context = context, .cpu_ns = cpu_ns}, stack);
}

void capture_emit(enum command_id id, const void *arguments, unsigned flags, uint32_t context)
{
    send(id, arguments, (struct call){.flags = flags | CALL_HIDDEN, .context = context});
}

static void describe_device(const struct object *device)
{
    const struct driver *driver = driver_of(HANDLE(void *, device));
    struct identity identity = identity_of(&driver->properties);
    stream_property("vendor", identity.vendor);
    stream_property("renderer", driver->properties.deviceName);
    stream_property("version", identity.version);
    stream_property("hidden_extensions", (const char *)driver->hidden_extensions.data);
}

// A capture may list the buffers of a device that does no work in it.
uint32_t capture_new_context(const struct object *device)
{
    describe_device(device);
    return ++capture.contexts;
}

void capture_welcome(struct object *object)
{
    TRACKED(object)->described_in = capture_running;
    if (object->kind == KIND_DEVICE && tracked_is_alive(object))
        describe_device(object);
    if (object->kind == KIND_SURFACE)
        stream_property("window_system", surface_system_name(object));
    filter_check(object);
}

void capture_describe(struct object *object)
{
    if (!capture_running || capture_has(object))
        return;
    capture_welcome(object);
    if (object->creation)
        capture_emit(object->created_by, object->creation, CALL_PROLOGUE, 0);
    if (object->name)
        EMIT(CALL_PROLOGUE, dsVkName, object->id, object->name);
    if (object->memory) {
        memory_describe_binding(object);
        address_describe(object);
    }
}
