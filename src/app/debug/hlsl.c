#include "app/debug/hlsl.h"

#include <string.h>

#include "app/text_file.h"
#include "base/directive.h"
#include "base/hash.h"
#include "base/memory.h"
#include "shader/source/compile.h"

static const char IDENTIFIER[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";

// NULL unless the option ends in a colon and a name.
static const char *entry_of(const char *option)
{
    const char *colon = strrchr(option, ':');
    return colon && colon[1] && !colon[1 + strspn(colon + 1, IDENTIFIER)] ? colon + 1 : NULL;
}

static char *path_of(const char *option, struct arena *arena)
{
    const char *entry = entry_of(option);
    return arena_copy(arena, option, entry ? (size_t)(entry - 1 - option) : strlen(option));
}

// What a line includes, or NULL.
static char *included_by(const char *line, struct arena *arena)
{
    size_t size;
    const char *name = directive_included(line, &size);
    return name ? arena_copy(arena, name, size) : NULL;
}

static const char *beside(const char *path, const char *name, struct arena *arena)
{
    struct bytes joined = {0};
    const char *slash = *name == '/' ? NULL : strrchr(path, '/');
    bytes_print(&joined, "%.*s%s", slash ? (int)(slash + 1 - path) : 0, path, name);
    char *copy = arena_copy(arena, joined.data, joined.size);
    for (char *at = copy + joined.size - strlen(name); (at = strchr(at, '\\'));)
        *at = '/';
    bytes_release(&joined);
    return copy;
}

struct reading {
    json_t *texts;
    const char *main;
    size_t size; // of all the texts
    struct arena arena;
};

static bool add_file(struct reading *reading, const char *name, const char *path,
                     struct error *error);

// One that cannot be read may be under an #if, so it is left for the compiler to miss. It fails
// only at a limit.
static bool add_include(struct reading *reading, const char *name, const char *includer,
                        struct error *error)
{
    const char *neighbours[] = {includer, reading->main};
    struct error cause = {0};
    ARRAY_EACH(neighbour, neighbours)
        if (cause.code != ERROR_LIMIT && !json_object_get(reading->texts, name))
            add_file(reading, name, beside(*neighbour, name, &reading->arena), &cause);
    return cause.code != ERROR_LIMIT || FAIL(error, ERROR_LIMIT, "%s", cause.message);
}

static bool make_room(struct reading *reading, size_t size, struct error *error)
{
    reading->size += size;
    return (reading->size <= SOURCE_SIZE_LIMIT &&
            json_object_size(reading->texts) < TRANSLATION_FILE_LIMIT) ||
           FAIL(error, ERROR_LIMIT,
                "%s and its includes have more than %d MiB or %d files, which is the most for a "
                "shader.",
                reading->main, SOURCE_SIZE_LIMIT >> 20, TRANSLATION_FILE_LIMIT);
}

static bool add_file(struct reading *reading, const char *name, const char *path,
                     struct error *error)
{
    struct bytes text = {0};
    bool worked = text_file_read(path, "shader", SOURCE_SIZE_LIMIT, &text, error) &&
                  make_room(reading, text.size, error) &&
                  text_file_decode(path, "shader", &text, error);
    // Reading takes room for the largest file, and includes nest.
    const char *line = worked ? arena_copy(&reading->arena, text.data, text.size) : "";
    bytes_release(&text);
    if (worked)
        json_object_set_new_nocheck(reading->texts, name, json_from_text(line));
    for (; worked && *line; line += *line == '\n') {
        const char *other = included_by(line, &reading->arena);
        worked = !other || add_include(reading, other, path, error);
        line += strcspn(line, "\n");
    }
    return worked;
}

bool hlsl_read(struct options *options, struct error *error)
{
    if (!options->hlsl)
        return true;
    struct reading reading = {.texts = json_object()};
    options->hlsl_texts = reading.texts;
    reading.main = path_of(options->hlsl, &reading.arena);
    bool worked = add_file(&reading, reading.main, reading.main, error);
    arena_release(&reading.arena);
    return worked;
}

bool hlsl_find(const struct options *options, struct arena *arena, struct translation_hlsl *hlsl,
               struct error *error)
{
    if (options->given[OPTION_BYTECODE])
        return FAIL(error, ERROR_USAGE, "Give --hlsl or --bytecode, not both.");
    json_t *texts = options->hlsl_texts;
    if (json_object_size(texts) > TRANSLATION_FILE_LIMIT)
        return FAIL(error, ERROR_LIMIT, "A shader may have at most %d files.",
                    TRANSLATION_FILE_LIMIT);
    const char *path = path_of(options->hlsl, arena);
    struct translation_file *files = arena_allocate(arena, TRANSLATION_FILE_LIMIT * sizeof(*files));
    files[0] =
        (struct translation_file){basename(path), json_string_value(json_object_get(texts, path))};
    *hlsl = (struct translation_hlsl){files, 1, .entry = entry_of(options->hlsl)};
    for (void *at = json_object_iter(texts); at && hlsl->file_count < TRANSLATION_FILE_LIMIT;
         at = json_object_iter_next(texts, at)) {
        struct translation_file file = {json_object_iter_key(at),
                                        json_string_value(json_object_iter_value(at))};
        if (file.text && file.text != files[0].text)
            files[hlsl->file_count++] = file;
    }
    return files[0].text ||
           FAIL(error, ERROR_USAGE, "The request's body has no text named \"%.200s\".", path);
}

uint64_t hlsl_hash(const struct options *options)
{
    if (!options->hlsl)
        return 0;
    json_t *texts = options->hlsl_texts;
    uint64_t hash = hash_bytes(options->hlsl, strlen(options->hlsl));
    for (void *at = json_object_iter(texts); at; at = json_object_iter_next(texts, at)) {
        const char *text = json_string_value(json_object_iter_value(at)) ?: "";
        hash = 3 * hash + hash_bytes(text, strlen(text));
    }
    return hash;
}
