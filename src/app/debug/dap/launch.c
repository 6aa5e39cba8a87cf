// Opening the capture, and the editor's breakpoints.
#include <string.h>

#include "app/debug/dap/adapter.h"
#include "app/debug/hlsl.h"
#include "app/debug/report.h"
#include "app/edits.h"
#include "app/text_file.h"
#include "shader/source/compile.h"

// An option's value as the command line would have it: [3, 4] is "3,4".
static void append_value(json_t *value, struct bytes *out)
{
    if (json_is_string(value))
        bytes_print(out, "%s", json_string_value(value));
    else if (json_is_number(value))
        bytes_print(out, "%.15g", json_number_value(value));
    else
        bytes_print(out, "%s", "");
    for (size_t i = 0; i < json_array_size(value); i++) {
        bytes_print(out, "%s", i ? "," : "");
        append_value(json_array_get(value, i), out);
    }
}

static bool set_option(struct options *options, enum option_id id, json_t *value,
                       struct arena *arena, struct error *error)
{
    if (!value || json_is_null(value) || json_is_false(value))
        return true;
    if (option_rows[id].takes == TAKES_EDIT && json_is_array(value)) {
        for (size_t i = 0; i < json_array_size(value); i++)
            if (!set_option(options, id, json_array_get(value, i), arena, error))
                return false;
        return true;
    }
    struct bytes text = {0};
    append_value(value, &text);
    bool worked = options_set(options, id, arena_copy(arena, text.data, text.size), error);
    bytes_release(&text);
    return worked;
}

static bool open_session(struct adapter *adapter, json_t *arguments, struct arena *arena,
                         struct error *error)
{
    struct options options = {0};
    for (enum option_id id = 0; id < OPTION_COUNT; id++)
        if (options_include(OPTIONS(SELECTION_OPTIONS), id) &&
            !set_option(&options, id, json_object_get(arguments, option_rows[id].name), arena,
                        error))
            return false;
    const char *path = adapter_text(arguments, "capture") ?: adapter_text(arguments, "program");
    if (!path)
        return FAIL(error, ERROR_USAGE, "Name the capture file, as \"capture\".");
    bool worked = selection_check(&options, error) && hlsl_read(&options, error) &&
                  (adapter->document = document_open(path, &options, true, NULL, error)) &&
                  edits_apply(adapter->document, &options, NULL, error) &&
                  (adapter->session = session_open(adapter->document, &options, error));
    json_decref(options.hlsl_texts);
    return worked;
}

static void tell_origin(struct adapter *adapter)
{
    struct bytes note = {0};
    report_append_origin(adapter->session->run, &note);
    if (note.size)
        wire_tell(adapter, "output",
                  JSON_OBJECT_OF({"category", json_string("important")},
                                 {"output", json_from_text((const char *)note.data)}));
    bytes_release(&note);
}

bool adapter_launch(struct adapter *adapter, json_t *arguments, int variant, json_t *body,
                    struct error *error)
{
    (void)variant, (void)body;
    if (adapter->session)
        return FAIL(error, ERROR_USAGE, "A shader is being debugged already.");
    struct arena arena = {0};
    bool worked = open_session(adapter, arguments, &arena, error);
    arena_release(&arena);
    if (!worked) {
        document_close(adapter->document);
        adapter->document = NULL;
        return false;
    }
    const struct source_map *map = adapter->session->map;
    const char *source = map->origin == SOURCE_TEXT ? adapter_text(arguments, "source") : NULL;
    tell_origin(adapter);
    adapter->launch = json_incref(arguments);
    adapter->debugger = adapter->session->debugger;
    adapter->paths = json_array();
    for (uint32_t i = 0; i < map->files.count; i++)
        json_array_append_new(adapter->paths,
                              source && i == map->main_file ? json_string(source) : json_null());
    return true;
}

json_t *adapter_source_json(const struct adapter *adapter, uint32_t file)
{
    json_t *path = json_array_get(adapter->paths, file);
    json_t *source = JSON_OBJECT_OF(
        {"name", json_from_text(basename(adapter->session->map->files.items[file].name))});
    if (json_is_string(path))
        json_object_set(source, "path", path);
    else
        json_object_set_new(source, "sourceReference", json_integer(file + 1));
    return source;
}

// Only a file with the very text of the capture's is then shown in its place.
static bool find_by_text(struct adapter *adapter, const char *path, uint32_t *file)
{
    const struct source_map *map = adapter->session->map;
    struct bytes text = {0};
    struct error ignored;
    bool was_read = text_file_read(path, "shader", SOURCE_SIZE_LIMIT, &text, &ignored);
    *file = 0;
    while (was_read && *file < map->files.count &&
           strcmp(map->files.items[*file].text, (const char *)text.data) != 0)
        ++*file;
    bytes_release(&text);
    return was_read && *file < map->files.count &&
           !json_array_set_new(adapter->paths, *file, json_string(path));
}

bool adapter_find_file(struct adapter *adapter, json_t *source, uint32_t *file, struct error *error)
{
    const struct source_map *map = adapter->session->map;
    json_int_t reference = adapter_integer(source, "sourceReference");
    if (reference > 0 && reference <= (json_int_t)map->files.count) {
        *file = (uint32_t)reference - 1;
        return true;
    }
    const char *path = adapter_text(source, "path") ?: adapter_text(source, "name") ?: "";
    for (*file = 0; *file < map->files.count; ++*file)
        if (*path && !strcmp(json_string_value(json_array_get(adapter->paths, *file)) ?: "", path))
            return true;
    return find_by_text(adapter, path, file) ||
           breakpoint_find_file(map, basename(path), strlen(basename(path)), file) ||
           FAIL(error, ERROR_OUT_OF_RANGE,
                "This file is not the shader's. If it is, name it as \"source\" at the launch.");
}

// Of the one that was numbered last.
static json_t *breakpoint_json(const struct adapter *adapter, const struct breakpoint *breakpoint,
                               const struct error *problem)
{
    if (!breakpoint)
        return JSON_OBJECT_OF({"verified", json_false()},
                              {"id", json_integer(adapter->last_breakpoint)},
                              {"message", json_from_text(problem->message)});
    return JSON_OBJECT_OF(
        {"verified", json_true()}, {"id", json_integer(breakpoint->number)},
        {"line", json_integer(breakpoint->place.line - 1 + (uint32_t)adapter->line_base)},
        {"source", adapter_source_json(adapter, breakpoint->place.file)});
}

static const char *condition_of(json_t *wanted)
{
    const char *condition = adapter_text(wanted, "condition");
    return condition && *condition ? condition : NULL;
}

static bool is_of_function(const struct adapter *adapter, uint32_t number)
{
    VECTOR_EACH(each, &adapter->function_breakpoints)
        if (*each == number)
            return true;
    return false;
}

bool adapter_count_breakpoints(json_t *wanted, struct error *error)
{
    return json_array_size(wanted) <= OPTION_LIST_LIMIT ||
           FAIL(error, ERROR_LIMIT, "There may be at most %d breakpoints.", OPTION_LIST_LIMIT);
}

// They take the place of all that the file had.
bool adapter_set_breakpoints(struct adapter *adapter, json_t *arguments, int variant, json_t *body,
                             struct error *error)
{
    (void)variant;
    struct debugger *debugger = adapter->debugger;
    json_t *wanted = json_object_get(arguments, "breakpoints");
    if (!adapter_count_breakpoints(wanted, error))
        return false;
    struct error problem;
    uint32_t file;
    bool is_known =
        adapter_find_file(adapter, json_object_get(arguments, "source"), &file, &problem);
    for (size_t i = debugger->breakpoints.count; is_known && i--;)
        if (debugger->breakpoints.items[i].place.file == file &&
            !is_of_function(adapter, debugger->breakpoints.items[i].number))
            breakpoint_remove(debugger, debugger->breakpoints.items[i].number);
    json_t *set = json_array();
    for (size_t i = 0; i < json_array_size(wanted); i++) {
        json_t *each = json_array_get(wanted, i);
        uint64_t line = (uint64_t)adapter_integer(each, "line") + 1 - (uint64_t)adapter->line_base;
        uint32_t number = ++adapter->last_breakpoint;
        const struct breakpoint *added =
            !is_known
                ? NULL
                : breakpoint_add_at(
                      debugger, (struct source_place){file, (uint32_t)MINIMUM(line, UINT32_MAX)},
                      condition_of(each), number, &problem);
        json_array_append_new(set, breakpoint_json(adapter, added, &problem));
    }
    json_object_set_new(body, "breakpoints", set);
    return true;
}

bool adapter_set_function_breakpoints(struct adapter *adapter, json_t *arguments, int variant,
                                      json_t *body, struct error *error)
{
    (void)variant;
    json_t *wanted = json_object_get(arguments, "breakpoints");
    if (!adapter_count_breakpoints(wanted, error))
        return false;
    VECTOR_EACH(number, &adapter->function_breakpoints)
        breakpoint_remove(adapter->debugger, *number);
    adapter->function_breakpoints.count = 0;
    json_t *set = json_array();
    for (size_t i = 0; i < json_array_size(wanted); i++) {
        json_t *each = json_array_get(wanted, i);
        struct bytes text = {0};
        struct error problem;
        bytes_print(&text, "%s%s%s", adapter_text(each, "name") ?: "",
                    condition_of(each) ? " if " : "", condition_of(each) ?: "");
        VECTOR_PUSH(&adapter->function_breakpoints, ++adapter->last_breakpoint);
        const struct breakpoint *added = breakpoint_add(adapter->debugger, (const char *)text.data,
                                                        adapter->last_breakpoint, &problem);
        json_array_append_new(set, breakpoint_json(adapter, added, &problem));
        bytes_release(&text);
    }
    json_object_set_new(body, "breakpoints", set);
    return true;
}
