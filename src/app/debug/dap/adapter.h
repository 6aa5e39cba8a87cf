// `drawscope dap`: the debugger as the Debug Adapter Protocol has it. Private to this folder.
#pragma once

#include "app/debug/report.h"

enum {
    // In bytes: on one message, and on all that are put off until the launch. Parsed, JSON can take
    // seventy times its size.
    ADAPTER_MESSAGE_LIMIT = 1 << 20
};

// What a `variablesReference` stands for.
struct handle {
    char *path;          // the watch that gives it; NULL for a scope
    struct datum datum;  // or
    struct vantage from; // with
    enum scope_kind kind;
};

struct adapter {
    json_int_t sequence;
    int line_base, column_base; // the editor's number for the first of each
    bool is_done;

    // An editor may set breakpoints, and say that it is done, before it launches.
    json_t *early_requests;
    size_t early_size;
    bool is_configured;

    json_t *launch; // its arguments, which the document points into
    struct document *document;
    struct session *session;
    struct debugger *debugger;
    json_t *paths; // by the index of a file: where the editor has it, or null
    uint32_t last_breakpoint;
    VECTOR(uint32_t) function_breakpoints;

    // These last until the machine moves.
    VECTOR(struct handle) handles;
    VECTOR(struct scope) scopes;
    watch_list watches;

    // What the present request has to follow its response.
    void (*then)(struct adapter *adapter);
};

// It fills the response's body. `variant` is the table's.
typedef bool adapter_action(struct adapter *adapter, json_t *arguments, int variant, json_t *body,
                            struct error *error);

// wire.c. Reading gives NULL at the end of the input, with an error if that was not in order.
json_t *wire_read(struct error *error);
void wire_respond(struct adapter *adapter, json_t *request, json_t *body,
                  const struct error *error);
void wire_tell(struct adapter *adapter, const char *event, json_t *body);

// launch.c
adapter_action adapter_launch, adapter_set_breakpoints, adapter_set_function_breakpoints;
bool adapter_count_breakpoints(json_t *wanted, struct error *error);
json_t *adapter_source_json(const struct adapter *adapter, uint32_t file);
// The file of the shader's that the editor means.
bool adapter_find_file(struct adapter *adapter, json_t *source, uint32_t *file,
                       struct error *error);

// inspect.c
adapter_action adapter_threads, adapter_stack, adapter_scopes, adapter_variables, adapter_evaluate,
    adapter_source;
void adapter_forget_values(struct adapter *adapter);
// The protocol's ids count from 1.
bool adapter_read_thread(const struct adapter *adapter, json_t *arguments, uint32_t *thread,
                         struct error *error);

static inline json_int_t adapter_integer(json_t *object, const char *key)
{
    return json_integer_value(json_object_get(object, key));
}

static inline const char *adapter_text(json_t *object, const char *key)
{
    return json_string_value(json_object_get(object, key));
}
