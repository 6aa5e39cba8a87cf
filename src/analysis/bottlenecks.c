#include "analysis/bottlenecks.h"

#include <math.h>
#include <string.h>

#include "analysis/groups.h"
#include "analysis/overview.h"
#include "analysis/presented.h"
#include "analysis/timeline.h"
#include "base/text.h"

// Of the frame's time.
#define COSTLY_ACTION 0.02
#define COSTLY_GROUP 0.05
// One side is the longer if it is so by this factor, since the CPU's was timed only once.
#define CLEARLY_LONGER 1.2
// And by this much, which a single cache miss or interrupt could not account for.
#define LEAST_MILLISECONDS 0.02
// Of an action's time. The experiments run too seldom for a smaller spread to be trusted.
#define LEAST_NOISE 0.1
// With fewer samples each than this, setting primitives up costs more than filling them.
#define SMALL_PRIMITIVE 8.0

const char *const bound_names[] = {
#define X(name, word) word,
    BOUNDS(X)
#undef X
};

static const struct {
    enum bound bound;
    const char *name;
} causes[SHARE_BLEND] = {
    [SHARE_DRIVER] = {BOUND_CPU, "the fixed cost of a draw"},
    [SHARE_VERTEX] = {BOUND_VERTEX, "vertex work"},
    [SHARE_FRAGMENT] = {BOUND_FRAGMENT, "shading its pixels"},
    [SHARE_TEXTURE] = {BOUND_TEXTURE, "texture fetching"},
    [SHARE_FILL] = {BOUND_FILL, "fill"},
};

struct suspect {
    const struct profile *profile;
    const uint32_t *rows;
    size_t count;
    struct bytes text;
};

void bottlenecks_choose_counters(struct profile *profile)
{
    static const uint32_t counters[] = {
        COUNTER_GPUTime,       COUNTER_VSVerticesIn, COUNTER_PrimitivesIn,   COUNTER_PrimitivesOut,
        COUNTER_SamplesPassed, COUNTER_CSThreads,    COUNTER_CSThreadGroups, COUNTER_DriverShare,
    };
    ARRAY_EACH(counter, counters)
        profile_add(profile, *counter, true);
}

static double total_of(const struct suspect *suspect, uint32_t counter)
{
    return profile_total(suspect->profile, counter, suspect->rows, suspect->count).value;
}

static void add_count(struct suspect *suspect, const char *before, uint32_t counter,
                      const char *after)
{
    double count = total_of(suspect, counter);
    if (count >= 0)
        bytes_print(&suspect->text, " %s %s %s.", before, text_count((uint64_t)count).text, after);
}

// The API's own word for what that stage shades.
static const char *fragment_word(const struct suspect *suspect)
{
    const char *unit = profile_counter(suspect->profile, COUNTER_PSInvocations)->unit;
    return strcmp(unit, "pixels") ? "fragment" : "pixel";
}

static void explain(struct suspect *suspect, enum share cause, const struct bottleneck *found)
{
    const struct reading *parts = found->parts;
    double percent = 100 * parts[cause].value / found->time.value;
    struct bytes *text = &suspect->text;
    switch (cause) {
    case SHARE_DRIVER:
        bytes_print(text,
                    "With nothing to draw, %.0f%% of the time remains: it is the fixed cost of a "
                    "draw, %.1f us each.",
                    percent, 1000 * parts[cause].value / (double)suspect->count);
        break;
    case SHARE_VERTEX:
        bytes_print(text, "With no pixel drawn, %.0f%% of the time remains as vertex work.",
                    percent);
        add_count(suspect, "It shades", COUNTER_VSVerticesIn, "vertices");
        break;
    case SHARE_FRAGMENT:
        bytes_print(text, "A plain %s shader saves %.0f%% of the time", fragment_word(suspect),
                    percent + 100 * parts[SHARE_TEXTURE].value / found->time.value);
        bytes_print(text,
                    parts[SHARE_TEXTURE].value >
                            fmax(parts[SHARE_TEXTURE].spread, LEAST_NOISE * found->time.value)
                        ? ", and tiny textures only %.0f%%."
                        : ".",
                    100 * parts[SHARE_TEXTURE].value / found->time.value);
        add_count(suspect, "It covers", COUNTER_SamplesPassed, "samples");
        break;
    case SHARE_TEXTURE:
        bytes_print(text, "Textures of one unfiltered texel save %.0f%% of the time.", percent);
        add_count(suspect, "It covers", COUNTER_SamplesPassed, "samples");
        break;
    default:
        bytes_print(text,
                    "With a plain %s shader, covering its pixels still takes %.0f%% of the time.",
                    fragment_word(suspect), percent);
        if (parts[SHARE_BLEND].spread > 0 &&
            parts[SHARE_BLEND].value >
                fmax(2 * parts[SHARE_BLEND].spread, LEAST_NOISE * found->time.value))
            bytes_print(text, " No blending saves %.0f%%.",
                        100 * parts[SHARE_BLEND].value / found->time.value);
        add_count(suspect, "It covers", COUNTER_SamplesPassed, "samples");
    }
}

// An empty scissor drops a primitive before it is set up, so that work is among the fill.
static bool has_small_primitives(struct suspect *suspect, struct bottleneck *found)
{
    double primitives = total_of(suspect, COUNTER_PrimitivesOut);
    double samples = total_of(suspect, COUNTER_SamplesPassed);
    if (!(primitives >= 100 * (double)suspect->count && samples > 0 &&
          samples < SMALL_PRIMITIVE * primitives))
        return false;
    found->bound = BOUND_VERTEX;
    bytes_print(&suspect->text,
                "Vertex work and rasterising take %.0f%% of the time, for %s primitives that pass "
                "only %.1f samples each.",
                100 * (found->parts[SHARE_VERTEX].value + found->parts[SHARE_FILL].value) /
                    found->time.value,
                text_count((uint64_t)primitives).text, samples / primitives);
    return true;
}

static bool judge_draws(struct suspect *suspect, struct bottleneck *found)
{
    const struct reading *parts = found->parts;
    profile_split(suspect->profile, suspect->rows, suspect->count, found->parts);
    if (isnan(parts[SHARE_FILL].value))
        return false;
    enum share first = SHARE_DRIVER, second = SHARE_VERTEX;
    for (enum share share = SHARE_VERTEX; share < SHARE_BLEND; share++)
        if (parts[share].value > parts[first].value) {
            second = first;
            first = share;
        } else if (parts[share].value > parts[second].value) {
            second = share;
        }
    found->bound = causes[first].bound;
    if (first == SHARE_FILL && has_small_primitives(suspect, found))
        return true;
    explain(suspect, first, found);
    found->is_clear =
        parts[first].value - parts[second].value >
        fmax(parts[first].spread + parts[second].spread, LEAST_NOISE * found->time.value);
    if (!found->is_clear)
        bytes_print(&suspect->text, " That is within noise of %s, at %.0f%%.", causes[second].name,
                    100 * parts[second].value / found->time.value);
    return true;
}

static bool judge(struct suspect *suspect, struct bottleneck *found)
{
    enum action action = profile_call(suspect->profile, suspect->rows[0])->action;
    if (action == ACTION_DRAW)
        return judge_draws(suspect, found);
    found->bound = action == ACTION_DISPATCH ? BOUND_COMPUTE : BOUND_FILL;
    bytes_print(&suspect->text, "A %s does nothing but %s.", action_name(action),
                action == ACTION_DISPATCH ? "run its compute shader" : "move memory");
    if (action == ACTION_DISPATCH) {
        add_count(suspect, "It has", COUNTER_CSThreadGroups, "groups");
        add_count(suspect, "They have", COUNTER_CSThreads, "threads");
    }
    return true;
}

// The rows are all of one kind.
static void add(struct bottlenecks *bottlenecks, const struct profile *profile,
                const uint32_t *rows, size_t count)
{
    const struct series *times = profile_series(profile, COUNTER_GPUTime);
    const struct replay_action *actions = profile->survey.actions.items;
    struct suspect suspect = {profile, rows, count, {0}};
    struct bottleneck found = {.actions = count,
                               .shader = actions[rows[0]].shader,
                               .time = series_sum(times, rows, count),
                               .is_clear = true};
    ARRAY_EACH(part, found.parts)
        part->value = NAN;
    uint32_t costliest = rows[0];
    for (size_t i = 0; i < count; i++) {
        if (times->by_row[rows[i]].median > times->by_row[costliest].median)
            costliest = rows[i];
        if (actions[rows[i]].shader != found.shader)
            found.shader = 0;
    }
    found.event = profile->rows.items[costliest];
    if (found.time.value > 0 && judge(&suspect, &found)) {
        found.evidence = arena_copy(&bottlenecks->arena, suspect.text.data, suspect.text.size);
        VECTOR_PUSH(&bottlenecks->all, found);
    }
    bytes_release(&suspect.text);
}

// A draw for which an experiment failed would spoil its group's sums.
static bool can_be_judged(const struct profile *profile, uint32_t row)
{
    struct reading parts[SHARE_COUNT];
    profile_split(profile, &row, 1, parts);
    return profile_call(profile, row)->action != ACTION_DRAW || !isnan(parts[SHARE_FILL].value);
}

static bool add_if_costly(struct bottlenecks *bottlenecks, const struct profile *profile,
                          const row_list *rows, double least)
{
    bool is_costly =
        rows->count &&
        profile_total(profile, COUNTER_GPUTime, rows->items, rows->count).value >= least;
    if (is_costly)
        add(bottlenecks, profile, rows->items, rows->count);
    return is_costly;
}

// Cheap actions are judged together with the others of their shader, or else of their kind.
static void add_actions(struct bottlenecks *bottlenecks, const struct profile *profile,
                        double total)
{
    const struct series *times = profile_series(profile, COUNTER_GPUTime);
    group_list groups = {0};
    row_list rest[ACTION_COUNT] = {0};
    groups_find(&groups, profile, NULL, GROUP_BY_SHADER);
    VECTOR_EACH(group, &groups) {
        row_list cheap[ACTION_COUNT] = {0};
        VECTOR_EACH(row, &group->rows)
            if (times->by_row[*row].median >= total * COSTLY_ACTION)
                add(bottlenecks, profile, row, 1);
            else if (can_be_judged(profile, *row))
                VECTOR_PUSH(&cheap[profile_call(profile, *row)->action], *row);
        for (enum action action = 0; action < ACTION_COUNT; action++) {
            if (!add_if_costly(bottlenecks, profile, &cheap[action], total * COSTLY_GROUP))
                VECTOR_EACH(row, &cheap[action])
                    VECTOR_PUSH(&rest[action], *row);
            VECTOR_RELEASE(&cheap[action]);
        }
    }
    ARRAY_EACH(rows, rest) {
        add_if_costly(bottlenecks, profile, rows, total * COSTLY_GROUP);
        VECTOR_RELEASE(rows);
    }
    groups_release(&groups);
}

// Where actions are timed by the clock, their times hold the driver's own work on each draw.
static double fixed_cost(const struct profile *profile)
{
    row_list draws = {0};
    VECTOR_EACH(row, &profile->all_rows)
        if (profile_call(profile, *row)->action == ACTION_DRAW && can_be_judged(profile, *row))
            VECTOR_PUSH(&draws, *row);
    struct reading parts[SHARE_COUNT];
    profile_split(profile, draws.items, draws.count, parts);
    VECTOR_RELEASE(&draws);
    return profile->finishes.by_row->median > 0 ? fmax(parts[SHARE_DRIVER].value, 0) : 0;
}

static void judge_frame(struct bottlenecks *bottlenecks, const struct profile *profile,
                        struct reading total)
{
    struct cpu_time cpu = timeline_cpu_time(profile);
    double fixed = fixed_cost(profile), own = cpu.between + cpu.in_calls;
    double on_cpu = bottlenecks->cpu_milliseconds = own + fixed;
    double on_gpu = bottlenecks->gpu_milliseconds = fmax(total.value - fixed, 0);
    // Noise scales a time, and cannot make one side several times the other.
    double noise = fmax(fmin(2 * total.spread, fmax(on_cpu, on_gpu) / 2), LEAST_MILLISECONDS);
    bool is_cpu = on_cpu > CLEARLY_LONGER * on_gpu + noise;
    bool is_gpu = on_gpu > CLEARLY_LONGER * on_cpu + noise;
    bottlenecks->side = is_cpu ? "cpu" : is_gpu ? "gpu" : "balanced";

    struct bytes text = {0};
    uint64_t frames = overview_of(profile->capture).frames;
    if (frames > 1)
        bytes_print(&text, "All figures are for %s frames together. ", text_count(frames).text);
    bytes_print(&text,
                "As captured, the program spent %.2f ms between its %s call%s, working or asleep, "
                "and %.2f ms in those that do not wait.",
                cpu.between, text_count(cpu.calls).text, text_plural(cpu.calls), cpu.in_calls);
    if (is_cpu && own > fixed && cpu.slowest) {
        struct bottleneck found = {
            cpu.slowest, .time = {own, 0}, .bound = BOUND_CPU, .is_clear = true,
            .evidence = arena_copy(&bottlenecks->arena, text.data, text.size)};
        ARRAY_EACH(part, found.parts)
            part->value = NAN;
        VECTOR_PUSH(&bottlenecks->all, found);
    }
    if (fixed > 0)
        bytes_print(&text, " The driver's fixed cost of its draws is %.2f ms.", fixed);
    bytes_print(&text, " The GPU's work takes %.2f ms.", on_gpu);
    if (!strcmp(capture_property(profile->capture, "first_frame"), "1") &&
        presented_last_event(profile->capture))
        bytes_print(&text,
                    " The first frame includes the program's start: a later one tells more.");
    bottlenecks->evidence = arena_copy(&bottlenecks->arena, text.data, text.size);
    bytes_release(&text);
}

static int compare_costliest_first(const void *first, const void *second)
{
    const struct bottleneck *a = first, *b = second;
    if (a->time.value != b->time.value)
        return a->time.value < b->time.value ? 1 : -1;
    return (a->event > b->event) - (a->event < b->event);
}

void bottlenecks_find(struct bottlenecks *bottlenecks, const struct profile *profile)
{
    struct reading total =
        profile_total(profile, COUNTER_GPUTime, profile->all_rows.items, profile->all_rows.count);
    total.value = fmax(total.value, 0);
    judge_frame(bottlenecks, profile, total);
    if (total.value > 0)
        add_actions(bottlenecks, profile, total.value);
    if (bottlenecks->all.count)
        qsort(bottlenecks->all.items, bottlenecks->all.count, sizeof(struct bottleneck),
              compare_costliest_first);
}

void bottlenecks_release(struct bottlenecks *bottlenecks)
{
    VECTOR_RELEASE(&bottlenecks->all);
    arena_release(&bottlenecks->arena);
}
