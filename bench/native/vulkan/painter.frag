#version 450

layout(push_constant) uniform Push { float brightness; };
layout(binding = 0) readonly buffer Colors { uvec4 colors[]; };
layout(location = 0) out vec4 color;

// The 64 x 64 pixels read up to 64 KiB between them.
void main()
{
    uvec4 words = colors[(int(gl_FragCoord.y) * 64 + int(gl_FragCoord.x)) % colors.length()];
    color = vec4(brightness * unpackUnorm4x8(words.x ^ words.y ^ words.z ^ words.w).rgb, 1);
}
