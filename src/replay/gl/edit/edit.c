#include "replay/gl/edit/edit.h"

#include "capture/event.h"
#include "replay/gl/edit/shaders.h"
#include "replay/gl/edit/uniforms.h"
#include "replay/gl/resources.h"
#include "replay/gl/seek.h"
#include "replay/gl/stroke.h"

static bool holds_at(const struct edit *edit, uint64_t event)
{
    return event >= edit->first && event <= edit->last;
}

bool edit_covers(const struct replay *replay, uint64_t event)
{
    const struct editing *editing = replay->editing;
    for (size_t i = 0; editing && i < editing->edits.count; i++)
        if (holds_at(&editing->edits.all[i], event) && !editing->links[i].program)
            return true;
    return false;
}

bool edit_skips(const struct replay *replay, uint64_t event)
{
    const struct editing *editing = replay->editing;
    enum action action = editing && !editing->ignores_skips
                             ? event_call(replay->capture, event)->action
                             : ACTION_NONE;
    for (size_t i = 0; action && action != ACTION_PRESENT && i < editing->edits.count; i++)
        if (editing->edits.all[i].kind == EDIT_SKIP && holds_at(&editing->edits.all[i], event))
            return true;
    return false;
}

void edit_hide_if_skipped(const struct replay *replay, uint64_t event, struct overrides *overrides)
{
    if (edit_skips(replay, event))
        override_scissor(overrides, true, (GLint[4]){0}, false);
}

static void override_state(enum edit_state state, unsigned value, struct overrides *overrides)
{
    static const GLint faces[] = {GL_BACK, GL_FRONT, GL_BACK, GL_FRONT_AND_BACK};
    static const GLenum modes[] = {GL_FILL, GL_LINE, GL_POINT};
    bool is_indexed = overrides->features->has[FEATURE_DRAW_BUFFERS_INDEXED];
    GLuint buffers = is_indexed ? (GLuint)gl_integer(GL_MAX_DRAW_BUFFERS) : 1;
    switch (state) {
    case EDIT_STATE_CULL:
        override_switch(overrides, GL_CULL_FACE, value);
        override_value(overrides, COMMAND_glCullFace, GL_CULL_FACE_MODE,
                       faces[value % ARRAY_COUNT(faces)]);
        break;
    case EDIT_STATE_FRONT_FACE:
        override_value(overrides, COMMAND_glFrontFace, GL_FRONT_FACE, value ? GL_CW : GL_CCW);
        break;
    case EDIT_STATE_POLYGON_MODE:
        if (!overrides->features->es)
            override_polygon_mode(overrides, modes[value % ARRAY_COUNT(modes)]);
        break;
    case EDIT_STATE_SCISSOR:
        override_scissor(overrides, true, NULL, false);
        break;
    case EDIT_STATE_DEPTH_TEST:
        override_switch(overrides, GL_DEPTH_TEST, value);
        break;
    case EDIT_STATE_DEPTH_WRITE:
        override_value(overrides, COMMAND_glDepthMask, GL_DEPTH_WRITEMASK, (GLint)value);
        break;
    case EDIT_STATE_DEPTH_COMPARE:
        override_value(overrides, COMMAND_glDepthFunc, GL_DEPTH_FUNC, GL_NEVER + (GLint)value);
        break;
    case EDIT_STATE_STENCIL_TEST:
        override_switch(overrides, GL_STENCIL_TEST, value);
        break;
    case EDIT_STATE_BLEND:
        for (GLuint i = 0; i < buffers; i++)
            override_blend(overrides, i, value);
        break;
    case EDIT_STATE_COLOR_MASK:
        for (GLuint i = 0; i < buffers; i++)
            override_color_mask(overrides, i, value);
        break;
    }
}

void edit_apply(struct replay *replay, uint64_t event, enum action action,
                struct overrides *overrides)
{
    if ((action != ACTION_DRAW && action != ACTION_DISPATCH) || !edit_covers(replay, event))
        return;
    struct edits edits = replay->editing->edits;
    if (action == ACTION_DRAW)
        shaders_replace_fixed(replay, event, overrides);
    for (const struct edit *edit = edits.all; edit < edits.all + edits.count; edit++) {
        if (holds_at(edit, event) && edit->kind == EDIT_UNIFORM)
            uniforms_override(replay->context, edit, action, overrides);
        else if (holds_at(edit, event) && edit->kind == EDIT_STATE && action == ACTION_DRAW)
            override_state(edit->subject, (unsigned)edit->values[0], overrides);
    }
}

// Has the next request replay from the start, and link the edited programs again.
static void outdate(struct replay *replay)
{
    for (size_t i = 0; i < replay->editing->edits.count; i++) {
        uint64_t id = replay->editing->links[i].program;
        struct object *program = id ? resources_find(replay, id) : NULL;
        if (program)
            program->is_outdated = true;
    }
    replay->position = SIZE_MAX;
    replay->has_pins = false;
    map_release(&replay->pins);
}

static void drop(struct replay *replay)
{
    if (replay->editing)
        outdate(replay);
    free(replay->editing);
    replay->editing = NULL;
}

static bool check_state(struct replay *replay, const struct edit *edit)
{
    MAP_EACH(entry, &replay->contexts)
        if (edit->subject == EDIT_STATE_POLYGON_MODE && edit->values[0] > 0 &&
            ((struct context *)entry->value)->shape.es)
            return FAIL(replay->error, ERROR_BAD_EDIT,
                        "OpenGL ES has no polygon mode but `fill`. To see a draw's edges, use "
                        "`image --overlay wireframe`.");
    return true;
}

static bool take(struct replay *replay, struct edits edits)
{
    struct editing *editing = memory_allocate(sizeof(*editing));
    editing->edits = edits;
    bool worked = true;
    for (size_t i = 0; worked && i < edits.count; i++)
        worked = edits.all[i].kind == EDIT_SHADER
                     ? shaders_find_link(replay, edits, i, &editing->links[i])
                 : edits.all[i].kind == EDIT_STATE ? check_state(replay, &edits.all[i])
                                                   : true;
    replay->editing = editing;
    outdate(replay);
    // A uniform may be one that only a new shader has, and a skipped draw's edits must be right
    // too.
    editing->ignores_skips = true;
    for (size_t i = 0; worked && i < edits.count; i++)
        worked = edits.all[i].kind != EDIT_SHADER || shaders_check(replay, &edits.all[i]);
    for (size_t i = 0; worked && i < edits.count; i++)
        worked = edits.all[i].kind != EDIT_UNIFORM || uniforms_check(replay, &edits.all[i]);
    editing->ignores_skips = false;
    for (size_t i = 0; i < edits.count; i++)
        if (edits.all[i].kind == EDIT_SKIP) {
            replay->position = SIZE_MAX;
            replay->has_pins = false;
        }
    return worked;
}

bool edit_choose(struct replay *replay, struct edits edits)
{
    bool worked = stroke_hide(replay);
    drop(replay);
    if (!worked || !edits.count)
        return worked;
    if (edits.count > EDIT_LIMIT)
        return FAIL(replay->error, ERROR_LIMIT, "There may be at most %d edits.", EDIT_LIMIT);
    if (replay->has_doubts && !replay->has_settled_doubts && !seek_end(replay, true))
        return false;
    replay->has_settled_doubts = true;
    if (take(replay, edits))
        return true;
    drop(replay);
    return false;
}
