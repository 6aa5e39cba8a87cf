/* GL errors and debug messages, which belong to the program alone. */

#include "draw.h"
#include "object.h"
#include "shader.h"

#include <EGL/egl.h>
#include <string.h>

/* With several kinds of object about, a tool has more chances to make an error of its own. */
static void set_up_objects(void)
{
    object_texture(GL_TEXTURE_CUBE_MAP);
    object_texture(GL_TEXTURE_2D_MULTISAMPLE);
    glTexStorage2DMultisample(GL_TEXTURE_2D_MULTISAMPLE, 4, GL_RGBA8, 4, 4, GL_TRUE);
    object_noise_texture(8, 1);
    object_buffer(GL_ARRAY_BUFFER, 0, NULL);
    object_framebuffer();
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    glCreateProgram();
    shader_cover_program("uniform sampler2D image;", "texture(image, uv)");
}

static void draw_one_tile(int frame)
{
    draw_background(frame);
    draw_tile(0, 1);
}

static void leave_error(int frame)
{
    if (frame % 2)
        glEnable(0x1234);
    else
        glViewport(0, 0, -1, -1);
}

static void draw_with_pending_error(int frame)
{
    draw_one_tile(frame);
    if (frame > 1)
        REQUIRE(glGetError() == (frame % 2 ? GL_INVALID_VALUE : GL_INVALID_ENUM));
}

/* GL rejects each of these before it follows the pointer, and changes nothing. */
static void draw_with_rejected_calls(int frame)
{
    static const GLubyte one_pixel[4];
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, -1, 4, 0, GL_RGBA, GL_UNSIGNED_BYTE, one_pixel);
    REQUIRE(glGetError() == GL_INVALID_VALUE);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, 1, 1, 1000, GL_RGBA, GL_UNSIGNED_BYTE, one_pixel);
    REQUIRE(glGetError() == GL_INVALID_VALUE);
    glBufferData(GL_ARRAY_BUFFER, -5, one_pixel, GL_STATIC_DRAW);
    REQUIRE(glGetError() == GL_INVALID_VALUE);
    glDeleteTextures(-1, NULL);
    REQUIRE(glGetError() == GL_INVALID_VALUE);
    glUseProgram(9999);
    REQUIRE(glGetError() == GL_INVALID_VALUE);
    GLint cube;
    glGetIntegerv(GL_TEXTURE_BINDING_CUBE_MAP, &cube);
    glBindTexture(GL_TEXTURE_2D, cube);
    REQUIRE(glGetError() == GL_INVALID_OPERATION);
    draw_one_tile(frame);
}

static int messages;

static void on_message(GLenum source, GLenum type, GLuint id, GLenum severity, GLsizei length,
                       const GLchar *text, const void *counter)
{
    (void)id, (void)severity, (void)length;
    REQUIRE(counter == &messages);
    /* What the compiler reports depends on the state of its cache. */
    if (source == GL_DEBUG_SOURCE_SHADER_COMPILER && type != GL_DEBUG_TYPE_ERROR)
        return;
    messages++;
    report_line("message: %s", text);
}

static void set_up_callback(void)
{
    set_up_objects();
    glEnable(GL_DEBUG_OUTPUT_SYNCHRONOUS);
    glDebugMessageControl(GL_DONT_CARE, GL_DONT_CARE, GL_DONT_CARE, 0, NULL, GL_TRUE);
    glDebugMessageCallback(on_message, &messages);
}

static void insert_message(void)
{
    glDebugMessageInsert(GL_DEBUG_SOURCE_APPLICATION, GL_DEBUG_TYPE_MARKER, 1,
                         GL_DEBUG_SEVERITY_HIGH, -1, "my own");
}

static void draw_with_callback(int frame)
{
    draw_one_tile(frame);
    insert_message();
    glEnable(0x1234);
    REQUIRE(glGetError() == GL_INVALID_ENUM);
    REQUIRE(messages == 2 * frame);
}

static void set_up_log(void)
{
    set_up_objects();
    glDebugMessageControl(GL_DEBUG_SOURCE_SHADER_COMPILER, GL_DONT_CARE, GL_DONT_CARE, 0, NULL,
                          GL_FALSE);
    while (glGetDebugMessageLog(1, 0, NULL, NULL, NULL, NULL, NULL, NULL))
        continue;
    insert_message();
}

/* With no callback, one message waits in the log across each swap. */
static void draw_with_log(int frame)
{
    char text[1024];
    REQUIRE(glGetDebugMessageLog(8, sizeof text, NULL, NULL, NULL, NULL, NULL, text) == 1);
    REQUIRE(strcmp(text, "my own") == 0);
    draw_one_tile(frame);
    insert_message();
}

static void set_up_unrecordable(void)
{
    const char *extensions = (const char *)glGetString(GL_EXTENSIONS);
    bool listed = false;
    GLint count;
    glGetIntegerv(GL_NUM_EXTENSIONS, &count);
    for (int i = 0; i < count; i++)
        listed |= !strcmp((const char *)glGetStringi(GL_EXTENSIONS, i), "GL_EXT_memory_object_fd");
    report_line("in the string: %d, in the list: %d",
                strstr(extensions, "GL_EXT_memory_object_fd") != NULL, listed);
}

/* It uses the extension whether or not it was offered. */
static void draw_unrecordable(int frame)
{
    GLuint memory;
    PFNGLCREATEMEMORYOBJECTSEXTPROC create =
        (PFNGLCREATEMEMORYOBJECTSEXTPROC)eglGetProcAddress("glCreateMemoryObjectsEXT");
    create(1, &memory);
    draw_background(frame);
    draw_select_tile(0, 2);
    draw_immediate_square();
}

/* A tool may ask EGL for the surface's size at glViewport, and any EGL call resets the error. */
static void draw_with_egl_error(int frame)
{
    EGLint value;
    REQUIRE(
        !eglQuerySurface(eglGetCurrentDisplay(), eglGetCurrentSurface(EGL_DRAW), 0x1234, &value));
    draw_one_tile(frame);
    REQUIRE(eglGetError() == EGL_BAD_ATTRIBUTE);
}

static void draw_after_refused_draw(int frame)
{
    glDrawArrays(0x1234, 0, 3);
    REQUIRE(glGetError() == GL_INVALID_ENUM);
    draw_one_tile(frame);
}

const struct scene errors_scenes[] = {
    {"pending_error", API_MODERN, set_up_objects, .draw = draw_with_pending_error,
     .before_swap = leave_error},
    {"rejected_calls", API_MODERN, set_up_objects, .draw = draw_with_rejected_calls},
    {"debug_callback", API_MODERN, set_up_callback, .draw = draw_with_callback,
     .debug_context = true},
    {"debug_log", API_CORE, set_up_log, .draw = draw_with_log, .debug_context = true},
    {"unrecordable_call", API_LEGACY, set_up_unrecordable, .draw = draw_unrecordable,
     .special = true},
    {"pending_egl_error", API_GLES, set_up_objects, .draw = draw_with_egl_error},
    {"refused_draw", API_CORE, set_up_objects, .draw = draw_after_refused_draw, .special = true},
    {0},
};
