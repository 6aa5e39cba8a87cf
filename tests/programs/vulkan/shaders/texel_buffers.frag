#version 450
#extension GL_GOOGLE_include_directive : require
// Eight texels of each.
#include "fragment.glsl"

layout(binding = 0) uniform samplerBuffer fetched;
layout(binding = 1, rgba8) readonly uniform imageBuffer loaded;

vec4 texel(int index)
{
    return index < 8 ? texelFetch(fetched, index) : imageLoad(loaded, index - 8);
}

void main()
{
    color = vec4(texel(cell(4)).rgb, 1.0);
}
