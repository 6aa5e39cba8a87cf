// `drawscope invocations`.
#include <inttypes.h>

#include "app/debug/report.h"
#include "base/hash.h"
#include "replay/mesh.h"

enum {
    DEFAULT_TOP = 3,
    TOP_LIMIT = 10000,
    THREADS_FOR_EACH = 64, // that are swept for each one listed, so that those lie far apart
};

struct pick {
    struct shading_subject subject;
    uint64_t rank;
    bool is_certain;
};

struct stage_picks {
    enum edit_stage stage;
    uint64_t threads;
    VECTOR(struct pick) picks;
    struct error problem;
};

struct invocations {
    uint64_t event;
    VECTOR(struct stage_picks) stages;
};

static bool invocations_check(const struct options *options, struct error *error)
{
    enum edit_stage stage;
    return selection_check_event(options, error) &&
           (!options->stage || selection_read_stage(options->stage, &stage, error)) &&
           (options->top <= TOP_LIMIT ||
            FAIL(error, ERROR_USAGE, "--top takes at most %d here.", TOP_LIMIT));
}

static int compare_ranks(const void *first, const void *second)
{
    const struct pick *a = first, *b = second;
    return (a->rank > b->rank) - (a->rank < b->rank);
}

static bool sweep(struct shading_run *run, const struct shading_sample *sample,
                  struct stage_picks *found)
{
    struct shading_extent extent;
    bool has_ended = false, worked = shading_sweep(run, sample, &extent, &found->problem);
    found->threads = extent.threads;
    while (worked && (worked = shading_next(run, &has_ended, &found->problem)) && !has_ended)
        for (uint32_t i = 0; i < machine_thread_count(shading_machine(run)); i++) {
            struct machine_thread thread;
            machine_thread(shading_machine(run), i, &thread);
            uint64_t key[] = {sample->seed, found->picks.count};
            if (!thread.is_helper)
                VECTOR_PUSH(&found->picks,
                            (struct pick){shading_subject_of(run, i), hash_bytes(key, sizeof(key)),
                                          shading_is_certain(run, i)});
        }
    return worked;
}

// Keeps so many at random, of those that the driver has too.
static bool keep_some(struct shading_run *run, uint64_t top, struct stage_picks *found)
{
    if (found->picks.count)
        qsort(found->picks.items, found->picks.count, sizeof(struct pick), compare_ranks);
    size_t kept = 0;
    for (size_t i = 0; kept < top && i < found->picks.count; i++) {
        struct pick pick = found->picks.items[i];
        bool is_drawn = pick.is_certain;
        if (!is_drawn && !shading_confirm(run, pick.subject, &is_drawn, &found->problem))
            return false;
        if (is_drawn)
            found->picks.items[kept++] = pick;
    }
    found->picks.count = kept;
    return true;
}

static void pick_stage(struct shading *shading, uint64_t event, const struct options *options,
                       struct stage_picks *found)
{
    uint64_t top = options->top ?: DEFAULT_TOP;
    struct shading_sample sample = {THREADS_FOR_EACH * top, options->seed,
                                    .only_visible = found->stage == EDIT_STAGE_FRAGMENT};
    struct shading_run *run =
        shading_open(shading, event, found->stage, &(struct shading_settings){0}, &found->problem);
    bool worked = run && sweep(run, &sample, found) && keep_some(run, top, found);
    if (worked && !found->picks.count && sample.only_visible) {
        sample.only_visible = false;
        worked = sweep(run, &sample, found) && keep_some(run, top, found);
    }
    shading_close(run);
    if (worked)
        found->problem.code = ERROR_NONE;
    else
        found->picks.count = 0;
}

static bool invocations_run(struct document *document, const struct options *options, void *result,
                            struct error *error)
{
    struct invocations *all = result;
    struct shading *shading = session_shading(document);
    uint32_t stages;
    enum edit_stage only;
    if (!document_find_event(document, options, &all->event, error) ||
        !shading_stages(shading, all->event, &stages, error))
        return false;
    if (options->stage && selection_read_stage(options->stage, &only, error))
        stages = 1U << only;
    for (enum edit_stage stage = EDIT_STAGE_VERTEX; stage <= EDIT_STAGE_COMPUTE; stage++) {
        if (!(stages >> stage & 1))
            continue;
        struct stage_picks found = {.stage = stage};
        pick_stage(shading, all->event, options, &found);
        VECTOR_PUSH(&all->stages, found);
        if (found.problem.code == ERROR_INTERRUPTED || (found.problem.code && options->stage)) {
            *error = found.problem;
            return false;
        }
    }
    return true;
}

static void invocations_release(void *result)
{
    struct invocations *all = result;
    VECTOR_EACH(found, &all->stages)
        VECTOR_RELEASE(&found->picks);
    VECTOR_RELEASE(&all->stages);
}

static json_t *invocations_json(void *result)
{
    const struct invocations *all = result;
    json_t *stages = json_array();
    VECTOR_EACH(found, &all->stages) {
        json_t *picks = json_array();
        VECTOR_EACH(pick, &found->picks)
            json_array_append_new(picks, selection_json(found->stage, &pick->subject));
        json_t *stage =
            JSON_OBJECT_OF({"stage", json_string(mesh_stage_name(found->stage))},
                           {"threads", json_from_unsigned(found->threads)}, {"select", picks});
        if (found->problem.code)
            json_object_set_new(stage, "error", json_from_error(&found->problem));
        json_array_append_new(stages, stage);
    }
    return JSON_OBJECT_OF({"event", json_from_unsigned(all->event)}, {"stages", stages});
}

static void invocations_print(void *result, const struct terminal *terminal)
{
    const struct invocations *all = result;
    if (!all->stages.count)
        terminal_print(terminal, STYLE_PLAIN, "Event %" PRIu64 " has no shader.\n", all->event);
    VECTOR_EACH(found, &all->stages) {
        terminal_print(terminal, STYLE_STRONG, "%s shader: ", mesh_stage_name(found->stage));
        if (found->problem.code)
            terminal_print(terminal, STYLE_WARNING, "%s\n", found->problem.message);
        else
            terminal_print(terminal, STYLE_PLAIN, "%s%s\n",
                           found->stage == EDIT_STAGE_FRAGMENT && found->threads ? "about " : "",
                           terminal_counted(found->threads, "invocation").text);
        VECTOR_EACH(pick, &found->picks) {
            struct bytes words = {0};
            selection_print(found->stage, &pick->subject, &words);
            terminal_print(terminal, STYLE_PLAIN, "  --event %" PRIu64 "%s\n", all->event,
                           (const char *)words.data);
            bytes_release(&words);
        }
    }
}

const struct query invocations_query = {
    .usage.name = "invocations",
    .usage.operands = "FILE --event E",
    .usage.summary = "Pick some pixels, vertices or threads of an event to debug",
    .usage.details =
        "Lists a few invocations of each of the event's shaders, chosen at random, as the\n"
        "options that `debug` takes. Fragments are visible ones, if there are any.\n",
    .usage.examples = "drawscope invocations frame.dscap --event 12\n"
                      "drawscope invocations frame.dscap --event 12 --stage fragment --top 20 "
                      "--seed 7 --json\n",
    .usage.options = OPTIONS(OPTION_EVENT, OPTION_STAGE, OPTION_TOP, OPTION_SEED, QUERY_REPLAYS),
    .check = invocations_check,
    .result_size = sizeof(struct invocations),
    .run = invocations_run,
    .release = invocations_release,
    .print = invocations_print,
    .json = invocations_json,
};
