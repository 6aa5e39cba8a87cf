/*
 * A program that holds much and changes little. Usage: holdings.exe ring|textures MEBIBYTES FRAMES
 * After each frame it prints the CPU time that the frame took, and its peak memory so far.
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "screen.h"

#include <psapi.h>

enum {
    MAPS = 10000,
    WRITTEN = 96,
    TEXTURE_SIDE = 512, /* which makes a mebibyte */
};

static double cpu_seconds(void)
{
    FILETIME made, ended, kernel, user;
    GetProcessTimes(GetCurrentProcess(), &made, &ended, &kernel, &user);
    return ((double)kernel.dwLowDateTime + user.dwLowDateTime) / 1e7;
}

static void fill_ring(ID3D11Resource *ring, int frame)
{
    for (int i = 0; i < MAPS; i++) {
        D3D11_MAPPED_SUBRESOURCE mapped;
        D3D11_MAP how = i ? D3D11_MAP_WRITE_NO_OVERWRITE : D3D11_MAP_WRITE_DISCARD;
        MUST(ID3D11DeviceContext_Map(context, ring, 0, how, 0, &mapped));
        memset((char *)mapped.pData + (size_t)i * WRITTEN, i + frame, WRITTEN);
        ID3D11DeviceContext_Unmap(context, ring, 0);
    }
}

/* Uploads that waited in Wine's queue would make a peak that hid the capture's. */
static void add_texture(const uint32_t *texels)
{
    ID3D11Asynchronous *done;
    D3D11_QUERY_DESC event = {.Query = D3D11_QUERY_EVENT};
    screen_texture(TEXTURE_SIDE, texels);
    MUST(ID3D11Device_CreateQuery(device, &event, (ID3D11Query **)&done));
    ID3D11DeviceContext_End(context, done);
    while (ID3D11DeviceContext_GetData(context, done, NULL, 0, 0) == S_FALSE)
        Sleep(1);
    ID3D11Asynchronous_Release(done);
}

int main(int count, char **arguments)
{
    static uint32_t texels[TEXTURE_SIDE * TEXTURE_SIDE];
    if (count != 4)
        return 2;
    UINT mebibytes = strtoul(arguments[2], NULL, 10);
    ID3D11Buffer *ring = NULL;
    screen_open(64);
    if (!strcmp(arguments[1], "ring")) {
        D3D11_BUFFER_DESC description = {mebibytes << 20, D3D11_USAGE_DYNAMIC,
                                         D3D11_BIND_VERTEX_BUFFER,
                                         .CPUAccessFlags = D3D11_CPU_ACCESS_WRITE};
        MUST(ID3D11Device_CreateBuffer(device, &description, NULL, &ring));
    }
    for (texels[0] = 0; !ring && texels[0] < mebibytes; texels[0]++)
        add_texture(texels);
    for (int frame = 1; frame <= strtol(arguments[3], NULL, 10); frame++) {
        double start = cpu_seconds();
        screen_clear();
        if (ring)
            fill_ring((ID3D11Resource *)ring, frame);
        screen_present();
        PROCESS_MEMORY_COUNTERS memory;
        GetProcessMemoryInfo(GetCurrentProcess(), &memory, sizeof memory);
        printf("frame %d: %f %llu\n", frame, cpu_seconds() - start,
               (unsigned long long)memory.PeakWorkingSetSize);
    }
    /* An orderly exit under Wine sometimes crashes, as its threads are ended inside the driver. */
    fflush(stdout);
    TerminateProcess(GetCurrentProcess(), 0);
}
