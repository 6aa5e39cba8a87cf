// Which invocation of which shader the options ask for.
#pragma once

#include "analysis/shading/shading.h"
#include "app/query.h"

// Those that say which form of a shader runs.
#define FORM_OPTIONS OPTION_LISTING, OPTION_BYTECODE, OPTION_HLSL

#define SELECTION_OPTIONS                                                                 \
    OPTION_EVENT, OPTION_STAGE, OPTION_PIXEL, OPTION_SAMPLE, OPTION_LAYER, OPTION_VERTEX, \
        OPTION_INSTANCE, OPTION_PRIMITIVE, OPTION_GROUP, OPTION_THREAD, FORM_OPTIONS,     \
        OPTION_STEP_LIMIT, QUERY_REPLAYS

struct selection {
    uint64_t event;
    enum edit_stage stage;
    struct shading_subject subject;
};

// These fail with ERROR_USAGE, before any work is done.
bool selection_check_event(const struct options *options, struct error *error);
bool selection_read_stage(const char *name, enum edit_stage *stage, struct error *error);
bool selection_check(const struct options *options, struct error *error);

bool selection_read(const struct document *document, const struct options *options,
                    struct selection *selection, struct error *error);
bool selection_equals(const struct selection *first, const struct selection *second);
// The options that choose a subject, by their names.
json_t *selection_json(enum edit_stage stage, const struct shading_subject *subject);
// The same as words of a command line.
void selection_print(enum edit_stage stage, const struct shading_subject *subject,
                     struct bytes *out);
