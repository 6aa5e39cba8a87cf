#version 460
layout(local_size_x = 64) in;
layout(constant_id = 0) const uint turns = 1;
layout(binding = 0) buffer Data {
    uint total;
    float energies[];
};
layout(binding = 1) buffer Many {
    uint word;
} many[16];

struct Body {
    float mass;
    float speed[2];
};

shared uint tile[64];

float kinetic(Body body)
{
    return body.mass * body.speed[1] * body.speed[1] / 2; // energy
}

void main()
{
    uint id = gl_LocalInvocationIndex;
    float unset;
    if (id > 99)
        unset = 1;
    tile[id] = id * 10;
    barrier();
    if (id % 2 == 1) // choice
        energies[id] = kinetic(Body(id, float[](0, 2))); // call
    for (uint turn = 0; turn != turns; turn++) { // loop
        atomicAdd(total, 1); // turn
        if (turns == 0xffffffff)
            turn = 0;
    }
    if (turns == 0)
        many[12].word = 1; // unbound
}
