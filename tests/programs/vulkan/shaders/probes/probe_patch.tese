#version 450
// The left half is clipped.

layout(triangles) in;
layout(location = 0) patch in int number;
layout(location = 0) flat out int triangle;
out float gl_ClipDistance[1];

void main()
{
    gl_Position = mat3x4(gl_in[0].gl_Position, gl_in[1].gl_Position, gl_in[2].gl_Position) *
                  gl_TessCoord;
    gl_ClipDistance[0] = gl_Position.x;
    triangle = number;
}
