#include "app/cli/help.h"

#include <string.h>

#include "app/cli/arguments.h"
#include "app/cli/command.h"
#include "app/table.h"

static const char details[] =
    "Drawscope captures a frame of any OpenGL, GLES, Vulkan or Direct3D program,\n"
    "replays it exactly, and shows why it is wrong and why it is slow.\n";
static const char examples[] = "drawscope run -- ./game\n"
                               "drawscope capture --frame 300 -o frame.dscap -- glxgears\n"
                               "drawscope open frame.dscap\n"
                               "drawscope profile frame.dscap\n"
                               "drawscope image frame.dscap --event 12 -o partway.png\n";

static json_t *lines_json(const char *text)
{
    return json_from_lines(&(struct bytes){.data = (uint8_t *)text});
}

static const char *option_help(const struct usage *usage, enum option_id id)
{
    if (id == OPTION_EVENT && usage->filters_by_event)
        return "only this event";
    if (id == OPTION_EVENT && strstr(usage->operands, "--event"))
        return "the event, as `drawscope events` numbers it";
    return option_rows[id].help;
}

static json_t *option_json(const struct usage *usage, enum option_id id)
{
    const struct option_row *row = &option_rows[id];
    json_t *choices = json_array();
    for (const char *const *choice = row->choices; choice && *choice; choice++)
        json_array_append_new(choices, json_string(*choice));
    struct bytes help = {0};
    bytes_print(&help, "%s%s", option_help(usage, id), row->choices ? ": " : "");
    if (row->choices)
        options_print_choices(id, &help);
    json_t *option = JSON_OBJECT_OF(
        {"name", json_string(row->name)}, {"letter", json_stringn(&row->letter, !!row->letter)},
        {"value", json_string(row->value ?: "")}, {"help", json_string((const char *)help.data)},
        {"choices", choices}, {"path", json_boolean(row->takes == TAKES_PATH)},
        {"repeats", json_boolean(row->takes == TAKES_LIST || row->takes == TAKES_EDIT)});
    bytes_release(&help);
    return option;
}

static json_t *command_json(const struct usage *usage)
{
    static const char *const kinds[] = {[OPERANDS_NONE] = "none",
                                        [OPERANDS_CAPTURES] = "captures",
                                        [OPERANDS_PROGRAM] = "program",
                                        [OPERANDS_PROCESS] = "process"};
    const struct command *command = command_find(usage->name);
    enum operands kind = command                                            ? command->operands
                         : query_find(usage->name)->capture == CAPTURE_NONE ? OPERANDS_NONE
                                                                            : OPERANDS_CAPTURES;
    json_t *options = json_array(), *verbs = json_array();
    for (enum option_id id = 0; id < OPTION_COUNT; id++)
        if (arguments_allow(usage, id))
            json_array_append_new(options, option_json(usage, id));
    const struct verb_usage *verb;
    while (command && command->verb && (verb = command->verb(json_array_size(verbs))))
        json_array_append_new(verbs, JSON_OBJECT_OF({"name", json_string(verb->name)},
                                                    {"operands", json_string(verb->operands)},
                                                    {"summary", json_string(verb->summary)}));
    return JSON_OBJECT_OF(
        {"name", json_string(usage->name)}, {"summary", json_string(usage->summary)},
        {"operands", json_string(usage->operands)}, {"operand_kind", json_string(kinds[kind])},
        {"details", lines_json(usage->details)}, {"verbs", verbs}, {"options", options},
        {"examples", lines_json(usage->examples)});
}

static json_t *overview_json(void)
{
    json_t *commands = json_array();
    for (const struct command *const *command = command_table; *command; command++)
        json_array_append_new(commands, command_json(&(*command)->usage));
    for (const struct query *const *query = query_table; *query; query++)
        json_array_append_new(commands, command_json(&(*query)->usage));
    return JSON_OBJECT_OF({"version", json_string(DRAWSCOPE_VERSION)},
                          {"details", lines_json(details)}, {"examples", lines_json(examples)},
                          {"commands", commands});
}

static const char *text_of(const json_t *object, const char *key)
{
    return json_string_value(json_object_get(object, key));
}

static void print_heading(const char *heading, const struct terminal *terminal)
{
    fputc('\n', terminal->out);
    terminal_print(terminal, STYLE_STRONG, "%s\n", heading);
}

static void print_examples(const char *lines, const struct terminal *terminal)
{
    print_heading("Examples", terminal);
    for (const char *end; (end = strchr(lines, '\n')); lines = end + 1)
        terminal_print(terminal, STYLE_PLAIN, "  %.*s\n", (int)(end - lines), lines);
}

static void print_commands(const json_t *commands, bool with_operands,
                           const struct terminal *terminal)
{
    if (!json_array_size(commands))
        return;
    print_heading("Commands", terminal);
    struct table table = {.alignments = "lw", .indent = 2};
    for (size_t i = 0; i < json_array_size(commands); i++) {
        const json_t *command = json_array_get(commands, i);
        const char *operands = with_operands ? text_of(command, "operands") : "";
        table_format(&table, STYLE_ACCENT, "%s%s%s", text_of(command, "name"), *operands ? " " : "",
                     operands);
        table_text(&table, STYLE_PLAIN, text_of(command, "summary"));
    }
    table_flush(&table, terminal);
}

static void print_options(const json_t *options, const struct terminal *terminal)
{
    print_heading("Options", terminal);
    struct table table = {.alignments = "lw", .indent = 2};
    for (size_t i = 0; i < json_array_size(options); i++) {
        const json_t *option = json_array_get(options, i);
        const char *value = text_of(option, "value");
        const char letter[] = {'-', *text_of(option, "letter"), ',', ' ', 0};
        table_format(&table, STYLE_ACCENT, "%s--%s%s%s", letter[1] ? letter : "",
                     text_of(option, "name"), *value ? " " : "", value);
        table_text(&table, STYLE_PLAIN, text_of(option, "help"));
    }
    table_flush(&table, terminal);
}

static void print_json(json_t *help)
{
    json_print(stdout, help, 0);
    fputc('\n', stdout);
}

void help_print_overview(bool as_json)
{
    json_t *help = overview_json();
    if (as_json) {
        print_json(help);
        return;
    }
    struct terminal terminal = terminal_of(stdout);
    fputs(details, stdout);
    print_heading("Usage", &terminal);
    fputs("  drawscope COMMAND [OPTIONS]\n  drawscope --version\n", stdout);
    print_commands(json_object_get(help, "commands"), false, &terminal);
    print_examples(examples, &terminal);
    fputs("\nEvery command takes --json and --help. Exit status: 0 done, 1 a check said no,\n"
          "2 wrong usage, 3 it could not be done.\n",
          stdout);
    json_decref(help);
}

void help_print_command(const struct usage *usage, bool as_json)
{
    json_t *help = command_json(usage);
    if (as_json) {
        print_json(help);
        return;
    }
    struct terminal terminal = terminal_of(stdout);
    printf("%s.\n\n%s", usage->summary, usage->details);
    print_heading("Usage", &terminal);
    printf("  drawscope %s [OPTIONS]%s%s\n", usage->name, *usage->operands ? " " : "",
           usage->operands);
    print_commands(json_object_get(help, "verbs"), true, &terminal);
    print_options(json_object_get(help, "options"), &terminal);
    print_examples(usage->examples, &terminal);
    json_decref(help);
}
