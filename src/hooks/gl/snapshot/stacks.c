// GL shows only the top of a stack. We pop each one to its bottom, noting what comes to light, and
// then build it again in the program's context with the same calls that go into the prologue.
#include "gl/matrix.h"
#include "hooks/gl/emit.h"
#include "hooks/gl/snapshot/save.h"
#include "hooks/stream.h"

static void save_server_state(const struct saver *saver, bool for_stack)
{
    const struct features *features = &saver->context->features;
    if (!features->has[FEATURE_LEGACY]) {
        save_render_state(saver);
        save_texture_units(saver, false);
        return;
    }
    // With this on, GL clamps the colours that it reports.
    bool clamps = features->has[FEATURE_THREE];
    GLenum clamp = clamps ? (GLenum)gl_integer(GL_CLAMP_FRAGMENT_COLOR) : 0;
    if (clamps)
        driver.glClampColor(GL_CLAMP_FRAGMENT_COLOR, GL_FALSE);

    // Lights and planes are reported as the eye sees them.
    EMIT(glMatrixMode, GL_MODELVIEW);
    EMIT(glPushMatrix);
    EMIT(glLoadIdentity);
    save_fixed_function(saver);
    EMIT(glPopMatrix);
    save_render_state(saver);
    save_texture_units(saver, for_stack);
    EMIT(glMatrixMode, (GLenum)gl_integer(GL_MATRIX_MODE));
    if (clamps) {
        driver.glClampColor(GL_CLAMP_FRAGMENT_COLOR, clamp);
        EMIT(glClampColor, GL_CLAMP_FRAGMENT_COLOR, clamp);
    }
}

// A push from inside a display list is one that we did not see.
static GLbitfield mask_at(const struct context *context, bool client, size_t level)
{
    GLbitfield mask = level < ARRAY_COUNT(context->attribute_masks[0])
                          ? context->attribute_masks[client][level]
                          : 0;
    return mask ? mask : GL_ALL_ATTRIB_BITS;
}

static bool any_level_has(const struct context *context, bool client, size_t depth, GLbitfield bit)
{
    while (depth--)
        if (mask_at(context, client, depth) & bit)
            return true;
    return false;
}

// A pop puts back the parameters of the textures that were bound at its push, bound now or not.
static void save_all_texture_parameters(const struct context *context)
{
    MAP_EACH(entry, context_table(context, OBJECT_TEXTURE)) {
        const struct object *texture = entry->value;
        const struct texture_target *target = texture_target_find(texture->target);
        if (!target || !driver.glIsTexture(texture->name))
            continue;
        GLuint before = (GLuint)gl_integer(target->binding);
        driver.glBindTexture(texture->target, texture->name);
        EMIT(glBindTexture, texture->target, texture->name);
        save_texture_parameters(&context->features, texture->target);
        driver.glBindTexture(texture->target, before);
    }
}

static void save_stack(const struct saver *saver, bool client, size_t depth, bool with_objects,
                       void (*save_top)(const struct saver *saver, bool with_objects))
{
    const struct context *context = saver->context;
    if (!depth) {
        save_top(saver, false);
        return;
    }
    struct bytes *logs = memory_allocate((depth + 1) * sizeof(*logs));
    struct emit_target before = emit_target;
    for (size_t level = depth + 1; level-- > 0;) {
        emit_to_log(&logs[level]);
        if (level == depth && with_objects && !client)
            save_all_texture_parameters(context);
        save_top(saver, with_objects);
        if (level < depth)
            emit_command(client ? COMMAND_glPushClientAttrib : COMMAND_glPushAttrib,
                         &(struct argument){.value.u = mask_at(context, client, level)});
        if (level)
            client ? driver.glPopClientAttrib() : driver.glPopAttrib();
    }
    emit_target = before;
    for (size_t level = 0; level <= depth; level++) {
        log_execute(&logs[level]);
        log_emit(&logs[level]);
        bytes_release(&logs[level]);
    }
    free(logs);
}

static size_t depth_of(const struct context *context, GLenum name)
{
    return context->features.has[FEATURE_LEGACY] ? (size_t)gl_integer(name) : 0;
}

// Picking draws into these in place of the window.
static void save_selection(void)
{
    if (gl_integer(GL_RENDER_MODE) != GL_RENDER)
        stream_incomplete("The capture began in selection or feedback mode");
    if (gl_integer(GL_SELECTION_BUFFER_SIZE))
        EMIT(glSelectBuffer, gl_integer(GL_SELECTION_BUFFER_SIZE), NULL);
    if (gl_integer(GL_FEEDBACK_BUFFER_SIZE))
        EMIT(glFeedbackBuffer, gl_integer(GL_FEEDBACK_BUFFER_SIZE),
             (GLenum)gl_integer(GL_FEEDBACK_BUFFER_TYPE), NULL);
}

void save_attribute_stack(const struct saver *saver)
{
    size_t depth = depth_of(saver->context, GL_ATTRIB_STACK_DEPTH);
    save_stack(saver, false, depth, depth, save_server_state);
    if (saver->context->features.has[FEATURE_LEGACY])
        save_selection();
}

void save_client_attribute_stack(const struct saver *saver)
{
    size_t depth = depth_of(saver->context, GL_CLIENT_ATTRIB_STACK_DEPTH);
    bool arrays = any_level_has(saver->context, true, depth, GL_CLIENT_VERTEX_ARRAY_BIT);
    // We could not point an array at a buffer that has no name again.
    if (arrays && saver->context->kept_buffers.count) {
        stream_incomplete(
            "The client attribute stack could not be read, since a deleted buffer is in use");
        depth = 0;
    }
    save_stack(saver, true, depth, arrays, save_client_state);
}

static void save_matrices(const struct matrix_stack *stack)
{
    size_t depth = (size_t)MAXIMUM(gl_integer(stack->depth), 1);
    float(*matrices)[16] = memory_allocate(depth * sizeof(*matrices));
    for (size_t level = depth; level-- > 0;) {
        driver.glGetFloatv(stack->matrix, matrices[level]);
        if (level)
            driver.glPopMatrix();
    }
    if (stack->unit)
        EMIT(glActiveTexture, stack->unit);
    EMIT(glMatrixMode, stack->mode);
    EMIT(glLoadMatrixf, matrices[0]);
    for (size_t level = 1; level < depth; level++) {
        driver.glPushMatrix();
        driver.glLoadMatrixf(matrices[level]);
        matrix_classify();
        EMIT(glPushMatrix);
        EMIT(glLoadMatrixf, matrices[level]);
    }
    free(matrices);
}

void save_matrix_stacks(const struct saver *saver)
{
    if (!saver->context->features.has[FEATURE_LEGACY])
        return;
    matrix_each_stack(&saver->context->features, save_matrices);
    EMIT(glMatrixMode, (GLenum)gl_integer(GL_MATRIX_MODE));
    EMIT(glActiveTexture, (GLenum)gl_integer(GL_ACTIVE_TEXTURE));
}
