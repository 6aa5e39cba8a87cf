#include "app/cli/arguments.h"

#include <getopt.h>

enum {
    // Above any letter, getopt's codes are option ids.
    FIRST_CODE = 256
};

struct getopt_tables {
    struct option names[OPTION_COUNT + 1];
    char letters[2 * OPTION_COUNT + 3];
};

bool arguments_allow(const struct usage *usage, enum option_id id)
{
    return id == OPTION_JSON || id == OPTION_HELP || options_include(usage->options, id);
}

static void fill_tables(struct getopt_tables *tables, const struct usage *usage,
                        bool operands_end_options)
{
    struct option *name = tables->names;
    char *letter = tables->letters;
    if (operands_end_options)
        *letter++ = '+';
    *letter++ = ':';
    for (int id = 0; id < OPTION_COUNT; id++) {
        const struct option_row *row = &option_rows[id];
        if (!arguments_allow(usage, id))
            continue;
        *name++ = (struct option){row->name, row->value ? required_argument : no_argument, NULL,
                                  FIRST_CODE + id};
        if (row->letter)
            *letter++ = row->letter;
        if (row->letter && row->value)
            *letter++ = ':';
    }
}

// OPTION_COUNT if the code is no option's.
static enum option_id option_of(int code)
{
    int id = 0;
    while (id < OPTION_COUNT && code != FIRST_CODE + id &&
           (!code || code != option_rows[id].letter))
        id++;
    return (enum option_id)id;
}

static bool refuse(int code, const char *word, const struct usage *usage, struct error *error)
{
    if (code == ':')
        return FAIL(error, ERROR_USAGE, "%s needs a value.", word);
    if (optopt >= FIRST_CODE)
        return FAIL(error, ERROR_USAGE, "--%s takes no value.",
                    option_rows[optopt - FIRST_CODE].name);
    if (optopt)
        return FAIL(error, ERROR_USAGE, "`%s` has no option -%c.", usage->name, optopt);
    return FAIL(error, ERROR_USAGE, "`%s` has no option %s.", usage->name, word);
}

char **arguments_parse(char **words, const struct usage *usage, bool operands_end_options,
                       struct options *options, struct error *error)
{
    struct getopt_tables tables = {0};
    fill_tables(&tables, usage, operands_end_options);
    int count = 0;
    while (words[count])
        count++;
    optind = 0;
    for (int code; (code = getopt_long(count, words, tables.letters, tables.names, NULL)) != -1;) {
        enum option_id id = option_of(code);
        if (id == OPTION_COUNT ? !refuse(code, words[optind - 1], usage, error)
                               : !options_set(options, id, optarg, error))
            return NULL;
    }
    return words + optind;
}
