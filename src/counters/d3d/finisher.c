#include "counters/d3d/finisher.h"

#include "base/clock.h"

HRESULT d3d_finisher_open(struct d3d_finisher *finisher, ID3D11Device *device,
                          ID3D11DeviceContext *context)
{
    *finisher = (struct d3d_finisher){.context = context};
    return ID3D11Device_CreateQuery(device, (&(D3D11_QUERY_DESC){D3D11_QUERY_EVENT, 0}),
                                    &finisher->event);
}

void d3d_finisher_let_sleep(struct d3d_finisher *finisher, ID3D11Device *device)
{
    D3D11_BUFFER_DESC mappable = {.ByteWidth = sizeof(uint32_t),
                                  .BindFlags = D3D11_BIND_SHADER_RESOURCE,
                                  .CPUAccessFlags = D3D11_CPU_ACCESS_READ};
    if (SUCCEEDED(
            ID3D11Device_CreateBuffer(device, &mappable, NULL, (ID3D11Buffer **)&finisher->source)))
        ID3D11Device_CreateBuffer(device, &mappable, NULL, (ID3D11Buffer **)&finisher->target);
}

void d3d_finisher_close(struct d3d_finisher *finisher)
{
    if (finisher->event)
        ID3D11Query_Release(finisher->event);
    if (finisher->source)
        ID3D11Resource_Release(finisher->source);
    if (finisher->target)
        ID3D11Resource_Release(finisher->target);
    *finisher = (struct d3d_finisher){0};
}

// A map sleeps until what was last written to its buffer has been done, and so all that came
// before.
static void sleep_through_work(const struct d3d_finisher *finisher)
{
    D3D11_MAPPED_SUBRESOURCE mapped;
    ID3D11DeviceContext_CopyResource(finisher->context, finisher->target, finisher->source);
    if (SUCCEEDED(ID3D11DeviceContext_Map(finisher->context, finisher->target, 0, D3D11_MAP_READ, 0,
                                          &mapped)))
        ID3D11DeviceContext_Unmap(finisher->context, finisher->target, 0);
}

HRESULT d3d_finisher_wait(const struct d3d_finisher *finisher, uint32_t seconds)
{
    ID3D11Asynchronous *event = (ID3D11Asynchronous *)finisher->event;
    uint64_t deadline = clock_now() + seconds * UINT64_C(1000000000);
    ID3D11DeviceContext_End(finisher->context, event);
    if (finisher->target)
        sleep_through_work(finisher);
    HRESULT result;
    while ((result = ID3D11DeviceContext_GetData(finisher->context, event, NULL, 0, 0)) ==
               S_FALSE &&
           clock_now() < deadline)
        SwitchToThread();
    return result;
}
