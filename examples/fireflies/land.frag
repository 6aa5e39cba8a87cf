#version 430
in vec2 screen;
out vec4 color;

void main()
{
    float height = screen.y + 0.25; // above the shore
    float hills = 0.2 + 0.1 * sin(screen.x * 3.0 + 3.0) + 0.04 * sin(screen.x * 8.0);
    float land = 1.0 - smoothstep(hills - 0.006, hills, max(height, -2.0 * height));
    vec3 water = mix(vec3(0.2, 0.19, 0.36), vec3(0.03, 0.06, 0.15), min(-height * 1.5, 1.0));
    color = height > 0.0 ? vec4(0.03, 0.08, 0.1, land)
                         : vec4(mix(water, vec3(0.05, 0.1, 0.16), land), 1.0);
}
