#pragma once

/* What collatz.comp writes, for both programs to print alike. */

#include <stdint.h>
#include <stdio.h>

enum {
    GROUPS = 2,
    GROUP_SIZE = 8,
    JOURNEYS = GROUPS * GROUP_SIZE
};

struct journey {
    uint32_t start, steps, peak;
    float rise;
};

#define RESULT_SIZE (JOURNEYS * sizeof(struct journey))

static inline void journey_print_all(const struct journey *journeys)
{
    puts("start steps  peak     rise");
    for (const struct journey *each = journeys; each < journeys + JOURNEYS; each++)
        printf("%5u %5u %5u %8.4f\n", each->start, each->steps, each->peak, each->rise);
}
