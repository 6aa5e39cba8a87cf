/* Arrays in the program's memory. The pointers are set once; what they point at keeps changing. */

#include "draw.h"
#include "object.h"
#include "pattern.h"
#include "shader.h"

#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum {
    VERTICES = 9,
    INSTANCES = 7,
    DIVISOR = 3,
    COLORS = (INSTANCES + DIVISOR - 1) / DIVISOR
};

static struct vertex *vertices;

/* The memory ends at a page that cannot be read, so a tool that copies too much crashes. */
static void *allocate_before_guard(size_t size)
{
    size_t page = sysconf(_SC_PAGESIZE);
    char *pages = mmap(NULL, 2 * page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    REQUIRE(pages != MAP_FAILED && mprotect(pages + page, page, PROT_NONE) == 0);
    return pages + page - size;
}

static void refill_for_tile(int frame, int tile)
{
    for (int first = 0; first < VERTICES; first += 3)
        draw_make_triangle(vertices + first, frame * 1000 + tile * 10 + first);
    draw_select_tile(tile, 3);
}

static void set_up_fixed_function(void)
{
    vertices = allocate_before_guard(VERTICES * sizeof *vertices);
    glVertexPointer(2, GL_FLOAT, sizeof *vertices, vertices->position);
    glColorPointer(4, GL_UNSIGNED_BYTE, sizeof *vertices, vertices->color);
    glEnableClientState(GL_VERTEX_ARRAY);
    glEnableClientState(GL_COLOR_ARRAY);

    glActiveTexture(GL_TEXTURE1);
    object_noise_texture(4, 1);
    glEnable(GL_TEXTURE_2D);
    glClientActiveTexture(GL_TEXTURE1);
    glTexCoordPointer(2, GL_FLOAT, sizeof *vertices, vertices->position);
    glEnableClientState(GL_TEXTURE_COORD_ARRAY);
    glClientActiveTexture(GL_TEXTURE0);
    /* Never enabled, so nobody may follow it. */
    glNormalPointer(GL_FLOAT, 0, (void *)16);
}

static void draw_fixed_function(int frame)
{
    static const GLuint indices[] = {8, 3, 7, 0, 1, 2};
    draw_background(frame);
    refill_for_tile(frame, 0);
    glDrawArrays(GL_TRIANGLES, 6, 3);
    refill_for_tile(frame, 1);
    glDrawElements(GL_TRIANGLES, 3, GL_UNSIGNED_INT, indices);
    refill_for_tile(frame, 2);
    glDrawRangeElements(GL_TRIANGLES, 3, 8, 3, GL_UNSIGNED_INT, indices);
    refill_for_tile(frame, 3);
    glMultiDrawArrays(GL_TRIANGLES, (GLint[]){6, 0}, (GLsizei[]){3, 3}, 2);
    refill_for_tile(frame, 4);
    glMultiDrawElements(GL_TRIANGLES, (GLsizei[]){3, 3}, GL_UNSIGNED_INT,
                        (const void *[]){indices + 3, indices}, 2);
    refill_for_tile(frame, 5);
    glDrawElementsBaseVertex(GL_TRIANGLES, 3, GL_UNSIGNED_INT, indices + 3, 6);
}

static void draw_array_elements(int frame)
{
    draw_background(frame);
    draw_select_tile(0, 1);
    glBegin(GL_TRIANGLES);
    for (int triangle = 0; triangle < 2; triangle++) {
        draw_make_triangle(vertices + 6, frame * 10 + triangle);
        for (int i = 6; i < 9; i++)
            glArrayElement(i);
    }
    glEnd();
}

static struct interleaved_vertex {
    GLubyte color[4];
    GLfloat position[2];
} * interleaved;

static void set_up_interleaved(void)
{
    interleaved = allocate_before_guard(3 * sizeof *interleaved);
    glInterleavedArrays(GL_C4UB_V2F, 0, interleaved);
}

static void draw_interleaved(int frame)
{
    struct vertex triangle[3];
    draw_make_triangle(triangle, frame);
    for (int i = 0; i < 3; i++) {
        memcpy(interleaved[i].color, triangle[i].color, sizeof triangle[i].color);
        memcpy(interleaved[i].position, triangle[i].position, sizeof triangle[i].position);
    }
    draw_background(frame);
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

static GLfloat *instance_offsets, *instance_colors;

static void set_up_divisors(void)
{
    shader_program("layout(location = 0) in vec2 position;\n"
                   "layout(location = 1) in vec4 tint;\n"
                   "layout(location = 2) in vec2 offset;\n"
                   "out vec4 shade;\n"
                   "void main() {\n"
                   "    gl_Position = vec4(position * 0.3 + offset, 0.0, 1.0);\n"
                   "    shade = tint;\n"
                   "}\n",
                   shader_colored_fragment);
    vertices = allocate_before_guard(3 * sizeof *vertices);
    instance_offsets = allocate_before_guard(sizeof(GLfloat[INSTANCES][2]));
    instance_colors = allocate_before_guard(sizeof(GLfloat[COLORS][3]));
    draw_make_triangle(vertices, 1);
    draw_point_attributes(vertices);
    glVertexAttribPointer(1, 3, GL_FLOAT, GL_FALSE, 0, instance_colors);
    glVertexAttribDivisor(1, DIVISOR);
    glVertexAttribPointer(2, 2, GL_FLOAT, GL_FALSE, 0, instance_offsets);
    glVertexAttribDivisor(2, 1);
    glEnableVertexAttribArray(2);
}

static void draw_divisors(int frame)
{
    draw_background(frame);
    for (int tile = 0; tile < 2; tile++) {
        unsigned seed = frame * 2 + tile;
        memcpy(instance_offsets, pattern_floats(seed, -0.8f, 0.8f), sizeof(GLfloat[INSTANCES][2]));
        memcpy(instance_colors, pattern_floats(seed, 0.3f, 1), sizeof(GLfloat[COLORS][3]));
        draw_select_tile(tile * 3, 2);
        if (tile == 0)
            glDrawArraysInstanced(GL_TRIANGLES, 0, 3, INSTANCES);
        else
            glDrawElementsInstanced(GL_TRIANGLES, 3, GL_UNSIGNED_BYTE, (GLubyte[]){2, 0, 1},
                                    INSTANCES);
    }
}

/* The indices are in a buffer, and the largest of them is no vertex. */
static void set_up_restart(void)
{
    static const GLushort indices[] = {0, 1, 2, 0xffff, 6, 7, 8};
    shader_colored_program();
    vertices = allocate_before_guard(VERTICES * sizeof *vertices);
    draw_point_attributes(vertices);
    object_buffer(GL_ELEMENT_ARRAY_BUFFER, sizeof indices, indices);
    glEnable(GL_PRIMITIVE_RESTART_FIXED_INDEX);
}

static void draw_restart(int frame)
{
    draw_background(frame);
    refill_for_tile(frame, 4);
    glDrawElements(GL_TRIANGLE_STRIP, 7, GL_UNSIGNED_SHORT, NULL);
}

static void set_up_gles2(void)
{
    GLuint program = shader_program("#version 100\n"
                                    "attribute vec4 position, tint;\n"
                                    "varying vec4 shade;\n"
                                    "void main() { gl_Position = position; shade = tint; }\n",
                                    "#version 100\n"
                                    "precision mediump float;\n"
                                    "uniform sampler2D image;\n"
                                    "varying vec4 shade;\n"
                                    "void main() {\n"
                                    "    gl_FragColor = shade + texture2D(image, shade.xy) * 0.3;\n"
                                    "}\n");
    glBindAttribLocation(program, 0, "position");
    glBindAttribLocation(program, 1, "tint");
    shader_link(program);
    object_noise_texture(8, 1);
    vertices = allocate_before_guard(VERTICES * sizeof *vertices);
    draw_point_attributes(vertices);
}

static void draw_gles2(int frame)
{
    draw_background(frame);
    refill_for_tile(frame, 0);
    glDrawArrays(GL_TRIANGLES, 3, 6);
    refill_for_tile(frame, 4);
    glDrawElements(GL_TRIANGLES, 3, GL_UNSIGNED_BYTE, (GLubyte[]){8, 0, 4});
}

const struct scene client_arrays_scenes[] = {
    {"client_arrays", API_LEGACY, set_up_fixed_function, .draw = draw_fixed_function},
    {"array_elements", API_LEGACY, set_up_fixed_function, .draw = draw_array_elements},
    {"interleaved_arrays", API_LEGACY, set_up_interleaved, .draw = draw_interleaved},
    {"client_divisors", API_COMPATIBILITY | API_GLES, set_up_divisors, .draw = draw_divisors},
    {"client_restart", API_COMPATIBILITY | API_GLES, set_up_restart, .draw = draw_restart},
    {"client_attributes", API_GLES2, set_up_gles2, .draw = draw_gles2},
    {0},
};
