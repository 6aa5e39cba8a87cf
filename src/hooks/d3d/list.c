#include "hooks/d3d/list.h"

#include "calls/channel.h"
#include "hooks/d3d/arguments.h"
#include "hooks/d3d/facet.h"
#include "hooks/d3d/watch.h"
#include "hooks/stack.h"

enum {
    ROOM_SIZE = 2048
};

// Fresh memory would cost a call more than all the rest of its keeping.
static struct list *spares[64];
static size_t spare_count;

struct keeper {
    struct copier copier;
    struct list *list;
    enum method_id id;
};

__attribute__((noinline)) static void start_list(struct object *context)
{
    static uint64_t serials;
    object_lock();
    context->list = spare_count ? spares[--spare_count] : memory_allocate(sizeof(*context->list));
    context->list->serial = ++serials;
    object_unlock();
}

static inline struct list *list_of(struct object *context)
{
    if (!context->list)
        start_list(context);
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

static inline void *take(struct list *list, size_t size)
{
    size = (size + 7) & ~(size_t)7;
    if (size > list->room_size) {
        list->room_size = MAXIMUM(size, ROOM_SIZE);
        list->room = arena_allocate(&list->arena, list->room_size);
    }
    list->room_size -= size;
    return (list->room += size) - size;
}

static inline struct list_call *append(struct list *list, enum method_id id)
{
    struct list_call *call = take(list, sizeof(*call) + method_table[id].shape->size);
    call->id = id;
    *(list->last ? &list->last->next : &list->first) = call;
    return list->last = call;
}

static inline struct list_call *append_event(struct list *list, enum method_id id)
{
    struct list_call *call = append(list, id);
    // A thread's own variables are slow to reach.
    DWORD system_thread = GetCurrentThreadId();
    if (list->system_thread != system_thread) {
        list->system_thread = system_thread;
        list->thread = capture_thread();
    }
    call->origin.thread = list->thread;
    enum action action = method_table[id].action;
    if (action) {
        list->actions[action]++;
        call->origin.stack = stack_is_wanted ? stack_take() : 0;
    }
    return call;
}

void *list_begin_call(struct object *context, enum method_id id)
{
    struct list *list = list_of(context);
    struct list_call *call = append_event(list, id);
    call->arguments[0] = (uintptr_t)keep_object(list, context);
    return call->arguments;
}

void *list_keep_object(struct list *list, const void *given)
{
    return keep_pointer(list, list->last->id, given);
}

void *list_keep_objects(struct list *list, const void *given, size_t count)
{
    void **kept = given ? take(list, MAXIMUM(count, 1) * sizeof(*kept)) : NULL;
    for (size_t i = 0; given && i < count; i++)
        kept[i] = keep_pointer(list, list->last->id, ((void *const *)given)[i]);
    return kept;
}

void *list_keep_words(struct list *list, const void *given, size_t size)
{
    uint32_t *kept = given ? take(list, MAXIMUM(size, 1)) : NULL;
    // They are too few for memcpy to be worth its call.
    for (size_t i = 0; given && i < size / sizeof(*kept); i++)
        kept[i] = ((const volatile uint32_t *)given)[i];
    return kept;
}

void list_emit(struct object *context, enum method_id id, const void *arguments)
{
    struct list *list = list_of(context);
    struct list_call *call = append(list, id);
    struct keeper keeper = {{.arena = &list->arena, .convert = keep_linked}, list, id};
    call->is_hidden = true;
    memcpy(call->arguments, arguments, method_table[id].shape->size);
    shape_deepen(method_table[id].shape, call->arguments, &keeper.copier);
}

struct dsD3DContents *list_emit_contents(struct object *context, struct object *resource,
                                         uint32_t index, size_t size)
{
    struct list *list = list_of(context);
    struct list_call *call = append(list, METHOD_dsD3DContents);
    struct dsD3DContents *contents = (struct dsD3DContents *)call->arguments;
    call->is_hidden = true;
    *contents = (struct dsD3DContents){LINKED(keep_object(list, resource)), index, 0, size,
                                       take(list, MAXIMUM(size, 1))};
    return contents;
}

const struct list *list_executed_by(enum method_id id, const void *arguments)
{
    const struct ID3D11DeviceContext_ExecuteCommandList *linked = arguments;
    return id == METHOD_ID3D11DeviceContext_ExecuteCommandList && linked->pCommandList
               ? OBJECT(linked->pCommandList)->list
               : NULL;
}

static void follow_nesting(struct list *list, const struct list_call *call)
{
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
    struct list_call *call = append_event(list, id);
    struct keeper keeper = {{.arena = &list->arena, .convert = keep_given}, list, id};
    call->origin.cpu_ns = cpu_ns;
    memcpy(call->arguments, given, method_table[id].shape->size);
    arguments_link(id, call->arguments, LINK_TEXELS, &keeper.copier);
    follow_nesting(list, call);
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
