// `drawscope dap`: the table of requests, and those that move the run.
#include "app/cli/command.h"

#include <string.h>

#include "app/debug/dap/adapter.h"

static void tell_ending(struct adapter *adapter)
{
    char *text = NULL;
    size_t size = 0;
    struct error error;
    FILE *out = open_memstream(&text, &size);
    struct terminal terminal = {out, .width = UINT16_MAX};
    if (session_find_ending(adapter->session, &error))
        report_print_ending(adapter->session, &terminal);
    (void)fclose(out);
    wire_tell(adapter, "output",
              JSON_OBJECT_OF({"category", json_string("console")},
                             {"output", json_from_sized_text(text, size)}));
    wire_tell(adapter, "terminated", json_object());
    free(text);
}

static void tell_stop(struct adapter *adapter)
{
    static const char *const reasons[] = {
        [REASON_START] = "entry",           [REASON_STEP] = "step",
        [REASON_BREAKPOINT] = "breakpoint", [REASON_STEP_LIMIT] = "exception",
        [REASON_FAILED] = "exception",      [REASON_INTERRUPTED] = "pause",
    };
    const struct debugger *debugger = adapter->debugger;
    if (debugger->reason == REASON_FINISHED) {
        tell_ending(adapter);
        return;
    }
    json_t *body = JSON_OBJECT_OF({"reason", json_string(reasons[debugger->reason])},
                                  {"threadId", json_integer(debugger->thread + 1)},
                                  {"allThreadsStopped", json_true()});
    if (debugger->hit)
        json_object_set_new(body, "hitBreakpointIds", json_pack("[I]", (json_int_t)debugger->hit));
    if (debugger->problem.code)
        json_object_set_new(body, "text", json_from_text(debugger->problem.message));
    wire_tell(adapter, "stopped", body);
}

static void tell_initialized(struct adapter *adapter)
{
    wire_tell(adapter, "initialized", json_object());
}

static bool initialize(struct adapter *adapter, json_t *arguments, int variant, json_t *body,
                       struct error *error)
{
    static const char *const abilities[] = {
        "supportsConfigurationDoneRequest",
        "supportsConditionalBreakpoints",
        "supportsFunctionBreakpoints",
        "supportsEvaluateForHovers",
        "supportsStepBack",
        "supportsRestartRequest",
        "supportsLoadedSourcesRequest",
    };
    (void)variant, (void)error;
    adapter->line_base = !json_is_false(json_object_get(arguments, "linesStartAt1"));
    adapter->column_base = !json_is_false(json_object_get(arguments, "columnsStartAt1"));
    ARRAY_EACH(ability, abilities)
        json_object_set_new(body, *ability, json_true());
    adapter->then = tell_initialized;
    return true;
}

static bool start(struct adapter *adapter, json_t *arguments, int variant, json_t *body,
                  struct error *error)
{
    (void)arguments, (void)variant, (void)body, (void)error;
    adapter->is_configured = true;
    if (!adapter->session)
        return true;
    // With no breakpoint it would be over before the user saw it.
    json_t *wish = json_object_get(adapter->launch, "stopOnEntry");
    bool stops = wish ? json_is_true(wish) : !adapter->debugger->breakpoints.count;
    adapter_forget_values(adapter);
    debugger_start(adapter->debugger, stops ? MOTION_IN : MOTION_CONTINUE);
    adapter->then = tell_stop;
    return true;
}

static bool act(struct adapter *adapter, json_t *message, json_t *body, struct error *error);

// They are set anew, and so get the numbers that they were promised.
static void catch_up(struct adapter *adapter)
{
    struct error ignored;
    adapter->last_breakpoint = 0;
    for (size_t i = 0; i < json_array_size(adapter->early_requests); i++) {
        json_t *body = json_object();
        act(adapter, json_array_get(adapter->early_requests, i), body, &ignored);
        json_t *set = json_object_get(body, "breakpoints");
        for (size_t k = 0; k < json_array_size(set); k++)
            wire_tell(adapter, "breakpoint",
                      JSON_OBJECT_OF({"reason", json_string("changed")},
                                     {"breakpoint", json_incref(json_array_get(set, k))}));
        json_decref(body);
    }
    if (adapter->is_configured && start(adapter, NULL, 0, NULL, &ignored))
        tell_stop(adapter);
}

static bool launch(struct adapter *adapter, json_t *arguments, int variant, json_t *body,
                   struct error *error)
{
    bool worked = adapter_launch(adapter, arguments, variant, body, error);
    adapter->then = worked ? catch_up : NULL;
    return worked;
}

static bool put_off(struct adapter *adapter, json_t *message, json_t *body, struct error *error)
{
    json_t *wanted = json_object_get(json_object_get(message, "arguments"), "breakpoints");
    size_t size = json_dumpb(message, NULL, 0, JSON_COMPACT);
    if (!adapter_count_breakpoints(wanted, error))
        return false;
    if (size > ADAPTER_MESSAGE_LIMIT - adapter->early_size)
        return FAIL(error, ERROR_LIMIT, "The requests before the launch may have at most %d bytes.",
                    ADAPTER_MESSAGE_LIMIT);
    adapter->early_size += size;
    json_t *set = json_array();
    for (size_t i = 0; i < json_array_size(wanted); i++)
        json_array_append_new(set,
                              JSON_OBJECT_OF({"verified", json_false()},
                                             {"id", json_integer(++adapter->last_breakpoint)}));
    json_object_set_new(body, "breakpoints", set);
    return !json_array_append(adapter->early_requests, message);
}

static bool move(struct adapter *adapter, json_t *arguments, int variant, json_t *body,
                 struct error *error)
{
    uint32_t thread;
    if (!adapter_read_thread(adapter, arguments, &thread, error))
        return false;
    adapter_forget_values(adapter);
    adapter->debugger->thread = thread;
    debugger_move(adapter->debugger, (enum debugger_motion)variant, 0);
    json_object_set_new(body, "allThreadsContinued", json_true());
    adapter->then = tell_stop;
    return true;
}

// A run has always stopped by the time the next request is read, so there is nothing to pause.
static bool acknowledge(struct adapter *adapter, json_t *arguments, int variant, json_t *body,
                        struct error *error)
{
    (void)arguments, (void)body, (void)error;
    adapter->is_done = variant;
    return true;
}

static const struct request {
    const char *command;
    adapter_action *act;
    int variant;
    enum {
        EARLY_ANSWERED,
        EARLY_PUT_OFF,
        EARLY_REFUSED,
    } early; // what becomes of it before the launch
} requests[] = {
    {"initialize", initialize, 0, EARLY_ANSWERED},
    {"launch", launch, 0, EARLY_ANSWERED},
    {"configurationDone", start, 0, EARLY_ANSWERED},
    {"disconnect", acknowledge, true, EARLY_ANSWERED},
    {"setExceptionBreakpoints", acknowledge, false, EARLY_ANSWERED},
    {"threads", adapter_threads, 0, EARLY_ANSWERED},
    {"setBreakpoints", adapter_set_breakpoints, 0, EARLY_PUT_OFF},
    {"setFunctionBreakpoints", adapter_set_function_breakpoints, 0, EARLY_PUT_OFF},
    {"restart", start, 0, EARLY_REFUSED},
    {"pause", acknowledge, false, EARLY_REFUSED},
    {"stepIn", move, MOTION_IN, EARLY_REFUSED},
    {"next", move, MOTION_OVER, EARLY_REFUSED},
    {"stepOut", move, MOTION_OUT, EARLY_REFUSED},
    {"continue", move, MOTION_CONTINUE, EARLY_REFUSED},
    {"stepBack", move, MOTION_BACK_OVER, EARLY_REFUSED},
    {"reverseContinue", move, MOTION_REVERSE, EARLY_REFUSED},
    {"stackTrace", adapter_stack, 0, EARLY_REFUSED},
    {"scopes", adapter_scopes, 0, EARLY_REFUSED},
    {"variables", adapter_variables, 0, EARLY_REFUSED},
    {"evaluate", adapter_evaluate, 0, EARLY_REFUSED},
    {"source", adapter_source, false, EARLY_REFUSED},
    {"loadedSources", adapter_source, true, EARLY_REFUSED},
};

static bool act(struct adapter *adapter, json_t *message, json_t *body, struct error *error)
{
    const char *command = adapter_text(message, "command") ?: "";
    ARRAY_EACH(request, requests) {
        if (strcmp(request->command, command) != 0)
            continue;
        if (request->early == EARLY_PUT_OFF && !adapter->session)
            return put_off(adapter, message, body, error);
        if (request->early == EARLY_REFUSED && !adapter->session)
            return FAIL(error, ERROR_USAGE, "No shader has been launched.");
        return request->act(adapter, json_object_get(message, "arguments"), request->variant, body,
                            error);
    }
    return FAIL(error, ERROR_UNSUPPORTED, "There is no request \"%.100s\".", command);
}

static void answer(struct adapter *adapter, json_t *message)
{
    struct error error;
    json_t *body = json_object();
    adapter->then = NULL;
    wire_respond(adapter, message, body, act(adapter, message, body, &error) ? NULL : &error);
    if (adapter->then)
        adapter->then(adapter);
}

static bool dap_run(const struct options *options, char **operands, int *status,
                    struct error *error)
{
    (void)options;
    *status = 0;
    if (operands[0])
        return FAIL(
            error, ERROR_USAGE,
            "`dap` takes no file. The editor names it in its launch request, as \"capture\".");
    struct adapter adapter = {.line_base = 1, .column_base = 1, .early_requests = json_array()};
    for (json_t *message; !adapter.is_done && (message = wire_read(error)); json_decref(message))
        answer(&adapter, message);
    adapter_forget_values(&adapter);
    document_close(adapter.document);
    VECTOR_RELEASE(&adapter.function_breakpoints);
    json_decref(adapter.early_requests);
    json_decref(adapter.paths);
    json_decref(adapter.launch);
    return !error->code;
}

const struct command dap_command = {
    .usage.name = "dap",
    .usage.operands = "",
    .usage.summary = "Serve the shader debugger to an editor",
    .usage.details =
        "Speaks the Debug Adapter Protocol on standard input and output. A launch request\n"
        "names the \"capture\", and has the options of `debug` as keys, as in\n"
        "{\"capture\": \"frame.dscap\", \"event\": 12, \"pixel\": [100, 80]}.\n",
    .usage.examples = "drawscope dap\n",
    .run = dap_run,
};
