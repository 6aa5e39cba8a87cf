#include "replay/d3d/devices.h"

#include <stdio.h>

#include "counters/d3d/finisher.h"
#include "d3d/adapter.h"
#include "d3d/transfer.h"
#include "replay/d3d/profile/measure.h"

// Of the first device that was made.
static struct replay_device description;

static void describe(ID3D11Device *device)
{
    if (*description.renderer)
        return;
    struct adapter_names names = adapter_names_of(device);
    (void)snprintf(description.vendor, sizeof(description.vendor), "%s", names.vendor);
    (void)snprintf(description.renderer, sizeof(description.renderer), "%s", names.renderer);
    (void)snprintf(description.version, sizeof(description.version), "%s", names.version);
    (void)snprintf(description.timing, sizeof(description.timing), "%s", measure_timing(device));
}

static HRESULT create(const D3D_FEATURE_LEVEL *levels, UINT count, UINT flags,
                      ID3D11Device **device)
{
    HRESULT result = D3D11CreateDevice(NULL, D3D_DRIVER_TYPE_HARDWARE, NULL, flags, levels, count,
                                       D3D11_SDK_VERSION, device, NULL, NULL);
    if (SUCCEEDED(result))
        describe(*device);
    return result;
}

bool devices_create(const char *api, ID3D11Device **device, struct error *error)
{
    static const D3D_FEATURE_LEVEL levels[] = {D3D_FEATURE_LEVEL_11_0, D3D_FEATURE_LEVEL_10_1,
                                               D3D_FEATURE_LEVEL_10_0};
    UINT skipped = !strcmp(api, "d3d10");
    HRESULT result = create(levels + skipped, ARRAY_COUNT(levels) - skipped, 0, device);
    return SUCCEEDED(result) ||
           FAIL(error, ERROR_NO_DRIVER,
                "Direct3D has no device of feature level 10_0 or higher (0x%08x). Under Wine it "
                "needs OpenGL 3.3: see `drawscope doctor`.",
                (UINT)result);
}

bool devices_probe(const char *api, struct replay_device *described, struct error *error)
{
    ID3D11Device *device = NULL;
    if (!*description.renderer && !devices_create(api, &device, error))
        return false;
    RELEASE(device);
    *described = description;
    return true;
}

bool devices_make(struct replay *replay, struct object *device)
{
    struct object_device *own = &device->own;
    // Our own shaders need 10_0, and all that the levels below it do is the same there.
    D3D_FEATURE_LEVEL level = MAXIMUM(own->level, D3D_FEATURE_LEVEL_10_0);
    // The first device starts the GL driver, and Wine crashes if it has none. No step is to blame.
    uint64_t steps = replay->progress->steps;
    replay->progress->steps = *description.renderer ? steps : 0;
    HRESULT result = create(&level, 1, own->flags & D3D11_CREATE_DEVICE_BGRA_SUPPORT,
                            (ID3D11Device **)&device->made);
    replay->progress->steps = steps;
    if (FAILED(result))
        return FAIL(replay->error, ERROR_NO_DRIVER,
                    "The capture needs a Direct3D device of feature level %u_%u, which this driver "
                    "cannot make (0x%08x). See `drawscope doctor`.",
                    (UINT)level >> 12, (UINT)level >> 8 & 15, (UINT)result);
    ID3D11Device *made = device->made;
    ID3D11Device_GetImmediateContext(made, &own->context);
    D3D11_FEATURE_DATA_D3D11_OPTIONS options;
    own->updates_some_constants =
        SUCCEEDED(ID3D11DeviceContext_QueryInterface(own->context, &IID_ID3D11DeviceContext1,
                                                     (void **)&own->later_context)) &&
        SUCCEEDED(ID3D11Device_CheckFeatureSupport(made, D3D11_FEATURE_D3D11_OPTIONS, &options,
                                                   sizeof(options))) &&
        options.ConstantBufferPartialUpdate;
    own->transfer = transfer_create(own->context);
    own->finisher = memory_allocate(sizeof(*own->finisher));
    result = d3d_finisher_open(own->finisher, made, own->context);
    if (SUCCEEDED(result))
        d3d_finisher_let_sleep(own->finisher, made);
    return replay_check(replay, result, "making a query");
}

void devices_unmake(struct object *device)
{
    struct object_device *own = &device->own;
    if (own->finisher)
        d3d_finisher_close(own->finisher);
    free(own->finisher);
    transfer_destroy(own->transfer);
    RELEASE(own->later_context);
    RELEASE(own->context);
    *own = (struct object_device){.level = own->level, .flags = own->flags};
}
