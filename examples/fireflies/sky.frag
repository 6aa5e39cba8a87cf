#version 430
in vec2 screen;
out vec4 color;

const ivec2 cells = ivec2(10, 4);

// Each cell of the sky has one star, whose light stays inside it.
float starlight(ivec2 cell, vec2 place)
{
    vec3 chance = fract(sin(dot(vec2(cell), vec2(12.9, 78.2)) + vec3(1, 2, 3)) * 437.5);
    vec2 star = vec2(cell) + 0.1 + 0.8 * chance.xy;
    return chance.z * (1.0 - smoothstep(0.0, 0.04, distance(place, star)));
}

void main()
{
    vec2 place = (screen + vec2(1.0, 0.3)) / vec2(2.0, 1.4) * vec2(cells);
    float light = 0.0;
    for (int i = 0; i < cells.x * cells.y; i++)
        light += starlight(ivec2(i % cells.x, i / cells.x), place);
    vec3 dusk = mix(vec3(0.3, 0.25, 0.45), vec3(0.03, 0.05, 0.16), sqrt(max(screen.y + 0.2, 0.0)));
    color = vec4(dusk + light, 1.0);
}
