/* Map in each mode: rings, a texture with padded rows, and what stays mapped across a present. */

#include "tour.h"

#include <string.h>

enum {
    TRIANGLE = 3 * sizeof(struct vertex),
    STAGED = 40000,
    SIDE = 5,
    PIECE = 1000,
};

/* A ring's triangles lie this many apart, so that the large one's are on pages of their own. */
static struct ring {
    UINT size, step, used;
    ID3D11Buffer *buffer;
} rings[] = {{.size = 32 * TRIANGLE, .step = 1}, {.size = 8 << 20, .step = 113}};

static ID3D11Texture2D *dynamic, *staged_texture, *arrived_texture;
static ID3D11ShaderResourceView *dynamic_view;
static ID3D11Buffer *staged, *arrived;
static D3D11_MAPPED_SUBRESOURCE open_buffer, open_texture, open_ring;

static void set_up(void)
{
    static const uint8_t zeros[STAGED];
    for (struct ring *ring = rings; ring < rings + COUNT(rings); ring++)
        ring->buffer = make_described_buffer(
            (D3D11_BUFFER_DESC){ring->size, D3D11_USAGE_DYNAMIC, D3D11_BIND_VERTEX_BUFFER,
                                .CPUAccessFlags = D3D11_CPU_ACCESS_WRITE},
            NULL);
    D3D11_TEXTURE2D_DESC texture = {SIDE, SIDE, .BindFlags = D3D11_BIND_SHADER_RESOURCE};
    arrived_texture = make_texture(texture, NULL, 0);
    texture.Usage = D3D11_USAGE_DYNAMIC;
    texture.CPUAccessFlags = D3D11_CPU_ACCESS_WRITE;
    dynamic = make_texture(texture, NULL, 0);
    dynamic_view = make_resource_view(dynamic);
    texture.Usage = D3D11_USAGE_STAGING;
    texture.BindFlags = 0;
    staged_texture = make_texture(texture, zeros, 4 * SIDE);
    staged = make_described_buffer(
        (D3D11_BUFFER_DESC){STAGED, D3D11_USAGE_STAGING,
                            .CPUAccessFlags = D3D11_CPU_ACCESS_READ | D3D11_CPU_ACCESS_WRITE},
        zeros);
    arrived = make_buffer(D3D11_BIND_VERTEX_BUFFER, STAGED, zeros);
}

static void write_triangle(struct ring *ring, void *memory, unsigned seed)
{
    draw_make_triangle((struct vertex *)memory + (size_t)3 * ring->step * ring->used++, seed);
}

static void add_triangle(struct ring *ring, unsigned seed, bool discards)
{
    ring->used = discards ? 0 : ring->used;
    D3D11_MAP how = discards ? D3D11_MAP_WRITE_DISCARD : D3D11_MAP_WRITE_NO_OVERWRITE;
    write_triangle(ring, tour_map(context, ring->buffer, 0, how).pData, seed);
    tour_unmap(context, ring->buffer, 0);
}

static void draw_ring(const struct ring *ring, int tile)
{
    int side = WINDOW_SIZE / TOUR_COLUMNS;
    draw_bind_vertices(ring->buffer, sizeof(struct vertex));
    for (UINT i = 0; i < ring->used; i++) {
        /* What is drawn after a discard is smaller, and leaves the rest to be seen. */
        draw_select_rectangle(tile % TOUR_COLUMNS * side + (int)i * 4,
                              tile / TOUR_COLUMNS * side + (ring->used > 2 ? 0 : side / 2), 12, 12);
        ID3D11DeviceContext_Draw(context, 3, 3 * ring->step * i);
    }
}

static void write_row(D3D11_MAPPED_SUBRESOURCE mapped, int row, unsigned seed)
{
    memcpy((char *)mapped.pData + (size_t)row * mapped.RowPitch, pattern_bytes(seed),
           sizeof(uint32_t) * SIDE);
}

static void use_staged(int frame)
{
    memcpy((char *)open_buffer.pData + STAGED - PIECE, pattern_bytes(frame + 20), PIECE);
    tour_unmap(context, staged, 0);
    /* The second of these must find what the copy put there, and not what the first did. */
    for (int i = 0; i < 2; i++) {
        uint8_t *bytes = tour_map(context, staged, 0, D3D11_MAP_READ_WRITE).pData;
        bytes[9000 + i] += bytes[STAGED - 1] + frame;
        tour_unmap(context, staged, 0);
        ID3D11DeviceContext_CopyResource(context, (void *)arrived, (void *)staged);
        D3D11_BOX piece = {frame * PIECE, 0, 0, frame * PIECE + 100, 1, 1};
        ID3D11DeviceContext_CopySubresourceRegion(context, (void *)staged, 0, 8990, 0, 0,
                                                  (void *)arrived, 0, &piece);
    }
    tour_report_buffer("staged buffer", arrived, STAGED);

    write_row(open_texture, SIDE - 1, frame + 30);
    tour_unmap(context, staged_texture, 0);
    ID3D11DeviceContext_CopyResource(context, (void *)arrived_texture, (void *)staged_texture);
    tour_report_texture("staged texture", arrived_texture, DXGI_FORMAT_R8G8B8A8_UNORM, SIDE);
}

static void draw(int frame)
{
    write_triangle(&rings[1], open_ring.pData, frame + 40);
    tour_unmap(context, rings[1].buffer, 0);
    tour_use_colored(context);
    for (int i = 0; i < COUNT(rings); i++) {
        add_triangle(&rings[i], frame + 50, false);
        add_triangle(&rings[i], frame + 60, false);
        draw_ring(&rings[i], TILE_MAPS + i);
        add_triangle(&rings[i], frame + 70, true);
        add_triangle(&rings[i], frame + 80, false);
        draw_ring(&rings[i], TILE_MAPS + i);
    }
    D3D11_MAPPED_SUBRESOURCE mapped = tour_map(context, dynamic, 0, D3D11_MAP_WRITE_DISCARD);
    for (int row = 0; row < SIDE; row++)
        write_row(mapped, row, frame * SIDE + row);
    tour_unmap(context, dynamic, 0);
    tour_show(dynamic_view, TILE_MAPS + 2);
    use_staged(frame % 30);
}

static void leave(int frame)
{
    for (int i = 0; i < COUNT(rings) && !frame; i++)
        add_triangle(&rings[i], 90, true);
    open_ring = tour_map(context, rings[1].buffer, 0, D3D11_MAP_WRITE_NO_OVERWRITE);
    write_triangle(&rings[1], open_ring.pData, frame + 100);
    open_buffer = tour_map(context, staged, 0, D3D11_MAP_WRITE);
    memcpy((char *)open_buffer.pData + (size_t)((frame + 1) % 30) * PIECE, pattern_bytes(frame + 1),
           PIECE);
    open_texture = tour_map(context, staged_texture, 0, D3D11_MAP_WRITE);
    write_row(open_texture, frame % (SIDE - 1), frame + 110);
}

const struct part maps_part = {API_ALL, set_up, draw, leave};
