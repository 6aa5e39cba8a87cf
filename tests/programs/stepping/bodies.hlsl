// The twin of bodies.comp, line for line.
#define THREADS [numthreads(4, 1, 1)]
RWStructuredBuffer<float> results : register(u0);
#define AXES 3
static const float HALF = 0.5;
struct Body { float mass; float speed[AXES]; };
groupshared float energies[4];

float kinetic(Body b)
{
    float sum = 0.0;
    for (int axis = 0; axis < AXES; axis++) {
        float v = b.speed[axis];
        sum += v * v;
    }
    return HALF * b.mass * sum;
}

THREADS void main(uint3 local : SV_GroupThreadID, uint3 global : SV_DispatchThreadID)
{
    uint me = local.x;
    Body body;
    body.mass = 2.0;
    body.speed[0] = 1.0, body.speed[1] =
                         float(me), body.speed[2] =
                         results[global.x];
    energies[me] = kinetic(body);
    GroupMemoryBarrierWithGroupSync();
    float neighbour = energies[(me + 1u) % 4u];
    if (me == 1u) {
        const float twice = 4.0 * HALF;
        float me = neighbour * twice;
        neighbour = me;
    }
    results[global.x] = neighbour;
}
