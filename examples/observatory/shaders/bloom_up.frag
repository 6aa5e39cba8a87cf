// Doubles an image and softens it, to be added to the level above.

in vec2 screen;

uniform sampler2D source;

out vec4 result;

void main()
{
    vec2 texel = 1.0 / vec2(textureSize(source, 0));
    vec2 across = vec2(texel.x, 0.0);
    vec2 up = vec2(0.0, texel.y);
    result = 0.2 * (texture(source, screen) + texture(source, screen + across) +
                    texture(source, screen - across) + texture(source, screen + up) +
                    texture(source, screen - up));
}
