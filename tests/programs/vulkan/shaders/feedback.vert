#version 450
// Turns each vertex a little and rotates its channels, and both draws and records it.

layout(location = 0) in vec2 position;
layout(location = 1) in vec4 color;
layout(location = 1, xfb_buffer = 0, xfb_offset = 0, xfb_stride = 24) out vec2 next_position;
layout(location = 0, xfb_buffer = 0, xfb_offset = 8) out vec4 shade;

void main()
{
    next_position = mat2(0.96, 0.28, -0.28, 0.96) * position;
    shade = color.gbra;
    gl_Position = vec4(next_position, 0.5, 1.0);
}
