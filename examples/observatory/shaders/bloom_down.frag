// Halves an image. Four filtered taps average sixteen texels.

in vec2 screen;

uniform sampler2D source;

out vec4 result;

void main()
{
    vec2 texel = 1.0 / vec2(textureSize(source, 0));
    vec2 across = vec2(texel.x, -texel.y);
    result = 0.25 * (texture(source, screen + texel) + texture(source, screen - texel) +
                     texture(source, screen + across) + texture(source, screen - across));
}
