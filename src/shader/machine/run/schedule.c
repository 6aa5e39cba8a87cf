// The threads that are deepest in calls, and of those the earliest in their function, are the
// active ones. The others wait in that order, each as its place above 16 bits of lane.
#include "shader/machine/run/state.h"

enum {
    LANE_BITS = 16
};

static void find_bystanders(struct machine *machine)
{
    const struct progress *now = &machine->now;
    struct lane_list *all = &machine->bystanders, *ended = &machine->ended_bystanders;
    all->count = ended->count = 0;
    if (!machine->code->has_derivatives || now->active_count == machine->group.threads)
        return;
    for (uint32_t i = 0; i < now->active_count;) {
        uint32_t first = now->active[i] & ~3u;
        for (uint32_t lane = first; lane < MINIMUM(first + 4, machine->group.threads); lane++) {
            if (i < now->active_count && now->active[i] == lane) {
                i++;
                continue;
            }
            all->lanes[all->count++] = lane;
            if (now->threads[lane].has_ended)
                ended->lanes[ended->count++] = lane;
        }
    }
}

void schedule_refresh(struct machine *machine)
{
    machine->lanes = machine->now.active;
    machine->lane_count = machine->now.active_count;
    uint32_t threads = 0, subgroups = 0, last = UINT32_MAX;
    uint32_t mask = ~(machine->options.subgroup_size - 1);
    LANE_EACH(lane, machine) {
        if (machine->now.threads[lane].is_helper)
            continue;
        threads++;
        subgroups += (lane & mask) != last;
        last = lane & mask;
    }
    machine->counted_threads = threads;
    machine->counted_subgroups = subgroups;
    find_bystanders(machine);
}

void schedule_begin(struct machine *machine)
{
    struct progress *now = &machine->now;
    now->time = now->steps = now->emission_count = 0;
    now->next = machine->module->entry->first;
    now->depth = 1;
    now->active_count = now->waiting_first = machine->group.threads;
    for (uint32_t lane = 0; lane < now->active_count; lane++) {
        now->active[lane] = lane;
        now->threads[lane] = (struct thread){0};
    }
    schedule_refresh(machine);
}

// Merges rising lanes into those that wait. It passes only the ones that come before them.
static void wait_at(struct machine *machine, uint64_t place, const uint16_t *lanes, uint32_t count)
{
    struct progress *now = &machine->now;
    uint32_t from = now->waiting_first, to = now->waiting_first -= count;
    for (uint32_t i = 0; i < count; i++) {
        uint64_t entry = place << LANE_BITS | lanes[i];
        while (from < machine->group.threads && now->waiting[from] < entry)
            now->waiting[to++] = now->waiting[from++];
        now->waiting[to++] = entry;
        now->threads[lanes[i]].instruction = place;
        now->threads[lanes[i]].depth = MODULE_DEPTH_LIMIT - (place >> 32);
    }
}

static uint64_t first_waiting_place(const struct machine *machine)
{
    const struct progress *now = &machine->now;
    return now->waiting_first < machine->group.threads
               ? now->waiting[now->waiting_first] >> LANE_BITS
               : SCHEDULE_END;
}

static void wake(struct machine *machine)
{
    struct progress *now = &machine->now;
    uint64_t place = first_waiting_place(machine);
    uint32_t count = 0, first = now->waiting_first;
    while (first < machine->group.threads && now->waiting[first] >> LANE_BITS == place)
        now->active[count++] = now->waiting[first++];
    now->active_count = count;
    now->waiting_first = first;
    now->next = count ? place : machine->instruction;
    now->depth = count ? MODULE_DEPTH_LIMIT - (place >> 32) : 1;
    schedule_refresh(machine);
}

void schedule_jump(struct machine *machine, uint32_t depth, uint32_t instruction)
{
    struct progress *now = &machine->now;
    uint64_t place = schedule_place(depth, instruction);
    if (place < first_waiting_place(machine)) {
        now->next = instruction;
        now->depth = depth;
        return;
    }
    wait_at(machine, place, now->active, now->active_count);
    wake(machine);
}

void schedule_part(struct machine *machine)
{
    struct progress *now = &machine->now;
    uint16_t together[MACHINE_THREAD_LIMIT];
    for (uint32_t count = now->active_count, left; count; count = left) {
        uint64_t place = machine->places[0];
        uint32_t taken = left = 0;
        for (uint32_t i = 0; i < count; i++) {
            uint64_t own = machine->places[i];
            uint16_t lane = now->active[i];
            // Both are written, and one is kept, since which it will be is hard to predict.
            together[taken] = now->active[left] = lane;
            machine->places[left] = own;
            taken += own == place;
            left += own != place;
        }
        if (place != SCHEDULE_END) {
            wait_at(machine, place, together, taken);
            continue;
        }
        for (uint32_t i = 0; i < taken; i++) {
            now->threads[together[i]].has_ended = true;
            now->threads[together[i]].instruction = machine->instruction;
        }
    }
    wake(machine);
}
