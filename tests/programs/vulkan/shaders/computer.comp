#version 450
// The blocks are those of the GL program in ../../computer.c: change both together.

layout(local_size_x = 4) in;

struct Particle { vec3 place; uint age; float history[2]; };
layout(std430, binding = 0) buffer World {
    int steps;
    layout(row_major) mat2x3 turn;
    bool moved;
    Particle particles[];
} world;
layout(std430, binding = 1) buffer Sums { float sums[]; };
layout(std140, binding = 2) uniform Rules { float speed; vec2 winds[2]; };
layout(rgba32f, binding = 3) writeonly uniform image2D trail;

// Where GL shows its row 0.
const int BOTTOM_ROW = 3;

void main()
{
    int i = int(gl_LocalInvocationID.x);
    uint age = ++world.particles[i].age;
    world.particles[i].history[1] = world.particles[i].place.x;
    world.particles[i].place += vec3(speed * float(i), winds[1]);
    sums[i] += 0.25 * float(i);
    imageStore(trail, ivec2(i, BOTTOM_ROW), vec4(age, i, 2.5, 1));
    if (i == 0) {
        world.steps--;
        world.turn = mat2x3(1, 2, 3, 4, 5, 6);
        world.moved = true;
    }
}
