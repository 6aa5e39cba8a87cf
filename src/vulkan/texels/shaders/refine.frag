// Finds the exact number that a sample of 24-bit depth holds. The staging has it as fetched, which
// can be one off, since a float has no bit to spare. So three candidates go through the depth test
// in rising order, and the last that is not above the sample stays in the colour attachment.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "tile.glsl"

layout(binding = 0) readonly buffer Staging {
    uint words[];
};

layout(location = 0) out uint number;

const uint CANDIDATES = 3; // as PIPELINE_CANDIDATES
const int LARGEST = (1 << 24) - 1;

void main()
{
    uint sample_index = pass / CANDIDATES, candidate = pass % CANDIDATES;
    float fetched = uintBitsToFloat(words[word_index(uvec2(gl_FragCoord.xy), sample_index)]);
    number = clamp(int(round(fetched * LARGEST)) + int(candidate) - 1, 0, LARGEST);
    // The nearest float to number / LARGEST is the one just above number / 2^24.
    float depth = uintBitsToFloat(floatBitsToUint(ldexp(float(number), -24)) + 1);
    gl_FragDepth = candidate == 0 || number == 0 ? 0 : depth;
    gl_SampleMask[0] = 1 << sample_index;
}
