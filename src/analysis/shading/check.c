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
    uint64_t event, shader;
    uint32_t round; // in which its turn comes
};

struct checker {
    struct check *check;
    struct shading *shading;
    const struct check_settings *settings;
    struct error *error;
    VECTOR(struct visit) visits;
    uint64_t steps;
    uint64_t last_reachable;        // the replay fails beyond it
    struct map findings, omissions; // their places in the check, by a hash of what makes them one
};

static int by_turn(const void *first, const void *second)
{
    const struct visit *a = first, *b = second;
    return a->round != b->round ? (a->round > b->round ? 1 : -1)
                                : (a->event > b->event) - (a->event < b->event);
}

// A round goes forward through the capture, and takes as many of each shader's uses again as all
// the rounds before it. Without a survey, which a driver that hangs does not give, there is one.
static bool plan(struct checker *checker)
{
    struct worker *worker = checker->shading->worker;
    const struct capture *capture = worker_capture(worker);
    const struct check_settings *settings = checker->settings;
    replay_rows rows = {0};
    struct replay_survey survey = {0};
    struct map uses = {0};
    struct error cause = {0};
    measurement_list_rows(capture, &rows);
    bool has_survey = rows.count > 16 && !settings->is_exhaustive && !settings->last_event &&
                      worker_survey(worker, rows.count, &survey, &cause);
    for (size_t row = 0; row < rows.count; row++) {
        struct visit visit = {rows.items[row], has_survey ? survey.actions.items[row].shader : 0,
                              0};
        enum action action = event_call(capture, visit.event)->action;
        if ((action != ACTION_DRAW && action != ACTION_DISPATCH) ||
            visit.event < settings->first_event ||
            visit.event > (settings->last_event ?: UINT64_MAX) || worker_skips(worker, visit.event))
            continue;
        const void *earlier = visit.shader ? map_get(&uses, visit.shader) : NULL;
        uint64_t count = earlier ? map_number_of(earlier) : 0;
        map_set(&uses, visit.shader, map_number(count + 1));
        visit.round = count ? 64 - (uint32_t)__builtin_clzll(count) : 0;
        VECTOR_PUSH(&checker->visits, visit);
    }
    if (checker->visits.count)
        qsort(checker->visits.items, checker->visits.count, sizeof(struct visit), by_turn);
    map_release(&uses);
    survey_release(&survey);
    VECTOR_RELEASE(&rows);
    if (cause.code == ERROR_INTERRUPTED)
        *checker->error = cause;
    return cause.code != ERROR_INTERRUPTED;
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

static void merge(struct check_finding *kept, struct check_finding found)
{
    struct check_finding earlier = *kept;
    if (found.event < kept->event)
        *kept = found;
    kept->events = earlier.events + (found.event != earlier.event);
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
        struct check_finding found = {event, stage, all[i], find_place(run, map, &all[i].place),
                                      .events = 1};
        if (all[i].has_other)
            found.other = find_place(run, map, &all[i].other);
        uint64_t parts[] = {hash_module(module), all[i].kind, all[i].place.instruction,
                            all[i].has_other ? all[i].other.instruction : UINT64_MAX};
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
    uint64_t parts[] = {visit->shader ?: hash_bytes(cause->message, strlen(cause->message)), stage,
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

static bool check_event(struct checker *checker, const struct visit *visit)
{
    struct error cause = {0};
    uint32_t stages = 0;
    bool is_sampled = false;
    if (!shading_stages(checker->shading, visit->event, &stages, &cause) &&
        cause.code != ERROR_NO_SHADER) {
        bool draws = event_call(worker_capture(checker->shading->worker), visit->event)->action ==
                     ACTION_DRAW;
        return omit(checker, visit, draws ? EDIT_STAGE_VERTEX : EDIT_STAGE_COMPUTE, &cause);
    }
    checker->check->fixed += !stages;
    for (; stages && visit->event <= checker->last_reachable; stages &= stages - 1)
        if (!check_stage(checker, visit, (enum edit_stage)__builtin_ctz(stages), &is_sampled))
            return false;
    checker->check->sampled += is_sampled;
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
    struct checker checker = {check, shading, settings, error, .last_reachable = UINT64_MAX};
    double seconds = settings->is_exhaustive ? INFINITY
                     : settings->seconds > 0 ? settings->seconds
                                             : USUAL_SECONDS;
    uint64_t start = clock_now();
    bool worked = plan(&checker);
    double count = (double)(check->actions = checker.visits.count);
    if (!settings->is_exhaustive)
        checker.steps = (uint64_t)fmin(
            fmax(seconds * STEPS_PER_SECOND / fmax(2 * count, 2), LEAST_STEPS), 0x1p60);
    for (size_t i = 0; worked && i < checker.visits.count; i++) {
        double spent = (double)(clock_now() - start) / 1e9 / seconds;
        if (settings->report)
            settings->report(fmin(fmax(spent, (double)i / count), 1), "running shaders");
        if ((i && spent >= 1) || checker.visits.items[i].event > checker.last_reachable)
            check->unvisited++;
        else
            worked = check_event(&checker, &checker.visits.items[i]);
    }
    if (check->findings.count)
        qsort(check->findings.items, check->findings.count, sizeof(struct check_finding), by_event);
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
