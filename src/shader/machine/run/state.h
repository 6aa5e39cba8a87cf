// A machine's insides.
//
// Each cell is a *row*, with a *lane* for each thread, so an operation is a loop over the lanes
// that are active. A second set of rows holds *taints*, which follow uninitialised values.
#pragma once

#include "shader/machine/code.h"
#include "shader/machine/machine.h"
#include "shader/machine/numbers.h"

// A taint is 0 for a defined value, this in a variable that nothing has written, and otherwise one
// more than the index of the instruction that read such a variable.
#define TAINT_UNWRITTEN UINT32_MAX

struct thread {
    uint32_t instruction; // at which it waits, or which ended it
    uint8_t depth;        // likewise
    uint8_t open_streams; // a bit for each on which it has begun a primitive
    uint16_t emitted;
    bool is_helper, is_discarded, has_ended;
};

// With the cells, all that a checkpoint keeps.
struct progress {
    uint64_t time, steps;
    uint32_t next, depth; // of the active threads
    uint32_t active_count;
    uint32_t waiting_first; // they go from there to the group's size
    size_t emission_count;
    uint32_t calls[MODULE_DEPTH_LIMIT];     // by the caller's depth less 1
    uint16_t active[MACHINE_THREAD_LIMIT];  // rising
    uint64_t waiting[MACHINE_THREAD_LIMIT]; // in the order in which they will run; see schedule.c
    struct thread threads[MACHINE_THREAD_LIMIT];
};

// What the host gave for a descriptor, or for a range of device addresses.
struct binding {
    struct machine_buffer buffer;
    struct machine_image image;
    const struct module_variable *variable; // NULL for addresses
    const char *name;
    uint64_t address;
    bool is_written; // this shader may change it, so that its accesses can race
};

// Where a pointer into a buffer leads.
struct reach {
    struct binding *binding;
    uint64_t offset;
};

struct bindings {
    struct arena arena;
    struct map by_place;
    struct binding **firsts; // by variable: that of its first element, once it is known
    VECTOR(struct binding *) buffers, ranges;
    struct binding *last_range;
    struct binding nowhere; // for a pointer that leads to no buffer
    struct binding wild;    // likewise, when that has been reported
};

struct emitted {
    VECTOR(struct machine_emission) emissions;
    VECTOR(size_t) starts; // of each one's cells
    VECTOR(uint32_t) cells, taints;
    uint32_t limit; // on a thread's vertices
};

struct lane_list {
    uint32_t count;
    uint16_t lanes[MACHINE_THREAD_LIMIT];
};

struct machine {
    // What operations work on.
    uint32_t *cells;
    uint32_t *taints; // NULL when they are not followed
    size_t stride;
    const uint16_t *lanes;
    uint32_t lane_count;
    uint32_t instruction; // that is being executed
    uint32_t checks;      // none unless `is_fresh`
    bool is_fresh;        // this is not a repetition after going back, and these are no bystanders
    bool is_bystanding;
    bool has_taint;       // some value has been tainted, so they must be passed on
    struct error failure; // an operation sets it to end the run

    const struct module *module;
    const struct code *code;
    struct machine_options options;
    struct machine_group group;
    size_t shared_first, cell_count; // the group's own cells follow the rows
    uint32_t *uniforms;
    int32_t (*pixels)[3];

    // These follow from `now`.
    uint32_t counted_threads, counted_subgroups; // active, helpers aside
    struct lane_list bystanders, ended_bystanders;

    uint64_t reached;    // the latest time so far
    uint64_t stopped_at; // a time at which not to stop again
    uint64_t failed_at;
    struct error ending; // why it failed then

    struct bindings bindings;
    struct emitted emitted;
    struct machine_count *counts;
    struct findings *findings;
    struct races *races;
    struct history *history; // NULL unless the group is reversible

    struct progress now;
    // For the use of one operation.
    uint64_t places[MACHINE_THREAD_LIMIT];
    struct reach reaches[MACHINE_THREAD_LIMIT];
};

// NOLINTBEGIN(bugprone-macro-parentheses): it declares its first argument
#define LANE_EACH(lane, machine)                                                       \
    for (size_t lane##_index = 0, lane##_count = (machine)->lane_count, lane;          \
         lane##_index < lane##_count && (lane = (machine)->lanes[lane##_index], true); \
         lane##_index++)
// NOLINTEND(bugprone-macro-parentheses)

static inline uint32_t *machine_row(const struct machine *machine, size_t cell)
{
    return machine->cells + cell * machine->stride;
}

static inline uint32_t *machine_taints(const struct machine *machine, size_t cell)
{
    return machine->taints + cell * machine->stride;
}

// The row of an operand's number `index`.
static inline uint32_t *operand_row(const struct machine *machine, struct operand operand,
                                    uint32_t index)
{
    return machine_row(machine, operand.cell + (size_t)index * operand.step);
}

static inline union number operand_read(const struct machine *machine, struct operand operand,
                                        enum module_kind kind, uint32_t index, size_t lane)
{
    return number_read(kind, operand.bits, operand_row(machine, operand, index) + lane,
                       machine->stride);
}

static inline void operand_write(struct machine *machine, struct operand operand,
                                 enum module_kind kind, uint32_t index, size_t lane,
                                 union number number)
{
    number_write(kind, operand.bits, number, operand_row(machine, operand, index) + lane,
                 machine->stride);
}

// Where a variable's cells are in `cells` and `taints`, if it is a thread's or the group's.
struct span {
    size_t first, stride;
};

static inline struct span machine_span(const struct machine *machine,
                                       const struct module_variable *variable, size_t lane,
                                       size_t cell)
{
    if (variable->space == MODULE_GROUP)
        return (struct span){machine->shared_first + variable->cell + cell, 1};
    return (struct span){(variable->cell + cell) * machine->stride + lane, machine->stride};
}

// NULL unless `index` is that of a variable in `space` that has `count` cells from `cell` on.
static inline const struct module_variable *machine_variable(const struct machine *machine,
                                                             enum module_space space,
                                                             uint32_t index, uint64_t cell,
                                                             uint32_t count)
{
    if (index >= machine->module->variable_count)
        return NULL;
    const struct module_variable *variable = &machine->module->variables[index];
    bool fits = cell + count <= variable->type->cells ||
                (variable->type->is_unsized && cell != POINTER_WILD);
    return variable->space == space && fits ? variable : NULL;
}

// The lane of a quad from which its coarse derivatives are taken, in both directions.
static inline size_t machine_quad_origin(const struct machine *machine, size_t lane)
{
    return (lane & ~(size_t)3) + (machine->options.coarse_row ? 2 : 0);
}

static inline bool machine_looks_for(const struct machine *machine, enum finding_kind kind)
{
    return machine->checks >> kind & 1;
}

// Returns whether the host succeeded. If not, the run ends with its error.
static inline bool machine_accept(struct machine *machine, bool has_succeeded,
                                  const struct error *error)
{
    if (!has_succeeded && error->code)
        machine->failure = *error;
    else if (!has_succeeded)
        error_set(&machine->failure, ERROR_REPLAY_FAILED, "A shader's resource could not be read.");
    return has_succeeded;
}

// -- schedule.c: which threads run next --

// Where threads go on. Those with the least run first.
static inline uint64_t schedule_place(uint32_t depth, uint32_t instruction)
{
    return (uint64_t)(MODULE_DEPTH_LIMIT - depth) << 32 | instruction;
}

#define SCHEDULE_END UINT64_MAX

void schedule_begin(struct machine *machine);
// Sends all the active threads to one place.
void schedule_jump(struct machine *machine, uint32_t depth, uint32_t instruction);
// Sends each to the place that `machine->places` has at its index among them.
void schedule_part(struct machine *machine);
// Works out what follows from `now`.
void schedule_refresh(struct machine *machine);

// -- built_ins.c --

// Sets an input for each thread, if it is one that the machine supplies.
void built_ins_set(struct machine *machine, const struct module_variable *variable);
// What follows from `now` is left for schedule_refresh.
void built_ins_make_helper(struct machine *machine, uint32_t lane);

// -- bindings.c --

// None returns NULL. If the host fails, so does the run, and the binding is empty.
struct binding *bindings_buffer(struct machine *machine, uint32_t variable, uint32_t element);
struct binding *bindings_image(struct machine *machine, uint32_t variable, uint32_t offset);
struct reach bindings_address(struct machine *machine, uint64_t address);
void bindings_release(struct bindings *bindings);

// -- history.c --

struct history *history_create(const struct machine *machine);
void history_destroy(struct history *history);
// Takes a checkpoint, if it is time for one.
void history_consider(struct machine *machine);
// Goes to the latest checkpoint that is not after `time`.
void history_restore_checkpoint(struct machine *machine, uint64_t time);
// The same, unless the present is nearer before that time.
void history_restore(struct machine *machine, uint64_t time);
// To be called before the host's memory changes.
void history_save(struct history *history, struct machine_buffer whole, uint64_t offset,
                  size_t size);
// The active threads are executing the present instruction for the first time or again.
void history_note_execution(struct machine *machine);
bool history_has_executed(const struct machine *machine, uint32_t instruction, uint32_t thread);

// -- findings.c --

struct findings *findings_create(void);
void findings_begin(struct machine *machine);
// The present instruction.
struct finding_place findings_place(const struct machine *machine, size_t lane);
// Counts one, and returns it if it is new, for findings_describe. `other` may be NULL.
struct finding *findings_add(struct machine *machine, enum finding_kind kind,
                             struct finding_place place, const struct finding_place *other);
// The same for the present instruction, if that kind is looked for and the thread is no helper.
struct finding *findings_add_here(struct machine *machine, enum finding_kind kind, size_t lane);
// It adds the capital and the full stop.
void findings_describe(struct finding *finding, const char *format, ...)
    __attribute__((format(printf, 2, 3)));
void findings_mark_incomplete(struct machine *machine);
// Looks at what the present instruction has computed.
void findings_watch_floats(struct machine *machine, const struct step *step);
// The thread has let a NaN or an infinity out.
void findings_note_escape(struct machine *machine, size_t lane);
// The active threads' outputs are leaving the shader.
void findings_check_outputs(struct machine *machine);

// -- taint.c. All but the last are an operation's `spread`. --

// Each number of the result depends on the same one of each operand.
void taint_spread(struct machine *machine, const struct operation *operation);
// Likewise, but a defined 0 in one of two operands, or a defined 1, decides the result alone.
void taint_spread_unless_zero(struct machine *machine, const struct operation *operation);
void taint_spread_unless_one(struct machine *machine, const struct operation *operation);
// in[0] chooses in[1] or in[2].
void taint_spread_choice(struct machine *machine, const struct operation *operation);
// in[2] mixes in[0] and in[1].
void taint_spread_mix(struct machine *machine, const struct operation *operation);
// All of the result depends on all of in[0], which has `numbers[0]` numbers.
void taint_spread_whole(struct machine *machine, const struct operation *operation);
// in[0] is used in a way that matters.
void taint_use(struct machine *machine, const struct operation *operation);
void taint_report(struct machine *machine, size_t lane, uint32_t taint, const char *use);

// -- jitter.c: only for a machine that has that option --

// Disturbs what the present instruction has computed.
void jitter_result(struct machine *machine);
// Before and after a filtered read.
void jitter_request(const struct machine *machine, struct machine_image image,
                    struct sampling_request *request);
void jitter_texel(const struct machine *machine, struct machine_image image,
                  union sampling_texel *texel);

// -- races.c --

enum access_kind {
    ACCESS_READ,
    ACCESS_WRITE,
    ACCESS_SILENT_WRITE, // of the value that was there
    ACCESS_ATOMIC_READ,
    ACCESS_ATOMIC,
};

// What is accessed.
struct access_target {
    const void *bytes;
    uint32_t size;
    const struct binding *binding; // NULL in the group's own memory
    const struct module_variable *variable;
    uint64_t offset; // a cell of the group's, a byte of a buffer, or the index of a texel
};

struct races *races_create(void);
void races_destroy(struct races *races);
void races_begin(struct machine *machine);
// The active threads have met at a barrier, with their whole group or each with its subgroup.
void races_pass_barrier(struct machine *machine, bool is_of_group);
// Only while races are looked for.
void races_access(struct machine *machine, size_t lane, enum access_kind kind,
                  const struct access_target *target);
