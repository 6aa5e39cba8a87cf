#version 450
#extension GL_GOOGLE_include_directive : require
#include "fragment.glsl"

layout(binding = 0) uniform sampler2D picture;

void main()
{
    color = vec4(texture(picture, uv).rgb, 1.0);
}
