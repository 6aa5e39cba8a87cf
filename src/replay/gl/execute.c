#include "replay/gl/execute.h"

#include <string.h>

#include "calls/enums.h"
#include "gl/buffer.h"
#include "gl/packing.h"
#include "replay/gl/accumulation.h"
#include "replay/gl/arguments.h"
#include "replay/gl/backdrop.h"
#include "replay/gl/client.h"
#include "replay/gl/context.h"
#include "replay/gl/edit/shaders.h"
#include "replay/gl/front.h"
#include "replay/gl/layout.h"
#include "replay/gl/linkage.h"
#include "replay/gl/mapped.h"
#include "replay/gl/messages/messages.h"
#include "replay/gl/names.h"
#include "replay/gl/observer.h"
#include "replay/gl/pins.h"
#include "replay/gl/plain.h"
#include "replay/gl/refill.h"
#include "replay/gl/reflection.h"
#include "replay/gl/resources.h"
#include "replay/gl/script.h"
#include "replay/gl/stroke.h"
#include "replay/gl/target.h"
#include "replay/gl/verify.h"
#include "replay/gl/views.h"
#include "replay/gl/window.h"

static bool write_texels(struct replay *replay, const struct call *call)
{
    struct context *context = replay->context;
    const struct argument *given = call->arguments;
    struct picture picture = {
        .name = (GLuint)given[0].value.u,
        .target = (GLenum)given[1].value.u,
        .level = (GLint)given[2].value.i,
        .width = (GLint)given[6].value.i,
        .height = (GLint)given[7].value.i,
        .samples = (GLint)given[8].value.i,
    };
    if (!context_enter_helper(replay, context, NULL))
        return false;
    if (!backdrop_write(context, call, picture, (GLint)given[3].value.i, (GLint)given[4].value.i))
        replay_problem(replay, "The contents of a renderbuffer or multisample texture could not be "
                               "restored");
    return context_enter(replay, context);
}

static bool execute_pseudo(struct replay *replay, struct call *call)
{
    struct context *context = replay->context;
    struct argument *given = call->arguments;
    struct object *object;
    switch (command_id_of(call)) {

    case COMMAND_dsWritten:
        return verify_written(replay, call);
    case COMMAND_dsTexels:
        return write_texels(replay, call);
    case COMMAND_dsBufferWrite:
        client_buffer_write(context, (GLuint)given[0].value.u, given[1].value.i, given[2].value.i,
                            given[3].value.data);
        break;
    case COMMAND_dsClientArray:
        client_array(context, call);
        break;
    case COMMAND_dsClientIndices:
        context->client_indices = given[1];
        break;
    case COMMAND_dsPrimitive:
        context->in_primitive = given[0].value.u;
        // Those of the calls inside it, or of a glBegin that was refused.
        if (!context->in_primitive)
            gl_clear_errors();
        break;
    case COMMAND_dsFeedbackCount:
        context->has_feedback_count = true;
        context->feedback_count = (GLsizei)given[0].value.i;
        break;
    case COMMAND_dsProgramName:
        object = names_find_real(context, OBJECT_GLSL, (GLuint)given[0].value.u);
        if (object && given[3].form == FORM_DATA)
            names_renumber(replay, object, (GLenum)given[1].value.u, (GLint)given[2].value.i,
                           given[3].value.data);
        break;
    case COMMAND_dsQueryResult:
        object = names_find_real(context, OBJECT_QUERY, (GLuint)given[0].value.u);
        if (object)
            object->passed = given[1].value.u;
        break;
    default:
        break;
    }
    return true;
}

static void create_objects(struct replay *replay, const struct call *recorded, struct call *call)
{
    unsigned last = call->signature->parameter_count - 1U;
    enum object_kind kind = command_object_kind(call, last);
    bool only_names = command_of(call)->base == object_kinds[kind].generate;
    if (replay->listener)
        messages_before(replay, call);
    if (!only_names)
        command_execute(command_id_of(call), call->arguments);
    if (replay->listener)
        messages_after(replay, call);
    for (size_t i = 0; i < command_name_count(recorded, last); i++) {
        GLuint name = command_name(recorded, last, i);
        struct object *object = only_names || !name
                                    ? names_resolve(replay, kind, name)
                                    : names_assign(replay, kind, name, command_name(call, last, i));
        if (object && command_of(call)->base == COMMAND_glCreateShader)
            object->target = (GLenum)call->arguments[0].value.u;
        else if (object && kind == OBJECT_TEXTURE)
            object->target = (GLenum)command_number(call, "target", object->target);
    }
}

static void delete_object(struct replay *replay, enum object_kind kind, GLuint name)
{
    struct context *context = replay->context;
    struct object *object = names_find(context, kind, name);
    if (!object)
        return;
    if (replay->resources)
        resources_note(replay, object, replay->event);
    if (object->was_attached && object->real && !replay->is_timed &&
        context_enter_helper(replay, context, NULL))
        resources_picture(object, object->attached_level, &object->remains);
    context_enter(replay, context);
    if (replay->context == context)
        names_delete(replay, object, !replay->event);
}

static void delete_objects(struct replay *replay, const struct call *call)
{
    if (command_id_of(call) != COMMAND_glDeleteLists) {
        unsigned last = call->signature->parameter_count - 1U;
        for (size_t i = 0; i < command_name_count(call, last) && replay->context; i++)
            delete_object(replay, command_object_kind(call, last), command_name(call, last, i));
        return;
    }
    uint64_t first = call->arguments[0].value.u, range = call->arguments[1].value.u;
    const struct map *names = &names_scope(replay->context, OBJECT_LIST)->by_name;
    size_t count = names->count;
    struct map_entry *entries = range > count ? map_sorted(names) : NULL;
    for (size_t i = 0; i < (entries ? count : range); i++) {
        uint64_t name = entries ? entries[i].key - names_key(OBJECT_LIST, 0) : first + i;
        if (name - first < range)
            delete_object(replay, OBJECT_LIST, (GLuint)name);
    }
    free(entries);
}

// We keep labels ourselves, since not every driver can.
static void set_label(struct replay *replay, const struct call *call)
{
    const struct argument *text = &call->arguments[3];
    struct object *object =
        names_resolve(replay, command_object_kind(call, 1), command_name(call, 1, 0));
    if (!object)
        return;
    free(object->label);
    object->label = text->form == FORM_DATA ? memory_copy(text->value.data, text->size) : NULL;
}

// A query from before the capture was made again with nothing in it. If its result was not zero,
// the condition must come out the other way.
static bool adapt_condition(struct context *context, struct call *call)
{
    const struct object *query =
        names_find_real(context, OBJECT_QUERY, (GLuint)call->arguments[0].value.u);
    uint64_t *mode = &call->arguments[1].value.u;
    if (query && query->passed) {
        context->condition_dropped = *mode < GL_QUERY_WAIT_INVERTED;
        *mode = GL_QUERY_WAIT;
    }
    context->conditional = !context->condition_dropped && !context->compiling_only;
    context->condition_query = (GLuint)call->arguments[0].value.u;
    context->condition_mode = (GLenum)*mode;
    return !context->condition_dropped;
}

static GLuint bound_name(const struct call *call, enum object_kind kind)
{
    GLenum target = (GLenum)command_number(call, "writeTarget", command_number(call, "target", 0));
    GLint name = 0;
    if (kind == OBJECT_BUFFER)
        return buffer_bound_to(target);
    if (kind == OBJECT_RENDERBUFFER)
        return (GLuint)gl_integer(GL_RENDERBUFFER_BINDING);
    if (kind == OBJECT_ASSEMBLY)
        driver.glGetProgramivARB(target, GL_PROGRAM_BINDING_ARB, &name);
    else if (texture_target_find(target))
        name = gl_integer(texture_target_find(target)->binding);
    return (GLuint)name;
}

static void note_change(struct replay *replay, const struct call *call)
{
    enum object_kind kind = command_of(call)->changes_bound;
    if (replay->context->compiling || command_argument(call, "texunit"))
        script_note_change_to_all(replay, kind);
    else if (bound_name(call, kind))
        script_note_change(names_find_real(replay->context, kind, bound_name(call, kind)));
    else if (kind == OBJECT_TEXTURE)
        replay->context->group->default_textures_changed = true;
}

// Follows the modes of a context. False if the driver should not see the call.
static bool follow(struct replay *replay, struct call *call)
{
    struct context *context = replay->context;
    struct object *object;
    switch (command_of(call)->base) {
    case COMMAND_glBegin:
    case COMMAND_glEnd:
        context->in_primitive = command_id_of(call) == COMMAND_glBegin && !context->compiling_only;
        return true;
    case COMMAND_glNewList:
    case COMMAND_glEndList:
        context->compiling = command_id_of(call) == COMMAND_glNewList;
        context->compiling_only = command_number(call, "mode", 0) == GL_COMPILE;
        return true;
    case COMMAND_glBeginQuery:
    case COMMAND_glBeginQueryIndexed:
        object = names_find_real(context, OBJECT_QUERY, (GLuint)command_number(call, "id", 0));
        if (object) {
            object->passed = false;
            object->pinned = 0;
        }
        return true;
    case COMMAND_glLinkProgram:
        object = names_find_real(context, OBJECT_GLSL, (GLuint)call->arguments[0].value.u);
        if (object)
            reflection_forget(object);
        return true;
    case COMMAND_glBeginConditionalRender:
        return adapt_condition(context, call);
    case COMMAND_glEndConditionalRender: {
        bool dropped = context->condition_dropped;
        context->conditional = context->condition_dropped = false;
        return !dropped;
    }
    case COMMAND_glArrayElement: // the hidden calls before it stand in for it
        return call->flags & CALL_HIDDEN;
    default:
        return true;
    }
}

// A getter matters if it writes to a buffer, or if we are comparing what it returns.
static bool getter_matters(const struct replay *replay, const struct call *call)
{
    const struct features *features = &replay->context->features;
    if (command_with_rule(call, LENGTH_READ_PIXELS) >= 0 && features->has[FEATURE_PIXEL_BUFFERS] &&
        buffer_bound_to(GL_PIXEL_PACK_BUFFER))
        return true;
    if (command_of(call)->flags & COMMAND_READS_BACK)
        return replay->verification && verify_read_back_index(call) >= 0;
    if (command_argument(call, "offset"))
        return true; // glGetQueryBufferObject*
    return features->has[FEATURE_QUERY_BUFFERS] && buffer_bound_to(GL_QUERY_BUFFER) &&
           call->arguments[2].form == FORM_ADDRESS;
}

static bool resets_reduction(const struct call *call)
{
    enum command_id id = command_id_of(call);
    if (id != COMMAND_glTexParameteriv && id != COMMAND_glSamplerParameteriv)
        return false;
    const struct argument *values = &call->arguments[2];
    return call->arguments[1].value.u == GL_TEXTURE_REDUCTION_MODE_ARB &&
           values->form == FORM_DATA && values->size >= sizeof(GLenum) &&
           value_at(VALUE_ENUM, values->value.data, 0).u == GL_WEIGHTED_AVERAGE_ARB;
}

// Another driver may lack a switch, a binding point or a parameter that the program left alone.
static bool only_resets(const struct call *call)
{
    bool names_any = false;
    for (unsigned i = 0; i < call->signature->parameter_count; i++)
        names_any |= command_object_kind(call, i) && call->arguments[i].value.u;
    return command_id_of(call) == COMMAND_glDisable || resets_reduction(call) ||
           (!names_any && (command_of(call)->flags & COMMAND_BINDS ||
                           command_id_of(call) == COMMAND_glBindImageTexture));
}

static void check_error(struct replay *replay, const struct call *call)
{
    enum command_id id = command_id_of(call);
    if (!(replay->event ? replay->verification != NULL : replay->first_run) ||
        replay->context->in_primitive || (lists_are_called(call) && !call->error) ||
        (command_of(call)->flags & COMMAND_IN_PRIMITIVE && id != COMMAND_glEnd))
        return;
    GLenum error = driver.glGetError();
    gl_clear_errors();
    const char *name = enum_name("ErrorCode", VALUE_ENUM, error);
    if (error && error != call->error && (replay->event || !only_resets(call)))
        replay_problem(replay, "%s raised %s, which it did not for the program",
                       call->signature->name, name ? name : "an error");
}

static bool run(struct replay *replay, struct call *call)
{
    struct context *context = replay->context;
    bool draws = command_of(call)->flags & COMMAND_DRAWS_ARRAYS;
    bool is_listed = context->compiling || command_id_of(call) == COMMAND_glNewList;
    struct client_draw adapted;
    adapted.count = 0;
    bool possible = !draws || client_begin_draw(replay, call, &adapted);
    bool is_made = possible && stroke_before(replay, call);
    bool worked = !is_made || !replay->observer || observer_before(replay, call);
    if (replay->listener)
        messages_before(replay, call);
    if (worked && is_made && follow(replay, call) &&
        (!replay->pinning || pins_follow(replay, call)) &&
        (!is_listed || lists_follow(replay, call)))
        worked = stroke_takes_lists(replay, call)
                     ? stroke_run_lists(replay, call)
                     : accumulation_execute(replay, call) && front_execute(replay, call);
    if (replay->listener)
        messages_after(replay, call);
    worked = worked && (!replay->observer || observer_after(replay, call));
    if (worked && replay->editing && replay->context)
        stroke_after(replay);
    if (replay->context == context)
        client_end_draw(&adapted);
    return worked;
}

static void follow_shaders(struct replay *replay, const struct call *call)
{
    struct object *linked = linkage_follow(replay, call);
    if (linked && replay->editing)
        shaders_relink(replay, linked);
}

static bool give_to_driver(struct replay *replay, const struct call *recorded, struct call *call)
{
    const struct command *command = command_of(call);
    bool compared = replay->verification && command->flags & COMMAND_READS_BACK;
    if (replay->event && command->changes_bound)
        note_change(replay, call);
    if (replay->event && !replay->knows_opening)
        refill_watch(replay, call);
    if (replay->experiment & EXPERIMENT_PLAIN_FRAGMENTS)
        plain_follow(replay, call);
    if (command->flags & COMMAND_CREATES) {
        create_objects(replay, recorded, call);
        follow_shaders(replay, call);
        return true;
    }
    if (command->flags & COMMAND_NOT_LISTED && command_argument(call, "attachment"))
        target_note_attachment(replay->context, call);
    if (command->base == COMMAND_glTextureView)
        views_note(replay->context, call);
    if (call->action)
        replay->last_drawn = replay->context;
    if (call->action == ACTION_DISPATCH)
        replay->last_dispatch = replay->event;
    if (compared) {
        driver.glFinish();
        gl_clear_errors();
    }
    if (!backdrop_before(replay, call) || !front_before(replay, call) || !run(replay, call))
        return false;
    if (command->flags & COMMAND_NOT_LISTED)
        follow_shaders(replay, call);
    if (compared)
        verify_read_back(replay, recorded, call);
    // A list may have left a primitive open, which we are yet to hear of.
    if (replay->verification && recorded->action == ACTION_DRAW && !lists_are_called(recorded))
        verify_draw(replay);
    if (replay->watch && (recorded->action == ACTION_DRAW || recorded->action == ACTION_DISPATCH) &&
        !lists_are_called(recorded))
        layout_note_use(replay);
    return true;
}

static bool execute_in_context(struct replay *replay, const struct call *recorded)
{
    const struct command *command = command_of(recorded);
    struct argument arguments[CALL_ARGUMENT_LIMIT];
    struct call call = *recorded;
    call.arguments = memcpy(arguments, recorded->arguments,
                            recorded->signature->parameter_count * sizeof(*arguments));
    if (command->flags & COMMAND_GETTER && !getter_matters(replay, &call))
        return true;
    if (!arguments_check(replay, &call))
        return true;
    if (command->base == COMMAND_glObjectLabel || command->base == COMMAND_glLabelObjectEXT) {
        set_label(replay, &call);
        return true;
    }
    if (command->flags & COMMAND_DELETES) {
        delete_objects(replay, &call);
        return replay->context;
    }
    arguments_rename(replay, &call);
    if (!(command->flags & COMMAND_PSEUDO ? execute_pseudo(replay, &call)
                                          : give_to_driver(replay, recorded, &call)))
        return false;
    check_error(replay, &call);
    return true;
}

// Our own uploads in a frame are tightly packed, whatever the program has set.
static bool execute_packed(struct replay *replay, const struct call *call)
{
    const struct features *features = &replay->context->features;
    struct packing packing = packing_get(features, UNPACK);
    packing_set(features, UNPACK, &packing_tight);
    bool worked = execute_in_context(replay, call);
    if (worked)
        packing_set(features, UNPACK, &packing);
    return worked;
}

static bool present(struct replay *replay, struct context *context, const struct call *stored)
{
    bool is_later = replay->presented;
    if (!context_enter(replay, context) || !front_present(replay, stored))
        return false;
    // So that memory does not grow with the frames. A timed replay must not stop to decompress.
    if (is_later && !replay->is_timed)
        capture_release_contents(replay->capture);
    return true;
}

bool execute_is_skipped(const struct call *stored, const struct command *command)
{
    // Of the getters, only those that can write to a buffer have COMMAND_READS_BUFFERS.
    return command->flags & COMMAND_NOT_REPLAYED ||
           (command->flags & COMMAND_GETTER && !(command->flags & COMMAND_READS_BUFFERS)) ||
           (stored->error && !(command->flags & COMMAND_SURVIVES_ERROR));
}

void execute_expect_vagueness(struct replay *replay)
{
    atomic_store_explicit(&replay->progress->is_vague, !replay->progress->is_careful,
                          memory_order_relaxed);
}

static void settle_action(struct replay *replay, const struct call *call)
{
    const struct context *context = replay->context;
    if (replay->progress->is_careful && context && !replay->is_timed && !context->in_primitive &&
        !context->compiling && !lists_are_called(call))
        driver.glFinish();
    if (replay->editing || replay->verification)
        execute_expect_vagueness(replay);
}

bool execute_stored(struct replay *replay, const struct call *stored)
{
    enum command_id id = script_id(replay, stored);
    struct context *context = map_get(&replay->contexts, stored->context);
    atomic_store_explicit(&replay->progress->steps, replay->progress->steps + 1,
                          memory_order_relaxed);
    bool declares = id == COMMAND_dsContext || id == COMMAND_dsSurfaceContents ||
                    (id == COMMAND_dsSurface && stored->flags & CALL_PROLOGUE);
    // A presented image is the better proof: where threads race, only their order may differ.
    bool unwanted = id == COMMAND_dsWritten && (!replay->verification || replay->presents);
    if (replay->listener && context && stored->error &&
        execute_is_skipped(stored, &command_table[id]))
        return messages_ask_why(replay, stored);
    if (!context || declares || unwanted || execute_is_skipped(stored, &command_table[id]))
        return true;
    replay->stored = stored;
    if (id == COMMAND_dsDoubt)
        return mapped_after(replay, stored);
    if (id == COMMAND_dsSurface)
        return window_resize(replay, stored);
    if (id == COMMAND_dsBindSurfaces)
        return window_bind(replay, context, stored);

    if (id == COMMAND_dsPresented)
        return present(replay, context, stored);

    struct argument arguments[CALL_ARGUMENT_LIMIT];
    struct call call;
    if (!script_call(replay, stored, &call, arguments) || !context_enter(replay, context))
        return false;
    bool ours = replay->event && call.flags & CALL_HIDDEN && command_unpacks(&call);
    bool worked = ours ? execute_packed(replay, &call) : execute_in_context(replay, &call);
    if (replay->scratch.newest)
        arena_release(&replay->scratch);
    if (worked && replay->event && stored->action)
        settle_action(replay, &call);
    return worked;
}
