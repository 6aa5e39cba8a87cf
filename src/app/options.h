// Every option of every command, described once, whichever front it arrives through.
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "base/bytes.h"
#include "base/error.h"
#include "replay/edit.h"

enum option_id {
    OPTION_FRAME,
    OPTION_FRAMES,
    OPTION_AFTER,
    OPTION_FRAME_END,
    OPTION_KEEP_RUNNING,
    OPTION_API,
    OPTION_ALL_BUFFERS,
    OPTION_CALLSTACKS,
    OPTION_HUD,
    OPTION_CAPTURE_KEY,
    OPTION_SPIKE,
    OPTION_MODE,
    OPTION_PORT,
    OPTION_NO_BROWSER,
    OPTION_GREP,
    OPTION_EVENT,
    OPTION_RESOURCE,
    OPTION_MIP,
    OPTION_LAYER,
    OPTION_FACE,
    OPTION_SAMPLE,
    OPTION_ASPECT,
    OPTION_PIXEL,
    OPTION_RANGE,
    OPTION_BINS,
    OPTION_OVERLAY,
    OPTION_STORED,
    OPTION_STAGE,
    OPTION_CHANGED,
    OPTION_PART,
    OPTION_INSTANCE,
    OPTION_VERTEX,
    OPTION_PRIMITIVE,
    OPTION_GROUP,
    OPTION_THREAD,
    OPTION_BREAK,
    OPTION_WATCH,
    OPTION_STEP_LIMIT,
    OPTION_LISTING,
    OPTION_BYTECODE,
    OPTION_HLSL,
    OPTION_POSITION,
    OPTION_MOTION,
    OPTION_FOCUS,
    OPTION_BUDGET,
    OPTION_SEED,
    OPTION_COUNTERS,
    OPTION_ALL,
    OPTION_SET,
    OPTION_SAVE_SET,
    OPTION_BY,
    OPTION_SORT,
    OPTION_TOP,
    OPTION_REPEATS,
    OPTION_CSV,
    OPTION_PERFETTO,
    OPTION_BASELINE,
    OPTION_FAIL_ABOVE,
    OPTION_EDIT,
    OPTION_OUTPUT,
    OPTION_TIMEOUT,
    OPTION_JSON,
    OPTION_HELP,
    OPTION_COUNT,
};

// A set of options is an array that ends with OPTION_COUNT, or NULL for none.
#define OPTIONS(...) ((const enum option_id[]){__VA_ARGS__, OPTION_COUNT})

enum {
    OPTION_LIST_LIMIT = 256
};

// The values of an option that may be given many times.
struct option_list {
    const char *items[OPTION_LIST_LIMIT];
    size_t count;
};

// An option that was not given is zero or NULL.
struct options {
    bool given[OPTION_COUNT];
    uint64_t frame, frames, event, repeats, top;
    uint64_t mip, layer, sample, bins, instance, part;
    uint64_t port;
    uint64_t vertex, primitive, step_limit, position, seed;
    uint32_t pixel[2], group[3], thread[3], focus[3];
    struct option_list breaks, watches;
    const char *motion;
    const char *face, *aspect, *range, *overlay, *stage;
    double after, timeout, fail_above, spike, budget;
    const char *capture_key, *mode;
    const char *api, *frame_end, *grep, *resource;
    const char *counters, *by, *sort;
    // Paths, which only a front may use. It gives a query the set's text and the baseline's
    // document.
    const char *output, *csv, *perfetto, *save_set, *set, *baseline;
    const char *set_text;
    // FILE or FILE:ENTRY. A front gives a query that file's text and its includes', by name.
    const char *hlsl;
    struct json_t *hlsl_texts;
    const char *edits[EDIT_LIMIT];
    size_t edit_count;
};

struct option_row {
    const char *name;
    char letter;
    const char *value; // what the help calls its value; NULL if it takes none
    const char *help;
    enum {
        TAKES_NOTHING,
        TAKES_TEXT,
        TAKES_PATH,
        TAKES_NUMBER,
        TAKES_SECONDS,
        TAKES_MILLISECONDS,
        TAKES_PERCENT,
        TAKES_PIXEL,
        TAKES_POINT, // up to three whole numbers; those left out are 0
        TAKES_LIST,
        TAKES_EDIT, // it may be given many times
    } takes;
    size_t offset;      // of its field in `struct options`
    double least, most; // for numbers of any kind
    // The words that it takes, if they are few, and then NULL. The help lists them, and a shell
    // completes them.
    const char *const *choices;
};

extern const struct option_row option_rows[OPTION_COUNT];

bool options_include(const enum option_id *set, enum option_id id);
// The name of the first option of the set that was given, or NULL.
const char *options_first_given(const struct options *options, const enum option_id *set);
// An option's choices, as "a, b or c".
void options_print_choices(enum option_id id, struct bytes *out);
// Fails with ERROR_USAGE, for text that is none of them.
bool options_refuse_choice(enum option_id id, const char *text, struct error *error);
// Refuses the option's value, if it was given and is none of them.
bool options_check_choice(const struct options *options, enum option_id id, struct error *error);

// The text must outlive the options. Fails with ERROR_USAGE.
bool options_set(struct options *options, enum option_id id, const char *text, struct error *error);
// The value of an option that takes text or a path.
const char *options_text(const struct options *options, enum option_id id);
