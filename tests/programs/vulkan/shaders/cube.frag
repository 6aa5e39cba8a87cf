#version 450
#extension GL_GOOGLE_include_directive : require
// Every direction, by longitude and latitude.
#include "fragment.glsl"

layout(binding = 0) uniform samplerCube picture;

vec3 direction()
{
    vec2 angles = uv * radians(vec2(360.0, 180.0));
    return vec3(sin(angles.y) * vec2(cos(angles.x), sin(angles.x)), cos(angles.y));
}

void main()
{
    color = vec4(texture(picture, direction()).rgb, 1.0);
}
