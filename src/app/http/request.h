// One HTTP request, once it has passed the guard, and the answer to it.
#pragma once

#include <microhttpd.h>

#include "app/json.h"
#include "base/vector.h"

struct request_word {
    const char *name, *value; // the value is "" if there is none
};

struct request {
    struct MHD_Connection *connection;
    const char *method;
    const char *path; // what follows the token and its slash
    VECTOR(struct request_word) words;
    struct bytes body;
    int upload; // a file that has the body in place of `body`, or -1

    unsigned status;
    struct MHD_Response *response;
};

// Reads the words after the address's question mark. Fails if one holds a NUL.
bool request_read_words(struct request *request, struct error *error);
// The last value that it was given, or NULL.
const char *request_word(const struct request *request, const char *name);
const char *request_header(const struct request *request, const char *name);
int request_socket(const struct request *request);
bool request_is(const struct request *request, const char *method);

// Each of these sets the answer, and takes what it is given.
void request_answer(struct request *request, const char *type, struct MHD_Response *response);
void request_answer_bytes(struct request *request, const char *type, struct bytes *bytes);
void request_answer_json(struct request *request, json_t *value);
// The JSON's length in 4 bytes, the JSON, spaces up to a multiple of 8 bytes, and the data.
void request_answer_binary(struct request *request, json_t *about, struct bytes *data);
// With status 0, the one that suits the error's code.
void request_refuse(struct request *request, unsigned status, const struct error *error);
// Has the browser save the answer as a file of this name, which may be any text.
void request_name_download(struct request *request, const char *name);
