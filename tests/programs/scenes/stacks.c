/*
 * Stacks that stay pushed across the swap. Each frame pops its way down what the frame before it
 * left, drawing at every level, and then pushes new levels for the next.
 */

#include "draw.h"
#include "object.h"

enum {
    LEVELS = 3
};

static const GLenum matrix_modes[] = {GL_MODELVIEW, GL_PROJECTION, GL_TEXTURE};

static void push_matrices(int frame)
{
    for (int mode = 0; mode < COUNT(matrix_modes); mode++) {
        glMatrixMode(matrix_modes[mode]);
        for (int level = 0; level < LEVELS; level++) {
            glPushMatrix();
            glRotatef(frame * 5 + mode * 11 + level * 3 + 4, 0, 0, 1);
            glScalef(0.9f, 0.95f, 1);
        }
    }
}

static void set_up_matrices(void)
{
    glActiveTexture(GL_TEXTURE2);
    object_noise_texture(4, 1);
    glEnable(GL_TEXTURE_2D);
    glEnable(GL_TEXTURE_GEN_S);
    glEnable(GL_TEXTURE_GEN_T);
    glScalef(0.8f, 0.7f, 1);
    push_matrices(0);
}

static void draw_matrices(int frame)
{
    draw_background(frame);
    int tile = 0;
    /* The first pops go by the matrix mode that the last frame left. */
    for (int mode = COUNT(matrix_modes) - 1; mode >= 0; mode--) {
        for (int level = 0; level < LEVELS; level++) {
            draw_select_tile(tile++, 4);
            draw_immediate_square();
            glPopMatrix();
        }
        if (mode > 0)
            glMatrixMode(matrix_modes[mode - 1]);
    }
    draw_select_tile(tile, 4);
    draw_immediate_square();
    push_matrices(frame);
}

static GLuint textures[LEVELS + 1];

/* Every level changes all of this, but each saves a different part of it. */
static void push_attributes(int frame)
{
    static const GLbitfield masks[LEVELS] = {
        GL_ALL_ATTRIB_BITS,
        GL_CURRENT_BIT | GL_ENABLE_BIT | GL_VIEWPORT_BIT,
        GL_TEXTURE_BIT | GL_COLOR_BUFFER_BIT | GL_VIEWPORT_BIT,
    };
    for (int level = 0; level < LEVELS; level++) {
        glPushAttrib(masks[level]);
        glColor3f(1 - level * 0.3f, 0.4f + frame % 8 * 0.07f, 0.4f + level * 0.3f);
        glBindTexture(GL_TEXTURE_2D, textures[level + 1]);
        glTexEnvi(GL_TEXTURE_ENV, GL_TEXTURE_ENV_MODE, level % 2 ? GL_ADD : GL_BLEND);
        glColorMask(level != 0, level != 1, level != 2, GL_TRUE);
        (level % 2 ? glEnable : glDisable)(GL_TEXTURE_2D);
        draw_select_tile(level + 1, 2);
    }
}

static void set_up_attributes(void)
{
    for (int i = LEVELS; i >= 0; i--)
        textures[i] = object_noise_texture(4, i);
    glEnable(GL_TEXTURE_2D);
    glColor3f(0.9f, 1, 0.6f);
    draw_select_tile(0, 2);
    glClear(GL_COLOR_BUFFER_BIT);
    push_attributes(0);
}

static void draw_attributes(int frame)
{
    draw_background(frame);
    for (int level = 0; level < LEVELS; level++) {
        draw_immediate_square();
        glPopAttrib();
    }
    draw_immediate_square();
    push_attributes(frame);
}

static struct vertex triangles[LEVELS + 1][3];
static GLuint triangle_buffer;

static void point_at(const struct vertex *vertices)
{
    glVertexPointer(2, GL_FLOAT, sizeof *vertices, vertices->position);
    glColorPointer(4, GL_UNSIGNED_BYTE, sizeof *vertices, vertices->color);
}

static void push_client_attributes(int frame)
{
    for (int level = 1; level <= LEVELS; level++) {
        glPushClientAttrib(GL_CLIENT_ALL_ATTRIB_BITS);
        draw_make_triangle(triangles[level], frame * 10 + level);
        point_at(triangles[level]);
        glPixelStorei(GL_UNPACK_SKIP_PIXELS, level);
        if (level == 1) {
            glBindBuffer(GL_ARRAY_BUFFER, triangle_buffer);
            glVertexPointer(2, GL_FLOAT, sizeof(struct vertex), NULL);
            glBindBuffer(GL_ARRAY_BUFFER, 0);
        }
    }
}

static void set_up_client_attributes(void)
{
    triangle_buffer = object_triangle_buffer(1);
    glBindBuffer(GL_ARRAY_BUFFER, 0);
    draw_make_triangle(triangles[0], 2);
    point_at(triangles[0]);
    glEnableClientState(GL_VERTEX_ARRAY);
    glEnableClientState(GL_COLOR_ARRAY);
    glPixelZoom(8, 8);
    push_client_attributes(0);
}

static void draw_client_attributes(int frame)
{
    static const GLubyte colors[LEVELS + 1][4] = {
        {255, 0, 0, 255}, {0, 255, 0, 255}, {0, 0, 255, 255}, {255, 255, 0, 255}};
    draw_background(frame);
    for (int level = LEVELS; level >= 0; level--) {
        draw_tile(level, 2);
        glRasterPos2f(-0.9f, 0.6f);
        glDrawPixels(1, 1, GL_RGBA, GL_UNSIGNED_BYTE, colors);
        if (level > 0)
            glPopClientAttrib();
    }
    push_client_attributes(frame);
}

/* A pop would bring back the filter that the texture had at the push, bound or not. */
static void set_up_changed_after_push(void)
{
    textures[0] = object_noise_texture(4, 1);
    glEnable(GL_TEXTURE_2D);
    glPushAttrib(GL_ALL_ATTRIB_BITS);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
}

static void draw_changed_after_push(int frame)
{
    draw_background(frame);
    glBindTexture(GL_TEXTURE_2D, textures[0]);
    draw_select_tile(0, 1);
    draw_immediate_square();
    glBindTexture(GL_TEXTURE_2D, 0);
}

/* The vertex array holds a buffer that has no name, so it could not be pointed at it again. */
static void set_up_push_over_deleted_buffer(void)
{
    GLuint vertex_array = object_vertex_array(), buffer = object_triangle_buffer(1);
    glVertexPointer(2, GL_FLOAT, sizeof(struct vertex), NULL);
    glEnableClientState(GL_VERTEX_ARRAY);
    glBindVertexArray(0);
    glDeleteBuffers(1, &buffer);
    glBindVertexArray(vertex_array);
    glPushClientAttrib(GL_CLIENT_PIXEL_STORE_BIT);
}

static void draw_one_tile(int frame)
{
    draw_background(frame);
    draw_tile(0, 1);
}

const struct scene stacks_scenes[] = {
    {"matrix_stacks", API_LEGACY, set_up_matrices, .draw = draw_matrices},
    {"attribute_stack", API_LEGACY, set_up_attributes, .draw = draw_attributes},
    {"client_attribute_stack", API_LEGACY, set_up_client_attributes,
     .draw = draw_client_attributes},
    {"texture_changed_after_push", API_LEGACY, set_up_changed_after_push,
     .draw = draw_changed_after_push},
    {"push_over_deleted_buffer", API_LEGACY, set_up_push_over_deleted_buffer,
     .draw = draw_one_tile},
    {0},
};
