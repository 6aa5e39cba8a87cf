#version 430
layout(location = 0) uniform vec2 centre;
layout(location = 1) uniform vec2 scale;
out vec2 corner; // from -1 to 1 across the quad
out vec2 screen; // and across the window

void main()
{
    corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0;
    screen = centre + corner * scale;
    gl_Position = vec4(screen, 0.0, 1.0);
}
