#pragma once

/*
 * Wine is dear to start, so one scene, `tour`, has many parts. Each is also a scene of its own, for
 * finding a fault. A part draws in its own tiles, and prints a hash of all that it reads back.
 */

#include "scene.h"

struct part {
    unsigned apis;
    void (*set_up)(void);
    void (*draw)(int frame); /* after `tour_reset`, but for the first part's */
    /* What is left for the next frame to find. It comes before frame 1 too, and in reverse order.
     */
    void (*leave)(int frame);
};

extern const struct part state_part, textures_part, samples_part, maps_part, lists_part,
    unordered_part, streams_part;

enum {
    TOUR_COLUMNS = 4,
    /* The first tile of each part. */
    TILE_STATE = 0,
    TILE_SAMPLES = 2,
    TILE_MAPS = 6,
    TILE_LISTS = 9,
    TILE_UNORDERED = 13,
    TILE_STREAMS = 15,
};

/* Binds the window with no depth, and the defaults. Stream output is left as it is. */
void tour_reset(void);
/* Binds `colored_vertex`, `colored_pixel` and their layout to any context. */
void tour_use_colored(ID3D11DeviceContext *any);
/* Binds `cover_vertex` and a pixel shader. */
void tour_use_cover(ID3D11PixelShader *shader);
/* Draws a texture in a tile. */
void tour_show(ID3D11ShaderResourceView *view, int tile);

D3D11_MAPPED_SUBRESOURCE tour_map(ID3D11DeviceContext *any, void *resource, UINT part,
                                  D3D11_MAP how);
void tour_unmap(ID3D11DeviceContext *any, void *resource, UINT part);

void tour_report(const char *name, const void *bytes, size_t size);
void tour_report_buffer(const char *name, void *buffer, UINT size);
/* Of one level and layer, with four bytes a texel. */
void tour_report_texture(const char *name, void *texture, DXGI_FORMAT format, int size);
