#version 450
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_nonuniform_qualifier : require
// Every third texture, one to a quarter.
#include "fragment.glsl"

layout(binding = 0) uniform sampler2D pictures[];

void main()
{
    color = vec4(textureLod(pictures[nonuniformEXT(3 * cell(2))], uv * 2.0, 0.0).rgb, 1.0);
}
