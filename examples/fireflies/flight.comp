#version 430
layout(local_size_x = 64) in;
layout(location = 3) uniform float time;
layout(std430, binding = 0) buffer Places { vec2 places[]; };
shared vec2 wishes[64];

// Each firefly is drawn a little towards where the one before it wishes to be.
void main()
{
    uint self = gl_LocalInvocationIndex;
    uint leader = max(self, 1u) - 1u;
    vec2 phase = float(self) * vec2(2.4, 0.9) + time * vec2(0.2, 0.5);
    wishes[self] = sin(phase) * vec2(1.2, 0.3) - vec2(0.0, 0.15);
    places[self] = mix(wishes[self], wishes[leader], 0.15);
}
