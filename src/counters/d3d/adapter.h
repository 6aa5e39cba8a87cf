// What lies beneath a Direct3D device.
#pragma once

#include <d3d11.h>
#include <stdbool.h>
#include <stdint.h>

// COM's headers define this word, which our own use as a name.
#undef interface

struct d3d_adapter {
    uint32_t device_id;    // on the PCI bus, as DXGI gives it
    char description[256]; // DXGI's, in UTF-8
    // The same, but on Wine's own Direct3D, which poses as a GPU that it knows. There it is the
    // GL_RENDERER of the driver that does the work.
    char renderer[256];
    bool is_on_gl;    // it is Wine's own Direct3D
    bool is_software; // it draws on the CPU, and its timestamps are not durations
};

struct d3d_adapter d3d_adapter_of(ID3D11Device *device);
