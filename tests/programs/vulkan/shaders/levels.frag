#version 450
#extension GL_GOOGLE_include_directive : require
// Four mip levels, one to a quarter.
#include "fragment.glsl"

layout(binding = 0) uniform sampler2D picture;

void main()
{
    color = vec4(textureLod(picture, uv * 2.0, cell(2)).rgb, 1.0);
}
