#include "pattern.h"

#include "require.h"

#include <stdalign.h>

const unsigned char *pattern_bytes(unsigned seed)
{
    static _Thread_local alignas(8) unsigned char bytes[PATTERN_BYTES];
    unsigned short state[3] = {seed * 40503u, seed, 0x5eed};
    for (int i = 0; i < PATTERN_BYTES; i++)
        bytes[i] = nrand48(state) >> 16;
    return bytes;
}

const float *pattern_floats(unsigned seed, float lowest, float highest)
{
    static _Thread_local float floats[PATTERN_BYTES / sizeof(float)];
    unsigned short state[3] = {seed * 40503u, seed, 0x5eed};
    for (int i = 0; i < COUNT(floats); i++)
        floats[i] = lowest + (highest - lowest) * erand48(state);
    return floats;
}
