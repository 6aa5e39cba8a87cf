/* Corners of the GL, GLX and EGL specifications. Each scene has one test, in test_gl_corners.py. */

#include "draw.h"
#include "object.h"
#include "pattern.h"
#include "platform.h"
#include "shader.h"

#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GL/glx.h>
#include <stdint.h>
#include <string.h>

static void set_up_nothing(void)
{
}

static void draw_square(int frame)
{
    draw_background(frame);
    draw_select_tile(0, 2);
    draw_immediate_square();
}

static void draw_from_memory(int frame)
{
    struct vertex triangle[3];
    draw_background(frame);
    draw_make_triangle(triangle, frame);
    glEnableClientState(GL_VERTEX_ARRAY);
    glVertexPointer(2, GL_FLOAT, sizeof *triangle, triangle);
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

/* No glEnd follows, and none is needed. */
static void draw_after_refused_begin(int frame)
{
    glBegin(0x1234);
    REQUIRE(glGetError() == GL_INVALID_ENUM);
    draw_from_memory(frame);
}

/* The only way to the deleted texture is a blit, which the first scissor test would cut. */
static void set_up_scissors(void)
{
    GLuint texture = object_noise_texture(8, 1);
    object_framebuffer();
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture, 0);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    glDeleteTextures(1, &texture);
    glEnablei(GL_SCISSOR_TEST, 0);
}

static void draw_with_one_scissor(int frame)
{
    REQUIRE(glIsEnabledi(GL_SCISSOR_TEST, 0) && !glIsEnabledi(GL_SCISSOR_TEST, 1));
    draw_square(frame);
}

static GLuint queries[2];

static void measure_samples(int frame)
{
    glBeginQuery(GL_SAMPLES_PASSED, queries[0]);
    glViewport(0, 0, 8 + frame, 8);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    glEndQuery(GL_SAMPLES_PASSED);
}

static void set_up_late_query(void)
{
    shader_cover_program("layout(binding = 0) uniform Result { uint samples; };",
                         "vec4(float(samples) / 255.0, uv, 1.0)");
    glGenQueries(COUNT(queries), queries);
    glBindBufferBase(GL_UNIFORM_BUFFER, 0, object_buffer(GL_QUERY_BUFFER, 16, pattern_bytes(1)));
    measure_samples(0);
}

/* It uses the count of the frame before, and reads back a time that no replay will take. */
static void draw_late_query(int frame)
{
    GLuint64 time;
    glGetQueryObjectuiv(queries[0], GL_QUERY_RESULT, NULL);
    glQueryCounter(queries[1], GL_TIMESTAMP);
    glGetQueryObjectui64v(queries[1], GL_QUERY_RESULT, (GLuint64 *)8);
    glGetBufferSubData(GL_QUERY_BUFFER, 8, sizeof time, &time);
    draw_background(frame);
    measure_samples(frame);
    draw_tile(3, 2);
}

enum {
    RING_BYTES = 1 << 20,
    VERTICES = 4096,
    INDICES = 200000,
    COMMAND = 300000,
    TEXELS = 400000,
    SHADES = 500000,
    FAR_AWAY = 900000,
};

static GLuint ring;
static char *mapped;

static void set_up_ring(void)
{
    const GLbitfield access = GL_MAP_WRITE_BIT | GL_MAP_PERSISTENT_BIT | GL_MAP_COHERENT_BIT;
    glCreateBuffers(1, &ring);
    glObjectLabel(GL_BUFFER, ring, -1, "ring");
    glNamedBufferStorage(ring, RING_BYTES, NULL, access);
    mapped = glMapNamedBufferRange(ring, 0, RING_BYTES, access);
    REQUIRE(mapped);
    memset(mapped, 0, RING_BYTES);
    glBindBuffer(GL_ARRAY_BUFFER, ring);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, ring);
    glBindBuffer(GL_DRAW_INDIRECT_BUFFER, ring);
}

static void *put(size_t offset, const void *data, size_t size)
{
    memcpy(mapped + offset, data, size);
    return (void *)offset;
}

static void put_triangle(int first, int frame, int tile)
{
    draw_make_triangle((struct vertex *)(mapped + VERTICES) + first, frame * 10 + tile);
    draw_select_tile(tile, 3);
}

/* Each call reads another part of one mapping, which is written just before it. */
static void draw_from_ring(int frame)
{
    const GLushort indices[] = {3000 + frame, 3002 + frame, 3001 + frame};
    const GLuint command[] = {3, 1, 7000 + frame, 0};
    draw_background(frame);
    put(FAR_AWAY, &frame, sizeof frame);

    put_triangle(100, frame, 0);
    glEnableClientState(GL_VERTEX_ARRAY);
    glVertexPointer(2, GL_FLOAT, sizeof(struct vertex), (void *)VERTICES);
    glDrawArrays(GL_TRIANGLES, 100, 3);

    put_triangle(4000 + frame, frame, 1);
    glDrawElementsBaseVertex(GL_TRIANGLES, 3, GL_UNSIGNED_SHORT,
                             put(INDICES, indices, sizeof indices), 1000);

    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, ring);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, 1, 1, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 put(TEXELS, pattern_bytes(frame), 4));
    glEnable(GL_TEXTURE_2D);
    draw_select_tile(2, 3);
    glDrawArrays(GL_TRIANGLES, 100, 3);
    glDisable(GL_TEXTURE_2D);
    glDisableClientState(GL_VERTEX_ARRAY);

    GLuint program = shader_colored_program();
    glEnableVertexAttribArray(0);
    glEnableVertexAttribArray(1);
    glVertexAttribFormat(0, 2, GL_FLOAT, GL_FALSE, 1200);
    glVertexAttribBinding(0, 2);
    glBindVertexBuffer(2, ring, VERTICES - 1200, sizeof(struct vertex));
    glVertexAttribFormat(1, 4, GL_UNSIGNED_BYTE, GL_TRUE, 0);
    for (int tile = 3; tile < 5; tile++) {
        /* One colour by a stride of 0, and then by the instance. */
        int stride = tile == 3 ? 0 : 400;
        glBindVertexBuffer(1, ring, SHADES, stride);
        glVertexBindingDivisor(1, tile - 3);
        put(SHADES + 5 * stride, pattern_bytes(frame + tile), 4);
        put_triangle(tile * 300, frame, tile);
        glDrawArraysInstancedBaseInstance(GL_TRIANGLES, tile * 300, 3, 1, 5);
    }
    put_triangle(7000 + frame, frame, 5);
    glDrawArraysIndirect(GL_TRIANGLES, put(COMMAND, command, sizeof command));
    glDisableVertexAttribArray(0);
    glDisableVertexAttribArray(1);
    glUseProgram(0);
    glDeleteProgram(program);
    glFinish();
}

enum ending {
    EXITS,
    DESTROYS_CONTEXT,
    CLOSES_DISPLAY
};

/* With no context current, a GL call does nothing. */
static void write_and_end(int frame)
{
    Display *display = glXGetCurrentDisplay();
    if (stage.scene->variant == DESTROYS_CONTEXT)
        glXDestroyContext(display, glXGetCurrentContext());
    put(0, &(int){40 + frame}, sizeof(int));
    if (stage.scene->variant == DESTROYS_CONTEXT)
        glXMakeCurrent(display, None, NULL);
    if (stage.scene->variant == CLOSES_DISPLAY)
        XCloseDisplay(display);
    glViewport(0, 0, 1, 1);
}

static EGLConfig current_config(void)
{
    EGLint wanted[] = {EGL_CONFIG_ID, 0, EGL_NONE}, count;
    EGLConfig config;
    eglQueryContext(eglGetCurrentDisplay(), eglGetCurrentContext(), EGL_CONFIG_ID, &wanted[1]);
    REQUIRE(eglChooseConfig(eglGetCurrentDisplay(), wanted, &config, 1, &count) && count == 1);
    return config;
}

static void try_without_errors(EGLContext share, EGLint debug)
{
    const EGLint attributes[] = {EGL_CONTEXT_MAJOR_VERSION,
                                 2,
                                 EGL_CONTEXT_OPENGL_NO_ERROR_KHR,
                                 1,
                                 EGL_CONTEXT_OPENGL_DEBUG,
                                 debug,
                                 EGL_NONE};
    bool is_made = eglCreateContext(eglGetCurrentDisplay(), current_config(), share, attributes);
    report_line("made: %d, error %#x", is_made, eglGetError());
}

static void set_up_refusals(void)
{
    try_without_errors(EGL_NO_CONTEXT, EGL_FALSE);
    try_without_errors(EGL_NO_CONTEXT, EGL_TRUE);
    try_without_errors(eglGetCurrentContext(), EGL_FALSE);
    REQUIRE(!eglDestroyContext(EGL_NO_DISPLAY, eglGetCurrentContext()));
}

/* It lives on for as long as it is current. */
static void set_up_destroyed_read_surface(void)
{
    const EGLint size[] = {EGL_WIDTH, WINDOW_SIZE, EGL_HEIGHT, WINDOW_SIZE, EGL_NONE};
    EGLDisplay display = eglGetCurrentDisplay();
    EGLSurface read = eglCreatePbufferSurface(display, current_config(), size);
    REQUIRE(eglMakeCurrent(display, eglGetCurrentSurface(EGL_DRAW), read, eglGetCurrentContext()));
    REQUIRE(eglDestroySurface(display, read));
    glLineWidth(3);
}

static void report_line_width(int frame)
{
    GLint width = 0;
    glGetIntegerv(GL_LINE_WIDTH, &width);
    report_line("frame %d: lines are %d wide", frame, width);
}

/* The first definition is ended, although that is an error. */
static void draw_after_empty_ati_shader(int frame)
{
    glBeginFragmentShaderATI();
    glEndFragmentShaderATI();
    REQUIRE(glGetError() == GL_INVALID_OPERATION);
    glBeginFragmentShaderATI();
    glColorFragmentOp1ATI(GL_MOV_ATI, GL_REG_0_ATI, GL_GREEN_BIT_ATI, GL_NONE, GL_ONE, GL_NONE,
                          GL_NONE);
    glEndFragmentShaderATI();
    glEnable(GL_FRAGMENT_SHADER_ATI);
    draw_square(frame);
}

/* No driver would choose this name. */
static void draw_and_read_by_name(int frame)
{
    GLubyte texels[8 * 8 * 4];
    glBindTexture(GL_TEXTURE_2D, 500);
    object_fill_texture(8, frame);
    glGetTextureImage(500, 0, GL_RGBA, GL_UNSIGNED_BYTE, sizeof texels, texels);
    draw_square(frame);
}

/* The image's format has no size, which immutable storage needs. */
static void draw_image_storage(int frame)
{
    PFNGLEGLIMAGETARGETTEXSTORAGEEXTPROC attach =
        (PFNGLEGLIMAGETARGETTEXSTORAGEEXTPROC)eglGetProcAddress("glEGLImageTargetTexStorageEXT");
    uintptr_t source = object_texture(GL_TEXTURE_2D);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, 8, 8, 0, GL_RGBA, GL_UNSIGNED_BYTE, pattern_bytes(1));
    EGLImage image = eglCreateImage(eglGetCurrentDisplay(), eglGetCurrentContext(),
                                    EGL_GL_TEXTURE_2D, (EGLClientBuffer)source, NULL);
    object_texture(GL_TEXTURE_2D);
    attach(GL_TEXTURE_2D, image, NULL);
    shader_cover_program("uniform sampler2D image;", "texture(image, uv)");
    draw_background(frame);
    draw_tile(0, 1);
}

static void set_up_gles1(void)
{
    EGLDisplay display = eglGetCurrentDisplay();
    EGLSurface surface = eglGetCurrentSurface(EGL_DRAW);
    EGLContext context = eglCreateContext(display, current_config(), EGL_NO_CONTEXT, NULL);
    REQUIRE(context && eglMakeCurrent(display, surface, surface, context));
}

#define CORNER(name, api, set_up, ...)                        \
    {                                                         \
        name, API_##api, set_up, __VA_ARGS__, .special = true \
    }

const struct scene corners_scenes[] = {
    CORNER("refused_begin", LEGACY, set_up_nothing, draw_after_refused_begin),
    CORNER("one_scissor", COMPATIBILITY, set_up_scissors, draw_with_one_scissor),
    CORNER("late_query", CORE, set_up_late_query, draw_late_query),
    CORNER("ring", COMPATIBILITY, set_up_ring, draw_from_ring),
    CORNER("ring_at_exit", COMPATIBILITY, set_up_ring, draw_square, .before_swap = write_and_end),
    CORNER("ring_at_destroy", COMPATIBILITY, set_up_ring, draw_square, .before_swap = write_and_end,
           .variant = DESTROYS_CONTEXT),
    CORNER("ring_at_close", COMPATIBILITY, set_up_ring, draw_square, .before_swap = write_and_end,
           .variant = CLOSES_DISPLAY),
    CORNER("refused_contexts", LEGACY, set_up_refusals, draw_square),
    CORNER("destroyed_read_surface", LEGACY, set_up_destroyed_read_surface, draw_square,
           .read_back = report_line_width),
    CORNER("empty_ati_shader", LEGACY, set_up_nothing, draw_after_empty_ati_shader),
    CORNER("read_by_name", COMPATIBILITY, set_up_nothing, draw_and_read_by_name),
    CORNER("image_storage", GLES, set_up_nothing, draw_image_storage),
    CORNER("gles1", GLES2, set_up_gles1, draw_from_memory),
    {0},
};
