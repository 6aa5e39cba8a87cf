#version 430
layout(location = 0) in vec2 place;

void main()
{
    gl_Position = vec4(place, 0.0, 1.0);
    gl_PointSize = 7.0 + float(gl_VertexID % 5);
}
