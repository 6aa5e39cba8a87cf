#include "replay/gl/lists.h"

#include <string.h>

#include "gl/packing.h"
#include "replay/gl/names.h"
#include "replay/gl/script.h"

enum {
    // Above any name that a program computes for glCallLists and leaves undefined.
    FIRST_PIECE_NAME = 1 << 24,
    NESTING_LIMIT = 64,
    VISIT_LIMIT = 1 << 22,
};

struct listing {
    piece_list pieces;
    bool is_cut;
    // While it is compiled.
    GLuint name;
    GLenum mode;
    bool is_open, is_drawing; // of the last piece
};

enum nature {
    NATURE_UNKNOWN,
    NATURE_UNLISTED,
    NATURE_VERTICES, // it draws, or sets a vertex attribute
    NATURE_STACKED,  // it sets state that the matrix or attribute stacks hold
    NATURE_LASTING,
};

// How the names of commands begin, less their `gl`.
static const char stacked[] =
    "ActiveTexture AlphaFunc BindTexture Blend ClearColor ClearDepth ClearStencil ClipPlane "
    "ColorMask ColorMaterial CullFace DepthFunc DepthMask DepthRange Disable Enable Fog FrontFace "
    "Frustum Hint Light Line ListBase Load LogicOp MapGrid Material MatrixMode MultMatrix "
    "MultTranspose Ortho PixelZoom Point Polygon PopAttrib PopMatrix PushAttrib PushMatrix "
    "RasterPos Rotate SampleCoverage Scale Scissor ShadeModel Stencil TexEnv TexGen Translate "
    "Viewport WindowPos ";

static bool is_among(const char *name, const char *beginnings)
{
    for (size_t length; (length = strcspn(beginnings, " ")); beginnings += length + 1)
        if (!strncmp(name + 2, beginnings, length))
            return true;
    return false;
}

static enum nature nature_of_command(enum command_id id)
{
    const struct command *command = &command_table[id];
    const char *name = channel_signatures[command->base].name;
    if (command->flags &
        (COMMAND_NOT_LISTED | COMMAND_NOT_REPLAYED | COMMAND_PSEUDO | COMMAND_GLX | COMMAND_EGL))
        return NATURE_UNLISTED;
    if (command->action == ACTION_DRAW)
        return NATURE_VERTICES;
    if (is_among(name, stacked))
        return NATURE_STACKED;
    return command->flags & COMMAND_IN_PRIMITIVE || id == COMMAND_glBegin ? NATURE_VERTICES
                                                                          : NATURE_LASTING;
}

static enum nature nature_of(enum command_id id)
{
    static uint8_t natures[COMMAND_COUNT];
    return natures[id] ?: (natures[id] = nature_of_command(id));
}

static struct stack_use after_use(struct stack_use first, struct stack_use second)
{
    return (struct stack_use){MINIMUM(first.lowest, first.net + second.lowest),
                              MAXIMUM(first.highest, first.net + second.highest),
                              first.net + second.net};
}

static void extend(struct piece *piece, struct piece more)
{
    if (more.action && piece->action != ACTION_DRAW)
        piece->action = more.action;
    if (more.primitive)
        piece->primitive = (int8_t)(piece->primitive == -more.primitive ? 0 : more.primitive);
    piece->sets_state |= more.sets_state;
    piece->lasts |= more.lasts;
    piece->stacks = after_use(piece->stacks, more.stacks);
    if (more.sets_base)
        piece->base = more.base;
    piece->sets_base |= more.sets_base;
}

static bool is_call(enum command_id id)
{
    return id == COMMAND_glCallList || id == COMMAND_glCallLists;
}

// A list that is called inside a primitive can set nothing but attributes.
static struct piece piece_of(enum command_id id, const struct argument *given)
{
    enum nature nature = is_call(id) ? NATURE_VERTICES : nature_of(id);
    int step = (id == COMMAND_glPushMatrix || id == COMMAND_glPushAttrib) -
               (id == COMMAND_glPopMatrix || id == COMMAND_glPopAttrib);
    return (struct piece){
        .action = command_table[id].action,
        .primitive = (int8_t)((id == COMMAND_glBegin) - (id == COMMAND_glEnd)),
        .sets_state = nature != NATURE_VERTICES,
        .lasts = nature == NATURE_LASTING && id != COMMAND_glClear,
        .stacks = {MINIMUM(step, 0), MAXIMUM(step, 0), step},
        .sets_base = id == COMMAND_glListBase,
        .base = id == COMMAND_glListBase ? (GLuint)given[0].value.u : 0,
    };
}

// Whether a call outside a primitive belongs to a piece that draws. An attribute that is set before
// a piece's first draw is state, and a later one is as good as a vertex.
static bool draws_on(struct piece call, bool has_drawn)
{
    return !call.sets_state && (call.action || call.primitive || has_drawn);
}

// Reads ahead from the glNewList.
static bool needs_cutting(const struct replay *replay, GLenum mode)
{
    const struct capture *capture = replay->capture;
    const struct call *first = replay->stored;
    const struct call *end = replay->event ? capture->calls.items + capture->calls.count
                                           : capture->prologue.items + capture->prologue.count;
    struct piece whole = {0};
    bool prepares = mode != GL_COMPILE;
    for (const struct call *call = first + 1; call < end; call++) {
        enum command_id id = script_id(replay, call);
        if (call->context != first->context)
            continue;
        if (id == COMMAND_glEndList)
            break;
        if (is_call(id) && whole.primitive <= 0)
            return true;
        if (!is_call(id) && nature_of(id) == NATURE_UNLISTED)
            continue;
        struct piece more = piece_of(id, call->arguments);
        prepares |= whole.primitive <= 0 && !draws_on(more, whole.action);
        extend(&whole, more);
    }
    return whole.action && prepares;
}

void lists_release(struct listing *listing, bool deletes)
{
    if (!listing)
        return;
    VECTOR_EACH(piece, &listing->pieces)
        if (deletes && listing->is_cut && !piece->is_call)
            driver.glDeleteLists(piece->name, 1);
    VECTOR_RELEASE(&listing->pieces);
    free(listing);
}

void lists_suspend(struct context *context)
{
    struct listing *listing = context->listing;
    if (!listing || !listing->is_open)
        return;
    driver.glEndList();
    listing->is_open = false;
}

void lists_abandon(struct context *context)
{
    struct listing *listing = context->listing;
    if (listing && (listing->is_open || !listing->is_cut))
        driver.glEndList();
    lists_release(listing, true);
    context->listing = NULL;
}

static void open_piece(struct context *context, struct listing *listing)
{
    GLuint name;
    do
        name = FIRST_PIECE_NAME + context->group->pieces_made++ % FIRST_PIECE_NAME;
    while (driver.glIsList(name) || names_find(context, OBJECT_LIST, name));
    VECTOR_PUSH(&listing->pieces, (struct piece){.name = name});
    driver.glNewList(name, listing->mode);
    listing->is_open = true;
}

static void add_calls(piece_list *pieces, const struct call *call)
{
    const struct argument *given = call->arguments;
    if (command_id_of(call) == COMMAND_glCallList) {
        VECTOR_PUSH(pieces, (struct piece){(GLuint)given[0].value.u, .is_call = true});
        return;
    }
    GLenum type = (GLenum)given[1].value.u;
    if (type < GL_BYTE || type > GL_4_BYTES || given[2].form != FORM_DATA)
        return;
    int64_t count = MINIMUM(given[0].value.i, (int64_t)(given[2].size / packing_type_size(type)));
    for (int64_t i = 0; i < count; i++)
        VECTOR_PUSH(pieces, (struct piece){draw_list_offset(type, given[2].value.data, (size_t)i),
                                           .is_call = true, .is_offset = true});
}

static void begin(struct replay *replay, const struct call *call)
{
    struct context *context = replay->context;
    lists_abandon(context);
    struct listing *listing = context->listing = memory_allocate(sizeof(*listing));
    listing->name = (GLuint)call->arguments[0].value.u;
    listing->mode = (GLenum)call->arguments[1].value.u;
    listing->is_cut = needs_cutting(replay, listing->mode);
    if (!listing->is_cut)
        VECTOR_PUSH(&listing->pieces, (struct piece){.name = listing->name});
}

static void end(struct context *context, struct listing *listing)
{
    if (listing->is_open)
        driver.glEndList();
    if (listing->is_cut) {
        driver.glNewList(listing->name, GL_COMPILE);
        VECTOR_EACH(piece, &listing->pieces)
            piece->is_offset ? driver.glCallLists(1, GL_UNSIGNED_INT, &piece->name)
                             : driver.glCallList(piece->name);
    }
    struct object *list = names_find(context, OBJECT_LIST, listing->name);
    lists_release(list ? list->listing : listing, true);
    if (list)
        list->listing = listing;
    context->listing = NULL;
}

static struct piece *last_of(const struct listing *listing)
{
    return &listing->pieces.items[listing->pieces.count - 1];
}

bool lists_follow(struct replay *replay, const struct call *call)
{
    struct context *context = replay->context;
    enum command_id id = command_id_of(call);
    if (id == COMMAND_glNewList) {
        begin(replay, call);
        return !context->listing->is_cut;
    }
    struct listing *listing = context->listing;
    if (listing && id == COMMAND_glEndList)
        end(context, listing);
    if (!context->listing || (!is_call(id) && nature_of(id) == NATURE_UNLISTED))
        return true;

    struct piece more = piece_of(id, call->arguments);
    bool in_primitive = listing->is_open && last_of(listing)->primitive > 0;
    if (listing->is_cut && !in_primitive) {
        bool stands_alone = more.action && more.action != ACTION_DRAW;
        bool is_drawing = !is_call(id) && draws_on(more, listing->is_drawing);
        if (is_call(id) || stands_alone || listing->is_drawing != is_drawing ||
            (listing->is_open && last_of(listing)->action > ACTION_DRAW))
            lists_suspend(context);
        listing->is_drawing = is_drawing;
        if (is_call(id)) {
            add_calls(&listing->pieces, call);
            return listing->mode != GL_COMPILE;
        }
        if (!listing->is_open)
            open_piece(context, listing);
    }
    extend(last_of(listing), more);
    return true;
}

struct expansion {
    struct context *context;
    piece_list *found;
    GLuint base;
    size_t visits;
};

// NOLINTNEXTLINE(misc-no-recursion): as deep as GL lets lists nest
static void expand(struct expansion *expansion, const piece_list *pieces, int depth)
{
    VECTOR_EACH(piece, pieces) {
        if (++expansion->visits > VISIT_LIMIT)
            return;
        if (!piece->is_call) {
            VECTOR_PUSH(expansion->found, *piece);
            expansion->base = piece->sets_base ? piece->base : expansion->base;
            continue;
        }
        const struct object *list =
            names_find(expansion->context, OBJECT_LIST,
                       piece->name + (piece->is_offset ? expansion->base : 0));
        if (list && list->listing && depth < NESTING_LIMIT)
            expand(expansion, &list->listing->pieces, depth + 1);
    }
}

bool lists_expand(struct replay *replay, const struct call *call, piece_list *pieces)
{
    piece_list called = {0};
    struct expansion expansion = {replay->context, pieces,
                                  .base = (GLuint)gl_integer(GL_LIST_BASE)};
    add_calls(&called, call);
    expand(&expansion, &called, 0);
    VECTOR_RELEASE(&called);
    return expansion.visits <= VISIT_LIMIT ||
           FAIL(replay->error, ERROR_LIMIT,
                "A display list calls over %d others, which are too many to follow or edit.",
                VISIT_LIMIT);
}

size_t lists_run_length(const struct piece *pieces, size_t count)
{
    struct piece run = {0};
    size_t length = 0;
    while (length < count && (!length || run.primitive > 0))
        extend(&run, pieces[length++]);
    return length;
}

struct piece lists_join(const struct piece *pieces, size_t count)
{
    struct piece run = {0};
    for (size_t i = 0; i < count; i++)
        extend(&run, pieces[i]);
    return run;
}

void lists_call(const struct piece *pieces, size_t count)
{
    for (size_t i = 0; i < count; i++)
        driver.glCallList(pieces[i].name);
}
