// Waits until an immediate context has done all its work, as glFinish does.
#pragma once

#include "counters/d3d/adapter.h"

struct d3d_finisher {
    ID3D11DeviceContext *context; // no reference is held
    ID3D11Query *event;
    ID3D11Resource *source, *target; // NULL unless it sleeps
};

// It is to be closed whether or not this works.
HRESULT d3d_finisher_open(struct d3d_finisher *finisher, ID3D11Device *device,
                          ID3D11DeviceContext *context);
// A query can only be polled, which competes with a driver that draws on the CPU. After this a wait
// sleeps instead, with no deadline. It is no gain where Wine has its thread for commands, since the
// caller then spins on that.
void d3d_finisher_let_sleep(struct d3d_finisher *finisher, ID3D11Device *device);
void d3d_finisher_close(struct d3d_finisher *finisher);
// S_FALSE if the work is not done within that time.
HRESULT d3d_finisher_wait(const struct d3d_finisher *finisher, uint32_t seconds);
