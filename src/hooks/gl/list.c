#include "hooks/gl/list.h"

#include "gl/draw.h"
#include "gl/packing.h"
#include "hooks/gl/emit.h"
#include "hooks/gl/measure.h"

void list_begin(struct context *context)
{
    // Asking tells a call that worked from one that did not.
    bool can_ask = context->features.has[FEATURE_LEGACY] && !context->list;
    GLuint name = can_ask ? (GLuint)gl_integer(GL_LIST_INDEX) : 0;
    if (!name)
        return;
    context->list = memory_allocate(sizeof(*context->list));
    context->list->name = name;
    context->list_executes = gl_integer(GL_LIST_MODE) == GL_COMPILE_AND_EXECUTE;
    context->in_primitive = context->arrays.valid = false;
    dispatch_watch(1);
}

void list_abandon(struct context *context)
{
    if (!context->list)
        return;
    bytes_release(&context->list->list.log);
    free(context->list);
    context->list = NULL;
    dispatch_watch(-1);
}

void list_end(struct context *context)
{
    struct object *compiled = context->list;
    if (!compiled || context->in_primitive)
        return;
    struct object *list = object_note(context, OBJECT_LIST, compiled->name);
    struct bytes old = list->list.log;
    list->list = compiled->list;
    if (list->list.primitive)
        context->group->has_unbalanced_lists = true;
    compiled->list.log = old;
    list_abandon(context);
}

static const struct object *called_list(const struct context *context, const struct call *call)
{
    if (command_id_of(call) != COMMAND_glCallList)
        return NULL;
    return object_find(context, OBJECT_LIST, (GLuint)call->arguments[0].value.u);
}

enum action list_action(const struct context *context, const struct call *call)
{
    if (command_id_of(call) == COMMAND_glCallLists)
        return ACTION_DRAW;
    const struct object *list = called_list(context, call);
    return list ? list->list.action : command_of(call)->action;
}

// What `change` comes to after `so_far`.
static int combine(int so_far, int change)
{
    return !change ? so_far : so_far == -change ? 0 : change;
}

int list_primitive_change(const struct context *context, const struct call *call)
{
    enum command_id id = command_id_of(call);
    if (id != COMMAND_glCallLists) {
        const struct object *list = called_list(context, call);
        return list ? list->list.primitive : (id == COMMAND_glBegin) - (id == COMMAND_glEnd);
    }
    GLenum type = (GLenum)call->arguments[1].value.u;
    const uint8_t *names = call->arguments[2].value.data;
    if (!context->group->has_unbalanced_lists || !names || type < GL_BYTE || type > GL_4_BYTES)
        return 0;
    int change = 0;
    for (int64_t i = 0; i < call->arguments[0].value.i; i++) {
        const struct object *list = object_find(
            context, OBJECT_LIST, context->list_base + draw_list_offset(type, names, (size_t)i));
        change = combine(change, list ? list->list.primitive : 0);
    }
    return change;
}

void list_before(struct context *context, const struct call *call)
{
    if (command_id_of(call) == COMMAND_glCallLists && context->group->has_unbalanced_lists &&
        !context->in_primitive)
        context->list_base = (GLuint)gl_integer(GL_LIST_BASE);
}

// glPixelStore is never compiled, so it can stand in a list's log around the call that it is for.
static void emit_unpacking(const struct context *context, const struct packing *from,
                           const struct packing *to)
{
    for (int i = 0; i < PACKING_FIELD_COUNT; i++)
        if (from->fields[i] != to->fields[i])
            EMIT(glPixelStorei, packing_name(&context->features, UNPACK, i), to->fields[i]);
}

// Returns why the call cannot be kept, or NULL.
static const char *emit_listed(struct context *context, const struct call *call)
{
    enum command_id base = command_of(call)->base;
    if (base == COMMAND_glArrayElement)
        return client_emit_element(context, (GLint)call->arguments[0].value.i, CLIENT_EVERYTHING);
    if (base == COMMAND_glAccum || command_of(call)->flags & COMMAND_UNRECORDABLE)
        return call->signature->name;

    bool draws = command_of(call)->flags & COMMAND_DRAWS_ARRAYS;
    bool unpacks = command_unpacks(call) && !context->in_primitive;
    const char *flaw = draws ? client_emit_draw(context, call, CLIENT_EVERYTHING) : NULL;
    struct packing packing = unpacks ? packing_get(&context->features, UNPACK) : packing_tight;
    emit_unpacking(context, &packing_tight, &packing);
    emit_call(call);
    emit_unpacking(context, &packing, &packing_tight);
    if (draws)
        client_emit_disable(context);
    return flaw;
}

void list_add(struct context *context, const struct call *call)
{
    struct object *list = context->list;
    if (!list || (call->error && !(command_of(call)->flags & COMMAND_SURVIVES_ERROR)))
        return;
    struct measured measured;
    measure_call(&measured, call, &context->features, MEASURE_READ_BUFFERS);
    struct emit_target before = emit_to_log(&list->list.log);
    const char *flaw =
        measured.whole ? emit_listed(context, &measured.call) : call->signature->name;
    emit_target = before;
    measure_release(&measured);

    if (flaw)
        list->list.flaw = flaw;
    // A list may call one that is yet to be defined, which most likely draws.
    bool unknown = command_id_of(call) == COMMAND_glCallList && !called_list(context, call);
    enum action action = unknown ? ACTION_DRAW : list_action(context, call);
    if (action && list->list.action != ACTION_DRAW)
        list->list.action = (uint8_t)action;
    list->list.primitive =
        (int8_t)combine(list->list.primitive, list_primitive_change(context, call));
}

void list_emit(const struct object *list)
{
    EMIT(glNewList, list->name, GL_COMPILE);
    log_emit(&list->list.log);
    EMIT(glEndList);
}
