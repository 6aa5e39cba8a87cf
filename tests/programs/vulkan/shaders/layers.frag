#version 450
#extension GL_GOOGLE_include_directive : require
// Up to four layers, one to a quarter.
#include "fragment.glsl"

layout(binding = 0) uniform sampler2DArray picture;

void main()
{
    color = vec4(texture(picture, vec3(uv * 2.0, cell(2))).rgb, 1.0);
}
