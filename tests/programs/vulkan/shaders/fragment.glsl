// What the fragment shaders that follow cover.vert share.
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;

// The number of this fragment's cell in a square grid, from the top left.
int cell(int across)
{
    ivec2 place = min(ivec2(uv * across), across - 1);
    return place.y * across + place.x;
}
