#version 450
#extension GL_GOOGLE_include_directive : require
// Nine descriptors, one to a cell. Binding 2 is empty.
#include "fragment.glsl"

layout(binding = 0) uniform First { vec4 color; } first[2];
layout(binding = 1) uniform Second { vec4 color; } second;
layout(binding = 3) uniform Third { vec4 color; } third[2];
layout(binding = 4) uniform sampler2D pictures[2];
layout(binding = 5) uniform sampler2D last_picture;
layout(binding = 6) readonly buffer Stored { vec4 color; } stored;

void main()
{
    vec2 place = uv * 3.0;
    vec4 cells[] = {
        first[0].color, first[1].color, second.color,
        third[0].color, third[1].color, stored.color,
        texture(pictures[0], place), texture(pictures[1], place), texture(last_picture, place),
    };
    color = vec4(cells[cell(3)].rgb, 1.0);
}
