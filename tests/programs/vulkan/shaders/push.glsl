// `struct push` in harness/pipeline.h.
layout(push_constant) uniform Push {
    vec4 tint;
    int number;
    float depth;
} push;
