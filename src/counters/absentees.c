// The names of GPUPerfAPI's that our catalogue lacks: all of version 2.20's for GL and Direct3D 11,
// and at the end some older ones that engines still ask for.
#include <stddef.h>
#include <strings.h>

#include "counters/catalogue.h"

#define UNIT "It is worked out from registers in AMD's GPUs, by formulas for AMD's own drivers."
#define CORES "It needs the shader cores' own counters by stage, which no portable query reads."
#define CLIPPER "Portable queries count what enters and leaves the clipper, and not why it went."
#define TESTS "Portable queries count only the samples that pass every test, early or late."
#define NO_QUERY "No portable query counts it."

#define PART "The part of GPUTime in which "

// clang-format off
#define STAGE(prefix, stage, nearest)                                                              \
    {#prefix "Busy", PART "the shader cores had " stage " work.", CORES, nearest},                 \
    {#prefix "Time", "Milliseconds in which the shader cores had " stage " work.", CORES, nearest},\
    {#prefix "VALUBusy", PART "vector arithmetic was running for the " stage " shader.", CORES,    \
     nearest},                                                                                     \
    {#prefix "SALUBusy", PART "scalar arithmetic was running for the " stage " shader.", CORES,    \
     nearest}
#define GRAPHICS_STAGE(prefix, stage, nearest)                                                     \
    STAGE(prefix, stage, nearest),                                                                 \
    {#prefix "VALUInstCount", "Vector instructions in a mean run of the " stage " shader.", CORES, \
     #prefix "ALUInstructions"},                                                                   \
    {#prefix "SALUInstCount", "Scalar instructions in a mean run of the " stage " shader.", CORES, \
     #prefix "ALUInstructions"}
#define COMPUTE_INSTRUCTIONS(name, kind, nearest) \
    {name, "How many " kind " a mean compute thread ran.", CORES, "CS" #nearest "Instructions"}
#define TESTED(name, outcome, when) \
    {name, "Samples that " outcome " " when " the fragment shader.", TESTS, "SamplesPassed"}

const struct counter_absentee counter_absentees[] = {
    {"TexUnitBusy", PART "the texture unit was active, for all stages together, its waits for "
     "memory included.", UNIT, "TextureShare"},
    {"TexTriFilteringPct", "The share of pixels that were filtered between two mipmap levels.",
     UNIT, "TextureShare"},
    {"TexVolFilteringPct", "The share of pixels that were filtered in three dimensions.", UNIT,
     "TextureShare"},
    {"TexAveAnisotropy", "The mean degree of anisotropic filtering, from 1 to 16.", UNIT,
     "TextureShare"},

    GRAPHICS_STAGE(VS, "vertex", "VertexShare"),
    GRAPHICS_STAGE(HS, "tessellation control", "VertexShare"),
    GRAPHICS_STAGE(DS, "tessellation evaluation", "VertexShare"),
    GRAPHICS_STAGE(GS, "geometry", "VertexShare"),
    GRAPHICS_STAGE(PS, "fragment", "FragmentShare"),
    STAGE(CS, "compute", "GPUTime"),

    {"TessellatorBusy", PART "the tessellator was working.", UNIT, "DSVerticesIn"},
    {"GSVerticesOut", "Vertices that the geometry shader emitted.", NO_QUERY, "GSPrimsOut"},
    {"PrimitiveAssemblyBusy", PART "primitives were being clipped and culled.", UNIT,
     "SamplesPerPrimitive"},
    {"CulledPrims", "Primitives that were dropped for their facing, for having no area, or by the "
     "scissor.", CLIPPER, "PrimitivesRejected"},
    {"ClippedPrims", "Primitives that had to be cut against the view or a user's clip plane.",
     CLIPPER, "PrimitivesRejected"},
    {"PAStalledOnRasterizer", PART "primitives were waiting for the rasteriser, a sign that pixels "
     "set the pace.", UNIT, "FillShare"},
    {"PSPixelsOut", "Pixels that the fragment shader sent on, once for each colour target, and "
     "without those that it discarded.", NO_QUERY, "PSInvocations"},
    {"PSExportStalls", "The part of the busy time in which the fragment shader's results were "
     "waiting for the late depth test or the colour buffer.", UNIT, "FillShare"},

    {"DepthStencilTestBusy", "The part of the busy time that went on depth and stencil tests.",
     UNIT, "FillShare"},
    {"HiZTilesAccepted", "The share of tiles that the coarse depth test let through.", TESTS,
     "SamplesPassed"},
    {"PreZTilesDetailCulled", "The share of tiles that were dropped because their primitive "
     "covered nothing in them.", TESTS, "SamplesPerPrimitive"},
    {"HiZQuadsCulled", "The share of 2x2 quads that went no further than the coarse depth test.",
     TESTS, "SamplesPassed"},
    {"PreZQuadsCulled", "The share of 2x2 quads that the fine, early depth tests dropped.", TESTS,
     "SamplesPassed"},
    {"PostZQuads", "The share of 2x2 quads that were shaded, and might be tested afterwards.",
     TESTS, "PSInvocations"},
    TESTED("PreZSamplesPassing", "passed their tests", "before"),
    TESTED("PreZSamplesFailingS", "failed the stencil test", "before"),
    TESTED("PreZSamplesFailingZ", "failed the depth test", "before"),
    TESTED("PostZSamplesPassing", "passed their tests", "after"),
    TESTED("PostZSamplesFailingS", "failed the stencil test", "after"),
    TESTED("PostZSamplesFailingZ", "failed the depth test", "after"),
    {"ZUnitStalled", PART "the depth unit was waiting for the colour unit.", UNIT, "FillShare"},
    {"CBMemRead", "Bytes that were read from colour targets.", UNIT, "FillShare"},
    {"CBMemWritten", "Bytes that were written to colour targets.", UNIT, "SamplesPassed"},
    {"CBSlowPixelPct", "The share of pixels that were written in a format that takes two or four "
     "times as long.", UNIT, "FillShare"},

    {"CSWavefronts", "Groups of 64 compute threads that ran in step.", CORES, "CSThreads"},
    {"CSVALUUtilization", "The share of a wavefront's lanes that were active, which diverging "
     "branches lower.", CORES, "CSThreads"},
    COMPUTE_INSTRUCTIONS("CSVALUInsts", "vector instructions", ALU),
    COMPUTE_INSTRUCTIONS("CSSALUInsts", "scalar instructions", ALU),
    COMPUTE_INSTRUCTIONS("CSVFetchInsts", "vector reads of video memory", Memory),
    COMPUTE_INSTRUCTIONS("CSSFetchInsts", "scalar reads of video memory", Memory),
    COMPUTE_INSTRUCTIONS("CSVWriteInsts", "vector writes to video memory", Memory),
    COMPUTE_INSTRUCTIONS("CSFlatVMemInsts", "flat-addressed accesses to video memory", Memory),
    COMPUTE_INSTRUCTIONS("CSGDSInsts", "accesses to the global data share", Memory),
    COMPUTE_INSTRUCTIONS("CSLDSInsts", "accesses to shared memory", Memory),
    COMPUTE_INSTRUCTIONS("CSFlatLDSInsts", "flat-addressed accesses to shared memory", Memory),
    {"CSMemUnitBusy", PART "the memory unit was active for compute work, stalls included.", UNIT,
     "GPUTime"},
    {"CSMemUnitStalled", PART "the memory unit was stalled on compute work.", UNIT, "GPUTime"},
    {"CSWriteUnitStalled", PART "compute work's writes were stalled.", UNIT, "GPUTime"},
    {"CSALUStalledByLDS", PART "arithmetic was waiting for shared memory.", UNIT, "GPUTime"},
    {"CSLDSBankConflict", PART "threads were queuing for one bank of shared memory.", UNIT,
     "GPUTime"},
    {"CSFetchSize", "Kilobytes that compute work read from video memory.", UNIT, "GPUTime"},
    {"CSWriteSize", "Kilobytes that compute work wrote to video memory.", UNIT, "GPUTime"},
    {"CSCacheHit", "The share of compute work's accesses that the data cache served.", UNIT,
     "GPUTime"},

    {"PSTexBusy", PART "the fragment shader's texture instructions were being processed.",
     CORES, "FragmentShare"},
    {"VSTexBusy", PART "the vertex shader's texture instructions were being processed.",
     CORES, "VertexShare"},
    {"PSALUBusy", PART "the fragment shader's arithmetic was being processed.", CORES,
     "FragmentShare"},
    {"VSALUBusy", PART "the vertex shader's arithmetic was being processed.", CORES, "VertexShare"},
    {"TexCacheStalled", PART "the texture cache was waiting for memory.", UNIT, "TextureShare"},
    {NULL, NULL, NULL, NULL},
};
// clang-format on

const struct counter_absentee *counter_absentee_find(const char *name)
{
    for (const struct counter_absentee *absentee = counter_absentees; absentee->name; absentee++) {
        if (!strcasecmp(absentee->name, name))
            return absentee;
    }
    return NULL;
}
