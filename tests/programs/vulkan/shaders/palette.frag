#version 450
#extension GL_GOOGLE_include_directive : require
#include "fragment.glsl"

layout(binding = 0) uniform Palette { vec4 colors[4]; };

void main()
{
    color = vec4(colors[cell(2)].rgb, 1.0);
}
