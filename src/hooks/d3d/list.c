#include "hooks/d3d/list.h"

#include "calls/channel.h"
#include "hooks/d3d/arguments.h"
#include "hooks/d3d/watch.h"
#include "hooks/stack.h"

struct keeper {
    struct copier copier;
    struct list *list;
    enum method_id id;
};

static struct list *list_of(struct object *context)
{
    static _Atomic uint64_t serials;
    if (!context->list) {
        context->list = memory_allocate(sizeof(*context->list));
        context->list->serial = ++serials;
    }
    return context->list;
}

// Another thread's list may take the mark meanwhile, and the object is then held twice.
static uint64_t keep_linked(struct copier *copier, const struct member *member, uint64_t linked)
{
    (void)member;
    struct list *list = ((struct keeper *)copier)->list;
    struct object *object = OBJECT(linked);
    if (object && object->listed_in != list->serial) {
        object->listed_in = list->serial;
        VECTOR_PUSH(&list->held, object_hold(object));
    }
    return linked;
}

static uint64_t keep_given(struct copier *copier, const struct member *member, uint64_t given)
{
    enum method_id id = ((struct keeper *)copier)->id;
    return keep_linked(copier, member, (uintptr_t)arguments_object(id, (const void *)given));
}

static struct list_call *append(struct list *list, enum method_id id, const void *arguments)
{
    size_t size = method_table[id].shape->size;
    struct list_call *call = arena_allocate(&list->arena, sizeof(*call) + size);
    call->id = id;
    memcpy(call->arguments, arguments, size);
    *(list->last ? &list->last->next : &list->first) = call;
    return list->last = call;
}

void list_emit(struct object *context, enum method_id id, const void *arguments)
{
    struct list *list = list_of(context);
    struct list_call *call = append(list, id, arguments);
    struct keeper keeper = {{.arena = &list->arena, .convert = keep_linked}, list, id};
    call->is_hidden = true;
    shape_deepen(method_table[id].shape, call->arguments, &keeper.copier);
}

const struct list *list_executed_by(enum method_id id, const void *arguments)
{
    const struct ID3D11DeviceContext_ExecuteCommandList *linked = arguments;
    return id == METHOD_ID3D11DeviceContext_ExecuteCommandList && linked->pCommandList
               ? OBJECT(linked->pCommandList)->list
               : NULL;
}

static void count(struct list *list, const struct list_call *call)
{
    list->actions[method_table[call->id].action]++;
    if (!(method_table[call->id].flags & METHOD_TRACKED))
        return;
    enum signature_role role = channel_signatures[METHOD_FIRST_SIGNATURE + call->id].role;
    list->marker_depth += (role == ROLE_MARKER_PUSH) - (role == ROLE_MARKER_POP);
    list->is_unbalanced |= list->marker_depth < 0;
    const struct list *inner = list_executed_by(call->id, call->arguments);
    for (enum action action = ACTION_NONE; inner && action < ACTION_COUNT; action++)
        list->actions[action] += inner->actions[action];
    list->is_unbalanced |= inner && inner->is_unbalanced;
}

void list_add(struct object *context, enum method_id id, const void *given, uint64_t cpu_ns)
{
    struct list *list = list_of(context);
    struct list_call *call = append(list, id, given);
    struct keeper keeper = {{.arena = &list->arena, .convert = keep_given}, list, id};
    arguments_link(id, call->arguments, LINK_TEXELS, &keeper.copier);
    count(list, call);
    // A thread's own variables are slow to reach.
    if (list->system_thread != GetCurrentThreadId()) {
        list->system_thread = GetCurrentThreadId();
        list->thread = capture_thread();
    }
    bool has_stack = stack_is_wanted && method_table[id].action;
    call->origin = (struct capture_origin){list->thread, has_stack ? stack_take() : 0, 0, cpu_ns};
}

void list_finish(struct object *context, struct object *command_list)
{
    struct list *list = context->list;
    context->list = NULL;
    if (!command_list) {
        list_destroy(list);
    } else if (list) {
        list->is_unbalanced |= list->marker_depth != 0;
        command_list->list = list;
    }
}

void list_describe(const struct list *list)
{
    LIST_EACH(call, list) {
        capture_describe_all(call->id, call->arguments);
        list_describe(list_executed_by(call->id, call->arguments));
    }
}

static void send_calls(ID3D11DeviceContext *immediate,
                       const struct ID3D11DeviceContext_ExecuteCommandList *linked)
{
    if (!linked->pCommandList)
        return;
    EMIT(CALL_HIDDEN, dsD3DCommandList, immediate, linked->pCommandList,
         linked->RestoreContextState);
    LIST_EACH(call, OBJECT(linked->pCommandList)->list) {
        if (call->id == METHOD_ID3D11DeviceContext_ExecuteCommandList)
            send_calls(immediate, (const void *)call->arguments);
        if (call->is_hidden)
            capture_emit(call->id, call->arguments, CALL_HIDDEN);
        else
            capture_send(call->id, call->arguments, &call->origin);
        watch_sent(call->id, call->arguments);
    }
}

void list_send(const struct ID3D11DeviceContext_ExecuteCommandList *linked)
{
    send_calls(linked->This, linked);
}

void list_destroy(struct list *list)
{
    if (!list)
        return;
    VECTOR_EACH(held, &list->held)
        object_drop(*held);
    VECTOR_RELEASE(&list->held);
    arena_release(&list->arena);
    free(list);
}
