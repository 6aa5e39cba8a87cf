#version 460
#extension GL_ARB_shader_ballot : require
struct Light {
    vec2 position;
    bool is_on;
    sampler2D cookie;
};
layout(location = 0) uniform Light lights[2];
layout(location = 6) uniform float scale = 3;
layout(binding = 0, offset = 8) uniform atomic_uint counters[2];
layout(location = 0) in float weight;
layout(location = 2) out Varyings {
    flat dvec4 wide;
    mat2 turn;
    noperspective float lasts[2];
} varyings;

vec4 place(Light light)
{
    return vec4(light.position * scale * weight, light.is_on == true, textureSize(light.cookie, 0).x);
}

void main()
{
    gl_Position = place(lights[gl_VertexID]);
    gl_PointSize = gl_SubGroupSizeARB;
    varyings.lasts[1] = atomicCounterIncrement(counters[1]);
}
