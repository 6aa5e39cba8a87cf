#include "steps.h"

#include "require.h"

#include <string.h>

struct contents steps_read_file(const char *name)
{
    FILE *file = fopen(name, "rb");
    REQUIRE(file && !fseek(file, 0, SEEK_END));
    long size = ftell(file);
    REQUIRE(size > 0 && !fseek(file, 0, SEEK_SET));
    struct contents contents = {calloc((size_t)size + 1, 1), (size_t)size};
    REQUIRE(contents.bytes && fread(contents.bytes, contents.size, 1, file) == 1 && !fclose(file));
    return contents;
}

/* As strsep, which Windows lacks. */
static char *next_word(char **rest, char separator)
{
    char *word = *rest, *end = word ? strchr(word, separator) : NULL;
    *rest = end ? end + 1 : NULL;
    if (end)
        *end = 0;
    return word;
}

static float next_number(char **rest)
{
    const char *word = next_word(rest, ',');
    REQUIRE(word);
    return strtof(word, NULL);
}

static struct draw parse_draw(char *rest)
{
#define NAME(name) #name,
    static const char *const names[] = {TOPOLOGIES(NAME)};
    const char *word = next_word(&rest, ',');
    struct draw draw = {0};
    while (draw.topology < COUNT(names) && strcasecmp(names[draw.topology], word))
        draw.topology++;
    REQUIRE(draw.topology < COUNT(names));
    int *numbers[] = {&draw.first, &draw.count, &draw.instances, &draw.first_instance};
    for (int i = 0; i < COUNT(numbers); i++)
        *numbers[i] = (int)next_number(&rest);
    return draw;
}

static void take_step(struct settings *settings, const char *name, char *rest)
{
    static const char *const stages[STAGE_COUNT] = {"vert", "tesc", "tese", "geom", "frag", "comp"};
    for (int i = 0; i < STAGE_COUNT; i++) {
        if (strcmp(name, stages[i]))
            continue;
        free(settings->shaders[i].bytes);
        settings->shaders[i] = *rest ? steps_read_file(rest) : (struct contents){0};
        return;
    }
    if (!strcmp(name, "draw")) {
        shade_draw(settings, parse_draw(rest));
    } else if (!strcmp(name, "dispatch")) {
        int groups[3];
        for (int i = 0; i < COUNT(groups); i++)
            groups[i] = (int)next_number(&rest);
        shade_dispatch(settings, groups);
    } else if (!strcmp(name, "tint")) {
        for (int i = 0; i < COUNT(settings->tint); i++)
            settings->tint[i] = next_number(&rest);
    } else if (!strcmp(name, "anisotropy")) {
        settings->anisotropy = next_number(&rest);
    } else {
        bool *flag = !strcmp(name, "cull")     ? &settings->culls
                     : !strcmp(name, "depth")  ? &settings->tests_depth
                     : !strcmp(name, "list")   ? &settings->is_listed
                     : !strcmp(name, "legacy") ? &settings->is_legacy
                                               : NULL;
        REQUIRE(flag);
        *flag = next_number(&rest) != 0;
    }
}

int main(int count, char **arguments)
{
    static struct settings settings;
    REQUIRE(count > 2);
    shade_set_up(arguments[1], (int)strtol(arguments[2], NULL, 10));
    for (int i = 3; i < count; i++) {
        char *rest = arguments[i];
        const char *name = next_word(&rest, '=');
        REQUIRE(rest);
        take_step(&settings, name, rest);
    }
    shade_finish();
    return 0;
}
