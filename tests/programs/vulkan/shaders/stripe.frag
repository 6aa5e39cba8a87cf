#version 450
#extension GL_GOOGLE_include_directive : require
// `number` is how long to work.
#include "fragment.glsl"
#include "push.glsl"

// The loop's result never changes the colour, but no compiler can know that.
vec4 work()
{
    float x = uv.x + uv.y;
    for (int i = 0; i < push.number; i++)
        x = sin(x * 3.0 + 1.0);
    return x > 5.0 ? vec4(0.0) : push.tint;
}

void main()
{
    color = work();
}
