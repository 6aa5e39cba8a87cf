#include "hooks/gl/live/studio.h"

#include "hooks/gl/helper.h"
#include "hooks/gl/platform.h"
#include "hooks/threads.h"

static const char vertex_source[] =
    "attribute vec2 corner;\n"
    "uniform float flip;\n"
    "varying vec2 place;\n"
    "void main() {\n"
    "    place = vec2(corner.x, mix(corner.y, 1.0 - corner.y, flip));\n"
    "    gl_Position = vec4(corner * 2.0 - 1.0, 0.0, 1.0);\n"
    "}\n";

static const char fragment_source[] =
    "uniform sampler2D image;\n"
    "uniform vec2 spread;\n"
    "varying vec2 place;\n"
    "void main() {\n"
    "    vec2 across = vec2(spread.x, -spread.y);\n"
    "    COLOR = 0.25 * ((texture2D(image, place + spread) + texture2D(image, place - spread)) +\n"
    "                    (texture2D(image, place + across) + texture2D(image, place - across)));\n"
    "}\n";

static const char *preamble(const struct features *features, GLenum stage)
{
    if (features->es)
        return "#version 100\n#define COLOR gl_FragColor\n"
               "#ifdef GL_FRAGMENT_PRECISION_HIGH\n"
               "precision highp float;\nprecision highp sampler2D;\n"
               "#else\nprecision mediump float;\n#endif\n";
    if (features->version < 31)
        return "#version 110\n#define COLOR gl_FragColor\n";
    return stage == GL_VERTEX_SHADER
               ? "#version 140\n#define attribute in\n#define varying out\n"
               : "#version 140\n#define varying in\n#define texture2D texture\nout vec4 COLOR;\n";
}

static void attach(const struct studio *studio, GLenum stage, const char *source)
{
    GLuint shader = driver.glCreateShader(stage);
    const char *parts[] = {preamble(&studio->features, stage), source};
    driver.glShaderSource(shader, 2, (const void *)parts, NULL);
    driver.glCompileShader(shader);
    driver.glAttachShader(studio->program, shader);
    driver.glDeleteShader(shader);
}

static bool make_program(struct studio *studio)
{
    studio->program = driver.glCreateProgram();
    attach(studio, GL_VERTEX_SHADER, vertex_source);
    attach(studio, GL_FRAGMENT_SHADER, fragment_source);
    driver.glBindAttribLocation(studio->program, 0, "corner");
    driver.glLinkProgram(studio->program);
    if (!gl_of_program(studio->program, GL_LINK_STATUS))
        return false;
    driver.glUseProgram(studio->program);
    studio->flip_location = driver.glGetUniformLocation(studio->program, "flip");
    studio->spread_location = driver.glGetUniformLocation(studio->program, "spread");
    return true;
}

// One triangle that covers the viewport has no seam inside it.
static void make_corners(const struct features *features)
{
    static const float corners[] = {0, 0, 2, 0, 0, 2};
    GLuint name = 0;
    if (features->has[FEATURE_THREE]) {
        driver.glGenVertexArrays(1, &name);
        driver.glBindVertexArray(name);
    }
    driver.glGenBuffers(1, &name);
    driver.glBindBuffer(GL_ARRAY_BUFFER, name);
    driver.glBufferData(GL_ARRAY_BUFFER, sizeof(corners), corners, GL_STATIC_DRAW);
    driver.glVertexAttribPointer(0, 2, GL_FLOAT, GL_FALSE, 0, NULL);
    driver.glEnableVertexAttribArray(0);
}

// Desktop GL leaves an sRGB window's bytes alone unless asked. ES always encodes them.
static void read_formats(struct studio *studio)
{
    const struct features *features = &studio->features;
    studio->is_doubled = features->es || gl_integer(GL_DOUBLEBUFFER);
    studio->samples = gl_integer(GL_SAMPLES);
    GLenum color = features->es ? GL_BACK : studio->is_doubled ? GL_BACK_LEFT : GL_FRONT_LEFT;
    bool is_three = features->has[FEATURE_THREE];
    GLint red = is_three
                    ? gl_of_attachment(GL_FRAMEBUFFER, color, GL_FRAMEBUFFER_ATTACHMENT_RED_SIZE)
                    : gl_integer(GL_RED_BITS);
    GLint alpha =
        is_three ? gl_of_attachment(GL_FRAMEBUFFER, color, GL_FRAMEBUFFER_ATTACHMENT_ALPHA_SIZE)
                 : gl_integer(GL_ALPHA_BITS);
    bool encodes = features->es && is_three &&
                   gl_of_attachment(GL_FRAMEBUFFER, color,
                                    GL_FRAMEBUFFER_ATTACHMENT_COLOR_ENCODING) == GL_SRGB;

    studio->byte_format = encodes ? GL_SRGB8_ALPHA8 : GL_RGBA;
    if (encodes)
        studio->copy_format = alpha ? GL_SRGB8_ALPHA8 : GL_SRGB8;
    else if (red > 10)
        studio->copy_format = alpha ? GL_RGBA16F : GL_RGB16F;
    else if (red > 8)
        studio->copy_format = alpha || features->es ? GL_RGB10_A2 : GL_RGB10;
    else
        studio->copy_format = alpha ? GL_RGBA : GL_RGB;
}

static const char *set_up(struct studio *studio)
{
    features_read(&studio->features);
    if (!studio->features.has[FEATURE_SHADERS])
        return "There is no HUD, because it needs OpenGL 2.0 or OpenGL ES 2.0.";
    if (!make_program(studio))
        return "There is no HUD, because the driver refused its shaders.";
    make_corners(&studio->features);
    read_formats(studio);
    driver.glDisable(GL_DITHER);

    // A HUD that we could not take out again would reach the program and its captures.
    GLuint trial = 0;
    gl_clear_errors();
    studio_bind_texture(&trial, GL_NEAREST);
    studio_copy(studio, (GLint[]){0, 0, 1, 1});
    driver.glDeleteTextures(1, &trial);
    return gl_clear_errors() ? "There is no HUD, because the driver cannot copy from this window."
                             : NULL;
}

bool studio_enter(struct studio *studio, struct context *context, uintptr_t surface)
{
    // A context that was destroyed while current could not be made current again.
    if (studio->trouble || context->destroyed)
        return false;
    if (!studio->handle) {
        struct threads threads = threads_before_driver();
        studio->handle = helper_create_like(context, NULL);
        threads_after_driver(&threads);
    }
    // A context may be made not to flush when it is released.
    driver.glFlush();
    if (!helper_switch(context, studio->handle, surface)) {
        studio->trouble = "There is no HUD, because the window system refused us a context.";
        return false;
    }
    if (!studio->program)
        studio->trouble = set_up(studio);
    if (studio->trouble)
        studio_leave(context);
    return !studio->trouble;
}

void studio_leave(const struct context *context)
{
    driver.glFlush();
    helper_switch_back(context);
}

void studio_bind_texture(GLuint *name, GLint filter)
{
    bool is_new = !*name;
    if (is_new)
        driver.glGenTextures(1, name);
    driver.glBindTexture(GL_TEXTURE_2D, *name);
    if (!is_new)
        return;
    driver.glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, filter);
    driver.glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, filter);
    driver.glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    driver.glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
}

void studio_copy(const struct studio *studio, const GLint box[4])
{
    driver.glCopyTexImage2D(GL_TEXTURE_2D, 0, studio->copy_format, box[0], box[1], box[2], box[3],
                            0);
}

void studio_draw(const struct studio *studio, const GLint box[4], bool flips, bool shrinks)
{
    float reach = shrinks ? 0.25F : 0;
    driver.glViewport(box[0], box[1], box[2], box[3]);
    driver.glUniform1f(studio->flip_location, flips);
    driver.glUniform2f(studio->spread_location, reach / (float)box[2], reach / (float)box[3]);
    driver.glDrawArrays(GL_TRIANGLES, 0, 3);
}
