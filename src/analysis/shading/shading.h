// Runs a captured event's shaders in the interpreter, with the inputs that the driver had.
//
//   run = shading_open(shading, event, stage, &settings, &error);
//   shading_choose(run, &subject, &thread, &error);      or   shading_sweep(run, ...), and
//   machine_run(shading_machine(run), ...);                   shading_next and machine_run in turn
//   shading_compare(run, &comparison, &error);
//
// The worker's edits hold, and must not change while a run is open. Buffers and textures are
// fetched from the worker when a thread first reads them, as they were just before the event.
#pragma once

#include "base/text.h"
#include "replay/worker.h"
#include "shader/machine/machine.h"
#include "shader/source/translation.h"

// What the runs of one open capture share: the compiler, and what it has compiled. It is for one
// thread at a time, and the worker must outlive it. Making one costs nothing.
struct shading *shading_create(struct worker *worker);
void shading_destroy(struct shading *shading);

// A bit for each `edit_stage` for which the event has a shader. It fails if the event is no draw
// or dispatch.
bool shading_stages(struct shading *shading, uint64_t event, uint32_t *stages, struct error *error);

// Zero is the default of each.
struct shading_settings {
    uint64_t step_limit; // as in `struct machine_options`
    uint32_t checks;     // likewise
    bool is_reversible;  // of the group that `shading_choose` begins
    // Of Direct3D's bytecode: its HLSL runs in its place, if the capture has that and it compiles.
    bool prefers_source;
    // The user's own, which runs or is an error. Only its files and any entry point count, and only
    // during `shading_open`.
    const struct translation_hlsl *hlsl;
};

// One stage of one event. ERROR_NO_SHADER if the stage is absent or fixed.
struct shading_run *shading_open(struct shading *shading, uint64_t event, enum edit_stage stage,
                                 const struct shading_settings *settings, struct error *error);
void shading_close(struct shading_run *run);

// What a run's module was made from. It is zeroed for GLSL and SPIR-V.
struct shading_provenance {
    bool is_bytecode;   // the driver ran Direct3D's bytecode
    bool has_source;    // whose HLSL is known
    bool is_recompiled; // and the module is made from that
    char setback[400];  // why it is not, though that was preferred; or ""
};

const struct shading_provenance *shading_provenance(const struct shading_run *run);
const struct module *shading_module(const struct shading_run *run);
// `shading_choose` and `shading_sweep` each put a new one in the place of the last.
struct machine *shading_machine(const struct shading_run *run);

// -- One group --

enum {
    SHADING_ANY = -1
};

// One invocation of a shader. Each stage reads the members that name it.
struct shading_subject {
    // All but compute. SHADING_ANY is the first, or for a fragment whichever covers the pixel.
    int64_t instance;
    // Of a fragment or a geometry shader, or the patch of a tessellation shader. It counts in its
    // instance, as gl_PrimitiveID does. SHADING_ANY is the first, or the fragment that won.
    int64_t primitive;
    // Vertex: its place in the instance, which is its row in `mesh`. Evaluation: its place among
    // the points that the patch is divided at. Control and geometry: gl_InvocationID.
    uint64_t vertex;
    uint32_t x, y, layer;         // fragment: from the top left of the target as it is shown
    int32_t sample;               // fragment: from 0; SHADING_ANY is the first that is covered
    uint32_t group[3], thread[3]; // compute: gl_WorkGroupID and gl_LocalInvocationID
};

#define SHADING_SUBJECT(...) \
    ((struct shading_subject){SHADING_ANY, SHADING_ANY, .sample = SHADING_ANY, __VA_ARGS__})

// Begins the group that holds the subject, on memory as it was before the event, and gives the
// subject's thread. The group is a fragment's quad, a patch, a primitive's invocations, a
// workgroup, or up to 32 vertices. Fails with ERROR_OUT_OF_RANGE and the valid range, or with
// ERROR_NOT_COVERED and the draws that do cover the pixel.
bool shading_choose(struct shading_run *run, const struct shading_subject *subject,
                    uint32_t *thread, struct error *error);
// What a thread of the present group stands for, with no SHADING_ANY but a fragment's sample.
struct shading_subject shading_subject_of(const struct shading_run *run, uint32_t thread);
// The same of a finding's place, in any group so far. False if that is no longer known.
bool shading_locate(struct shading_run *run, const struct finding_place *place,
                    struct shading_subject *subject);
// "pixel 3,4 of primitive 7", "vertex 12 of instance 1", "thread 1,0,0 of group 2,0,0".
struct phrase shading_subject_name(enum edit_stage stage, const struct shading_subject *subject);

// -- Against the driver --

enum {
    SHADING_DIFFERENCE_LIMIT = 16
};

struct shading_difference {
    char name[300]; // "color.g", "gl_Position.x", "byte 16 of resource 3"
    double ours, drivers;
};

struct shading_comparison {
    enum shading_verdict {
        SHADING_MATCHES,
        SHADING_DIFFERS,
        SHADING_NOT_COMPARED,
    } verdict;
    // Sentences for the user: what was compared and within what tolerance, or why nothing was.
    char message[400];
    uint64_t compared, differing; // numbers
    // Two numbers match if they are within `absolute + relative * |the driver's|`. Integers must
    // be equal.
    double absolute, relative;
    uint32_t difference_count; // the first of those that differ
    struct shading_difference differences[SHADING_DIFFERENCE_LIMIT];
};

// The chosen group has finished. It compares the chosen thread's outputs, and what the group wrote
// to buffers and images. The machine is left as it is. It fails only if the user interrupts.
bool shading_compare(struct shading_run *run, struct shading_comparison *comparison,
                     struct error *error);

// -- A whole draw or dispatch --

struct shading_sample {
    // About the most threads to run; 0 for all. One group is run however large it is.
    uint64_t threads;
    uint64_t seed;
    // Of fragments: only those that are still in front when the draw ends. Otherwise the depth and
    // stencil tests are not made.
    bool only_visible;
};

struct shading_extent {
    uint64_t threads;       // in all; of fragments, an estimate from the primitives' areas
    double scale;           // how many threads each one that is run stands for; 1 if all are run
    uint32_t width, height; // of the target, for fragments
};

// Makes ready to run the event's groups, on memory as it was before the event.
bool shading_sweep(struct shading_run *run, const struct shading_sample *sample,
                   struct shading_extent *extent, struct error *error);
// Begins the next group, in the order in which they are drawn, unless `has_ended`.
bool shading_next(struct shading_run *run, bool *has_ended, struct error *error);

// A sweep finds fragments with our own rasteriser. This is false for a thread of the present group
// that the driver may not have, as one on an edge.
bool shading_is_certain(const struct shading_run *run, uint32_t thread);
// Asks the driver about such a fragment, which counts as drawn if that cannot say. It ends the
// sweep.
bool shading_confirm(struct shading_run *run, struct shading_subject fragment, bool *is_drawn,
                     struct error *error);
