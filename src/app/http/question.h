// A query with its options, as a request gives them, and then its result.
#pragma once

#include "app/http/request.h"
#include "app/query.h"
#include "base/arena.h"

struct question {
    const struct query *query;
    struct options options;
    json_t *files;     // the texts of edited shaders, by name
    uint64_t baseline; // the number of the capture to compare with, or 0
    struct bytes key;  // equal for two questions that have the same result
    struct arena arena;
    void *result;    // once it has run
    bool may_borrow; // the result may point into what its document keeps
};

// The form in which a request wants a result.
struct question_form {
    bool is_paged, is_binary;
    bool is_fresh; // no earlier result will do
    struct query_page page;
    uint32_t fit; // the most pixels either way, or 0
    const struct query_file *file;
    const char *file_name; // the request's
};

// NULL on failure.
struct question *question_create(const struct query *query, const struct request *request,
                                 struct question_form *form, struct error *error);
void question_destroy(struct question *question);
bool question_equals(const struct question *first, const struct question *second);

// Whether a request may give this option.
bool question_takes(const struct query *query, enum option_id id);
