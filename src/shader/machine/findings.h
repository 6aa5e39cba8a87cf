// Mistakes in a shader that the interpreter sees and a GPU hides.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// The second column is the `kind` that --json prints.
#define FINDING_KINDS(X)                      \
    X(FINDING_RACE, "race")                   \
    X(FINDING_NAN, "nan")                     \
    X(FINDING_OUT_OF_BOUNDS, "out_of_bounds") \
    X(FINDING_UNINITIALIZED, "uninitialized") \
    X(FINDING_DIVERGENT_BARRIER, "divergent_barrier")

enum finding_kind {
#define X(kind, name) kind,
    FINDING_KINDS(X)
#undef X
};

enum {
    FINDING_ALL = (1 << (FINDING_DIVERGENT_BARRIER + 1)) - 1,
    FINDING_LIMIT = 64, // on those that one machine keeps
};

struct finding_place {
    uint32_t instruction; // an index into the module's
    uint32_t thread;      // in its group
    uint32_t group[3];    // as given to machine_begin
};

// There is one for each kind and instruction, and it tells of the first time.
struct finding {
    enum finding_kind kind;
    // race: the later access, and the earlier one.
    // nan: the instruction that made it. No other.
    // out_of_bounds: the indexing or the access. No other.
    // uninitialized: the read, and where its value decided a branch or an address, or left the
    //   shader.
    // divergent_barrier: a thread at the barrier, and where one stands that is not.
    struct finding_place place, other;
    bool has_other;
    // Of a nan: a thread that made it later wrote a NaN or an infinity to an output, a buffer or
    // an image, or made an integer of one. Without that it may be harmless, as is the infinity in a
    // test of a ray and a box.
    bool escapes;
    uint64_t count; // how often a thread did it
    uint64_t time;  // machine_time, in the group that `place` names
    // A sentence with no lines or threads in it. Names in it are the program's own bytes.
    char message[200];
};

const char *finding_kind_name(enum finding_kind kind);
