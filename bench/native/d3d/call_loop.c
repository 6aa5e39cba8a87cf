/*
 * Frames of many cheap Direct3D 11 calls of one kind. The draws are empty, so that a tool's own
 * cost shows in full. Prints the thread's CPU time in the loop of each frame. It runs only under
 * Wine.
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "screen.h"

enum {
    OBJECTS = 16,
    REPEATS = 2000,
    LINUX_CLOCK_GETTIME = 228,
    LINUX_THREAD_CLOCK = 3,
};

static ID3D11ShaderResourceView *textures[OBJECTS];
static ID3D11Buffer *vertices[OBJECTS], *constants[OBJECTS];
static ID3D11PixelShader *shaders[2];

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
    screen_write(constants[repeat % OBJECTS], &repeat, sizeof repeat);
    return 2;
}

static int draw(int repeat)
{
    ID3D11DeviceContext_Draw(context, 0, repeat);
    return 1;
}

int main(int count, char **arguments)
{
    const char *name = count == 3 ? arguments[1] : "";
    int (*mix)(int) = !strcmp(name, "state")   ? set_state
                      : !strcmp(name, "maps")  ? map
                      : !strcmp(name, "draws") ? draw
                                               : NULL;
    if (!mix) {
        fprintf(stderr, "Usage: %s state|maps|draws FRAMES\n", arguments[0]);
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

    for (int frames = (int)strtol(arguments[2], NULL, 10); frames > 0; frames--) {
        screen_clear();
        int calls = 0;
        int64_t start = thread_nanoseconds();
        for (int repeat = 0; repeat < REPEATS; repeat++)
            calls += mix(repeat);
        printf("nanoseconds a call: %f\n", (double)(thread_nanoseconds() - start) / calls);
        screen_present();
    }
    return 0;
}
