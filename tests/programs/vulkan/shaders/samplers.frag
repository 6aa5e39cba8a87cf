#version 450
#extension GL_GOOGLE_include_directive : require
// Both are sampled past their edges, so that their samplers show.
#include "fragment.glsl"

layout(binding = 0) uniform sampler2D combined;
layout(binding = 1) uniform sampler separate;
layout(binding = 2) uniform texture2D picture;

vec4 texel(vec2 place)
{
    vec4 top = texture(combined, place);
    vec4 bottom = texture(sampler2D(picture, separate), place - vec2(0.0, 2.0));
    return uv.y < 0.5 ? top : bottom;
}

void main()
{
    color = vec4(texel(uv * vec2(2.0, 4.0) - 0.5).rgb, 1.0);
}
