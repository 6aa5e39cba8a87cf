// The requests that look at a run that stands.
#include <string.h>

#include "app/debug/dap/adapter.h"

enum {
    PAGE_LIMIT = 1000,     // on the variables of one answer
    HANDLE_LIMIT = 100000, // at one stop
    VALUE_ROOM = 100,
};

void adapter_forget_values(struct adapter *adapter)
{
    VECTOR_EACH(handle, &adapter->handles)
        free(handle->path);
    VECTOR_EACH(scope, &adapter->scopes)
        scope_release(scope);
    VECTOR_RELEASE(&adapter->handles);
    VECTOR_RELEASE(&adapter->scopes);
    session_release_watches(&adapter->watches);
}

bool adapter_read_thread(const struct adapter *adapter, json_t *arguments, uint32_t *thread,
                         struct error *error)
{
    json_int_t id = adapter_integer(arguments, "threadId");
    *thread = (uint32_t)id - 1;
    return (id >= 1 && id <= machine_thread_count(adapter->debugger->machine)) ||
           FAIL(error, ERROR_OUT_OF_RANGE, "There is no thread %lld.", id);
}

bool adapter_threads(struct adapter *adapter, json_t *arguments, int variant, json_t *body,
                     struct error *error)
{
    (void)arguments, (void)variant, (void)error;
    json_t *threads = json_array();
    uint32_t count = adapter->session ? machine_thread_count(adapter->debugger->machine) : 0;
    for (uint32_t i = 0; i < count; i++)
        json_array_append_new(
            threads,
            JSON_OBJECT_OF({"id", json_integer(i + 1)},
                           {"name", json_string(session_thread_name(adapter->session, i).text)}));
    json_object_set_new(body, "threads", threads);
    return true;
}

// A frame's id is 1 more than its thread's index times the greatest depth, plus its own index.
bool adapter_stack(struct adapter *adapter, json_t *arguments, int variant, json_t *body,
                   struct error *error)
{
    (void)variant;
    uint32_t thread;
    if (!adapter_read_thread(adapter, arguments, &thread, error))
        return false;
    struct debugger_stack stack;
    debugger_stack(adapter->debugger, thread, &stack);
    uint64_t first = (uint64_t)adapter_integer(arguments, "startFrame");
    uint64_t most = (uint64_t)adapter_integer(arguments, "levels") ?: stack.count;
    json_t *frames = json_array();
    for (uint64_t i = first; i < stack.count && i - first < most; i++) {
        struct source_place place = debugger_place(&stack.frames[i]);
        json_array_append_new(
            frames, JSON_OBJECT_OF(
                        {"id", json_from_unsigned((uint64_t)thread * MODULE_DEPTH_LIMIT + i + 1)},
                        {"name", json_from_text(debugger_function(&stack.frames[i]))},
                        {"source", adapter_source_json(adapter, place.file)},
                        {"line", json_integer((json_int_t)place.line - 1 + adapter->line_base)},
                        {"column", json_integer(adapter->column_base)}));
    }
    json_object_set_new(body, "stackFrames", frames);
    json_object_set_new(body, "totalFrames", json_integer(stack.count));
    return true;
}

// With no id, it is the innermost frame of the thread in focus.
static bool read_frame(const struct adapter *adapter, json_t *arguments, struct vantage *vantage,
                       struct error *error)
{
    const struct debugger *debugger = adapter->debugger;
    uint64_t id = (uint64_t)adapter_integer(arguments, "frameId");
    uint64_t index = id ? id - 1 : (uint64_t)debugger->thread * MODULE_DEPTH_LIMIT;
    struct debugger_stack stack = {0};
    if (index / MODULE_DEPTH_LIMIT < machine_thread_count(debugger->machine))
        debugger_stack(debugger, (uint32_t)(index / MODULE_DEPTH_LIMIT), &stack);
    *vantage = stack.frames[index % MODULE_DEPTH_LIMIT];
    return index % MODULE_DEPTH_LIMIT < stack.count ||
           FAIL(error, ERROR_OUT_OF_RANGE, "There is no such frame.");
}

static bool can_keep_more(const struct adapter *adapter, struct error *error)
{
    return adapter->handles.count < HANDLE_LIMIT ||
           FAIL(error, ERROR_LIMIT,
                "At most %d values may be open at one stop. Step to close them.", HANDLE_LIMIT);
}

static json_t *keep(struct adapter *adapter, struct handle handle)
{
    VECTOR_PUSH(&adapter->handles, handle);
    return json_from_unsigned(adapter->handles.count);
}

bool adapter_scopes(struct adapter *adapter, json_t *arguments, int variant, json_t *body,
                    struct error *error)
{
    (void)variant;
    struct vantage vantage;
    if (!can_keep_more(adapter, error) || !read_frame(adapter, arguments, &vantage, error))
        return false;
    json_t *scopes = json_array();
    for (enum scope_kind kind = 0; kind < SCOPE_COUNT; kind++) {
        struct scope scope = {0};
        scope_list(&scope, &vantage, kind);
        if (scope.entries.count || kind == SCOPE_LOCALS)
            json_array_append_new(
                scopes,
                JSON_OBJECT_OF({"name", json_string(scope_name(kind))}, {"expensive", json_false()},
                               {"variablesReference",
                                keep(adapter, (struct handle){.from = vantage, .kind = kind})}));
        scope_release(&scope);
    }
    json_object_set_new(body, "scopes", scopes);
    return true;
}

// Adds the value's text under `key`, with its type and the way to its parts.
static json_t *describe(struct adapter *adapter, json_t *object, const char *key, const char *path,
                        const struct datum *datum)
{
    struct bytes type = {0}, text = {0};
    datum_print_type(datum, &type);
    datum_print(datum, VALUE_ROOM, &text);
    json_object_set_new(object, key, json_from_text((const char *)text.data));
    json_object_set_new(object, "type", json_from_text((const char *)type.data));
    json_object_set_new(
        object, "variablesReference",
        datum->count
            ? keep(adapter, (struct handle){memory_copy(path, strlen(path)), .datum = *datum})
            : json_integer(0));
    if (datum_is_array(datum))
        json_object_set_new(object, "indexedVariables", json_integer(datum->count));
    bytes_release(&type);
    bytes_release(&text);
    return object;
}

static json_t *variable_json(struct adapter *adapter, const char *name, const char *path,
                             const struct datum *datum)
{
    return describe(
        adapter,
        JSON_OBJECT_OF({"name", json_from_text(name)}, {"evaluateName", json_from_text(path)}),
        "value", path, datum);
}

static void add_parts(struct adapter *adapter, const struct handle *whole, json_t *arguments,
                      json_t *variables)
{
    bool is_indexed = datum_is_array(&whole->datum);
    const char *filter = adapter_text(arguments, "filter");
    if (filter && strcmp(filter, is_indexed ? "indexed" : "named") != 0)
        return;
    uint64_t first = (uint64_t)adapter_integer(arguments, "start");
    uint64_t most =
        MINIMUM((uint64_t)adapter_integer(arguments, "count") ?: PAGE_LIMIT, PAGE_LIMIT);
    for (uint64_t i = first; i < whole->datum.count && i - first < most; i++) {
        struct bytes name = {0}, path = {0};
        struct datum part = datum_part(&whole->datum, (uint32_t)i);
        shown_part_name(&whole->datum, (uint32_t)i, &name);
        shown_part_path(&whole->datum, (uint32_t)i, whole->path, &path);
        json_array_append_new(variables, variable_json(adapter, (const char *)name.data,
                                                       (const char *)path.data, &part));
        bytes_release(&name);
        bytes_release(&path);
    }
}

bool adapter_variables(struct adapter *adapter, json_t *arguments, int variant, json_t *body,
                       struct error *error)
{
    (void)variant;
    uint64_t index = (uint64_t)adapter_integer(arguments, "variablesReference") - 1;
    if (index >= adapter->handles.count)
        return FAIL(error, ERROR_OUT_OF_RANGE, "That value is from before the last step.");
    if (!can_keep_more(adapter, error))
        return false;
    const struct handle handle = adapter->handles.items[index];
    json_t *variables = json_array();
    if (handle.path) {
        add_parts(adapter, &handle, arguments, variables);
    } else {
        struct scope scope = {0};
        size_t kept = adapter->handles.count;
        scope_list(&scope, &handle.from, handle.kind);
        VECTOR_EACH(entry, &scope.entries)
            json_array_append_new(variables,
                                  variable_json(adapter, entry->name, entry->name, &entry->datum));
        if (adapter->handles.count > kept)
            VECTOR_PUSH(&adapter->scopes, scope);
        else
            scope_release(&scope);
    }
    json_object_set_new(body, "variables", variables);
    return true;
}

bool adapter_evaluate(struct adapter *adapter, json_t *arguments, int variant, json_t *body,
                      struct error *error)
{
    (void)variant;
    const char *text = adapter_text(arguments, "expression") ?: "";
    struct vantage vantage;
    struct watch *watch;
    struct datum datum;
    if (!can_keep_more(adapter, error) || !read_frame(adapter, arguments, &vantage, error) ||
        !(watch = watch_create(text, vantage.map, error)))
        return false;
    bool worked = watch_evaluate(watch, &vantage, &datum, error) &&
                  describe(adapter, body, "result", text, &datum);
    // Only a value that has parts is asked about again.
    if (worked && datum.count)
        VECTOR_PUSH(&adapter->watches, watch);
    else
        watch_destroy(watch);
    return worked;
}

// With the variant, it lists the sources, and otherwise gives one.
bool adapter_source(struct adapter *adapter, json_t *arguments, int variant, json_t *body,
                    struct error *error)
{
    const struct source_map *map = adapter->session->map;
    uint32_t file;
    if (variant) {
        json_t *sources = json_array();
        for (file = 0; file < map->files.count; file++)
            json_array_append_new(sources, adapter_source_json(adapter, file));
        return !json_object_set_new(body, "sources", sources);
    }
    return adapter_find_file(adapter, json_object_get(arguments, "source") ?: arguments, &file,
                             error) &&
           !json_object_set_new(body, "content", json_from_text(map->files.items[file].text));
}
