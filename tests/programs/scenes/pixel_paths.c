/* Pixel storage, pixel transfer and the raster position. */

#include "draw.h"
#include "object.h"
#include "pattern.h"
#include "shader.h"

static void set_up_transfer(void)
{
    object_noise_texture(8, 1);
    for (GLenum map = GL_PIXEL_MAP_R_TO_R; map <= GL_PIXEL_MAP_A_TO_A; map++)
        glPixelMapfv(map, 16, pattern_floats(map, 0, 1));
    glPixelTransferi(GL_MAP_COLOR, GL_TRUE);
    glPixelTransferf(GL_RED_SCALE, 0.5f);
    glPixelTransferf(GL_GREEN_BIAS, 0.25f);
    glPixelZoom(3, 2);
}

/* The texture predates the transfer state, which must not touch it on its way out or back in. */
static void draw_transfer(int frame)
{
    draw_background(frame);
    glWindowPos2i(4, 70);
    glDrawPixels(20, 20, GL_RGBA, GL_UNSIGNED_BYTE, pattern_bytes(frame));
    draw_select_tile(1, 2);
    glEnable(GL_TEXTURE_2D);
    draw_immediate_square();
    glDisable(GL_TEXTURE_2D);
}

static void read_back_without_transfer(int frame)
{
    glPushAttrib(GL_PIXEL_MODE_BIT);
    glPixelTransferi(GL_MAP_COLOR, GL_FALSE);
    glPixelTransferf(GL_RED_SCALE, 1);
    glPixelTransferf(GL_GREEN_BIAS, 0);
    stage_read_back("frame", frame);
    glPopAttrib();
}

static void set_up_raster_position(void)
{
    glColor3f(1, 0.6f, 0.1f);
    glRasterPos3f(-0.8f, -0.5f, -0.125f);
    glColor3f(0, 0, 1);
    glEnable(GL_DEPTH_TEST);
}

/* Each bitmap moves the position on, and has the colour and depth of the only glRasterPos. */
static void draw_raster_position(int frame)
{
    draw_background(frame);
    draw_immediate_square();
    glBitmap(64, 24, 0, 0, 6, 5, pattern_bytes(1));
}

static void set_up_unpack_stride(void)
{
    shader_cover_program("uniform sampler2D image;", "texture(image, uv)");
    object_texture(GL_TEXTURE_2D);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 8);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, 11);
    glPixelStorei(GL_UNPACK_SKIP_PIXELS, 2);
    glPixelStorei(GL_UNPACK_SKIP_ROWS, 3);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGB8, 7, 7, 0, GL_RGB, GL_UNSIGNED_BYTE, pattern_bytes(99));
}

static void draw_unpack_stride(int frame)
{
    draw_background(frame);
    draw_tile(0, 2);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 1, 1, 5, 3, GL_RGB, GL_UNSIGNED_BYTE, pattern_bytes(frame));
    draw_tile(1, 2);

    /* A mistake: rows shorter than the image is wide, so they overlap. */
    glPixelStorei(GL_UNPACK_ROW_LENGTH, 3);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 4, 7, 3, GL_RGB, GL_UNSIGNED_BYTE,
                    pattern_bytes(frame + 50));
    glPixelStorei(GL_UNPACK_ROW_LENGTH, 11);
    draw_tile(2, 2);
}

/* One buffer stays bound for unpacking, where it turns any pointer of the tool's into an offset. */
static GLuint pixel_buffer;

static void set_up_pixel_buffer(void)
{
    shader_cover_program("uniform sampler2D image;", "texture(image, uv)");
    object_noise_texture(8, 1);
    pixel_buffer = object_buffer(GL_PIXEL_UNPACK_BUFFER, 1024, pattern_bytes(2));
}

static void draw_pixel_buffer(int frame)
{
    draw_background(frame);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, 8, 4, GL_RGBA, GL_UNSIGNED_BYTE, (void *)64);
    draw_tile(0, 1);
    glBindBuffer(GL_PIXEL_PACK_BUFFER, pixel_buffer);
    glReadPixels(28, 60 + frame, 8, 3, GL_RGBA, GL_UNSIGNED_BYTE, (void *)64);
    glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
}

const struct scene pixel_paths_scenes[] = {
    {"pixel_transfer", API_LEGACY, set_up_transfer, .draw = draw_transfer,
     .read_back = read_back_without_transfer},
    {"raster_position", API_LEGACY, set_up_raster_position, .draw = draw_raster_position},
    {"unpack_stride", API_MODERN, set_up_unpack_stride, .draw = draw_unpack_stride},
    {"pixel_buffer", API_MODERN, set_up_pixel_buffer, .draw = draw_pixel_buffer},
    {0},
};
