#include <inttypes.h>
#include <string.h>
#include <strings.h>

#include "analysis/state/summary.h"
#include "app/queries/state/show.h"
#include "app/query.h"
#include "capture/event.h"

#define SHADER_STAGES \
    "vertex, tess_control, tess_evaluation, geometry, task, mesh, fragment, compute"
#define SECTIONS                                                                                 \
    "arguments, inputs, shaders, fixed_function, feedback, rasterizer, viewports, multisample, " \
    "depth, stencil, blend, targets"

struct shown {
    const struct capture *capture;
    const struct markers *markers;
    uint64_t event, previous; // the second is 0 if there is no action to compare with
    const char *stage;        // NULL for all
    bool only_changes;
    struct state state, earlier;
    change_list changes;
};

static bool is_among(const char *word, const char *list)
{
    for (const char *at = list; *at; at += strspn(at, ", ")) {
        size_t length = strcspn(at, ",");
        if (length == strlen(word) && !strncmp(at, word, length))
            return true;
        at += length;
    }
    return false;
}

// Dispatches have a pipeline of their own, and so has each context.
static uint64_t previous_action(const struct capture *capture, uint64_t event)
{
    const struct call *ours = event_call(capture, event);
    while (--event) {
        const struct call *call = event_call(capture, event);
        if (call->action && (!ours->context || call->context == ours->context) &&
            (call->action == ACTION_DISPATCH) == (ours->action == ACTION_DISPATCH))
            break;
    }
    return event;
}

// By its name, or by the API's own words for it: "pixel shader (PS)" is pixel, and also PS.
static bool is_stage(const struct state_node *node, const char *stage)
{
    const char *title = node_title(node), *brief = strchr(title, '(');
    size_t length = strlen(stage);
    if (!strncasecmp(title, stage, length) &&
        !strncmp(title + length, " shader", strlen(" shader")))
        return true;
    for (; brief && *brief; brief += strcspn(brief, " )")) {
        brief++;
        if (length && !strncasecmp(brief, stage, length) && strcspn(brief, ",)") == length)
            return true;
    }
    return !strcmp(node->name, stage);
}

static bool has_stage(const struct state_node *branch, const char *stage)
{
    NODE_EACH(child, branch)
        if (is_stage(child, stage) || (!strcmp(child->name, "shaders") && has_stage(child, stage)))
            return true;
    return false;
}

// Leaves a branch only those members, and returns whether there are any.
static bool choose_stage(struct state_node *branch, const char *stage)
{
    for (struct state_node **link = &branch->first, *child; (child = *link);)
        if (is_stage(child, stage) ||
            (!strcmp(child->name, "shaders") && choose_stage(child, stage)))
            link = &child->next;
        else
            *link = child->next;
    return branch->first;
}

static bool lacks_stage(const struct shown *shown, struct error *error)
{
    if (!is_among(shown->stage, SHADER_STAGES ", " SECTIONS))
        return FAIL(error, ERROR_USAGE,
                    "There is no stage \"%s\" here. --stage takes a shader's (" SHADER_STAGES
                    "), one of " SECTIONS ", or what a heading calls one, such as PS.",
                    shown->stage);
    struct bytes names = {0};
    NODE_EACH(section, shown->state.root) {
        if (strcmp(section->name, "faults"))
            bytes_print(&names, "%s%s", names.size ? ", " : "", section->name);
        if (!strcmp(section->name, "shaders"))
            NODE_EACH(shader, section)
                bytes_print(&names, ", %s", shader->name);
    }
    error_set(error, ERROR_OUT_OF_RANGE, "Event %" PRIu64 " has no %s stage. It has: %s.",
              shown->event, shown->stage, names.size ? (const char *)names.data : "none");
    bytes_release(&names);
    return false;
}

static bool check_part(struct worker *worker, uint64_t event, uint64_t part, struct error *error)
{
    struct pipeline_summary summary;
    if (!state_read_summary(worker, event, PART_FIRST, &summary, error))
        return false;
    if (!summary.parts)
        return FAIL(error, ERROR_OUT_OF_RANGE,
                    "Event %" PRIu64 " has no parts. Only a call of display lists that draws has.",
                    event);
    return part <= summary.parts ||
           FAIL(error, ERROR_OUT_OF_RANGE,
                "Event %" PRIu64 " has no part %" PRIu64 ": it has 1 to %" PRIu32 ".", event, part,
                summary.parts);
}

static bool state_run(struct document *document, const struct options *options, void *result,
                      struct error *error)
{
    struct shown *shown = result;
    shown->capture = document->capture;
    shown->stage = options->stage;
    shown->only_changes = options->given[OPTION_CHANGED];
    if (!document_find_event(document, options, &shown->event, error) ||
        !(shown->markers = document_markers(document, error)) ||
        (options->part && !check_part(document->worker, shown->event, options->part, error)))
        return false;
    shown->previous = previous_action(shown->capture, shown->event);
    if ((shown->previous &&
         !state_read(document->worker, (struct pipeline_question){.event = shown->previous},
                     &shown->earlier, error)) ||
        !state_read(document->worker,
                    (struct pipeline_question){shown->event, .part = options->part ?: PART_FIRST},
                    &shown->state, error))
        return false;
    struct state_node *root = shown->state.root;
    if (shown->stage) {
        if (!has_stage(root, shown->stage))
            return lacks_stage(shown, error);
        choose_stage(root, shown->stage);
        if (shown->previous)
            choose_stage(shown->earlier.root, shown->stage);
    }
    if (shown->previous)
        changes_mark(shown->earlier.root, root, &shown->changes);
    return true;
}

static void state_release_result(void *result)
{
    struct shown *shown = result;
    state_release(&shown->state);
    state_release(&shown->earlier);
    VECTOR_RELEASE(&shown->changes);
}

static const char *path_of(const struct change *change, struct bytes *path)
{
    path->size = 0;
    node_path(change_node(change), path);
    return (const char *)path->data;
}

// By path. Only an API whose words differ from our names has any.
static json_t *titles_json(const struct state_node *root)
{
    json_t *titles = json_object();
    struct bytes path = {0};
    for (const struct state_node *node = root; node; node = node_after(node, root)) {
        if (!node_is_branch(node) || !node->size)
            continue;
        path.size = 0;
        node_path(node, &path);
        json_set_named(titles, (const char *)path.data, json_from_text(node_title(node)));
    }
    bytes_release(&path);
    return titles;
}

static json_t *state_json(void *result)
{
    const struct shown *shown = result;
    json_t *object = query_event_json(shown->capture, shown->markers, shown->event);
    json_t *changed = json_array();
    struct bytes path = {0};
    json_object_del(object, "id");
    json_object_set_new(object, "event", json_from_unsigned(shown->event));
    json_object_set_new(object, "previous_event",
                        shown->previous ? json_from_unsigned(shown->previous) : json_null());
    NODE_EACH(section, shown->state.root)
        if (!shown->only_changes)
            show_json_member(object, section);
    if (!shown->only_changes)
        json_object_set_new(object, "titles", titles_json(shown->state.root));
    VECTOR_EACH(change, &shown->changes)
        json_array_append_new(changed,
                              JSON_OBJECT_OF({"path", json_from_text(path_of(change, &path))},
                                             {"name", json_from_text(change_node(change)->name)},
                                             {"old", show_json(change->old)},
                                             {"new", show_json(change->new)}));
    json_object_set_new(object, "changed", changed);
    bytes_release(&path);
    return object;
}

static void print_changes(const struct shown *shown, const struct terminal *terminal)
{
    struct bytes path = {0}, old = {0}, new = {0};
    if (!shown->changes.count)
        terminal_print(terminal, STYLE_PLAIN,
                       shown->previous ? "Nothing has changed.\n"
                                       : "There is no earlier action to compare with.\n");
    VECTOR_EACH(change, &shown->changes) {
        show_change(change, &old, &new);
        terminal_print(terminal, STYLE_WARNING, "* %s", path_of(change, &path));
        terminal_print(terminal, STYLE_PLAIN, "  %s", (const char *)new.data);
        terminal_print(terminal, STYLE_FAINT, "  (was %s)\n", (const char *)old.data);
    }
    bytes_release(&path);
    bytes_release(&old);
    bytes_release(&new);
}

static void print_sections(const struct shown *shown, const struct terminal *terminal)
{
    struct bytes folded = {0}, gone = {0};
    NODE_EACH(section, shown->state.root) {
        if (!strcmp(section->name, "shaders"))
            NODE_EACH(shader, section)
                show_branch(shader, shown->stage, terminal);
        else if (!show_branch(section, shown->stage, terminal) && section->first)
            bytes_print(&folded, "%s%s",
                        folded.size ? ", " : "Off or at their defaults: ", section->name);
    }
    VECTOR_EACH(change, &shown->changes) {
        if (change->new || change->old->flags &(TREE_USUAL | TREE_IDLE))
            continue;
        text_append(&gone, gone.size ? ", " : "* Gone: ");
        node_path(change->old, &gone);
    }
    if (folded.size || gone.size)
        terminal_print(terminal, STYLE_PLAIN, "\n");
    if (gone.size)
        terminal_wrap(terminal, STYLE_WARNING, 0, (const char *)gone.data);
    if (folded.size) {
        text_append(&folded, ". --stage NAME shows all of a stage.");
        terminal_wrap(terminal, STYLE_FAINT, 0, (const char *)folded.data);
    }
    bytes_release(&folded);
    bytes_release(&gone);
}

static void state_print(void *result, const struct terminal *terminal)
{
    const struct shown *shown = result;
    struct bytes path = {0};
    const char *marker =
        markers_path(shown->markers, shown->markers->of_event[shown->event], &path);
    terminal_print(terminal, STYLE_STRONG, "Event %" PRIu64 "  %s", shown->event,
                   event_call(shown->capture, shown->event)->signature->name);
    terminal_print(terminal, STYLE_PLAIN, "%s%s\n", *marker ? "  in " : "", marker);
    bytes_release(&path);
    if (shown->previous)
        terminal_print(terminal, STYLE_FAINT, "* marks what changed since event %" PRIu64 " (%s)\n",
                       shown->previous,
                       event_call(shown->capture, shown->previous)->signature->name);
    (shown->only_changes ? print_changes : print_sections)(shown, terminal);
}

const struct query state_query = {
    .usage.name = "state",
    .usage.operands = "FILE",
    .usage.summary = "Show the pipeline at any event, stage by stage",
    .usage.details =
        "For an action it is the state that the action runs with. What changed since the\n"
        "previous action is marked. Defaults, what is switched off and the ends of long\n"
        "things are folded away, unless --stage names a shader's stage, such as fragment,\n"
        "or a section, such as inputs, depth or targets. JSON has everything.\n",
    .usage.examples = "drawscope state frame.dscap --event 120\n"
                      "drawscope state frame.dscap --event 120 --stage fragment\n"
                      "drawscope state frame.dscap --event 120 --changed\n",
    .usage.options =
        OPTIONS(OPTION_EVENT, OPTION_STAGE, OPTION_CHANGED, OPTION_PART, QUERY_REPLAYS),
    .result_size = sizeof(struct shown),
    .run = state_run,
    .release = state_release_result,
    .print = state_print,
    .json = state_json,
};
