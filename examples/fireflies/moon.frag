#version 430
layout(location = 2) uniform float brightness;
in vec2 corner;
out vec4 color;

void main()
{
    float radius = length(corner);
    float disc = 1.0 - smoothstep(0.48, 0.5, radius);
    float halo = 0.4 * (1.0 - smoothstep(0.2, 1.0, radius));
    color = vec4(1.0, 0.97, 0.85, brightness * max(disc, halo));
}
