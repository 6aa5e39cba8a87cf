// Drawscope's own counters, and GPUPerfAPI's names that it lacks. It knows no device.
#pragma once

#include <drawscope/counters.h>

// In the order of every context's catalogue. Those from CSThreadGroups on are the profiler's alone.
#define COUNTERS(X)          \
    X(GPUTime)               \
    X(GPUBusy)               \
    X(VerticesIn)            \
    X(VSVerticesIn)          \
    X(HSPatches)             \
    X(DSVerticesIn)          \
    X(GSPrimsIn)             \
    X(GSPrimsOut)            \
    X(PrimitivesSubmitted)   \
    X(PrimitivesIn)          \
    X(PrimitivesOut)         \
    X(PrimitivesRejected)    \
    X(PSInvocations)         \
    X(SamplesPassed)         \
    X(CSThreads)             \
    X(VertexReuse)           \
    X(SamplesPerPrimitive)   \
    X(CSThreadGroups)        \
    X(CPUTime)               \
    X(DriverShare)           \
    X(VertexShare)           \
    X(FragmentShare)         \
    X(TextureShare)          \
    X(FillShare)             \
    X(BlendShare)            \
    COUNTERS_OF_STAGE(X, VS) \
    COUNTERS_OF_STAGE(X, HS) \
    COUNTERS_OF_STAGE(X, DS) \
    COUNTERS_OF_STAGE(X, GS) \
    COUNTERS_OF_STAGE(X, PS) COUNTERS_OF_STAGE(X, CS) X(SimulatedThreads) X(SimulatedShare)

#define COUNTERS_OF_STAGE(X, stage) \
    X(stage##ALUInstructions)       \
    X(stage##TextureInstructions)   \
    X(stage##MemoryInstructions) X(stage##Branches) X(stage##Divergence)

enum counter_id {
#define X(name) COUNTER_##name,
    COUNTERS(X)
#undef X
    COUNTER_COUNT,
    COUNTER_FIRST_OF_PROFILER = COUNTER_CSThreadGroups,
    COUNTER_FIRST_SIMULATED = COUNTER_VSALUInstructions,
};

// `available`, `reason` and `nearest` are for a context to fill in.
extern const struct drawscope_counter counter_table[COUNTER_COUNT];

// A counter of GPUPerfAPI's that only AMD's own drivers give, or that we do not mean the same by.
struct counter_absentee {
    const char *name, *meaning, *reason, *nearest;
};

// Ends with one whose name is NULL.
extern const struct counter_absentee counter_absentees[];

// Case is ignored. NULL if there is none.
const struct counter_absentee *counter_absentee_find(const char *name);
