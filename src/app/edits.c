#include "app/edits.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "app/text_file.h"
#include "capture/event.h"

enum {
    SHADER_LIMIT = 16 << 20,
    ALL_SHADERS_LIMIT = 64 << 20,
};

struct parser {
    const char *text; // all of the edit, for messages
    const struct capture *capture;
    struct bytes *sources;
    struct error *error;
    const json_t *files;
    struct edit edit;
};

#define REFUSE(parser, format, ...) \
    FAIL((parser)->error, ERROR_USAGE, "--edit %.200s: " format, (parser)->text, ##__VA_ARGS__)

// The place of a word among some that spaces part, or -1.
static int place_among(const char *words, const char *word)
{
    for (int place = 0; *words; place++) {
        size_t size = strcspn(words, " ");
        if (size == strlen(word) && !strncasecmp(words, word, size))
            return place;
        words += size + !!words[size];
    }
    return -1;
}

static bool take_event(struct parser *parser, const char **at, uint64_t *event)
{
    size_t digits = strspn(*at, "0123456789");
    *event = strtoull(*at, NULL, 10);
    *at += digits;
    if (!digits)
        return REFUSE(parser, "after @ comes an event, or two with a dash between them.");
    return event_exists(parser->capture, *event) ||
           FAIL(parser->error, ERROR_NO_SUCH_EVENT,
                "--edit %.200s: the capture has events 1 to %zu, which `drawscope trace` lists.",
                parser->text, parser->capture->events.count);
}

static bool take_events(struct parser *parser, const char **at)
{
    struct edit *edit = &parser->edit;
    edit->first = 1;
    edit->last = parser->capture->events.count;
    if (**at != '@')
        return edit->kind != EDIT_SHADER ||
               REFUSE(parser, "name an event that uses the shader, as in shader@12:fragment=FILE.");
    ++*at;
    if (!take_event(parser, at, &edit->first))
        return false;
    edit->last = edit->first;
    if (**at != '-' || edit->kind == EDIT_SHADER)
        return true;
    ++*at;
    return take_event(parser, at, &edit->last);
}

static bool check_actions(struct parser *parser)
{
    const struct edit *edit = &parser->edit;
    bool only_computes = edit->kind == EDIT_SHADER && edit->subject == EDIT_STAGE_COMPUTE;
    unsigned wanted = edit->kind == EDIT_SKIP      ? ~(1U << ACTION_NONE | 1U << ACTION_PRESENT)
                      : edit->kind == EDIT_UNIFORM ? 1U << ACTION_DRAW | 1U << ACTION_DISPATCH
                      : only_computes              ? 1U << ACTION_DISPATCH
                                                   : 1U << ACTION_DRAW;
    for (uint64_t event = edit->first; event <= edit->last; event++)
        if (wanted & 1U << event_call(parser->capture, event)->action)
            return true;
    return FAIL(parser->error, ERROR_BAD_EDIT,
                "--edit %.200s: there is no %s there. `drawscope events` lists the actions.",
                parser->text,
                edit->kind == EDIT_SKIP      ? "action to skip"
                : edit->kind == EDIT_UNIFORM ? "draw or dispatch"
                : only_computes              ? "dispatch"
                                             : "draw");
}

static bool read_shader(struct parser *parser, const char *path, struct bytes *source)
{
    if (!parser->files)
        return text_file_read(path, "shader", SHADER_LIMIT, source, parser->error);
    const json_t *text = json_object_get(parser->files, path);
    if (!json_is_string(text))
        return REFUSE(parser, "the request's body holds no shader of that name.");
    bytes_append(source, json_string_value(text), json_string_length(text) + 1);
    source->size--;
    return true;
}

// As SPIR-V or as Direct3D's bytecode.
static bool is_compiled(const struct bytes *source)
{
    return source->size >= 4 &&
           (!memcmp(source->data, "\x03\x02\x23\x07", 4) || !memcmp(source->data, "DXBC", 4));
}

static bool take_shader(struct parser *parser, const char *path)
{
#define X(name, word) " " word
    static const char stages[] = EDIT_STAGES(X);
#undef X
    struct edit *edit = &parser->edit;
    int stage = place_among(stages + 1, edit->name);
    if (stage < 0)
        stage = place_among("vertex hull domain geometry pixel compute", edit->name);
    if (stage < 0)
        return REFUSE(parser, "the stages are%s, or as in Direct3D, hull, domain and pixel.",
                      stages);
    edit->subject = (uint32_t)stage;
    memset(edit->name, 0, sizeof(edit->name));
    (void)snprintf(edit->name, sizeof(edit->name), "%s", path);
    struct bytes source = {0};
    bool worked =
        read_shader(parser, path, &source) &&
        (is_compiled(&source) || text_file_decode(path, "shader", &source, parser->error)) &&
        (parser->sources->size + source.size <= ALL_SHADERS_LIMIT ||
         FAIL(parser->error, ERROR_LIMIT, "The shaders of all edits may have at most %d MiB.",
              ALL_SHADERS_LIMIT >> 20));
    if (worked) {
        edit->source_start = parser->sources->size;
        edit->source_size = source.size;
        bytes_append(parser->sources, source.data, source.size);
        bytes_append(parser->sources, &(uint32_t){0}, sizeof(uint32_t) - source.size % 4);
    }
    bytes_release(&source);
    return worked;
}

static bool take_numbers(struct parser *parser, const char *text)
{
    struct edit *edit = &parser->edit;
    // Brackets are passed over, so that a value may be pasted from `state`.
    while (*(text += strspn(text, " ,[]()"))) {
        size_t size = strcspn(text, " ,[]()");
        bool is_true = size == 4 && !strncmp(text, "true", size);
        bool is_word = is_true || (size == 5 && !strncmp(text, "false", size));
        char *end;
        double number = strtod(text, &end);
        if (!is_word && end != text + size)
            return REFUSE(parser, "\"%.*s\" is no number.", (int)MINIMUM(size, 40), text);
        if (edit->value_count == EDIT_VALUE_LIMIT)
            return REFUSE(parser, "one edit may have at most %d numbers.", EDIT_VALUE_LIMIT);
        edit->values[edit->value_count++] = is_word ? is_true : number;
        text += size;
    }
    return edit->value_count || REFUSE(parser, "give the value as numbers, with commas between.");
}

static bool take_state(struct parser *parser, const char *value)
{
#define X(name, word, values) " " word
    static const char names[] = EDIT_STATES(X);
#undef X
#define X(name, word, values) values,
    static const char *const choices[] = {EDIT_STATES(X)};
#undef X
    struct edit *edit = &parser->edit;
    int state = place_among(names + 1, edit->name);
    if (state < 0)
        return REFUSE(parser, "the states are%s.", names);
    int choice = place_among(choices[state], value);
    edit->subject = (uint32_t)state;
    edit->values[edit->value_count++] = choice;
    return choice >= 0 || REFUSE(parser, "%s takes one of: %s.", edit->name, choices[state]);
}

static bool parse(struct parser *parser)
{
    struct edit *edit = &parser->edit;
    const char *at = parser->text + strcspn(parser->text, "@:");
    char word[16];
    (void)snprintf(word, sizeof(word), "%.*s", (int)MINIMUM(at - parser->text, 15), parser->text);
    int kind = place_among("skip shader uniform state", word);
    if (kind < 0)
        return REFUSE(parser, "an edit is like skip@12, shader@12:fragment=FILE, "
                              "uniform@12:tint=1,0,0,1 or state@12:cull=none.");
    edit->kind = (uint32_t)kind;
    if (!take_events(parser, &at))
        return false;
    if (edit->kind == EDIT_SKIP)
        return (!*at || REFUSE(parser, "skip takes only events.")) && check_actions(parser);
    const char *value = strchr(at, '=');
    if (*at != ':' || !value || value == at + 1)
        return REFUSE(parser, "it must end in :NAME=VALUE.");
    if ((size_t)(value - at) > sizeof(edit->name))
        return REFUSE(parser, "a name may have at most %zu bytes.", sizeof(edit->name) - 1);
    memcpy(edit->name, at + 1, (size_t)(value - at - 1));
    return (edit->kind == EDIT_SHADER    ? take_shader
            : edit->kind == EDIT_UNIFORM ? take_numbers
                                         : take_state)(parser, value + 1) &&
           check_actions(parser);
}

bool edits_apply(struct document *document, const struct options *options, const json_t *files,
                 struct error *error)
{
    VECTOR(struct edit) all = {0};
    struct bytes sources = {0};
    bool worked = true;
    for (size_t i = 0; worked && i < options->edit_count; i++) {
        struct parser parser = {options->edits[i], document->capture, &sources, error, files, {0}};
        worked = parse(&parser);
        VECTOR_PUSH(&all, parser.edit);
    }
    if (worked)
        worker_set_edits(document->worker,
                         (struct edits){all.items, all.count, (const char *)sources.data},
                         sources.size);
    VECTOR_RELEASE(&all);
    bytes_release(&sources);
    return worked;
}
