#include "d3d/adapter.h"

#include <stdio.h>

#include "base/memory.h"
#include "counters/d3d/adapter.h"

static void name_vendor(struct adapter_names *names, UINT id)
{
    static const struct {
        UINT id;
        const char *name;
    } vendors[] = {
        {0x1002, "AMD"},    {0x10de, "NVIDIA"}, {0x1414, "Microsoft"},
        {0x15ad, "VMware"}, {0x8086, "Intel"},
    };
    (void)snprintf(names->vendor, sizeof(names->vendor), "0x%04x", id);
    ARRAY_EACH(vendor, vendors)
        if (vendor->id == id)
            (void)snprintf(names->vendor, sizeof(names->vendor), "%s", vendor->name);
}

struct adapter_names adapter_names_of(ID3D11Device *device)
{
    struct adapter_names names = {0};
    struct d3d_adapter beneath = d3d_adapter_of(device);
    (void)snprintf(names.renderer, sizeof(names.renderer), "%.240s%s", beneath.renderer,
                   beneath.is_on_gl ? ", beneath Wine" : "");
    // The vendor and the version that Wine gives are those of the GPU that it poses as.
    if (beneath.is_on_gl) {
        (void)snprintf(names.vendor, sizeof(names.vendor), "Wine");
        (void)snprintf(names.version, sizeof(names.version), "Wine's Direct3D");
        return names;
    }
    IDXGIDevice *twin;
    IDXGIAdapter *adapter;
    if (FAILED(ID3D11Device_QueryInterface(device, &IID_IDXGIDevice, (void **)&twin)))
        return names;
    HRESULT result = IDXGIDevice_GetAdapter(twin, &adapter);
    IDXGIDevice_Release(twin);
    if (FAILED(result))
        return names;
    DXGI_ADAPTER_DESC description;
    if (SUCCEEDED(IDXGIAdapter_GetDesc(adapter, &description)))
        name_vendor(&names, description.VendorId);
    LARGE_INTEGER driver;
    if (SUCCEEDED(IDXGIAdapter_CheckInterfaceSupport(adapter, &IID_IDXGIDevice, &driver)))
        (void)snprintf(names.version, sizeof(names.version), "Direct3D driver %u.%u.%u.%u",
                       HIWORD(driver.HighPart), LOWORD(driver.HighPart), HIWORD(driver.LowPart),
                       LOWORD(driver.LowPart));
    IDXGIAdapter_Release(adapter);
    return names;
}
