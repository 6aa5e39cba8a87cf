#version 450
#extension GL_GOOGLE_include_directive : require
#include "fragment.glsl"
#include "push.glsl"

void main()
{
    color = vec4(push.tint.rgb, 1.0);
}
