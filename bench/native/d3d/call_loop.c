/*
 * Frames that each have a loop of every kind of cheap Direct3D 11 call. The draws are empty, so
 * that a tool's own cost shows in full. Prints the thread's CPU time in each loop. It runs only
 * under Wine.
 */
#include <stdio.h>
#include <stdlib.h>

#include "screen.h"

enum {
    OBJECTS = 16,
    LINUX_CLOCK_GETTIME = 228,
    LINUX_THREAD_CLOCK = 3,
};

static ID3D11ShaderResourceView *textures[OBJECTS];
static ID3D11Buffer *vertices[OBJECTS], *constants[OBJECTS];
static ID3D11PixelShader *shaders[2];
static ID3DUserDefinedAnnotation *annotation;
static ID3D11DeviceContext *deferred;

/* Wine's GetThreadTimes gives the whole process's time, in steps of 10 ms, so Linux is asked. */
static int64_t thread_nanoseconds(void)
{
    int64_t time[2] = {0}, call = LINUX_CLOCK_GETTIME;
    __asm__ volatile("syscall"
                     : "+a"(call)
                     : "D"(LINUX_THREAD_CLOCK), "S"(time)
                     : "rcx", "r11", "memory");
    return time[0] * 1000000000 + time[1];
}

/* Each returns how many calls it made. */

static int set_state(int repeat)
{
    int object = repeat % OBJECTS;
    ID3D11DeviceContext_PSSetShaderResources(context, 0, 1, &textures[object]);
    ID3D11DeviceContext_IASetVertexBuffers(context, 0, 1, &vertices[object], &(UINT){16},
                                           &(UINT){0});
    ID3D11DeviceContext_VSSetConstantBuffers(context, 0, 1, &constants[object]);
    ID3D11DeviceContext_PSSetShader(context, shaders[repeat % 2], NULL, 0);
    return 4;
}

static int map(int repeat)
{
    screen_write(context, constants[repeat % OBJECTS], &repeat, sizeof repeat);
    return 2;
}

static int draw(int repeat)
{
    ID3D11DeviceContext_Draw(context, 0, repeat);
    return 1;
}

static int get_state(int repeat)
{
    (void)repeat;
    ID3D11ShaderResourceView *texture;
    ID3D11Buffer *buffer;
    ID3D11PixelShader *shader;
    ID3D11DeviceContext_PSGetShaderResources(context, 0, 1, &texture);
    ID3D11DeviceContext_VSGetConstantBuffers(context, 0, 1, &buffer);
    ID3D11DeviceContext_PSGetShader(context, &shader, NULL, NULL);
    ID3D11ShaderResourceView_Release(texture);
    ID3D11Buffer_Release(buffer);
    ID3D11PixelShader_Release(shader);
    return 6;
}

static int count_references(int repeat)
{
    ID3D11Buffer_AddRef(vertices[repeat % OBJECTS]);
    ID3D11Buffer_Release(vertices[repeat % OBJECTS]);
    return 2;
}

static int query_interface(int repeat)
{
    ID3D11Resource *resource;
    MUST(ID3D11Buffer_QueryInterface(vertices[repeat % OBJECTS], &IID_ID3D11Resource,
                                     (void **)&resource));
    ID3D11Resource_Release(resource);
    return 2;
}

static int mark(int repeat)
{
    (void)repeat;
    ID3DUserDefinedAnnotation_BeginEvent(annotation, L"shadow pass");
    ID3DUserDefinedAnnotation_EndEvent(annotation);
    return 2;
}

static int create(int repeat)
{
    (void)repeat;
    ID3D11Buffer_Release(screen_buffer(D3D11_BIND_VERTEX_BUFFER, 64));
    return 2;
}

static int map_deferred(int repeat)
{
    screen_write(deferred, constants[repeat % OBJECTS], &repeat, sizeof repeat);
    return 2;
}

static void run_frame(void)
{
    static const struct mix {
        const char *name;
        int (*run)(int repeat);
        int repeats;
    } mixes[] = {
        {"state", set_state, 1000},
        {"maps", map, 500},
        {"draws", draw, 1000},
        {"gets", get_state, 1000},
        {"references", count_references, 5000},
        {"interfaces", query_interface, 5000},
        {"markers", mark, 10000},
        {"deferred maps", map_deferred, 500},
        {"creation", create, 400},
    };
    screen_clear();
    for (const struct mix *mix = mixes; mix < mixes + ARRAYSIZE(mixes); mix++) {
        int calls = 0;
        int64_t start = thread_nanoseconds();
        for (int repeat = 0; repeat < mix->repeats; repeat++)
            calls += mix->run(repeat);
        printf("%s: nanoseconds a call: %f\n", mix->name,
               (double)(thread_nanoseconds() - start) / calls);
    }
    ID3D11CommandList *list;
    MUST(ID3D11DeviceContext_FinishCommandList(deferred, FALSE, &list));
    ID3D11CommandList_Release(list);
    screen_present();
}

int main(int count, char **arguments)
{
    if (count != 2) {
        fprintf(stderr, "Usage: %s FRAMES\n", arguments[0]);
        return 2;
    }
    screen_open(64);
    for (uint32_t index = 0; index < OBJECTS; index++) {
        textures[index] = screen_texture(1, &index);
        vertices[index] = screen_buffer(D3D11_BIND_VERTEX_BUFFER, 64);
        constants[index] = screen_buffer(D3D11_BIND_CONSTANT_BUFFER, 16);
    }
    shaders[0] = SHADER(Pixel, flat_frag);
    shaders[1] = SHADER(Pixel, chase_frag);
    ID3D11DeviceContext_VSSetShader(context, SHADER(Vertex, triangle_vert), NULL, 0);
    ID3D11DeviceContext_PSSetShader(context, shaders[0], NULL, 0);

    MUST(ID3D11Device_CreateDeferredContext(device, 0, &deferred));
    MUST(ID3D11DeviceContext_QueryInterface(context, &IID_ID3DUserDefinedAnnotation,
                                            (void **)&annotation));
    for (int frames = (int)strtol(arguments[1], NULL, 10); frames > 0; frames--)
        run_frame();
    return 0;
}
