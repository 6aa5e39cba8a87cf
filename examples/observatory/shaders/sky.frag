// Stars, the sun, clouds and three ranges of mountains.

in vec3 ray;

out vec4 result;

vec3 add_stars(vec3 color, vec3 direction)
{
    vec2 place = direction.xy * 220.0;
    float brightness = max(scatter(floor(place)) - 0.992, 0.0) * 110.0;
    float disc = 1.0 - smoothstep(0.0, 0.4, length(fract(place) - 0.5));
    return color + brightness * disc * smoothstep(0.18, 0.36, direction.y);
}

vec3 add_clouds(vec3 color, vec3 direction)
{
    vec2 place = direction.xz / (direction.y + 0.12) * vec2(1.3, 2.6) + vec2(seconds * 0.02, 3.0);
    float density = layered_noise(place);
    float sunward = exp(9.0 * (dot(direction, toward_sun) - 1.0));
    vec3 lit = mix(vec3(0.42, 0.13, 0.19), vec3(1.7, 0.55, 0.16), sunward);
    vec3 cloud = mix(lit, vec3(0.07, 0.04, 0.09), smoothstep(0.55, 0.85, density));
    return mix(color, cloud, 0.8 * smoothstep(0.5, 0.72, density));
}

vec3 add_mountains(vec3 color, vec3 direction, vec3 haze)
{
    float bearing = direction.x;
    float valley = 0.4 + 2.2 * abs(bearing - toward_sun.x);
    for (int range = 0; range < 3; range++) {
        float nearness = float(range);
        float crest = layered_noise(vec2(bearing * (11.0 - 2.0 * nearness), 5.0 + 3.0 * nearness));
        crest *= valley * (0.125 - 0.042 * nearness);
        float mist = (0.4 - 0.15 * nearness) * (1.0 + 0.7 * exp(-45.0 * direction.y));
        vec3 rock = mix(vec3(0.012, 0.014, 0.045), haze, mist);
        color = mix(rock, color, smoothstep(-0.001, 0.001, direction.y - crest));
    }
    return color;
}

void main()
{
    vec3 direction = normalize(ray);
    direction.y = abs(direction.y);

    vec3 color = add_stars(clear_sky(direction), direction);
    color = add_clouds(color, direction);
    color += SUN_COLOR * 30.0 * (1.0 - smoothstep(0.014, 0.017, distance(direction, toward_sun)));
    vec3 haze = clear_sky(normalize(vec3(direction.x, 0.05, direction.z)));
    result = vec4(add_mountains(color, direction, haze), 1.0);
}
