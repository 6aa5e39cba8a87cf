#version 450
#extension GL_GOOGLE_include_directive : require
// Bands of the tint, which `number` shifts.
#include "fragment.glsl"
#include "push.glsl"

layout(constant_id = 0) const int BANDS = 1;
layout(constant_id = 7) const float SHADE = 1.0;
layout(constant_id = 3) const bool UPRIGHT = false;

void main()
{
    int band = int((UPRIGHT ? uv.x : uv.y) * BANDS) + push.number;
    color = vec4(push.tint.rgb * (band % 3 == 0 ? SHADE : 1.0), 1.0);
}
