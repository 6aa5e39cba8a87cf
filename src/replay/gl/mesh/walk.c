#include "replay/gl/mesh/walk.h"

#include <inttypes.h>
#include <string.h>

#include "capture/event.h"
#include "gl/packing.h"
#include "replay/gl/arguments.h"
#include "replay/gl/client.h"
#include "replay/gl/execute.h"
#include "replay/gl/lists.h"
#include "replay/gl/primitives.h"
#include "replay/gl/script.h"
#include "replay/gl/seek.h"

enum {
    NESTING_LIMIT = 64,
    CALL_LIMIT = 8 * MESH_VERTEX_LIMIT,
};

struct walker {
    struct replay *replay;
    uint64_t event, first_event, calls;
    walk_visitor *visit;
    void *context;

    struct map lists; // each one's glNewList, by its name
    bool knows_lists;
    struct arena arena;
    GLuint list_base;
    unsigned depth;

    bool is_open, has_drawn, has_pixels;
    struct drawing drawing;
    walk_copies *copies;
};

static bool walk_call(struct walker *walker, const struct call *stored);

static void forget_lists(struct map *lists, uint64_t first, uint64_t range)
{
    size_t count = lists->count;
    struct map_entry *entries = range > count ? map_sorted(lists) : NULL;
    for (size_t i = 0; i < (entries ? count : range); i++)
        if (!entries || entries[i].key - first < range)
            map_remove(lists, entries ? entries[i].key : first + i);
    free(entries);
}

static void find_lists(struct walker *walker, const struct call *call, size_t count)
{
    struct replay *replay = walker->replay;
    struct map open = {0}; // by context
    for (; count--; call++) {
        enum command_id id = script_id(replay, call);
        if (call->error ||
            (id != COMMAND_glNewList && id != COMMAND_glEndList && id != COMMAND_glDeleteLists))
            continue;
        const struct context *context = map_get(&replay->contexts, call->context);
        if (!context || context->group != replay->context->group)
            continue;
        const struct call *begun =
            id == COMMAND_glEndList ? map_remove(&open, call->context) : NULL;
        if (begun)
            map_set(&walker->lists, begun->arguments[0].value.u, (void *)begun);
        else if (id == COMMAND_glNewList)
            map_set(&open, call->context, (void *)call);
        else if (id == COMMAND_glDeleteLists)
            forget_lists(&walker->lists, call->arguments[0].value.u, call->arguments[1].value.u);
    }
    map_release(&open);
}

// NOLINTNEXTLINE(misc-no-recursion): as deep as GL lets lists nest
static bool walk_list(struct walker *walker, GLuint name)
{
    const struct capture *capture = walker->replay->capture;
    if (!walker->knows_lists) {
        find_lists(walker, capture->prologue.items, capture->prologue.count);
        find_lists(walker, capture->calls.items, capture->events.items[walker->first_event - 1]);
        walker->knows_lists = true;
    }
    const struct call *first = map_get(&walker->lists, name);
    if (!first || walker->depth == NESTING_LIMIT)
        return true;
    bool worked = true;
    walker->depth++;
    for (const struct call *call = first + 1; worked; call++) {
        if (call->context == first->context && !call->error &&
            script_id(walker->replay, call) == COMMAND_glEndList)
            break;
        // A list may be compiled in one context and called in another.
        struct call here = *call;
        here.context = event_call(capture, walker->event)->context;
        worked = call->context != first->context ||
                 walk_call(walker, here.context == call->context
                                       ? call
                                       : arena_copy(&walker->arena, &here, sizeof(here)));
    }
    walker->depth--;
    return worked;
}

// NOLINTNEXTLINE(misc-no-recursion)
static bool walk_lists(struct walker *walker, const struct call *call)
{
    const struct argument *given = call->arguments;
    if (command_id_of(call) == COMMAND_glCallList)
        return walk_list(walker, (GLuint)given[0].value.u);
    GLenum type = (GLenum)given[1].value.u;
    if (type < GL_BYTE || type > GL_4_BYTES || given[2].form != FORM_DATA)
        return true;
    uint64_t count = MINIMUM(given[0].value.u, given[2].size / packing_type_size(type));
    for (size_t i = 0; i < count; i++)
        if (!walk_list(walker, walker->list_base + draw_list_offset(type, given[2].value.data, i)))
            return false;
    return true;
}

static void begin(struct walker *walker, GLenum mode)
{
    walker->drawing.mode = mode;
    walker->drawing.inner.count = 0;
    walker->is_open = true;
}

static bool end(struct walker *walker)
{
    struct drawing *drawing = &walker->drawing;
    bool was_open = walker->is_open;
    walker->is_open = false;
    walker->has_drawn |= was_open;
    return !was_open ||
           (walker->visit(walker->context, drawing) &&
            (!walker->depth || drawing_issue(walker->replay, drawing, drawing->mode, 1, true)));
}

static void add_inner(struct walker *walker, enum command_id id, union value a, union value b)
{
    VECTOR_PUSH(&walker->drawing.inner,
                (struct inner_call){NULL, id, {{.value = a}, {.value = b}}});
}

static double coordinate(const struct call *call, unsigned index)
{
    bool has_arrays = call->signature->parameter_count == 2;
    unsigned place = has_arrays ? index / 2 : index;
    enum value_type type = call->signature->parameters[place].type;
    const struct argument *given = &call->arguments[place];
    if (has_arrays && (given->form != FORM_DATA || given->size < 2 * value_size(type)))
        return 0;
    union value value = has_arrays ? value_at(type, given->value.data, index % 2) : given->value;
    return type == VALUE_F32 ? value.f : type == VALUE_F64 ? value.d : (double)value.i;
}

static bool walk_rectangle(struct walker *walker, const struct call *call)
{
    static const unsigned corners[][2] = {{0, 1}, {2, 1}, {2, 3}, {0, 3}};
    begin(walker, GL_POLYGON);
    ARRAY_EACH(corner, corners)
        add_inner(walker, COMMAND_glVertex2d, (union value){.d = coordinate(call, (*corner)[0])},
                  (union value){.d = coordinate(call, (*corner)[1])});
    return end(walker);
}

// One row or column of an evaluator's grid. A strip takes in the next row too.
static bool walk_line(struct walker *walker, GLenum mode, enum command_id id, int64_t first,
                      int64_t last, int64_t across, bool is_column)
{
    begin(walker, mode);
    for (int64_t along = first; along <= last; along++)
        for (int64_t row = across; row <= across + (mode == GL_QUAD_STRIP); row++)
            add_inner(walker, id, (union value){.i = is_column ? row : along},
                      (union value){.i = is_column ? along : row});
    return end(walker);
}

// As GL 2.1, section 5.1, spells it out.
static bool walk_grid(struct walker *walker, const struct call *call)
{
    int64_t i1 = command_number(call, "i1", 0), i2 = command_number(call, "i2", 0);
    int64_t j1 = command_number(call, "j1", 0), j2 = command_number(call, "j2", 0);
    GLenum style = (GLenum)command_number(call, "mode", 0);
    GLenum mode = style == GL_FILL ? GL_QUAD_STRIP : style == GL_LINE ? GL_LINE_STRIP : GL_POINTS;
    bool is_flat = command_id_of(call) == COMMAND_glEvalMesh2;
    enum command_id id = is_flat ? COMMAND_glEvalPoint2 : COMMAND_glEvalPoint1;
    if (i2 < i1 || j2 < j1)
        return true;
    if (i2 - i1 >= MESH_VERTEX_LIMIT / (j2 - j1 + 1))
        return FAIL(walker->replay->error, ERROR_LIMIT, "The evaluator's grid has over %d points.",
                    MESH_VERTEX_LIMIT);
    bool worked = true;
    for (int64_t j = j1; worked && j <= j2 - (style == GL_FILL); j++)
        worked = walk_line(walker, mode, id, i1, i2, j, false);
    for (int64_t i = i1; worked && is_flat && style == GL_LINE && i <= i2; i++)
        worked = walk_line(walker, mode, id, j1, j2, i, true);
    return worked;
}

// A list holds its own arrays, which the hidden calls before its draw have given.
static void use_listed_arrays(struct context *context)
{
    struct array arrays[ARRAY_LIMIT];
    for (size_t i = 0, count = array_read_all(&context->features, false, arrays); i < count; i++)
        client_set_enabled(&arrays[i], false);
    VECTOR_EACH(held, &context->client_arrays)
        client_set_enabled(&held->array, true);
    driver.glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, 0);
}

static bool cannot_read_copy(struct replay *replay, uint64_t event)
{
    return FAIL(replay->error, ERROR_UNSUPPORTED,
                "Event %" PRIu64 " calls a list that was compiled from buffer objects during the "
                "capture, whose vertices cannot be read. Capture a later frame.",
                event);
}

static bool walk_arrays(struct walker *walker, const struct call *stored, struct call *call)
{
    struct replay *replay = walker->replay;
    const struct argument *mode = command_argument(call, "mode");
    const struct argument *indices = command_argument(call, "indices");
    if (!mode || mode->form != FORM_SCALAR)
        return FAIL(replay->error, ERROR_UNSUPPORTED, "The mesh of %s cannot be read.",
                    call->signature->name);
    if (walker->depth) {
        use_listed_arrays(replay->context);
        if (indices && indices->form != FORM_DATA && command_number(call, "count", 0))
            return cannot_read_copy(replay, walker->event);
        if (!(stored->flags & CALL_PROLOGUE))
            VECTOR_PUSH(walker->copies, stored);
    }
    if (!arguments_check(replay, call))
        return FAIL(replay->error, ERROR_REPLAY_FAILED,
                    "The capture lacks some of what event %" PRIu64 " draws from.", walker->event);
    arguments_rename(replay, call);
    struct client_draw adapted;
    struct drawing drawing = {(GLenum)mode->value.u, .arrays = call};
    walker->has_drawn = true;
    bool worked =
        !client_begin_draw(replay, call, &adapted) || walker->visit(walker->context, &drawing);
    client_end_draw(&adapted);
    return worked;
}

// NOLINTNEXTLINE(misc-no-recursion)
static bool walk_draw(struct walker *walker, const struct call *stored)
{
    struct argument arguments[CALL_ARGUMENT_LIMIT];
    struct call call;
    if (!script_call(walker->replay, stored, &call, arguments))
        return false;
    if (lists_are_called(&call))
        return walk_lists(walker, &call);
    if (walker->is_open)
        return true;
    if (command_of(&call)->flags & COMMAND_DRAWS_ARRAYS)
        return walk_arrays(walker, stored, &call);
    if (!strncmp(call.signature->name, "glRect", 6))
        return walk_rectangle(walker, &call);
    if (!strncmp(call.signature->name, "glEvalMesh", 10))
        return walk_grid(walker, &call);
    walker->has_pixels = true;
    return true;
}

static bool is_left_out(const struct walker *walker, const struct call *stored, enum command_id id)
{
    unsigned flags = command_table[id].flags;
    bool gives_arrays = id == COMMAND_dsClientArray || id == COMMAND_dsClientIndices;
    return (stored->error && !(flags & COMMAND_SURVIVES_ERROR)) || id == COMMAND_dsPrimitive ||
           (command_table[id].base == COMMAND_glArrayElement && !(stored->flags & CALL_HIDDEN)) ||
           (walker->depth && !gives_arrays &&
            flags & (COMMAND_NOT_LISTED | COMMAND_PSEUDO | COMMAND_GLX | COMMAND_EGL));
}

// NOLINTNEXTLINE(misc-no-recursion)
static bool walk_call(struct walker *walker, const struct call *stored)
{
    struct replay *replay = walker->replay;
    enum command_id id = script_id(replay, stored);
    if (++walker->calls > CALL_LIMIT)
        return FAIL(replay->error, ERROR_LIMIT, "Event %" PRIu64 " runs over %d calls.",
                    walker->event, CALL_LIMIT);
    if (is_left_out(walker, stored, id))
        return true;
    if (id == COMMAND_glBegin || id == COMMAND_glPrimitiveRestartNV) {
        bool worked = end(walker);
        begin(walker,
              id == COMMAND_glBegin ? (GLenum)stored->arguments[0].value.u : walker->drawing.mode);
        return worked;
    }
    if (id == COMMAND_glEnd)
        return end(walker);
    if (id == COMMAND_glListBase)
        walker->list_base = (GLuint)stored->arguments[0].value.u;
    if (id == COMMAND_glCallList || id == COMMAND_glCallLists ||
        command_table[id].action == ACTION_DRAW)
        return walk_draw(walker, stored);
    if (!walker->is_open || command_table[id].flags & COMMAND_PSEUDO)
        return command_table[id].action || execute_stored(replay, stored);
    if (command_table[id].flags & COMMAND_IN_PRIMITIVE)
        VECTOR_PUSH(&walker->drawing.inner, (struct inner_call){stored, .id = id});
    return true;
}

static int by_place(const void *first, const void *second)
{
    uintptr_t a = *(const uintptr_t *)first, b = *(const uintptr_t *)second;
    return (a > b) - (a < b);
}

bool walk_check_copies(struct replay *replay, uint64_t event, walk_copies *copies)
{
    const struct capture *capture = replay->capture;
    if (copies->count)
        qsort((void *)copies->items, copies->count, sizeof(uintptr_t), by_place);
    size_t next = 0;
    for (uint64_t at = 1; at < event && next < copies->count; at++) {
        if (event_call(capture, at) != copies->items[next])
            continue;
        while (next < copies->count && event_call(capture, at) == copies->items[next])
            next++;
        if (!seek_moment(replay, (struct moment){at, true}))
            return false;
        struct array arrays[ARRAY_LIMIT];
        for (size_t i = array_read_all(&replay->context->features, true, arrays); i--;)
            if (arrays[i].buffer)
                return cannot_read_copy(replay, event);
    }
    return next == copies->count || cannot_read_copy(replay, event);
}

static bool walk_all(struct walker *walker)
{
    struct replay *replay = walker->replay;
    const struct capture *capture = replay->capture;
    const struct call *last = event_call(capture, walker->event);
    for (const struct call *call = event_call(capture, walker->first_event); call <= last; call++)
        if (call->context == last->context && !walk_call(walker, call))
            return false;
    if (walker->is_open)
        return FAIL(replay->error, ERROR_UNSUPPORTED,
                    "Event %" PRIu64 " leaves a glBegin open. Ask for event %" PRIu64
                    ", which ends it.",
                    walker->event, primitives_end(replay, walker->event));
    return walker->has_drawn || !walker->has_pixels ||
           FAIL(replay->error, ERROR_UNSUPPORTED,
                "Event %" PRIu64 " draws pixels, and has no vertices to show.", walker->event);
}

bool walk_event(struct replay *replay, uint64_t event, walk_visitor *visit, void *context,
                walk_copies *copies)
{
    struct walker walker = {
        replay,          event, primitives_start(replay, event), .visit = visit, .context = context,
        .copies = copies};
    if (replay->context->features.has[FEATURE_LEGACY])
        walker.list_base = (GLuint)gl_integer(GL_LIST_BASE);
    bool worked = walk_all(&walker);
    replay->position = SIZE_MAX;
    map_release(&walker.lists);
    arena_release(&walker.arena);
    VECTOR_RELEASE(&walker.drawing.inner);
    return worked;
}
