#include "app/http/request.h"

#include <ctype.h>
#include <endian.h>
#include <string.h>

struct reading {
    struct request *request;
    bool has_nul;
};

static enum MHD_Result add_word(void *context, enum MHD_ValueKind kind, const char *name,
                                size_t name_size, const char *value, size_t value_size)
{
    (void)kind;
    struct reading *reading = context;
    value = value ?: "";
    reading->has_nul |= strlen(name) != name_size || strlen(value) != value_size;
    VECTOR_PUSH(&reading->request->words, (struct request_word){name, value});
    return MHD_YES;
}

bool request_read_words(struct request *request, struct error *error)
{
    struct reading reading = {request, false};
    MHD_get_connection_values_n(request->connection, MHD_GET_ARGUMENT_KIND, add_word, &reading);
    return !reading.has_nul || FAIL(error, ERROR_USAGE, "An option holds a NUL character.");
}

const char *request_word(const struct request *request, const char *name)
{
    const char *value = NULL;
    VECTOR_EACH(word, &request->words)
        if (!strcmp(word->name, name))
            value = word->value;
    return value;
}

const char *request_header(const struct request *request, const char *name)
{
    return MHD_lookup_connection_value(request->connection, MHD_HEADER_KIND, name);
}

int request_socket(const struct request *request)
{
    return MHD_get_connection_info(request->connection, MHD_CONNECTION_INFO_CONNECTION_FD)
        ->connect_fd;
}

bool request_is(const struct request *request, const char *method)
{
    return !strcmp(request->method, method);
}

void request_answer(struct request *request, const char *type, struct MHD_Response *response)
{
    static const char *const headers[][2] = {
        {"Content-Security-Policy",
         // A browser styles what it pastes or replaces in the editor by attributes.
         "default-src 'none'; script-src 'self'; style-src 'self'; style-src-attr 'unsafe-inline'; "
         "img-src 'self'; "
         "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"},
        {"X-Content-Type-Options", "nosniff"},
        {"Referrer-Policy", "same-origin"},
        {"Cross-Origin-Resource-Policy", "same-origin"},
        {"Cross-Origin-Opener-Policy", "same-origin"},
        {"Cache-Control", "no-store"},
    };
    request->status = MHD_HTTP_OK;
    request->response = response;
    if (!response)
        return;
    MHD_add_response_header(response, MHD_HTTP_HEADER_CONTENT_TYPE, type);
    ARRAY_EACH(header, headers)
        MHD_add_response_header(response, (*header)[0], (*header)[1]);
}

void request_answer_bytes(struct request *request, const char *type, struct bytes *bytes)
{
    request_answer(
        request, type,
        MHD_create_response_from_buffer(bytes->size, bytes->data, MHD_RESPMEM_MUST_FREE));
    *bytes = (struct bytes){0};
}

static int append_text(const char *text, size_t size, void *bytes)
{
    bytes_append(bytes, text, size);
    return 0;
}

static void append_json(struct bytes *bytes, json_t *value)
{
    json_dump_callback(value, append_text, bytes, JSON_COMPACT);
    json_decref(value);
}

void request_answer_json(struct request *request, json_t *value)
{
    struct bytes text = {0};
    append_json(&text, value);
    request_answer_bytes(request, "application/json", &text);
}

static void release_pieces(void *context)
{
    struct bytes *pieces = context;
    bytes_release(&pieces[0]);
    bytes_release(&pieces[1]);
    free(pieces);
}

void request_answer_binary(struct request *request, json_t *about, struct bytes *data)
{
    struct bytes *pieces = memory_allocate(2 * sizeof(*pieces));
    bytes_extend(&pieces[0], sizeof(uint32_t));
    append_json(&pieces[0], about);
    bytes_append(&pieces[0], "       ", -pieces[0].size % 8);
    uint32_t length = htole32((uint32_t)(pieces[0].size - sizeof(length)));
    memcpy(pieces[0].data, &length, sizeof(length));
    pieces[1] = *data;
    *data = (struct bytes){0};
    struct MHD_IoVec vectors[] = {{pieces[0].data, pieces[0].size},
                                  {pieces[1].data, pieces[1].size}};
    request_answer(request, "application/octet-stream",
                   MHD_create_response_from_iovec(vectors, 2, release_pieces, pieces));
}

static unsigned status_of(enum error_code code)
{
    switch (code) {
    case ERROR_USAGE:
        return MHD_HTTP_BAD_REQUEST;
    case ERROR_REPLAY_FAILED:
    case ERROR_REPLAY_CRASHED:
    case ERROR_REPLAY_HUNG:
    case ERROR_NO_SPACE:
    case ERROR_IO:
        return MHD_HTTP_INTERNAL_SERVER_ERROR;
    default:
        return MHD_HTTP_UNPROCESSABLE_CONTENT;
    }
}

void request_refuse(struct request *request, unsigned status, const struct error *error)
{
    request_answer_json(request, JSON_OBJECT_OF({"error", json_from_error(error)}));
    // A browser logs any other status as a fault, even of a question that merely has no answer.
    bool is_quiet = error->code != ERROR_USAGE && request_header(request, "Drawscope-Quiet");
    request->status = status ?: is_quiet ? MHD_HTTP_OK : status_of(error->code);
    if (request->response)
        MHD_add_response_header(request->response, "Drawscope-Error", error_code_name(error->code));
}

void request_name_download(struct request *request, const char *name)
{
    struct bytes header = {0};
    bytes_print(&header, "attachment; filename*=UTF-8''");
    for (const unsigned char *at = (const unsigned char *)name; *at; at++)
        bytes_print(&header, *at < 0x80 && (isalnum(*at) || strchr("._-", *at)) ? "%c" : "%%%02X",
                    *at);
    if (request->response)
        MHD_add_response_header(request->response, "Content-Disposition",
                                (const char *)header.data);
    bytes_release(&header);
}
