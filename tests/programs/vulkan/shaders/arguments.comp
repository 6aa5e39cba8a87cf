#version 450
#extension GL_GOOGLE_include_directive : require
// `number` is the frame. scenes/indirect.c reports the same arguments: change both together.
#include "push.glsl"

layout(local_size_x = 1) in;

struct Draw { uint vertices, instances, first_vertex, first_instance, padding; };
layout(binding = 0) writeonly buffer Arguments {
    uint indices, instances, first_index, vertex_offset, first_instance;
    uint count;
    Draw draws[3];
};

void main()
{
    int frame = push.number;
    indices = 3 + 3 * (frame % 2);
    instances = 1 + frame % 3;
    first_index = 3;
    vertex_offset = 3 * (frame / 2 % 2);
    first_instance = 0;
    count = 1 + frame % 3;
    for (int i = 0; i < 3; i++)
        draws[i] = Draw(3, 1, 3 * ((frame + i) % 4), i, 0);
}
