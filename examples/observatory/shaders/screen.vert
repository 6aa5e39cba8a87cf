// One triangle that covers the screen, at the far plane.

out vec2 screen;
out vec3 ray;

void main()
{
    screen = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0;
    gl_Position = vec4(screen * 2.0 - 1.0, 1.0, 1.0);
    vec4 far_point = inverse(world_to_clip) * gl_Position;
    ray = far_point.xyz / far_point.w - eye;
}
