// The lake: the mirrored scene, bent by ripples.

in vec2 screen;
in vec3 ray;

uniform sampler2D source;

out vec4 result;

void main()
{
    vec3 direction = normalize(ray);
    if (direction.y > -0.0005)
        discard;
    float range = eye.y / -direction.y;
    vec3 position = eye + direction * range;

    vec2 place = position.xz * vec2(0.9, 3.2) + vec2(0.0, seconds * 0.5);
    vec2 ripple = vec2(smooth_noise(place), smooth_noise(place * 1.7 + 31.0)) - 0.5;
    float from_shore = length(position.xz) - 7.0;
    ripple.y += 0.35 * sin(from_shore * 6.0 - seconds * 1.5) * exp(-0.25 * abs(from_shore));
    ripple *= vec2(0.012, 0.03) * min(-direction.y * 4.5, 1.0);

    vec3 mirrored = texture(source, screen + ripple).rgb;
    float reflectance = 0.08 + 0.8 * pow(1.0 + direction.y, 6.0);
    result = vec4(mix(vec3(0.003, 0.012, 0.028), mirrored, reflectance), 1.0);
}
