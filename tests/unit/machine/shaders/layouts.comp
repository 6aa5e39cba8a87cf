#version 460
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_buffer_reference2 : require
#extension GL_EXT_scalar_block_layout : require
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_EXT_shader_atomic_float : require
#extension GL_EXT_shader_atomic_int64 : require
#include "expect.glsl"
layout(local_size_x = 2) in;

// Each word of bindings 1 to 4, and of the push constants, is its index as a float.
struct Light {
    vec3 color;
    float weights[2];
};

layout(binding = 1, std140) uniform Padded {
    float first;
    Light lights[2];
    mat2 columns;
    layout(row_major) mat3x2 rows[2];
};

layout(binding = 2, std430) readonly buffer Tight {
    Light tight_light;
    mat2 tight_columns;
    vec3 rest[];
};

layout(binding = 3, scalar) readonly buffer Scalar {
    float skipped;
    vec3 points[2];
} scalars[2];

layout(push_constant) uniform Push {
    layout(offset = 16) vec2 pushed;
};

layout(buffer_reference) buffer Node;
layout(buffer_reference, std430, buffer_reference_align = 16) buffer Node {
    Node next;
    uint value;
};

layout(binding = 5, scalar) buffer Written {
    u8vec4 bytes;
    int16_t shorts[2];
    f16vec2 halves;
    uint word;
    int64_t long_;
    float real;
    int integer;
    layout(row_major) mat2 matrix;
    bool truth;
};

void read(uint id)
{
    EXPECT(first == 0 && lights[1].color == vec3(16, 17, 18) && lights[id].weights[1] == 12 + id * 12);
    EXPECT(lights[id] == Light(vec3(4, 5, 6) + id * 12, float[](8 + id * 12, 12 + id * 12)));
    EXPECT(columns == mat2(28, 29, 32, 33) && rows[1] == mat3x2(44, 48, 45, 49, 46, 50));
    EXPECT(rows[0][id] == vec2(36, 40) + id && rows[id][2][id] == 38 + id * 12);
    EXPECT(tight_light.weights[1] == 4 && tight_columns == mat2(8, 9, 10, 11));
    EXPECT(rest[id] == vec3(12, 13, 14) + id * 4 && rest.length() == (4096 - 12) / 4);
    EXPECT(scalars[id].points[1] == vec3(4, 5, 6) && pushed == vec2(4, 5));
}

void follow_addresses()
{
    Node head = Node(uint64_t(0x70000000 + 6 * 16384));
    head.next = head + 2;
    head.next.value = 9;
    EXPECT(head[2].value == 9 && uint64_t(head.next) == uint64_t(head) + 32);
}

void use_atomics()
{
    EXPECT(atomicExchange(word, 6) == 0 && atomicCompSwap(word, 5, 1) == 6);
    EXPECT(atomicCompSwap(word, 6, 12) == 6 && atomicAnd(word, 6) == 12 && atomicOr(word, 1) == 4);
    EXPECT(atomicXor(word, 7) == 5 && atomicMax(word, 0xf0000000u) == 2);
    EXPECT(atomicMin(integer, -3) == 0 && atomicMax(integer, -9) == -3);
    EXPECT(atomicAdd(long_, -0x100000000l) == 0 && atomicAdd(real, 1.5) == 0);
}

void main()
{
    read(gl_LocalInvocationIndex);
    if (gl_GlobalInvocationID.x > 0)
        return;
    follow_addresses();
    use_atomics();
    bytes = u8vec4(1, 2, 3, 4);
    shorts[1] = int16_t(-2);
    halves = f16vec2(1, -2);
    matrix = mat2(1, 2, 3, 4);
    truth = true;
    EXPECT(int(shorts[1]) == -2 && float(halves.y) == -2 && truth);
}
