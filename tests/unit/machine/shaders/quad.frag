#version 460
#extension GL_EXT_demote_to_helper_invocation : require
layout(constant_id = 0) const int variant = 0;
layout(binding = 0) buffer Data {
    uint count;
};
layout(location = 0) in float height;
layout(location = 0) out vec4 color;

float triple(float value)
{
    return value * 3;
}

void main()
{
    float kept = height;
    color = vec4(0);
    switch (variant) {
    case 0:
        color = vec4(dFdxFine(height), dFdyFine(height), dFdxCoarse(height), fwidth(height));
        break;
    case 1:
        if (height > 1)
            discard;
        kept *= 3;
        color.x = dFdx(kept);
        break;
    case 2:
        if (height > 1)
            demote;
        color.xy = vec2(dFdx(height * 3), helperInvocationEXT());
        break;
    case 3:
        if (height == 1) {
            float local = triple(height);
            color.x = dFdx(local);
            kept = 0;
        }
        color.y = kept;
        break;
    case 4:
        for (int i = 0; i < height; i++) {
            kept = height * 3 + i;
            color.x = dFdx(height * 3);
        }
        color.y = kept;
        break;
    case 5:
        color.x = interpolateAtOffset(height, vec2(0.25, 0));
        break;
    case 6:
        color = vec4(sin(height), height / 0.3, height * 0.5, sin(kept));
        break;
    }
    atomicAdd(count, 1);
}
