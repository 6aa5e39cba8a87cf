/* State that shaders add to in every frame, so a replay that starts from the wrong value shows. */

#include "scene.h"

enum {
    SIDE = 8
};

static ID3D11UnorderedAccessView *outputs[2];
static ID3D11ShaderResourceView *totals;
static ID3D11Buffer *groups;

static void set_up(void)
{
    void *texture = make_texture((D3D11_TEXTURE2D_DESC){SIDE, SIDE, .Format = DXGI_FORMAT_R32_UINT,
                                                        .BindFlags = D3D11_BIND_UNORDERED_ACCESS |
                                                                     D3D11_BIND_SHADER_RESOURCE},
                                 pattern_bytes(2), SIDE * sizeof(UINT));
    totals = make_resource_view(texture);
    outputs[0] = make_unordered_view(make_structures(SIDE * SIDE, sizeof(UINT), pattern_bytes(1)));
    outputs[1] = make_unordered_view(texture);
    groups = make_described_buffer(
        (D3D11_BUFFER_DESC){12, .MiscFlags = D3D11_RESOURCE_MISC_DRAWINDIRECT_ARGS},
        (UINT[]){1, SIDE, 1});
    ID3D11DeviceContext_CSSetShader(context, make_compute_shader(SHADER(summing_compute)), NULL, 0);
    draw_use_shaders(SHADER(cover_vertex), SHADER(totals_pixel));
}

/* The texture cannot be bound for both of its uses at once. */
static void draw(int frame)
{
    ID3D11DeviceContext_CSSetUnorderedAccessViews(context, 0, COUNT(outputs), outputs, NULL);
    ID3D11DeviceContext_Dispatch(context, 1, SIDE, 1);
    ID3D11DeviceContext_DispatchIndirect(context, groups, 0);
    ID3D11DeviceContext_CSSetUnorderedAccessViews(context, 1, 1,
                                                  &(ID3D11UnorderedAccessView *){NULL}, NULL);
    ID3D11DeviceContext_PSSetShaderResources(context, 0, 1, &totals);
    draw_background(frame);
    draw_tile(0, 1);
    ID3D11DeviceContext_PSSetShaderResources(context, 0, 1, &(ID3D11ShaderResourceView *){NULL});
}

const struct scene compute_scenes[] = {
    {"accumulating_compute", API_D3D11, .set_up = set_up, .draw = draw},
    {0},
};
