/* See steps.h. The API is `opengl`, which is a compatibility context, or `gles`. */

#define GL_GLEXT_PROTOTYPES
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GL/gl.h>
#include <GL/glext.h>

#include <string.h>

#include "require.h"
#include "steps.h"

static bool is_es;

static void make_context(void)
{
    EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL);
    REQUIRE(eglInitialize(display, NULL, NULL) &&
            eglBindAPI(is_es ? EGL_OPENGL_ES_API : EGL_OPENGL_API));
    const EGLint attributes[] = {is_es ? EGL_CONTEXT_MAJOR_VERSION : EGL_NONE, 3, EGL_NONE};
    EGLContext context = eglCreateContext(display, NULL, NULL, attributes);
    REQUIRE(context && eglMakeCurrent(display, NULL, NULL, context));
}

static GLuint load_buffer(GLenum target, const char *name)
{
    struct contents contents = steps_read_file(name);
    GLuint buffer;
    glGenBuffers(1, &buffer);
    glBindBuffer(target, buffer);
    glBufferData(target, (GLsizeiptr)contents.size, contents.bytes, GL_DYNAMIC_COPY);
    glObjectLabel(GL_BUFFER, buffer, -1, name);
    free(contents.bytes);
    return buffer;
}

static void make_textures(void)
{
    static const float zeros[TEXTURE_SIDE * TEXTURE_SIDE * 4];
    struct contents texels = steps_read_file("texels");
    GLuint textures[2];
    glGenTextures(2, textures);
    glBindTexture(GL_TEXTURE_2D, textures[0]);
    glTexStorage2D(GL_TEXTURE_2D, 1, GL_RGBA32F, TEXTURE_SIDE, TEXTURE_SIDE);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, TEXTURE_SIDE, TEXTURE_SIDE, GL_RGBA, GL_FLOAT, zeros);
    glBindImageTexture(3, textures[0], 0, GL_FALSE, 0, GL_READ_WRITE, GL_RGBA32F);
    glBindTexture(GL_TEXTURE_2D, 0);
    glActiveTexture(GL_TEXTURE2);
    glBindTexture(GL_TEXTURE_2D, textures[1]);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    const char *next = texels.bytes;
    for (int level = 0, side = TEXTURE_SIDE; side; level++, side /= 2) {
        glTexImage2D(GL_TEXTURE_2D, level, GL_RGBA8, side, side, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                     next);
        next += (size_t)side * (size_t)side * 4;
    }
    glActiveTexture(GL_TEXTURE0);
    free(texels.bytes);
}

static void attach(GLenum point, GLenum format, int samples)
{
    GLuint storage;
    glGenRenderbuffers(1, &storage);
    glBindRenderbuffer(GL_RENDERBUFFER, storage);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples > 1 ? samples : 0, format,
                                     TARGET_SIDE, TARGET_SIDE);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, point, GL_RENDERBUFFER, storage);
}

void shade_set_up(const char *api, int samples)
{
    is_es = !strcmp(api, "gles");
    make_context();
    GLuint framebuffer;
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    attach(GL_COLOR_ATTACHMENT0, GL_RGBA8, samples);
    attach(GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24, samples);
    glViewport(0, 0, TARGET_SIDE, TARGET_SIDE);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glBindBufferBase(GL_UNIFORM_BUFFER, 0, load_buffer(GL_UNIFORM_BUFFER, "uniforms"));
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 1, load_buffer(GL_SHADER_STORAGE_BUFFER, "storage"));
    load_buffer(GL_ARRAY_BUFFER, "vertices");
    for (GLuint i = 0; i < 2; i++) {
        glVertexAttribPointer(i, 4, GL_FLOAT, GL_FALSE, VERTEX_SIZE, i ? (void *)16 : NULL);
        glEnableVertexAttribArray(i);
    }
    make_textures();
    if (!is_es)
        glEnable(GL_PROGRAM_POINT_SIZE);
}

static void use_program(const struct settings *settings, enum stage first, enum stage last)
{
    static const GLenum kinds[STAGE_COUNT] = {GL_VERTEX_SHADER,          GL_TESS_CONTROL_SHADER,
                                              GL_TESS_EVALUATION_SHADER, GL_GEOMETRY_SHADER,
                                              GL_FRAGMENT_SHADER,        GL_COMPUTE_SHADER};
    GLuint program = 0;
    GLint is_linked = 0;
    char log[2000] = "";
    for (enum stage stage = first; stage <= last; stage++) {
        const char *source = settings->shaders[stage].bytes;
        if (!source)
            continue;
        GLuint shader = glCreateShader(kinds[stage]);
        if (*source == '#') {
            glShaderSource(shader, 1, &source, NULL);
            glCompileShader(shader);
        } else { /* SPIR-V, whose specialisation constant 0 is 7 */
            glShaderBinary(1, &shader, GL_SHADER_BINARY_FORMAT_SPIR_V, source,
                           (GLsizei)settings->shaders[stage].size);
            ((PFNGLSPECIALIZESHADERPROC)eglGetProcAddress("glSpecializeShaderARB"))(
                shader, "main", 1, (GLuint[]){0}, (GLuint[]){7});
        }
        glGetShaderInfoLog(shader, sizeof(log), NULL, log);
        fputs(log, stderr);
        glAttachShader(program = program ?: glCreateProgram(), shader);
    }
    if (program) {
        glLinkProgram(program);
        glGetProgramiv(program, GL_LINK_STATUS, &is_linked);
        glGetProgramInfoLog(program, sizeof(log), NULL, log);
        fputs(log, stderr);
        REQUIRE(is_linked);
    }
    glUseProgram(program);
    if (!program)
        return;
    glUniform4fv(glGetUniformLocation(program, "tint"), 1, settings->tint);
    glUniform1i(glGetUniformLocation(program, "picture"), 2);
}

/* The second attribute is the colour, the normal and the first texture's coordinates. */
static void set_legacy_state(const float tint[4])
{
    glVertexPointer(4, GL_FLOAT, VERTEX_SIZE, NULL);
    glColorPointer(4, GL_FLOAT, VERTEX_SIZE, (void *)16);
    glNormalPointer(GL_FLOAT, VERTEX_SIZE, (void *)16);
    glTexCoordPointer(4, GL_FLOAT, VERTEX_SIZE, (void *)16);
    static const GLenum arrays[] = {GL_VERTEX_ARRAY, GL_COLOR_ARRAY, GL_NORMAL_ARRAY,
                                    GL_TEXTURE_COORD_ARRAY};
    for (int i = 0; i < COUNT(arrays); i++)
        glEnableClientState(arrays[i]);
    glDisableVertexAttribArray(0);
    glMatrixMode(GL_PROJECTION);
    glLoadIdentity();
    glFrustum(-1, 1, -1, 1, 1, 10);
    glMatrixMode(GL_TEXTURE);
    glLoadIdentity();
    glTranslatef(0.25f, 0.5f, 0);
    glMatrixMode(GL_MODELVIEW);
    glLoadIdentity();
    glLightfv(GL_LIGHT1, GL_POSITION, (float[]){1, 2, 3, 0});
    glLightfv(GL_LIGHT1, GL_DIFFUSE, tint);
    glTranslatef(0, 0, -3);
    glRotatef(20, 1, 1, 0);
    glScalef(2, 3, 1.5f);
    glMaterialfv(GL_FRONT, GL_DIFFUSE, (float[]){0.5f, 0.25f, 1, 0.75f});
    glFogf(GL_FOG_END, 8);
}

/* The draw's first three vertices, and then the rest with the tint doubled. */
static void draw_by_list(GLenum mode, const float tint[4], struct draw draw)
{
    GLint program = 0;
    glGetIntegerv(GL_CURRENT_PROGRAM, &program);
    GLuint list = glGenLists(1);
    struct contents vertices = steps_read_file("vertices");
    const float *numbers = (const float *)vertices.bytes;
    glNewList(list, GL_COMPILE);
    for (int part = 0; part < 2; part++) {
        float scale = (float)part + 1;
        glUniform4f(glGetUniformLocation((GLuint)program, "tint"), tint[0] * scale, tint[1] * scale,
                    tint[2] * scale, tint[3] * scale);
        glBegin(mode);
        for (int i = part ? 3 : 0; i < (part ? draw.count : 3); i++)
            glVertex4fv(numbers + (size_t)(draw.first + i) * VERTEX_SIZE / sizeof(float));
        glEnd();
    }
    glEndList();
    free(vertices.bytes);
    glCallList(list);
}

static void set_switch(GLenum name, bool is_on)
{
    (is_on ? glEnable : glDisable)(name);
}

void shade_draw(const struct settings *settings, struct draw draw)
{
#define MODE(name) GL_##name,
    static const GLenum modes[] = {TOPOLOGIES(MODE)};
    use_program(settings, STAGE_VERTEX, STAGE_FRAGMENT);
    set_switch(GL_CULL_FACE, settings->culls);
    set_switch(GL_DEPTH_TEST, settings->tests_depth);
    if (settings->anisotropy) {
        glActiveTexture(GL_TEXTURE2);
        glTexParameterf(GL_TEXTURE_2D, GL_TEXTURE_MAX_ANISOTROPY, settings->anisotropy);
        glActiveTexture(GL_TEXTURE0);
    }
    if (settings->is_legacy)
        set_legacy_state(settings->tint);
    else
        glEnableVertexAttribArray(0);
    if (settings->is_listed)
        draw_by_list(modes[draw.topology], settings->tint, draw);
    else if (draw.first_instance)
        glDrawArraysInstancedBaseInstance(modes[draw.topology], draw.first, draw.count,
                                          draw.instances, (GLuint)draw.first_instance);
    else
        glDrawArraysInstanced(modes[draw.topology], draw.first, draw.count, draw.instances);
    glMemoryBarrier(GL_ALL_BARRIER_BITS);
}

void shade_dispatch(const struct settings *settings, const int groups[3])
{
    use_program(settings, STAGE_COMPUTE, STAGE_COMPUTE);
    glDispatchCompute((GLuint)groups[0], (GLuint)groups[1], (GLuint)groups[2]);
    glMemoryBarrier(GL_ALL_BARRIER_BITS);
}

void shade_finish(void)
{
    glFinish();
    REQUIRE(!glGetError());
}
