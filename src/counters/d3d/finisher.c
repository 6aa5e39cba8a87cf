#include "counters/d3d/finisher.h"

#include "base/clock.h"

HRESULT d3d_finisher_open(struct d3d_finisher *finisher, ID3D11Device *device,
                          ID3D11DeviceContext *context)
{
    *finisher = (struct d3d_finisher){.context = context};
    return ID3D11Device_CreateQuery(device, &(D3D11_QUERY_DESC){D3D11_QUERY_EVENT, 0},
                                    &finisher->event);
}

void d3d_finisher_close(struct d3d_finisher *finisher)
{
    if (finisher->event)
        ID3D11Query_Release(finisher->event);
    *finisher = (struct d3d_finisher){0};
}

HRESULT d3d_finisher_wait(const struct d3d_finisher *finisher, uint32_t seconds)
{
    ID3D11Asynchronous *event = (ID3D11Asynchronous *)finisher->event;
    uint64_t deadline = clock_now() + seconds * UINT64_C(1000000000);
    ID3D11DeviceContext_End(finisher->context, event);
    HRESULT result;
    while ((result = ID3D11DeviceContext_GetData(finisher->context, event, NULL, 0, 0)) == S_FALSE &&
           clock_now() < deadline)
        SwitchToThread();
    return result;
}
