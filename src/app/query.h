// The one table of questions that can be asked. A front, such as the command line, gathers the
// options, runs the query for a typed result, and has the query render that in the form it needs.
// No query reads or writes a path.
#pragma once

#include "analysis/profile.h"
#include "app/document.h"
#include "app/json.h"
#include "app/terminal.h"

// What a user is told of a command.
struct usage {
    const char *name;
    const char *operands;          // for the usage line
    const char *summary;           // one line
    const char *details;           // lines of up to 80 columns
    const char *examples;          // one a line
    const enum option_id *options; // those it takes, besides --json and --help
    bool filters_by_event;         // with no --event, it covers them all
};

enum {
    QUERY_FILE_LIMIT = 3
};

// A file that an option may ask for.
struct query_file {
    enum option_id option;
    bool (*encode)(void *result, struct bytes *file, struct error *error);
};

struct query_list {
    const char *key;
    size_t (*count)(const void *result);
    json_t *(*item)(void *result, size_t index);
};

// A stretch of each of a result's lists.
struct query_page {
    uint64_t from, count;
};

// The part of it that a list of this length has.
static inline struct query_page query_page_within(struct query_page page, uint64_t length)
{
    uint64_t from = MINIMUM(page.from, length);
    return (struct query_page){from, MINIMUM(page.count, length - from)};
}

struct query {
    struct usage usage;
    enum {
        CAPTURE_NEEDED,
        CAPTURE_OPTIONAL,
        CAPTURE_PAIR, // the second is the document's baseline
        CAPTURE_NONE,
    } capture;

    // How a front that answers several questions at once should run it.
    enum {
        PACE_QUICK,
        PACE_LENGTHY,   // beside the quick ones
        PACE_MEASURING, // likewise, but taking turns with all others, at its reports of progress
    } pace;

    // Optional. Refuses options that do not go together, before any work is done.
    bool (*check)(const struct options *options, struct error *error);

    // The result starts zeroed, may point into the document and the options, and is released
    // whether or not `run` worked.
    size_t result_size;
    bool (*run)(struct document *document, const struct options *options, void *result,
                struct error *error);
    void (*release)(void *result); // optional

    // Optional. For a user at a terminal, it takes the place of all that runs and renders.
    bool (*converse)(struct document *document, const struct options *options, struct error *error);

    // Optional. False if a comparison or a check said no.
    bool (*passed)(const void *result);
    void (*print)(void *result, const struct terminal *terminal);
    // The JSON object, less its long list. Optional if the list is all there is.
    json_t *(*json)(void *result);
    // Optional. A list that may be too long to build whole, and so is made an item at a time.
    struct query_list list;
    struct query_list more_lists[3]; // optional: others that follow it
    struct query_file files[QUERY_FILE_LIMIT];
    // Optional, and at most one of them: the form that a page takes (docs/http.md). The first gives
    // packed pixels to go with `json`. The second appends any data, and returns the object that
    // describes it.
    const struct image *(*picture)(void *result);
    json_t *(*binary)(void *result, struct query_page page, struct bytes *data);
};

// Ends with NULL.
extern const struct query *const query_table[];

// NULL if there is none.
const struct query *query_find(const char *name);
// Those that take --timeout do, unless they are asked for what is stored.
bool query_will_replay(const struct query *query, const struct options *options);
// Streams the whole JSON document, and stops early if the stream fails.
void query_print_json(const struct query *query, void *result, FILE *out);

// Shared by the queries' renderers.
json_t *query_device_json(const struct replay_device *device);
json_t *query_event_json(const struct capture *capture, const struct markers *markers,
                         uint64_t event);
// Every query that replays takes these.
#define QUERY_REPLAYS OPTION_EDIT, OPTION_TIMEOUT

enum style query_action_style(enum action action);
// An id, or null for none.
json_t *query_resource_json(uint64_t id);
// The lines that end a profile: its warnings, and how it was measured.
void query_print_method(const struct profile *profile, const struct replay_device *device,
                        const struct terminal *terminal);
