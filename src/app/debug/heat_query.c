// `drawscope heat`.
#include <inttypes.h>
#include <math.h>

#include "analysis/shading/tally.h"
#include "app/debug/report.h"
#include "app/table.h"
#include "replay/mesh.h"

enum {
    SAMPLE_STEPS = 50 * 1000 * 1000,
    DEFAULT_TOP = 20,
};

struct line_heat {
    struct source_place place;
    double runs, instructions, branches, divergent;
    double by_cost[MODULE_COST_CONTROL + 1];
};

struct heat {
    uint64_t event, top;
    enum edit_stage stage;
    uint32_t stages;
    struct shading_run *run;
    struct source_map *map;
    struct tally tally;
    VECTOR(struct line_heat) lines;
    struct line_heat total;
};

static bool heat_check(const struct options *options, struct error *error)
{
    enum edit_stage stage;
    return selection_check_event(options, error) &&
           (!options->stage || selection_read_stage(options->stage, &stage, error));
}

static void add_instruction(const struct heat *heat, uint32_t index, struct line_heat *line)
{
    const struct machine_count *count = &machine_counts(shading_machine(heat->run))[index];
    enum module_cost cost = shading_module(heat->run)->instructions[index].cost;
    double executed = heat->tally.by_instruction[index];
    double scale = count->threads ? executed / (double)count->threads : 0;
    line->by_cost[cost] += executed;
    line->instructions += cost == MODULE_COST_NONE ? 0 : executed;
    line->branches += scale * (double)count->branches;
    line->divergent += scale * (double)count->divergent;
}

static int compare_places(const void *first, const void *second)
{
    const struct source_place *a = first, *b = second;
    return a->file != b->file ? (a->file > b->file) - (a->file < b->file)
                              : (a->line > b->line) - (a->line < b->line);
}

static void gather_lines(struct heat *heat)
{
    const struct module *module = shading_module(heat->run);
    struct map index_of = {0};
    for (uint32_t i = 0; i < module->instruction_count; i++) {
        const struct source_instruction *at =
            source_map_instruction(heat->map, module->instructions[i].word);
        add_instruction(heat, i, &heat->total);
        if (!at || !at->statement)
            continue;
        uint64_t key = (uint64_t)at->place.file << 32 | at->statement;
        if (!map_get(&index_of, key)) {
            map_set(&index_of, key, map_number(heat->lines.count));
            VECTOR_PUSH(&heat->lines, (struct line_heat){.place = {at->place.file, at->statement}});
        }
        struct line_heat *line = &heat->lines.items[map_number_of(map_get(&index_of, key))];
        add_instruction(heat, i, line);
        line->runs += at->is_stop ? heat->tally.by_instruction[i] : 0;
    }
    map_release(&index_of);
    if (heat->lines.count)
        qsort(heat->lines.items, heat->lines.count, sizeof(*heat->lines.items), compare_places);
}

static bool heat_run(struct document *document, const struct options *options, void *result,
                     struct error *error)
{
    struct heat *heat = result;
    struct shading *shading = session_shading(document);
    struct shading_settings settings = {.step_limit = options->step_limit};
    heat->top = options->top ?: DEFAULT_TOP;
    if (!document_find_event(document, options, &heat->event, error) ||
        !shading_stages(shading, heat->event, &heat->stages, error))
        return false;
    heat->stage =
        heat->stages ? (enum edit_stage)(31 - __builtin_clz(heat->stages)) : EDIT_STAGE_FRAGMENT;
    if ((options->stage && !selection_read_stage(options->stage, &heat->stage, error)) ||
        !(heat->run =
              session_open_run(document, options, heat->event, heat->stage, settings, error)) ||
        !(heat->map = session_map(heat->run, options->given[OPTION_LISTING], error)) ||
        !tally_run(&heat->tally, heat->run, options->given[OPTION_ALL] ? 0 : SAMPLE_STEPS, error))
        return false;
    gather_lines(heat);
    return true;
}

static void heat_release(void *result)
{
    struct heat *heat = result;
    VECTOR_RELEASE(&heat->lines);
    tally_release(&heat->tally);
    source_map_destroy(heat->map);
    shading_close(heat->run);
}

static json_t *count_json(double count)
{
    return json_from_figure(round(count));
}

static json_t *counts_json(const struct line_heat *line)
{
    return JSON_OBJECT_OF({"instructions", count_json(line->instructions)},
                          {"alu", count_json(line->by_cost[MODULE_COST_ALU])},
                          {"texture", count_json(line->by_cost[MODULE_COST_TEXTURE])},
                          {"memory", count_json(line->by_cost[MODULE_COST_MEMORY])},
                          {"control", count_json(line->by_cost[MODULE_COST_CONTROL])},
                          {"branches", count_json(line->branches)},
                          {"divergent", count_json(line->divergent)});
}

static json_t *heat_json(void *result)
{
    const struct heat *heat = result;
    json_t *stages = json_array(), *lines = json_array();
    for (uint32_t stage = 0; stage <= EDIT_STAGE_COMPUTE; stage++)
        if (heat->stages >> stage & 1)
            json_array_append_new(stages, json_string(mesh_stage_name(stage)));
    VECTOR_EACH(line, &heat->lines) {
        json_t *object =
            report_add_place(JSON_OBJECT_OF({"runs", count_json(line->runs)}), line->place);
        json_object_update_new(object, counts_json(line));
        json_array_append_new(lines, object);
    }
    json_t *object = JSON_OBJECT_OF(
        {"event", json_from_unsigned(heat->event)},
        {"stage", json_string(mesh_stage_name(heat->stage))}, {"stages", stages},
        {"source", json_string("simulated")}, {"sampled", json_boolean(heat->tally.is_sampled)},
        {"threads", count_json(heat->tally.threads)},
        {"steps", count_json(heat->total.instructions + heat->total.by_cost[MODULE_COST_NONE])},
        {"threads_run", json_from_unsigned(heat->tally.threads_run)},
        {"files", report_files_json(heat->map)}, {"total", counts_json(&heat->total)},
        {"lines", lines});
    return report_add_origin(object, heat->run, heat->map);
}

static void add_count(struct table *table, double count)
{
    table_text(table, STYLE_PLAIN, count >= 0.5 ? text_count((uint64_t)round(count)).text : "");
}

static void add_row(struct table *table, const struct heat *heat, const struct line_heat *line)
{
    size_t size;
    const char *text = source_map_line(heat->map, line->place, &size);
    struct bytes spaced = {0};
    for (; size && (*text == ' ' || *text == '\t'); size--)
        text++;
    report_append_line(text, size, &spaced);
    bool is_elsewhere = line->place.file != heat->map->main_file;
    table_format(table, STYLE_FAINT, "%s%s%u",
                 is_elsewhere ? heat->map->files.items[line->place.file].name : "",
                 is_elsewhere ? ":" : "", line->place.line);
    table_format(table, STYLE_STRONG, "%.1f%%",
                 100 * line->instructions / heat->total.instructions);
    add_count(table, line->runs);
    for (enum module_cost cost = MODULE_COST_ALU; cost <= MODULE_COST_CONTROL; cost++)
        add_count(table, line->by_cost[cost]);
    if (line->divergent > 0)
        table_format(table, STYLE_WARNING, "%.1f%%", 100 * line->divergent / line->branches);
    else
        table_text(table, STYLE_PLAIN, "");
    table_text(table, STYLE_PLAIN, (const char *)spaced.data);
    bytes_release(&spaced);
}

static int compare_heat(const void *first, const void *second)
{
    const struct line_heat *a = first, *b = second;
    return (a->instructions < b->instructions) - (a->instructions > b->instructions)
               ?: compare_places(a, b);
}

static void heat_print(void *result, const struct terminal *terminal)
{
    struct heat *heat = result;
    terminal_print(terminal, STYLE_STRONG, "Event %" PRIu64 ", %s shader: %s in %s\n", heat->event,
                   mesh_stage_name(heat->stage),
                   terminal_counted((uint64_t)round(heat->total.instructions), "instruction").text,
                   terminal_counted((uint64_t)round(heat->tally.threads), "thread").text);
    report_print_origin(heat->run, terminal);
    struct table table = {.alignments = "rrrrrrrrl"};
    TABLE_HEAD(&table, "line", "share", "runs", "alu", "texture", "memory", "control", "diverges",
               "");
    if (heat->lines.count)
        qsort(heat->lines.items, heat->lines.count, sizeof(*heat->lines.items), compare_heat);
    for (size_t i = 0; i < MINIMUM(heat->lines.count, heat->top); i++)
        if (heat->lines.items[i].instructions > 0)
            add_row(&table, heat, &heat->lines.items[i]);
    table_flush(&table, terminal);
    terminal_print(terminal, STYLE_FAINT, "Simulated: SPIR-V instructions, not a GPU's own.\n");
    if (heat->tally.is_sampled)
        terminal_print(terminal, STYLE_WARNING,
                       "Estimated from a sample of %s. --all runs every one.\n",
                       terminal_counted(heat->tally.threads_run, "thread").text);
}

const struct query heat_query = {
    .usage.name = "heat",
    .usage.operands = "FILE --event E",
    .usage.summary = "Count the instructions that each line of a shader executes",
    .usage.details =
        "Runs one stage of a draw or dispatch in the interpreter, by default its last, and\n"
        "lists the costliest lines. The counts are simulated, so any GPU will do.\n",
    .usage.examples = "drawscope heat frame.dscap --event 12\n"
                      "drawscope heat frame.dscap --event 12 --stage vertex --all --json\n",
    .usage.options = OPTIONS(OPTION_EVENT, OPTION_STAGE, OPTION_ALL, OPTION_TOP, FORM_OPTIONS,
                             OPTION_STEP_LIMIT, QUERY_REPLAYS),
    .pace = PACE_LENGTHY,
    .check = heat_check,
    .result_size = sizeof(struct heat),
    .run = heat_run,
    .release = heat_release,
    .print = heat_print,
    .json = heat_json,
};
