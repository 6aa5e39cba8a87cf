#include "replay/gl/pins.h"

#include <string.h>

#include "gl/buffer.h"
#include "gl/query.h"
#include "replay/gl/client.h"
#include "replay/gl/names.h"
#include "replay/gl/reset.h"
#include "replay/gl/script.h"
#include "replay/gl/seek.h"

static bool is_pinned(uint64_t target)
{
    return target == GL_SAMPLES_PASSED || target == GL_ANY_SAMPLES_PASSED ||
           target == GL_ANY_SAMPLES_PASSED_CONSERVATIVE ||
           target == GL_GEOMETRY_SHADER_INVOCATIONS ||
           (target >= GL_VERTICES_SUBMITTED && target <= GL_CLIPPING_OUTPUT_PRIMITIVES);
}

static bool ends_query(const struct command *command)
{
    return command->base == COMMAND_glEndQuery || command->base == COMMAND_glEndQueryIndexed;
}

static bool has_any(const struct replay *replay)
{
    VECTOR_EACH(call, &replay->capture->calls)
        if (ends_query(&command_table[script_id(replay, call)]) &&
            is_pinned(call->arguments[0].value.u))
            return true;
    return false;
}

static bool note_all(struct replay *replay)
{
    return !has_any(replay) || seek_end(replay, false);
}

bool pins_hold(struct replay *replay)
{
    return pinning_hold(&replay->pinning, &replay->has_pins, note_all, replay);
}

void pins_let_go(struct replay *replay)
{
    replay->pinning = PINS_OFF;
    replay->position = SIZE_MAX;
}

static void note_result(struct replay *replay, const struct call *end)
{
    GLint query = 0;
    driver.glGetQueryiv((GLenum)end->arguments[0].value.u, GL_CURRENT_QUERY, &query);
    command_execute(command_id_of(end), end->arguments);
    if (query)
        map_set(&replay->pins, replay->event,
                map_number(query_result(&replay->context->features, (GLuint)query)));
}

// The driver's query is left empty. A condition on it then goes by `passed`.
static void begin_empty(struct context *context, const struct call *begin)
{
    GLenum target = (GLenum)begin->arguments[0].value.u;
    command_execute(command_id_of(begin), begin->arguments);
    driver.glEndQuery(target);
    map_set(&context->open_queries, target, map_number((GLuint)command_number(begin, "id", 0)));
}

static void end_pinned(struct replay *replay, GLenum target)
{
    struct context *context = replay->context;
    const void *open = map_remove(&context->open_queries, target);
    const void *result = map_get(&replay->pins, replay->event);
    struct object *query =
        open ? names_find_real(context, OBJECT_QUERY, (GLuint)map_number_of(open)) : NULL;
    if (query && result) {
        query->pinned = map_number_of(result);
        query->passed = query->pinned;
    }
}

// The getters that reach the driver are those that write to a buffer.
static bool write_pinned(struct context *context, const struct call *getter)
{
    const struct object *query =
        names_find_real(context, OBJECT_QUERY, (GLuint)command_number(getter, "id", 0));
    int64_t name = command_number(getter, "pname", 0);
    if (!query || !query->passed || !query->pinned ||
        (name != GL_QUERY_RESULT && name != GL_QUERY_RESULT_NO_WAIT))
        return false;
    bool is_wide = strstr(getter->signature->name, "64");
    uint64_t value = is_wide ? query->pinned : MINIMUM(query->pinned, UINT32_MAX);
    client_buffer_write(context,
                        (GLuint)command_number(getter, "buffer", buffer_bound_to(GL_QUERY_BUFFER)),
                        (intptr_t)getter->arguments[getter->signature->parameter_count - 1].value.i,
                        is_wide ? sizeof(uint64_t) : sizeof(uint32_t), &value);
    return true;
}

bool pins_follow(struct replay *replay, struct call *call)
{
    struct context *context = replay->context;
    const struct command *command = command_of(call);
    bool holds = replay->pinning == PINS_HELD;
    bool begins =
        command->base == COMMAND_glBeginQuery || command->base == COMMAND_glBeginQueryIndexed;
    if (holds && command->flags & COMMAND_GETTER && command_argument(call, "id"))
        return !write_pinned(context, call);
    if (context->compiling || !(ends_query(command) || (begins && holds)) ||
        !is_pinned(call->arguments[0].value.u))
        return true;
    if (begins)
        begin_empty(context, call);
    else if (holds)
        end_pinned(replay, (GLenum)call->arguments[0].value.u);
    else
        note_result(replay, call);
    return false;
}

bool pins_any_open(const struct context *context)
{
    return context->open_queries.count;
}
