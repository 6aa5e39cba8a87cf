/* One texture of each target, with every layer, face and level different and on show. */

#include "draw.h"
#include "object.h"
#include "pattern.h"
#include "shader.h"

enum {
    SIZE = 4,
    LEVELS = 3
};
enum variant {
    MUTABLE,
    IMMUTABLE,
    NOT_RENDERABLE
};

static const struct target {
    GLenum target;
    int dimensions, layers;
    const char *sampler, *lookup;
    bool desktop_only;
} targets[] = {
    {GL_TEXTURE_2D, 2, 1, "sampler2D", "textureLod(image, cell, level)", false},
    {GL_TEXTURE_3D, 3, 1, "sampler3D", "textureLod(image, vec3(cell, part / 6.0), level)", false},
    {GL_TEXTURE_2D_ARRAY, 3, 5, "sampler2DArray", "textureLod(image, vec3(cell, part), level)",
     false},
    {GL_TEXTURE_CUBE_MAP, 2, 1, "samplerCube", "textureLod(image, ray, level)", false},
    {GL_TEXTURE_CUBE_MAP_ARRAY, 3, 12, "samplerCubeArray",
     "textureLod(image, vec4(ray, step(0.5, cell.x)), level)", false},
    {GL_TEXTURE_1D, 1, 1, "sampler1D", "textureLod(image, cell.x, level)", true},
    {GL_TEXTURE_1D_ARRAY, 2, 5, "sampler1DArray", "textureLod(image, vec2(cell.x, part), level)",
     true},
    {GL_TEXTURE_RECTANGLE, 2, 1, "sampler2DRect", "texture(image, cell * 4.0)", true},
};

/* A tile has a column for each layer or face, and a row for each level. */
static const char coordinates[] =
    "#define part floor(uv.x * 6.0)\n"
    "#define level floor(uv.y * 3.0)\n"
    "#define cell fract(uv * vec2(6.0, 3.0))\n"
    "vec3 face_ray(int face) {\n"
    "    vec3 along_x = vec3(face % 2 == 0 ? 1.0 : -1.0, cell * 1.9 - 0.95);\n"
    "    return face < 2 ? along_x : face < 4 ? along_x.yxz : along_x.yzx;\n"
    "}\n"
    "#define ray face_ray(int(part))\n";

static GLuint programs[COUNT(targets)];

static void upload_level(const struct target *row, GLenum target, int level, GLenum internal)
{
    bool packed = internal == GL_RGB9_E5, immutable = stage.scene->variant == IMMUTABLE;
    GLenum format = packed ? GL_RGB : GL_RGBA;
    GLenum type = packed ? GL_UNSIGNED_INT_5_9_9_9_REV : GL_UNSIGNED_BYTE;
    const void *data = pattern_bytes(target * 8 + level);
    int size = SIZE >> level, last = row->layers > 1 ? row->layers : size;

    if (row->dimensions == 1 && immutable)
        glTexSubImage1D(target, level, 0, size, format, type, data);
    else if (row->dimensions == 1)
        glTexImage1D(target, level, internal, size, 0, format, type, data);
    else if (row->dimensions == 2 && immutable)
        glTexSubImage2D(target, level, 0, 0, size, last, format, type, data);
    else if (row->dimensions == 2)
        glTexImage2D(target, level, internal, size, last, 0, format, type, data);
    else if (immutable)
        glTexSubImage3D(target, level, 0, 0, 0, size, size, last, format, type, data);
    else
        glTexImage3D(target, level, internal, size, size, last, 0, format, type, data);
}

static void allocate_storage(const struct target *row, int levels, GLenum internal)
{
    int last = row->layers > 1 ? row->layers : SIZE;
    if (row->dimensions == 1)
        glTexStorage1D(row->target, levels, internal, SIZE);
    else if (row->dimensions == 2)
        glTexStorage2D(row->target, levels, internal, SIZE, last);
    else
        glTexStorage3D(row->target, levels, internal, SIZE, SIZE, last);
}

static void make_texture(const struct target *row)
{
    GLenum internal = stage.scene->variant == NOT_RENDERABLE ? GL_RGB9_E5 : GL_RGBA8;
    int levels = row->target == GL_TEXTURE_RECTANGLE ? 1 : LEVELS;
    object_texture(row->target);
    if (levels > 1)
        glTexParameteri(row->target, GL_TEXTURE_MIN_FILTER, GL_NEAREST_MIPMAP_NEAREST);
    if (stage.scene->variant == IMMUTABLE)
        allocate_storage(row, levels, internal);
    for (int level = 0; level < levels; level++) {
        if (row->target != GL_TEXTURE_CUBE_MAP)
            upload_level(row, row->target, level, internal);
        else
            for (int face = 0; face < 6; face++)
                upload_level(row, GL_TEXTURE_CUBE_MAP_POSITIVE_X + face, level, internal);
    }
}

/* All on unit 0, which has a binding for each target. */
static void set_up(void)
{
    for (int i = 0; i < COUNT(targets); i++) {
        if (targets[i].desktop_only && stage_is_gles())
            continue;
        char declarations[1024], expression[128];
        snprintf(declarations, sizeof declarations, "%suniform highp %s image;", coordinates,
                 targets[i].sampler);
        snprintf(expression, sizeof expression, "digest(%s)", targets[i].lookup);
        programs[i] = shader_cover_program(declarations, expression);
        make_texture(&targets[i]);
    }
}

static void draw(int frame)
{
    draw_background(frame);
    for (int i = 0; i < COUNT(targets); i++)
        if (programs[i]) {
            glUseProgram(programs[i]);
            draw_tile(i, 3);
        }
}

const struct scene texture_targets_scenes[] = {
    {"targets_mutable", API_MODERN, set_up, .draw = draw, .variant = MUTABLE},
    {"targets_immutable", API_MODERN, set_up, .draw = draw, .variant = IMMUTABLE},
    {"targets_not_renderable", API_GLES, set_up, .draw = draw, .variant = NOT_RENDERABLE},
    {0},
};
