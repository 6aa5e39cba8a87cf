#include "app/options.h"

#include <stdlib.h>
#include <string.h>

#define FIELD(name) .offset = offsetof(struct options, name)
#define CHOICES(...) .choices = ((const char *const[]){__VA_ARGS__, NULL})

const struct option_row option_rows[OPTION_COUNT] = {
    [OPTION_FRAME] = {"frame", 0, "N", "the frame to capture, from 1 (default 1)", TAKES_NUMBER,
                      FIELD(frame), 1, 1e15},
    [OPTION_FRAMES] = {"frames", 0, "K", "how many frames in a row (default 1)", TAKES_NUMBER,
                       FIELD(frames), 1, 1e15},
    [OPTION_AFTER] = {"after", 0, "SECONDS", "begin with the first frame after this delay",
                      TAKES_SECONDS, FIELD(after), 0, 1e6},
    [OPTION_FRAME_END] = {"frame-end", 0, "WHERE", "what ends a frame", TAKES_TEXT,
                          FIELD(frame_end), CHOICES("present", "wait", "request")},
    [OPTION_KEEP_RUNNING] = {"keep-running",
                             .help = "let the program run on, and return its exit status"},
    [OPTION_API] = {"api", 0, "API", "only this API", TAKES_TEXT, FIELD(api),
                    CHOICES("opengl", "gles", "vulkan", "d3d11", "d3d10")},
    [OPTION_ALL_BUFFERS] = {"all-buffers", .help = "keep every byte of every buffer, used or not"},
    [OPTION_HUD] = {"hud", .help = "show the frame time and --counters in the program's window"},
    [OPTION_CAPTURE_KEY] = {"capture-key", 0, "KEY",
                            "the key that captures: F1 to F12, Print or none (default F12)",
                            TAKES_TEXT, FIELD(capture_key)},
    [OPTION_SPIKE] = {"spike", 0, "MS", "capture the frame after one that takes longer than this",
                      TAKES_MILLISECONDS, FIELD(spike), 0, 1e6},
    [OPTION_MODE] = {"mode", 0, "MODE", "how to pause (default clock)", TAKES_TEXT, FIELD(mode),
                     CHOICES("clock", "replay")},
    [OPTION_PORT] = {"port", 0, "N", "the port to serve on (default: any free one)", TAKES_NUMBER,
                     FIELD(port), 0, 65535},
    [OPTION_NO_BROWSER] = {"no-browser", .help = "only print the page's address"},
    [OPTION_GREP] = {"grep", 0, "TEXT", "only calls that have this text, in name or arguments",
                     TAKES_TEXT, FIELD(grep)},
    [OPTION_EVENT] = {"event", 0, "E", "just after this event (default: the last present)",
                      TAKES_NUMBER, FIELD(event), 0, 1e15},
    [OPTION_RESOURCE] = {"resource", 0, "R", "a resource's id or label", TAKES_TEXT,
                         FIELD(resource)},
    [OPTION_STORED] = {"stored", .help = "what the program itself presented, with no replay"},
    [OPTION_REPEATS] = {"repeats", 0, "N", "how many replays to time (default: about 2 s of them)",
                        TAKES_NUMBER, FIELD(repeats), 1, 10000},
    [OPTION_COUNTERS] = {"counters", 0, "A,B", "these counters, by name", TAKES_TEXT,
                         FIELD(counters)},
    [OPTION_ALL] = {"all", .help = "leave out no counter, thread or fragment"},
    [OPTION_SET] = {"set", 0, "FILE", "the counters that this file lists", TAKES_PATH, FIELD(set)},
    [OPTION_SAVE_SET] = {"save-set", 0, "OUT", "also write the list of counters, for --set",
                         TAKES_PATH, FIELD(save_set)},
    [OPTION_BY] = {"by", 0, "WHAT", "what each line is for", TAKES_TEXT, FIELD(by),
                   CHOICES("event", "marker", "shader", "target", "texture")},
    [OPTION_SORT] = {"sort", 0, "COUNTER", "put the largest of this first", TAKES_TEXT,
                     FIELD(sort)},
    [OPTION_TOP] = {"top", 0, "N", "how many to show in text", TAKES_NUMBER, FIELD(top), 1, 1e15},
    [OPTION_CSV] = {"csv", 0, "OUT", "also write every line to this file", TAKES_PATH, FIELD(csv)},
    [OPTION_PERFETTO] = {"perfetto", 0, "OUT",
                         "also write a timeline of calls and GPU work, for Perfetto", TAKES_PATH,
                         FIELD(perfetto)},
    [OPTION_BASELINE] = {"baseline", 0, "OTHER", "compare with this capture", TAKES_PATH,
                         FIELD(baseline)},
    [OPTION_FAIL_ABOVE] = {"fail-above", 0, "PERCENT",
                           "exit with 1 if a total has grown by more than this", TAKES_PERCENT,
                           FIELD(fail_above), 0, 1e6},
    [OPTION_CALLSTACKS] = {"callstacks", .help = "keep the call stack of each action"},
    [OPTION_CHANGED] = {"changed", .help = "only what has changed since the last action"},
    [OPTION_MIP] = {"mip", 0, "N", "this level, from 0", TAKES_NUMBER, FIELD(mip), 0, 1e9},
    [OPTION_LAYER] = {"layer", 0, "N", "this layer or slice, from 0", TAKES_NUMBER, FIELD(layer), 0,
                      1e9},
    [OPTION_FACE] = {"face", 0, "FACE", "this face of a cube", TAKES_TEXT, FIELD(face),
                     CHOICES("+x", "-x", "+y", "-y", "+z", "-z")},
    [OPTION_SAMPLE] = {"sample", 0, "N", "this sample, from 0 (default: resolved)", TAKES_NUMBER,
                       FIELD(sample), 0, 1e9},
    [OPTION_ASPECT] = {"aspect", 0, "WHAT", "this part of the format", TAKES_TEXT, FIELD(aspect),
                       CHOICES("color", "depth", "stencil", "plane0", "plane1", "plane2")},
    [OPTION_PIXEL] = {"pixel", 0, "X,Y", "a pixel, from the top left", TAKES_PIXEL, FIELD(pixel)},
    [OPTION_RANGE] = {"range", 0, "MIN,MAX", "the values for black and white, or auto", TAKES_TEXT,
                      FIELD(range)},
    [OPTION_BINS] = {"bins", 0, "N", "how many bins the histogram has", TAKES_NUMBER, FIELD(bins),
                     1, 65536},
    [OPTION_OVERLAY] = {"overlay", 0, "NAME", "draw this over the image", TAKES_TEXT,
                        FIELD(overlay),
                        CHOICES("highlight", "wireframe", "depth", "stencil", "backfaces",
                                "overdraw", "nan")},
    [OPTION_STAGE] = {"stage", 0, "STAGE", "only this stage", TAKES_TEXT, FIELD(stage),
                      CHOICES("vertex", "tess_control", "tess_evaluation", "geometry", "fragment",
                              "compute")},
    [OPTION_PART] = {"part", 0, "N", "a part of a display list, from 1", TAKES_NUMBER, FIELD(part),
                     1, 1e9},
    [OPTION_INSTANCE] = {"instance", 0, "N", "only this instance, from 0", TAKES_NUMBER,
                         FIELD(instance), 0, 1e15},
    [OPTION_VERTEX] = {"vertex", 0, "N", "a vertex, as `mesh` counts them; or an invocation",
                       TAKES_NUMBER, FIELD(vertex), 0, 1e15},
    [OPTION_PRIMITIVE] = {"primitive", 0, "N", "this primitive or patch, from 0", TAKES_NUMBER,
                          FIELD(primitive), 0, 1e15},
    [OPTION_GROUP] = {"group", 0, "X,Y,Z", "a workgroup", TAKES_POINT, FIELD(group)},
    [OPTION_THREAD] = {"thread", 0, "X,Y,Z", "a thread of that workgroup", TAKES_POINT,
                       FIELD(thread)},
    [OPTION_BREAK] = {"break", 'b', "LINE", "stop at a line or a function; add `if CONDITION`",
                      TAKES_LIST, FIELD(breaks)},
    [OPTION_WATCH] = {"watch", 'w', "EXPRESSION", "show this expression at each stop", TAKES_LIST,
                      FIELD(watches)},
    [OPTION_STEP_LIMIT] = {"step-limit", 0, "N", "stop a group after so many instructions",
                           TAKES_NUMBER, FIELD(step_limit), 1, 1e15},
    [OPTION_LISTING] = {"listing", .help = "go by the SPIR-V, even if there is source"},
    [OPTION_BYTECODE] = {"bytecode", .help = "run Direct3D's bytecode, even if its HLSL is known"},
    [OPTION_HLSL] = {"hlsl", 0, "FILE[:ENTRY]", "run this HLSL in the place of Direct3D's bytecode",
                     TAKES_PATH, FIELD(hlsl)},
    [OPTION_POSITION] = {"position", 0, "N", "start from where an earlier step ended", TAKES_NUMBER,
                         FIELD(position), 0, 1e15},
    [OPTION_MOTION] = {"motion", 0, "MOTION", "how to move", TAKES_TEXT, FIELD(motion),
                       CHOICES("in", "over", "out", "continue", "back", "back_over", "back_out",
                               "reverse")},
    [OPTION_FOCUS] = {"focus", 0, "T,F", "another thread of the group, and a frame of its stack",
                      TAKES_POINT, FIELD(focus)},
    [OPTION_BUDGET] = {"budget", 0, "SECONDS", "how long to look for (default 30)", TAKES_SECONDS,
                       FIELD(budget), 0.1, 1e6},
    [OPTION_SEED] = {"seed", 0, "N", "chooses the sample of threads", TAKES_NUMBER, FIELD(seed), 0,
                     1e15},
    [OPTION_EDIT] = {"edit", 0, "EDIT",
                     "replay with a change; such as skip@12 or state@12:cull=none", TAKES_EDIT,
                     FIELD(edits)},
    [OPTION_OUTPUT] = {"output", 'o', "OUT", "the file to write", TAKES_PATH, FIELD(output)},
    [OPTION_TIMEOUT] = {"timeout", 0, "SECONDS",
                        "give up on a replay that is stuck for this long (default 60)",
                        TAKES_SECONDS, FIELD(timeout), 0.1, 1e6},
    [OPTION_JSON] = {"json", .help = "print one JSON document"},
    [OPTION_HELP] = {"help", 'h', .help = "show this help"},
};

bool options_include(const enum option_id *set, enum option_id id)
{
    for (; set && *set != OPTION_COUNT; set++)
        if (*set == id)
            return true;
    return false;
}

const char *options_first_given(const struct options *options, const enum option_id *set)
{
    for (; set && *set != OPTION_COUNT; set++)
        if (options->given[*set])
            return option_rows[*set].name;
    return NULL;
}

void options_print_choices(enum option_id id, struct bytes *out)
{
    const char *const *choices = option_rows[id].choices;
    for (size_t i = 0; choices[i]; i++)
        bytes_print(out, "%s%s", !i ? "" : choices[i + 1] ? ", " : " or ", choices[i]);
}

bool options_refuse_choice(enum option_id id, const char *text, struct error *error)
{
    struct bytes choices = {0};
    options_print_choices(id, &choices);
    error_set(error, ERROR_USAGE, "--%s takes %s, not \"%s\".", option_rows[id].name,
              (const char *)choices.data, text);
    bytes_release(&choices);
    return false;
}

bool options_check_choice(const struct options *options, enum option_id id, struct error *error)
{
    const char *text = options_text(options, id);
    for (const char *const *choice = option_rows[id].choices; *choice; choice++)
        if (!text || !strcmp(text, *choice))
            return true;
    return options_refuse_choice(id, text, error);
}

// strtod alone would also take signs, spaces, hexadecimal and "nan".
static bool parse(const struct option_row *row, const char *text, double *number)
{
    char *end;
    *number = strtod(text, &end);
    size_t digits = strspn(text, row->takes == TAKES_NUMBER ? "0123456789" : "0123456789.");
    const char *rest = text + digits;
    return digits && end == rest &&
           (!*rest || (row->takes == TAKES_PERCENT && !strcmp(rest, "%"))) &&
           *number >= row->least && *number <= row->most;
}

// Returns how many whole numbers the text has, with commas between them, or 0 if it has another
// form or more than `most`.
static size_t parse_numbers(const char *text, uint32_t *numbers, size_t most)
{
    memset(numbers, 0, most * sizeof(*numbers));
    for (size_t i = 0; i < most; i++) {
        text += strspn(text, " ");
        size_t digits = strspn(text, "0123456789");
        if (!digits || digits > 9 || (text[digits] && text[digits] != ','))
            return 0;
        numbers[i] = (uint32_t)strtoul(text, NULL, 10);
        if (!text[digits])
            return i + 1;
        text += digits + 1;
    }
    return 0;
}

static bool add_to_list(const struct option_row *row, struct option_list *list, const char *text,
                        struct error *error)
{
    if (list->count == OPTION_LIST_LIMIT)
        return FAIL(error, ERROR_USAGE, "--%s may be given at most %d times.", row->name,
                    OPTION_LIST_LIMIT);
    list->items[list->count++] = text;
    return true;
}

bool options_set(struct options *options, enum option_id id, const char *text, struct error *error)
{
    const struct option_row *row = &option_rows[id];
    void *field = (char *)options + row->offset;
    options->given[id] = true;
    if (row->takes == TAKES_PIXEL)
        return parse_numbers(text, field, 2) == 2 ||
               FAIL(error, ERROR_USAGE,
                    "--%s takes two whole numbers from 0, such as 12,34, not \"%s\".", row->name,
                    text);
    if (row->takes == TAKES_POINT)
        return parse_numbers(text, field, 3) ||
               FAIL(error, ERROR_USAGE, "--%s takes whole numbers from 0, as %s, not \"%s\".",
                    row->name, row->value, text);
    if (row->takes == TAKES_LIST)
        return add_to_list(row, field, text, error);
    if (row->takes == TAKES_EDIT && options->edit_count == EDIT_LIMIT)
        return FAIL(error, ERROR_USAGE, "There may be at most %d edits.", EDIT_LIMIT);
    if (row->takes == TAKES_EDIT) {
        options->edits[options->edit_count++] = text;
        return true;
    }
    if (row->takes == TAKES_TEXT || row->takes == TAKES_PATH) {
        *(const char **)field = text;
        return true;
    }
    if (row->takes == TAKES_NOTHING)
        return true;

    double number;
    if (!parse(row, text, &number))
        return FAIL(error, ERROR_USAGE, "--%s takes %s from %g to %.0f, not \"%s\".", row->name,
                    row->takes == TAKES_NUMBER         ? "a whole number"
                    : row->takes == TAKES_PERCENT      ? "a percentage"
                    : row->takes == TAKES_MILLISECONDS ? "a number of milliseconds"
                                                       : "a number of seconds",
                    row->least, row->most, text);
    if (row->takes == TAKES_NUMBER)
        *(uint64_t *)field = (uint64_t)number;
    else
        *(double *)field = number;
    return true;
}

const char *options_text(const struct options *options, enum option_id id)
{
    return *(const char *const *)((const char *)options + option_rows[id].offset);
}
