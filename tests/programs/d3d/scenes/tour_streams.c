/* Stream output that goes on from where the frame before left it, bound or not. */

#include "tour.h"

enum {
    BYTES = 1024,
    VERTEX = 8 * sizeof(float),
};

static ID3D11GeometryShader *streaming;
static ID3D11Buffer *points, *target, *unbound;

static void set_up(void)
{
    static const D3D11_SO_DECLARATION_ENTRY entries[] = {{0, "SV_Position", 0, 0, 4, 0},
                                                         {0, "COLOR", 0, 0, 4, 0}};
    const uint32_t *code = SHADER(streaming_geometry);
    CHECK(ID3D11Device_CreateGeometryShaderWithStreamOutput(
        device, code, shader_size(code), entries, COUNT(entries), &(UINT){VERTEX}, 1, 0, NULL,
        &streaming));
    struct vertex vertices[12];
    for (size_t i = 0; i < COUNT(vertices) / 3; i++)
        draw_make_triangle(vertices + 3 * i, 70 + i);
    points = make_buffer(D3D11_BIND_VERTEX_BUFFER, sizeof vertices, vertices);
    target =
        make_buffer(D3D11_BIND_STREAM_OUTPUT | D3D11_BIND_VERTEX_BUFFER, BYTES, pattern_bytes(7));
    make_name(target, "streamed");
    unbound =
        make_buffer(D3D11_BIND_STREAM_OUTPUT | D3D11_BIND_VERTEX_BUFFER, BYTES, pattern_bytes(8));
}

static void stream(UINT count, UINT first)
{
    tour_use_colored(context);
    draw_bind_vertices(points, sizeof(struct vertex));
    draw_select_tile(TILE_STREAMS, TOUR_COLUMNS);
    ID3D11DeviceContext_GSSetShader(context, streaming, NULL, 0);
    ID3D11DeviceContext_IASetPrimitiveTopology(context, D3D11_PRIMITIVE_TOPOLOGY_POINTLIST);
    ID3D11DeviceContext_Draw(context, count, first);
}

static void draw(int frame)
{
    stream(3, frame % 8);
    stream(2, 9);
    ID3D11DeviceContext_SOSetTargets(context, 1, &(ID3D11Buffer *){NULL}, &(UINT){0});
    tour_report_buffer("streamed", target, BYTES);

    tour_reset();
    draw_bind_vertices(unbound, VERTEX);
    ID3D11DeviceContext_DrawAuto(context);
    draw_bind_vertices(points, sizeof(struct vertex));
    ID3D11DeviceContext_SOSetTargets(context, 1, &unbound, &(UINT){UINT32_MAX});
    stream(1, 11);
    ID3D11DeviceContext_SOSetTargets(context, 1, &(ID3D11Buffer *){NULL}, &(UINT){0});
    tour_report_buffer("appended", unbound, BYTES);
}

static void leave(int frame)
{
    /* With no target, its points leave the picture that the frame has read back as it is. */
    ID3D11DeviceContext_OMSetRenderTargets(context, 0, NULL, NULL);
    ID3D11DeviceContext_SOSetTargets(context, 1, &unbound, &(UINT){0});
    stream(3, frame % 8);
    ID3D11DeviceContext_SOSetTargets(context, 1, &target, &(UINT){frame % 3 * VERTEX});
    stream(frame % 8 + 2, 0);
}

const struct part streams_part = {API_ALL, set_up, draw, leave};
