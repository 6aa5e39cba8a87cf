#include "app/http/question.h"

#include <string.h>

enum {
    BODY_VALUE_LIMIT = 1024
};

bool question_takes(const struct query *query, enum option_id id)
{
    // The first is a path to read, and the second is set for all requests when the server starts.
    if (id == OPTION_SET || id == OPTION_TIMEOUT)
        return false;
    return options_include(query->usage.options, id) ||
           (id == OPTION_BASELINE && query->capture == CAPTURE_PAIR);
}

static bool parse_number(const char *text, uint64_t *number)
{
    size_t digits = strspn(text, "0123456789");
    *number = strtoull(text, NULL, 10);
    return digits && digits < 16 && !text[digits];
}

// False if the word says nothing of the form.
static bool take_form(struct question_form *form, const struct request_word *word,
                      struct error *error)
{
    uint64_t number = 0;
    bool is_from = !strcmp(word->name, "from"), is_count = !strcmp(word->name, "count");
    if (!strcmp(word->name, "binary"))
        return form->is_binary = true;
    if (!strcmp(word->name, "fresh"))
        return form->is_fresh = true;
    if (!is_from && !is_count && strcmp(word->name, "fit"))
        return false;
    if (!parse_number(word->value, &number))
        error_set(error, ERROR_USAGE, "%s takes a whole number, not \"%.40s\".", word->name,
                  word->value);
    form->is_paged |= is_from || is_count;
    if (is_from || is_count)
        *(is_from ? &form->page.from : &form->page.count) = number;
    else
        form->fit = (uint32_t)MINIMUM(number, UINT32_MAX);
    return true;
}

static bool take_option(struct question *question, struct question_form *form,
                        const struct request_word *word, struct error *error)
{
    const struct query *query = question->query;
    int id = 0;
    while (id < OPTION_COUNT && strcmp(option_rows[id].name, word->name))
        id++;
    if (!question_takes(query, id))
        return FAIL(error, ERROR_USAGE, "`%s` has no option \"%.40s\" here.", query->usage.name,
                    word->name);
    if (!option_rows[id].value && *word->value)
        return FAIL(error, ERROR_USAGE, "%s takes no value.", word->name);
    if (id == OPTION_BASELINE &&
        !(parse_number(word->value, &question->baseline) && question->baseline))
        return FAIL(error, ERROR_USAGE, "baseline takes the number of an open capture.");
    ARRAY_EACH(file, query->files)
        if (file->encode && (int)file->option == id) {
            if (form->file)
                return FAIL(error, ERROR_USAGE, "Ask for one file at a time.");
            form->file = file;
            form->file_name = word->value;
        }
    // A table or a timeline of the result changes nothing in it.
    if (id != OPTION_CSV && id != OPTION_PERFETTO) {
        bytes_append(&question->key, word->name, strlen(word->name) + 1);
        bytes_append(&question->key, word->value, strlen(word->value) + 1);
    }
    return options_set(&question->options, id,
                       arena_copy(&question->arena, word->value, strlen(word->value) + 1), error);
}

// Parsed, a short value takes seventy times its size, so they are counted first.
static size_t count_values(const struct bytes *json)
{
    size_t count = 0;
    bool is_quoted = false;
    for (size_t at = 0; at < json->size; at++) {
        uint8_t byte = json->data[at];
        is_quoted ^= byte == '"';
        at += byte == '\\';
        count += !is_quoted && (byte == ',' || byte == '{' || byte == '[');
    }
    return count;
}

static bool read_files(struct question *question, const struct bytes *body, struct error *error)
{
    if (count_values(body) > BODY_VALUE_LIMIT)
        return FAIL(error, ERROR_LIMIT, "A request's body may hold at most %d texts.",
                    BODY_VALUE_LIMIT);
    question->files =
        body->size ? json_loadb((const char *)body->data, body->size, 0, NULL) : json_object();
    question->options.hlsl_texts = question->files;
    return json_is_object(question->files) ||
           FAIL(error, ERROR_USAGE, "The body must be a JSON object of shaders' texts, by name.");
}

static bool check(const struct question *question, const struct question_form *form,
                  struct error *error)
{
    const struct query *query = question->query;
    if (query->capture == CAPTURE_PAIR && !question->baseline)
        return FAIL(error, ERROR_USAGE, "`%s` needs a second capture, as baseline=NUMBER.",
                    query->usage.name);
    if (form->is_binary && !query->picture && !query->binary)
        return FAIL(error, ERROR_USAGE, "`%s` has no binary form.", query->usage.name);
    return !query->check || query->check(&question->options, error);
}

struct question *question_create(const struct query *query, const struct request *request,
                                 struct question_form *form, struct error *error)
{
    struct question *question = memory_allocate(sizeof(*question));
    question->query = query;
    question->options.given[OPTION_JSON] = true;
    *form = (struct question_form){.page.count = UINT64_MAX};
    error->code = ERROR_NONE;
    VECTOR_EACH(word, &request->words)
        if (!error->code && !take_form(form, word, error))
            take_option(question, form, word, error);
    // A picture is drawn as for a file, and other binary forms have none of JSON's limits.
    if (form->is_binary && query->picture && !form->file) {
        question->options.output = "picture.png";
        bytes_append(&question->key, "binary", sizeof("binary"));
    } else if (form->is_binary) {
        question->options.given[OPTION_JSON] = false;
        // Its JSON could not be paged, and so must meet them.
        if (!query->list.key)
            bytes_append(&question->key, "binary", sizeof("binary"));
    }
    // But a timeline needs times, which the chosen counters may lack.
    if (question->options.perfetto && question->options.counters)
        bytes_append(&question->key, "perfetto", sizeof("perfetto"));
    if (!error->code && read_files(question, &request->body, error) && check(question, form, error))
        return question;
    question_destroy(question);
    return NULL;
}

void question_destroy(struct question *question)
{
    if (!question)
        return;
    if (question->result && question->query->release)
        question->query->release(question->result);
    free(question->result);
    json_decref(question->files);
    bytes_release(&question->key);
    arena_release(&question->arena);
    free(question);
}

bool question_equals(const struct question *first, const struct question *second)
{
    return first->query == second->query && first->key.size == second->key.size &&
           (!first->key.size || !memcmp(first->key.data, second->key.data, first->key.size)) &&
           json_equal(first->files, second->files);
}
