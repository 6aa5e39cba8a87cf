#version 450
// The second patch is dropped.

layout(vertices = 3) out;
layout(location = 0) flat in int given[];
layout(location = 0) patch out int number;

void main()
{
    gl_out[gl_InvocationID].gl_Position = gl_in[gl_InvocationID].gl_Position;
    number = given[0];
    gl_TessLevelOuter[0] = gl_TessLevelOuter[1] = gl_TessLevelOuter[2] = given[0] == 1 ? 0 : 3;
    gl_TessLevelInner[0] = 3;
}
