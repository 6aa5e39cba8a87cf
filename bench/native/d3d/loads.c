/* Draws one of the scenes of ../loads/load.c in Direct3D 11. */
#include <stdio.h>
#include <stdlib.h>

#include "../loads/load.h"
#include "screen.h"

static struct {
    ID3D11VertexShader *vertex;
    ID3D11PixelShader *pixel;
    bool blends;
} pipelines[LOAD_PIPELINE_COUNT];
static ID3D11BlendState *blending;
static ID3D11Buffer *placements;
static ID3DUserDefinedAnnotation *annotation;

static void bind_noise(uint32_t size)
{
    static uint32_t texels[LOAD_NOISE_SIZE * LOAD_NOISE_SIZE];
    load_fill_noise(texels, size);
    ID3D11ShaderResourceView *noise = screen_texture(size, texels);
    D3D11_SAMPLER_DESC point = {.AddressU = D3D11_TEXTURE_ADDRESS_WRAP,
                                .AddressV = D3D11_TEXTURE_ADDRESS_WRAP,
                                .AddressW = D3D11_TEXTURE_ADDRESS_WRAP};
    ID3D11SamplerState *sampler;
    MUST(ID3D11Device_CreateSamplerState(device, &point, &sampler));
    ID3D11DeviceContext_PSSetShaderResources(context, 0, 1, &noise);
    ID3D11DeviceContext_PSSetSamplers(context, 0, 1, &sampler);
}

static void bind_compute(void)
{
    D3D11_UNORDERED_ACCESS_VIEW_DESC pairs = {DXGI_FORMAT_R32G32_FLOAT, D3D11_UAV_DIMENSION_BUFFER,
                                              .Buffer.NumElements =
                                                  LOAD_RESULT_BYTES / (2 * sizeof(float))};
    ID3D11Buffer *results = screen_buffer(D3D11_BIND_UNORDERED_ACCESS, LOAD_RESULT_BYTES);
    ID3D11UnorderedAccessView *view;
    MUST(ID3D11Device_CreateUnorderedAccessView(device, (ID3D11Resource *)results, &pairs, &view));
    ID3D11DeviceContext_CSSetUnorderedAccessViews(context, 0, 1, &view, NULL);
    ID3D11DeviceContext_CSSetShader(context, SHADER(Compute, orbit_comp), NULL, 0);
}

static void create_objects(struct load_scene scene)
{
#define X(name, vertex_shader, pixel_shader, blended)              \
    pipelines[LOAD_##name].vertex = SHADER(Vertex, vertex_shader); \
    pipelines[LOAD_##name].pixel = SHADER(Pixel, pixel_shader);    \
    pipelines[LOAD_##name].blends = blended;
    LOAD_PIPELINES(X)
#undef X
    D3D11_BLEND_DESC over = {.RenderTarget[0] = {TRUE, D3D11_BLEND_SRC_ALPHA,
                                                 D3D11_BLEND_INV_SRC_ALPHA, D3D11_BLEND_OP_ADD,
                                                 D3D11_BLEND_SRC_ALPHA, D3D11_BLEND_INV_SRC_ALPHA,
                                                 D3D11_BLEND_OP_ADD, D3D11_COLOR_WRITE_ENABLE_ALL}};
    MUST(ID3D11Device_CreateBlendState(device, &over, &blending));
    MUST(ID3D11DeviceContext_QueryInterface(context, &IID_ID3DUserDefinedAnnotation,
                                            (void **)&annotation));
    placements = screen_buffer(D3D11_BIND_CONSTANT_BUFFER, sizeof(struct load_placement));
    ID3D11DeviceContext_VSSetConstantBuffers(context, 0, 1, &placements);
    bind_noise(load_noise_size(scene));
    bind_compute();
}

static void run(const struct load *load)
{
    WCHAR name[32];
    MultiByteToWideChar(CP_UTF8, 0, load->name, -1, name, ARRAYSIZE(name));
    ID3DUserDefinedAnnotation_BeginEvent(annotation, name);
    if (load->groups)
        ID3D11DeviceContext_Dispatch(context, load->groups, 1, 1);
    for (uint32_t draw = 0; draw < load->draws; draw++) {
        if (load_changes_pipeline(load, draw)) {
            enum load_pipeline chosen = load->pipelines[draw % 2];
            ID3D11DeviceContext_VSSetShader(context, pipelines[chosen].vertex, NULL, 0);
            ID3D11DeviceContext_PSSetShader(context, pipelines[chosen].pixel, NULL, 0);
            ID3D11DeviceContext_OMSetBlendState(context, pipelines[chosen].blends ? blending : NULL,
                                                NULL, UINT32_MAX);
        }
        struct load_placement placement = load_place(load, draw);
        screen_write(context, placements, &placement, sizeof placement);
        ID3D11DeviceContext_DrawInstanced(context, load->vertices, load->instances, 0, 0);
    }
    ID3DUserDefinedAnnotation_EndEvent(annotation);
}

int main(int count, char **arguments)
{
    struct load_scene scene;
    if (!load_find_scene(count == 3 ? arguments[1] : "", &scene)) {
        fprintf(stderr, "Usage: %s SCENE FRAMES\n", arguments[0]);
        return 2;
    }
    screen_open(LOAD_SCREEN_SIZE);
    create_objects(scene);
    for (int frames = (int)strtol(arguments[2], NULL, 10); frames > 0; frames--) {
        screen_clear();
        for (int index = 0; index < scene.count; index++)
            run(&scene.loads[index]);
        screen_present();
    }
    return 0;
}
