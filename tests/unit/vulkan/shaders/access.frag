// Bindings of set 0 are only read, and those of set 1 are written.
#version 450

layout(set = 0, binding = 0) uniform Constants { vec4 value; } constants;
layout(set = 0, binding = 1) readonly buffer Declared { vec4 value; } declared;
layout(set = 0, binding = 2) buffer Loaded { vec4 values[]; } loaded[2];
layout(set = 0, binding = 3) buffer Unused { vec4 value; } unused;
layout(set = 0, binding = 4) uniform sampler2D combined[3];
layout(set = 0, binding = 5, rgba8) uniform image2D loaded_image;
layout(set = 0, binding = 6, rgba8) uniform readonly image2D declared_image;
layout(set = 0, binding = 7, input_attachment_index = 0) uniform subpassInput earlier;
layout(set = 0, binding = 8) uniform textureBuffer texels;

layout(set = 1, binding = 0) buffer Stored { readonly float first; vec4 value; } stored[2];
layout(set = 1, binding = 1) buffer Counted { uint value; } counted;
layout(set = 1, binding = 2, rgba8) uniform image2D stored_images[2];
layout(set = 1, binding = 3, r32ui) uniform uimage2D counted_image;
layout(set = 1, binding = 4, rgba8) uniform imageBuffer stored_texels;
layout(set = 1, binding = 5) uniform writeonly image2D handed_on;
layout(set = 1, binding = 6) buffer Split { float whole; } split;

layout(location = 0) out vec4 colour;

void store(writeonly image2D image)
{
    imageStore(image, ivec2(0), colour);
}

void main()
{
    colour = constants.value + declared.value + loaded[1].values[loaded[0].values.length() - 1];
    colour += texture(combined[2], vec2(0)) + subpassLoad(earlier);
    colour += imageLoad(loaded_image, imageSize(loaded_image));
    colour += imageLoad(declared_image, ivec2(0));
    stored[1].value = colour;
    atomicAdd(counted.value, 1);
    imageStore(stored_images[1], ivec2(0), colour);
    imageAtomicAdd(counted_image, ivec2(0), 1);
    imageStore(stored_texels, 0, colour);
    store(handed_on);
    colour.x = modf(colour.y, split.whole);
}
