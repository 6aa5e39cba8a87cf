/* A scene that can be made large in four ways, described once for all APIs. */
#pragma once

#include "../loads/load.h"

struct size {
    uint32_t draws;    /* a frame, each of one small triangle */
    uint32_t settings; /* calls that set the placement, before each draw */
    uint32_t textures; /* which the draws read in turn */
    uint32_t side;     /* of each, in texels */
    uint32_t frames;
};

/* If the arguments are not those five numbers, it says so on standard error. */
bool size_read(int count, char **arguments, struct size *size);

/* No two settings of a frame's draw are equal, and no two frames look alike. */
struct load_placement size_place(uint32_t frame, uint32_t draw, uint32_t setting);

/* Other noise each time. */
void size_fill_noise(uint32_t *texels, uint32_t side);

/* Prints the CPU time and the peak of resident memory of this process. */
void size_report(void);
