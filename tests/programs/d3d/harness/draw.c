/* The steps that many scenes take. */

#include "scene.h"

#include <stddef.h>
#include <string.h>

const uint8_t *pattern_bytes(unsigned seed)
{
    static _Thread_local _Alignas(8) uint8_t bytes[PATTERN_BYTES];
    uint64_t state = seed * 0x9e3779b97f4a7c15u;
    for (int i = 0; i < PATTERN_BYTES; i++) {
        state = state * 6364136223846793005u + 1442695040888963407u;
        bytes[i] = state >> 56;
    }
    return bytes;
}

void draw_background(int frame)
{
    const float color[4] = {frame % 8 * 16 / 255.0f, 0.2f, 0.4f, 1};
    ID3D11DeviceContext_ClearRenderTargetView(context, stage.target, color);
    ID3D11DeviceContext_ClearDepthStencilView(context, stage.depth,
                                              D3D11_CLEAR_DEPTH | D3D11_CLEAR_STENCIL, 1, 0);
}

void draw_select_rectangle(int x, int y, int width, int height)
{
    D3D11_VIEWPORT viewport = {x, y, width, height, 0, 1};
    ID3D11DeviceContext_RSSetViewports(context, 1, &viewport);
}

void draw_select_tile(int index, int columns)
{
    int size = stage.width / columns;
    draw_select_rectangle(index % columns * size + 1, index / columns * size + 1, size - 2,
                          size - 2);
}

void draw_tile(int index, int columns)
{
    draw_select_tile(index, columns);
    ID3D11DeviceContext_Draw(context, 3, 0);
}

void draw_use_shaders(const uint32_t *vertex, const uint32_t *pixel)
{
    ID3D11DeviceContext_VSSetShader(context, make_vertex_shader(vertex), NULL, 0);
    ID3D11DeviceContext_PSSetShader(context, make_pixel_shader(pixel), NULL, 0);
}

void draw_use_colored(void)
{
    static const D3D11_INPUT_ELEMENT_DESC elements[] = {
        {"POSITION", .Format = DXGI_FORMAT_R32G32_FLOAT},
        {"COLOR", .Format = DXGI_FORMAT_R8G8B8A8_UNORM,
         .AlignedByteOffset = offsetof(struct vertex, color)},
    };
    const uint32_t *vertex = SHADER(colored_vertex);
    draw_use_shaders(vertex, SHADER(colored_pixel));
    ID3D11DeviceContext_IASetInputLayout(context, make_layout(vertex, elements, COUNT(elements)));
}

void draw_bind_vertices(ID3D11Buffer *buffer, UINT stride)
{
    ID3D11DeviceContext_IASetVertexBuffers(context, 0, 1, &buffer, &stride, &(UINT){0});
}

void draw_make_triangle(struct vertex triangle[3], unsigned seed)
{
    static const float corners[3][2] = {{-0.6f, -0.6f}, {0, 0.6f}, {0.6f, -0.6f}};
    const uint8_t *noise = pattern_bytes(seed);
    for (int i = 0; i < 3; i++, noise += 5)
        triangle[i] = (struct vertex){
            {corners[i][0] + (noise[0] - 128) / 512.0f, corners[i][1] + (noise[1] - 128) / 512.0f},
            {noise[2], noise[3], noise[4], 255},
        };
}

void draw_update(ID3D11Buffer *buffer, const void *contents)
{
    ID3D11DeviceContext_UpdateSubresource(context, (ID3D11Resource *)buffer, 0, NULL, contents, 0,
                                          0);
}

void draw_read_buffer(ID3D11Buffer *buffer, void *out, UINT size)
{
    D3D11_BUFFER_DESC description = {
        .ByteWidth = size, .Usage = D3D11_USAGE_STAGING, .CPUAccessFlags = D3D11_CPU_ACCESS_READ};
    ID3D11Resource *copy = make_described_buffer(description, NULL);
    D3D11_BOX start = {.right = size, .bottom = 1, .back = 1};
    ID3D11DeviceContext_CopySubresourceRegion(context, copy, 0, 0, 0, 0, (ID3D11Resource *)buffer,
                                              0, &start);
    D3D11_MAPPED_SUBRESOURCE mapped;
    CHECK(ID3D11DeviceContext_Map(context, copy, 0, D3D11_MAP_READ, 0, &mapped));
    memcpy(out, mapped.pData, size);
    ID3D11DeviceContext_Unmap(context, copy, 0);
    RELEASE(copy);
}

void draw_read_query(ID3D11Asynchronous *query, void *out, UINT size)
{
    HRESULT status;
    while ((status = ID3D11DeviceContext_GetData(context, query, out, size, 0)) == S_FALSE)
        Sleep(2);
    CHECK(status);
}
