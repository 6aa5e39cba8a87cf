#pragma once

/*
 * With ODD_CLOCK set, the device calls itself a GPU, whose clock ticks every 2 ns, and is
 * about to wrap. A draw takes 500 ticks for each of its vertices, and nothing else takes any.
 */

#include "next.h"

void clock_note_draw(uint32_t vertices);
