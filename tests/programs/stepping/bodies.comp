#version 430
layout(local_size_x = 4) in;
layout(std430, binding = 0) buffer Results { float results[]; };
#define AXES 3
const float HALF = 0.5;
struct Body { float mass; float speed[AXES]; };
shared float energies[4];

float kinetic(Body b)
{
    float sum = 0.0;
    for (int axis = 0; axis < AXES; axis++) {
        float v = b.speed[axis];
        sum += v * v;
    }
    return HALF * b.mass * sum;
}

void main()
{
    uint me = gl_LocalInvocationID.x;
    Body body;
    body.mass = 2.0;
    body.speed = float[](1.0,
                         float(me),
                         results[gl_GlobalInvocationID.x]);
    energies[me] = kinetic(body);
    barrier();
    float neighbour = energies[(me + 1u) % 4u];
    if (me == 1u) {
        const float twice = 4.0 * HALF;
        float me = neighbour * twice;
        neighbour = me;
    }
    results[gl_GlobalInvocationID.x] = neighbour;
}
