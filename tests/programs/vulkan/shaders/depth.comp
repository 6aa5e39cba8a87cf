#version 450
// Makes a 4×4 picture of the middle of a depth buffer.

layout(local_size_x = 4, local_size_y = 4) in;
layout(binding = 0, rgba8) uniform writeonly image2D picture;
layout(binding = 1) uniform sampler2D depth;

void main()
{
    ivec2 place = ivec2(gl_GlobalInvocationID.xy);
    imageStore(picture, place, vec4(texelFetch(depth, 40 + 16 * place, 0).r));
}
