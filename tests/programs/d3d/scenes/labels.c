/* Labelled resources of known size and contents. blackbox/test_resources.py knows them too. */

#include "scene.h"

#include <string.h>

static const char awkward_text[] = "say \"hi\"\\ \x1b[31m\n\t caf\xc3\xa9 \xff\xfe end";

static ID3D11RenderTargetView *glow;

static void *make_picture(const char *name, int width, int height, const void *texels)
{
    D3D11_TEXTURE2D_DESC description = {width, height, .BindFlags = D3D11_BIND_SHADER_RESOURCE};
    void *texture = make_texture(description, texels, 4 * width);
    make_name(texture, name);
    return texture;
}

static void show(void *texture)
{
    ID3D11ShaderResourceView *view = make_resource_view(texture);
    ID3D11DeviceContext_PSSetShaderResources(context, 0, 1, &view);
    RELEASE(view);
}

static void use_textured(void)
{
    draw_use_shaders(SHADER(cover_vertex), SHADER(texture_pixel));
}

static void set_up(void)
{
    make_name(make_buffer(D3D11_BIND_VERTEX_BUFFER, 64, pattern_bytes(1)), "result");
    make_name(make_buffer(D3D11_BIND_VERTEX_BUFFER, 24, pattern_bytes(2)), awkward_text);

    /* As it is shown, it is the same as GL's. */
    uint8_t ramp[8][16][4];
    for (int y = 0; y < 8; y++)
        for (int x = 0; x < 16; x++)
            memcpy(ramp[7 - y][x], (uint8_t[]){x * 16, y * 32, 7, 200}, 4);
    show(make_picture("ramp", 16, 8, ramp));

    D3D11_TEXTURE2D_DESC floats = {32, 16, .Format = DXGI_FORMAT_R32G32B32A32_FLOAT,
                                   .BindFlags = D3D11_BIND_RENDER_TARGET};
    void *texture = make_texture(floats, NULL, 0);
    make_name(texture, "glow");
    glow = make_target_view(texture);
    use_textured();
}

static void draw_marked(const char *marker, int frame)
{
    draw_background(frame);
    stage_begin_marker(marker);
    draw_tile(0, 1);
    stage_end_marker();
}

static void draw(int frame)
{
    ID3D11DeviceContext_ClearRenderTargetView(context, glow,
                                              ((float[]){frame + 0.5f, -2.25f, 0.125f, 1}));
    draw_marked(awkward_text, frame);
}

static void set_up_open_group(void)
{
    draw_use_shaders(SHADER(cover_vertex), SHADER(uv_pixel));
    stage_begin_marker("Level");
}

static void draw_open_group(int frame)
{
    draw_marked("Sky", frame);
}

static void draw_scratch(int frame)
{
    void *texture = make_picture("scratch", 1, 1, (uint8_t[]){frame, 20, 30, 255});
    show(texture);
    RELEASE(texture);
    draw_background(frame);
    draw_tile(0, 1);
    ID3D11DeviceContext_PSSetShaderResources(context, 0, 1, &(ID3D11ShaderResourceView *){NULL});
}

const struct scene labels_scenes[] = {
    {"labels", API_ALL, .set_up = set_up, .draw = draw},
    {"group_left_open", API_ALL, .set_up = set_up_open_group, .draw = draw_open_group},
    {"scratch_texture", API_ALL, .set_up = use_textured, .draw = draw_scratch, .special = true},
    {0},
};
