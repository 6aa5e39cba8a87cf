#include "shader/debugger/debugger.h"

#include <string.h>

#include "base/memory.h"

enum {
    MARK_STEP = 1,
    MARK_BREAKPOINT = 2,
};

struct journey {
    struct debugger *debugger;
    enum debugger_motion motion;
    uint64_t start_time;
    struct machine_thread from; // cut down to the frame that the motion is from
    bool must_arrive; // the thread waits at a stop, which it is to leave and not just to reach
};

struct debugger *debugger_create(const struct module *module, const struct source_map *map,
                                 struct machine *machine, uint32_t thread)
{
    struct debugger *debugger = memory_allocate(sizeof(*debugger));
    *debugger = (struct debugger){
        .module = module,
        .map = map,
        .machine = machine,
        .thread = thread,
        .sources = memory_allocate((module->instruction_count + 1) * sizeof(void *)),
        .marks = memory_allocate(module->instruction_count + 1),
    };
    // The map has every instruction of every function.
    for (uint32_t i = 0; i < module->instruction_count; i++)
        debugger->sources[i] =
            source_map_instruction(map, module->instructions[i].word) ?: map->instructions.items;
    return debugger;
}

void debugger_destroy(struct debugger *debugger)
{
    if (!debugger)
        return;
    breakpoint_remove_all(debugger);
    VECTOR_RELEASE(&debugger->breakpoints);
    free(debugger->sources);
    free(debugger->marks);
    free(debugger);
}

const char *debugger_reason_name(enum debugger_reason reason)
{
    static const char *const names[] = {
#define X(reason, name) name,
        DEBUGGER_REASONS(X)
#undef X
    };
    return names[reason];
}

struct vantage debugger_vantage(const struct debugger *debugger, uint32_t thread,
                                uint32_t instruction)
{
    return (struct vantage){
        debugger->module, debugger->map, debugger->machine, thread, debugger->sources[instruction],
        debugger->group};
}

// A thread can wait at an instruction that has no line, such as a branch. It is then shown at the
// nearest that has, looking first at what it will do next.
static uint32_t nearest_with_line(const struct debugger *debugger, uint32_t instruction)
{
    const struct module *module = debugger->module;
    const struct module_function *function =
        &module->functions[module->instructions[instruction].function];
    for (uint32_t i = instruction; i < function->first + function->count; i++)
        if (debugger->sources[i]->statement)
            return i;
    for (uint32_t i = instruction; i > function->first; i--)
        if (debugger->sources[i - 1]->statement)
            return i - 1;
    return instruction;
}

void debugger_stack(const struct debugger *debugger, uint32_t thread, struct debugger_stack *stack)
{
    machine_thread(debugger->machine, thread, &stack->state);
    stack->count = 0;
    for (uint32_t depth = stack->state.depth; depth; depth--) {
        uint32_t instruction = nearest_with_line(debugger, stack->state.stack[depth - 1]);
        if (!debugger->sources[instruction]->statement && (depth > 1 || stack->count))
            continue;
        stack->depths[stack->count] = depth;
        stack->frames[stack->count++] = debugger_vantage(debugger, thread, instruction);
        if (debugger->map->functions.items[debugger->sources[instruction]->function].is_wrapped)
            break;
    }
}

struct source_place debugger_place(const struct vantage *vantage)
{
    return (struct source_place){vantage->at->place.file, vantage->at->statement};
}

const char *debugger_function(const struct vantage *vantage)
{
    return vantage->map->functions.items[vantage->at->function].name;
}

static const struct breakpoint *find_hit(const struct debugger *debugger, struct error *problem)
{
    uint32_t instruction = machine_instruction(debugger->machine);
    struct vantage vantage = debugger_vantage(debugger, debugger->thread, instruction);
    return debugger->marks[instruction] & MARK_BREAKPOINT
               ? breakpoint_find_hit(debugger, &vantage, problem)
               : NULL;
}

// Whether the thread is in the journey's frame or in one of its callers, and in no other call.
static bool is_within(const struct journey *journey, uint32_t greatest_depth)
{
    const struct debugger *debugger = journey->debugger;
    if (machine_depth(debugger->machine) > greatest_depth)
        return false;
    struct machine_thread now;
    machine_thread(debugger->machine, debugger->thread, &now);
    return !memcmp(now.stack, journey->from.stack, (now.depth - 1) * sizeof(*now.stack));
}

static bool accept(void *context, struct machine *machine)
{
    struct journey *journey = context;
    uint32_t instruction = machine_instruction(machine), depth = journey->from.depth;
    bool has_only_arrived = journey->must_arrive;
    journey->must_arrive = false;
    if (machine_time(machine) == journey->start_time || has_only_arrived)
        return false;
    struct error ignored;
    if (find_hit(journey->debugger, &ignored))
        return true;
    if (!(journey->debugger->marks[instruction] & MARK_STEP))
        return false;
    if (journey->motion == MOTION_OVER || journey->motion == MOTION_BACK_OVER)
        return is_within(journey, depth);
    return journey->motion == MOTION_IN || journey->motion == MOTION_BACK ||
           is_within(journey, depth - 1);
}

static void set_marks(struct debugger *debugger, bool marks_stops)
{
    for (uint32_t i = 0; i < debugger->module->instruction_count; i++) {
        const struct source_instruction *at = debugger->sources[i];
        debugger->marks[i] = marks_stops && at->is_stop ? MARK_STEP : 0;
        for (size_t k = 0; at->is_stop && k < debugger->breakpoints.count; k++)
            if (breakpoint_is_at(&debugger->breakpoints.items[k], at))
                debugger->marks[i] |= MARK_BREAKPOINT;
    }
}

static void conclude(struct debugger *debugger, enum machine_outcome outcome,
                     const struct error *error)
{
    static const enum debugger_reason reasons[] = {
        [MACHINE_FINISHED] = REASON_FINISHED,
        [MACHINE_STOPPED] = REASON_STEP,
        [MACHINE_AT_LIMIT] = REASON_STEP_LIMIT,
        [MACHINE_FAILED] = REASON_FAILED,
    };
    debugger->problem = outcome >= MACHINE_AT_LIMIT ? *error : (struct error){0};
    debugger->reason =
        debugger->problem.code == ERROR_INTERRUPTED ? REASON_INTERRUPTED : reasons[outcome];
    debugger->hit = debugger->returned = 0;
}

static void note_hit(struct debugger *debugger)
{
    const struct breakpoint *hit =
        debugger->reason == REASON_STEP && machine_is_active(debugger->machine, debugger->thread)
            ? find_hit(debugger, &debugger->problem)
            : NULL;
    debugger->reason = hit ? REASON_BREAKPOINT : debugger->reason;
    debugger->hit = hit ? hit->number : 0;
}

void debugger_seek(struct debugger *debugger, uint64_t position)
{
    struct error error;
    conclude(debugger, machine_seek(debugger->machine, position, &error), &error);
}

void debugger_start(struct debugger *debugger, enum debugger_motion motion)
{
    debugger_seek(debugger, 0);
    if (debugger->reason != REASON_STEP)
        return;
    set_marks(debugger, motion != MOTION_CONTINUE);
    note_hit(debugger);
    if (debugger->reason == REASON_STEP &&
        !(debugger->marks[machine_instruction(debugger->machine)] & MARK_STEP))
        debugger_move(debugger, motion, 0);
    debugger->reason = debugger->reason == REASON_STEP ? REASON_START : debugger->reason;
}

// Returns the call that going out leaves, or UINT32_MAX if there is no caller.
static uint32_t plan(struct journey *journey, uint32_t frame)
{
    struct debugger *debugger = journey->debugger;
    struct debugger_stack stack;
    debugger_stack(debugger, debugger->thread, &stack);
    frame = MINIMUM(frame, stack.count - 1);
    enum debugger_motion motion = journey->motion;
    journey->from = stack.state;
    journey->from.depth = stack.depths[frame];
    // A thread that has ended has no stack to go by.
    if (stack.state.state == MACHINE_ENDED && motion == MOTION_BACK_OVER)
        journey->from.depth = 1;
    set_marks(debugger,
              motion != MOTION_OUT && motion != MOTION_CONTINUE && motion != MOTION_REVERSE);
    uint32_t call =
        frame + 1 < stack.count ? stack.state.stack[stack.depths[frame + 1] - 1] : UINT32_MAX;
    if (motion == MOTION_OUT && call != UINT32_MAX)
        debugger->marks[call + 1] |= MARK_STEP;
    uint32_t next = nearest_with_line(debugger, stack.state.stack[stack.state.depth - 1]);
    journey->must_arrive = motion < MOTION_BACK &&
                           next == stack.state.stack[stack.state.depth - 1] &&
                           stack.state.state == MACHINE_WAITING && debugger->marks[next];
    return call;
}

void debugger_move(struct debugger *debugger, enum debugger_motion motion, uint32_t frame)
{
    struct journey journey = {debugger, motion, .start_time = machine_time(debugger->machine)};
    uint32_t call = plan(&journey, frame);
    struct machine_stop stop = {debugger->thread, debugger->marks, accept, &journey};
    struct error error;
    bool is_forward = motion < MOTION_BACK;
    enum machine_outcome outcome = is_forward ? machine_run(debugger->machine, &stop, &error)
                                              : machine_run_back(debugger->machine, &stop, &error);
    if (!is_forward && outcome == MACHINE_FINISHED) {
        debugger_start(debugger, MOTION_IN);
        debugger->reason = debugger->reason == REASON_BREAKPOINT ? REASON_START : debugger->reason;
        return;
    }
    conclude(debugger, outcome, &error);
    note_hit(debugger);
    if (motion == MOTION_OUT && outcome == MACHINE_STOPPED && call != UINT32_MAX &&
        machine_instruction(debugger->machine) == call + 1)
        debugger->returned = debugger->module->instructions[call].result;
}

bool debugger_returned(const struct debugger *debugger, struct datum *datum)
{
    struct machine_value value;
    if (!debugger->returned ||
        !machine_value(debugger->machine, debugger->thread, debugger->returned, &value) ||
        value.type->kind == MODULE_VOID)
        return false;
    *datum = datum_of(debugger->machine, &value);
    return true;
}
