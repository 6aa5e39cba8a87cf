#version 460
layout(binding = 0) uniform texture2D textures[2];
layout(binding = 2) uniform sampler nearest;
layout(binding = 3, r32ui) uniform uimage2D counts;
layout(binding = 4, input_attachment_index = 0) uniform subpassInput before;
layout(binding = 5) uniform sampler2D unbound;
layout(location = 0) in vec3 place;
layout(location = 0) out vec4 color;
layout(location = 1) out vec4 more;

float project(texture2D which)
{
    return textureProj(sampler2D(which, nearest), place).r;
}

void main()
{
    color.r = project(textures[1]);
    color.g = texelFetchOffset(sampler2D(textures[1], nearest), ivec2(1, 1), 0, ivec2(2, 0)).r;
    color.b = subpassLoad(before).r;
    color.a = textureQueryLod(sampler2D(textures[1], nearest), place.xy).y;
    more = texture(unbound, place.xy);
    more.x = imageAtomicAdd(counts, ivec2(1, 2), 5u);
    imageStore(counts, ivec2(place.xy * 2), uvec4(imageSize(counts).x));
}
