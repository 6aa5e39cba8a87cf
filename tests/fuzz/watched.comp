#version 460
// Something of each kind that a watch can name.
#extension GL_EXT_buffer_reference : require
#extension GL_EXT_shader_explicit_arithmetic_types : require
#define TWICE (count * 2)
#define LOOP LOOP
layout(local_size_x = 2) in;

struct Body {
    float mass;
    vec2 speed[2];
};

layout(buffer_reference) buffer Node;
layout(buffer_reference) buffer Node {
    Node next;
    uint value;
};

layout(binding = 0) buffer Data {
    uint total;
    Body bodies[];
};
layout(binding = 1) uniform Many {
    layout(row_major) mat3x2 turn;
} many[9];
layout(binding = 2) uniform sampler2D picture;

const Body still = {1.0, {{0, 0}, vec2(1)}};
const int primes[2][2] = {{2, 3}, {5, 7}};
const mat2 flip = {{0, 1}, {1, 0}};
shared uint tile[4];

float energy(Body body, ivec3 steps)
{
    float unset;
    if (steps.x > 9)
        unset = 1;
    return body.mass * body.speed[1].x / total;
}

void main()
{
    uint count = gl_LocalInvocationIndex;
    dmat2 wide = dmat2(many[count].turn);
    i64vec2 long_ = i64vec2(-1, count);
    f16vec3 half_ = f16vec3(textureLod(picture, vec2(0.5), 0));
    Node node = Node(uint64_t(0x70000000));
    node.next = node;
    for (int8_t i = int8_t(0); i < 2; i++) {
        bvec2 odd = equal(ivec2(i), ivec2(1, count));
        tile[count + i] = TWICE;
        bodies[i].mass = energy(still, ivec3(i, 7, -4));
    }
}
