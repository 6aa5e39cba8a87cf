#version 460
layout(points) in;
layout(points, max_vertices = 3) out;
layout(location = 0) in int counts[];
layout(location = 0, stream = 1) out float index;

void main()
{
    for (int i = 0; i < counts[0]; i++) {
        index = 10 * counts[0] + i;
        EmitStreamVertex(1);
    }
    EndStreamPrimitive(1);
}
