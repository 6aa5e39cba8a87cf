#include <math.h>
#include <string.h>

#include "analysis/naming.h"
#include "analysis/profiler.h"
#include "app/counter_set.h"
#include "app/queries/profile/report.h"

static enum grouping grouping_named(const char *name)
{
    enum grouping grouping = 0;
    while (grouping < GROUPING_COUNT && (!name || strcmp(grouping_names[grouping], name)))
        grouping++;
    return grouping;
}

static bool report_check(const struct options *options, struct error *error)
{
    if (options->given[OPTION_ALL] &&
        options_first_given(options, OPTIONS(OPTION_COUNTERS, OPTION_SET)))
        return FAIL(error, ERROR_USAGE, "--all has every counter. Leave out it, or --%s.",
                    options->given[OPTION_SET] ? "set" : "counters");
    if (options->given[OPTION_FAIL_ABOVE] && !options->baseline)
        return FAIL(error, ERROR_USAGE,
                    "--fail-above needs --baseline, the capture to compare with.");
    if (options->baseline && options->given[OPTION_REPEATS] && options->repeats < 5)
        return FAIL(error, ERROR_USAGE,
                    "--baseline needs --repeats of 5 or more, to tell a change from noise.");
    return options_check_choice(options, OPTION_BY, error);
}

static bool choose(struct profile *profile, const struct options *options, struct error *error)
{
    counter_names names = {0};
    bool worked = counter_set_split(&names, options->counters, "--counters", error) &&
                  counter_set_split(&names, options->set_text, options->set, error);
    VECTOR_EACH(name, &names)
        worked = worked && profile_choose(profile, *name, error);
    counter_set_release(&names);
    for (uint32_t i = 0; options->given[OPTION_ALL] && i < profile->catalogue.counters.count; i++)
        profile_add(profile, i, true);
    if (!profile->columns.count || options->perfetto)
        profile_add(profile, COUNTER_GPUTime, !profile->columns.count);
    return worked && (!options->sort || profile_choose(profile, options->sort, error));
}

// Another API may lack some counters, which are then not compared.
static bool open_baseline(struct report *report, struct document *baseline, struct error *error)
{
    if (!profile_open(&report->baseline, baseline->capture, baseline->worker, error))
        return false;
    VECTOR_EACH(column, &report->profile.columns)
        profile_add(&report->baseline,
                    profile_find(&report->baseline,
                                 profile_counter(&report->profile, column->counter)->name),
                    column->is_chosen);
    return true;
}

static bool compare_with_baseline(struct report *report, struct document *baseline,
                                  struct error *error)
{
    const struct markers *markers = document_markers(baseline, error);
    if (!markers)
        return false;
    groups_find(&report->baseline_markers, &report->baseline, markers, GROUP_BY_MARKER);
    regression_find(&report->regression,
                    (struct regression_side){&report->baseline, markers, &report->baseline_markers},
                    (struct regression_side){&report->profile, report->markers,
                                             &report->groups[GROUP_BY_MARKER]},
                    report->options->given[OPTION_FAIL_ABOVE] ? report->options->fail_above
                                                              : INFINITY);
    return report->regression.changes.count ||
           FAIL(error, ERROR_COUNTER_UNAVAILABLE,
                "None of the counters can be compared with %s. Choose one that adds up and that "
                "both captures have, such as GPUTime.",
                baseline->name);
}

struct ranked {
    double value;
    uint32_t place;
};

static int compare_largest_first(const void *first, const void *second)
{
    const struct ranked *a = first, *b = second;
    if (a->value != b->value)
        return a->value < b->value ? 1 : -1;
    return (a->place > b->place) - (a->place < b->place);
}

// Gives the places of the groups, or with none those of the rows.
static row_list rank(const struct report *report, const group_list *groups)
{
    size_t count = groups ? groups->count : report->profile.rows.count;
    struct ranked *all = memory_allocate(count * sizeof(*all));
    for (uint32_t i = 0; i < count; i++) {
        const row_list *rows = groups ? &groups->items[i].rows : &(row_list){&i, 1, 1};
        double value =
            profile_total(&report->profile, report->sort, rows->items, rows->count).value;
        all[i] = (struct ranked){isnan(value) ? -INFINITY : value, i};
    }
    qsort(all, count, sizeof(*all), compare_largest_first);
    row_list places = {0};
    for (size_t i = 0; i < count; i++)
        VECTOR_PUSH(&places, all[i].place);
    free(all);
    return places;
}

static void sort_groups(const struct report *report, group_list *groups)
{
    row_list places = rank(report, groups);
    group_list sorted = {0};
    VECTOR_EACH(place, &places)
        VECTOR_PUSH(&sorted, groups->items[*place]);
    VECTOR_RELEASE(&places);
    VECTOR_RELEASE(groups);
    *groups = sorted;
}

static void arrange(struct report *report)
{
    const struct options *options = report->options;
    const struct profile *profile = &report->profile;
    VECTOR_EACH(column, &profile->columns)
        if (column->is_chosen && column->counter == COUNTER_GPUTime)
            VECTOR_PUSH(&report->counters, COUNTER_GPUTime);
    VECTOR_EACH(column, &profile->columns)
        if (column->is_chosen && column->counter != COUNTER_GPUTime)
            VECTOR_PUSH(&report->counters, column->counter);
    report->sort = options->sort ? profile_find(profile, options->sort) : report->counters.items[0];
    report->grouping = grouping_named(options->by);
    report->sorted = rank(report, NULL);
    for (enum grouping grouping = 0; grouping < GROUPING_COUNT; grouping++) {
        groups_find(&report->groups[grouping], profile, report->markers, grouping);
        if (grouping != GROUP_BY_MARKER || options->sort)
            sort_groups(report, &report->groups[grouping]);
    }
    if (options->sort)
        groups_order_as_tree(&report->groups[GROUP_BY_MARKER], report->markers);
}

static bool report_run(struct document *document, const struct options *options, void *result,
                       struct error *error)
{
    struct report *report = result;
    struct document *baseline = document->baseline;
    report->options = options;
    report->markers = document_markers(document, error);
    if (!report->markers ||
        !profile_open(&report->profile, document->capture, document->worker, error) ||
        !choose(&report->profile, options, error) ||
        (baseline && !open_baseline(report, baseline, error)) ||
        !profiler_run((struct profile *[]){&report->profile, &report->baseline}, baseline ? 2 : 1,
                      &(struct profiler_settings){options->repeats, document->progress}, error) ||
        !document_device(document, &report->device, error))
        return false;
    arrange(report);
    if ((options->given[OPTION_JSON] ||
         (report->grouping != GROUPING_COUNT && report->grouping != GROUP_BY_MARKER)) &&
        !(report->resources = document_resources(document, error)))
        return false;
    return !baseline || compare_with_baseline(report, baseline, error);
}

static void report_release(void *result)
{
    struct report *report = result;
    profile_release(&report->profile);
    profile_release(&report->baseline);
    ARRAY_EACH(groups, report->groups)
        groups_release(groups);
    groups_release(&report->baseline_markers);
    VECTOR_RELEASE(&report->regression.changes);
    VECTOR_RELEASE(&report->counters);
    VECTOR_RELEASE(&report->sorted);
    bytes_release(&report->name);
}

static bool report_passed(const void *result)
{
    return !((const struct report *)result)->regression.has_failed;
}

const char *report_name(struct report *report, enum grouping grouping, uint64_t id)
{
    if (grouping == GROUP_BY_MARKER)
        return markers_path(report->markers, (uint32_t)id, &report->name);
    return id ? naming_describe(report->resources, id, &report->name) : "(none)";
}

static bool encode_set(void *result, struct bytes *file, struct error *error)
{
    (void)error;
    const struct report *report = result;
    bytes_print(file, "# Counters for `drawscope profile --set`, one a line.\n");
    VECTOR_EACH(counter, &report->counters)
        bytes_print(file, "%s\n", profile_counter(&report->profile, *counter)->name);
    return true;
}

const struct query profile_query = {
    .usage.name = "profile",
    .usage.operands = "FILE",
    .usage.summary = "Show where the frame's time and work go, by draw, marker or state",
    .usage.details =
        "Replays the capture several times, after one replay to warm up, and gives each\n"
        "action's median time. The spread is the median distance from that median.\n"
        "`drawscope counters FILE` lists what else it can measure. With --fail-above, it\n"
        "exits with status 1 if a total has grown by more than that, and beyond noise.\n",
    .usage.examples = "drawscope profile frame.dscap\n"
                      "drawscope profile frame.dscap --all --csv all.csv\n"
                      "drawscope profile frame.dscap --counters GPUTime,SamplesPassed --by shader\n"
                      "drawscope profile frame.dscap --perfetto trace.json\n"
                      "drawscope profile new.dscap --baseline old.dscap --fail-above 10\n",
    .usage.options = OPTIONS(OPTION_COUNTERS, OPTION_ALL, OPTION_SET, OPTION_SAVE_SET, OPTION_BY,
                             OPTION_SORT, OPTION_TOP, OPTION_REPEATS, OPTION_CSV, OPTION_PERFETTO,
                             OPTION_BASELINE, OPTION_FAIL_ABOVE, QUERY_REPLAYS),
    .pace = PACE_MEASURING,
    .check = report_check,
    .result_size = sizeof(struct report),
    .run = report_run,
    .release = report_release,
    .passed = report_passed,
    .print = report_print,
    .json = report_json,
    .list = {"events", report_count, report_item},
    .files = {{OPTION_CSV, report_encode_csv},
              {OPTION_PERFETTO, report_encode_perfetto},
              {OPTION_SAVE_SET, encode_set}},
};
