#version 450
#extension GL_GOOGLE_include_directive : require
// A prime modulus lets every bit of a texel show.
#include "fragment.glsl"

layout(binding = 0) uniform isampler2D picture;

void main()
{
    color = vec4(vec3(uvec3(texture(picture, uv).rgb) % 251u) / 255.0, 1.0);
}
