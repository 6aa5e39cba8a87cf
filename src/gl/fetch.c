#include "gl/fetch.h"

#include "base/bytes.h"
#include "base/memory.h"

static const char vertex_source[] = "void main() { gl_Position = vec4(gl_VertexID == 1 ? 3 : -1, "
                                    "gl_VertexID == 2 ? 3 : -1, 0, 1); }";

// `given` holds the layer, the sample, the stencil bit and the width.
static const char fragment_common[] =
    "precision highp float; precision highp int; uniform ivec4 given;\n"
    "vec3 toward(int face) {\n"
    "    vec2 p = gl_FragCoord.xy / float(given.w) * 2.0 - 1.0;\n"
    "    return face == 0 ? vec3(1, -p.y, -p.x) : face == 1 ? vec3(-1, -p.y, p.x)\n"
    "         : face == 2 ? vec3(p.x, 1, p.y) : face == 3 ? vec3(p.x, -1, -p.y)\n"
    "         : face == 4 ? vec3(p.x, -p.y, 1) : vec3(-p.x, -p.y, -1);\n"
    "}\n";

static const struct lookup {
    GLenum target;
    const char *sampler, *expression;
} lookups[] = {
    {GL_TEXTURE_2D, "2D", "texelFetch(source, at, 0)"},
    {GL_TEXTURE_3D, "3D", "texelFetch(source, ivec3(at, given.x), 0)"},
    {GL_TEXTURE_2D_ARRAY, "2DArray", "texelFetch(source, ivec3(at, given.x), 0)"},
    {GL_TEXTURE_CUBE_MAP, "Cube", "textureLod(source, toward(given.x), 0.0)"},
    {GL_TEXTURE_CUBE_MAP_ARRAY, "CubeArray",
     "textureLod(source, vec4(toward(given.x % 6), given.x / 6), 0.0)"},
    {GL_TEXTURE_2D_MULTISAMPLE, "2DMS", "texelFetch(source, at, given.y)"},
    {GL_TEXTURE_2D_MULTISAMPLE_ARRAY, "2DMSArray",
     "texelFetch(source, ivec3(at, given.x), given.y)"},
};

static void attach_shader(GLuint program, GLenum stage, const struct features *features,
                          const char *source)
{
    const char *version = !features->es             ? "#version 150\n"
                          : features->version >= 32 ? "#version 320 es\n"
                          : features->version == 31 ? "#version 310 es\n"
                                                    : "#version 300 es\n";
    GLuint shader = driver.glCreateShader(stage);
    driver.glShaderSource(shader, 2, (const char *[]){version, source}, NULL);
    driver.glCompileShader(shader);
    driver.glAttachShader(program, shader);
    driver.glDeleteShader(shader);
}

static GLuint make_program(const struct features *features, const struct lookup *lookup,
                           const char *prefix, enum fetch_output output)
{
    struct bytes source = {0};
    bytes_print(&source, "%suniform highp %ssampler%s source;\n", fragment_common, prefix,
                lookup->sampler);
    if (output != FETCH_DEPTH && output != FETCH_STENCIL)
        bytes_print(&source, "out %svec4 result;\n", output == FETCH_COLOR ? prefix : "u");
    bytes_print(&source, "void main() { ivec2 at = ivec2(gl_FragCoord.xy); %svec4 v = %s; %s }",
                prefix, lookup->expression,
                output == FETCH_COLOR     ? "result = v;"
                : output == FETCH_DEPTH   ? "gl_FragDepth = v.r;"
                : output == FETCH_STENCIL ? "if ((int(v.r) & given.z) == 0) discard;"
                : *prefix                 ? "result = uvec4(v);"
                                          : "result = floatBitsToUint(v);");
    GLuint program = driver.glCreateProgram();
    attach_shader(program, GL_VERTEX_SHADER, features, vertex_source);
    attach_shader(program, GL_FRAGMENT_SHADER, features, (const char *)source.data);
    driver.glLinkProgram(program);
    bytes_release(&source);
    return program;
}

static GLuint program_for(struct fetch *fetch, const struct features *features, GLenum target,
                          enum format_class class, enum fetch_output output)
{
    bool stencil = output == FETCH_STENCIL || output == FETCH_STENCIL_WORDS;
    const char *prefix = stencil || class == CLASS_UNSIGNED ? "u"
                         : class == CLASS_SIGNED            ? "i"
                                                            : "";
    uint64_t key = (uint64_t)target << 16 | (uint64_t)output << 8 | (uint8_t)*prefix;
    ARRAY_EACH(lookup, lookups)
        if (lookup->target == target && !map_get(&fetch->programs, key))
            map_set(&fetch->programs, key,
                    map_number(make_program(features, lookup, prefix, output)));
    void *found = map_get(&fetch->programs, key);
    return found ? (GLuint)map_number_of(found) : 0;
}

static void draw(GLuint program, const struct picture *source, GLint layer, GLint sample, GLint bit)
{
    driver.glUniform4i(driver.glGetUniformLocation(program, "given"), layer, sample, bit,
                       source->width);
    driver.glDrawArrays(GL_TRIANGLES, 0, 3);
}

static void draw_stencil(GLuint program, const struct picture *source, GLint layer, GLint sample)
{
    driver.glEnable(GL_STENCIL_TEST);
    driver.glStencilFunc(GL_ALWAYS, 0xff, 0xff);
    driver.glStencilOp(GL_REPLACE, GL_REPLACE, GL_REPLACE);
    for (GLint bit = 1; bit < 0x100; bit *= 2) {
        driver.glStencilMask((GLuint)bit);
        draw(program, source, layer, sample, bit);
    }
    driver.glStencilMask(0xff);
    driver.glDisable(GL_STENCIL_TEST);
}

static void prepare(struct fetch *fetch, const struct features *features)
{
    if (!fetch->vertex_array) {
        driver.glGenVertexArrays(1, &fetch->vertex_array);
        driver.glGenSamplers(1, &fetch->sampler);
        driver.glSamplerParameteri(fetch->sampler, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
        driver.glSamplerParameteri(fetch->sampler, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
        driver.glDisable(GL_DITHER);
        driver.glDepthFunc(GL_ALWAYS);
        if (features->has[FEATURE_LEGACY])
            driver.glClampColor(GL_CLAMP_FRAGMENT_COLOR, GL_FALSE);
    }
    driver.glBindVertexArray(fetch->vertex_array);
    driver.glBindSampler(0, fetch->sampler);
}

bool fetch_draw(struct fetch *fetch, const struct features *features, const struct picture *source,
                GLint layer, GLint sample, enum fetch_output output)
{
    GLenum target = texture_target_find(source->target)->target;
    if (target_is_face(source->target))
        layer = (GLint)(source->target - GL_TEXTURE_CUBE_MAP_POSITIVE_X);
    bool stencil = output == FETCH_STENCIL || output == FETCH_STENCIL_WORDS;
    struct picture_setting settings[] = {
        {GL_TEXTURE_SWIZZLE_R, GL_RED},
        {GL_TEXTURE_SWIZZLE_G, GL_GREEN},
        {GL_TEXTURE_SWIZZLE_B, GL_BLUE},
        {GL_TEXTURE_SWIZZLE_A, GL_ALPHA},
        {GL_DEPTH_STENCIL_TEXTURE_MODE, stencil ? GL_STENCIL_INDEX : GL_DEPTH_COMPONENT},
        {GL_TEXTURE_BASE_LEVEL, source->level},
        {GL_TEXTURE_MAX_LEVEL, source->level},
    };
    size_t count = ARRAY_COUNT(settings) - (target_is_multisample(target) ? 2 : 0);

    prepare(fetch, features);
    driver.glBindTexture(target, source->name);
    picture_exchange_settings(target, settings, count);
    GLuint program = program_for(fetch, features, target, source->format->class, output);
    driver.glUseProgram(program);
    driver.glViewport(0, 0, source->width, source->height);
    GLenum test = output == FETCH_DEPTH                                  ? GL_DEPTH_TEST
                  : source->format->class == CLASS_SRGB && !features->es ? GL_FRAMEBUFFER_SRGB
                                                                         : 0;
    if (test)
        driver.glEnable(test);
    if (output != FETCH_COLOR && output < FETCH_WORDS)
        driver.glColorMask(false, false, false, false);
    if (output == FETCH_STENCIL)
        draw_stencil(program, source, layer, sample);
    else
        draw(program, source, layer, sample, 0);
    driver.glColorMask(true, true, true, true);
    if (test)
        driver.glDisable(test);
    driver.glUseProgram(0);

    GLenum error = driver.glGetError();
    picture_exchange_settings(target, settings, count);
    return error == GL_NO_ERROR;
}

void fetch_release(struct fetch *fetch)
{
    MAP_EACH(entry, &fetch->programs)
        driver.glDeleteProgram((GLuint)map_number_of(entry->value));
    map_release(&fetch->programs);
    if (fetch->vertex_array) {
        driver.glDeleteVertexArrays(1, &fetch->vertex_array);
        driver.glDeleteSamplers(1, &fetch->sampler);
    }
    *fetch = (struct fetch){0};
}
