#version 450
#extension GL_GOOGLE_include_directive : require
// Four slices, one to a quarter.
#include "fragment.glsl"

layout(binding = 0) uniform sampler3D picture;

void main()
{
    color = vec4(texture(picture, vec3(uv * 2.0, (cell(2) + 0.5) / 4.0)).rgb, 1.0);
}
