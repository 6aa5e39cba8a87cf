#include <stdio.h>
#include <string.h>

#include "gl/uniform.h"
#include "hooks/gl/emit.h"
#include "hooks/gl/snapshot/save.h"

struct uniform {
    GLuint program;
    const char *name;
    GLenum type;
    GLint location;
};

// Visits each element of each uniform that is in no block.
static void each_uniform(const struct features *features, GLuint program,
                         void (*visit)(const struct features *, const struct uniform *))
{
    size_t room = (size_t)gl_of_program(program, GL_ACTIVE_UNIFORM_MAX_LENGTH) + 16;
    char *name = memory_allocate(room);
    for (GLint i = 0, count = gl_of_program(program, GL_ACTIVE_UNIFORMS); i < count; i++) {
        struct uniform uniform = {.program = program, .name = name};
        GLint elements = 0;
        GLsizei length = 0;
        *name = 0;
        driver.glGetActiveUniform(program, (GLuint)i, (GLsizei)room, &length, &elements,
                                  &uniform.type, name);
        if (length > 3 && strcmp(name + length - 3, "[0]") == 0)
            length -= 3;
        for (GLint element = 0; element < elements; element++) {
            if (length && elements > 1)
                (void)snprintf(name + length, room - (size_t)length, "[%d]", element);
            // SPIR-V need not name its uniforms, and gives their elements locations in a row.
            uniform.location = length ? driver.glGetUniformLocation(program, name) : -1;
            if (!length && features->has[FEATURE_PROGRAM_INTERFACES]) {
                GLint first = gl_of_resource(program, GL_UNIFORM, i, GL_LOCATION);
                uniform.location = first < 0 ? first : first + element;
            }
            if (uniform.location < 0)
                break;
            visit(features, &uniform);
        }
    }
    free(name);
}

static GLint block_count(const struct features *features, GLuint program, GLenum interface)
{
    GLint count = 0;
    if (interface == GL_UNIFORM_BLOCK && features->has[FEATURE_UNIFORM_BUFFERS])
        count = gl_of_program(program, GL_ACTIVE_UNIFORM_BLOCKS);
    // ES cannot change a storage block's binding.
    if (interface != GL_UNIFORM_BLOCK && features->has[FEATURE_STORAGE_BUFFERS] && !features->es)
        driver.glGetProgramInterfaceiv(program, interface, GL_ACTIVE_RESOURCES, &count);
    return count;
}

static void emit_location(const struct features *features, const struct uniform *uniform)
{
    (void)features;
    if (*uniform->name)
        EMIT(dsProgramName, uniform->program, GL_UNIFORM, uniform->location, uniform->name);
}

void save_program_names(const struct features *features, GLuint program)
{
    if (!program || !gl_of_program(program, GL_LINK_STATUS))
        return;
    each_uniform(features, program, emit_location);
    char name[1024];
    for (GLint i = 0, count = block_count(features, program, GL_UNIFORM_BLOCK); i < count; i++) {
        *name = 0;
        driver.glGetActiveUniformBlockName(program, (GLuint)i, sizeof(name), NULL, name);
        if (*name)
            EMIT(dsProgramName, program, GL_UNIFORM_BLOCK, i, name);
    }
    for (GLint i = 0, count = block_count(features, program, GL_SHADER_STORAGE_BLOCK); i < count;
         i++) {
        *name = 0;
        driver.glGetProgramResourceName(program, GL_SHADER_STORAGE_BLOCK, (GLuint)i, sizeof(name),
                                        NULL, name);
        if (*name)
            EMIT(dsProgramName, program, GL_SHADER_STORAGE_BLOCK, i, name);
    }
}

static void emit_value(const struct features *features, const struct uniform *uniform)
{
    // ES fixes an image's unit in the shader.
    if (features->es && uniform->type >= GL_IMAGE_1D &&
        uniform->type <= GL_UNSIGNED_INT_IMAGE_2D_MULTISAMPLE_ARRAY)
        return;
    const struct uniform_type *type = uniform_type_find(uniform->type);

    double values[16] = {0};
    command_execute(type->get, (struct argument[]){{.value.u = uniform->program},
                                                   {.value.i = uniform->location},
                                                   {.value.data = values}});
    struct argument arguments[4] = {{.value.i = uniform->location}, {.value.i = 1}};
    arguments[channel_signatures[type->set].parameter_count - 1].value.data = values;
    emit_command(type->set, arguments);
}

void save_uniforms(const struct features *features, GLuint program)
{
    EMIT(glUseProgram, program);
    each_uniform(features, program, emit_value);
    for (GLint i = 0, count = block_count(features, program, GL_UNIFORM_BLOCK); i < count; i++) {
        GLint binding = 0;
        driver.glGetActiveUniformBlockiv(program, (GLuint)i, GL_UNIFORM_BLOCK_BINDING, &binding);
        EMIT(glUniformBlockBinding, program, (GLuint)i, (GLuint)binding);
    }
    for (GLint i = 0, count = block_count(features, program, GL_SHADER_STORAGE_BLOCK); i < count;
         i++)
        EMIT(glShaderStorageBlockBinding, program, (GLuint)i,
             (GLuint)gl_of_resource(program, GL_SHADER_STORAGE_BLOCK, i, GL_BUFFER_BINDING));
    EMIT(glUseProgram, 0);
}
