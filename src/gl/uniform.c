#include "gl/uniform.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

#define ROW(name, get, set, type, rows, columns)                                             \
    {                                                                                        \
        name, COMMAND_glGetUniform##get, COMMAND_glUniform##set, VALUE_##type, rows, columns \
    }
#define VECTORS(name, ending, suffix, type)                           \
    ROW(GL_##name##ending, suffix, 1##suffix, type, 1, 1),            \
        ROW(GL_##name##_VEC2##ending, suffix, 2##suffix, type, 2, 1), \
        ROW(GL_##name##_VEC3##ending, suffix, 3##suffix, type, 3, 1), \
        ROW(GL_##name##_VEC4##ending, suffix, 4##suffix, type, 4, 1)
#define MATRIX(size, columns, rows)                                    \
    ROW(GL_FLOAT_MAT##size, fv, Matrix##size##fv, F32, rows, columns), \
        ROW(GL_DOUBLE_MAT##size, dv, Matrix##size##dv, F64, rows, columns)

static const struct uniform_type types[] = {
    VECTORS(INT, , iv, I32),
    VECTORS(FLOAT, , fv, F32),
    VECTORS(BOOL, , iv, BOOL),
    VECTORS(UNSIGNED_INT, , uiv, U32),
    VECTORS(DOUBLE, , dv, F64),
    VECTORS(INT64, _ARB, i64vARB, I64),
    VECTORS(UNSIGNED_INT64, _ARB, ui64vARB, U64),
    MATRIX(2, 2, 2),
    MATRIX(3, 3, 3),
    MATRIX(4, 4, 4),
    MATRIX(2x3, 2, 3),
    MATRIX(2x4, 2, 4),
    MATRIX(3x2, 3, 2),
    MATRIX(3x4, 3, 4),
    MATRIX(4x2, 4, 2),
    MATRIX(4x3, 4, 3),
};

const struct uniform_type *uniform_type_find(GLenum name)
{
    ARRAY_EACH(type, types)
        if (type->name == name)
            return type;
    return &types[0];
}

const struct shader_stage shader_stages[SHADER_STAGE_COUNT] = {
    {GL_VERTEX_SHADER, GL_VERTEX_SHADER_BIT, FEATURE_SHADERS},
    {GL_TESS_CONTROL_SHADER, GL_TESS_CONTROL_SHADER_BIT, FEATURE_TESSELLATION},
    {GL_TESS_EVALUATION_SHADER, GL_TESS_EVALUATION_SHADER_BIT, FEATURE_TESSELLATION},
    {GL_GEOMETRY_SHADER, GL_GEOMETRY_SHADER_BIT, FEATURE_LAYERED},
    {GL_FRAGMENT_SHADER, GL_FRAGMENT_SHADER_BIT, FEATURE_SHADERS},
    {GL_COMPUTE_SHADER, GL_COMPUTE_SHADER_BIT, FEATURE_COMPUTE},
};

void program_each_input(GLuint program,
                        void (*visit)(const char *name, GLuint location, void *data), void *data)
{
    GLint room = gl_of_program(program, GL_ACTIVE_ATTRIBUTE_MAX_LENGTH) + 1;
    char *name = memory_allocate((size_t)room);
    for (GLint i = 0, count = gl_of_program(program, GL_ACTIVE_ATTRIBUTES); i < count; i++) {
        GLint size;
        GLenum type;
        *name = 0;
        driver.glGetActiveAttrib(program, (GLuint)i, room, NULL, &size, &type, name);
        GLint location = *name ? driver.glGetAttribLocation(program, name) : -1;
        name[strcspn(name, "[")] = 0;
        if (location >= 0 && strncmp(name, "gl_", 3) != 0)
            visit(name, (GLuint)location, data);
    }
    free(name);
}

GLint program_number_of(GLuint program, GLenum interface, const char *name)
{
    return interface == GL_UNIFORM ? driver.glGetUniformLocation(program, name)
           : interface == GL_UNIFORM_BLOCK
               ? (GLint)driver.glGetUniformBlockIndex(program, name)
               : (GLint)driver.glGetProgramResourceIndex(program, interface, name);
}
