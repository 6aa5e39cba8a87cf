// libvkd3d-shader 1.2 keeps no lines, gives registers shapes that suit Vulkan's interfaces, and
// gets some instructions wrong. So it is given a *plain* shader, which means the same as the
// program's:
//
// - a mark, which is a `sync` that waits for nothing, stands before each instruction;
// - inputs and outputs are indexable temporaries, whose numbers say which;
// - raw and structured t# are unordered views, since only those become storage blocks;
// - what it would get wrong is spelt out in other instructions.
//
// restore.c then undoes the first three in the SPIR-V.
#pragma once

#include "shader/source/compiler/direct3d/direct3d.h"

enum {
    PLAIN_REGISTER_LIMIT = 32,
    PLAIN_READ_VIEWS = 64, // u# from here on are t#
    // x# from here on stand for registers: 32 for each `dxbc_side`, of which a file that has no
    // element for each vertex takes only the first.
    PLAIN_FILES = 1 << 24,
    PLAIN_PHASE_TEMPS = 1 << 12, // each phase of a hull shader has so many x# of its own
};

#define PLAIN_NO_INSTRUCTION UINT32_MAX

struct plain_mark {
    uint32_t ordinal; // among the instructions that run, or PLAIN_NO_INSTRUCTION for our own
    uint32_t opcode, controls;
    int32_t offsets[3];
    struct dxbc_operand input; // that is interpolated anew
};

struct plain_file {
    uint32_t registers; // a bit for each
    uint32_t vertices;  // 0 unless it has an element for each
    bool is_indexed;
};

// A zeroed one is empty.
struct plain {
    struct bytes container;
    VECTOR(struct plain_mark) marks;
    struct plain_file files[3]; // by `dxbc_side`
    uint32_t instruction_count;
    uint64_t coherent_views;
};

bool plain_make(struct job *job, struct plain *plain);
// Makes the job's module and ports from what libvkd3d-shader made of the plain shader.
bool restore_module(struct job *job, const struct plain *plain, const struct spirv *module);
