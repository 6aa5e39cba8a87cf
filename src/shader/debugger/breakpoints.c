#include <string.h>

#include "shader/debugger/debugger.h"

bool breakpoint_is_at(const struct breakpoint *breakpoint, const struct source_instruction *at)
{
    return at->is_stop && at->statement == breakpoint->place.line &&
           at->place.file == breakpoint->place.file;
}

const struct breakpoint *breakpoint_find_hit(const struct debugger *debugger,
                                             const struct vantage *vantage, struct error *problem)
{
    VECTOR_EACH(breakpoint, &debugger->breakpoints) {
        bool holds = true;
        if (breakpoint_is_at(breakpoint, vantage->at) &&
            (!breakpoint->condition ||
             !watch_test(breakpoint->condition, vantage, &holds, problem) || holds))
            return breakpoint;
    }
    return NULL;
}

static bool find_code(const struct debugger *debugger, struct source_place *place,
                      struct error *error)
{
    const struct source_file *file = &debugger->map->files.items[place->file];
    if (!place->line || place->line > file->line_count)
        return FAIL(error, ERROR_OUT_OF_RANGE, "There is no line %u: %s has lines 1 to %u.",
                    place->line, file->name, file->line_count);
    const struct source_line *line = &file->lines[place->line];
    uint32_t wanted = line->statement, best = UINT32_MAX, next = UINT32_MAX, previous = 0;
    for (uint32_t i = 0; i < debugger->module->instruction_count; i++) {
        const struct source_instruction *at = debugger->sources[i];
        const struct source_function *function = &debugger->map->functions.items[at->function];
        if (!at->is_stop || at->place.file != place->file)
            continue;
        if (at->statement < wanted) {
            previous = MAXIMUM(previous, at->statement);
            continue;
        }
        next = MINIMUM(next, at->statement);
        // The text knows of a function that was inlined, and the module of one in a listing.
        if (at->statement == wanted || at->statement <= line->function_last ||
            (function->file == place->file && function->first_line <= wanted &&
             at->statement <= function->last_line))
            best = MINIMUM(best, at->statement);
    }
    if (best == UINT32_MAX && line->function_first && previous >= line->function_first)
        return FAIL(error, ERROR_OUT_OF_RANGE,
                    "The compiler has left no code for line %u of %s, or for the rest of its "
                    "function. The last line there that runs is %u.",
                    place->line, file->name, previous);
    if (best == UINT32_MAX && next != UINT32_MAX)
        return FAIL(error, ERROR_OUT_OF_RANGE,
                    "Line %u of %s is in no function that the shader calls. The next line that "
                    "runs is %u.",
                    place->line, file->name, next);
    if (best == UINT32_MAX)
        return FAIL(error, ERROR_OUT_OF_RANGE,
                    "No code of the shader is at or after line %u of %s.", place->line, file->name);
    place->line = best;
    return true;
}

const struct breakpoint *breakpoint_add_at(struct debugger *debugger, struct source_place place,
                                           const char *condition, uint32_t number,
                                           struct error *error)
{
    struct watch *watch = NULL;
    if (!find_code(debugger, &place, error) ||
        (condition && !(watch = watch_create(condition, debugger->map, error))))
        return NULL;
    VECTOR_PUSH(&debugger->breakpoints, (struct breakpoint){number, place, watch});
    return &debugger->breakpoints.items[debugger->breakpoints.count - 1];
}

bool breakpoint_find_file(const struct source_map *map, const char *name, size_t size,
                          uint32_t *file)
{
    for (*file = 0; *file < map->files.count; ++*file) {
        const char *whole = map->files.items[*file].name;
        size_t whole_size = strlen(whole);
        if (whole_size >= size && !memcmp(whole + whole_size - size, name, size) &&
            (whole_size == size || whole[whole_size - size - 1] == '/'))
            return true;
    }
    return false;
}

// Each of a function's overloads gets a breakpoint.
static const struct breakpoint *add_at_function(struct debugger *debugger, const char *name,
                                                size_t size, const char *condition, uint32_t number,
                                                struct error *error)
{
    const struct breakpoint *added = NULL;
    for (uint32_t i = 0, last = UINT32_MAX; i < debugger->module->instruction_count; i++) {
        const struct source_instruction *at = debugger->sources[i];
        const struct source_function *function = &debugger->map->functions.items[at->function];
        if (!at->is_stop || at->function == last || at->statement < function->first_line ||
            strlen(function->name) != size || memcmp(function->name, name, size) != 0)
            continue;
        last = at->function;
        struct source_place place = {at->place.file, at->statement};
        if (!(added = breakpoint_add_at(debugger, place, condition, number, error)))
            return NULL;
    }
    if (!added)
        error_set(error, ERROR_OUT_OF_RANGE,
                  "\"%.*s\" is no line's number, and the shader calls no function of that name.",
                  (int)MINIMUM(size, 100), name);
    return added;
}

// Where " if CONDITION" starts, or else the text's end.
static const char *find_condition(const char *text)
{
    for (const char *at = text; (at = strstr(at, " if")); at++)
        if (strchr(" (", at[strlen(" if")]))
            return at;
    return text + strlen(text);
}

const struct breakpoint *breakpoint_add(struct debugger *debugger, const char *text,
                                        uint32_t number, struct error *error)
{
    text += strspn(text, " ");
    const char *end = find_condition(text), *condition = *end ? end + strlen(" if") : NULL;
    while (end > text && end[-1] == ' ')
        end--;
    if (condition)
        condition += strspn(condition, " ");
    const char *colon = memrchr(text, ':', (size_t)(end - text)),
               *digits = colon ? colon + 1 : text;
    size_t size = (size_t)(end - digits);
    if (!size || strspn(digits, "0123456789") != size)
        return add_at_function(debugger, text, (size_t)(end - text), condition, number, error);
    struct source_place place = {debugger->map->main_file,
                                 (uint32_t)MINIMUM(strtoull(digits, NULL, 10), UINT32_MAX)};
    if (!colon || breakpoint_find_file(debugger->map, text, (size_t)(colon - text), &place.file))
        return breakpoint_add_at(debugger, place, condition, number, error);
    error_set(error, ERROR_OUT_OF_RANGE, "The shader has no file %.*s. Its main one is %s.",
              (int)MINIMUM(colon - text, 200), text,
              debugger->map->files.items[debugger->map->main_file].name);
    return NULL;
}

bool breakpoint_remove(struct debugger *debugger, uint32_t number)
{
    size_t count = debugger->breakpoints.count, kept = 0;
    VECTOR_EACH(breakpoint, &debugger->breakpoints) {
        if (breakpoint->number == number)
            watch_destroy(breakpoint->condition);
        else
            debugger->breakpoints.items[kept++] = *breakpoint;
    }
    debugger->breakpoints.count = kept;
    return kept < count;
}

void breakpoint_remove_all(struct debugger *debugger)
{
    VECTOR_EACH(breakpoint, &debugger->breakpoints)
        watch_destroy(breakpoint->condition);
    debugger->breakpoints.count = 0;
}
