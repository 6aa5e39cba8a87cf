// The interpreter. A machine runs one *group* of threads at a time:
//
//   vertex, tessellation evaluation   any batch of vertices
//   tessellation control              one patch, with a thread for each output vertex
//   geometry                          any batch, with a thread for each primitive and invocation
//   fragment                          any number of quads: threads 4n to 4n+3 are at (x, y),
//                                     (x+1, y), (x, y+1) and (x+1, y+1) of gl_FragCoord
//   compute                           one workgroup, in the order of gl_LocalInvocationIndex
//
// All threads of a group go in lockstep. Where they part, one side runs while the other waits, and
// they join again as early as they can. So the larger a batch, the faster: take 64 or more.
//
//   machine = machine_create(module, &options, &error);
//   for each group:
//       machine_begin(machine, &group);
//       machine_write(...) each input
//       machine_run(machine, NULL, &error);
//       machine_read(...) each output
//
// The groups that one machine runs are one draw or dispatch: they add to the same counts and
// findings, and may race with each other. A machine is for one thread of the host's at a time.
#pragma once

#include <stdatomic.h>

#include "shader/machine/findings.h"
#include "shader/machine/module.h"
#include "shader/sampling/sampling.h"

enum {
    MACHINE_THREAD_LIMIT = 2048,
    MACHINE_EVERY_THREAD = 0xffff,
    MACHINE_MEMORY_LIMIT = 1 << 30, // in bytes, on the values and variables of all threads
    // A step is one instruction of one thread; one that copies a large array counts as several. By
    // default a group may take the first of these, and the second for each of its threads.
    MACHINE_GROUP_STEPS = 50 * 1000 * 1000,
    MACHINE_THREAD_STEPS = 500 * 1000,
};

// -- What the host supplies --

// The host's own memory, which the shader reads and writes in place, and which must outlive the
// machine. Bindings of one buffer should point into one copy of it. With no bytes, nothing is
// bound, and reads give zeros.
struct machine_buffer {
    uint8_t *bytes;
    uint64_t size;
};

// Likewise the host's own. NULL for what is not bound, or what the handle does not hold.
struct machine_image {
    struct sampling_texture *texture;
    const struct sampling_sampler *sampler;
};

// A descriptor, or a binding of GL's.
struct machine_binding {
    const struct module_variable *variable;
    const struct module_type *type; // the block, counter or handle, without the arrays around it
    uint32_t element;               // in an array of them; arrays of arrays count in order
    const char *name;               // as in a module_leaf; of a block, "Block" or "Block[1]"
    uint32_t cell;                  // of a handle, as in its module_leaf
};

// interpolateAtCentroid, interpolateAtSample and interpolateAtOffset.
struct machine_interpolation {
    uint32_t thread;
    const struct module_variable *variable;
    uint32_t cell, count; // which of its cells
    enum {
        MACHINE_AT_CENTROID,
        MACHINE_AT_SAMPLE,
        MACHINE_AT_OFFSET,
    } where;
    uint32_t sample;
    float offset[2];
};

// Any may be NULL. One that returns false ends the run with its error. Results start zeroed.
struct machine_host {
    void *context;
    // Called by machine_create for each leaf of each plain uniform that is used, such as "tint" or
    // "gl_LightSource[0].position". `cells` holds the initialiser, or zeros.
    bool (*uniform)(void *context, const struct module_leaf *leaf, uint32_t *cells,
                    struct error *error);
    // The others are called on first use, and once for each binding.
    // The bound range of a block or of push constants. For an atomic counter, it is that of the
    // variable's binding, to which the machine adds the counter's offset.
    bool (*buffer)(void *context, const struct machine_binding *binding,
                   struct machine_buffer *buffer, struct error *error);
    bool (*image)(void *context, const struct machine_binding *binding, struct machine_image *image,
                  struct error *error);
    // The whole buffer that holds a device address, and the address of its first byte.
    bool (*address)(void *context, uint64_t address, struct machine_buffer *buffer, uint64_t *start,
                    struct error *error);
    // Called at each use. `cells` holds the input's ordinary value.
    bool (*interpolate)(void *context, const struct machine_interpolation *request, uint32_t *cells,
                        struct error *error);
    // Told of each write to a buffer or to a picture's pixels, but not again after going back.
    void (*wrote)(void *context, const void *bytes, size_t size, uint32_t thread, bool is_atomic);
};

// Zero is the default of each.
struct machine_options {
    struct machine_host host;
    uint32_t threads; // the most that a group will have; by default a workgroup, patch or quad
    uint32_t subgroup_size;      // a power of two up to 128; by default 32
    uint64_t step_limit;         // for each group
    uint32_t checks;             // `1 << kind` for each kind of finding to look for
    bool has_coarse_derivatives; // where the shader leaves the choice open
    uint32_t coarse_row;         // of a quad, 0 or 1: that of coarse and implicit derivatives in x
    // If not 0, it seeds errors on floats and filtered reads, as large as the APIs allow a driver.
    uint64_t jitter;
    // While it is true, a run soon fails with ERROR_INTERRUPTED. A later one goes on from there.
    const atomic_bool *cancel;
};

// The module must outlive it.
struct machine *machine_create(const struct module *module, const struct machine_options *options,
                               struct error *error);
void machine_destroy(struct machine *machine);

// -- Running a group --

struct machine_group {
    uint32_t threads; // by default the options'
    // Of a workgroup: gl_WorkGroupID and gl_NumWorkGroups. Other stages may use `id` as they
    // like, to tell groups apart in findings.
    uint32_t id[3], count[3];
    bool is_reversible; // keeps checkpoints, for machine_seek and machine_run_back
};

// Puts each thread before its first instruction. The machine sets the built-ins of workgroups and
// subgroups, gl_HelperInvocation, and a tessellation control shader's gl_InvocationID. Other inputs
// keep what they held, at first zeros, so what all groups share need be written only once.
void machine_begin(struct machine *machine, const struct machine_group *group);
// Before the run: the thread is a fragment that is not covered. It computes for its neighbours'
// derivatives, but writes no memory, and is in no count or finding.
void machine_set_helper(struct machine *machine, uint32_t thread);
// Before the run: where a fragment reads its input attachments.
void machine_set_pixel(struct machine *machine, uint32_t thread, int32_t x, int32_t y,
                       int32_t layer);

// Sets `count` cells of an input, from its `cell`. `thread` may be MACHINE_EVERY_THREAD. Cells
// outside the variable are left out.
void machine_write(struct machine *machine, uint32_t thread, const struct module_variable *variable,
                   uint32_t cell, uint32_t count, const uint32_t *cells);
// Reads any variable but a buffer's. False if any of the cells is outside it, or holds nothing that
// the shader defined; the latter is known only with FINDING_UNINITIALIZED among the checks.
bool machine_read(const struct machine *machine, uint32_t thread,
                  const struct module_variable *variable, uint32_t cell, uint32_t count,
                  uint32_t *cells);

enum machine_outcome {
    MACHINE_FINISHED,
    MACHINE_STOPPED,
    MACHINE_AT_LIMIT, // the error says so too. The state can be read, and gone back from.
    MACHINE_FAILED,   // an instruction that it lacks, or the host's error. Likewise.
};

// Where to stop: just before `thread` executes an instruction that is marked.
struct machine_stop {
    uint32_t thread;      // or MACHINE_EVERY_THREAD for any
    const uint8_t *marks; // not 0 for each instruction to stop at; NULL for all
    // If not NULL, it is called at each such place, may read the machine, and says whether to stop.
    bool (*accept)(void *context, struct machine *machine);
    void *context;
};

// Runs to the end if `stop` is NULL. It does not stop again at the moment at which it stands
// stopped, but the first run of a group can stop before the first instruction.
enum machine_outcome machine_run(struct machine *machine, const struct machine_stop *stop,
                                 struct error *error);

// What a geometry shader has emitted so far, in order for each thread.
struct machine_emission {
    uint32_t thread, stream;
    bool is_end; // an EndPrimitive, which has no outputs
};

size_t machine_emissions(const struct machine *machine, const struct machine_emission **emissions);
// As machine_read, for an output of one of those vertices.
bool machine_read_emitted(const struct machine *machine, size_t emission,
                          const struct module_variable *variable, uint32_t cell, uint32_t count,
                          uint32_t *cells);

// -- Going back. The group must be reversible. Buffers and images go back too. --

// How many instructions the group has executed, however many threads took part in each.
uint64_t machine_time(const struct machine *machine);
// To that time, forward or back: MACHINE_STOPPED, unless the run ends sooner.
enum machine_outcome machine_seek(struct machine *machine, uint64_t time, struct error *error);
// To the last stop before now: MACHINE_STOPPED. If there is none, to time 0: MACHINE_FINISHED.
// `accept` sees candidates in no useful order, so it should keep no state.
enum machine_outcome machine_run_back(struct machine *machine, const struct machine_stop *stop,
                                      struct error *error);

// -- Looking at a machine that stands --

struct machine_thread {
    enum {
        MACHINE_ACTIVE,  // it takes part in the next instruction
        MACHINE_WAITING, // for others to reach it, or to return
        MACHINE_ENDED,
    } state;
    bool is_helper, is_discarded; // a demoted thread is both, and goes on
    // Its call stack, from the entry point inwards: each call, and last the instruction that it
    // will execute next. A thread that has ended has only the instruction that ended it.
    uint32_t depth;
    uint32_t stack[MODULE_DEPTH_LIMIT];
};

uint32_t machine_thread_count(const struct machine *machine);
void machine_thread(const struct machine *machine, uint32_t thread, struct machine_thread *state);
// Cheaper, for one thing each.
bool machine_is_active(const struct machine *machine, uint32_t thread);
bool machine_is_discarded(const struct machine *machine, uint32_t thread);
uint32_t machine_depth(const struct machine *machine);       // of the active threads, from 1
uint32_t machine_instruction(const struct machine *machine); // their next

// A value, or a part of one, wherever it lives. Only `type` is for the caller to read.
struct machine_value {
    const struct module_type *type;
    enum module_space space;
    uint32_t thread, variable, element;
    uint64_t offset;
};

// The value of any id for one thread. That of a variable, or of a pointer that is not a device
// address, is what it points at. False if the id has none, or, in a reversible group, if the thread
// has not yet computed it. Functions cannot recurse, so an id needs no frame.
bool machine_value(struct machine *machine, uint32_t thread, uint32_t id,
                   struct machine_value *value);
// Its components, columns, elements or members. An array of no fixed length has as many as fit in
// its buffer, and a device address has one: what it points at.
uint32_t machine_value_count(struct machine *machine, const struct machine_value *value);
bool machine_value_part(struct machine *machine, const struct machine_value *value, uint32_t index,
                        struct machine_value *part);

enum machine_contents {
    MACHINE_DEFINED,
    MACHINE_UNDEFINED,  // some of it is uninitialised; known only with that check
    MACHINE_UNREADABLE, // out of bounds or not bound, and read as zeros
};

// Fills `value->type->cells` cells. It makes no finding.
enum machine_contents machine_value_read(struct machine *machine, const struct machine_value *value,
                                         uint32_t *cells);
// What is bound to a value that is a handle.
bool machine_value_image(struct machine *machine, const struct machine_value *value,
                         struct machine_image *image);

// -- Results, over all groups so far. Going back neither removes nor repeats any. --

size_t machine_findings(const struct machine *machine, const struct finding **findings);
// False if there were more findings than FINDING_LIMIT, or more memory than races are tracked in.
bool machine_findings_are_complete(const struct machine *machine);

struct machine_count {
    uint64_t threads; // how often a thread executed it, helpers aside
    // Of a conditional branch or a switch: how often a subgroup executed it, and how often that
    // subgroup's threads went different ways.
    uint64_t branches, divergent;
};

// One for each of the module's instructions.
const struct machine_count *machine_counts(const struct machine *machine);
// Those of the present group up to now, helpers included, and how many it may take.
uint64_t machine_steps(const struct machine *machine);
uint64_t machine_step_limit(const struct machine *machine);
