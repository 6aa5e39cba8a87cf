#version 450
#extension GL_GOOGLE_include_directive : require
// Writes shades of the tint to the top left 4×4 texels.
#include "push.glsl"

layout(local_size_x = 4, local_size_y = 4) in;
layout(binding = 0, rgba8) uniform writeonly image2D picture;

void main()
{
    ivec2 place = ivec2(gl_GlobalInvocationID.xy);
    imageStore(picture, place, fract(push.tint + vec4(place, 0, 0) / 4.0));
}
