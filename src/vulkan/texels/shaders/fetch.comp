// Copies every sample of a tile to the staging. ASPECT_DEPTH picks floats rather than integers.
#version 450
#extension GL_EXT_samplerless_texture_functions : require
#extension GL_GOOGLE_include_directive : require
#include "tile.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

layout(binding = 0) writeonly buffer Staging {
    uint words[];
};

#ifdef ASPECT_DEPTH
layout(binding = 1) uniform texture2DMS tile;
#define BITS_OF floatBitsToUint
#else
layout(binding = 1) uniform utexture2DMS tile;
#define BITS_OF uvec4
#endif

void main()
{
    uvec3 at = gl_GlobalInvocationID;
    if (at.x >= width || at.y >= height)
        return;
    uvec4 texel = BITS_OF(texelFetch(tile, ivec2(at.xy), int(at.z)));
    for (uint i = 0; i < channels; i++)
        words[word_index(at.xy, at.z) + i] = texel[i];
}
