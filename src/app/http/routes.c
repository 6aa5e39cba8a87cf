#include "app/http/routes.h"

#include <string.h>

#include "app/http/page.h"

enum {
    NAME_LIMIT = 255
};

// What follows the prefix, or NULL.
static const char *after(const char *path, const char *prefix)
{
    return strncmp(path, prefix, strlen(prefix)) ? NULL : path + strlen(prefix);
}

static bool refuse_address(struct request *request)
{
    struct error error;
    error_set(&error, ERROR_USAGE,
              "There is no %.20s of \"%.200s\". GET api/queries lists the queries.",
              request->method, request->path);
    request_refuse(request, MHD_HTTP_NOT_FOUND, &error);
    return true;
}

static bool answer_json(struct request *request, const char *key, json_t *value)
{
    request_answer_json(request, JSON_OBJECT_OF({key, value}));
    return true;
}

static json_t *queries_json(void)
{
    json_t *list = json_array();
    for (const struct query *const *query = query_table; *query; query++) {
        const struct usage *usage = &(*query)->usage;
        json_t *options = json_array();
        for (int id = 0; id < OPTION_COUNT; id++)
            if (question_takes(*query, id))
                json_array_append_new(options, json_string(option_rows[id].name));
        json_array_append_new(
            list, JSON_OBJECT_OF({"name", json_string(usage->name)},
                                 {"summary", json_string(usage->summary)}, {"options", options},
                                 {"binary", json_boolean((*query)->picture || (*query)->binary)}));
    }
    return list;
}

static bool answer_query(struct routes *routes, struct shelved *shelved, const char *name,
                         struct request *request, struct error *error)
{
    const struct query *query = query_find(name);
    bool fits = query && (query->capture == CAPTURE_OPTIONAL ||
                          (query->capture == CAPTURE_NONE) == !shelved);
    return fits && !request_is(request, "DELETE")
               ? jobs_run(routes->jobs, shelved, query, request, error)
               : refuse_address(request);
}

static bool answer_file(const struct shelved *shelved, struct request *request, struct error *error)
{
    int descriptor = shelf_duplicate(shelved, error);
    if (descriptor < 0)
        return false;
    request_answer(request, "application/octet-stream",
                   MHD_create_response_from_fd64((uint64_t)shelved->first.st_size, descriptor));
    request_name_download(request, basename(shelved->name));
    return true;
}

static bool answer_capture(struct routes *routes, const char *path, struct request *request,
                           struct error *error)
{
    const char *rest = path + strspn(path, "0123456789");
    if (rest == path || (*rest && *rest != '/'))
        return refuse_address(request);
    struct shelved *shelved = shelf_take(&routes->shelf, strtoull(path, NULL, 10), error);
    if (!shelved)
        return false;
    bool worked;
    if (!*rest && request_is(request, "DELETE")) {
        shelf_remove(&routes->shelf, shelved->number);
        worked = answer_json(request, "captures", shelf_json(&routes->shelf));
    } else if (!*rest) {
        worked = request_is(request, "GET") ? answer_file(shelved, request, error)
                                            : refuse_address(request);
    } else {
        worked = answer_query(routes, shelved, rest + 1, request, error);
    }
    shelf_give_back(&routes->shelf, shelved);
    return worked;
}

bool routes_take_upload(const struct request *request)
{
    return request_is(request, "POST") && !strcmp(request->path, "api/captures");
}

static bool answer_upload(struct routes *routes, struct request *request, struct error *error)
{
    const char *name = request_word(request, "name") ?: "upload.dscap";
    if (!*name || strlen(name) > NAME_LIMIT)
        return FAIL(error, ERROR_USAGE, "A capture's name has from 1 to %d bytes.", NAME_LIMIT);
    uint64_t number = shelf_add_checked(&routes->shelf, request->upload, name, "upload", error);
    request->upload = -1;
    return number && answer_json(request, "number", json_from_unsigned(number));
}

static bool only_reads(const char *command)
{
    static const char *const commands[] = {"status", "frames", "csv", "preview"};
    ARRAY_EACH(name, commands)
        if (!strcmp(*name, command))
            return true;
    return false;
}

static bool answer_live(struct routes *routes, const char *command, struct request *request,
                        struct error *error)
{
    if (!routes->session)
        return FAIL(error, ERROR_USAGE, "No program is running. Start one with `drawscope run`.");
    if (!request_is(request, "POST") && !(request_is(request, "GET") && only_reads(command)))
        return refuse_address(request);
    json_t *words = json_object();
    VECTOR_EACH(word, &request->words)
        json_set_named(words, word->name, json_from_text(word->value));
    struct bytes body = {0};
    json_t *answer = session_ask(routes->session, command, words, &body, error);
    json_decref(words);
    if (answer && !strcmp(command, "csv")) {
        json_decref(answer);
        request_answer_bytes(request, "text/csv; charset=utf-8", &body);
        request_name_download(request, "frames.csv");
    } else if (answer && !strcmp(command, "preview")) {
        request_answer_binary(request, answer, &body);
    } else if (answer) {
        request_answer_json(request, answer);
    }
    bytes_release(&body);
    return answer;
}

static bool answer_api(struct routes *routes, const char *path, struct request *request,
                       struct error *error)
{
    const char *rest;
    if (routes_take_upload(request))
        return answer_upload(routes, request, error);
    if ((rest = after(path, "captures/")))
        return answer_capture(routes, rest, request, error);
    if ((rest = after(path, "live/")))
        return answer_live(routes, rest, request, error);
    if (!request_is(request, "GET"))
        return refuse_address(request);
    if (!strcmp(path, "jobs"))
        return answer_json(request, "jobs", jobs_json(routes->jobs));
    if (!strcmp(path, "queries"))
        return answer_json(request, "queries", queries_json());
    if (strcmp(path, "captures"))
        return answer_query(routes, NULL, path, request, error);
    request_answer_json(request, JSON_OBJECT_OF({"live", json_boolean(routes->session)},
                                                {"captures", shelf_json(&routes->shelf)}));
    return true;
}

void routes_answer(struct routes *routes, struct request *request)
{
    struct error error;
    const char *path = after(request->path, "api/");
    if (!path && !(request_is(request, "GET") && page_answer(request)))
        refuse_address(request);
    if (path && !(request_read_words(request, &error) && answer_api(routes, path, request, &error)))
        request_refuse(request, 0, &error);
}
