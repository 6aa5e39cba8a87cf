#include <string.h>

#include "gl/uniform.h"
#include "hooks/gl/capture.h"
#include "hooks/gl/emit.h"
#include "hooks/gl/snapshot/save.h"

static void emit_renamed(struct call *call, void *name)
{
    if (command_of(call)->base == COMMAND_glShaderBinary)
        call->arguments[1].value.data = name;
    else
        call->arguments[0].value.u = *(GLuint *)name;
    emit_call(call);
}

static void emit_recipe(const struct recipe *recipe, GLuint shader)
{
    if (!recipe)
        return;
    if (recipe->before)
        log_each(&recipe->before->log, emit_renamed, &shader);
    log_each(&recipe->log, emit_renamed, &shader);
}

static void emit_create_shader(GLenum stage, GLuint name)
{
    emit_command(COMMAND_glCreateShader,
                 (struct argument[]){{.value.u = stage}, {.value.u = name}});
}

void save_shader(const struct saver *saver, struct object *shader)
{
    if (!shader->target || !driver.glIsShader(shader->name))
        return;
    const struct recipe *compiled = shader->glsl.compiled;
    save_begin_object(saver, OBJECT_GLSL, shader->name);
    emit_create_shader(shader->target, shader->name);
    emit_recipe(compiled, shader->name);
    if (!compiled || compiled->before != shader->glsl.source)
        emit_recipe(shader->glsl.source, shader->name);
    save_label(saver, GL_SHADER, shader->name, shader->name);
}

static void emit_location(const char *name, GLuint location, void *program)
{
    EMIT(glBindAttribLocation, *(GLuint *)program, location, name);
}

void save_attribute_locations(GLuint program)
{
    if (gl_of_program(program, GL_LINK_STATUS))
        program_each_input(program, emit_location, &program);
}

typedef VECTOR(GLuint) names;

// A shader that is still as it was linked is used itself; for any other we make a stand-in.
static GLuint shader_for(const struct context *context, const struct recipe *recipe,
                         const names *attached, names *stand_ins)
{
    VECTOR_EACH(name, attached) {
        const struct object *shader = object_find(context, OBJECT_GLSL, *name);
        if (shader && shader->glsl.compiled == recipe && shader->glsl.source == recipe->before)
            return *name;
    }
    GLuint name = capture_alias();
    emit_create_shader(recipe->stage, name);
    emit_recipe(recipe, name);
    VECTOR_PUSH(stand_ins, name);
    return name;
}

static void emit_link(const struct context *context, const struct object *program,
                      const names *attached)
{
    names linked = {0}, stand_ins = {0};
    VECTOR_EACH(recipe, &program->glsl.linked)
        VECTOR_PUSH(&linked, shader_for(context, *recipe, attached, &stand_ins));
    VECTOR_EACH(shader, &linked)
        EMIT(glAttachShader, program->name, *shader);
    log_emit(&program->glsl.linked_settings);
    save_attribute_locations(program->name);
    EMIT(glLinkProgram, program->name);
    VECTOR_EACH(shader, &linked)
        EMIT(glDetachShader, program->name, *shader);
    VECTOR_EACH(shader, &stand_ins)
        EMIT(glDeleteShader, *shader);
    VECTOR_RELEASE(&linked);
    VECTOR_RELEASE(&stand_ins);
}

void save_program(const struct saver *saver, struct object *program)
{
    const struct features *features = &saver->context->features;
    GLuint name = program->name;
    if (program->target || !driver.glIsProgram(name))
        return;
    names attached = {.count = (size_t)gl_of_program(name, GL_ATTACHED_SHADERS)};
    attached.items = memory_allocate(attached.count * sizeof(GLuint));
    driver.glGetAttachedShaders(name, (GLsizei)attached.count, NULL, attached.items);

    save_begin_object(saver, OBJECT_GLSL, name);
    if (program->glsl.creation.size)
        log_emit(&program->glsl.creation);
    else
        emit_command(COMMAND_glCreateProgram, (struct argument[]){{.value.u = name}});
    if (program->glsl.was_linked)
        emit_link(saver->context, program, &attached);
    save_program_names(features, name);
    VECTOR_EACH(shader, &attached)
        EMIT(glAttachShader, name, *shader);
    VECTOR_RELEASE(&attached);
    log_emit(&program->glsl.settings);
    save_label(saver, GL_PROGRAM, name, name);

    if (gl_of_program(name, GL_LINK_STATUS)) {
        emit_section(SECTION_STATE, OBJECT_GLSL, name);
        save_uniforms(features, name);
    }
}

static GLint of_assembly(GLenum target, GLenum name)
{
    GLint value = 0;
    driver.glGetProgramivARB(target, name, &value);
    return value;
}

void save_assembly_text(GLenum target)
{
    GLint length = of_assembly(target, GL_PROGRAM_LENGTH_ARB);
    if (length <= 0)
        return;
    char *text = memory_allocate((size_t)length + 1);
    driver.glGetProgramStringARB(target, GL_PROGRAM_STRING_ARB, text);
    EMIT(glProgramStringARB, target, GL_PROGRAM_FORMAT_ASCII_ARB, length, text);
    free(text);
}

void save_assembly_parameters(GLenum target, bool local)
{
    GLint count = of_assembly(target, local ? GL_MAX_PROGRAM_LOCAL_PARAMETERS_ARB
                                            : GL_MAX_PROGRAM_ENV_PARAMETERS_ARB);
    float *values = memory_allocate((size_t)count * 4 * sizeof(float));
    for (GLint i = 0; i < count; i++)
        (local ? driver.glGetProgramLocalParameterfvARB
               : driver.glGetProgramEnvParameterfvARB)(target, (GLuint)i, values + i * 4);
    if (count && local)
        EMIT(glProgramLocalParameters4fvEXT, target, 0, count, values);
    else if (count)
        EMIT(glProgramEnvParameters4fvEXT, target, 0, count, values);
    free(values);
}

void save_assembly(const struct saver *saver, struct object *program)
{
    save_begin_object(saver, OBJECT_ASSEMBLY, program->name);
    if (!program->target || !driver.glIsProgramARB(program->name))
        return;
    driver.glBindProgramARB(program->target, program->name);
    EMIT(glBindProgramARB, program->target, program->name);
    save_assembly_text(program->target);
    emit_section(SECTION_STATE, OBJECT_ASSEMBLY, program->name);
    EMIT(glBindProgramARB, program->target, program->name);
    save_assembly_parameters(program->target, true);
    driver.glBindProgramARB(program->target, 0);
}
