#include "mesh.h"

#include <math.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>

#include "matrix.h"

enum {
    MOST_POINTS = 20,
    MOST_SIDES = 96
};

typedef struct {
    float radius, height;
} Point;

typedef struct {
    const char *name;
    int sides;
    /* Normals point away from the origin, instead of being flat along the profile. */
    bool round;
    int count;
    /* Anticlockwise about the solid: from the bottom, up the outside. */
    Point points[MOST_POINTS];
} Profile;

typedef struct {
    Vector position, normal;
} Vertex;

#define POINTS(...) .count = sizeof((Point[]){__VA_ARGS__}) / sizeof(Point), .points = {__VA_ARGS__}

static const Profile profiles[SHAPE_COUNT] = {
    [SHAPE_STEPS] = {"Steps", 96,
                     POINTS({7.2, 0}, {7.2, 0.2}, {6.6, 0.2}, {6.6, 0.4}, {6, 0.4}, {6, 0.6},
                            {5.4, 0.6}, {5.4, 0.8}, {0, 0.8})},
    [SHAPE_COLUMN] = {"Column", 16,
                      POINTS({0.42, 0}, {0.42, 0.16}, {0.33, 0.2}, {0.35, 0.3}, {0.27, 0.38},
                             {0.26, 2}, {0.21, 4.8}, {0.27, 4.85}, {0.23, 4.92}, {0.4, 5.1},
                             {0.4, 5.2})},
    [SHAPE_CORNICE] = {"Cornice", 96,
                       POINTS({4.3, 0}, {5, 0}, {5, 0.25}, {5.06, 0.27}, {5.06, 0.55}, {5.3, 0.7},
                              {5.3, 0.82}, {4.15, 0.82}, {4.15, 0.65}, {4.3, 0.55}, {4.3, 0})},
    [SHAPE_PEDESTAL] = {"Pedestal", 32,
                        POINTS({1.1, 0}, {1.1, 0.12}, {0.7, 0.2}, {0.35, 0.38}, {0.18, 0.6},
                               {0.26, 0.68}, {0.1, 0.8}, {0, 0.8})},
    [SHAPE_RING] = {"Ring", 72,
                    POINTS({0.97, -0.04}, {0.99, -0.04}, {1, -0.02}, {1, 0.02}, {0.99, 0.04},
                           {0.97, 0.04}, {0.96, 0}, {0.97, -0.04})},
    [SHAPE_SPHERE] = {"Sphere", 24, .round = true,
                      POINTS({0, -1}, {0.31, -0.95}, {0.59, -0.81}, {0.81, -0.59}, {0.95, -0.31},
                             {1, 0}, {0.95, 0.31}, {0.81, 0.59}, {0.59, 0.81}, {0.31, 0.95},
                             {0, 1})},
    [SHAPE_LANTERN] = {"Lantern", 12,
                       POINTS({0, 0}, {0.26, 0}, {0.38, 0.5}, {0.41, 0.75}, {0.3, 0.94}, {0, 1})},
};

static Vertex turn(Point point, Point normal, float angle)
{
    return (Vertex){
        {point.radius * cosf(angle), point.height, point.radius * sinf(angle)},
        {normal.radius * cosf(angle), normal.height, normal.radius * sinf(angle)},
    };
}

static void upload(GLenum target, const void *data, size_t size, const char *name, const char *part)
{
    GLuint buffer;
    glGenBuffers(1, &buffer);
    glBindBuffer(target, buffer);
    glBufferData(target, size, data, GL_STATIC_DRAW);

    char label[64];
    snprintf(label, sizeof label, "%s %s", name, part);
    glObjectLabel(GL_BUFFER, buffer, -1, label);
}

Mesh mesh_create(Shape shape)
{
    static Vertex vertices[MOST_POINTS * (MOST_SIDES + 1) * 2];
    static GLushort indices[MOST_POINTS * MOST_SIDES * 6];
    static const int quad[] = {0, 1, 2, 2, 1, 3};

    const Profile *profile = &profiles[shape];
    Mesh mesh = {0};
    int vertex_count = 0;
    for (int segment = 0; segment + 1 < profile->count; segment++) {
        Point start = profile->points[segment];
        Point end = profile->points[segment + 1];
        Point flat = {end.height - start.height, start.radius - end.radius};
        for (int side = 0; side <= profile->sides; side++) {
            for (int corner = 0; corner < 6 && side < profile->sides; corner++)
                indices[mesh.index_count++] = vertex_count + quad[corner];
            float angle = 2 * M_PI * side / profile->sides;
            vertices[vertex_count++] = turn(start, profile->round ? start : flat, angle);
            vertices[vertex_count++] = turn(end, profile->round ? end : flat, angle);
        }
    }

    glGenVertexArrays(1, &mesh.vertex_array);
    glBindVertexArray(mesh.vertex_array);
    glObjectLabel(GL_VERTEX_ARRAY, mesh.vertex_array, -1, profile->name);
    upload(GL_ARRAY_BUFFER, vertices, vertex_count * sizeof *vertices, profile->name, "vertices");
    upload(GL_ELEMENT_ARRAY_BUFFER, indices, mesh.index_count * sizeof *indices, profile->name,
           "indices");
    glVertexAttribPointer(0, 3, GL_FLOAT, GL_FALSE, sizeof(Vertex), NULL);
    glVertexAttribPointer(1, 3, GL_FLOAT, GL_FALSE, sizeof(Vertex),
                          (void *)offsetof(Vertex, normal));
    glEnableVertexAttribArray(0);
    glEnableVertexAttribArray(1);
    return mesh;
}

void mesh_draw(const Mesh *mesh)
{
    glBindVertexArray(mesh->vertex_array);
    glDrawElements(GL_TRIANGLES, mesh->index_count, GL_UNSIGNED_SHORT, NULL);
}
