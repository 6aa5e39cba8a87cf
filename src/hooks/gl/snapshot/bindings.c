#include "gl/buffer.h"
#include "gl/query.h"
#include "gl/uniform.h"
#include "hooks/gl/capture.h"
#include "hooks/gl/emit.h"
#include "hooks/gl/snapshot/save.h"
#include "hooks/stream.h"

// A query's result cannot be set, but all that drawing can depend on is whether it is zero.
void save_query(const struct saver *saver, struct object *query)
{
    save_begin_object(saver, OBJECT_QUERY, query->name);
    if (!query->target || !driver.glIsQuery(query->name))
        return;
    if (query->target == GL_TIMESTAMP) {
        EMIT(glQueryCounter, query->name, GL_TIMESTAMP);
    } else {
        EMIT(glBeginQuery, query->target, query->name);
        EMIT(glEndQuery, query->target);
        if (query->target != GL_TIME_ELAPSED)
            EMIT(dsQueryResult, query->name,
                 query_result(&saver->context->features, query->name) != 0);
    }
    save_label(saver, GL_QUERY, query->name, query->name);
}

static void save_indexed(const struct saver *saver, const struct buffer_target *target)
{
    for (GLuint i = 0, count = (GLuint)gl_integer(target->limit); i < count; i++) {
        struct buffer_range range = buffer_bound_at(target, i);
        GLuint buffer = save_name(saver, OBJECT_BUFFER, range.name, NULL);
        if (buffer && range.size > 0)
            EMIT(glBindBufferRange, target->target, i, buffer, range.start, range.size);
        else
            EMIT(glBindBufferBase, target->target, i, buffer);
    }
}

static bool feedback_is_active(const struct features *features)
{
    return features->has[FEATURE_FEEDBACK_OBJECTS] && gl_integer(GL_TRANSFORM_FEEDBACK_ACTIVE);
}

static void save_feedback_buffers(const struct saver *saver, GLuint name)
{
    const struct features *features = &saver->context->features;
    bool objects = features->has[FEATURE_FEEDBACK_OBJECTS];
    GLuint before = objects ? (GLuint)gl_integer(GL_TRANSFORM_FEEDBACK_BINDING) : 0;
    if (name != before)
        driver.glBindTransformFeedback(GL_TRANSFORM_FEEDBACK, name);
    if (objects)
        EMIT(glBindTransformFeedback, GL_TRANSFORM_FEEDBACK, name);
    if (feedback_is_active(features))
        stream_incomplete(
            "Transform feedback was active when the capture began, and GL cannot tell "
            "how far it had written");
    save_indexed(saver, buffer_target_find(GL_TRANSFORM_FEEDBACK_BUFFER));
    if (name != before)
        driver.glBindTransformFeedback(GL_TRANSFORM_FEEDBACK, before);
}

void save_feedback(const struct saver *saver, struct object *feedback)
{
    save_begin_object(saver, OBJECT_FEEDBACK, feedback->name);
    if (!driver.glIsTransformFeedback(feedback->name))
        return;
    save_feedback_buffers(saver, feedback->name);
    save_label(saver, GL_TRANSFORM_FEEDBACK, feedback->name, feedback->name);
}

// After a failed link a program goes on running its old code, whose uniforms GL no longer reports.
static GLuint program_in_use(GLuint program)
{
    if (program && !gl_of_program(program, GL_LINK_STATUS))
        stream_incomplete("A program was in use although its latest link had failed");
    return program;
}

void save_pipeline(const struct saver *saver, struct object *pipeline)
{
    GLuint name = pipeline->name;
    save_begin_object(saver, OBJECT_PIPELINE, name);
    if (!driver.glIsProgramPipeline(name))
        return;
    ARRAY_EACH(stage, shader_stages)
        if (saver->context->features.has[stage->feature])
            EMIT(glUseProgramStages, name, stage->bit,
                 program_in_use(gl_of_pipeline(name, stage->stage)));
    EMIT(glActiveShaderProgram, name, gl_of_pipeline(name, GL_ACTIVE_PROGRAM));
    save_label(saver, GL_PROGRAM_PIPELINE, name, name);
}

// A texture that another context has deleted stays bound here, where desktop GL can still read it.
static GLuint bound_texture(const struct saver *saver, const struct texture_target *target,
                            bool can_rename)
{
    GLuint name = (GLuint)gl_integer(target->binding);
    if (!name || !can_rename || saver->context->features.es ||
        save_has(saver, OBJECT_TEXTURE, name))
        return save_name(saver, OBJECT_TEXTURE, name, NULL);
    GLuint alias = capture_alias();
    struct emit_target before = emit_to_prologue(saver->context);
    save_bound_texture(saver, target->target, name, alias);
    emit_target = before;
    return alias;
}

void save_texture_units(const struct saver *saver, bool for_stack)
{
    const struct features *features = &saver->context->features;
    GLenum active = (GLenum)gl_integer(GL_ACTIVE_TEXTURE);
    GLint units = gl_integer(features->has[FEATURE_SHADERS] ? GL_MAX_COMBINED_TEXTURE_IMAGE_UNITS
                                                            : GL_MAX_TEXTURE_UNITS);
    for (GLuint unit = 0; unit < (GLuint)units; unit++) {
        driver.glActiveTexture(GL_TEXTURE0 + unit);
        EMIT(glActiveTexture, GL_TEXTURE0 + unit);
        ARRAY_EACH(target, texture_targets) {
            if (!features->has[target->feature])
                continue;
            GLuint name = bound_texture(saver, target, !for_stack);
            EMIT(glBindTexture, target->target, name);
            if (for_stack && (name || unit == 0))
                save_texture_parameters(features, target->target);
        }
        if (features->has[FEATURE_SAMPLERS])
            EMIT(glBindSampler, unit,
                 save_name(saver, OBJECT_SAMPLER, (GLuint)gl_integer(GL_SAMPLER_BINDING), NULL));
    }
    driver.glActiveTexture(active);
    EMIT(glActiveTexture, active);
}

static void save_images(const struct saver *saver)
{
    for (GLuint unit = 0, count = (GLuint)gl_integer(GL_MAX_IMAGE_UNITS); unit < count; unit++)
        EMIT(
            glBindImageTexture, unit,
            save_name(saver, OBJECT_TEXTURE, (GLuint)gl_indexed(GL_IMAGE_BINDING_NAME, unit), NULL),
            gl_indexed(GL_IMAGE_BINDING_LEVEL, unit), gl_indexed(GL_IMAGE_BINDING_LAYERED, unit),
            gl_indexed(GL_IMAGE_BINDING_LAYER, unit), gl_indexed(GL_IMAGE_BINDING_ACCESS, unit),
            gl_indexed(GL_IMAGE_BINDING_FORMAT, unit));
}

static void save_buffer_bindings(const struct saver *saver)
{
    const struct features *features = &saver->context->features;
    if (features->has[FEATURE_FEEDBACK])
        save_feedback_buffers(saver, 0);
    if (features->has[FEATURE_FEEDBACK_OBJECTS])
        EMIT(glBindTransformFeedback, GL_TRANSFORM_FEEDBACK,
             (GLuint)gl_integer(GL_TRANSFORM_FEEDBACK_BINDING));
    for (const struct buffer_target *target = buffer_targets + BUFFER_TARGET_CLIENT_COUNT;
         target < buffer_targets + BUFFER_TARGET_COUNT; target++) {
        if (!features->has[target->feature])
            continue;
        if (target->limit && target->target != GL_TRANSFORM_FEEDBACK_BUFFER)
            save_indexed(saver, target);
        EMIT(glBindBuffer, target->target,
             save_name(saver, OBJECT_BUFFER, (GLuint)gl_integer(target->binding), NULL));
    }
}

static void save_subroutines(const struct features *features, GLuint program, GLuint pipeline)
{
    ARRAY_EACH(stage, shader_stages) {
        if (!features->has[stage->feature])
            continue;
        GLuint source = program || !pipeline ? program : gl_of_pipeline(pipeline, stage->stage);
        GLint count = 0;
        if (source)
            driver.glGetProgramStageiv(source, stage->stage, GL_ACTIVE_SUBROUTINE_UNIFORM_LOCATIONS,
                                       &count);
        GLuint *indices = memory_allocate((size_t)count * sizeof(*indices));
        for (GLint i = 0; i < count; i++)
            driver.glGetUniformSubroutineuiv(stage->stage, i, &indices[i]);
        if (count)
            EMIT(glUniformSubroutinesuiv, stage->stage, count, indices);
        free(indices);
    }
}

static void save_programs(const struct saver *saver)
{
    const struct features *features = &saver->context->features;
    GLuint pipeline = 0, program = 0;
    if (features->has[FEATURE_PIPELINES]) {
        pipeline = (GLuint)gl_integer(GL_PROGRAM_PIPELINE_BINDING);
        EMIT(glBindProgramPipeline, pipeline);
    }
    if (features->has[FEATURE_SHADERS]) {
        program = program_in_use(gl_current_program());
        EMIT(glUseProgram, program);
    }
    if (features->has[FEATURE_SUBROUTINES])
        save_subroutines(features, program, pipeline);

    static const GLenum assembly_targets[] = {GL_VERTEX_PROGRAM_ARB, GL_FRAGMENT_PROGRAM_ARB};
    for (size_t i = 0; features->has[FEATURE_ASSEMBLY] && i < ARRAY_COUNT(assembly_targets); i++) {
        GLint bound = 0;
        driver.glGetProgramivARB(assembly_targets[i], GL_PROGRAM_BINDING_ARB, &bound);
        EMIT(glBindProgramARB, assembly_targets[i], (GLuint)bound);
        save_assembly_parameters(assembly_targets[i], false);
        if (!bound) {
            save_assembly_text(assembly_targets[i]);
            save_assembly_parameters(assembly_targets[i], true);
        }
    }
}

static void emit_begin_query(GLenum target, GLuint index, GLuint query)
{
    if (index)
        EMIT(glBeginQueryIndexed, target, index, query);
    else
        EMIT(glBeginQuery, target, query);
}

void save_bindings(const struct saver *saver)
{
    const struct features *features = &saver->context->features;
    if (features->has[FEATURE_FRAMEBUFFERS])
        EMIT(glBindRenderbuffer, GL_RENDERBUFFER,
             save_name(saver, OBJECT_RENDERBUFFER, (GLuint)gl_integer(GL_RENDERBUFFER_BINDING),
                       NULL));
    if (features->has[FEATURE_IMAGES])
        save_images(saver);
    save_buffer_bindings(saver);
    save_programs(saver);
    query_each_active(features, emit_begin_query);
}
