#version 450
#extension GL_GOOGLE_include_directive : require
// Adds the tint to a palette and to an image, wrapping around at 1.
#include "push.glsl"

layout(local_size_x = 4, local_size_y = 4) in;
layout(binding = 0) buffer Palette { vec4 colors[4]; };
layout(binding = 1, rgba8) uniform image2D picture;

void main()
{
    ivec2 place = ivec2(gl_GlobalInvocationID.xy);
    imageStore(picture, place, fract(imageLoad(picture, place) + push.tint));
    if (place.y == 0)
        colors[place.x] = fract(colors[place.x] + push.tint);
}
