#include "counters/gpa_device.h"

#include <string.h>

#include "counters/d3d/adapter.h"

enum drawscope_status gpa_device_open(void *name, uint32_t sessions, drawscope_context *context,
                                      struct gpa_device *device)
{
    struct drawscope_d3d11_setup setup = {.device = name, .sessions = sessions};
    enum drawscope_status status = drawscope_context_create_d3d11(&setup, context);
    ID3D11Device *d3d;
    if (status ||
        FAILED(IUnknown_QueryInterface((IUnknown *)name, &IID_ID3D11Device, (void **)&d3d)))
        return status;
    struct d3d_adapter adapter = d3d_adapter_of(d3d);
    ID3D11Device_Release(d3d);
    device->id = adapter.device_id;
    memcpy(device->name, adapter.description, sizeof(device->name));
    return DRAWSCOPE_OK;
}
