#version 450
#extension GL_GOOGLE_include_directive : require
// `number` says which colour becomes the tint.
#include "push.glsl"

layout(local_size_x = 1) in;
layout(binding = 0) buffer Palette { vec4 colors[4]; };

void main()
{
    colors[push.number] = push.tint;
}
