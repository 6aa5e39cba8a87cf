// Stone, metal and glowing paper, lit by the sun, the sky and the orb.

centroid in vec3 position;
centroid in vec3 normal;
centroid in float local_height;

uniform vec3 color;
uniform float metal;
uniform float glow;

out vec4 result;

vec3 lit_by(vec3 light, vec3 toward_light, vec3 facing, vec3 toward_eye, vec3 surface)
{
    float alignment = max(dot(facing, normalize(toward_light + toward_eye)), 0.0);
    vec3 shine = mix(vec3(0.5), surface * 4.0, metal) * pow(alignment, 30.0);
    return light * max(dot(facing, toward_light), 0.0) * (surface * (1.0 - 0.6 * metal) + shine);
}

void main()
{
    vec3 facing = normalize(normal);
    vec3 toward_eye = normalize(eye - position);
    vec3 toward_orb = orb - position;
    float orb_distance = length(toward_orb);
    float grain = smooth_noise(vec2(position.x + position.z, position.y * 2.0) * 4.0);
    vec3 surface = color * mix(0.85 + 0.15 * grain, 1.0, metal);

    vec3 sun = SUN_COLOR * 5.0 * sunlight(position + facing * 0.04 + toward_sun * 0.1);
    vec3 orb_light = ORB_COLOR * 14.0 / (1.0 + orb_distance * orb_distance);
    vec3 light = lit_by(sun, toward_sun, facing, toward_eye, surface) +
                 lit_by(orb_light, toward_orb / orb_distance, facing, toward_eye, surface);

    // The afterglow on the left is warm, and the dusk on the right is cool.
    vec3 ambient = mix(vec3(0.03, 0.04, 0.1), vec3(0.3, 0.14, 0.1),
                       pow(max(0.5 - 0.5 * facing.x, 0.0), 2.5));
    light += surface * ambient * (1.0 + 0.4 * facing.y + metal);
    float edge = pow(1.0 - min(abs(dot(facing, toward_eye)), 1.0), 3.0);
    vec3 mirrored = reflect(-toward_eye, facing);
    mirrored.y = abs(mirrored.y);
    light += clear_sky(mirrored) * mix(vec3(0.6 * edge), surface * 1.5, metal);

    vec3 emitted = color * glow * (0.15 + exp(-2.5 * abs(local_height))) * (1.0 - 0.7 * edge);
    result = vec4(glow > 0.0 ? emitted : light, 1.0);
}
