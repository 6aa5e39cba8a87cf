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

static void save_stack(const struct saver *saver, bool client,
                       void (*save_top)(const struct saver *saver, bool for_stack))
{
    const struct context *context = saver->context;
    size_t depth = 0;
    if (context->features.has[FEATURE_LEGACY])
        depth = (size_t)gl_integer(client ? GL_CLIENT_ATTRIB_STACK_DEPTH : GL_ATTRIB_STACK_DEPTH);
    if (!depth) {
        save_top(saver, false);
        return;
    }

    struct bytes *logs = memory_allocate((depth + 1) * sizeof(*logs));
    struct emit_target before = emit_target;
    for (size_t level = depth + 1; level-- > 0;) {
        emit_to_log(&logs[level]);
        save_top(saver, true);
        // A push from inside a display list is one that we did not see.
        GLbitfield mask = level < ARRAY_COUNT(context->attribute_masks[0])
                              ? context->attribute_masks[client][level]
                              : 0;
        if (level < depth)
            emit_command(client ? COMMAND_glPushClientAttrib : COMMAND_glPushAttrib,
                         &(struct argument){.value.u = mask ? mask : GL_ALL_ATTRIB_BITS});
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
    save_stack(saver, false, save_server_state);
    if (saver->context->features.has[FEATURE_LEGACY])
        save_selection();
}

void save_client_attribute_stack(const struct saver *saver)
{
    save_stack(saver, true, save_client_state);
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
