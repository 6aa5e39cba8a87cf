#include <inttypes.h>
#include <string.h>

#include "analysis/grade.h"
#include "app/query.h"
#include "app/table.h"
#include "capture/event.h"

enum {
    SHOWN_COMPARISONS = 20
};

struct verdict {
    const struct capture *capture;
    struct replay_verification found;
    struct replay_device device;
    bool same_driver;
    enum grade grade;
    size_t differing;
    uint64_t unproved;
    VECTOR(char *) reasons;
};

static void add_reason(struct verdict *verdict, const char *reason)
{
    VECTOR_PUSH(&verdict->reasons, memory_copy(reason, strlen(reason)));
}

static void add_problem(struct verdict *verdict, const struct replay_problem *problem)
{
    if (problem->undefined && grade_is_match(verdict->grade))
        return;
    struct bytes reason = {0};
    if (event_exists(verdict->capture, problem->event))
        bytes_print(&reason, "At event %" PRIu64 " (%s): %s", problem->event,
                    event_call(verdict->capture, problem->event)->signature->name,
                    problem->message);
    else
        bytes_print(&reason, "Before the frame: %s", problem->message);
    VECTOR_PUSH(&verdict->reasons, (char *)reason.data);
}

static void add_differences(struct verdict *verdict)
{
    VECTOR_EACH(comparison, &verdict->found.comparisons) {
        verdict->unproved += comparison->unproved;
        if (!comparison->differing || verdict->differing++ >= SHOWN_COMPARISONS)
            continue;
        struct bytes reason = {0};
        bytes_print(&reason, "The %s at event %" PRIu64 " differs in %s of %s.", comparison->what,
                    comparison->event, text_count(comparison->differing).text,
                    terminal_counted(comparison->elements, "element").text);
        VECTOR_PUSH(&verdict->reasons, (char *)reason.data);
    }
}

static bool verify_run(struct document *document, const struct options *options, void *result,
                       struct error *error)
{
    (void)options;
    struct verdict *verdict = result;
    const struct capture *capture = verdict->capture = document->capture;
    VECTOR_EACH(reason, &capture->incomplete)
        add_reason(verdict, *reason);
    if (!worker_verify(document->worker, &verdict->found, error)) {
        // What is missing from the capture is then the likely cause, and the better answer.
        if (!capture->incomplete.count || error->code == ERROR_NO_DRIVER)
            return false;
        add_reason(verdict, error->message);
    } else if (!document_device(document, &verdict->device, error)) {
        return false;
    }
    verdict->same_driver =
        grade_is_same_driver(&verdict->device, capture_property(capture, "renderer"),
                             capture_property(capture, "version"));
    verdict->grade = grade_of(&verdict->found, capture->incomplete.count, verdict->same_driver);
    VECTOR_EACH(problem, &verdict->found.problems)
        add_problem(verdict, problem);
    add_differences(verdict);
    return true;
}

static void verify_release(void *result)
{
    struct verdict *verdict = result;
    VECTOR_RELEASE(&verdict->found.comparisons);
    VECTOR_RELEASE(&verdict->found.problems);
    VECTOR_EACH(reason, &verdict->reasons)
        free(*reason);
    VECTOR_RELEASE(&verdict->reasons);
}

static bool verify_passed(const void *result)
{
    return grade_is_match(((const struct verdict *)result)->grade);
}

static json_t *verify_json(void *result)
{
    const struct verdict *verdict = result;
    json_t *reasons = json_array();
    VECTOR_EACH(reason, &verdict->reasons)
        json_array_append_new(reasons, json_from_text(*reason));
    return JSON_OBJECT_OF({"match", json_boolean(grade_is_match(verdict->grade))},
                          {"grade", json_string(grade_name(verdict->grade))},
                          {"compared", json_from_unsigned(verdict->found.comparisons.count)},
                          {"differing", json_from_unsigned(verdict->differing)},
                          {"unproved_bytes", json_from_unsigned(verdict->unproved)},
                          {"reasons", reasons}, {"same_driver", json_boolean(verdict->same_driver)},
                          {"driver", query_device_json(&verdict->device)});
}

static size_t verify_count(const void *result)
{
    return ((const struct verdict *)result)->found.comparisons.count;
}

static json_t *verify_item(void *result, size_t index)
{
    const struct replay_comparison *comparison =
        &((struct verdict *)result)->found.comparisons.items[index];
    return JSON_OBJECT_OF({"event", json_from_unsigned(comparison->event)},
                          {"what", json_from_text(comparison->what)},
                          {"elements", json_from_unsigned(comparison->elements)},
                          {"differing", json_from_unsigned(comparison->differing)},
                          {"differing_much", json_from_unsigned(comparison->differing_much)},
                          {"largest", json_from_measure(comparison->largest)},
                          {"unproved_bytes", json_from_unsigned(comparison->unproved)});
}

static void print_headline(const struct verdict *verdict, const struct terminal *terminal)
{
    static const struct {
        enum style style;
        const char *meaning;
    } grades[] = {
        [GRADE_EXACT] = {STYLE_GOOD, "the replay produces just what the program did"},
        [GRADE_WITHIN_TOLERANCE] = {STYLE_GOOD, "the replay differs only as two drivers may"},
        [GRADE_DIVERGED] = {STYLE_BAD, "the replay does not produce what the program did"},
        [GRADE_INCOMPLETE] = {STYLE_WARNING, "some of what the program did could not be recorded"},
    };
    const char *meaning = grades[verdict->grade].meaning;
    if (verdict->grade == GRADE_EXACT && !verdict->found.comparisons.count)
        meaning = "the replay ran cleanly, but there was nothing to compare it with, as the "
                  "program presented nothing and read nothing back";
    terminal_print(terminal, grades[verdict->grade].style, "%s", grade_name(verdict->grade));
    terminal_print(terminal, STYLE_PLAIN, ": %s.\n", meaning);
}

static void print_comparisons(const struct verdict *verdict, const struct terminal *terminal)
{
    size_t count = verdict->found.comparisons.count, shown = 0;
    struct table table = {.alignments = "rlrrrr", .indent = 2};
    TABLE_HEAD(&table, "EVENT", "COMPARED", "ELEMENTS", "DIFFER", "BY MUCH", "LARGEST");
    VECTOR_EACH(comparison, &verdict->found.comparisons) {
        bool differs = comparison->differing;
        if (shown == SHOWN_COMPARISONS ||
            (count > SHOWN_COMPARISONS && verdict->differing && !differs))
            continue;
        shown++;
        table_format(&table, STYLE_PLAIN, "%" PRIu64, comparison->event);
        table_text(&table, STYLE_PLAIN, comparison->what);
        table_text(&table, STYLE_PLAIN, text_count(comparison->elements).text);
        table_text(&table, differs ? STYLE_WARNING : STYLE_PLAIN,
                   text_count(comparison->differing).text);
        table_text(&table, STYLE_PLAIN, differs ? text_count(comparison->differing_much).text : "");
        if (differs)
            table_format(&table, STYLE_PLAIN, "%.3g", comparison->largest);
        else
            table_text(&table, STYLE_PLAIN, "");
    }
    fputc('\n', terminal->out);
    table_flush(&table, terminal);
    if (shown < count)
        terminal_print(terminal, STYLE_FAINT, "  %s in all, of which %s differ.\n",
                       terminal_counted(count, "comparison").text,
                       text_count(verdict->differing).text);
}

static void verify_print(void *result, const struct terminal *terminal)
{
    const struct verdict *verdict = result;
    print_headline(verdict, terminal);
    if (verdict->found.comparisons.count)
        print_comparisons(verdict, terminal);
    if (verdict->unproved)
        terminal_print(terminal, STYLE_FAINT,
                       "  Left out: %s of mapped memory that the replay did not write, taken to be "
                       "another thread's.\n",
                       terminal_size(verdict->unproved).text);

    // The last reasons are the differences, which the table has shown.
    size_t others = verdict->reasons.count - MINIMUM(verdict->differing, SHOWN_COMPARISONS);
    if (others)
        fputc('\n', terminal->out);
    for (size_t i = 0; i < others; i++)
        terminal_print(terminal, STYLE_WARNING, "  %s\n", verdict->reasons.items[i]);

    if (!*verdict->device.renderer)
        return;
    fputc('\n', terminal->out);
    terminal_print(terminal, STYLE_FAINT, "Replayed on %s, %s\n", verdict->device.renderer,
                   verdict->same_driver ? "the driver that it was captured on"
                                        : verdict->device.version);
    if (!verdict->same_driver)
        terminal_print(terminal, STYLE_FAINT, "Captured on %s, %s\n",
                       capture_property(verdict->capture, "renderer"),
                       capture_property(verdict->capture, "version"));
}

const struct query verify_query = {
    .usage.name = "verify",
    .usage.operands = "FILE",
    .usage.summary = "Check that a replay produces what the program did",
    .usage.details =
        "Compares a replay with the images that the program presented and the data that\n"
        "it read back. The last two grades exit with status 1.\n"
        "\n"
        "  exact             nothing differs\n"
        "  within_tolerance  on another driver only: in each comparison, at most 1% of\n"
        "                    the elements differ by more than 8/255\n"
        "  diverged          any other difference\n"
        "  incomplete        the capture says that something could not be recorded\n",
    .usage.examples = "drawscope verify frame.dscap\n",
    .usage.options = OPTIONS(QUERY_REPLAYS),
    .pace = PACE_LENGTHY,
    .result_size = sizeof(struct verdict),
    .run = verify_run,
    .release = verify_release,
    .passed = verify_passed,
    .print = verify_print,
    .json = verify_json,
    .list = {"comparisons", verify_count, verify_item},
};
