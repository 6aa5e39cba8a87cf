/* Known state for test_state.py, frames that differ from it in one way each for test_diff.py, and
 * mistakes for `messages`. */

#include "scene.h"

#include <d3dcompiler.h>
#include <string.h>

enum change {
    NO_CHANGE,
    OTHER_ORDER, /* of making the objects */
    OTHER_TINT,
    OTHER_BLOCK,
    OTHER_TEXELS,
    OTHER_STATE,
    EXTRA_DRAW,
    IDLE_DRAW, /* an extra one that shows nothing */
    IDLE_DRAW_AND_TINT,
};

enum {
    TILES = 4,
    CHANGED_TILE = 2,
    SIDE = 16,
    MANY_DRAWS = 1100,
    CHANGED_DRAW = 1000,
};

static const char compiled_source[] = "#include \"colors.hlsli\"\n"
                                      "float4 shade() : SV_Target\n"
                                      "{\n"
                                      "    return float4(RED, GREEN, 0, 1);\n"
                                      "}\n";

static ID3D11Buffer *paint, *block, *step, *vertices;
static ID3D11ShaderResourceView *pictures[2];
static ID3D11VertexShader *cover, *colored;
static ID3D11PixelShader *tiles, *nameless, *compiled, *interpolated;
static ID3D11InputLayout *layout;
static ID3D11BlendState *no_blue;

static bool has(enum change change)
{
    enum change ours = (enum change)stage.scene->variant;
    return ours == change ||
           (ours == IDLE_DRAW_AND_TINT && (change == IDLE_DRAW || change == OTHER_TINT));
}

static HRESULT WINAPI open_include(ID3DInclude *self, D3D_INCLUDE_TYPE type, const char *name,
                                   const void *parent, const void **data, UINT *size)
{
    (void)self, (void)type, (void)name, (void)parent;
    *data = "#define GREEN 0.4\n";
    *size = (UINT)strlen(*data);
    return S_OK;
}

static HRESULT WINAPI close_include(ID3DInclude *self, const void *data)
{
    (void)self, (void)data;
    return S_OK;
}

static ID3D11PixelShader *compile_shader(void)
{
    static ID3DIncludeVtbl methods = {open_include, close_include};
    pD3DCompile compile = (void *)GetProcAddress(LoadLibraryA("d3dcompiler_47.dll"), "D3DCompile");
    ID3DBlob *code = NULL;
    CHECK(compile(compiled_source, strlen(compiled_source), "shade.hlsl",
                  (D3D_SHADER_MACRO[]){{"RED", "0.8"}, {0}}, &(ID3DInclude){&methods}, "shade",
                  "ps_4_0", 0, 0, &code, NULL));
    return make_pixel_shader(ID3D10Blob_GetBufferPointer(code));
}

static void make_shaders(void)
{
    static const D3D11_INPUT_ELEMENT_DESC elements[] = {
        {"POSITION", 0, DXGI_FORMAT_R32G32_FLOAT, 1, 0, D3D11_INPUT_PER_VERTEX_DATA, 0},
        {"COLOR", 0, DXGI_FORMAT_R8G8B8A8_UNORM, 1, D3D11_APPEND_ALIGNED_ELEMENT,
         D3D11_INPUT_PER_VERTEX_DATA, 0},
    };
    cover = make_vertex_shader(SHADER(cover_vertex));
    colored = make_vertex_shader(SHADER(colored_vertex));
    layout = make_layout(SHADER(colored_vertex), elements, COUNT(elements));
    tiles = make_pixel_shader(SHADER(tiles_pixel));
    nameless = make_pixel_shader(SHADER(nameless_pixel));
    interpolated = make_pixel_shader(SHADER(colored_pixel));
    compiled = compile_shader();
    make_name(tiles, "tiles");
}

static void make_resources(void)
{
    const struct {
        float glow[4], turn[2][4], lights[2][4];
        int count[4];
    } constants = {
        {has(OTHER_BLOCK) ? 0.25f : 0, 0, 0.2f, 0}, {{1, 2}, {3, 4}}, {{0}, {0, 0.4f, 0, 7}}, {-5}};
    const struct vertex triangle[] = {{{-1, 1}, {0, 102, 204, 255}},
                                      {{3, 1}, {0, 102, 204, 255}},
                                      {{-1, -3}, {0, 102, 204, 255}}};
    paint = make_buffer(D3D11_BIND_CONSTANT_BUFFER, 16, NULL);
    block = make_buffer(D3D11_BIND_CONSTANT_BUFFER, sizeof constants, &constants);
    vertices = make_buffer(D3D11_BIND_VERTEX_BUFFER, sizeof triangle, triangle);
    make_name(paint, "paint");
    for (int i = 0; i < 2; i++) {
        const uint8_t texel[] = {i && has(OTHER_TEXELS) ? 0 : 255, 255, 102, 255};
        ID3D11Texture2D *texture = make_texture(
            (D3D11_TEXTURE2D_DESC){1, 1, .BindFlags = D3D11_BIND_SHADER_RESOURCE}, texel, 4);
        make_name(texture, i ? "second" : "first");
        pictures[i] = make_resource_view(texture);
    }
}

static void set_up_adding(void)
{
    ID3D11UnorderedAccessView *view =
        make_unordered_view(make_name(make_structures(4, 4, (UINT[]){1, 2, 3, 4}), "sums"));
    step = make_buffer(D3D11_BIND_CONSTANT_BUFFER, 16, NULL);
    ID3D11DeviceContext_CSSetShader(context, make_compute_shader(SHADER(adding_compute)), NULL, 0);
    ID3D11DeviceContext_CSSetConstantBuffers(context, 0, 1, &step);
    ID3D11DeviceContext_CSSetUnorderedAccessViews(context, 1, 1, &view, NULL);
}

static void draw_adding(int frame)
{
    draw_background(frame);
    for (int i = 0; i < 3; i++) {
        draw_update(step, (UINT[4]){i == 1 && has(OTHER_TINT) ? 7 : 10});
        ID3D11DeviceContext_Dispatch(context, 1, 1, 1);
    }
}

static void set_up_tiles(void)
{
    (has(OTHER_ORDER) ? make_resources : make_shaders)();
    (has(OTHER_ORDER) ? make_shaders : make_resources)();
    ID3D11SamplerState *sampler = make_sampler(D3D11_FILTER_MIN_MAG_MIP_POINT);
    ID3D11DeviceContext_PSSetSamplers(context, 2, 1, &sampler);
    ID3D11DeviceContext_PSSetConstantBuffers(context, 0, 2, ((ID3D11Buffer *[]){paint, block}));
    ID3D11DeviceContext_VSSetConstantBuffers(context, 0, 1, &block);
    ID3D11DeviceContext_IASetVertexBuffers(context, 1, 1, &vertices, &(UINT){sizeof(struct vertex)},
                                           &(UINT){0});
    no_blue = make_blend((D3D11_RENDER_TARGET_BLEND_DESC){
        .RenderTargetWriteMask = D3D11_COLOR_WRITE_ENABLE_ALL & ~D3D11_COLOR_WRITE_ENABLE_BLUE});
}

static void draw_with(ID3D11VertexShader *vertex, ID3D11PixelShader *pixel, int x, int y)
{
    ID3D11DeviceContext_IASetInputLayout(context, vertex == colored ? layout : NULL);
    ID3D11DeviceContext_VSSetShader(context, vertex, NULL, 0);
    ID3D11DeviceContext_PSSetShader(context, pixel, NULL, 0);
    draw_select_rectangle(x, y, SIDE, SIDE);
    ID3D11DeviceContext_Draw(context, 3, 0);
}

static void draw_tiles(int frame)
{
    (void)frame;
    ID3D11DeviceContext_ClearRenderTargetView(context, stage.target, ((float[]){0, 0, 0, 1}));
    ID3D11DeviceContext_ClearDepthStencilView(context, stage.depth,
                                              D3D11_CLEAR_DEPTH | D3D11_CLEAR_STENCIL, 1, 0);
    for (int i = 0; i < TILES; i++) {
        bool is_changed = i == CHANGED_TILE;
        if (i == 1 && (has(EXTRA_DRAW) || has(IDLE_DRAW)))
            draw_with(cover, tiles, has(IDLE_DRAW) ? -64 : 100, SIDE);
        ID3D11DeviceContext_OMSetBlendState(
            context, is_changed && has(OTHER_STATE) ? no_blue : NULL, NULL, UINT32_MAX);
        draw_update(paint, (float[]){is_changed && has(OTHER_TINT) ? 1 : 0.2f * (float)i, 0, 1, 1});
        ID3D11DeviceContext_PSSetShaderResources(context, 3, 1, &pictures[is_changed]);
        draw_with(cover, tiles, i * 24, SIDE);
    }
    draw_with(cover, nameless, 0, 48);
    draw_with(cover, compiled, 24, 48);
    draw_with(colored, interpolated, 48, 48);
    /* It is as far away as the last, and so fails the depth test. */
    draw_with(colored, nameless, 48, 48);
}

static void draw_many(int frame)
{
    draw_background(frame);
    draw_update(paint, (float[]){1, 1, 1, 1});
    for (int i = 0; i < MANY_DRAWS; i++) {
        ID3D11DeviceContext_PSSetShaderResources(context, 3, 1, &pictures[i == CHANGED_DRAW]);
        draw_with(cover, tiles, i % 100, i / 100 * 10);
    }
}

static void draw_mistake(const char *name, ID3D11VertexShader *vertex, ID3D11PixelShader *pixel)
{
    stage_begin_marker(name);
    draw_with(vertex, pixel, 0, 0);
    stage_end_marker();
}

static void draw_mistakes(int frame)
{
    draw_background(frame);
    ID3D11DeviceContext_PSSetConstantBuffers(context, 1, 1, &block);
    draw_mistake("No view", cover, tiles);
    ID3D11DeviceContext_PSSetShaderResources(context, 3, 1, pictures);
    draw_mistake("Sound", cover, tiles);
    ID3D11DeviceContext_PSSetConstantBuffers(context, 1, 1, &paint);
    draw_mistake("Small buffer", cover, tiles);
    draw_mistake("Not fed", cover, interpolated);
    draw_mistake("No shader", NULL, nameless);
    ID3D11DeviceContext_OMSetRenderTargets(context, 0, NULL, NULL);
    draw_mistake("No target", cover, nameless);
    stage_bind_window();

    stage_begin_marker("Refused");
    ID3D11Buffer *refused = NULL;
    D3D11_BUFFER_DESC description = {16, D3D11_USAGE_DYNAMIC, D3D11_BIND_VERTEX_BUFFER, 0, 0, 0};
    REQUIRE(FAILED(ID3D11Device_CreateBuffer(device, &description, NULL, &refused)));
    stage_end_marker();
    stage_begin_marker("Hazard");
    ID3D11Texture2D *both = make_texture(
        (D3D11_TEXTURE2D_DESC){.BindFlags = D3D11_BIND_SHADER_RESOURCE | D3D11_BIND_RENDER_TARGET},
        NULL, 0);
    ID3D11RenderTargetView *target = make_target_view(both);
    ID3D11ShaderResourceView *view = make_resource_view(both);
    ID3D11DeviceContext_OMSetRenderTargets(context, 1, &target, NULL);
    ID3D11DeviceContext_PSSetShaderResources(context, 3, 1, &view);
    stage_end_marker();
    stage_bind_window();
}

#define STATE_SCENE(name, apis, frame, change)                                                    \
    {                                                                                             \
        name, apis, .set_up = set_up_tiles, .draw = (frame), .variant = (change), .special = true \
    }

const struct scene states_scenes[] = {
    STATE_SCENE("state_tiles", API_ALL, draw_tiles, NO_CHANGE),
    STATE_SCENE("state_other_order", API_ALL, draw_tiles, OTHER_ORDER),
    STATE_SCENE("state_other_tint", API_ALL, draw_tiles, OTHER_TINT),
    STATE_SCENE("state_other_block", API_ALL, draw_tiles, OTHER_BLOCK),
    STATE_SCENE("state_other_texels", API_ALL, draw_tiles, OTHER_TEXELS),
    STATE_SCENE("state_other_state", API_ALL, draw_tiles, OTHER_STATE),
    STATE_SCENE("state_extra_draw", API_ALL, draw_tiles, EXTRA_DRAW),
    STATE_SCENE("state_idle_draw", API_ALL, draw_tiles, IDLE_DRAW),
    STATE_SCENE("state_idle_draw_and_tint", API_ALL, draw_tiles, IDLE_DRAW_AND_TINT),
    STATE_SCENE("state_many", API_ALL, draw_many, NO_CHANGE),
    STATE_SCENE("state_many_other_texels", API_ALL, draw_many, OTHER_TEXELS),
    STATE_SCENE("mistakes", API_ALL, draw_mistakes, NO_CHANGE),
    {"state_adding", API_D3D11, .set_up = set_up_adding, .draw = draw_adding, .special = true},
    {"state_adding_other", API_D3D11, .set_up = set_up_adding, .draw = draw_adding,
     .variant = OTHER_TINT, .special = true},
    {0},
};
