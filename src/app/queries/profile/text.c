#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "app/queries/profile/report.h"
#include "app/table.h"

enum {
    SHOWN_ROWS = 15,
    SHOWN_MARKERS = 60,
    MOST_ACROSS = 6,
    // In columns: for what a line is about, and for most counts.
    NAMING_WIDTH = 32,
    FIGURE_WIDTH = 9,
    TIME_WIDTH = 32, // with its spread and its share
    BAR_WIDTH = 22,
};

// One table's columns of figures: the time with its spread and share, or some other counters.
struct sheet {
    struct table table;
    char alignments[TABLE_COLUMN_LIMIT + 1];
    struct report *report;
    const struct terminal *terminal;
    const uint32_t *counters;
    size_t count;
    double total_time;
};

static bool has_unit_in_figure(const struct drawscope_counter *counter)
{
    return !strcmp(counter->unit, "%") || !strcmp(counter->unit, "ms");
}

static struct phrase figure(const struct drawscope_counter *counter, double value)
{
    struct phrase phrase = {"-"};
    bool is_percent = !strcmp(counter->unit, "%"), is_time = !strcmp(counter->unit, "ms");
    if (!has_unit_in_figure(counter) && !*counter->weight && value >= 0 && value < 0x1p63 &&
        value == floor(value))
        return text_count((uint64_t)value);
    if (!isnan(value))
        (void)snprintf(phrase.text, sizeof(phrase.text),
                       is_percent           ? "%.0f%%"
                       : is_time            ? "%.3f ms"
                       : fabs(value) < 1e15 ? "%.2f"
                                            : "%g",
                       value);
    return phrase;
}

static void add_spread(struct table *table, const struct terminal *terminal, double spread)
{
    if (spread > 0)
        table_format(table, STYLE_FAINT, spread < 10 ? "%s%.3f" : "%s%.0f",
                     terminal->has_unicode ? "±" : "+-", spread);
    else
        table_text(table, STYLE_PLAIN, "");
}

static bool is_of_time(const struct sheet *sheet)
{
    return *sheet->counters == COUNTER_GPUTime;
}

static void begin_sheet(struct sheet *sheet, const char *alignments, const char *const *headings)
{
    const char *all[TABLE_COLUMN_LIMIT];
    size_t columns = strlen(alignments);
    memcpy((void *)all, (const void *)headings, columns * sizeof(*all));
    static const char *const times[] = {"TIME", "SPREAD", "SHARE", ""};
    size_t figures = is_of_time(sheet) ? ARRAY_COUNT(times) : sheet->count;
    for (size_t i = 0; i < figures; i++)
        all[columns + i] = is_of_time(sheet)
                               ? times[i]
                               : profile_counter(&sheet->report->profile, sheet->counters[i])->name;
    (void)snprintf(sheet->alignments, sizeof(sheet->alignments), "%s%.*s", alignments, (int)figures,
                   is_of_time(sheet) ? "rrrl" : "rrrrrrrr");
    sheet->table = (struct table){.alignments = sheet->alignments, .indent = 2};
    table_head(&sheet->table, all);
}

static void add_figures(struct sheet *sheet, const uint32_t *rows, size_t count)
{
    const struct profile *profile = &sheet->report->profile;
    struct reading reading = {0};
    for (size_t i = 0; i < sheet->count; i++) {
        reading = profile_total(profile, sheet->counters[i], rows, count);
        table_text(&sheet->table, is_of_time(sheet) ? STYLE_STRONG : STYLE_PLAIN,
                   figure(profile_counter(profile, sheet->counters[i]), reading.value).text);
    }
    if (!is_of_time(sheet))
        return;
    double share = sheet->total_time > 0 ? fmax(reading.value, 0) / sheet->total_time : 0;
    add_spread(&sheet->table, sheet->terminal, reading.spread);
    table_format(&sheet->table, STYLE_PLAIN, "%.1f%%", share * 100);
    table_text(&sheet->table, share >= 0.25 ? STYLE_WARNING : STYLE_ACCENT,
               sheet->terminal->width >= NAMING_WIDTH + TIME_WIDTH + BAR_WIDTH
                   ? terminal_bar(sheet->terminal, share).text
                   : "");
}

static size_t shown_rows(const struct report *report)
{
    return report->options->top ?: SHOWN_ROWS;
}

static void note_left_out(const struct sheet *sheet, size_t count, const char *noun,
                          const char *why)
{
    if (count)
        terminal_print(sheet->terminal, STYLE_FAINT, "  and %s%s; --json has them all\n",
                       terminal_counted(count, noun).text, why);
}

static void print_markers(struct sheet *sheet)
{
    struct report *report = sheet->report;
    const struct profile *profile = &report->profile;
    const group_list *groups = &report->groups[GROUP_BY_MARKER];
    // In a long tree, only what holds a hundredth of the whole is worth a line.
    struct reading total =
        profile_total(profile, report->sort, profile->all_rows.items, profile->all_rows.count);
    double least =
        groups->count > MAXIMUM(SHOWN_MARKERS, report->options->top) ? total.value / 100 : 0;
    size_t left_out = 0;
    begin_sheet(sheet, "lr", (const char *[]){"MARKER", "ACTIONS"});
    VECTOR_EACH(group, groups) {
        const struct marker *marker = &report->markers->all.items[group->id];
        if (profile_total(profile, report->sort, group->rows.items, group->rows.count).value <
            least) {
            left_out++;
            continue;
        }
        table_format(&sheet->table, STYLE_PLAIN, "%*s%s", 2 * (int)(marker->depth - 1), "",
                     marker->name);
        table_text(&sheet->table, STYLE_PLAIN, text_count(group->rows.count).text);
        add_figures(sheet, group->rows.items, group->rows.count);
    }
    row_list outside = {0};
    VECTOR_EACH(row, &profile->all_rows)
        if (report->markers->of_event[profile->rows.items[*row]] == MARKER_ROOT)
            VECTOR_PUSH(&outside, *row);
    if (outside.count) {
        table_text(&sheet->table, STYLE_FAINT, "(no marker)");
        table_text(&sheet->table, STYLE_PLAIN, text_count(outside.count).text);
        add_figures(sheet, outside.items, outside.count);
    }
    VECTOR_RELEASE(&outside);
    table_flush(&sheet->table, sheet->terminal);
    note_left_out(sheet, left_out, "marker", " under 1%");
}

static void print_buckets(struct sheet *sheet)
{
    static const char *const headings[GROUPING_COUNT] = {"", "SHADER", "TARGET", "TEXTURE"};
    struct report *report = sheet->report;
    const group_list *groups = &report->groups[report->grouping];
    size_t shown = MINIMUM(groups->count, shown_rows(report));
    begin_sheet(sheet, "lr", (const char *[]){headings[report->grouping], "ACTIONS"});
    for (size_t i = 0; i < shown; i++) {
        const struct group *group = &groups->items[i];
        table_text(&sheet->table, group->id ? STYLE_PLAIN : STYLE_FAINT,
                   report_name(report, report->grouping, group->id));
        table_text(&sheet->table, STYLE_PLAIN, text_count(group->rows.count).text);
        add_figures(sheet, group->rows.items, group->rows.count);
    }
    table_flush(&sheet->table, sheet->terminal);
    note_left_out(sheet, groups->count - shown, "other", "");
}

static void print_actions(struct sheet *sheet)
{
    struct report *report = sheet->report;
    const row_list *rows = &report->sorted;
    size_t shown = MINIMUM(rows->count, shown_rows(report));
    begin_sheet(sheet, "rll", (const char *[]){"EVENT", "CALL", "MARKER"});
    for (size_t i = 0; i < shown; i++) {
        uint32_t row = rows->items[i];
        const struct call *call = profile_call(&report->profile, row);
        table_format(&sheet->table, STYLE_PLAIN, "%" PRIu64, report->profile.rows.items[row]);
        table_text(&sheet->table, query_action_style(call->action), call->signature->name);
        // Only the first table has room for it.
        table_text(&sheet->table, STYLE_PLAIN,
                   *sheet->counters == report->counters.items[0] ? report_marker_of(report, row)
                                                                 : "");
        add_figures(sheet, &row, 1);
    }
    if (rows->count > shown) {
        table_text(&sheet->table, STYLE_PLAIN, "");
        table_format(&sheet->table, STYLE_FAINT, "(%s)",
                     terminal_counted(rows->count - shown, "other").text);
        table_text(&sheet->table, STYLE_PLAIN, "");
        add_figures(sheet, rows->items + shown, rows->count - shown);
    }
    table_flush(&sheet->table, sheet->terminal);
}

static struct reading total_of(const struct report *report, uint32_t counter)
{
    const struct profile *profile = &report->profile;
    return profile_total(profile, counter, profile->all_rows.items, profile->all_rows.count);
}

static size_t count_across(const struct sheet *sheet, size_t left)
{
    size_t count = 0;
    for (size_t width = NAMING_WIDTH; count < MINIMUM(left, MOST_ACROSS); count++) {
        const char *name = profile_counter(&sheet->report->profile, sheet->counters[count])->name;
        width += 2 + MAXIMUM(strlen(name), FIGURE_WIDTH);
        if (count && width > sheet->terminal->width)
            break;
    }
    return count;
}

// Counters that are 0 throughout have their line among the totals, and no column.
static void print_section(struct report *report, const struct terminal *terminal,
                          void (*print)(struct sheet *sheet))
{
    VECTOR(uint32_t) shown = {0};
    VECTOR_EACH(counter, &report->counters)
        if (*counter == report->sort || *counter == COUNTER_GPUTime ||
            fabs(total_of(report, *counter).value) > 0)
            VECTOR_PUSH(&shown, *counter);
    struct sheet sheet = {.report = report,
                          .terminal = terminal,
                          .total_time = total_of(report, COUNTER_GPUTime).value};
    for (size_t first = 0; first < shown.count; first += sheet.count) {
        sheet.counters = &shown.items[first];
        sheet.count = is_of_time(&sheet) ? 1 : count_across(&sheet, shown.count - first);
        print(&sheet);
        fputc('\n', terminal->out);
    }
    VECTOR_RELEASE(&shown);
}

static void print_totals(const struct report *report, const struct terminal *terminal)
{
    struct table table = {.alignments = "lrrlll", .indent = 2};
    TABLE_HEAD(&table, "COUNTER", "TOTAL", "SPREAD", "UNIT, WEIGHT", "SOURCE", "");
    VECTOR_EACH(id, &report->counters) {
        const struct drawscope_counter *counter = profile_counter(&report->profile, *id);
        struct reading total = total_of(report, *id);
        size_t unmeasured = profile_unmeasured(&report->profile, *id);
        table_text(&table, STYLE_PLAIN, counter->name);
        table_text(&table, STYLE_STRONG, figure(counter, total.value).text);
        add_spread(&table, terminal, total.spread);
        const char *unit = has_unit_in_figure(counter) ? "" : counter->unit;
        table_format(&table, STYLE_FAINT, "%s%s%s%s", unit, *unit && *counter->weight ? ", " : "",
                     *counter->weight ? "by " : "", counter->weight);
        table_text(&table, STYLE_FAINT, catalogue_source_name(counter->source));
        table_format(&table, STYLE_WARNING, "%s%s", unmeasured ? "unknown for " : "",
                     unmeasured ? terminal_counted(unmeasured, "action").text : "");
    }
    terminal_print(terminal, STYLE_STRONG, "Totals\n");
    table_flush(&table, terminal);
    fputc('\n', terminal->out);
}

static void print_changes(struct report *report, const struct terminal *terminal)
{
    struct table table = {.alignments = "lrrrl", .indent = 2};
    size_t markers = 0;
    TABLE_HEAD(&table, "", "BEFORE", "NOW", "CHANGE", "");
    VECTOR_EACH(change, &report->regression.changes) {
        const struct drawscope_counter *counter =
            profile_counter(&report->profile, change->counter);
        if (change->marker && (change->is_noise || markers++ >= SHOWN_MARKERS))
            continue;
        table_format(&table, STYLE_PLAIN, "%s%s", change->marker ? "  " : "",
                     change->marker ? report_name(report, GROUP_BY_MARKER, change->marker->id)
                                    : counter->name);
        table_text(&table, STYLE_PLAIN, figure(counter, change->before.value).text);
        table_text(&table, STYLE_STRONG, figure(counter, change->after.value).text);
        table_format(&table,
                     change->is_noise      ? STYLE_FAINT
                     : change->percent > 0 ? STYLE_BAD
                                           : STYLE_GOOD,
                     isinf(change->percent) ? "new" : "%+.1f%%", change->percent);
        table_text(&table, STYLE_FAINT,
                   change->is_noise && change->percent != 0 ? "within noise" : "");
    }
    terminal_print(terminal, STYLE_STRONG, "Against %s\n", report->options->baseline);
    table_flush(&table, terminal);
    if (report->options->given[OPTION_FAIL_ABOVE])
        terminal_print(terminal, report->regression.has_failed ? STYLE_BAD : STYLE_GOOD,
                       "%s total has grown by more than %g%% and beyond its noise.\n",
                       report->regression.has_failed ? "Regression: a" : "No",
                       report->options->fail_above);
    fputc('\n', terminal->out);
}

void report_print(void *result, const struct terminal *terminal)
{
    struct report *report = result;
    const struct profile *profile = &report->profile;
    const struct options *options = report->options;
    if (profile->whole.runs) {
        terminal_print(terminal, STYLE_STRONG, "%.3f ms", total_of(report, COUNTER_GPUTime).value);
        terminal_print(terminal, STYLE_PLAIN, " in %s timed one by one; %.3f ms timed as a whole\n",
                       terminal_counted(profile->rows.count, "action").text,
                       profile->whole.by_row->median);
        fputc('\n', terminal->out);
    }
    if (report->counters.count > 1 || report->counters.items[0] != COUNTER_GPUTime)
        print_totals(report, terminal);
    if (options->by ? report->grouping == GROUP_BY_MARKER : report->groups[GROUP_BY_MARKER].count) {
        terminal_print(terminal, STYLE_STRONG, "By marker\n");
        print_section(report, terminal, print_markers);
    }
    if (report->grouping != GROUPING_COUNT && report->grouping != GROUP_BY_MARKER) {
        terminal_print(terminal, STYLE_STRONG, "By %s\n", options->by);
        print_section(report, terminal, print_buckets);
    }
    if (report->grouping == GROUPING_COUNT && profile->rows.count) {
        terminal_print(terminal, STYLE_STRONG,
                       report->sort == COUNTER_GPUTime ? "Costliest actions\n" : "Actions, by %s\n",
                       profile_counter(profile, report->sort)->name);
        print_section(report, terminal, print_actions);
    }
    if (options->baseline)
        print_changes(report, terminal);
    query_print_method(profile, &report->device, terminal);
}
