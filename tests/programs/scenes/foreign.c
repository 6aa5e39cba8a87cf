/* Objects that GL has no way to report: made by the window system, or by an extension with no
 * queries. */

#include "draw.h"
#include "object.h"
#include "shader.h"

#include <EGL/egl.h>
#include <GL/glx.h>
#include <stdint.h>

static GLuint font_lists;

static void load_font(GLuint first_list)
{
    Display *display = glXGetCurrentDisplay();
    Font font = XLoadFont(display, "fixed");
    glXUseXFont(font, ' ', 96, first_list);
    XUnloadFont(display, font);
    /* Mesa raises an error for the empty bitmap of the space. */
    report_line("after loading the font: %#x", glGetError());
}

static void write_line(GLuint first_list, int x, int y)
{
    static const char text[] = "Jumpy g|_ 42";
    glWindowPos2i(x, y);
    glListBase(first_list - ' ');
    glCallLists(sizeof text - 1, GL_UNSIGNED_BYTE, text);
}

static void set_up_font(void)
{
    font_lists = glGenLists(2 * 96);
    load_font(font_lists);
}

static void draw_text(int frame)
{
    draw_background(frame);
    write_line(font_lists, frame, 20);
    load_font(font_lists + 96);
    write_line(font_lists + 96, frame, 60);
    glDeleteLists(font_lists + 96, 96);
}

static void set_up_ati_shader(void)
{
    object_noise_texture(8, 3);
    glEnable(GL_TEXTURE_2D);
    glBindFragmentShaderATI(glGenFragmentShadersATI(1));
    glBeginFragmentShaderATI();
    glSetFragmentShaderConstantATI(GL_CON_1_ATI, (GLfloat[]){0.1f, 0.3f, 0, 0});
    glSampleMapATI(GL_REG_0_ATI, GL_TEXTURE0, GL_SWIZZLE_STR_ATI);
    glColorFragmentOp3ATI(GL_MAD_ATI, GL_REG_0_ATI, GL_NONE, GL_NONE, GL_REG_0_ATI, GL_NONE,
                          GL_NONE, GL_CON_0_ATI, GL_NONE, GL_NONE, GL_CON_1_ATI, GL_NONE, GL_NONE);
    glEndFragmentShaderATI();
    glSetFragmentShaderConstantATI(GL_CON_0_ATI, (GLfloat[]){0.9f, 0.5f, 0.7f, 1});
    glEnable(GL_FRAGMENT_SHADER_ATI);
}

static void draw_square(int frame)
{
    draw_background(frame);
    draw_select_tile(0, 1);
    draw_immediate_square();
}

static EGLImage egl_image;

static void set_up_egl_image(void)
{
    shader_cover_program("uniform sampler2D image;", "texture(image, uv)");
    EGLClientBuffer source = (EGLClientBuffer)(uintptr_t)object_noise_texture(8, 1);
    egl_image = eglCreateImage(eglGetCurrentDisplay(), eglGetCurrentContext(), EGL_GL_TEXTURE_2D,
                               source, NULL);
    REQUIRE(egl_image);
}

static void draw_egl_image(int frame)
{
    PFNGLEGLIMAGETARGETTEXTURE2DOESPROC attach =
        (PFNGLEGLIMAGETARGETTEXTURE2DOESPROC)eglGetProcAddress("glEGLImageTargetTexture2DOES");
    GLuint texture = object_texture(GL_TEXTURE_2D);
    attach(GL_TEXTURE_2D, egl_image);
    draw_background(frame);
    draw_tile(0, 1);
    glDeleteTextures(1, &texture);
}

const struct scene foreign_scenes[] = {
    {"x_font", API_LEGACY, set_up_font, .draw = draw_text},
    {"ati_shader", API_LEGACY, set_up_ati_shader, .draw = draw_square},
    {"egl_image", API_GLES, set_up_egl_image, .draw = draw_egl_image},
    {0},
};
