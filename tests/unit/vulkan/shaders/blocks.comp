#version 450
#extension GL_EXT_buffer_reference : require
#extension GL_EXT_shader_explicit_arithmetic_types : require

struct Light {
    vec3 colour;
    float weights[2];
};

layout(std140, set = 1, binding = 2) uniform Scene {
    float time;
    mat2x3 by_column;
    layout(row_major) mat2x3 by_row;
    Light lights[2];
    ivec2 grid[2][3];
} scene;

struct Particle {
    vec2 place;
    Light lights[2];
    mat2 turns[3];
};

layout(std430, binding = 0) buffer Particles {
    uint table[2][3];
    layout(row_major) Particle particles[];
};

layout(buffer_reference) buffer Node {
    uint value;
};

layout(constant_id = 0) const int LENGTH = 3;

layout(std430, binding = 1) buffer Sizes {
    int8_t i8;
    u8vec2 u8;
    int16_t i16;
    float16_t f16;
    int64_t i64;
    dvec2 f64;
    Node node;
    float specialized[LENGTH];
} sizes[2];

void main()
{
    table[0][0] = uint(scene.time + sizes[1].specialized[0]);
}
