// Feeds a compute shader, whose inputs the machine sets by itself.
#include <inttypes.h>
#include <string.h>

#include "analysis/shading/run.h"

struct dispatch {
    uint32_t group[3];
};

static void begin(struct shading_run *run, const uint32_t id[3])
{
    struct machine_group group = {.is_reversible = run->is_chosen && run->settings.is_reversible};
    memcpy(((struct dispatch *)run->state)->group, id, sizeof(group.id));
    memcpy(group.id, id, sizeof(group.id));
    memcpy(group.count, run->description.facts.groups, sizeof(group.count));
    machine_begin(run->machine, &group);
}

static bool lies_within(const struct shading_run *run, const char *noun, const uint32_t given[3],
                        const uint32_t first[3], const uint32_t count[3], struct error *error)
{
    if (!count[0] || !count[1] || !count[2])
        return run_has(run, noun, 0, 0, error);
    for (size_t i = 0; i < 3; i++)
        if (given[i] - first[i] >= count[i])
            return FAIL(error, ERROR_OUT_OF_RANGE,
                        "Event %" PRIu64 " has no %s %u,%u,%u. Its %ss go from %u,%u,%u to "
                        "%u,%u,%u.",
                        run->event, noun, given[0], given[1], given[2], noun, first[0], first[1],
                        first[2], first[0] + count[0] - 1, first[1] + count[1] - 1,
                        first[2] + count[2] - 1);
    return true;
}

static bool choose(struct shading_run *run, const struct shading_subject *subject, uint32_t *thread,
                   struct error *error)
{
    const struct shading_facts *facts = &run->description.facts;
    const uint32_t *size = run->module->local_size, *local = subject->thread;
    if (!lies_within(run, "group", subject->group, facts->first_group, facts->groups, error) ||
        !lies_within(run, "thread", local, (uint32_t[3]){0}, size, error) ||
        !run_start(run, 0, error))
        return false;
    *thread = local[0] + size[0] * (local[1] + size[1] * local[2]);
    begin(run, subject->group);
    return true;
}

static bool sweep(struct shading_run *run, const struct shading_sample *sample,
                  struct shading_extent *extent, struct error *error)
{
    const uint32_t *groups = run->description.facts.groups, *size = run->module->local_size;
    uint64_t total;
    if (__builtin_mul_overflow((uint64_t)groups[0] * groups[1], groups[2], &total))
        return FAIL(error, ERROR_LIMIT, "Event %" PRIu64 " has more groups than can be counted.",
                    run->event);
    run_plan(run, sample, total, (double)size[0] * size[1] * size[2], extent);
    return run_start(run, 0, error);
}

static bool next(struct shading_run *run, bool *has_ended, struct error *error)
{
    (void)error;
    const struct shading_facts *facts = &run->description.facts;
    uint64_t index;
    uint32_t id[3];
    if ((*has_ended = !run_pick(run, &index)))
        return true;
    for (size_t i = 0; i < 3; index /= facts->groups[i++])
        id[i] = facts->first_group[i] + (uint32_t)(index % facts->groups[i]);
    begin(run, id);
    return true;
}

static void describe(const struct shading_run *run, uint32_t thread,
                     struct shading_subject *subject)
{
    const uint32_t *size = run->module->local_size;
    memcpy(subject->group, ((const struct dispatch *)run->state)->group, sizeof(subject->group));
    for (size_t i = 0; i < 3; thread /= size[i++])
        subject->thread[i] = thread % size[i];
}

const struct feeder compute_feeder = {sizeof(struct dispatch), choose, sweep, next,
                                      .describe = describe};
