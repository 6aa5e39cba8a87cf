#version 450
// The first half of deferred shading: a colour, and a rippled normal.

layout(location = 0) in vec4 shade;
layout(location = 0) out vec4 albedo;
layout(location = 1) out vec4 normal;

void main()
{
    albedo = vec4(shade.rgb, 1.0);
    normal = vec4(normalize(vec3(sin(gl_FragCoord.xy * 0.4), 1.5)), 0.0);
}
