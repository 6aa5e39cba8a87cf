#include "analysis/shading/check.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "analysis/shading/cache.h"
#include "analysis/shading/effort.h"
#include "base/clock.h"
#include "base/hash.h"
#include "capture/event.h"

enum {
    USUAL_SECONDS = 30,
    // The steps that a second of the budget is reckoned to buy, with time to spare for the replay.
    STEPS_PER_SECOND = 10 * 1000 * 1000,
    LEAST_STEPS = 500 * 1000, // for one stage of one event
};

struct visit {
    uint64_t event;
    uint64_t program; // tells apart the sets of shaders; 0 until it is known
    bool is_done;
};

struct checker {
    struct check *check;
    struct shading *shading;
    const struct check_settings *settings;
    struct error *error;
    VECTOR(struct visit) visits;
    uint64_t steps;
    uint64_t start;
    double seconds;
    uint64_t last_reachable;        // the replay fails beyond it
    struct map programs;            // those that have had a turn
    struct map findings, omissions; // their places in the check, by a hash of what makes them one
};

static void list_visits(struct checker *checker)
{
    struct worker *worker = checker->shading->worker;
    const struct capture *capture = worker_capture(worker);
    uint64_t last = MINIMUM(checker->settings->last_event ?: UINT64_MAX, capture->events.count);
    for (uint64_t event = MAXIMUM(checker->settings->first_event, 1); event <= last; event++) {
        enum action action = event_call(capture, event)->action;
        if ((action == ACTION_DRAW || action == ACTION_DISPATCH) && !worker_skips(worker, event))
            VECTOR_PUSH(&checker->visits, (struct visit){.event = event});
    }
}

static uint64_t hash_module(const struct module *module)
{
    return hash_bytes(module->spirv.words, module->spirv.count * sizeof(uint32_t));
}

static struct check_place find_place(struct shading_run *run, const struct source_map *map,
                                     const struct finding_place *given)
{
    struct check_place place = {0};
    place.has_subject = shading_locate(run, given, &place.subject);
    if (!map)
        return place;
    size_t size;
    place.source =
        source_map_place(map, shading_module(run)->instructions[given->instruction].word);
    const char *line = source_map_line(map, place.source, &size);
    for (; size && (*line == ' ' || *line == '\t'); size--)
        line++;
    (void)snprintf(place.text, sizeof(place.text), "%.*s", (int)MINIMUM(size, sizeof(place.text)),
                   line);
    return place;
}

// The instructions of one line make one finding.
static uint64_t key_of(const struct check_place *place, const struct finding_place *given)
{
    return place->source.line ? ((uint64_t)place->source.file + 1) << 32 | place->source.line
                              : given->instruction;
}

static void merge(struct check_finding *kept, struct check_finding found)
{
    struct check_finding earlier = *kept;
    if (found.event < kept->event)
        *kept = found;
    kept->events = earlier.events + (found.event != earlier.last_seen);
    kept->last_seen = found.event;
    kept->finding.count = earlier.finding.count + found.finding.count;
    kept->finding.escapes = earlier.finding.escapes || found.finding.escapes;
}

static void keep_findings(struct checker *checker, struct shading_run *run, uint64_t event,
                          enum edit_stage stage)
{
    const struct module *module = shading_module(run);
    const struct finding *all;
    size_t count = shading_machine(run) ? machine_findings(shading_machine(run), &all) : 0;
    struct source_map *map = count ? source_map_create(module->spirv.words, module->spirv.count,
                                                       false, &(struct error){0})
                                   : NULL;
    for (size_t i = 0; i < count; i++) {
        struct check_finding found = {event,       stage,
                                      all[i],      find_place(run, map, &all[i].place),
                                      .events = 1, .last_seen = event};
        found.passes_over_source = shading_provenance(run)->has_source;
        if (all[i].has_other)
            found.other = find_place(run, map, &all[i].other);
        uint64_t parts[] = {hash_module(module), all[i].kind, key_of(&found.place, &all[i].place),
                            all[i].has_other ? key_of(&found.other, &all[i].other) : UINT64_MAX};
        uint64_t key = hash_bytes(parts, sizeof(parts));
        const void *known = map_get(&checker->findings, key);
        if (known) {
            merge(&checker->check->findings.items[map_number_of(known)], found);
            continue;
        }
        map_set(&checker->findings, key, map_number(checker->check->findings.count));
        VECTOR_PUSH(&checker->check->findings, found);
    }
    if (map)
        source_map_destroy(map);
}

// Returns whether the check may go on.
static bool omit(struct checker *checker, const struct visit *visit, enum edit_stage stage,
                 const struct error *cause)
{
    if (cause->code == ERROR_INTERRUPTED || cause->code == ERROR_NO_DRIVER ||
        cause->code == ERROR_BAD_EDIT || cause->code == ERROR_CAPTURE_DAMAGED) {
        *checker->error = *cause;
        return false;
    }
    if (cause->code == ERROR_REPLAY_HUNG || cause->code == ERROR_REPLAY_CRASHED)
        checker->last_reachable = visit->event - 1;
    uint64_t parts[] = {visit->program ?: hash_bytes(cause->message, strlen(cause->message)), stage,
                        cause->code};
    uint64_t key = hash_bytes(parts, sizeof(parts));
    const void *known = map_get(&checker->omissions, key);
    if (known) {
        checker->check->omissions.items[map_number_of(known)].events++;
        return true;
    }
    map_set(&checker->omissions, key, map_number(checker->check->omissions.count));
    VECTOR_PUSH(&checker->check->omissions,
                (struct check_omission){visit->event, stage, *cause, 1});
    return true;
}

static bool check_stage(struct checker *checker, const struct visit *visit, enum edit_stage stage,
                        bool *is_sampled)
{
    struct shading_settings settings = {checker->settings->step_limit, .checks = FINDING_ALL};
    struct effort effort = {checker->steps, .seed = checker->settings->seed + visit->event};
    struct error cause = {0};
    struct shading_run *run =
        shading_open(checker->shading, visit->event, stage, &settings, &cause);
    bool has_finished = run && effort_run(&effort, run, &cause);
    if (run)
        keep_findings(checker, run, visit->event, stage);
    if (has_finished && !machine_findings_are_complete(shading_machine(run)))
        has_finished = FAIL(&cause, ERROR_LIMIT,
                            "It has over %d findings, or writes more memory than races are looked "
                            "for in, so some may be missing.",
                            FINDING_LIMIT);
    shading_close(run);
    checker->check->threads += effort.threads;
    *is_sampled |= effort.is_cut || effort.extent.scale > 1;
    return has_finished || omit(checker, visit, stage, &cause);
}

// With `is_late`, it passes over an event whose program has had a turn.
static bool check_event(struct checker *checker, struct visit *visit, bool is_late)
{
    struct description description = {0};
    struct error cause = {0};
    struct worker *worker = checker->shading->worker;
    bool is_read = description_read(
        &description, worker, (struct shading_question){visit->event, .stage = UINT32_MAX}, &cause);
    uint32_t stages = is_read ? description.facts.stages & ((2U << EDIT_STAGE_COMPUTE) - 1) : 0;
    visit->program = description.facts.program;
    description_release(&description);
    if (stages && is_late && map_get(&checker->programs, visit->program))
        return true;
    visit->is_done = true;
    checker->check->unvisited--;
    map_set(&checker->programs, visit->program, checker);
    if (!is_read && cause.code != ERROR_NO_SHADER) {
        bool draws = event_call(worker_capture(worker), visit->event)->action == ACTION_DRAW;
        return omit(checker, visit, draws ? EDIT_STAGE_VERTEX : EDIT_STAGE_COMPUTE, &cause);
    }
    bool is_sampled = false;
    checker->check->fixed += !stages;
    for (; stages && visit->event <= checker->last_reachable; stages &= stages - 1)
        if (!check_stage(checker, visit, (enum edit_stage)__builtin_ctz(stages), &is_sampled))
            return false;
    checker->check->sampled += is_sampled;
    return true;
}

// The first pass keeps half of the time for programs that it has yet to meet.
static bool make_pass(struct checker *checker, bool is_first)
{
    const struct check *check = checker->check;
    for (size_t i = 0; i < checker->visits.count; i++) {
        struct visit *visit = &checker->visits.items[i];
        double spent = (double)(clock_now() - checker->start) / 1e9 / checker->seconds;
        double done = 1 - (double)check->unvisited / (double)check->actions;
        if (checker->settings->report)
            checker->settings->report(fmin(fmax(spent, done), 1), "running shaders");
        if ((done > 0 && spent >= 1) || visit->event > checker->last_reachable)
            break;
        bool is_late = is_first && 2 * spent > (double)(i + 1) / (double)check->actions;
        if (!visit->is_done && !check_event(checker, visit, is_late))
            return false;
    }
    return true;
}

static int by_event(const void *first, const void *second)
{
    const struct check_finding *a = first, *b = second;
    const uint64_t keys[][2] = {{a->event, b->event},
                                {a->stage, b->stage},
                                {a->place.source.line, b->place.source.line},
                                {a->finding.place.instruction, b->finding.place.instruction},
                                {a->finding.kind, b->finding.kind},
                                {a->finding.other.instruction, b->finding.other.instruction}};
    ARRAY_EACH(key, keys)
        if ((*key)[0] != (*key)[1])
            return (*key)[0] > (*key)[1] ? 1 : -1;
    return 0;
}

bool check_capture(struct check *check, struct shading *shading,
                   const struct check_settings *settings, struct error *error)
{
    double seconds = settings->is_exhaustive ? INFINITY
                     : settings->seconds > 0 ? settings->seconds
                                             : USUAL_SECONDS;
    struct checker checker = {check,
                              shading,
                              settings,
                              error,
                              .start = clock_now(),
                              .seconds = seconds,
                              .last_reachable = UINT64_MAX};
    list_visits(&checker);
    check->unvisited = check->actions = checker.visits.count;
    double share = seconds * STEPS_PER_SECOND / (2 * fmax((double)check->actions, 1));
    checker.steps = settings->is_exhaustive ? 0 : (uint64_t)fmin(fmax(share, LEAST_STEPS), 0x1p60);
    bool worked = make_pass(&checker, true) && make_pass(&checker, false);
    if (check->findings.count)
        qsort(check->findings.items, check->findings.count, sizeof(struct check_finding), by_event);
    map_release(&checker.programs);
    map_release(&checker.findings);
    map_release(&checker.omissions);
    VECTOR_RELEASE(&checker.visits);
    return worked;
}

void check_release(struct check *check)
{
    VECTOR_RELEASE(&check->findings);
    VECTOR_RELEASE(&check->omissions);
}
