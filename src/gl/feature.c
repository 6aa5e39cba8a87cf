#include "gl/feature.h"

#include <string.h>

static const struct {
    int desktop, es;
    const char *extensions;
} conditions[FEATURE_COUNT] = {
#define X(name, desktop, es, extensions) {desktop, es, " " extensions " "},
    FEATURES(X)
#undef X
};

GLint gl_integer(GLenum name)
{
    GLint values[4] = {0};
    driver.glGetIntegerv(name, values);
    return values[0];
}

GLint gl_indexed(GLenum name, GLuint index)
{
    GLint values[4] = {0};
    driver.glGetIntegeri_v(name, index, values);
    return values[0];
}

GLint gl_of_texture(GLenum target, GLenum name)
{
    GLint value = 0;
    driver.glGetTexParameteriv(target, name, &value);
    return value;
}

GLint gl_of_program(GLuint program, GLenum name)
{
    GLint value = 0;
    driver.glGetProgramiv(program, name, &value);
    return value;
}

GLint gl_of_attachment(GLenum target, GLenum attachment, GLenum name)
{
    GLint value = 0;
    driver.glGetFramebufferAttachmentParameteriv(target, attachment, name, &value);
    return value;
}

GLuint gl_of_pipeline(GLuint pipeline, GLenum name)
{
    GLint value = 0;
    driver.glGetProgramPipelineiv(pipeline, name, &value);
    return (GLuint)value;
}

GLint gl_of_resource(GLuint program, GLenum interface, GLint index, GLenum property)
{
    GLint value = -1;
    driver.glGetProgramResourceiv(program, interface, (GLuint)index, 1, &property, 1, NULL, &value);
    return value;
}

// Mesa's dispatch thread, which Zink turns on, answers the integer query with the last name given
// to glUseProgram, even one that was rejected. A float comes from GL's state, but may be rounded.
GLuint gl_current_program(void)
{
    GLuint given = (GLuint)gl_integer(GL_CURRENT_PROGRAM);
    float real = 0;
    driver.glGetFloatv(GL_CURRENT_PROGRAM, &real);
    return (float)given == real ? given : (GLuint)real;
}

bool gl_clear_errors(void)
{
    // GL has at most a flag for each kind of error, but a lost context reports one for ever.
    int count = 0;
    while (count < 8 && driver.glGetError() != GL_NO_ERROR)
        count++;
    return count > 0;
}

void features_each_extension(const struct features *features,
                             void (*visit)(const char *name, size_t length, void *data), void *data)
{
    if (features->version >= 30) {
        for (GLint i = 0, count = gl_integer(GL_NUM_EXTENSIONS); i < count; i++) {
            const char *name = (const char *)driver.glGetStringi(GL_EXTENSIONS, (GLuint)i);
            if (name)
                visit(name, strlen(name), data);
        }
        return;
    }
    const char *next = (const char *)driver.glGetString(GL_EXTENSIONS);
    while (next && *(next += strspn(next, " "))) {
        size_t length = strcspn(next, " ");
        visit(next, length, data);
        next += length;
    }
}

static void note_extension(const char *name, size_t length, void *data)
{
    struct features *features = data;
    char word[128] = " ";
    if (length < 4 || length > sizeof(word))
        return;
    memcpy(word + 1, name + 3, length - 3);
    word[length - 2] = ' ';
    for (int i = 0; i < FEATURE_COUNT; i++)
        features->has[i] |= strstr(conditions[i].extensions, word) != NULL;
    features->has[FEATURE_LEGACY] |= strcmp(word, " ARB_compatibility ") == 0;
}

void features_read(struct features *features)
{
    *features = (struct features){0};
    const char *text = (const char *)driver.glGetString(GL_VERSION);
    if (!text)
        return;
    features->es = strncmp(text, "OpenGL ES", 9) == 0;
    const char *renderer = (const char *)driver.glGetString(GL_RENDERER);
    features->shared_reads_stall = renderer && strncmp(renderer, "zink", 4) == 0;
    text += strcspn(text, "0123456789");
    if (strlen(text) >= 3)
        features->version = (text[0] - '0') * 10 + text[2] - '0';

    for (int i = 0; i < FEATURE_COUNT; i++) {
        int needed = features->es ? conditions[i].es : conditions[i].desktop;
        features->has[i] = needed && features->version >= needed;
    }
    features_each_extension(features, note_extension, features);
    if (!features->es && features->version != 31)
        features->has[FEATURE_LEGACY] =
            features->version < 31 ||
            gl_integer(GL_CONTEXT_PROFILE_MASK) & GL_CONTEXT_COMPATIBILITY_PROFILE_BIT;
}
