// The names by which a capture and a replay tell whether they have the same driver.
#pragma once

#include <d3d11.h>

struct adapter_names {
    char vendor[128], renderer[256], version[128];
};

// Each is empty if the device does not say.
struct adapter_names adapter_names_of(ID3D11Device *device);
