// A message is a header with its Content-Length, an empty line, and so many bytes of JSON.
#include <string.h>
#include <strings.h>

#include "app/debug/dap/adapter.h"

enum {
    HEADER_LIMIT = 1024 // on one line
};

static bool read_length(size_t *length, struct error *error)
{
    static const char name[] = "Content-Length:";
    char line[HEADER_LIMIT + 1];
    for (*length = 0; fgets(line, sizeof(line), stdin);) {
        if (!line[strspn(line, "\r\n")] && *length)
            return true;
        if (!strncasecmp(line, name, strlen(name)))
            *length = strtoull(line + strlen(name), NULL, 10);
        if (*length > ADAPTER_MESSAGE_LIMIT)
            return FAIL(error, ERROR_LIMIT, "A message may have at most %d bytes.",
                        ADAPTER_MESSAGE_LIMIT);
        if (!strchr(line, '\n') && strlen(line) == HEADER_LIMIT && strchr(line, ':'))
            return FAIL(error, ERROR_LIMIT, "A header may have at most %d bytes.", HEADER_LIMIT);
        if (!strchr(line, '\n') || (line[strspn(line, "\r\n")] && !strchr(line, ':')))
            return FAIL(
                error, ERROR_USAGE,
                "The input is not of the Debug Adapter Protocol, which an editor speaks. At "
                "a terminal, use `drawscope debug`.");
    }
    return false;
}

json_t *wire_read(struct error *error)
{
    size_t length;
    if (!read_length(&length, error))
        return NULL;
    char *text = memory_allocate(length);
    json_error_t problem = {.text = "it is cut short"};
    json_t *message =
        fread(text, 1, length, stdin) == length ? json_loadb(text, length, 0, &problem) : NULL;
    free(text);
    if (!message)
        error_set(error, ERROR_USAGE, "A message is not JSON: %s.", problem.text);
    return message;
}

static void send_message(struct adapter *adapter, const char *type, json_t *message)
{
    json_object_set_new(message, "seq", json_integer(++adapter->sequence));
    json_object_set_new(message, "type", json_string(type));
    char *text = json_dumps(message, JSON_COMPACT);
    printf("Content-Length: %zu\r\n\r\n%s", strlen(text), text);
    adapter->is_done |= fflush(stdout) != 0;
    free(text);
    json_decref(message);
}

void wire_respond(struct adapter *adapter, json_t *request, json_t *body, const struct error *error)
{
    json_t *response =
        JSON_OBJECT_OF({"request_seq", json_integer(adapter_integer(request, "seq"))},
                       {"command", json_string(adapter_text(request, "command") ?: "")},
                       {"success", json_boolean(!error)}, {"body", body});
    if (error)
        json_object_set_new(response, "message", json_from_text(error->message));
    send_message(adapter, "response", response);
}

void wire_tell(struct adapter *adapter, const char *event, json_t *body)
{
    send_message(adapter, "event", JSON_OBJECT_OF({"event", json_string(event)}, {"body", body}));
}
