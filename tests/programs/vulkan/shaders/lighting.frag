#version 450
#extension GL_GOOGLE_include_directive : require
// The second half of deferred shading: one lamp, which `number` moves, and fog.
#include "fragment.glsl"
#include "push.glsl"

layout(input_attachment_index = 0, binding = 0) uniform subpassInput albedo;
layout(input_attachment_index = 1, binding = 1) uniform subpassInput normal;
layout(input_attachment_index = 2, binding = 2) uniform subpassInput depth;

void main()
{
    vec2 lamp = 0.5 + 0.3 * vec2(cos(push.number), sin(push.number));
    float light = max(dot(subpassLoad(normal).xyz, normalize(vec3(lamp - uv, 0.4))), 0.0);
    vec3 lit = subpassLoad(albedo).rgb * (0.2 + light);
    color = vec4(mix(lit, push.tint.rgb, 0.5 * subpassLoad(depth).r), 1.0);
}
