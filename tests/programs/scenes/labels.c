/* Labelled resources of known size and contents. blackbox/test_resources.py knows them too. */

#include "draw.h"
#include "object.h"
#include "pattern.h"
#include "shader.h"

static const char awkward_text[] = "say \"hi\"\\ \x1b[31m\n\t caf\xc3\xa9 \xff\xfe end";

static GLuint glow_framebuffer;

static void set_up(void)
{
    glObjectLabel(GL_BUFFER, object_buffer(GL_ARRAY_BUFFER, 64, pattern_bytes(1)), -1, "result");
    glObjectLabel(GL_BUFFER, object_buffer(GL_ARRAY_BUFFER, 24, pattern_bytes(2)), -1,
                  awkward_text);

    GLubyte ramp[8][16][4];
    for (int y = 0; y < 8; y++)
        for (int x = 0; x < 16; x++) {
            ramp[y][x][0] = x * 16;
            ramp[y][x][1] = y * 32;
            ramp[y][x][2] = 7;
            ramp[y][x][3] = 200;
        }
    /* The length ends the label, not a NUL. */
    glObjectLabel(GL_TEXTURE, object_texture(GL_TEXTURE_2D), 4, "ramp and more");
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, 16, 8, 0, GL_RGBA, GL_UNSIGNED_BYTE, ramp);

    glActiveTexture(GL_TEXTURE1);
    GLuint glow = object_texture(GL_TEXTURE_2D);
    glObjectLabel(GL_TEXTURE, glow, -1, "glow");
    glTexStorage2D(GL_TEXTURE_2D, 1, GL_RGBA32F, 32, 16);
    glow_framebuffer = object_framebuffer();
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, glow, 0);

    shader_cover_program("layout(binding = 0) uniform sampler2D ramp;\n"
                         "layout(binding = 1) uniform sampler2D glow;\n",
                         "texture(ramp, uv) + texture(glow, uv) / 16.0");
}

static void draw(int frame)
{
    glBindFramebuffer(GL_FRAMEBUFFER, glow_framebuffer);
    glClearBufferfv(GL_COLOR, 0, (GLfloat[]){frame + 0.5f, -2.25f, 0.125f, 1});
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    draw_background(frame);
    glPushDebugGroup(GL_DEBUG_SOURCE_APPLICATION, 0, -1, awkward_text);
    draw_tile(0, 1);
    glPopDebugGroup();

    char label[16];
    GLint texture;
    glGetIntegerv(GL_TEXTURE_BINDING_2D, &texture);
    glGetObjectLabel(GL_TEXTURE, texture, sizeof label, NULL, label);
    report_line("label %s", label);
}

static void set_up_open_group(void)
{
    shader_cover_program("", "vec4(uv, 0.0, 1.0)");
    glPushDebugGroup(GL_DEBUG_SOURCE_APPLICATION, 0, -1, "Level");
}

static void draw_open_group(int frame)
{
    draw_background(frame);
    glPushDebugGroup(GL_DEBUG_SOURCE_APPLICATION, 0, -1, "Sky");
    draw_tile(0, 1);
    glPopDebugGroup();
    GLint depth;
    glGetIntegerv(GL_DEBUG_GROUP_STACK_DEPTH, &depth);
    REQUIRE(depth == 2);
}

/* Textures whose image is not simply eight-bit texels at level 0. */
static void set_up_unusual_textures(void)
{
    GLfloat bright[4 * 4 * 3];
    for (int i = 0; i < COUNT(bright); i++)
        bright[i] = 8;
    glObjectLabel(GL_TEXTURE, object_texture(GL_TEXTURE_2D), -1, "bright");
    glTexImage2D(GL_TEXTURE_2D, 0, GL_COMPRESSED_RGB_BPTC_UNSIGNED_FLOAT, 4, 4, 0, GL_RGB, GL_FLOAT,
                 bright);
    glGetTexImage(GL_TEXTURE_2D, 0, GL_RGB, GL_FLOAT, bright);
    report_line("%.9g", bright[0]);

    glObjectLabel(GL_TEXTURE, object_texture(GL_TEXTURE_2D), -1, "streamed");
    glTexImage2D(GL_TEXTURE_2D, 2, GL_RGBA8, 2, 1, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 (GLubyte[]){10, 20, 30, 255, 40, 50, 60, 255});
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_BASE_LEVEL, 2);

    glObjectLabel(GL_TEXTURE, object_texture(GL_TEXTURE_BUFFER), -1, "table");
    glTexBuffer(GL_TEXTURE_BUFFER, GL_R32F, object_buffer(GL_TEXTURE_BUFFER, 64, bright));
}

static void set_up_scratch(void)
{
    shader_cover_program("uniform sampler2D image;", "texture(image, uv)");
}

static void draw_scratch(int frame)
{
    GLuint texture = object_texture(GL_TEXTURE_2D);
    glObjectLabel(GL_TEXTURE, texture, -1, "scratch");
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, 1, 1, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 (GLubyte[]){frame, 20, 30, 255});
    draw_background(frame);
    draw_tile(0, 1);
    glDeleteTextures(1, &texture);
}

#define MARKUP "<img src=x onerror=alert(1)></span><b id=injected>"

static void set_up_markup(void)
{
    glObjectLabel(GL_TEXTURE, object_texture(GL_TEXTURE_2D), -1, MARKUP);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, 1, 1, 0, GL_RGBA, GL_UNSIGNED_BYTE, pattern_bytes(1));
    GLuint program =
        shader_cover_program("uniform sampler2D image; // " MARKUP "\n", "texture(image, uv)");
    glObjectLabel(GL_PROGRAM, program, -1, MARKUP);
}

static void draw_markup(int frame)
{
    draw_background(frame);
    glPushDebugGroup(GL_DEBUG_SOURCE_APPLICATION, 0, -1, MARKUP);
    draw_tile(0, 1);
    glPopDebugGroup();
}

const struct scene labels_scenes[] = {
    {"markup", API_CORE, set_up_markup, .draw = draw_markup, .special = true},
    {"labels", API_MODERN, set_up, .draw = draw},
    {"group_left_open", API_CORE, set_up_open_group, .draw = draw_open_group},
    {"unusual_textures", API_CORE, set_up_unusual_textures, .draw = draw_background,
     .special = true},
    {"scratch_texture", API_CORE, set_up_scratch, .draw = draw_scratch, .special = true},
    {0},
};
