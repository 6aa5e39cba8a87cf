/* The buffers of the window itself. */

#include "draw.h"
#include "layers.h"
#include "object.h"
#include "platform.h"

static void set_up_textured(void)
{
    object_noise_texture(4, 1);
    glEnable(GL_TEXTURE_2D);
}

/* The front buffer reaches the presented image by a copy, and must not leak into it otherwise. */
static void draw_front_buffer(int frame)
{
    draw_background(frame);
    draw_select_tile(0, 2);
    draw_immediate_square();

    glDrawBuffer(GL_FRONT);
    draw_background(frame + 3);
    draw_select_tile(5, 4);
    draw_immediate_square();
    glFlush();

    glDrawBuffer(GL_BACK);
    glReadBuffer(GL_FRONT);
    glDisable(GL_TEXTURE_2D);
    glWindowPos2i(64, 64);
    glCopyPixels(8, 8, 60, 60, GL_COLOR);
    glEnable(GL_TEXTURE_2D);
    glReadBuffer(GL_BACK);
}

static void draw_accumulation(int frame)
{
    for (int pass = 0; pass < 4; pass++) {
        draw_background(frame);
        glLoadIdentity();
        glRotatef(frame * 10 + pass * 6, 0, 0, 1);
        glScalef(0.7f, 0.7f, 1);
        draw_immediate_square();
        glAccum(pass == 0 ? GL_LOAD : GL_ACCUM, 0.25f);
    }
    glAccum(GL_MULT, 0.75f);
    glAccum(GL_ADD, 0.125f);
    glAccum(GL_RETURN, 1);
}

/* It grows and shrinks by turns. From the frame that `variant` gives: Mesa notices a
 * change at the first draw after a swap, so it draws a first frame at the size that it began with.
 */
static void draw_resized(int frame)
{
    if (frame >= stage.scene->variant) {
        stage.width = 64 + frame * 37 % 128;
        stage.height = 64 + frame * 83 % 128;
        stage.platform->resize(stage.width, stage.height);
    }
    glViewport(2, 2, stage.width - 4, stage.height - 4);
    draw_background(frame);
    draw_immediate_square();
}

const struct scene window_scenes[] = {
    {"window_kept", API_MODERN, layers_set_up, .draw = layers_add},
    {"front_buffer", API_LEGACY, set_up_textured, .draw = draw_front_buffer},
    {"accumulation", API_LEGACY, set_up_textured, .draw = draw_accumulation,
     .accumulation_buffer = true},
    {"resized_window", API_LEGACY, set_up_textured, .draw = draw_resized, .variant = 2},
    {"resized_unnoticed", API_LEGACY, set_up_textured, .draw = draw_resized, .special = true},
    {0},
};
