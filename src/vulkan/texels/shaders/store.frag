// Copies from the staging to a tile. A pass stores one sample of colour or depth, or sets one bit
// of every sample of stencil.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "tile.glsl"

layout(binding = 0) readonly buffer Staging {
    uint words[];
};

#ifdef ASPECT_COLOR
layout(location = 0) out uvec4 colour;
#endif

void main()
{
    uvec2 texel = uvec2(gl_FragCoord.xy);
    uint mask = 1u << pass;
#if defined(ASPECT_COLOR)
    uvec4 channel = word_index(texel, pass) + min(uvec4(0, 1, 2, 3), channels - 1);
    colour = uvec4(words[channel.r], words[channel.g], words[channel.b], words[channel.a]);
#elif defined(ASPECT_DEPTH)
    gl_FragDepth = uintBitsToFloat(words[word_index(texel, pass)]);
#else
    mask = 0;
    for (uint i = 0; i < samples; i++)
        mask |= (words[word_index(texel, i)] >> pass & 1u) << i;
#endif
    gl_SampleMask[0] = int(mask);
}
