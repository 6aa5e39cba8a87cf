#version 330 core
// Comes before every shader: the view, and the light of the sun and the sky.

layout(std140) uniform View {
    mat4 world_to_clip;
    mat4 world_to_shadow;
    vec3 eye;
    float seconds;
    vec3 toward_sun;
    vec3 orb;
};

uniform sampler2DShadow shadow_map;

const vec3 SUN_COLOR = vec3(1.0, 0.46, 0.16);
const vec3 ORB_COLOR = vec3(0.2, 0.65, 1.0);

// 1 where the sun reaches, and 0 in shadow.
float sunlight(vec3 position)
{
    vec3 place = (world_to_shadow * vec4(position, 1.0)).xyz * 0.5 + 0.5;
    return textureLod(shadow_map, place, 0.0);
}

// The sky with no clouds, mountains or sun's disc.
vec3 clear_sky(vec3 direction)
{
    float height = max(direction.y, 0.0);
    float sunward = dot(direction, toward_sun) - 1.0;
    vec3 color = vec3(0.012, 0.03, 0.1);
    color += vec3(0.3, 0.1, 0.17) * exp(-7.0 * height);
    color += vec3(1.0, 0.27, 0.03) * exp(-13.0 * height + 4.0 * sunward);
    color += SUN_COLOR * (0.35 * exp(40.0 * sunward) + 1.2 * exp(600.0 * sunward));
    return color;
}

// A value from 0 to 1 with no visible pattern from one cell to the next.
float scatter(vec2 cell)
{
    uvec2 bits = uvec2(ivec2(cell));
    uint mixed = bits.x * 0x9e3779b1u + bits.y * 0x7f4a7c15u;
    mixed = (mixed ^ mixed >> 15) * 0x2c9277b5u;
    return float(int(mixed >> 8)) / 16777216.0;
}

float smooth_noise(vec2 position)
{
    vec2 cell = floor(position);
    vec2 blend = smoothstep(0.0, 1.0, position - cell);
    return mix(mix(scatter(cell), scatter(cell + vec2(1, 0)), blend.x),
               mix(scatter(cell + vec2(0, 1)), scatter(cell + vec2(1, 1)), blend.x), blend.y);
}

float layered_noise(vec2 position)
{
    return 0.53 * smooth_noise(position) + 0.27 * smooth_noise(position * 2.1 + 7.0) +
           0.13 * smooth_noise(position * 4.3 + 19.0) + 0.07 * smooth_noise(position * 9.1);
}
