#include "size.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>

bool size_read(int count, char **arguments, struct size *size)
{
    uint32_t *const numbers[] = {&size->draws, &size->settings, &size->textures, &size->side,
                                 &size->frames};
    bool is_whole = count == 6;
    for (int index = 1; is_whole && index < count; index++) {
        *numbers[index - 1] = strtoul(arguments[index], NULL, 10);
        is_whole = *numbers[index - 1] > 0;
    }
    if (!is_whole)
        fprintf(stderr, "Usage: %s DRAWS SETTINGS TEXTURES SIDE FRAMES\n", arguments[0]);
    return is_whole;
}

struct load_placement size_place(uint32_t frame, uint32_t draw, uint32_t setting)
{
    struct load_placement placement = load_place(&(struct load){.pixels = 16}, draw);
    placement.x += frame * 0x1p-13f;
    placement.shade += setting;
    return placement;
}

void size_fill_noise(uint32_t *texels, uint32_t side)
{
    static uint64_t last = 1;
    uint64_t state = last;
    for (uint32_t index = 0; index < side * side; index++) {
        state = state * 6364136223846793005u + 1442695040888963407u;
        texels[index] = state >> 32;
    }
    last = state;
}

// That of getrusage is the parent's, if the parent was larger when it forked.
static long peak_kilobytes(void)
{
    char line[256];
    long peak = 0;
    FILE *status = fopen("/proc/self/status", "r");
    while (status && fgets(line, sizeof(line), status))
        if (!strncmp(line, "VmHWM:", strlen("VmHWM:")))
            peak = strtol(line + strlen("VmHWM:"), NULL, 10);
    if (status)
        fclose(status);
    return peak;
}

void size_report(void)
{
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    printf("seconds and bytes: %f %ld\n",
           usage.ru_utime.tv_sec + usage.ru_stime.tv_sec +
               (usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6,
           peak_kilobytes() * 1024);
}
