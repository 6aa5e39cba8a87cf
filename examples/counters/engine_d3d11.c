#include <d3d11.h>
#include <d3dcompiler.h>
#include <string.h>

#include "engine.h"
#include "report.h"

#define MUST(call) report_require(SUCCEEDED(call), "Direct3D refused " #call)

enum {
    SQUARES = 4
};

static const char vertex_source[] =
    "float4 main(float4 place : POSITION) : SV_Position { return place; }";
static const char pixel_source[] = "float4 main() : SV_Target { return float4(1, 0.5, 0, 1); }";

static ID3D11Device *device;
static ID3D11DeviceContext *immediate;
static ID3D11RenderTargetView *target;

struct code {
    const void *bytes;
    size_t size;
};

static struct code compile(const char *source, const char *profile)
{
    ID3DBlob *code;
    MUST(D3DCompile(source, strlen(source), NULL, NULL, NULL, "main", profile, 0, 0, &code, NULL));
    return (struct code){ID3D10Blob_GetBufferPointer(code), ID3D10Blob_GetBufferSize(code)};
}

static void bind_shaders(void)
{
    struct code vertex_code = compile(vertex_source, "vs_4_0");
    struct code pixel_code = compile(pixel_source, "ps_4_0");
    D3D11_INPUT_ELEMENT_DESC place = {"POSITION", .Format = DXGI_FORMAT_R32G32_FLOAT};
    ID3D11InputLayout *layout;
    ID3D11VertexShader *vertex;
    ID3D11PixelShader *pixel;
    MUST(ID3D11Device_CreateInputLayout(device, &place, 1, vertex_code.bytes, vertex_code.size,
                                        &layout));
    MUST(ID3D11Device_CreateVertexShader(device, vertex_code.bytes, vertex_code.size, NULL,
                                         &vertex));
    MUST(ID3D11Device_CreatePixelShader(device, pixel_code.bytes, pixel_code.size, NULL, &pixel));
    ID3D11DeviceContext_IASetInputLayout(immediate, layout);
    ID3D11DeviceContext_VSSetShader(immediate, vertex, NULL, 0);
    ID3D11DeviceContext_PSSetShader(immediate, pixel, NULL, 0);
}

/* A row of squares, each of two clockwise triangles and a quarter of the image wide. */
static void bind_squares(void)
{
    static const float corners[6][2] = {{0, 0}, {0, 1}, {1, 0}, {1, 0}, {0, 1}, {1, 1}};
    float places[SQUARES][6][2];
    for (int square = 0; square < SQUARES; square++)
        for (int corner = 0; corner < 6; corner++) {
            places[square][corner][0] = 0.5f * (square + corners[corner][0]) - 1;
            places[square][corner][1] = 0.5f * corners[corner][1] - 1;
        }
    D3D11_BUFFER_DESC description = {sizeof places, .BindFlags = D3D11_BIND_VERTEX_BUFFER};
    ID3D11Buffer *buffer;
    MUST(ID3D11Device_CreateBuffer(device, &description,
                                   &(D3D11_SUBRESOURCE_DATA){.pSysMem = places}, &buffer));
    ID3D11DeviceContext_IASetVertexBuffers(immediate, 0, 1, &buffer, &(UINT){sizeof **places},
                                           &(UINT){0});
    ID3D11DeviceContext_IASetPrimitiveTopology(immediate, D3D11_PRIMITIVE_TOPOLOGY_TRIANGLELIST);
}

static void bind_image(void)
{
    D3D11_TEXTURE2D_DESC description = {
        .Width = ENGINE_IMAGE_SIZE,
        .Height = ENGINE_IMAGE_SIZE,
        .MipLevels = 1,
        .ArraySize = 1,
        .Format = DXGI_FORMAT_R8G8B8A8_UNORM,
        .SampleDesc.Count = 1,
        .BindFlags = D3D11_BIND_RENDER_TARGET,
    };
    ID3D11Texture2D *image;
    MUST(ID3D11Device_CreateTexture2D(device, &description, NULL, &image));
    MUST(ID3D11Device_CreateRenderTargetView(device, (ID3D11Resource *)image, NULL, &target));
    ID3D11DeviceContext_OMSetRenderTargets(immediate, 1, &target, NULL);
    ID3D11DeviceContext_RSSetViewports(
        immediate, 1, (&(D3D11_VIEWPORT){0, 0, ENGINE_IMAGE_SIZE, ENGINE_IMAGE_SIZE, 0, 1}));
}

void *engine_open(void)
{
    MUST(D3D11CreateDevice(NULL, D3D_DRIVER_TYPE_HARDWARE, NULL, 0, NULL, 0, D3D11_SDK_VERSION,
                           &device, NULL, &immediate));
    bind_image();
    bind_shaders();
    bind_squares();
    return device;
}

/* The objects go with the process. */
void engine_close(void)
{
    MUST(ID3D11Device_GetDeviceRemovedReason(device));
}

enum drawscope_status engine_create_counters(drawscope_context *context)
{
    return drawscope_context_create_d3d11(&(struct drawscope_d3d11_setup){.device = device},
                                          context);
}

void *engine_begin_frame(void)
{
    return NULL;
}

void engine_draw(unsigned squares)
{
    ID3D11DeviceContext_ClearRenderTargetView(immediate, target, (const float[4]){0});
    ID3D11DeviceContext_Draw(immediate, 6 * squares, 0);
}

void engine_end_frame(void)
{
    ID3D11DeviceContext_Flush(immediate);
}

/* Direct3D keeps a query alive for as long as the GPU needs it. */
void engine_wait_until_idle(void)
{
}
