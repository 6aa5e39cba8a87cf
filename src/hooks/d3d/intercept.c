#include "hooks/d3d/intercept.h"

#include "base/clock.h"
#include "hooks/d3d/arguments.h"
#include "hooks/d3d/facet.h"
#include "hooks/d3d/list.h"
#include "hooks/d3d/track.h"
#include "hooks/d3d/watch.h"
#include "hooks/gap.h"
#include "hooks/stack.h"

// One call of the program's.
struct errand {
    struct copier copier;
    enum method_id id;
    void *given, *function;
    struct object *self;
    uint64_t cpu_ns;
    struct arguments_room linked;
};

static uint64_t link_object(struct copier *copier, const struct member *member, uint64_t given)
{
    (void)member;
    return (uintptr_t)arguments_object(((struct errand *)copier)->id, (const void *)given);
}

static const void *link_arguments(struct errand *errand, enum linking linking)
{
    memcpy(&errand->linked, errand->given, method_table[errand->id].shape->size);
    arguments_link(errand->id, &errand->linked, linking, &errand->copier);
    return &errand->linked;
}

static bool is_watched(enum method_id id)
{
    unsigned flags = method_table[id].flags;
    return capture_epoch() || flags & METHOD_WATCHED ||
           (flags & METHOD_WAITS && boundary_follows_waits());
}

static void call_runtime(struct errand *errand)
{
    struct passage passage;
    passage.arena = errand->copier.arena;
    arguments_unwrap(errand->id, errand->given, &passage);
    uint64_t start = capture_epoch() ? clock_now() : 0;
    method_table[errand->id].call(errand->function, &passage.real);
    errand->cpu_ns = start ? clock_now() - start : 0;
    arguments_wrap(errand->id, errand->given, &passage);
}

static void run_deferred(struct errand *errand)
{
    bool watches = is_watched(errand->id);
    if (watches)
        watch_before(errand->id, link_arguments(errand, LINK_INPUTS));
    call_runtime(errand);
    if (watches && method_table[errand->id].flags & (METHOD_RETURNS_STATUS | METHOD_GIVES_OBJECTS))
        link_arguments(errand, LINK_OUTPUTS);
    if (watches)
        watch_after(errand->id, &errand->linked);
    list_add(errand->self, errand->id, errand->given, errand->cpu_ns);
    if (watches)
        watch_done(errand->id, &errand->linked);
}

// Whether nothing else of ours may happen while the runtime has the call: it changes what a capture
// reads. Whatever may send a message to a window must not.
static bool is_exclusive(const struct errand *errand)
{
    return method_table[errand->id].flags & METHOD_COMMAND ||
           (errand->id == METHOD_IUnknown_Release && errand->self->family > FAMILY_DEVICE);
}

// Returns with the lock held if the call is to run under it.
static bool prepare(struct errand *errand)
{
    const void *linked = link_arguments(errand, LINK_INPUTS);
    object_lock();
    capture_describe_all(errand->id, linked);
    if (capture_epoch())
        list_describe(list_executed_by(errand->id, linked));
    watch_before(errand->id, linked);
    if (capture_epoch() && is_exclusive(errand))
        return true;
    object_unlock();
    return false;
}

static void define(enum method_id id, const void *linked)
{
    void *const *output = member_items(method_output(id), linked, &(uint64_t){0});
    struct object *object = output ? OBJECT(*output) : NULL;
    // The runtime gives the same object again for an equal state.
    if (object && !object->definition) {
        object_define(object, id, linked);
        capture_welcome(object);
    }
}

static void send_event(const struct errand *errand)
{
    enum method_id id = errand->id;
    const void *linked = &errand->linked;
    if (id == METHOD_ID3D11DeviceContext_ExecuteCommandList)
        list_send(linked);
    bool has_stack = stack_is_wanted && (method_table[id].action || capture_error(id, linked));
    capture_send(id, linked,
                 &(struct capture_origin){capture_thread(), has_stack ? stack_take() : 0,
                                          gap_take(), errand->cpu_ns});
}

// Needs the lock. Returns whether the call is watched. A capture may have begun on another thread
// since the call did.
static bool conclude(struct errand *errand, bool was_watched)
{
    enum method_id id = errand->id;
    bool watches = was_watched || capture_epoch();
    bool defines = method_table[id].flags & METHOD_DEFINES;
    track_outcome(id, errand->given);
    if (method_table[id].action)
        intercept_count(method_table[id].action, capture_action(id, errand->given) != ACTION_NONE);
    unsigned epoch = capture_epoch();
    if (watches || defines)
        link_arguments(errand, epoch ? LINK_TEXELS : LINK_OUTPUTS);
    // The call may have been the end of `This`, whose facets are then no more.
    if (watches && errand->self)
        errand->linked.words[0] = (uintptr_t)errand->self;
    if (defines)
        define(id, &errand->linked);
    if (watches)
        watch_after(id, &errand->linked);
    if (capture_epoch())
        send_event(errand);
    track_last(id, errand->given);
    if (watches)
        watch_sent(id, &errand->linked);
    capture_check();
    return watches;
}

static void run(struct errand *errand)
{
    enum method_id id = errand->id;
    bool watches = is_watched(id);
    if (!watches && !(method_table[id].flags & (METHOD_TRACKED | METHOD_DEFINES)) &&
        !method_table[id].action) {
        call_runtime(errand);
        return;
    }
    object_hold(errand->self);
    bool is_locked = watches && prepare(errand);
    call_runtime(errand);
    if (!is_locked)
        object_lock();
    if (conclude(errand, watches)) {
        object_unlock();
        watch_done(id, &errand->linked);
        object_lock();
    }
    object_drop(errand->self);
    object_unlock();
}

static void intercept_for(struct object *self, enum method_id id, void *given, void *function)
{
    // The heap would cost a call more than all the rest.
    static struct arena_block *_Atomic spare;
    struct arena arena = {.newest = atomic_exchange(&spare, NULL)};
    struct errand errand;
    errand.copier = (struct copier){&arena, link_object, .borrows = true};
    errand.id = id;
    errand.given = given;
    errand.function = function;
    errand.self = self;
    gap_enter(capture_epoch());
    if (!self && method_table[id].owner)
        call_runtime(&errand); // the program uses an object that has gone
    else if (self && self->is_deferred && method_table[id].flags & METHOD_COMMAND)
        run_deferred(&errand);
    else
        run(&errand);
    arena_reset(&arena);
    arena_release(&(struct arena){.newest = atomic_exchange(&spare, arena.newest)});
    gap_leave(capture_epoch());
}

void intercept(enum method_id id, void *given)
{
    const struct facet *facet = *(void **)given;
    intercept_for(facet->object, id, given, facet_function(facet, method_table[id].slot));
}

void intercept_function(enum method_id id, void *given, void *function)
{
    intercept_for(NULL, id, given, function);
}

bool intercept_or_keep(enum method_id id, void *given, bool is_odd)
{
    const struct facet *facet = *(void **)given;
    if (is_odd || capture_epoch() || !facet->is_deferred ||
        !(method_table[id].flags & METHOD_COMMAND)) {
        intercept(id, given);
        return false;
    }
    list_add(facet->object, id, given, 0);
    return true;
}
