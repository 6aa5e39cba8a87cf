// A fixed-width bitmap font of printable ASCII.
#pragma once

#include <stdbool.h>

enum {
    FONT_WIDTH = 5,
    FONT_ADVANCE = FONT_WIDTH + 1,
    FONT_ASCENT = 7, // the rows above the baseline
    FONT_HEIGHT = 9,
};

// Any other character looks like a question mark.
bool font_has_ink(char character, int x, int y);
