#include "draw.h"

#include "pattern.h"

#include <stddef.h>
#include <stdint.h>

void draw_background(int frame)
{
    glClearColor(frame % 8 / 16.0f, 0.125f, 0.25f, 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
}

void draw_select_tile(int index, int columns)
{
    int size = WINDOW_SIZE / columns;
    glViewport(index % columns * size + 1, index / columns * size + 1, size - 2, size - 2);
}

void draw_tile(int index, int columns)
{
    draw_select_tile(index, columns);
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

void draw_immediate_square(void)
{
    static const GLfloat corners[4][2] = {{-1, -1}, {1, -1}, {1, 1}, {-1, 1}};
    glBegin(GL_QUADS);
    for (int i = 0; i < 4; i++) {
        GLfloat x = corners[i][0], y = corners[i][1];
        glNormal3f(x, y, 1.5f);
        glTexCoord2f((x + 1) / 2, (y + 1) / 2);
        glVertex3f(x, y, x / 2);
    }
    glEnd();
}

void draw_make_triangle(struct vertex triangle[3], unsigned seed)
{
    static const GLfloat corners[3][2] = {{-0.6f, -0.6f}, {0.6f, -0.6f}, {0, 0.6f}};
    const unsigned char *noise = pattern_bytes(seed);
    for (int i = 0; i < 3; i++, noise += 5)
        triangle[i] = (struct vertex){
            {corners[i][0] + (noise[0] - 128) / 320.0f, corners[i][1] + (noise[1] - 128) / 320.0f},
            {noise[2], noise[3], noise[4], 255},
        };
}

void draw_point_attributes(const void *vertices)
{
    const void *colors = (const void *)((uintptr_t)vertices + offsetof(struct vertex, color));
    glVertexAttribPointer(0, 2, GL_FLOAT, GL_FALSE, sizeof(struct vertex), vertices);
    glVertexAttribPointer(1, 4, GL_UNSIGNED_BYTE, GL_TRUE, sizeof(struct vertex), colors);
    glEnableVertexAttribArray(0);
    glEnableVertexAttribArray(1);
}
