// The loop that executes instructions, and the ways to stop it.
#include "base/text.h"
#include "shader/machine/run/state.h"

#define NEVER UINT64_MAX

enum {
    STEPS_BETWEEN_PAUSES = 1 << 19
};

static bool should_stop(struct machine *machine, const struct machine_stop *stop)
{
    return (!stop->marks || stop->marks[machine->now.next]) &&
           machine->now.time != machine->stopped_at &&
           (stop->thread == MACHINE_EVERY_THREAD || machine_is_active(machine, stop->thread)) &&
           (!stop->accept || stop->accept(stop->context, machine));
}

static void compute_for_bystanders(struct machine *machine, const struct step *step)
{
    const struct lane_list *list =
        step->bystanders == BYSTANDERS_ALL ? &machine->bystanders : &machine->ended_bystanders;
    const struct operation *operations = machine->code->operations.items + step->first;
    uint32_t *taints = machine->taints, checks = machine->checks;
    bool is_fresh = machine->is_fresh;
    machine->lanes = list->lanes;
    machine->lane_count = list->count;
    machine->taints = NULL;
    machine->checks = machine->is_fresh = false;
    machine->is_bystanding = true;
    for (uint32_t i = 0; list->count && i + step->is_jump < step->count; i++)
        operations[i].run(machine, &operations[i]);
    if (machine->options.jitter)
        jitter_result(machine);
    machine->lanes = machine->now.active;
    machine->lane_count = machine->now.active_count;
    machine->taints = taints;
    machine->checks = checks;
    machine->is_fresh = is_fresh;
    machine->is_bystanding = false;
    // They may have asked the host for what the shader never uses.
    machine->failure.code = ERROR_NONE;
}

static inline void operate(struct machine *machine, const struct step *step)
{
    const struct operation *operations = machine->code->operations.items;
    for (size_t i = step->first, end = i + step->count; i < end; i++) {
        if (machine->has_taint && operations[i].spread)
            operations[i].spread(machine, &operations[i]);
        operations[i].run(machine, &operations[i]);
    }
}

// Goes on until either end, the group's end, or a failure. True if it met a stop instead.
static bool execute(struct machine *machine, uint64_t end_time, uint64_t end_steps,
                    const struct machine_stop *stop)
{
    struct progress *now = &machine->now;
    const struct step *steps = machine->code->steps.items;
    const bool is_fresh = machine->is_fresh, is_noted = is_fresh && machine->history;
    const bool watches = machine_looks_for(machine, FINDING_NAN);
    while (now->active_count && now->time < end_time && now->steps < end_steps) {
        if (stop && should_stop(machine, stop))
            return true;
        uint32_t index = machine->instruction = now->next++;
        const struct step *step = &steps[index];
        now->steps += (uint64_t)now->active_count * step->weight;
        if (is_fresh)
            machine->counts[index].threads += machine->counted_threads;
        if (is_noted)
            history_note_execution(machine);
        if (machine->bystanders.count && step->bystanders)
            compute_for_bystanders(machine, step);
        operate(machine, step);
        if (machine->failure.code) {
            now->next = index;
            break;
        }
        if (machine->options.jitter)
            jitter_result(machine);
        if (watches && step->watched_count)
            findings_watch_floats(machine, step);
        now->time++;
    }
    return false;
}

static enum machine_outcome fail(struct error *error, enum error_code code, const char *message)
{
    error_set(error, code, "%s", message);
    return MACHINE_FAILED;
}

static enum machine_outcome advance(struct machine *machine, uint64_t until,
                                    const struct machine_stop *stop, struct error *error)
{
    const struct progress *now = &machine->now;
    // Helpers may have been named since the group began.
    if (!now->time && machine->module->stage == SpvExecutionModelFragment)
        schedule_refresh(machine);
    for (bool has_stopped = false;;) {
        if (!now->active_count)
            return MACHINE_FINISHED;
        if (now->time == machine->failed_at) {
            *error = machine->ending;
            return MACHINE_FAILED;
        }
        if (now->steps >= machine->options.step_limit) {
            error_set(error, ERROR_LIMIT,
                      "The shader was stopped at the limit of %s steps for its group of threads, "
                      "so it may be in an endless loop. --step-limit allows more.",
                      text_count(machine->options.step_limit).text);
            return MACHINE_AT_LIMIT;
        }
        if (has_stopped || now->time >= until) {
            machine->stopped_at = now->time;
            return MACHINE_STOPPED;
        }
        if (machine->options.cancel && atomic_load(machine->options.cancel))
            return fail(error, ERROR_INTERRUPTED, "The shader's run was interrupted.");
        if (machine->history)
            history_consider(machine);
        machine->is_fresh = now->time >= machine->reached;
        machine->checks = machine->is_fresh ? machine->options.checks : 0;
        uint64_t end_steps = now->steps + STEPS_BETWEEN_PAUSES;
        has_stopped = execute(machine, machine->is_fresh ? until : MINIMUM(until, machine->reached),
                              MINIMUM(end_steps, machine->options.step_limit), stop);
        machine->reached = MAXIMUM(machine->reached, now->time);
        if (machine->failure.code) {
            machine->failed_at = now->time;
            machine->ending = machine->failure;
            machine->failure.code = ERROR_NONE;
        }
    }
}

enum machine_outcome machine_run(struct machine *machine, const struct machine_stop *stop,
                                 struct error *error)
{
    return advance(machine, NEVER, stop, error);
}

static enum machine_outcome refuse_going_back(struct error *error)
{
    return fail(error, ERROR_USAGE, "This run of the shader keeps no history to go back in.");
}

enum machine_outcome machine_seek(struct machine *machine, uint64_t time, struct error *error)
{
    if (machine->history)
        history_restore(machine, time);
    else if (time < machine->now.time)
        return refuse_going_back(error);
    return advance(machine, time, NULL, error);
}

enum machine_outcome machine_run_back(struct machine *machine, const struct machine_stop *stop,
                                      struct error *error)
{
    if (!machine->history)
        return refuse_going_back(error);
    uint64_t found = NEVER;
    for (uint64_t end = machine->now.time, start; end && found == NEVER; end = start) {
        history_restore_checkpoint(machine, end - 1);
        start = machine->now.time;
        machine->stopped_at = NEVER;
        while (true) {
            enum machine_outcome outcome = advance(machine, end, stop, error);
            if (machine->now.time >= end)
                break;
            if (outcome != MACHINE_STOPPED)
                return outcome;
            found = machine->now.time;
        }
    }
    enum machine_outcome outcome = machine_seek(machine, found == NEVER ? 0 : found, error);
    return outcome == MACHINE_STOPPED && found == NEVER ? MACHINE_FINISHED : outcome;
}
