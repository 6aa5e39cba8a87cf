// An editor's side of the Debug Adapter Protocol: lines of JSON, which are framed here, or else the
// raw stream. Whatever is launched is watched.comp, and no path is opened.
#include <string.h>

#include "analysis/shading/shading.h"
#include "app/cli/command.h"
#include "app/text_file.h"
#include "forge.h"
#include "stand.h"
#include "target.h"

extern const struct command dap_command;

MOCK(document_open)
struct document *__wrap_document_open(const char *name, const struct options *options,
                                      bool will_replay, const atomic_bool *cancel,
                                      struct error *error)
{
    static input_list files;
    (void)will_replay;
    REQUIRE(files.count ||
            target_add_files(&files, FUZZ_FOLDER "/../blackbox/captures", "version-3-d3d11.dscap"));
    return document_adopt(forge_file(files.items->data, *name ? files.items->size : 0), name,
                          options, false, cancel, error);
}

MOCK(text_file_read)
bool __wrap_text_file_read(const char *path, const char *what, size_t limit, struct bytes *contents,
                           struct error *error)
{
    (void)limit;
    if (!strstr(path, ".hlsl"))
        return FAIL(error, ERROR_IO, "Cannot read the %s.", what);
    bytes_print(contents, "#include \"b.hlsl\"\n# include <c\\d.h>\nvoid main() {}\n");
    return true;
}

static struct stand *stand_of(const struct shading_run *run)
{
    return (struct stand *)run;
}

MOCK(shading_open)
struct shading_run *__wrap_shading_open(struct shading *shading, uint64_t event,
                                        enum edit_stage stage,
                                        const struct shading_settings *settings,
                                        struct error *error)
{
    (void)shading, (void)event, (void)settings;
    if (stage != EDIT_STAGE_VERTEX)
        return (struct shading_run *)stand_create_watched();
    error_set(error, ERROR_NO_SHADER, "There is no such stage.");
    return NULL;
}

MOCK(shading_close)
void __wrap_shading_close(struct shading_run *run)
{
    if (run)
        stand_destroy(stand_of(run));
}

MOCK(shading_module)
const struct module *__wrap_shading_module(const struct shading_run *run)
{
    return stand_of(run)->module;
}

MOCK(shading_machine)
struct machine *__wrap_shading_machine(const struct shading_run *run)
{
    return stand_of(run)->machine;
}

MOCK(shading_provenance)
const struct shading_provenance *__wrap_shading_provenance(const struct shading_run *run)
{
    static const struct shading_provenance provenance = {.setback = "It is a mock."};
    (void)run;
    return &provenance;
}

MOCK(shading_choose)
bool __wrap_shading_choose(struct shading_run *run, const struct shading_subject *subject,
                           uint32_t *thread, struct error *error)
{
    *thread = subject->thread[0];
    return *thread < machine_thread_count(stand_of(run)->machine) ||
           FAIL(error, ERROR_OUT_OF_RANGE, "There is no such thread.");
}

MOCK(shading_subject_of)
struct shading_subject __wrap_shading_subject_of(const struct shading_run *run, uint32_t thread)
{
    REQUIRE(thread < machine_thread_count(stand_of(run)->machine));
    return SHADING_SUBJECT(.thread = {thread});
}

MOCK(shading_locate)
bool __wrap_shading_locate(struct shading_run *run, const struct finding_place *place,
                           struct shading_subject *subject)
{
    *subject = __wrap_shading_subject_of(run, place->thread);
    return true;
}

MOCK(shading_compare)
bool __wrap_shading_compare(struct shading_run *run, struct shading_comparison *comparison,
                            struct error *error)
{
    (void)run, (void)error;
    *comparison = (struct shading_comparison){SHADING_MATCHES, .message = "It is a mock."};
    return true;
}

static void frame(const uint8_t *data, size_t size, struct bytes *out)
{
    for (size_t at = 0, length; at < size; at += length + 1) {
        const uint8_t *end = memchr(data + at, '\n', size - at);
        length = (end ?: data + size) - (data + at);
        bytes_print(out, "Content-Length: %zu\r\n\r\n", length);
        bytes_append(out, data + at, length);
    }
}

// Whether every request was granted.
static bool check_output(const char *text, size_t size)
{
    static const char header[] = "Content-Length: ";
    bool were_granted = true;
    double sequence = 0;
    for (const char *end = text + size; text < end;) {
        char *body;
        REQUIRE(!strncmp(text, header, strlen(header)));
        size_t length = strtoul(text + strlen(header), &body, 10);
        REQUIRE(!strncmp(body, "\r\n\r\n", 4) && length <= (size_t)(end - body - 4));
        json_t *message = target_parse_json(body + 4, length);
        REQUIRE(json_number_value(json_object_get(message, "seq")) == ++sequence);
        bool is_refused = json_is_false(json_object_get(message, "success"));
        REQUIRE(!is_refused || json_string_length(json_object_get(message, "message")));
        were_granted &= !is_refused;
        json_decref(message);
        text = body + 4 + length;
    }
    return were_granted;
}

static bool dap_run(const uint8_t *data, size_t size)
{
    struct bytes stream = {0};
    if (!size)
        return false;
    if (*data == '{')
        frame(data, size, &stream);
    else
        bytes_append(&stream, data, size);
    char *text = NULL;
    struct error error = {0};
    FILE *real_input = stdin, *real_output = stdout;
    stdin = fmemopen(stream.data, stream.size, "r");
    stdout = open_memstream(&text, &size);
    bool worked = dap_command.run(&(struct options){0}, (char *[]){NULL}, &(int){0}, &error);
    (void)fclose(stdin);
    (void)fclose(stdout);
    stdin = real_input;
    stdout = real_output;
    if (!worked)
        target_check_error(&error);
    worked &= check_output(text, size);
    free(text);
    bytes_release(&stream);
    return worked;
}

#define ASK(command, ...) \
    "{\"seq\":1,\"command\":\"" #command "\",\"arguments\":{" #__VA_ARGS__ "}}\n"

static void dap_add_seeds(input_list *seeds)
{
    // clang-format off
    static const char *const texts[] = {
        ASK(initialize, "linesStartAt1": false) ASK(threads)
        ASK(setBreakpoints, "source": {"path": "/a/watched.comp"}, "breakpoints": [{"line": 36}])
        ASK(configurationDone) ASK(launch, "capture": "c", "event": 5, "thread": [1, 0, 0])
        ASK(stackTrace, "threadId": 2, "startFrame": 0, "levels": 9) ASK(scopes, "frameId": 130)
        ASK(variables, "variablesReference": 1) ASK(stepOut, "threadId": 2) ASK(disconnect),

        ASK(launch, "program": "c", "event": 5, "group": "0", "source": "/a", "stopOnEntry": true)
        ASK(setFunctionBreakpoints, "breakpoints": [{"name": "energy", "condition": "steps.x > 0"}])
        ASK(configurationDone) ASK(continue, "threadId": 1) ASK(evaluate, "expression": "bodies")
        ASK(variables, "variablesReference": 1, "filter": "indexed", "start": 1, "count": 2)
        ASK(variables, "variablesReference": 2) ASK(reverseContinue, "threadId": 1) ASK(restart),

        ASK(launch, "capture": "c", "event": 5, "pixel": [1, 2], "listing": true)
        ASK(loadedSources) ASK(source, "sourceReference": 1) ASK(configurationDone)
        ASK(setBreakpoints, "source": {"sourceReference": 1},
            "breakpoints": [{"line": 200, "condition": "%count == 1"}])
        ASK(stepIn, "threadId": 1) ASK(next, "threadId": 2) ASK(stepBack, "threadId": 1),

        ASK(launch, "capture": "c", "event": 5, "stage": "geometry", "hlsl": "x/a.hlsl:main",
            "edit": ["skip", "state@1-70:cull=none", "uniform:tint=1,0", "skip@1-70"])
        ASK(configurationDone) ASK(continue, "threadId": 1) ASK(pause) ASK(threads),
    };
    // clang-format on
    ARRAY_EACH(text, texts)
        target_add_input(seeds, *text, strlen(*text));
    struct bytes raw = {0};
    bytes_print(&raw, "Content-Type: json\r\n");
    frame((const uint8_t *)texts[0], strlen(texts[0]), &raw);
    VECTOR_PUSH(seeds, raw);
}

static bool dap_mutate(struct bytes *input)
{
    return input->size && *input->data == '{' && mutate_json(input, dap_target.words);
}

const struct target dap_target = {
    "dap",
    dap_add_seeds,
    dap_run,
    dap_mutate,
    .words = "initialize launch configurationDone disconnect setExceptionBreakpoints threads "
             "setBreakpoints "
             "setFunctionBreakpoints restart pause stepIn next stepOut continue stepBack "
             "reverseContinue stackTrace "
             "scopes variables evaluate source loadedSources threadId frameId variablesReference "
             "sourceReference "
             "start count filter named levels line condition name path expression stage vertex "
             "fragment instance "
             "primitive sample layer bytecode step-limit timeout edit shader@9:pixel=a.hlsl energy "
             "main node many "
             "primes still [0:2] \u00e9 Content-Length: \r\n",
    .size_limit = 4 << 10,
    .short_runs = 200,
};
