#include <inttypes.h>
#include <string.h>

#include "analysis/state/listing.h"
#include "app/queries/state/show.h"
#include "calls/print.h"

enum {
    LINE_WIDTH = 100,
    NAME_WIDTH = 36,    // past which a name is not aligned with
    SHOWN_NUMBERS = 16, // of an array
    SHOWN_LINES = 40,   // of a shader
    SHOWN_MEMBERS = 64, // of a group
};

struct printer {
    const struct terminal *terminal;
    bool is_whole;
    struct bytes value, old;
};

static void append_number(const struct state_node *node, size_t index, struct bytes *out)
{
    enum value_type type = node->numbers.type;
    union value value = value_at(type, node->data, index);
    char text[PRINT_REAL_SIZE];
    if (type == VALUE_F32 || type == VALUE_F64) {
        print_real(text, type, value);
        text_append(out, text);
    } else if (type == VALUE_BOOL) {
        text_append(out, value.u ? "true" : "false");
    } else if (type <= VALUE_I64) {
        bytes_print(out, "%" PRId64, value.i);
    } else {
        bytes_print(out, "%" PRIu64, value.u);
    }
}

// Columns are counted through all of an array's elements.
static void append_column(const struct state_node *node, size_t column, struct bytes *out)
{
    uint32_t rows = node->numbers.rows;
    text_append(out, rows > 1 ? "[" : "");
    for (uint32_t i = 0; i < rows; i++) {
        text_append(out, i ? ", " : "");
        append_number(node, column * rows + i, out);
    }
    text_append(out, rows > 1 ? "]" : "");
}

static void append_element(const struct state_node *node, size_t element, struct bytes *out)
{
    uint32_t columns = node->numbers.columns;
    text_append(out, columns > 1 ? "[" : "");
    for (uint32_t i = 0; i < columns; i++) {
        text_append(out, i ? ", " : "");
        append_column(node, element * columns + i, out);
    }
    text_append(out, columns > 1 ? "]" : "");
}

static void append_numbers(const struct state_node *node, size_t first, size_t limit,
                           struct bytes *out)
{
    const struct tree_numbers *shape = &node->numbers;
    if (!shape->count) {
        append_element(node, 0, out);
        return;
    }
    size_t end =
        first + MINIMUM(shape->count - first, MAXIMUM(limit / shape->rows / shape->columns, 1));
    text_append(out, "[");
    if (first)
        bytes_print(out, "... [%zu] = ", first);
    for (size_t i = first; i < end; i++) {
        text_append(out, i > first ? ", " : "");
        append_element(node, i, out);
    }
    if (end < MAXIMUM(shape->count, shape->whole))
        bytes_print(out, ", ... %" PRIu64 " in all", MAXIMUM((uint64_t)shape->count, shape->whole));
    text_append(out, "]");
}

static const char *write_value(const struct state_node *node, size_t first, size_t limit,
                               struct bytes *out)
{
    out->size = 0;
    if (!node || (node->kind == TREE_RESOURCE && !node->resource.place.resource))
        text_append(out, "none");
    else if (node->kind == TREE_NUMBERS)
        append_numbers(node, first, limit, out);
    else if (node->kind == TREE_WORDS)
        text_append(out, node->data);
    else if (node->kind == TREE_DIGEST)
        bytes_print(out, "hash %016" PRIx64, value_at(VALUE_U64, node->data, 0).u);
    else if (node->kind == TREE_RESOURCE)
        bytes_print(out, "%s %" PRIu64 "%s%s%s", node->resource.kind, node->resource.place.resource,
                    node->size ? " \"" : "", (const char *)node->data, node->size ? "\"" : "");
    else if (node_is_branch(node))
        text_append(out, "present");
    else
        bytes_print(out, "a shader of %zu bytes", node->size);
    return (const char *)out->data;
}

const char *show_value(const struct state_node *node, struct bytes *out)
{
    return write_value(node, 0, SHOWN_NUMBERS, out);
}

// False if their texts are the same.
static bool show_first_lines(const struct change *change, struct bytes *old, struct bytes *new)
{
    struct listing listings[2] = {0};
    listing_make(change->old, false, &listings[0]);
    listing_make(change->new, false, &listings[1]);
    const char *first = listing_text(&listings[0].main.text);
    const char *second = listing_text(&listings[1].main.text);
    size_t at = 0, start = 0, line = 1;
    for (; first[at] && first[at] == second[at]; at++)
        if (first[at] == '\n')
            start = at + 1, line++;
    bool differs = first[at] != second[at];
    old->size = new->size = 0;
    for (unsigned i = 0; i < 2; i++) {
        const char *text = (i ? second : first) + start;
        text += strspn(text, " \t");
        bytes_print(i ? new : old, "line %zu: %.*s", line,
                    (int)MINIMUM(strcspn(text, "\r\n"), 2 * (size_t)LINE_WIDTH), text);
    }
    listing_release(&listings[0]);
    listing_release(&listings[1]);
    return differs;
}

void show_change(const struct change *change, struct bytes *old, struct bytes *new)
{
    const struct state_node *a = change->old, *b = change->new;
    if (node_is_code(a) && node_is_code(b) && show_first_lines(change, old, new))
        return;
    size_t first = 0;
    if (a && b && a->kind == TREE_NUMBERS && b->kind == TREE_NUMBERS && a->size == b->size &&
        a->numbers.count == b->numbers.count && a->numbers.count &&
        a->size / value_size(a->numbers.type) > SHOWN_NUMBERS) {
        size_t size = a->size / a->numbers.count;
        while (first + 1 < a->numbers.count && !memcmp((const char *)a->data + first * size,
                                                       (const char *)b->data + first * size, size))
            first++;
    }
    write_value(a, first, SHOWN_NUMBERS, old);
    write_value(b, first, SHOWN_NUMBERS, new);
}

static bool is_visible(const struct printer *printer, const struct state_node *node)
{
    if (node_is_branch(node)) {
        NODE_EACH(child, node)
            if (is_visible(printer, child))
                return true;
        return false;
    }
    return printer->is_whole || (node->is_changed && node->was) ||
           (!(node->flags & (TREE_USUAL | TREE_IDLE)) && node->kind != TREE_DIGEST);
}

static void begin_line(const struct printer *printer, const struct state_node *node, int indent,
                       int width)
{
    terminal_print(printer->terminal, STYLE_WARNING, "%-*s", indent, node->is_changed ? "*" : "");
    terminal_print(printer->terminal, node->is_changed ? STYLE_WARNING : STYLE_ACCENT, "%-*s",
                   width, node_title(node));
}

static void print_lines(const struct printer *printer, const char *text, int indent,
                        const char *stage)
{
    size_t line = 0;
    for (const char *at = text; *at; at += *at == '\n') {
        size_t length = strcspn(at, "\n");
        if (++line <= SHOWN_LINES || printer->is_whole) {
            terminal_print(printer->terminal, STYLE_FAINT, "%*s%4zu  ", indent, "", line);
            for (size_t from = 0, end = length - (length && at[length - 1] == '\r'); from < end;) {
                size_t piece = MINIMUM(strcspn(at + from, "\t\n"), end - from);
                terminal_print(printer->terminal, STYLE_PLAIN, "%.*s%s", (int)piece, at + from,
                               from + piece < end ? "    " : "");
                from += piece + 1;
            }
            terminal_print(printer->terminal, STYLE_PLAIN, "\n");
        }
        at += length;
    }
    if (line > SHOWN_LINES && !printer->is_whole)
        terminal_print(printer->terminal, STYLE_FAINT,
                       "%*s ...  %zu lines in all, which --stage %s shows\n", indent, "", line,
                       stage);
}

static void print_code(const struct printer *printer, const struct state_node *node, int indent)
{
    const struct terminal *terminal = printer->terminal;
    struct listing listing = {0};
    listing_make(node, printer->is_whole, &listing);
    bool is_disassembly = !strcmp(listing.origin, "disassembly");
    terminal_print(terminal, STYLE_PLAIN, "  %s%s%s\n",
                   !strcmp(listing.origin, "program")    ? "as the program gave it"
                   : node->kind == TREE_LISTING          ? "disassembly of the bytecode"
                   : !strcmp(listing.origin, "embedded") ? "embedded in the SPIR-V"
                   : is_disassembly                      ? "disassembly of the SPIR-V"
                                                         : "decompiled from the SPIR-V",
                   listing.main.name.size ? ": " : "", listing_text(&listing.main.name));
    print_lines(printer, listing_text(&listing.main.text), indent, node->parent->name);
    VECTOR_EACH(file, &listing.includes) {
        terminal_print(terminal, STYLE_FAINT, "%*sincludes %s\n", indent + 2, "",
                       listing_text(&file->name));
        if (printer->is_whole)
            print_lines(printer, listing_text(&file->text), indent, node->parent->name);
    }
    if (listing.disassembly.size && !is_disassembly) {
        terminal_print(terminal, STYLE_ACCENT, "%*sdisassembly\n", indent, "");
        print_lines(printer, listing_text(&listing.disassembly), indent, node->parent->name);
    }
    listing_release(&listing);
}

// A long matrix has a column to a line, and a long array an element.
static bool print_stacked(struct printer *printer, const struct state_node *node, int column,
                          enum style style)
{
    const struct tree_numbers *shape = &node->numbers;
    if (node->kind != TREE_NUMBERS || shape->rows == 1 || (shape->count && !printer->is_whole) ||
        (!shape->count && shape->columns == 1))
        return false;
    size_t count = shape->count ?: shape->columns;
    for (size_t i = 0; i < count; i++) {
        printer->value.size = 0;
        (shape->count ? append_element : append_column)(node, i, &printer->value);
        terminal_print(printer->terminal, style, "%*s%s%s%s", i ? column + 1 : 2, "", i ? "" : "[",
                       (const char *)printer->value.data, i + 1 < count ? "," : "]");
        if (i + 1 < count)
            terminal_print(printer->terminal, STYLE_PLAIN, "\n");
    }
    return true;
}

static void print_leaf(struct printer *printer, const struct state_node *node, int column)
{
    const struct terminal *terminal = printer->terminal;
    bool is_fault = !strcmp(node->name, "fault") || node_is_under(node, "faults");
    if (node->was)
        show_change(&(struct change){(struct state_node *)node->was, (struct state_node *)node},
                    &printer->old, &printer->value);
    if (!node->was || printer->is_whole)
        write_value(node, 0, printer->is_whole ? SIZE_MAX : SHOWN_NUMBERS, &printer->value);
    bool is_stacked = printer->value.size + (size_t)column > LINE_WIDTH &&
                      print_stacked(printer, node, column, STYLE_PLAIN);
    if (!is_stacked)
        terminal_print(terminal, is_fault ? STYLE_BAD : STYLE_PLAIN, "  %s",
                       (const char *)printer->value.data);
    if (!node->was) {
        terminal_print(terminal, STYLE_PLAIN, "\n");
        return;
    }
    if (is_stacked || (size_t)column + printer->value.size + printer->old.size + 8 > LINE_WIDTH) {
        terminal_print(terminal, STYLE_PLAIN, "\n");
        terminal_print(terminal, STYLE_FAINT, "%*s", column - 2, "was");
        if (!is_stacked || !print_stacked(printer, node->was, column, STYLE_FAINT))
            terminal_print(terminal, STYLE_FAINT, "  %s", (const char *)printer->old.data);
        terminal_print(terminal, STYLE_PLAIN, "\n");
    } else {
        terminal_print(terminal, STYLE_FAINT, "  (was %s)\n", (const char *)printer->old.data);
    }
}

// Puts all of a small group's members in `printer->old`, unless they need lines of their own.
static bool join(struct printer *printer, const struct state_node *node, int column)
{
    printer->old.size = 0;
    NODE_EACH(child, node) {
        if (!is_visible(printer, child))
            continue;
        if (node_is_branch(child) || node_is_code(child) || child->is_changed ||
            !strcmp(node->name, "uniforms") || printer->old.size > LINE_WIDTH)
            return false;
        bool is_named = child->kind != TREE_RESOURCE || !child->resource.place.resource ||
                        (strcmp(child->name, child->resource.kind) && child != node->first);
        bytes_print(&printer->old, "%s%s%s%s", printer->old.size ? ", " : "",
                    is_named ? child->name : "", is_named ? " " : "",
                    show_value(child, &printer->value));
    }
    return !printer->is_whole && printer->old.size + (size_t)column <= LINE_WIDTH;
}

static void print_members(struct printer *printer, const struct state_node *node, int indent)
{
    size_t width = 0, count = 0, hidden = 0;
    NODE_EACH(child, node)
        if (is_visible(printer, child) && strlen(node_title(child)) <= NAME_WIDTH)
            width = MAXIMUM(width, strlen(node_title(child)));
    int column = indent + (int)width + 2;
    NODE_EACH(child, node) {
        if (!is_visible(printer, child))
            continue;
        if (++count > SHOWN_MEMBERS && !printer->is_whole && !child->holds_change) {
            hidden++;
            continue;
        }
        bool is_joined = node_is_branch(child) && join(printer, child, column);
        begin_line(printer, child, indent, node_is_branch(child) && !is_joined ? 0 : (int)width);
        if (is_joined) {
            terminal_print(printer->terminal, STYLE_PLAIN, "  %s\n",
                           (const char *)printer->old.data);
        } else if (node_is_branch(child)) {
            terminal_print(printer->terminal, STYLE_PLAIN, "\n");
            print_members(printer, child, indent + 2);
        } else if (node_is_code(child)) {
            print_code(printer, child, indent);
        } else {
            print_leaf(printer, child, MAXIMUM(column, indent + (int)strlen(child->name) + 2));
        }
    }
    if (hidden)
        terminal_print(printer->terminal, STYLE_FAINT, "%*s... and %zu more, which --stage shows\n",
                       indent, "", hidden);
}

bool show_branch(const struct state_node *node, bool is_whole, const struct terminal *terminal)
{
    struct printer printer = {terminal, .is_whole = is_whole};
    if (!is_visible(&printer, node))
        return false;
    terminal_print(terminal, STYLE_PLAIN, "\n");
    terminal_print(terminal, STYLE_STRONG, "%s%s", node_title(node),
                   node_is_under(node, "shaders") && !node->size ? " shader" : "");
    terminal_print(terminal, STYLE_WARNING, "%s\n", node->is_changed ? "  * new" : "");
    print_members(&printer, node, 2);
    bytes_release(&printer.value);
    bytes_release(&printer.old);
    return true;
}
