layout(location = 0) in vec3 local_position;
layout(location = 1) in vec3 local_normal;

uniform mat4 placement;

// Centroid, since a pixel's centre may lie far outside a thin triangle that covers one sample.
centroid out vec3 position;
centroid out vec3 normal;
centroid out float local_height;

void main()
{
    position = (placement * vec4(local_position, 1.0)).xyz;
    normal = mat3(placement) * local_normal;
    local_height = local_position.y;
    gl_Position = world_to_clip * vec4(position, 1.0);
}
