/*
 * The twin of ../../computer.c. Usage: computer.exe d3d11 STEPS [MODE]
 * The mode `events` waits for each step by a query, and reads nothing.
 */

#include "scene.h"

#include <string.h>

#ifdef WITH_HEADER
#include <drawscope/capture.h>
#endif

enum {
    PARTICLES = 4,
    SIDE = 4,
    WORLD_WORDS = 8 + PARTICLES * 6
};

static void *world, *copy;

static void set_up(void)
{
    static const float zeros[SIDE * SIDE * 4], rules[12] = {0.5f, [8] = 2, [9] = -1};
    world = make_name(make_structures(1, 4 * WORLD_WORDS, zeros), "world");
    D3D11_BUFFER_DESC staging = {
        4 * WORLD_WORDS, D3D11_USAGE_STAGING, .CPUAccessFlags = D3D11_CPU_ACCESS_READ,
        .MiscFlags = D3D11_RESOURCE_MISC_BUFFER_STRUCTURED, .StructureByteStride = 8};
    copy = make_name(make_described_buffer(staging, NULL), "copy");
    make_name(make_buffer(D3D11_BIND_VERTEX_BUFFER, 8, (uint32_t[]){7, UINT32_MAX}), "unused");

    D3D11_TEXTURE2D_DESC trail = {SIDE, SIDE, .Format = DXGI_FORMAT_R32G32B32A32_FLOAT,
                                  .BindFlags = D3D11_BIND_UNORDERED_ACCESS};
    ID3D11UnorderedAccessView *outputs[] = {
        make_name(make_unordered_view(world), "world view"),
        make_unordered_view(make_name(make_structures(PARTICLES, 4, zeros), "sums")),
        make_unordered_view(make_name(make_texture(trail, zeros, 16 * SIDE), "trail")),
    };
    ID3D11Buffer *constants = make_buffer(D3D11_BIND_CONSTANT_BUFFER, sizeof rules, rules);
    make_name(constants, "rules");
    ID3D11DeviceContext_CSSetShader(context, make_compute_shader(SHADER(world_compute)), NULL, 0);
    ID3D11DeviceContext_CSSetConstantBuffers(context, 0, 1, &constants);
    ID3D11DeviceContext_CSSetUnorderedAccessViews(context, 0, COUNT(outputs), outputs, NULL);
}

static void print_world(void)
{
    ID3D11DeviceContext_CopyResource(context, copy, world);
    D3D11_MAPPED_SUBRESOURCE mapped;
    CHECK(ID3D11DeviceContext_Map(context, copy, 0, D3D11_MAP_READ, 0, &mapped));
    for (int i = 0; i < WORLD_WORDS; i++)
        printf("%u%c", ((const uint32_t *)mapped.pData)[i], i + 1 < WORLD_WORDS ? ' ' : '\n');
    fflush(stdout);
    ID3D11DeviceContext_Unmap(context, copy, 0);
}

static void step(int number, const char *mode)
{
#ifdef WITH_HEADER
    bool asks = number >= 3 && strcmp(mode, "never-ask") != 0;
    if (asks)
        fprintf(stderr, "step %d is recorded: %d\n", number, drawscope_capture_begin());
#else
    (void)number;
#endif
    ID3D11DeviceContext_Dispatch(context, 1, 1, 1);
    if (strcmp(mode, "events") == 0)
        stage_wait();
    else if (strcmp(mode, "never-wait") != 0)
        print_world();
#ifdef WITH_HEADER
    if (asks)
        drawscope_capture_end();
#endif
}

int main(int count, char **arguments)
{
    REQUIRE(count >= 3);
    const char *mode = count > 3 ? arguments[3] : "";
    stage_open_windowless();
    set_up();
    for (int number = 1; number <= strtol(arguments[2], NULL, 10); number++)
        step(number, mode);

    if (strcmp(mode, "_exit") == 0)
        TerminateProcess(GetCurrentProcess(), 0);
    if (strcmp(mode, "crash") == 0)
        stage_crash();
    return 0;
}
