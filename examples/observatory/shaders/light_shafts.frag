// Sunlight in drifting mist. This is the scene's slow draw: it marches every pixel's ray through
// the shadow map at full resolution, where a game would use a quarter of the pixels and steps.

in vec3 ray;

out vec4 result;

const int STEPS = 40;
const float REACH = 26.0;

void main()
{
    vec3 direction = normalize(ray);
    float reach = min(REACH, eye.y / max(-direction.y, 0.001));
    float stride = reach / float(STEPS);
    // A random start turns the bands between steps into fine grain.
    vec3 position = eye + direction * stride * scatter(gl_FragCoord.xy);

    float lit_mist = 0.0;
    for (int taken = 0; taken < STEPS; taken++) {
        float wisps = 0.5 + smooth_noise(position.xz * 0.4 + seconds * 0.1);
        float density = wisps * exp(-0.15 * position.y - 0.006 * dot(position.xz, position.xz));
        lit_mist += sunlight(position) * density * stride;
        position += direction * stride;
    }

    float forward_scatter = 0.012 + exp(40.0 * (dot(direction, toward_sun) - 1.0));
    result = vec4(SUN_COLOR * lit_mist * forward_scatter * 0.07, 0.0);
}
