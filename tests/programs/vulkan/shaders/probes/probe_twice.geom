#version 450
// Each triangle comes again a sixteenth further away. They are numbered from 10.

layout(triangles) in;
layout(triangle_strip, max_vertices = 6) out;
layout(location = 0) flat in int given[];
layout(location = 0) flat out int triangle;

void main()
{
    for (int copy = 0; copy < 2; copy++) {
        for (int i = 0; i < 3; i++) {
            gl_Position = gl_in[i].gl_Position + vec4(0, 0, copy / 16.0, 0);
            gl_PrimitiveID = 10 + 2 * gl_PrimitiveIDIn + copy;
            triangle = given[i];
            EmitVertex();
        }
        EndPrimitive();
    }
}
