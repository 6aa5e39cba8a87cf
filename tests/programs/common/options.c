#include "options.h"

#include "require.h"

#include <string.h>

struct options options = {.frames = 6};

static const struct option_row {
    const char *name;
    const char **text;
    int *number;
    bool *flag;
} rows[] = {
    {"--output", .text = &options.output},
    {"--api", .text = &options.api},
    {"--platform", .text = &options.platform},
    {"--frames", .number = &options.frames},
    {"--sleep-milliseconds", .number = &options.sleep_milliseconds},
    {"--exit-status", .number = &options.exit_status},
    {"--crash-in-frame", .number = &options.crash_in_frame},
    {"--wait-in-frame", .number = &options.wait_in_frame},
    {"--list", .flag = &options.list},
    {"--no-read-back", .flag = &options.no_read_back},
    {"--no-swap", .flag = &options.no_swap},
    {"--fork-first", .flag = &options.fork_first},
    {"--fork-each-frame", .flag = &options.fork_each_frame},
    {"--exec-after-set-up", .flag = &options.exec_after_set_up},
    {"--change-directory", .flag = &options.change_directory},
    {"--quick-exit", .flag = &options.quick_exit},
};

static const struct option_row *find_row(const char *name)
{
    for (int i = 0; i < COUNT(rows); i++)
        if (strcmp(rows[i].name, name) == 0)
            return &rows[i];
    fprintf(stderr, "unknown option %s; these exist:\n", name);
    for (int i = 0; i < COUNT(rows); i++)
        fprintf(stderr, "  %s%s\n", rows[i].name, rows[i].flag ? "" : " VALUE");
    exit(REQUIRE_FAILED_STATUS);
}

void options_parse(int argc, char **argv)
{
    for (int i = 1; i < argc; i++) {
        if (argv[i][0] != '-') {
            options.subject = argv[i];
            continue;
        }
        const struct option_row *row = find_row(argv[i]);
        if (row->flag) {
            *row->flag = true;
            continue;
        }
        REQUIRE(++i < argc);
        if (row->text)
            *row->text = argv[i];
        else
            *row->number = atoi(argv[i]);
    }
}
