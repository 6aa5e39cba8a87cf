/* A window with a Direct3D 11 device, whose back buffer is bound. Any failure ends the program. */
#pragma once

#include <d3d11_1.h>
#include <stdbool.h>
#include <stdint.h>

#define MUST(call) screen_require(call, #call)
/* Makes one of shaders.dxasm. */
#define SHADER(kind, name)                                                               \
    ({                                                                                   \
        extern const uint32_t name[];                                                    \
        ID3D11##kind##Shader *shader;                                                    \
        MUST(ID3D11Device_Create##kind##Shader(device, name, (name)[6], NULL, &shader)); \
        shader;                                                                          \
    })

extern ID3D11Device *device;
extern ID3D11DeviceContext *context;

void screen_require(HRESULT result, const char *call);
void screen_open(int size);
void screen_clear(void);
/* Waits until the frame has been drawn, so that the next finds Wine's queue empty. */
void screen_present(void);
/* A constant buffer is dynamic. */
ID3D11Buffer *screen_buffer(UINT bind, UINT size);
ID3D11ShaderResourceView *screen_texture(UINT size, const uint32_t *texels);
/* Maps with WRITE_DISCARD, and unmaps. */
void screen_write(ID3D11DeviceContext *writer, ID3D11Buffer *buffer, const void *contents,
                  size_t size);
