#include "replay/gl/reset.h"

#include "gl/array.h"
#include "gl/matrix.h"
#include "gl/packing.h"
#include "gl/query.h"
#include "gl/transfer.h"
#include "replay/gl/context.h"
#include "replay/gl/execute.h"
#include "replay/gl/names.h"
#include "replay/gl/refill.h"
#include "replay/gl/script.h"
#include "replay/gl/stroke.h"
#include "replay/gl/window.h"

enum {
    FIRST_KEPT_BYTES = 16 << 20,
    DEFAULT_MAX_LEVEL = 1000
};

static void end_query(GLenum target, GLuint index, GLuint query)
{
    (void)query;
    if (index)
        driver.glEndQueryIndexed(target, index);
    else
        driver.glEndQuery(target);
}

static void empty_matrix_stack(const struct matrix_stack *stack)
{
    for (GLint depth = gl_integer(stack->depth); depth > 1; depth--)
        driver.glPopMatrix();
}

static void neutralize_legacy(struct context *context)
{
    driver.glRenderMode(GL_RENDER);
    for (GLint depth = gl_integer(GL_ATTRIB_STACK_DEPTH); depth > 0; depth--)
        driver.glPopAttrib();
    for (GLint depth = gl_integer(GL_CLIENT_ATTRIB_STACK_DEPTH); depth > 0; depth--)
        driver.glPopClientAttrib();
    context->pushed_buffers.count = 0;
    matrix_each_stack(&context->features, empty_matrix_stack);

    struct transfer identity = transfer_identity();
    transfer_set(&context->features, &identity);
    // A list that is being defined takes in every enabled array.
    if (context->features.has[FEATURE_VERTEX_ARRAYS])
        driver.glBindVertexArray(0);
    struct array arrays[ARRAY_LIMIT];
    for (size_t i = 0, count = array_read_all(&context->features, false, arrays); i < count; i++) {
        struct argument arguments[2];
        if (arrays[i].array == GL_TEXTURE_COORD_ARRAY)
            driver.glClientActiveTexture(GL_TEXTURE0 + arrays[i].index);
        command_execute(array_enable_call(&arrays[i], false, arguments), arguments);
    }
    driver.glDisable(GL_PRIMITIVE_RESTART);
    driver.glDisable(GL_PRIMITIVE_RESTART_FIXED_INDEX);
}

// The prologue defines the levels that they had, and says nothing of those that a frame adds.
static void empty_default_textures(const struct features *features)
{
    ARRAY_EACH(each, texture_targets) {
        if (!features->has[each->feature] || !each->dimensions ||
            target_is_multisample(each->target))
            continue;
        driver.glBindTexture(each->target, 0);
        for (GLint level = picture_level_limit(each->target); level-- > 0;) {
            for (GLenum face = 0; face < target_face_count(each->target); face++) {
                GLenum target = target_face(each->target, face);
                if (each->dimensions == 1)
                    driver.glTexImage1D(target, level, GL_RGBA, 0, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                                        NULL);
                else if (each->dimensions == 2)
                    driver.glTexImage2D(target, level, GL_RGBA, 0, 0, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                                        NULL);
                else
                    driver.glTexImage3D(target, level, GL_RGBA, 0, 0, 0, 0, GL_RGBA,
                                        GL_UNSIGNED_BYTE, NULL);
            }
        }
    }
}

// Undoes what a context's section cannot overwrite, and what would change the meaning of the calls
// that define objects.
static void neutralize(struct context *context)
{
    const struct features *features = &context->features;
    context_close(context);
    stroke_abandon(context);
    if (context->conditional)
        driver.glEndConditionalRender();
    context->conditional = context->condition_dropped = false;
    if (features->has[FEATURE_FEEDBACK])
        driver.glEndTransformFeedback();
    if (features->has[FEATURE_FEEDBACK_OBJECTS]) {
        // Any other that is still active is paused, and cannot be deleted so.
        MAP_EACH(entry, &context->scope.by_real) {
            const struct object *object = entry->value;
            if (object->kind == OBJECT_FEEDBACK) {
                driver.glBindTransformFeedback(GL_TRANSFORM_FEEDBACK, object->real);
                driver.glEndTransformFeedback();
            }
        }
        driver.glBindTransformFeedback(GL_TRANSFORM_FEEDBACK, 0);
        driver.glEndTransformFeedback();
    }
    query_each_active(features, end_query);
    map_release(&context->open_queries);
    if (features->has[FEATURE_LEGACY])
        neutralize_legacy(context);
    if (features->has[FEATURE_VERTEX_ARRAYS])
        driver.glBindVertexArray(0);
    driver.glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, 0);
    driver.glActiveTexture(GL_TEXTURE0);
    driver.glUseProgram(0);
    packing_set(features, UNPACK, &packing_tight);
    if (context->group->default_textures_changed)
        empty_default_textures(features);
    gl_clear_errors();
}

// llvmpipe rasterises a context's first scene by another path than all later ones, and rounds
// differently there. The program's context had drawn before the capture, so ours must have too.
// That other path is only for BGRA targets with no depth or stencil.
static void prime(const struct replay *replay, const struct features *features)
{
    bool matters = replay->uploads_bgra;
    MAP_EACH(entry, &replay->surfaces) {
        const struct surface_shape *shape = &((struct surface *)entry->value)->first;
        matters |= !shape->depth && !shape->stencil;
    }
    if (!matters || !display_is_software() || !features->has[FEATURE_THREE])
        return;
    struct picture pixel = {.width = 1, .height = 1, .format = format_of(GL_RGBA8)};
    struct picture target = picture_make_like(features, &pixel, 0, NULL);
    struct picture source = picture_make_like(features, &pixel, 0, NULL);
    struct fetch fetch = {0};
    GLuint framebuffer = 0;
    driver.glGenFramebuffers(1, &framebuffer);
    driver.glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    picture_attach(&target, 0, GL_FRAMEBUFFER);
    fetch_draw(&fetch, features, &source, 0, 0, FETCH_COLOR);
    fetch_release(&fetch);
    driver.glDeleteFramebuffers(1, &framebuffer);
    driver.glDeleteTextures(2, (GLuint[]){target.name, source.name});
}

static bool forget_frames(struct replay *replay)
{
    MAP_EACH(entry, &replay->contexts) {
        struct context *context = entry->value;
        if (!context->fresh && context->handle && !context_enter(replay, context))
            return false;
        if (!context->fresh && context->handle)
            neutralize(context);
    }
    for (; replay->created.count; replay->created.count--) {
        struct object *object = replay->created.items[replay->created.count - 1];
        if (!object->context->fresh && !context_enter(replay, object->context))
            return false;
        if (!object->context->fresh)
            names_delete(replay, object, true);
        names_free(object);
    }
    MAP_EACH(entry, &replay->contexts)
        if (((struct context *)entry->value)->fresh)
            context_release(entry->value);
    replay->context = NULL;
    MAP_EACH(entry, &replay->groups)
        if (((struct group *)entry->value)->fresh)
            context_release_group(replay, entry->value);
    return true;
}

// The last of a texture's levels that its definition uploads, and where it is bound for that.
static GLint last_level(const struct replay *replay, const struct section *section, GLenum *target)
{
    GLint last = 0;
    for (size_t i = section->first; i < section->end; i++) {
        struct call call = replay->capture->prologue.items[i];
        call.signature = &channel_signatures[script_id(replay, &call)];
        if (command_id_of(&call) == COMMAND_glBindTexture)
            *target = (GLenum)call.arguments[0].value.u;
        if (command_of(&call)->flags & COMMAND_UPLOADS_TEXTURE)
            last = MAXIMUM(last, (GLint)command_number(&call, "level", 0));
    }
    return last;
}

// Mesa makes room for one level, unless it is told of more. It would then lay the texture out again
// in the first draw that reads it, and that would pass for the draw's time.
static void announce_levels(const struct replay *replay, GLenum target, GLint last)
{
    if (replay->context && replay->context->features.has[FEATURE_DESKTOP_OR_ES3] &&
        texture_target_find(target))
        driver.glTexParameteri(target, GL_TEXTURE_MAX_LEVEL, last);
}

static bool run_section(struct replay *replay, struct section *section, size_t end)
{
    bool is_first = replay->first_run = !section->has_run;
    section->has_run = true;
    GLenum target = GL_NONE;
    bool defines_texture = section->phase == SECTION_DEFINE && section->subject &&
                           section->subject->kind == OBJECT_TEXTURE;
    GLint last = defines_texture ? last_level(replay, section, &target) : 0;
    for (size_t i = section->first; i < section->end; i++) {
        const struct call *call = &replay->capture->prologue.items[i];
        if (defines_texture && section->subject->is_refilled &&
            !refill_needs(replay, section->subject, call, end))
            continue;
        if (!execute_stored(replay, call))
            return false;
        // Each level goes before the next comes, which lowers the peak.
        if (defines_texture && !section->subject->changes)
            capture_release_contents(replay->capture);
        if (section->phase == SECTION_CONTEXT && script_id(replay, call) == COMMAND_glLoadMatrixf)
            matrix_classify();
        if (last && script_id(replay, call) == COMMAND_glBindTexture)
            announce_levels(replay, target, last);
    }
    if (last)
        announce_levels(replay, target, DEFAULT_MAX_LEVEL);
    if (defines_texture && section->subject->remade)
        refill_note_definition(replay, section);
    if (section->phase != SECTION_DEFINE || !section->subject)
        return true;
    // What no frame changes is never uploaded again. A first replay may well be the only one.
    if (section->subject->changes)
        capture_keep_contents(replay->capture, is_first ? FIRST_KEPT_BYTES : UINT64_MAX);
    else
        capture_release_contents(replay->capture);
    return true;
}

static bool is_stale(const struct object *object)
{
    VECTOR_EACH(mentioned, &object->mentions)
        if ((*mentioned)->remade && (*mentioned)->kind != OBJECT_LIST)
            return true;
    return object->changes || object->is_outdated || !object->real;
}

// Objects are declared in the order of their sections, each after those that it is made from.
static bool discard_changed(struct replay *replay)
{
    bool is_plain = replay->experiment & EXPERIMENT_PLAIN_FRAGMENTS;
    bool changes_programs = is_plain != replay->has_plain_programs;
    replay->has_plain_programs = is_plain;
    VECTOR_EACH(each, &replay->defined)
        (*each)->remade = false;
    VECTOR_EACH(each, &replay->defined) {
        struct object *object = *each;
        object->remade = is_stale(object) || (changes_programs && object->kind == OBJECT_GLSL);
        object->is_outdated = false;
        if (object->remade && object->real && !context_enter(replay, object->context))
            return false;
        object->is_refilled = object->remade && refill_is_possible(object);
        object->remade &= !object->is_refilled;
        if (object->remade && object->real)
            names_delete(replay, object, true);
        if (object->remade)
            names_restore(object);
    }
    return true;
}

static bool is_due(const struct section *section)
{
    const struct object *subject = section->subject;
    if (!subject)
        return section->phase != SECTION_DEFINE || !section->has_run;
    return subject->needed &&
           (section->phase != SECTION_DEFINE || subject->remade || subject->is_refilled);
}

bool reset_to_reach(struct replay *replay, size_t end)
{
    replay->position = SIZE_MAX;
    replay->event = 0;
    replay->progress->event = 0;
    replay->next_id = replay->defined_ids;
    replay->presented = NULL;
    replay->last_drawn = NULL;
    replay->lists.is_open = false;
    if (!stroke_hide(replay) || !forget_frames(replay) || !discard_changed(replay))
        return false;
    MAP_EACH(entry, &replay->surfaces)
        if (!window_reset(replay, entry->value))
            return false;
    MAP_EACH(entry, &replay->contexts) {
        struct context *context = entry->value;
        bool is_new = !context->fresh && !context->handle;
        if (is_new && !context_enter(replay, context))
            return false;
        if (is_new) {
            prime(replay, &context->features);
            neutralize(context);
        }
    }

    for (enum section_phase phase = 0; phase < SECTION_PHASE_COUNT; phase++)
        VECTOR_EACH(section, &replay->sections)
            if (section->phase == phase && is_due(section) && !run_section(replay, section, end))
                return false;
    // The driver is about to compile the frame's shaders, and can use the room.
    capture_release_cache(replay->capture);
    replay->position = 0;
    return true;
}

bool reset_all(struct replay *replay)
{
    return reset_to_reach(replay, 0);
}
