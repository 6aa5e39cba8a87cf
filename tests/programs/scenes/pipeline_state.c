/* Vertex input, rasteriser and per-fragment state, set before the first frame and never again. */

#include "draw.h"
#include "object.h"
#include "pattern.h"
#include "shader.h"

enum {
    TRIANGLES = 24
};

static void set_up_scattered_triangles(void)
{
    shader_colored_program();
    object_buffer(GL_ARRAY_BUFFER, sizeof(GLfloat[TRIANGLES * 3][3]),
                  pattern_floats(1, -1.1f, 1.1f));
    glVertexAttribPointer(0, 3, GL_FLOAT, GL_FALSE, 0, NULL);
    object_buffer(GL_ARRAY_BUFFER, sizeof(GLubyte[TRIANGLES * 3][4]), pattern_bytes(2));
    glVertexAttribPointer(1, 4, GL_UNSIGNED_BYTE, GL_TRUE, 0, NULL);
    glEnableVertexAttribArray(0);
    glEnableVertexAttribArray(1);
    draw_background(0);
}

static void draw_scattered_triangles(int frame)
{
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
    glDrawArrays(GL_TRIANGLES, frame % 8 * 2, (TRIANGLES - 6) * 3);
}

static void set_up_blending(void)
{
    set_up_scattered_triangles();
    glClearColor(0.6f, 0.3f, 0.7f, 0.5f);
    glEnable(GL_BLEND);
    glBlendColor(0.9f, 0.5f, 0.2f, 0.4f);
    glBlendFuncSeparate(GL_CONSTANT_COLOR, GL_DST_ALPHA, GL_ONE_MINUS_SRC_COLOR, GL_SRC_ALPHA);
    glBlendEquationSeparate(GL_FUNC_ADD, GL_FUNC_SUBTRACT);
    glColorMask(GL_TRUE, GL_TRUE, GL_FALSE, GL_TRUE);
    glViewport(5, 9, 110, 100);
    glScissor(12, 3, 100, 90);
    glEnable(GL_SCISSOR_TEST);
    glEnable(GL_CULL_FACE);
    glCullFace(GL_FRONT);
}

static void set_up_depth_and_stencil(void)
{
    set_up_scattered_triangles();
    glClearDepthf(0.375f);
    glClearStencil(5);
    glDepthRangef(0.25f, 0.75f);
    glDepthFunc(GL_GEQUAL);
    glEnable(GL_DEPTH_TEST);
    glPolygonOffset(3, 1000);
    glEnable(GL_POLYGON_OFFSET_FILL);
    glFrontFace(GL_CW);
    glStencilFuncSeparate(GL_FRONT, GL_GEQUAL, 6, 0x0f);
    glStencilFuncSeparate(GL_BACK, GL_LESS, 3, 0x07);
    glStencilOpSeparate(GL_FRONT, GL_KEEP, GL_INCR_WRAP, GL_INCR);
    glStencilOpSeparate(GL_BACK, GL_INVERT, GL_KEEP, GL_DECR);
    glStencilMaskSeparate(GL_BACK, 0x06);
    glEnable(GL_STENCIL_TEST);
}

static void set_up_desktop_state(void)
{
    set_up_scattered_triangles();
    glLogicOp(GL_XOR);
    glEnable(GL_COLOR_LOGIC_OP);
    glEnable(GL_DEPTH_CLAMP);
    glClipControl(GL_UPPER_LEFT, GL_ZERO_TO_ONE);
    glPolygonMode(GL_FRONT_AND_BACK, GL_LINE);
    glViewportIndexedf(0, 3.5f, 7.25f, 100.5f, 110);
}

static GLuint vertex_arrays[2];

static void set_up_vertex_formats(void)
{
    shader_program("layout(location = 0) in vec4 position;\n"
                   "layout(location = 3) in vec4 packed_tint;\n"
                   "layout(location = 5) in ivec2 shift;\n"
                   "layout(location = 9) in vec4 constant_tint;\n"
                   "layout(location = 15) in uvec4 constant_scale;\n"
                   "out vec4 shade;\n"
                   "void main() {\n"
                   "    vec2 place = position.xy / float(constant_scale.y) + vec2(shift) / 256.0;\n"
                   "    gl_Position = vec4(place, 0.0, 1.0);\n"
                   "    shade = packed_tint * 0.6 + constant_tint;\n"
                   "}\n",
                   shader_colored_fragment);
    GLuint noise = object_buffer(GL_ARRAY_BUFFER, 256, pattern_bytes(1));
    for (int i = 0; i < COUNT(vertex_arrays); i++) {
        vertex_arrays[i] = object_vertex_array();
        glBindVertexBuffer(4, object_triangle_buffer(i), 0, sizeof(struct vertex));
        glBindVertexBuffer(2, noise, 16 + 32 * i, 12);
        glVertexBindingDivisor(2, 1);
        glVertexAttribFormat(0, 2, GL_FLOAT, GL_FALSE, 0);
        glVertexAttribFormat(3, 4, GL_UNSIGNED_INT_2_10_10_10_REV, GL_TRUE, 4);
        glVertexAttribIFormat(5, 2, GL_BYTE, 8);
        static const GLuint bindings[][2] = {{0, 4}, {3, 2}, {5, 2}};
        for (int j = 0; j < COUNT(bindings); j++) {
            glVertexAttribBinding(bindings[j][0], bindings[j][1]);
            glEnableVertexAttribArray(bindings[j][0]);
        }
        object_buffer(GL_ELEMENT_ARRAY_BUFFER, 4, (GLubyte[]){0, 2, 0, 1});
    }
    glVertexAttrib4f(9, 0.4f, 0.1f, 0.3f, 1);
    glVertexAttribI4ui(15, 1, 2, 3, 4);
}

static void draw_vertex_formats(int frame)
{
    draw_background(frame);
    /* The first draw uses the array that the last frame left bound. */
    for (int i = 0; i < 2; i++) {
        draw_select_tile(i * 3, 2);
        glDrawElementsInstanced(GL_TRIANGLES, 3, GL_UNSIGNED_BYTE, (void *)1, 5);
        glBindVertexArray(vertex_arrays[i]);
    }
}

static void set_up_tessellation(void)
{
    GLuint program = glCreateProgram();
    glAttachShader(program, shader_compile(GL_VERTEX_SHADER, "void main() {}"));
    glAttachShader(program, shader_compile(GL_TESS_EVALUATION_SHADER,
                                           "layout(quads) in;\n"
                                           "void main() { gl_Position = gl_TessCoord.xyzz; }\n"));
    glAttachShader(program,
                   shader_compile(GL_GEOMETRY_SHADER,
                                  "layout(triangles) in;\n"
                                  "layout(triangle_strip, max_vertices = 3) out;\n"
                                  "flat out vec4 shade;\n"
                                  "void main() {\n"
                                  "    for (int i = 0; i < 3; i++) {\n"
                                  "        shade = gl_in[i].gl_Position;\n"
                                  "        gl_Position = vec4(shade.xy * 2.0 - 1.0, 0, 1);\n"
                                  "        gl_ViewportIndex = 3;\n"
                                  "        EmitVertex();\n"
                                  "    }\n"
                                  "}\n"));
    glAttachShader(program, shader_compile(GL_FRAGMENT_SHADER, "flat in vec4 shade;\n"
                                                               "out vec4 color;\n"
                                                               "void main() { color = shade; }\n"));
    shader_link(program);
    glUseProgram(program);
    glPatchParameteri(GL_PATCH_VERTICES, 1);
    glPatchParameterfv(GL_PATCH_DEFAULT_OUTER_LEVEL, (GLfloat[]){2, 3, 4, 5});
    glPatchParameterfv(GL_PATCH_DEFAULT_INNER_LEVEL, (GLfloat[]){6, 3});
    glProvokingVertex(GL_FIRST_VERTEX_CONVENTION);
    glViewportIndexedf(3, 10, 20, 100, 90);
    glScissorIndexed(3, 20, 0, 128, 100);
    glEnablei(GL_SCISSOR_TEST, 3);
}

static void draw_tessellation(int frame)
{
    draw_background(frame);
    glDrawArrays(GL_PATCHES, 0, 1);
}

static void set_up_double_attribute(void)
{
    shader_program("layout(location = 0) in vec4 position;\n"
                   "layout(location = 1) in dvec4 tint;\n"
                   "out vec4 shade;\n"
                   "void main() { gl_Position = position; shade = vec4(tint); }\n",
                   shader_colored_fragment);
    object_triangle_buffer(1);
    draw_point_attributes(NULL);
    glDisableVertexAttribArray(1);
    glVertexAttribL4d(1, 0.2, 0.4, 0.6, 1);
}

static void draw_double_attribute(int frame)
{
    draw_background(frame);
    draw_tile(0, 1);
}

const struct scene pipeline_state_scenes[] = {
    {"blending", API_MODERN, set_up_blending, .draw = draw_scattered_triangles},
    {"depth_and_stencil", API_MODERN, set_up_depth_and_stencil, .draw = draw_scattered_triangles},
    {"desktop_state", API_CORE, set_up_desktop_state, .draw = draw_scattered_triangles},
    {"vertex_formats", API_MODERN, set_up_vertex_formats, .draw = draw_vertex_formats},
    {"tessellation", API_CORE, set_up_tessellation, .draw = draw_tessellation},
    {"double_attribute", API_COMPATIBILITY, set_up_double_attribute, .draw = draw_double_attribute},
    {0},
};
