#version 450
#extension GL_GOOGLE_include_directive : require
// The first on the left and the second on the right.
#include "fragment.glsl"

layout(binding = 0) uniform First { vec4 first[4]; };
layout(binding = 1) readonly buffer Second { vec4 second[4]; };

void main()
{
    color = vec4((uv.x < 0.5 ? first[cell(4) / 4] : second[cell(4) / 4]).rgb, 1.0);
}
