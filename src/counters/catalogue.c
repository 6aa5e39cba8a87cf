#include "counters/catalogue.h"

#define COUNTER(counter, its_unit, its_source, its_weight, ...) \
    [COUNTER_##counter] = {.name = #counter,                    \
                           .unit = (its_unit),                  \
                           .source = DRAWSCOPE_##its_source,    \
                           .weight = (its_weight),              \
                           .reason = "",                        \
                           .nearest = "",                       \
                           __VA_ARGS__}

// clang-format off
#define IN_SPIRV "as SPIR-V counts them, so one for a whole vector or matrix"
#define SIMULATED_STAGE(prefix, stage, threads)                                                    \
    COUNTER(prefix##ALUInstructions, "instructions", SIMULATED, "",                                \
        .description = "Arithmetic that the " stage " shader's threads executed.",                 \
        .formula = "the interpreter's count over " threads,                                        \
        .includes = "Arithmetic, logic, conversions and derivatives, " IN_SPIRV ".",               \
        .excludes = "Moves and branches. What a driver's compiler would remove is still counted.", \
        .relatives = #prefix "TextureInstructions," #prefix "MemoryInstructions,SimulatedShare"),  \
    COUNTER(prefix##TextureInstructions, "instructions", SIMULATED, "",                            \
        .description = "Reads of textures by the " stage " shader's threads.",                     \
        .formula = "the interpreter's count over " threads,                                        \
        .includes = "Samples, fetches, gathers and queries, however many texels each touches.",    \
        .excludes = "Storage images.",                                                             \
        .relatives = #prefix "ALUInstructions," #prefix "MemoryInstructions,SimulatedShare"),      \
    COUNTER(prefix##MemoryInstructions, "instructions", SIMULATED, "",                             \
        .description = "Accesses to memory by the " stage " shader's threads.",                    \
        .formula = "the interpreter's count over " threads,                                        \
        .includes = "Reads, writes and atomics of blocks, shared memory and storage images.",      \
        .excludes = "Inputs, outputs, locals, and GL's uniforms outside blocks.",                  \
        .relatives = #prefix "ALUInstructions," #prefix "TextureInstructions,SimulatedShare"),     \
    COUNTER(prefix##Branches, "branches", SIMULATED, "",                                           \
        .description = "How often a subgroup of the " stage " shader met a conditional branch.",   \
        .formula = "the interpreter's count over " threads,                                        \
        .includes = "Each test of an if, a loop or a switch. A subgroup has the device's size, "   \
                    "or 32 threads where the driver does not say.",                                \
        .excludes = "Calls, and a choice of values that compiles to no branch.",                   \
        .relatives = #prefix "Divergence,SimulatedShare"),                                         \
    COUNTER(prefix##Divergence, "%", SIMULATED, #prefix "Branches",                                \
        .description = "The share of the " stage " shader's branches at which a subgroup's "       \
                       "threads went different ways.",                                             \
        .formula = "100 * the branches that diverged / " #prefix "Branches",                       \
        .includes = "A loop's test, when some threads leave and others go on.",                    \
        .excludes = "How long the threads stay apart. A GPU may group its threads otherwise.",     \
        .relatives = #prefix "Branches,SimulatedShare")

const struct drawscope_counter counter_table[COUNTER_COUNT] = {
    COUNTER(GPUTime, "ms", MEASURED, "",
        .description = "How long the GPU took over the work.",
        .formula = "the timestamp after the work, less the one before it",
        .includes = "Every stage, waits for memory, and any time in which the GPU had nothing to "
                    "do because the rest of the work had not been sent yet.",
        .excludes = "Time in the queue before the work began. A GPU overlaps neighbouring draws, "
                    "so the times of small ones need not add up to the time of the whole.",
        .relatives = "GPUBusy,CPUTime"),
    COUNTER(GPUBusy, "%", MEASURED, "GPUTime",
        .description = "The part of the time in which the GPU had work to do.",
        .formula = "100 * busy time / elapsed time",
        .includes = "Time in which any unit was working, or waiting for memory.",
        .excludes = "How full the units were: one busy shader core counts as much as all of them.",
        .relatives = "GPUTime,CPUTime"),
    COUNTER(VerticesIn, "vertices", MEASURED, "",
        .description = "Vertices that the draws submitted.",
        .formula = "the input assembler's count of vertices",
        .includes = "Each index of an indexed draw, repeated or not, for each instance.",
        .excludes = "Restart indices, and vertices that tessellation or a geometry shader made.",
        .relatives = "VSVerticesIn,VertexReuse,PrimitivesSubmitted"),
    COUNTER(VSVerticesIn, "vertices", MEASURED, "",
        .description = "Vertices that the vertex shader ran on.",
        .formula = "vertex shader invocations",
        .includes = "A vertex that was shaded again because it had left the cache.",
        .excludes = "Repeated indices whose results were reused.",
        .relatives = "VerticesIn,VertexReuse,VertexShare"),
    COUNTER(HSPatches, "patches", MEASURED, "",
        .description = "Patches that the tessellation control (hull) shader ran on.",
        .formula = "tessellation control shader patches",
        .includes = "Patches that were then dropped for a tessellation level of zero.",
        .excludes = "The shader's separate invocations for each control point.",
        .relatives = "DSVerticesIn,PrimitivesSubmitted"),
    COUNTER(DSVerticesIn, "vertices", MEASURED, "",
        .description = "Vertices that the tessellation evaluation (domain) shader ran on.",
        .formula = "tessellation evaluation shader invocations",
        .includes = "A vertex that the driver evaluated more than once.",
        .excludes = "The patches' control points.",
        .relatives = "HSPatches,PrimitivesIn"),
    COUNTER(GSPrimsIn, "primitives", MEASURED, "",
        .description = "Primitives that the geometry shader ran on.",
        .formula = "geometry shader invocations",
        .includes = "Each invocation of an instanced geometry shader.",
        .excludes = "Draws with no geometry shader.",
        .relatives = "GSPrimsOut,PrimitivesSubmitted"),
    COUNTER(GSPrimsOut, "primitives", MEASURED, "",
        .description = "Primitives that the geometry shader emitted.",
        .formula = "geometry shader primitives emitted",
        .includes = "Each triangle or line of an emitted strip.",
        .excludes = "Strips that ended with too few vertices.",
        .relatives = "GSPrimsIn,PrimitivesIn"),
    COUNTER(PrimitivesSubmitted, "primitives", MEASURED, "",
        .description = "Points, lines, triangles and patches that the draws submitted.",
        .formula = "the input assembler's count of primitives",
        .includes = "Every instance, and each triangle of a strip or fan.",
        .excludes = "Primitives that tessellation or a geometry shader made.",
        .relatives = "VerticesIn,PrimitivesIn"),
    COUNTER(PrimitivesIn, "primitives", MEASURED, "",
        .description = "Primitives that reached the clipper.",
        .formula = "clipping input primitives",
        .includes = "What tessellation and geometry shading made, on screen or not.",
        .excludes = "Their inputs. With rasterisation discarded, a driver may count none.",
        .relatives = "PrimitivesSubmitted,PrimitivesOut,PrimitivesRejected"),
    COUNTER(PrimitivesOut, "primitives", MEASURED, "",
        .description = "Primitives that left the clipper.",
        .formula = "clipping output primitives",
        .includes = "Each piece of a primitive that clipping cut up.",
        .excludes = "Primitives wholly outside the view. Drivers differ over those that face away: "
                    "llvmpipe and lavapipe count them, and softpipe does not.",
        .relatives = "PrimitivesIn,PrimitivesRejected"),
    COUNTER(PrimitivesRejected, "primitives", DERIVED, "",
        .description = "Primitives that were clipped away or culled.",
        .formula = "max(PrimitivesIn - PrimitivesOut, 0)",
        .includes = "Primitives wholly outside the view, and those that face away if the driver "
                    "culls before it counts. softpipe does; llvmpipe and lavapipe do not.",
        .excludes = "Primitives that were only trimmed. Each extra piece of one hides a rejection.",
        .relatives = "PrimitivesIn,PrimitivesOut"),
    COUNTER(PSInvocations, "fragments", MEASURED, "",
        .description = "Times that the fragment (pixel) shader ran. llvmpipe and lavapipe 22.3 "
                       "count whole 4x4 blocks, so they report too many along edges.",
        .formula = "fragment shader invocations",
        .includes = "Fragments that were then discarded or failed a late depth test, and on some "
                    "drivers the helpers that derivatives need.",
        .excludes = "Fragments that an early depth or stencil test rejected, on most drivers.",
        .relatives = "SamplesPassed,FragmentShare"),
    COUNTER(SamplesPassed, "samples", MEASURED, "",
        .description = "Samples that passed the depth and stencil tests.",
        .formula = "a precise occlusion query",
        .includes = "Each covered sample of a multisampled pixel, and those drawn over later.",
        .excludes = "Samples that were scissored or discarded, and clears.",
        .relatives = "PSInvocations,SamplesPerPrimitive,FillShare"),
    COUNTER(CSThreads, "threads", MEASURED, "",
        .description = "Times that the compute shader ran.",
        .formula = "compute shader invocations",
        .includes = "Threads that returned at once, and those of indirect dispatches.",
        .excludes = "Idle lanes of a workgroup that does not fill the hardware's width.",
        .relatives = "CSThreadGroups"),
    COUNTER(VertexReuse, "ratio", DERIVED, "VSVerticesIn",
        .description = "How many submitted vertices each run of the vertex shader served. 1 means "
                       "no reuse, and a well-ordered grid nears 6.",
        .formula = "VerticesIn / VSVerticesIn",
        .includes = "Reuse through repeated indices.",
        .excludes = "Sharing within a strip or fan, which submits each vertex once.",
        .relatives = "VerticesIn,VSVerticesIn"),
    COUNTER(SamplesPerPrimitive, "ratio", DERIVED, "PrimitivesIn",
        .description = "How many samples passed for each primitive. A few or less means that the "
                       "geometry is finer than the image, or mostly unseen.",
        .formula = "SamplesPassed / PrimitivesIn",
        .includes = "Primitives that were rejected or hidden, which lower it.",
        .excludes = "Samples that failed the depth or stencil test.",
        .relatives = "SamplesPassed,PrimitivesIn"),
    COUNTER(CSThreadGroups, "groups", DERIVED, "",
        .description = "Workgroups that the dispatches launched.",
        .formula = "x * y * z, from each dispatch's arguments",
        .includes = "Groups whose threads all returned at once.",
        .excludes = "Dispatches that the driver makes for its own ends.",
        .relatives = "CSThreads"),
    COUNTER(CPUTime, "ms", MEASURED, "",
        .description = "How long the program spent in the graphics API for this action, as "
                       "captured.",
        .formula = "the time in the call, plus that in the calls since the previous action",
        .includes = "State changes, uploads, and waits within those calls.",
        .excludes = "The program's own code between calls, and the driver's other threads.",
        .relatives = "GPUTime,DriverShare"),
    COUNTER(DriverShare, "%", DERIVED, "GPUTime",
        .description = "The share of a draw's time that it would cost with nothing to draw. It and "
                       "the next four add up to 100.",
        .formula = "100 * the time of one primitive with an empty scissor / GPUTime",
        .includes = "Checking and setting state, and starting the draw.",
        .excludes = "The fixed cost of a draw that cannot be cut short, such as an indirect one, a "
                    "multi-draw or a display list. That is in VertexShare.",
        .relatives = "VertexShare,FragmentShare,TextureShare,FillShare,CPUTime"),
    COUNTER(VertexShare, "%", DERIVED, "GPUTime",
        .description = "The share of a draw's time that goes on geometry.",
        .formula = "100 * the time with an empty scissor / GPUTime - DriverShare",
        .includes = "Fetching vertices, the vertex, tessellation and geometry shaders, and clipping.",
        .excludes = "Setting primitives up to be rasterised, which is in FillShare.",
        .relatives = "DriverShare,FragmentShare,TextureShare,FillShare,VSVerticesIn"),
    COUNTER(FragmentShare, "%", DERIVED, "GPUTime",
        .description = "The share of a draw's time that goes on the fragment shader's "
                       "instructions.",
        .formula = "100 - DriverShare - VertexShare - TextureShare - FillShare",
        .includes = "Arithmetic, branches, and issuing fetches that hit the cache.",
        .excludes = "Filtering and waiting for texels, which are in TextureShare.",
        .relatives = "DriverShare,VertexShare,TextureShare,FillShare,PSInvocations"),
    COUNTER(TextureShare, "%", DERIVED, "GPUTime",
        .description = "The share of a draw's time that goes on getting texels.",
        .formula = "100 * the time saved by textures of one white, unfiltered texel / GPUTime",
        .includes = "Cache misses, waits for memory, decompression and filtering; and any work that "
                    "the shader skips when its texels are white.",
        .excludes = "Issuing the fetches. Integer, buffer and multisample textures, and those that "
                    "another stage reads, which all stay as they are.",
        .relatives = "DriverShare,VertexShare,FragmentShare,FillShare"),
    COUNTER(FillShare, "%", DERIVED, "GPUTime",
        .description = "The share of a draw's time that goes on covering pixels, whatever the "
                       "shader.",
        .formula = "100 * (the time with a plain fragment shader - the same with an empty scissor) "
                   "/ GPUTime",
        .includes = "Rasterising, the depth and stencil tests, blending and writing. A plain shader "
                    "discards nothing, so it may fill more than the real one.",
        .excludes = "The fragment shader and its textures.",
        .relatives = "BlendShare,DriverShare,VertexShare,FragmentShare,TextureShare,SamplesPassed"),
    COUNTER(BlendShare, "%", DERIVED, "GPUTime",
        .description = "The share of a draw's time that goes on blending. It is a part of FillShare.",
        .formula = "100 * the time that no blending saves with a plain fragment shader / GPUTime",
        .includes = "Reading the target back, and mixing.",
        .excludes = "Writing the result.",
        .relatives = "FillShare,SamplesPassed"),
    SIMULATED_STAGE(VS, "vertex", "the distinct vertices of each instance"),
    SIMULATED_STAGE(HS, "tessellation control", "the output vertices of each patch"),
    SIMULATED_STAGE(DS, "tessellation evaluation", "the distinct points of each patch"),
    SIMULATED_STAGE(GS, "geometry", "the invocations of each primitive"),
    SIMULATED_STAGE(PS, "fragment", "the fragments that culling, clipping and the scissor leave, with "
                                    "no helpers and no depth or stencil test"),
    SIMULATED_STAGE(CS, "compute", "the threads of each workgroup"),
    COUNTER(SimulatedThreads, "threads", SIMULATED, "",
        .description = "Threads that the simulated counters stand for.",
        .formula = "the threads that were run, times how many each stands for",
        .includes = "The stages that have a counter in the profile, or all if none has.",
        .excludes = "The fixed functions, ARB programs, and a fragment's helpers.",
        .relatives = "SimulatedShare,VSVerticesIn,PSInvocations,CSThreads"),
    COUNTER(SimulatedShare, "%", SIMULATED, "SimulatedThreads",
        .description = "The share of the threads that the interpreter ran. Below 100, the simulated "
                       "counters are estimates from a sample.",
        .formula = "100 * the threads that were run / SimulatedThreads",
        .includes = "A sample is spread evenly over an action, and is the same in every profile.",
        .excludes = "The fixed functions, ARB programs, and a fragment's helpers.",
        .relatives = "SimulatedThreads"),
};
// clang-format on
