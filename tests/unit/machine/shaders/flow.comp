#version 460
#extension GL_GOOGLE_include_directive : require
#include "expect.glsl"
layout(local_size_x = 5, local_size_y = 4, local_size_z = 3) in;

struct Body {
    float mass;
    vec2 speeds[3];
};

shared uint sums[60];
shared int lowest;
uint calls = 100;

uint collatz(uint n)
{
    calls++;
    for (uint steps = 0;; steps++) {
        if (n == 1)
            return steps;
        if (n % 2 == 0) {
            n /= 2;
            continue;
        }
        n = 3 * n + 1;
    }
}

void push(inout Body body, uint which, out float energy)
{
    body.speeds[which] += 1;
    energy = body.mass * body.speeds[which].y;
}

uint fall_through(uint n)
{
    uint total = 0;
    switch (n) {
    case 3:
        total += 1;
    default:
        total += 10;
    case 0:
        total += 100;
        break;
    case 1:
        return 7;
    }
    return total;
}

void main()
{
    uint id = gl_LocalInvocationIndex;
    EXPECT(gl_LocalInvocationID == uvec3(id % 5, id / 5 % 4, id / 20));
    EXPECT(gl_GlobalInvocationID == gl_WorkGroupID * uvec3(5, 4, 3) + gl_LocalInvocationID);
    const uint lengths[] = {0, 1, 7, 2, 5, 8, 16, 3, 19};
    EXPECT(collatz(id % 9 + 1) == lengths[id % 9] && calls == 101 && gl_NumWorkGroups.x == 2);
    EXPECT(fall_through(id % 4) == uvec4(100, 7, 110, 111)[id % 4]);

    Body body = Body(2, vec2[](vec2(0), vec2(1), vec2(2)));
    float energy;
    push(body, id % 3, energy);
    EXPECT(energy == 2 * (id % 3 + 1) && body.speeds[(id + 1) % 3].x == (id + 1) % 3);

    uint a = 1, b = 2, turns = 0;
    do {
        uint spare = a;
        a = b;
        b = spare;
    } while (++turns <= id);
    EXPECT(a == 2 - id % 2 && b == 1 + id % 2);

    sums[id] = id;
    if (id == 0)
        lowest = 0;
    for (uint reach = 1; reach < 60; reach *= 2) {
        barrier();
        uint other = id >= reach ? sums[id - reach] : 0;
        barrier();
        sums[id] += other;
    }
    atomicMin(lowest, -int(id));
    barrier();
    EXPECT(sums[59 - id] == (59 - id) * (60 - id) / 2 && lowest == -59);
}
