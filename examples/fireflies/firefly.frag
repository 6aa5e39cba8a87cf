#version 430
out vec4 color;

void main()
{
    float glow = max(1.0 - 2.0 * distance(gl_PointCoord, vec2(0.5)), 0.0);
    color = vec4(0.85, 1.0, 0.4, 1.5 * glow * glow);
}
