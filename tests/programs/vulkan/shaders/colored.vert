#version 450
#extension GL_GOOGLE_include_directive : require
// `number` turns the triangles. Each instance is smaller than the last.
#include "push.glsl"

layout(location = 0) in vec2 position;
layout(location = 1) in vec4 color;
layout(location = 0) out vec4 shade;

void main()
{
    float angle = 0.3 * push.number + 0.5 * gl_InstanceIndex;
    mat2 turn = mat2(cos(angle), sin(angle), -sin(angle), cos(angle));
    gl_Position = vec4(turn * position / (1 + gl_InstanceIndex), push.depth, 1.0);
    shade = mix(color, push.tint, 0.25);
}
