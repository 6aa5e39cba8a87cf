// Mixes in the bloom, darkens the corners, and fits the light into the window's range.

in vec2 screen;

uniform sampler2D source;
uniform sampler2D bloom;

out vec4 result;

const float BLOOM_LEVELS = 5.0;
const float EXPOSURE = 1.75;

void main()
{
    vec3 light = mix(texture(source, screen).rgb, texture(bloom, screen).rgb / BLOOM_LEVELS, 0.2);
    vec2 from_centre = screen - 0.5;
    light *= EXPOSURE * (1.0 - 1.1 * dot(from_centre, from_centre));
    vec3 shown = pow(1.0 - exp(-light), vec3(1.0 / 1.65));
    // Half a step of noise hides the bands in the sky.
    result = vec4(shown + (scatter(gl_FragCoord.xy) - 0.5) / 255.0, 1.0);
}
