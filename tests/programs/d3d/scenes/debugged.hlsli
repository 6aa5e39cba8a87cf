// It takes 28 bytes, where Vulkan's rules would give it 32.
struct Body {
    float3 position;
    float mass;
    float3 speed;
};

float3 travel(Body body, float time)
{
    return body.speed * time;
}
