#include <inttypes.h>
#include <string.h>
#include <strings.h>

#include "analysis/picture.h"
#include "analysis/state/difference.h"
#include "app/queries/state/show.h"
#include "app/query.h"
#include "capture/event.h"

enum {
    SHOWN_CHANGES = 40
};

struct compared {
    struct difference difference;
    const char *names[2], *output;
    const struct markers *markers[2];
    struct image image;
};

static bool diff_check(const struct options *options, struct error *error)
{
    const char *dot = options->output ? strrchr(options->output, '.') : NULL;
    return !options->output || (dot && !strcasecmp(dot, ".png")) ||
           FAIL(error, ERROR_USAGE, "The difference image's name must end in .png, unlike \"%s\".",
                options->output);
}

static bool diff_run(struct document *document, const struct options *options, void *result,
                     struct error *error)
{
    struct compared *compared = result;
    struct difference *difference = &compared->difference;
    struct document *documents[] = {document, document->baseline};
    compared->output = options->output;
    difference->progress = document->progress;
    for (unsigned i = 0; i < 2; i++) {
        compared->names[i] = documents[i]->name;
        difference->frames[i].capture = documents[i]->capture;
        difference->frames[i].worker = documents[i]->worker;
        if (!(compared->markers[i] = document_markers(documents[i], error)))
            return false;
    }
    return difference_find(difference, error) &&
           (!options->output || difference_draw(difference, &compared->image, error));
}

static void diff_release(void *result)
{
    struct compared *compared = result;
    difference_release(&compared->difference);
    free(compared->image.pixels);
}

static bool diff_passed(const void *result)
{
    return !((const struct compared *)result)->difference.differs;
}

static const struct image *diff_picture(void *result)
{
    return &((struct compared *)result)->image;
}

static bool diff_encode(void *result, struct bytes *file, struct error *error)
{
    return picture_encode_png(&((struct compared *)result)->image, file, error);
}

static const struct call *call_of(const struct difference *difference, unsigned side)
{
    return difference->events[side]
               ? event_call(difference->frames[side].capture, difference->events[side])
               : NULL;
}

// The first capture's, unless only the second has the action.
static const struct call *either_call(const struct difference *difference)
{
    unsigned side = !difference->events[0];
    return event_call(difference->frames[side].capture, difference->events[side]);
}

static const char *kind_of(const struct state_node *node)
{
    return !strcmp(node->parent->name, "uniforms")                      ? "uniform"
           : node_is_code(node)                                         ? "source"
           : node_is_under(node, "arguments")                           ? "argument"
           : node->kind == TREE_DIGEST || node_is_under(node, "values") ? "contents"
                                                                        : "state";
}

// A resource and a digest of contents are known by the group that they are in.
static const struct state_node *named_by(const struct state_node *node)
{
    return !strcmp(node->name, "contents") || node->flags & (TREE_READ | TREE_WRITTEN)
               ? node->parent
               : node;
}

static const char *path_of(const struct state_node *node, struct bytes *path)
{
    path->size = 0;
    node_path(node, path);
    return (const char *)path->data;
}

static json_t *change_json(const char *kind, const char *name, const char *path, json_t *a,
                           json_t *b)
{
    return JSON_OBJECT_OF({"kind", json_string(kind)}, {"name", json_from_text(name)},
                          {"path", json_from_text(path)}, {"a", a}, {"b", b});
}

static json_t *contrast_json(const struct difference_pictures *pictures)
{
    const struct contrast *contrast = &pictures->contrast;
    return JSON_OBJECT_OF({"level", json_integer(pictures->facts[0].place.level)},
                          {"layer", json_integer(pictures->facts[0].place.layer)},
                          {"aspect", json_string(texels_aspect_name(pictures->facts[0].aspect))},
                          {"pixels", json_from_unsigned(contrast->pixels)},
                          {"differing", json_from_unsigned(contrast->differing)},
                          {"first_pixel", json_pack("[II]", (json_int_t)contrast->first[0],
                                                    (json_int_t)contrast->first[1])},
                          {"largest", json_from_measure(contrast->largest)});
}

// What the call itself did differently, if anything.
static json_t *call_json(const struct difference *difference)
{
    const struct call *a = call_of(difference, 0), *b = call_of(difference, 1);
    if (!a || !b)
        return change_json(a ? "missing" : "extra", either_call(difference)->signature->name, "",
                           a ? json_from_unsigned(difference->events[0]) : json_null(),
                           b ? json_from_unsigned(difference->events[1]) : json_null());
    if (strcmp(changes_verb(a), changes_verb(b)))
        return change_json("call", "call", "call", json_from_text(a->signature->name),
                           json_from_text(b->signature->name));
    return !a->error == !b->error ? NULL
                                  : change_json("call", "refused", "refused",
                                                json_boolean(a->error), json_boolean(b->error));
}

static json_t *changes_json(const struct difference *difference)
{
    json_t *changes = json_array(), *call = difference->differs ? call_json(difference) : NULL;
    struct bytes path = {0};
    if (call)
        json_array_append_new(changes, call);
    VECTOR_EACH(change, &difference->changes) {
        const struct state_node *node = change_node(change);
        json_array_append_new(changes,
                              change_json(kind_of(node), named_by(node)->name, path_of(node, &path),
                                          show_json(change->old), show_json(change->new)));
    }
    VECTOR_EACH(input, &difference->inputs) {
        const struct state_node *group = input->node->parent;
        json_t *item = change_json("contents", group->name, path_of(group, &path),
                                   query_resource_json(input->facts[0].place.resource),
                                   query_resource_json(input->facts[1].place.resource));
        json_object_set_new(item, "label", json_from_text(input->node->data));
        json_object_update_new(item, contrast_json(input));
        json_array_append_new(changes, item);
    }
    bytes_release(&path);
    return changes;
}

static json_t *action_json(const struct difference *difference)
{
    const struct call *call = either_call(difference);
    struct bytes path = {0};
    json_t *output = difference->pictures.contrast.differing ? contrast_json(&difference->pictures)
                                                             : json_object();
    json_object_set_new(
        output, "path",
        json_from_text(difference->output ? path_of(difference->output->parent, &path) : ""));
    json_object_set_new(output, "resource", show_json(difference->output));
    bytes_release(&path);
    return JSON_OBJECT_OF({"kind", json_string(action_name(call->action))},
                          {"call", json_from_text(call->signature->name)}, {"output", output});
}

static json_t *sides_json(uint64_t a, uint64_t b)
{
    return JSON_OBJECT_OF({"a", json_from_unsigned(a)}, {"b", json_from_unsigned(b)});
}

static json_t *diff_json(void *result)
{
    const struct difference *difference = &((struct compared *)result)->difference;
    const uint64_t *events = difference->events;
    json_t *first =
        difference->differs
            ? JSON_OBJECT_OF({"a", events[0] ? json_from_unsigned(events[0]) : json_null()},
                             {"b", events[1] ? json_from_unsigned(events[1]) : json_null()})
            : json_null();
    return JSON_OBJECT_OF(
        {"same", json_boolean(!difference->differs)}, {"first_difference", first},
        {"action", difference->differs ? action_json(difference) : json_null()},
        {"changes", changes_json(difference)},
        {"actions",
         sides_json(difference->frames[0].actions.count, difference->frames[1].actions.count)},
        {"unpaired", sides_json(difference->unpaired[0], difference->unpaired[1])},
        {"compared", json_from_unsigned(difference->compared)});
}

static void print_contrast(const struct difference_pictures *pictures,
                           const struct terminal *terminal)
{
    const struct contrast *contrast = &pictures->contrast;
    const struct image_facts *facts = pictures->facts;
    if (facts->place.level || facts->place.layer)
        terminal_print(terminal, STYLE_PLAIN, "level %" PRIu32 ", layer %" PRIu32 ": ",
                       facts->place.level, facts->place.layer);
    if (contrast->differs_in_size)
        terminal_print(terminal, STYLE_PLAIN,
                       "%" PRIu32 "x%" PRIu32 " against %" PRIu32 "x%" PRIu32 "\n", facts[0].width,
                       facts[0].height, facts[1].width, facts[1].height);
    else
        terminal_print(terminal, STYLE_PLAIN,
                       "%s of %s, the first at %" PRIu32 ",%" PRIu32 ", by up to %.3g\n",
                       text_count(contrast->differing).text,
                       terminal_counted(contrast->pixels, "pixel").text, contrast->first[0],
                       contrast->first[1], contrast->largest);
}

static void print_action(const struct compared *compared, const struct terminal *terminal)
{
    const struct difference *difference = &compared->difference;
    struct bytes text = {0};
    for (unsigned i = 0; i < 2; i++) {
        const struct call *call = call_of(difference, i);
        const struct markers *markers = compared->markers[i];
        terminal_print(terminal, STYLE_ACCENT, "  %c  ", "AB"[i]);
        if (!call) {
            terminal_print(terminal, STYLE_WARNING, "%s has no such %s\n", compared->names[i],
                           action_name(either_call(difference)->action));
            continue;
        }
        const char *marker = markers_path(markers, markers->of_event[difference->events[i]], &text);
        terminal_print(terminal, STYLE_PLAIN, "%s, event %" PRIu64 ": %s%s%s%s\n",
                       compared->names[i], difference->events[i], call->signature->name,
                       *marker ? " in " : "", marker, call->error ? ", which raised an error" : "");
    }
    bool has_pictures = difference->pictures.contrast.differing;
    if (difference->output) {
        terminal_print(terminal, STYLE_PLAIN, "Its output %s",
                       path_of(difference->output->parent, &text));
        terminal_print(terminal, STYLE_PLAIN, " (%s) differs%s",
                       show_value(difference->output, &text), has_pictures ? ": " : ".");
    } else if (has_pictures) {
        terminal_print(terminal, STYLE_PLAIN, "Its image differs: ");
    }
    if (has_pictures)
        print_contrast(&difference->pictures, terminal);
    else if (difference->output)
        terminal_print(terminal, STYLE_PLAIN, "\n");
    bytes_release(&text);
}

// A digest comes with the buffer that it is of.
static void print_side(char side, const struct state_node *node, struct bytes *value,
                       const struct terminal *terminal)
{
    const struct state_node *buffer =
        node && node->kind == TREE_DIGEST ? node_child(node->parent, "buffer") : NULL;
    terminal_print(terminal, STYLE_PLAIN, "    %c  %s", side, (const char *)value->data);
    terminal_print(terminal, STYLE_PLAIN, "%s%s\n", buffer ? " of " : "",
                   buffer ? show_value(buffer, value) : "");
}

static void print_changes(const struct difference *difference, const struct terminal *terminal)
{
    struct bytes path = {0}, old = {0}, new = {0};
    terminal_print(terminal, STYLE_PLAIN, "\n");
    if (!difference->changes.count && !difference->inputs.count) {
        terminal_wrap(
            terminal, STYLE_PLAIN, 0,
            "Nothing that it is set up with differs, so the cause is in data that reaches "
            "it by another way, such as a display list, an upload or a device address.");
        return;
    }
    terminal_print(terminal, STYLE_STRONG, "What differs there\n");
    for (size_t i = 0; i < MINIMUM(difference->changes.count, SHOWN_CHANGES); i++) {
        const struct change *change = &difference->changes.items[i];
        const struct state_node *node = change_node(change);
        show_change(change, &old, &new);
        terminal_print(terminal, STYLE_WARNING, "  %s %s", kind_of(node), named_by(node)->name);
        terminal_print(terminal, STYLE_FAINT, "  %s\n", path_of(node, &path));
        print_side('A', change->old, &old, terminal);
        print_side('B', change->new, &new, terminal);
    }
    if (difference->changes.count > SHOWN_CHANGES)
        terminal_print(terminal, STYLE_FAINT, "  ... and %zu more, which --json lists\n",
                       difference->changes.count - SHOWN_CHANGES);
    VECTOR_EACH(input, &difference->inputs) {
        terminal_print(terminal, STYLE_WARNING, "  contents %s", input->node->parent->name);
        terminal_print(terminal, STYLE_FAINT, "  %s\n", path_of(input->node->parent, &path));
        terminal_print(terminal, STYLE_PLAIN,
                       "    %s, before it ran: ", show_value(input->node, &old));
        print_contrast(input, terminal);
    }
    bytes_release(&path);
    bytes_release(&old);
    bytes_release(&new);
}

static void diff_print(void *result, const struct terminal *terminal)
{
    const struct compared *compared = result;
    const struct difference *difference = &compared->difference;
    if (difference->differs) {
        terminal_print(terminal, STYLE_BAD, "The captures differ, first at\n");
        print_action(compared, terminal);
    } else {
        terminal_print(terminal, STYLE_GOOD, "The captures are the same");
        terminal_print(terminal, STYLE_PLAIN, ": no output of their %s differs.\n",
                       terminal_counted(difference->pairs.count, "action").text);
    }
    if (difference->differs && difference->events[0] && difference->events[1])
        print_changes(difference, terminal);
    for (unsigned i = 0; i < 2; i++)
        if (difference->unpaired[i])
            terminal_print(terminal, STYLE_PLAIN, "%s has %s that the other lacks.\n",
                           compared->names[i],
                           terminal_counted(difference->unpaired[i], "action").text);
    if (compared->output)
        terminal_print(terminal, STYLE_PLAIN, "The difference image is %s.\n", compared->output);
}

const struct query diff_query = {
    .usage.name = "diff",
    .usage.operands = "A B [-o DIFFERENCE.png]",
    .usage.summary = "Find the first action whose output differs between two captures",
    .usage.details =
        "Pairs the actions of the two, although some are extra or missing, and says what\n"
        "differs at the first whose output does: uniforms, state, shaders, arguments, or\n"
        "what its buffers and textures hold. Names, ids and timings count for nothing. It\n"
        "exits with 1 if they differ. In the image, pixels that differ are red to yellow.\n",
    .usage.examples = "drawscope diff good.dscap bad.dscap\n"
                      "drawscope diff good.dscap bad.dscap -o difference.png\n",
    .usage.options = OPTIONS(OPTION_OUTPUT, QUERY_REPLAYS),
    .capture = CAPTURE_PAIR,
    .check = diff_check,
    .pace = PACE_LENGTHY,
    .result_size = sizeof(struct compared),
    .run = diff_run,
    .release = diff_release,
    .passed = diff_passed,
    .print = diff_print,
    .json = diff_json,
    .picture = diff_picture,
    .files = {{OPTION_OUTPUT, diff_encode}},
};
