/* Display lists, whose inputs are all spoilt once they are compiled. */

#include "draw.h"
#include "object.h"
#include "pattern.h"

#include <stddef.h>
#include <string.h>

/* Invented names: a program need not call glGenLists. */
enum {
    SQUARE = 700,
    COLOR,
    PAIR,
    DELETED,
    UPLOAD
};

static void compile_color(int frame, GLenum mode)
{
    glNewList(COLOR, mode);
    glColor3fv(pattern_floats(frame, 0.4f, 1));
    glEndList();
}

static void set_up_nested(void)
{
    /* It calls lists that do not exist yet, and one that will be gone. */
    glNewList(PAIR, GL_COMPILE);
    glCallList(COLOR);
    for (int tile = 0; tile < 2; tile++) {
        draw_select_tile(tile, 2);
        glCallList(SQUARE);
    }
    glCallList(DELETED);
    glEndList();

    glNewList(SQUARE, GL_COMPILE);
    draw_immediate_square();
    glEndList();
    glNewList(DELETED, GL_COMPILE);
    glClear(GL_COLOR_BUFFER_BIT);
    glEndList();
    glDeleteLists(DELETED, 1);
    glNewList(UPLOAD, GL_COMPILE);
    object_fill_texture(4, 1);
    glEndList();
    compile_color(0, GL_COMPILE);
}

static void draw_nested(int frame)
{
    draw_background(frame);
    glCallList(PAIR);
    compile_color(frame, GL_COMPILE_AND_EXECUTE);
    glCallList(UPLOAD);
    glEnable(GL_TEXTURE_2D);
    draw_select_tile(2, 2);
    glCallList(SQUARE);
    glDisable(GL_TEXTURE_2D);
    object_fill_texture(2, 2);
    REQUIRE(glIsList(PAIR) && !glIsList(DELETED));
}

static GLuint first_list;

static void set_up_arrays(void)
{
    static struct vertex vertices[6];
    static GLushort indices[] = {5, 1, 3};
    draw_make_triangle(vertices, 1);
    draw_make_triangle(vertices + 3, 2);
    glEnableClientState(GL_VERTEX_ARRAY);
    glEnableClientState(GL_COLOR_ARRAY);
    glVertexPointer(2, GL_FLOAT, sizeof *vertices, vertices->position);
    glColorPointer(4, GL_UNSIGNED_BYTE, sizeof *vertices, vertices->color);

    first_list = glGenLists(4);
    glNewList(first_list, GL_COMPILE);
    glDrawArrays(GL_TRIANGLES, 3, 3);
    glEndList();
    glNewList(first_list + 1, GL_COMPILE);
    glDrawElements(GL_TRIANGLES, 3, GL_UNSIGNED_SHORT, indices);
    glEndList();
    glNewList(first_list + 2, GL_COMPILE);
    glBegin(GL_TRIANGLES);
    for (int i = 0; i < 3; i++)
        glArrayElement(i);
    glEnd();
    glEndList();

    GLuint buffers[] = {
        object_triangle_buffer(3),
        object_buffer(GL_ELEMENT_ARRAY_BUFFER, 3, (GLubyte[]){2, 0, 1}),
    };
    glVertexPointer(2, GL_FLOAT, sizeof *vertices, NULL);
    glColorPointer(4, GL_UNSIGNED_BYTE, sizeof *vertices, (void *)offsetof(struct vertex, color));
    glNewList(first_list + 3, GL_COMPILE);
    glDrawElements(GL_TRIANGLES, 3, GL_UNSIGNED_BYTE, NULL);
    glEndList();

    glDisableClientState(GL_VERTEX_ARRAY);
    glDisableClientState(GL_COLOR_ARRAY);
    glDeleteBuffers(COUNT(buffers), buffers);
    memset(vertices, 0, sizeof vertices);
    memset(indices, 0, sizeof indices);
}

static void draw_arrays(int frame)
{
    draw_background(frame);
    for (int i = 0; i < 4; i++) {
        draw_select_tile(i, 2);
        glCallList(first_list + i);
    }
}

static void set_up_font(void)
{
    first_list = glGenLists(128);
    /* The glyphs keep the storage modes of the time at which they were compiled. */
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    glPixelStorei(GL_UNPACK_LSB_FIRST, GL_TRUE);
    for (int letter = 'a'; letter <= 'z'; letter++) {
        glNewList(first_list + letter, GL_COMPILE);
        glBitmap(11, 15, 0, 0, 13, 0, pattern_bytes(letter));
        glEndList();
    }
    glPixelStorei(GL_UNPACK_ALIGNMENT, 4);
    glPixelStorei(GL_UNPACK_LSB_FIRST, GL_FALSE);

    glNewList(first_list, GL_COMPILE);
    glCallLists(4, GL_UNSIGNED_SHORT, (GLushort[]){'l', 'i', 's', 't'});
    glEndList();
    glListBase(first_list);
}

static void draw_font(int frame)
{
    draw_background(frame);
    glWindowPos2i(4, 90);
    glCallLists(9, GL_UNSIGNED_BYTE, "drawscope");
    glWindowPos2i(4, 60);
    glCallLists(2, GL_2_BYTES, (GLubyte[]){0, 'a' + frame % 26, 0, 'z'});
    glWindowPos2i(4, 30);
    glCallList(first_list);
}

static void set_up_open_primitive(void)
{
    first_list = glGenLists(1);
    glNewList(first_list, GL_COMPILE);
    glBegin(GL_TRIANGLES);
    glEndList();
}

/* After the list, any query of a tool's would be an error. */
static void draw_open_primitive(int frame)
{
    draw_background(frame);
    glCallLists(1, GL_UNSIGNED_INT, &first_list);
    glVertex2f(0, 0);
    glVertex2f(1, 0);
    glVertex2f(0, 1);
    glEnd();
}

static GLuint list_texture;

static void set_up_remade_texture(void)
{
    list_texture = 77;
    glBindTexture(GL_TEXTURE_2D, list_texture);
    object_fill_texture(4, 0);
    glEnable(GL_TEXTURE_2D);
    glNewList(SQUARE, GL_COMPILE);
    glBindTexture(GL_TEXTURE_2D, list_texture);
    draw_immediate_square();
    glEndList();
}

/* A list holds a name, not an object. The decoy would take that name if a replay let it go. */
static void draw_remade_texture(int frame)
{
    draw_background(frame);
    glDeleteTextures(1, &list_texture);
    object_noise_texture(4, 99);
    glBindTexture(GL_TEXTURE_2D, list_texture);
    object_fill_texture(4, frame);
    glCallList(SQUARE);
}

/* The deletion runs at once, while any binding that a tool made there would join the list. */
static void set_up_deletion_while_compiling(void)
{
    GLuint attached = object_noise_texture(4, 1);
    object_framebuffer();
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, attached, 0);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    list_texture = object_noise_texture(4, 2);
    object_noise_texture(4, 3);
    glNewList(SQUARE, GL_COMPILE);
    glDeleteTextures(1, &attached);
    draw_immediate_square();
    glEndList();
    glEnable(GL_TEXTURE_2D);
}

static void draw_textured_list(int frame)
{
    draw_background(frame);
    glBindTexture(GL_TEXTURE_2D, list_texture);
    glCallList(SQUARE);
}

const struct scene display_lists_scenes[] = {
    {"nested_lists", API_LEGACY, set_up_nested, .draw = draw_nested},
    {"lists_of_arrays", API_LEGACY, set_up_arrays, .draw = draw_arrays},
    {"font_lists", API_LEGACY, set_up_font, .draw = draw_font},
    {"list_leaves_primitive_open", API_LEGACY, set_up_open_primitive, .draw = draw_open_primitive},
    {"list_binds_remade_texture", API_LEGACY, set_up_remade_texture, .draw = draw_remade_texture},
    {"deletion_while_compiling", API_LEGACY, set_up_deletion_while_compiling,
     .draw = draw_textured_list, .special = true},
    {0},
};
