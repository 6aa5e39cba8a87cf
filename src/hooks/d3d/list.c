#include "hooks/d3d/list.h"

#include "calls/channel.h"
#include "hooks/d3d/arguments.h"
#include "hooks/d3d/facet.h"
#include "hooks/d3d/watch.h"
#include "hooks/stack.h"

// Fresh memory would cost a call more than all the rest of its keeping.
static struct list *spares[64];
static size_t spare_count;

struct keeper {
    struct copier copier;
    struct list *list;
    enum method_id id;
};

static struct list *list_of(struct object *context)
{
    static uint64_t serials;
    if (context->list)
        return context->list;
    object_lock();
    context->list = spare_count ? spares[--spare_count] : memory_allocate(sizeof(*context->list));
    context->list->serial = ++serials;
    object_unlock();
    return context->list;
}

// Another thread's list may take the mark meanwhile, and the object is then held twice.
static inline struct object *keep_object(struct list *list, struct object *object)
{
    if (object && object->listed_in != list->serial) {
        object->listed_in = list->serial;
        VECTOR_PUSH(&list->held, object_hold(object));
    }
    return object;
}

static uint64_t keep_linked(struct copier *copier, const struct member *member, uint64_t linked)
{
    (void)member;
    return (uintptr_t)keep_object(((struct keeper *)copier)->list, OBJECT(linked));
}

static inline struct object *keep_pointer(struct list *list, enum method_id id, const void *given)
{
    return keep_object(list, facet_is_ours(given) || !given ? facet_object(given)
                                                            : arguments_object(id, given));
}

static uint64_t keep_given(struct copier *copier, const struct member *member, uint64_t given)
{
    (void)member;
    const struct keeper *keeper = (const struct keeper *)copier;
    return (uintptr_t)keep_pointer(keeper->list, keeper->id, (const void *)given);
}

// Most commands have only objects and flat arrays, which need less than `arguments_link` does.
// Returns false, with the copy half done, for any other.
static bool keep_flat(struct list *list, enum method_id id, char *copy)
{
    const struct shape *shape = method_table[id].shape;
    for (const uint8_t *place = shape->converted; *place != SHAPE_END; place++) {
        const struct member *member = &shape->members[*place];
        void **field = (void **)(copy + member->offset);
        if (!*field)
            continue;
        if (member->origin || member->parameter.flags & PARAMETER_OUTPUT ||
            (member->is_used && !member->is_used(copy)))
            return false;
        if (member->form == MEMBER_PLAIN) {
            *field = keep_pointer(list, id, *field);
            continue;
        }
        uint64_t count = member->count ? member->count(copy) : member->length;
        void **given = *field, **kept = *field = arena_allocate(&list->arena, count * member->size);
        if (!member->kind)
            memcpy(kept, given, count * member->size);
        for (uint64_t i = 0; member->kind && i < count; i++)
            kept[i] = keep_pointer(list, id, given[i]);
    }
    return true;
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
    if (!keep_flat(list, id, (char *)call->arguments)) {
        struct keeper keeper = {{.arena = &list->arena, .convert = keep_given}, list, id};
        memcpy(call->arguments, given, method_table[id].shape->size);
        arguments_link(id, call->arguments, LINK_TEXELS, &keeper.copier);
    }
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
    if (spare_count < ARRAY_COUNT(spares)) {
        list->held.count = 0;
        arena_reset(&list->arena);
        *list = (struct list){.held = list->held, .arena = list->arena};
        spares[spare_count++] = list;
        return;
    }
    VECTOR_RELEASE(&list->held);
    arena_release(&list->arena);
    free(list);
}
