// What a running program and `drawscope run` share besides captures. It lies in `struct channel`,
// so the tool trusts none of it.
#pragma once

#include <stdatomic.h>
#include <stdint.h>

enum {
    BOARD_COUNTER_LIMIT = 16,
    BOARD_NAME_SIZE = 64,
    BOARD_PREVIEW_SIDE = 512, // the most pixels either way
};

struct board {
    _Atomic uint32_t is_live; // under `run`
};
