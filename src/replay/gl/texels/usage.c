#include "replay/gl/texels/usage.h"

#include "gl/buffer.h"
#include "gl/packing.h"
#include "replay/gl/context.h"
#include "replay/gl/names.h"
#include "replay/gl/reset.h"
#include "replay/gl/script.h"
#include "replay/gl/seek.h"
#include "replay/gl/stroke.h"
#include "replay/gl/texels/frame_uses.h"
#include "replay/gl/texels/shader_uses.h"
#include "replay/gl/texels/transfer_uses.h"

struct walk {
    struct census census;
    transfer_user **users; // by the capture's signature
    struct map open_lists; // the one being compiled, by the capture's id of its context
};

static void add_vertices(struct census *census, const struct call *call)
{
    const struct features *features = &census->context->features;
    struct array arrays[ARRAY_LIMIT];
    for (size_t i = array_read_all(features, true, arrays); i--;)
        census_add(census, census_real(census, OBJECT_BUFFER, arrays[i].buffer), USE_VERTEX_BUFFER,
                   USE_READS, 0);
    if (command_argument(call, "type"))
        census_add(census, census_buffer(census, GL_ELEMENT_ARRAY_BUFFER), USE_INDEX_BUFFER,
                   USE_READS, 0);
    if (features->has[FEATURE_VERTEX_ARRAYS])
        census_add(
            census,
            census_real(census, OBJECT_VERTEX_ARRAY, (GLuint)gl_integer(GL_VERTEX_ARRAY_BINDING)),
            USE_VERTEX_ARRAY, USE_READS, 0);
    if (command_argument(call, "indirect"))
        census_add(census, census_buffer(census, GL_DRAW_INDIRECT_BUFFER), USE_INDIRECT, USE_READS,
                   0);
    if (command_argument(call, "maxdrawcount"))
        census_add(census, census_buffer(census, GL_PARAMETER_BUFFER), USE_INDIRECT, USE_READS, 0);
    census_add(census, census_named(census, call, "id", OBJECT_FEEDBACK), USE_INDIRECT, USE_READS,
               0);
}

static void add_feedback(struct census *census)
{
    const struct features *features = &census->context->features;
    if (!features->has[FEATURE_FEEDBACK_OBJECTS] || !gl_integer(GL_TRANSFORM_FEEDBACK_ACTIVE) ||
        gl_integer(GL_TRANSFORM_FEEDBACK_PAUSED))
        return;
    census_add(
        census,
        census_real(census, OBJECT_FEEDBACK, (GLuint)gl_integer(GL_TRANSFORM_FEEDBACK_BINDING)),
        USE_FEEDBACK, USE_WRITES, 0);
    for (GLint i = gl_integer(GL_MAX_TRANSFORM_FEEDBACK_SEPARATE_ATTRIBS); i-- > 0;)
        census_add(census,
                   census_real(census, OBJECT_BUFFER,
                               (GLuint)gl_indexed(GL_TRANSFORM_FEEDBACK_BUFFER_BINDING, (GLuint)i)),
                   USE_FEEDBACK, USE_WRITES, 0);
}

// Where the replay cannot stop inside a list it `guesses`, and all that it binds counts as used.
static void add_list(struct census *census, struct object *list, bool guesses, struct map *seen)
{
    object_list pending = {0};
    VECTOR_PUSH(&pending, list);
    while (pending.count) {
        struct object *object = pending.items[--pending.count];
        if (!object || map_get(seen, (uintptr_t)object))
            continue;
        map_set(seen, (uintptr_t)object, object);
        if (object->kind == OBJECT_TEXTURE && guesses)
            census_add(census, object, USE_TEXTURE, USE_READS, 1U << USE_STAGE_FRAGMENT);
        if ((object->kind == OBJECT_GLSL || object->kind == OBJECT_ASSEMBLY) && guesses)
            census_add(census, object, USE_PROGRAM, USE_READS, 0);
        if (object->kind != OBJECT_LIST)
            continue;
        census_add(census, object, USE_DISPLAY_LIST, USE_READS, 0);
        VECTOR_EACH(held, census_holdings(census, object))
            VECTOR_PUSH(&pending, *held);
    }
    VECTOR_RELEASE(&pending);
}

static void add_lists(struct census *census, const struct call *call, bool guesses)
{
    struct map seen = {0};
    const struct argument *lists = command_argument(call, "lists");
    GLenum type = (GLenum)command_number(call, "type", 0);
    bool has_names = lists && lists->form == FORM_DATA && type >= GL_BYTE && type <= GL_4_BYTES;
    GLuint base = lists ? (GLuint)gl_integer(GL_LIST_BASE) : 0;
    add_list(census, census_named(census, call, "list", OBJECT_LIST), guesses, &seen);
    for (size_t i = 0; has_names && i < lists->size / packing_type_size(type); i++)
        add_list(census,
                 names_find(census->context, OBJECT_LIST,
                            base + draw_list_offset(type, lists->value.data, i)),
                 guesses, &seen);
    map_release(&seen);
}

static void add_draw(struct census *census, const struct call *call)
{
    if (command_of(call)->flags & COMMAND_DRAWS_ARRAYS)
        add_vertices(census, call);
    if (command_unpacks(call))
        census_add(census, census_buffer(census, GL_PIXEL_UNPACK_BUFFER), USE_COPY_SOURCE,
                   USE_READS, 0);
    shader_uses_add(census, false);
    add_feedback(census);
    frame_uses_draw(census);
}

static void follow_compiling(struct walk *walk, const struct call *call)
{
    struct census *census = &walk->census;
    if (command_id_of(call) == COMMAND_glNewList) {
        struct object *list = census_named(census, call, "list", OBJECT_LIST);
        if (!list)
            return;
        map_set(&walk->open_lists, call->context, list);
        census_holdings(census, list)->count = 0;
        census_add(census, list, USE_UPLOAD, USE_WRITES, 0);
        return;
    }
    const struct object *list = map_get(&walk->open_lists, call->context);
    for (unsigned i = 0;
         list && command_of(call)->flags & COMMAND_BINDS && i < call->signature->parameter_count;
         i++) {
        enum object_kind kind = command_object_kind(call, i);
        if (kind && call->arguments[i].form == FORM_SCALAR)
            VECTOR_PUSH(census_holdings(census, list),
                        names_find(census->context, kind, command_name(call, i, 0)));
    }
}

static void add_call(struct walk *walk, const struct call *call, transfer_user *user)
{
    struct census *census = &walk->census;
    const struct context *context = census->context;
    if (context->compiling)
        follow_compiling(walk, call);
    if (context->in_primitive ||
        (context->compiling_only && !(command_of(call)->flags & COMMAND_NOT_LISTED)))
        return;
    if (lists_are_called(call))
        add_lists(census, call, call->action == ACTION_DRAW);
    if (user) {
        user(census, call);
    } else if (call->action == ACTION_DRAW) {
        add_draw(census, call);
    } else if (call->action == ACTION_DISPATCH) {
        shader_uses_add(census, true);
        if (command_argument(call, "indirect"))
            census_add(census, census_buffer(census, GL_DISPATCH_INDIRECT_BUFFER), USE_INDIRECT,
                       USE_READS, 0);
    }
    gl_clear_errors();
}

// It belongs to the event after it, which may delete the buffer, and so is looked at before that.
static bool add_host_write(struct census *census, const struct call *call)
{
    uint64_t done = census->ledger.event - 1;
    if (done && !seek_until_next(census->replay, done))
        return false;
    census_add(census, census_named(census, call, "buffer", OBJECT_BUFFER), USE_HOST_WRITE,
               USE_WRITES, 0);
    return true;
}

// The replay stands before the call.
static bool add_parts(struct census *census, const struct call *stored)
{
    struct replay *replay = census->replay;
    struct argument arguments[CALL_ARGUMENT_LIMIT];
    struct call call;
    if (!script_call(replay, stored, &call, arguments) || !stroke_open_lists(replay, &call))
        return false;
    add_lists(census, &call, false);
    for (uint64_t part = 1; part <= replay->lists.parts; part++) {
        size_t length;
        if (!seek_into_lists(replay, (struct moment){census->ledger.event, true}, part))
            return false;
        const struct piece *run = stroke_next_run(replay, &length);
        if (lists_join(run, length).action == ACTION_DRAW)
            add_draw(census, &call);
        gl_clear_errors();
    }
    return true;
}

static bool visit(struct walk *walk, const struct call *stored)
{
    struct census *census = &walk->census;
    struct replay *replay = census->replay;
    enum command_id id = script_id(replay, stored);
    unsigned flags = command_table[id].flags;
    transfer_user *user = walk->users[stored->signature - replay->capture->signatures.items];
    struct argument arguments[CALL_ARGUMENT_LIMIT];
    struct call call = *stored;
    call.signature = &channel_signatures[id];
    census->context = map_get(&replay->contexts, stored->context);
    if (census->context && id == COMMAND_dsBufferWrite)
        return add_host_write(census, &call);
    // The replay stands past any glNewList, since each is visited.
    bool is_listed = census->context && census->context->compiling && flags & COMMAND_BINDS;
    if (stored->flags & CALL_HIDDEN || (stored->error && !(flags & COMMAND_SURVIVES_ERROR)) ||
        !(user || stored->action || is_listed || lists_are_called(&call) ||
          id == COMMAND_glNewList))
        return true;
    if (census->context && seek_has_parts(replay, census->ledger.event)) {
        if (!seek_before(replay, census->ledger.event))
            return false;
        if (!census->context->compiling && !census->context->in_primitive)
            return add_parts(census, stored);
    }
    if (!seek_through(replay, census->ledger.event))
        return false;
    if (stored->action == ACTION_PRESENT && replay->presented)
        ledger_add(&census->ledger, replay->presented->id, USE_PRESENT, USE_READS, 0);
    if (stored->action == ACTION_PRESENT || !census->context)
        return true;
    if (!context_enter(replay, census->context) ||
        (id == COMMAND_glCallLists && !script_call(replay, stored, &call, arguments)))
        return false;
    add_call(walk, &call, user);
    return true;
}

bool usage_answer(struct replay *replay, const void *question, struct answer *answer)
{
    (void)question;
    const struct capture *capture = replay->capture;
    struct walk walk = {{{answer, 0}, .replay = replay},
                        .users = memory_allocate(capture->signatures.count * sizeof(*walk.users))};
    for (size_t i = 0; i < capture->signatures.count; i++)
        walk.users[i] = transfer_uses_find(replay->command_ids[i]);
    bool worked = reset_all(replay);
    uint64_t event = 1;
    // A write through a mapping after the last event has no event to belong to.
    for (size_t i = 0; worked && event <= capture->events.count; i++) {
        walk.census.ledger.event = event;
        worked = visit(&walk, &capture->calls.items[i]);
        event += capture->events.items[event - 1] == i;
    }
    replay->position = SIZE_MAX;
    shader_uses_release(&walk.census);
    census_release(&walk.census);
    map_release(&walk.open_lists);
    free(walk.users);
    return worked;
}
