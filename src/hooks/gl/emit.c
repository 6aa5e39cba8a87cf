#include "hooks/gl/emit.h"

#include "calls/codec.h"
#include "hooks/gl/measure.h"
#include "hooks/stream.h"

struct emit_target emit_target;

static struct emit_target redirect(struct emit_target target)
{
    struct emit_target before = emit_target;
    emit_target = target;
    return before;
}

struct emit_target emit_to_prologue(const struct context *context)
{
    return redirect((struct emit_target){NULL, context->id, CALL_HIDDEN | CALL_PROLOGUE});
}

struct emit_target emit_to_frame(const struct context *context)
{
    return redirect((struct emit_target){NULL, context->id, CALL_HIDDEN});
}

struct emit_target emit_to_log(struct bytes *log)
{
    return redirect((struct emit_target){.log = log});
}

void log_append(struct bytes *log, const struct call *measured)
{
    struct call hidden = {measured->signature, measured->arguments, .flags = CALL_HIDDEN};
    call_encode(&hidden, command_id_of(measured), log);
}

void emit_call(const struct call *call)
{
    if (emit_target.log)
        log_append(emit_target.log, call);
    else
        stream_call(&(struct call){call->signature, call->arguments, .context = emit_target.context,
                                   .flags = emit_target.flags});
}

void emit_command(enum command_id id, struct argument *arguments)
{
    struct measured measured;
    measure_own(&measured,
                &(struct call){.signature = &channel_signatures[id], .arguments = arguments});
    emit_call(&measured.call);
    measure_release(&measured);
}

void emit_section(enum section_phase phase, enum object_kind kind, GLuint name)
{
    EMIT(dsSection, phase, kind, name);
}

void log_each(const struct bytes *log, void (*visit)(struct call *call, void *data), void *data)
{
    struct reader reader = {log->data, log->size, false};
    struct argument arguments[CALL_ARGUMENT_LIMIT];
    struct call call = {.arguments = arguments};
    while (reader.left && call_decode(&reader, channel_signatures, COMMAND_COUNT, &call))
        visit(&call, data);
}

static void emit_visit(struct call *call, void *data)
{
    (void)data;
    emit_call(call);
}

void log_emit(const struct bytes *log)
{
    log_each(log, emit_visit, NULL);
}

static void execute_visit(struct call *call, void *arena)
{
    command_execute(command_id_of(call), call_copy(call, arena).arguments);
}

void log_execute(const struct bytes *log)
{
    struct arena arena = {0};
    log_each(log, execute_visit, &arena);
    arena_release(&arena);
}

struct bytes *logs_get(struct map *logs, uint64_t key)
{
    if (!map_get(logs, key))
        map_set(logs, key, memory_allocate(sizeof(struct bytes)));
    return map_get(logs, key);
}

static void destroy_log(struct bytes *log)
{
    if (log)
        bytes_release(log);
    free(log);
}

void logs_remove(struct map *logs, uint64_t key)
{
    destroy_log(map_remove(logs, key));
}

void logs_release(struct map *logs)
{
    MAP_EACH(entry, logs)
        destroy_log(entry->value);
    map_release(logs);
}
