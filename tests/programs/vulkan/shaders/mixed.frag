#version 450
#extension GL_GOOGLE_include_directive : require
// A palette on the left and a texture on the right.
#include "fragment.glsl"

layout(binding = 0) uniform Palette { vec4 colors[4]; };
layout(binding = 1) uniform sampler2D picture;

vec4 texel()
{
    return texture(picture, uv * vec2(2.0, 1.0));
}

void main()
{
    color = vec4(mix(colors[int(uv.y * 4.0) % 4], texel(), step(0.5, uv.x)).rgb, 1.0);
}
