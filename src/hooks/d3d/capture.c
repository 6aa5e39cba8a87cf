#include "hooks/d3d/capture.h"

#include <stdio.h>

#include "base/vector.h"
#include "calls/record.h"
#include "hooks/d3d/arguments.h"
#include "hooks/d3d/markers.h"
#include "hooks/d3d/references.h"
#include "hooks/d3d/track.h"
#include "hooks/d3d/watch.h"
#include "hooks/stack.h"
#include "hooks/stream.h"

enum {
    LASTING_LIMIT = 64
};

atomic_uint capture_running;
static unsigned epochs;

static struct {
    uint64_t events;
    uint32_t contexts;
    struct map threads; // their numbers in the capture, by `capture_thread`
} capture;

static VECTOR(char *) lasting_reasons;
static struct bytes hidden_names; // each with a space before it and after it

uint32_t capture_thread(void)
{
    static atomic_uint threads;
    static __thread uint32_t number;
    return number ?: (number = ++threads);
}

static void send_lasting(void)
{
    if (!capture_running)
        return;
    VECTOR_EACH(reason, &lasting_reasons)
        stream_incomplete("%s", *reason);
    if (hidden_names.size) {
        char *names = memory_copy(hidden_names.data + 1, hidden_names.size - 2);
        stream_property("hidden_extensions", names);
        free(names);
    }
}

void capture_always_incomplete(const char *format, ...)
{
    char reason[256];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(reason, sizeof(reason), format, arguments);
    va_end(arguments);
    object_lock();
    bool is_new = lasting_reasons.count < LASTING_LIMIT;
    VECTOR_EACH(known, &lasting_reasons)
        is_new &= strcmp(*known, reason) != 0;
    if (is_new) {
        VECTOR_PUSH(&lasting_reasons, memory_copy(reason, strlen(reason)));
        send_lasting();
    }
    object_unlock();
}

void capture_note_hidden(const char *name)
{
    char word[80];
    (void)snprintf(word, sizeof(word), " %s ", name);
    object_lock();
    if (!hidden_names.size || !strstr((const char *)hidden_names.data, word)) {
        bytes_print(&hidden_names, "%s", word + (hidden_names.size > 0));
        send_lasting();
    }
    object_unlock();
}

bool capture_begin_if_asked(void)
{
    if (capture_running || !stream_open())
        return false;
    capture_running = ++epochs;
    references_await_releases();
    stream_property("binary_formats", "offered");
    send_lasting();
    return true;
}

void capture_check(void)
{
    if (!capture_running || stream_is_open())
        return;
    capture_running = 0;
    map_release(&capture.threads);
    capture = (__typeof__(capture)){0};
    watch_stop();
}

void capture_end_frame(void)
{
    stream_end_frame();
    capture_check();
}

uint64_t capture_event_count(void)
{
    return capture.events;
}

// A device has one immediate context, which all its calls count as made in.
static uint32_t context_of(struct object *device)
{
    if (!device)
        return 0;
    if (device->context_in == capture_running)
        return device->context;
    device->context_in = capture_running;
    device->context = ++capture.contexts;
    const struct markers *markers = device->markers;
    uint32_t count = markers->count;
    for (uint32_t i = 0; i < MINIMUM(count, MARKER_LIMIT); i++) {
        uint32_t start = markers->starts[i], end = markers->starts[i + 1];
        struct bytes name = {0};
        arguments_narrow(&name, markers->text + start, end > start ? end - start : 0);
        bytes_append(&name, "", 1);
        stream_call(&(struct call){
            .signature = &channel_signatures[METHOD_FIRST_SIGNATURE + METHOD_dsD3DMarker],
            .arguments = &(struct argument){{.data = name.data}, name.size - 1, FORM_DATA},
            .context = device->context,
            .flags = CALL_PROLOGUE | CALL_HIDDEN});
        bytes_release(&name);
    }
    return device->context;
}

struct sender {
    struct copier copier;
    struct object *device;
    bool describes;
};

static uint64_t id_of(struct copier *copier, const struct member *member, uint64_t linked)
{
    (void)member;
    struct sender *sender = (struct sender *)copier;
    struct object *object = OBJECT(linked);
    if (!object)
        return 0;
    if (sender->describes)
        capture_describe(object);
    sender->device = sender->device ? sender->device : object->device;
    return object->id;
}

// Counting references needs nothing of an object.
static bool needs_objects(enum method_id id)
{
    return id != METHOD_IUnknown_AddRef && id != METHOD_IUnknown_Release;
}

static void send_call(enum method_id id, const void *linked, struct call call, uint32_t stack)
{
    const struct shape *shape = method_table[id].shape;
    struct arena arena = {0};
    struct argument arguments[CALL_ARGUMENT_LIMIT];
    struct sender sender = {{&arena, id_of, .borrows = true}, .describes = needs_objects(id)};
    record_to_arguments(shape, shape_copy(shape, linked, &sender.copier), arguments, &arena);
    call.signature = &channel_signatures[METHOD_FIRST_SIGNATURE + id];
    call.arguments = arguments;
    call.context = context_of(sender.device ? sender.device : track_current_device());
    stack_send(stack);
    stream_call(&call);
    arena_release(&arena);
}

void capture_emit(enum method_id id, const void *arguments, unsigned flags)
{
    if (capture_running)
        send_call(id, arguments, (struct call){.flags = flags | CALL_HIDDEN}, 0);
}

uint32_t capture_error(enum method_id id, const void *arguments)
{
    HRESULT status = method_status(id, arguments);
    bool is_answer = method_table[id].flags & METHOD_ASKS || status == DXGI_ERROR_WAS_STILL_DRAWING;
    return FAILED(status) && !is_answer ? (uint32_t)status : 0;
}

enum action capture_action(enum method_id id, const void *arguments)
{
    // Present1 has its flags in the same place.
    const struct IDXGISwapChain_Present *present = arguments;
    enum action action = method_table[id].action;
    bool shows_nothing = action == ACTION_PRESENT && (present->Flags & DXGI_PRESENT_TEST ||
                                                      FAILED(method_status(id, arguments)));
    return shows_nothing ? ACTION_NONE : action;
}

void capture_send(enum method_id id, const void *arguments, const struct capture_origin *origin)
{
    if (!capture_running)
        return;
    if (!map_get(&capture.threads, origin->thread))
        map_set(&capture.threads, origin->thread, map_number(capture.threads.count + 1));
    if (method_table[id].flags & METHOD_UNRECORDABLE && SUCCEEDED(method_status(id, arguments)))
        stream_incomplete("%s cannot be recorded", method_table[id].name);
    struct call call = {
        .thread = (uint32_t)map_number_of(map_get(&capture.threads, origin->thread)),
        .gap_ns = origin->gap_ns,
        .cpu_ns = origin->cpu_ns,
        .error = capture_error(id, arguments),
        .action = capture_action(id, arguments),
    };
    send_call(id, arguments, call, origin->stack);
    capture.events++;
}

void capture_welcome(struct object *object)
{
    if (!capture_running || capture_has(object))
        return;
    object->described_in = capture_running;
    capture_describe(object->device);
    watch_describe(object, true);
}

void capture_describe(struct object *object)
{
    if (!object || !capture_running || capture_has(object))
        return;
    object->described_in = capture_running;
    capture_describe(object->device);
    if (object->definition)
        capture_emit(object->defined_by, object->definition, CALL_PROLOGUE);
    if (object->is_shared)
        stream_incomplete("what others write to a shared resource cannot be recorded");
    watch_describe(object, false);
    if (object->name)
        EMIT(CALL_PROLOGUE, dsD3DName, LINKED(object), object->name);
}

static void describe_linked(void *context, const struct member *member, uint64_t linked)
{
    (void)context, (void)member;
    capture_describe(OBJECT(linked));
}

void capture_describe_all(enum method_id id, const void *arguments)
{
    if (capture_running && needs_objects(id))
        shape_visit(method_table[id].shape, arguments, describe_linked, NULL);
}
