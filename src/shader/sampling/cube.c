#include "shader/sampling/cube.h"

#include <math.h>

// One of x, y and z, forwards or backwards.
struct axis {
    uint8_t index;
    int8_t sign;
};

// "Selection of cube map images", in both specifications.
static const struct face {
    struct axis s, t, major;
} faces[6] = {
    {{2, -1}, {1, -1}, {0, 1}}, {{2, 1}, {1, -1}, {0, -1}}, {{0, 1}, {2, 1}, {1, 1}},
    {{0, 1}, {2, -1}, {1, -1}}, {{0, 1}, {1, -1}, {2, 1}},  {{0, -1}, {1, -1}, {2, -1}},
};

static float along(struct axis axis, const float vector[3])
{
    return (float)axis.sign * vector[axis.index];
}

// In a tie z wins over y, and y over x.
static uint32_t face_of(const float direction[3])
{
    uint32_t major = 2;
    for (uint32_t i = 2; i--;)
        if (fabsf(direction[i]) > fabsf(direction[major]))
            major = i;
    return 2 * major + (direction[major] < 0);
}

uint32_t cube_project(struct footprint *footprint)
{
    const struct footprint given = *footprint;
    uint32_t number = face_of(given.at);
    const struct face *face = &faces[number];
    float major = along(face->major, given.at);
    *footprint = (struct footprint){0};
    for (size_t i = 0; i < 2; i++) {
        struct axis axis = i ? face->t : face->s;
        float ratio = along(axis, given.at) / major;
        footprint->at[i] = (ratio + 1) / 2;
        footprint->dx[i] =
            (along(axis, given.dx) - ratio * along(face->major, given.dx)) / major / 2;
        footprint->dy[i] =
            (along(axis, given.dy) - ratio * along(face->major, given.dy)) / major / 2;
    }
    return number;
}

// In half texels from the cube's centre, folding over the edge moves the centre of the texel one
// in along the old face's normal. It is then furthest out along the new face's.
struct cube_texel cube_cross_edge(struct cube_texel beyond, int32_t size)
{
    const struct face *from = &faces[beyond.face];
    float centre[3];
    centre[from->s.index] = (float)(from->s.sign * (2 * beyond.x + 1 - size));
    centre[from->t.index] = (float)(from->t.sign * (2 * beyond.y + 1 - size));
    centre[from->major.index] = (float)(from->major.sign * (size - 1));
    uint32_t face = face_of(centre);
    return (struct cube_texel){face, ((int32_t)along(faces[face].s, centre) + size - 1) / 2,
                               ((int32_t)along(faces[face].t, centre) + size - 1) / 2};
}
