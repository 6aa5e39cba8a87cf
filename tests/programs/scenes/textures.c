/* Texture names, parameters, samplers, views and buffer textures. */

#include "draw.h"
#include "object.h"
#include "pattern.h"
#include "shader.h"

static void set_up_name_zero(void)
{
    shader_cover_program("uniform sampler2D image;", "texture(image, uv * 1.5)");
    object_fill_texture(8, 1);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_MIRRORED_REPEAT);
}

static void draw_one_tile(int frame)
{
    draw_background(frame);
    draw_tile(0, 1);
}

static const GLuint invented_names[] = {1, 77, 4000, 0x7ffffff0};

static void set_up_invented_names(void)
{
    for (int i = 0; i < COUNT(invented_names); i++) {
        struct vertex triangle[3];
        draw_make_triangle(triangle, i);
        glBindTexture(GL_TEXTURE_2D, invented_names[i]);
        object_fill_texture(4, i);
        glBindBuffer(GL_ARRAY_BUFFER, invented_names[i]);
        glBufferData(GL_ARRAY_BUFFER, sizeof triangle, triangle, GL_STATIC_DRAW);
    }
    glEnable(GL_TEXTURE_2D);
    glEnableClientState(GL_VERTEX_ARRAY);
    glEnableClientState(GL_TEXTURE_COORD_ARRAY);
}

static void draw_invented_names(int frame)
{
    draw_background(frame);
    for (int i = 0; i < COUNT(invented_names); i++) {
        glBindTexture(GL_TEXTURE_2D, invented_names[i]);
        glBindBuffer(GL_ARRAY_BUFFER, invented_names[i]);
        glVertexPointer(2, GL_FLOAT, sizeof(struct vertex), NULL);
        glTexCoordPointer(2, GL_FLOAT, sizeof(struct vertex), NULL);
        draw_tile(i, 2);
    }
    /* An object that a tool left behind would take a name that the program may invent next. */
    for (GLuint name = 2; name < 40; name++)
        REQUIRE(!glIsTexture(name) && !glIsBuffer(name));
}

/* Each level is its own noise, so levels that were generated afresh would show. */
static GLuint make_mipmapped(unsigned seed)
{
    GLuint texture = object_texture(GL_TEXTURE_2D);
    for (int level = 0; level < 5; level++)
        glTexImage2D(GL_TEXTURE_2D, level, GL_RGBA8, 16 >> level, 16 >> level, 0, GL_RGBA,
                     GL_UNSIGNED_BYTE, pattern_bytes(seed * 10 + level));
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST_MIPMAP_NEAREST);
    return texture;
}

static void set_up_unit_viewer(void)
{
    shader_cover_program("layout(location = 0) uniform sampler2D image;",
                         "textureLod(image, uv * 2.0 - 0.5, floor(uv.y * 4.0))");
}

static void draw_units(int frame)
{
    draw_background(frame);
    for (int unit = 0; unit < 4; unit++) {
        glUniform1i(0, unit);
        draw_tile(unit, 2);
    }
}

static void set_up_parameters(void)
{
    set_up_unit_viewer();
    make_mipmapped(0);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_SWIZZLE_R, GL_BLUE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_SWIZZLE_B, GL_ONE);
    glActiveTexture(GL_TEXTURE1);
    make_mipmapped(1);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_BORDER);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_MIRRORED_REPEAT);
    glTexParameterfv(GL_TEXTURE_2D, GL_TEXTURE_BORDER_COLOR, (GLfloat[]){1, 0.5f, 0, 1});
    glTexParameterf(GL_TEXTURE_2D, GL_TEXTURE_MAX_LOD, 1);
    glActiveTexture(GL_TEXTURE2);
    /* Incomplete for want of levels, so it samples as black, yet its image must be kept. */
    object_noise_texture(8, 2);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    glActiveTexture(GL_TEXTURE3);
    make_mipmapped(3);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_BASE_LEVEL, 1);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, 2);
}

/* The frame uncovers what the parameters hid at its start, and hides it again. */
static void draw_parameters(int frame)
{
    draw_units(frame);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_BASE_LEVEL, 0);
    draw_tile(15, 4);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_BASE_LEVEL, 1);

    glActiveTexture(GL_TEXTURE2);
    glUniform1i(0, 2);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    draw_tile(12, 4);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    glActiveTexture(GL_TEXTURE3);
}

static void set_up_samplers(void)
{
    set_up_unit_viewer();
    GLuint texture = make_mipmapped(1), samplers[3];
    glGenSamplers(COUNT(samplers), samplers);
    glSamplerParameteri(samplers[0], GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glSamplerParameteri(samplers[0], GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glSamplerParameteri(samplers[1], GL_TEXTURE_WRAP_T, GL_CLAMP_TO_BORDER);
    glSamplerParameterfv(samplers[1], GL_TEXTURE_BORDER_COLOR, (GLfloat[]){0, 1, 0.5f, 1});
    glSamplerParameteri(samplers[1], GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    glSamplerParameterf(samplers[2], GL_TEXTURE_MIN_LOD, 2);
    for (int i = 0; i < COUNT(samplers); i++) {
        glActiveTexture(GL_TEXTURE1 + i);
        glBindTexture(GL_TEXTURE_2D, texture);
        glBindSampler(1 + i, samplers[i]);
    }
}

static GLuint viewed_texture;

static void set_up_views(void)
{
    set_up_unit_viewer();
    GLuint views[3], parents[2];
    glGenTextures(COUNT(views), views);
    for (int i = 0; i < COUNT(parents); i++) {
        parents[i] = object_texture(GL_TEXTURE_2D_ARRAY);
        glTexStorage3D(GL_TEXTURE_2D_ARRAY, 2, GL_RGBA8, 8, 8, 3);
        for (int level = 0; level < 2; level++)
            glTexSubImage3D(GL_TEXTURE_2D_ARRAY, level, 0, 0, 0, 8 >> level, 8 >> level, 3, GL_RGBA,
                            GL_UNSIGNED_BYTE, pattern_bytes(i * 2 + level));
    }
    glTextureView(views[0], GL_TEXTURE_2D, parents[0], GL_RGBA8, 1, 1, 2, 1);
    glTextureView(views[1], GL_TEXTURE_2D, views[0], GL_RG16, 0, 1, 0, 1);
    glTextureView(views[2], GL_TEXTURE_2D, parents[1], GL_SRGB8_ALPHA8, 0, 2, 1, 1);
    glDeleteTextures(1, &parents[1]);
    glBindTextures(0, COUNT(views), views);
    viewed_texture = parents[0];
}

/* The write goes through the parent, so views that came back as copies would miss it. */
static void draw_views(int frame)
{
    glTextureSubImage3D(viewed_texture, 1, frame % 4, 0, 2, 1, 4, 1, GL_RGBA, GL_UNSIGNED_BYTE,
                        pattern_bytes(frame + 10));
    draw_units(frame);
}

static void set_up_buffer_textures(void)
{
    shader_cover_program("layout(binding = 0) uniform highp samplerBuffer whole;\n"
                         "layout(binding = 1) uniform highp usamplerBuffer part;\n",
                         "uv.y < 0.5 ? texelFetch(whole, int(uv.x * 96.0))"
                         "           : digest(texelFetch(part, int(uv.x * 16.0)))");
    GLuint buffer = object_buffer(GL_TEXTURE_BUFFER, 1024, pattern_bytes(99));
    object_texture(GL_TEXTURE_BUFFER);
    glTexBuffer(GL_TEXTURE_BUFFER, GL_RGBA8, buffer);
    glActiveTexture(GL_TEXTURE1);
    object_texture(GL_TEXTURE_BUFFER);
    glTexBufferRange(GL_TEXTURE_BUFFER, GL_RG32UI, buffer, 256, 128);
}

static void draw_buffer_textures(int frame)
{
    glBufferSubData(GL_TEXTURE_BUFFER, 256 + frame % 16 * 8, 8, pattern_bytes(frame));
    draw_one_tile(frame);
}

/* GLES cannot read compressed texels back, and these were never uploaded to the copy. */
static void set_up_compressed_copy(void)
{
    const GLenum format = GL_COMPRESSED_RGB_S3TC_DXT1_EXT;
    shader_cover_program("uniform sampler2D image;", "texture(image, uv)");
    GLuint source = object_texture(GL_TEXTURE_2D);
    glTexStorage2D(GL_TEXTURE_2D, 1, format, 8, 8);
    glCompressedTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, 8, 8, format, 32, pattern_bytes(1));
    glObjectLabel(GL_TEXTURE, source, -1, "blocks");
    GLuint copy = object_texture(GL_TEXTURE_2D);
    glTexStorage2D(GL_TEXTURE_2D, 1, format, 8, 8);
    glCopyImageSubData(source, GL_TEXTURE_2D, 0, 0, 0, 0, copy, GL_TEXTURE_2D, 0, 0, 0, 0, 8, 8, 1);
}

static void set_up_texturing(void)
{
    glEnable(GL_TEXTURE_2D);
}

/* In the first frame the default texture is empty at the draw, and filled only after it. */
static void draw_name_zero_filled_late(int frame)
{
    draw_background(frame);
    draw_select_tile(0, 1);
    draw_immediate_square();
    object_fill_texture(4, frame);
}

/* It needs no more than GLES 2.0. Before 3.1, GLES cannot be asked for the size of a level. */
static void set_up_mip_chain(void)
{
    shader_program("#version 100\n"
                   "attribute vec4 position;\n"
                   "varying vec2 uv;\n"
                   "void main() { gl_Position = position; uv = position.xy; }\n",
                   "#version 100\n"
                   "precision mediump float;\n"
                   "uniform sampler2D image;\n"
                   "varying vec2 uv;\n"
                   "void main() { gl_FragColor = texture2D(image, uv); }\n");
    object_triangle_buffer(1);
    draw_point_attributes(NULL);
    object_texture(GL_TEXTURE_2D);
    for (int level = 0; level < 6; level++)
        glTexImage2D(GL_TEXTURE_2D, level, GL_RGBA, 32 >> level, 32 >> level, 0, GL_RGBA,
                     GL_UNSIGNED_BYTE, pattern_bytes(level));
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST_MIPMAP_NEAREST);
}

/* Each triangle is half the size of the last, and so shows the next level. */
static void draw_mip_chain(int frame)
{
    draw_background(frame);
    for (int size = WINDOW_SIZE / 2; size >= 4; size /= 2) {
        glViewport(size, 0, size, size);
        glDrawArrays(GL_TRIANGLES, 0, 3);
    }
}

const struct scene textures_scenes[] = {
    {"texture_name_zero", API_COMPATIBILITY | API_GLES, set_up_name_zero, .draw = draw_one_tile},
    {"invented_names", API_LEGACY, set_up_invented_names, .draw = draw_invented_names},
    {"texture_parameters", API_MODERN, set_up_parameters, .draw = draw_parameters},
    {"samplers", API_MODERN, set_up_samplers, .draw = draw_units},
    {"texture_views", API_CORE, set_up_views, .draw = draw_views},
    {"buffer_textures", API_MODERN, set_up_buffer_textures, .draw = draw_buffer_textures},
    {"compressed_copy", API_GLES, set_up_compressed_copy, .draw = draw_one_tile},
    {"name_zero_filled_late", API_LEGACY, set_up_texturing, .draw = draw_name_zero_filled_late,
     .special = true},
    {"mip_chain", API_GLES2, set_up_mip_chain, .draw = draw_mip_chain, .special = true},
    {0},
};
