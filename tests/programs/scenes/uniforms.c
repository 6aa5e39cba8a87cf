/* Uniforms, blocks and subroutines, set once. Each shows as a stripe of its digest. */

#include "draw.h"
#include "object.h"
#include "pattern.h"
#include "shader.h"

static GLuint program;

static GLint at(const char *name)
{
    GLint location = glGetUniformLocation(program, name);
    REQUIRE(location >= 0);
    return location;
}

static void draw_one_tile(int frame)
{
    draw_background(frame);
    draw_tile(0, 1);
}

static void set_up_types(void)
{
    program = shader_cover_program(
        "uniform float f1; uniform vec2 f2; uniform vec3 f3; uniform vec4 f4;\n"
        "uniform int i1; uniform ivec2 i2; uniform ivec3 i3; uniform ivec4 i4;\n"
        "uniform uint u1; uniform uvec2 u2; uniform uvec3 u3; uniform uvec4 u4;\n"
        "uniform bool b1; uniform bvec3 b3;\n"
        "uniform mat2 m2; uniform mat3 m3; uniform mat4 m4;\n"
        "uniform mat2x3 m23; uniform mat3x2 m32; uniform mat2x4 m24;\n"
        "uniform mat4x2 m42; uniform mat3x4 m34; uniform mat4x3 m43;\n"
        "uniform vec4 array[4];\n"
        "uniform float grid[2][2];\n"
        "struct Lamp { vec3 tint; int steps[2]; };\n"
        "uniform Lamp lamps[2];\n"
        "uniform sampler2D images[2];\n"
        "vec4 show(int stripe, int i) {\n"
        "    switch (stripe) {\n"
        "    case 0: return digest(vec4(f1, f3) + f4 + f2.xyxy);\n"
        "    case 1: return digest(ivec4(i1, i3) + i4 + i2.xyxy);\n"
        "    case 2: return digest(uvec4(u1, u3) + u4 + u2.xyxy);\n"
        "    case 3: return digest(ivec4(b1, b3));\n"
        "    case 4: return digest(m4[i] + vec4(m3[i % 3], 0) + m2[i % 2].xyxy);\n"
        "    case 5: return digest(m24[i % 2] + m34[i % 3] + vec4(m32[i % 3], m42[i]));\n"
        "    case 6: return digest(vec4(m23[i % 2] + m43[i], grid[i / 2][i % 2]));\n"
        "    case 7: return digest(array[i]);\n"
        "    case 8: return digest(vec4(lamps[i / 2].tint, lamps[i / 2].steps[i % 2]));\n"
        "    }\n"
        "    return textureLod(images[0], uv, 0.0) * textureLod(images[1], uv, 0.0);\n"
        "}\n",
        "show(int(uv.y * 10.0), int(uv.x * 4.0))");
    const GLfloat *floats = pattern_floats(1, -9, 9);
    const GLint *integers = (const GLint *)pattern_bytes(2);
    const GLuint *naturals = (const GLuint *)integers + 16;
    glUniform1f(at("f1"), 0.3f);
    glUniform2fv(at("f2"), 1, floats++);
    glUniform3fv(at("f3"), 1, floats++);
    glUniform4fv(at("f4"), 1, floats++);
    glUniform1i(at("i1"), -123456789);
    glUniform2iv(at("i2"), 1, integers++);
    glUniform3iv(at("i3"), 1, integers++);
    glUniform4iv(at("i4"), 1, integers++);
    glUniform1ui(at("u1"), 0xfedcba98);
    glUniform2uiv(at("u2"), 1, naturals++);
    glUniform3uiv(at("u3"), 1, naturals++);
    glUniform4uiv(at("u4"), 1, naturals++);
    glUniform1f(at("b1"), 0.5f);
    glUniform3i(at("b3"), 1, 0, 7);
    glUniformMatrix2fv(at("m2"), 1, GL_FALSE, floats++);
    glUniformMatrix3fv(at("m3"), 1, GL_TRUE, floats++);
    glUniformMatrix4fv(at("m4"), 1, GL_FALSE, floats++);
    glUniformMatrix2x3fv(at("m23"), 1, GL_FALSE, floats++);
    glUniformMatrix3x2fv(at("m32"), 1, GL_TRUE, floats++);
    glUniformMatrix2x4fv(at("m24"), 1, GL_FALSE, floats++);
    glUniformMatrix4x2fv(at("m42"), 1, GL_FALSE, floats++);
    glUniformMatrix3x4fv(at("m34"), 1, GL_TRUE, floats++);
    glUniformMatrix4x3fv(at("m43"), 1, GL_FALSE, floats++);
    glUniform4fv(at("array[1]"), 3, floats++);
    glUniform1fv(at("grid[1][0]"), 2, floats++);
    glUniform3fv(at("lamps[1].tint"), 1, floats);
    glUniform1iv(at("lamps[0].steps"), 2, (GLint[]){11, -12});
    glUniform1iv(at("images"), 2, (GLint[]){9, 4});
    glActiveTexture(GL_TEXTURE9);
    object_noise_texture(8, 3);
    glActiveTexture(GL_TEXTURE4);
    object_noise_texture(16, 4);
}

/* It changes a uniform after its use, through a location that it asked for long before. */
static void draw_types(int frame)
{
    static GLint location = -1;
    if (location < 0)
        location = at("array[2]");
    draw_one_tile(frame);
    glUniform4f(location, frame, 1, 2, 3);
}

static void set_up_doubles(void)
{
    program = shader_cover_program(
        "uniform double d1; uniform dvec3 d3; uniform dmat2 m2; uniform dmat3x2 m32;\n"
        "uniform float initialised = 4.5, overwritten = 5.5;\n"
        "vec4 show(int i) {\n"
        "    double values[4] = {d1, d3.x + d3.y + d3.z, m2[1][0], m32[2][1]};\n"
        "    return digest(uvec4(unpackDouble2x32(values[i]), initialised, overwritten));\n"
        "}\n",
        "show(int(uv.x * 4.0))");
    static const GLdouble thirds[] = {1 / 3.0, 2 / 3.0, 4 / 3.0, 5 / 3.0, 7 / 3.0, 8 / 3.0};
    glUniform1d(at("d1"), 1e200 / 7);
    glUniform3dv(at("d3"), 1, thirds);
    glUniformMatrix2dv(at("m2"), 1, GL_TRUE, thirds);
    glUniformMatrix3x2dv(at("m32"), 1, GL_FALSE, thirds);
    glUniform1f(at("overwritten"), 0);
}

static void set_up_blocks(void)
{
    program = shader_cover_program("layout(std140) uniform First { vec4 first[4]; };\n"
                                   "layout(std140) uniform Second { vec4 value; } second[2];\n",
                                   "digest(uv.y < 0.5 ? first[int(uv.x * 4.0)]"
                                   "       : uv.x < 0.5 ? second[0].value : second[1].value)");
    static const char *const names[] = {"First", "Second[0]", "Second[1]"};
    static const GLuint bindings[] = {7, 2, 11};
    GLuint buffer = object_buffer(GL_UNIFORM_BUFFER, 1024, pattern_floats(1, 0, 1));
    for (int i = 0; i < COUNT(names); i++) {
        glUniformBlockBinding(program, glGetUniformBlockIndex(program, names[i]), bindings[i]);
        glBindBufferRange(GL_UNIFORM_BUFFER, bindings[i], buffer, 256 * (i + 1), 64);
    }
    /* Bound whole while it is small, so the binding has to follow it as it grows. */
    glBindBufferBase(GL_UNIFORM_BUFFER, 7, object_buffer(GL_UNIFORM_BUFFER, 16, NULL));
    glBufferData(GL_UNIFORM_BUFFER, 64, pattern_floats(2, 0, 1), GL_DYNAMIC_DRAW);
}

static void draw_blocks(int frame)
{
    draw_one_tile(frame);
    glBufferSubData(GL_UNIFORM_BUFFER, frame % 4 * 16, 16, pattern_floats(frame + 10, 0, 1));
}

/* The choice is the context's, and any glUseProgram forgets it. */
static void set_up_subroutines(void)
{
    program = shader_cover_program("subroutine float Shape();\n"
                                   "subroutine(Shape) float none() { return 0.0; }\n"
                                   "subroutine(Shape) float across() { return uv.x; }\n"
                                   "subroutine(Shape) float upward() { return uv.y; }\n"
                                   "subroutine uniform Shape red;\n"
                                   "subroutine uniform Shape green;\n",
                                   "vec4(red(), green(), 0.5, 1.0)");
    GLuint choices[2];
    choices[glGetSubroutineUniformLocation(program, GL_FRAGMENT_SHADER, "red")] =
        glGetSubroutineIndex(program, GL_FRAGMENT_SHADER, "upward");
    choices[glGetSubroutineUniformLocation(program, GL_FRAGMENT_SHADER, "green")] =
        glGetSubroutineIndex(program, GL_FRAGMENT_SHADER, "across");
    glUniformSubroutinesuiv(GL_FRAGMENT_SHADER, COUNT(choices), choices);
}

const struct scene uniforms_scenes[] = {
    {"uniform_types", API_MODERN, set_up_types, .draw = draw_types},
    {"uniform_doubles", API_CORE, set_up_doubles, .draw = draw_one_tile},
    {"uniform_blocks", API_MODERN, set_up_blocks, .draw = draw_blocks},
    {"subroutines", API_CORE, set_up_subroutines, .draw = draw_one_tile},
    {0},
};
