#include "app/debug/shown.h"

#include <string.h>

#include "base/memory.h"

enum {
    NODE_LIMIT = 256,    // in one tree
    CHILDREN_LIMIT = 64, // of any node but a stretch, which has been asked for
    NODE_TEXT_ROOM = 80,
};

static json_t *number_json(const struct datum *datum)
{
    union value value = {.u = datum->numbers[0].integer};
    enum module_kind number = datum->shape.number;
    if (datum->unknown & 1)
        return json_null();
    if (number == MODULE_FLOAT && datum->shape.bits < 64)
        return json_from_value(VALUE_F32, (union value){.f = (float)datum->numbers[0].real});
    return json_from_value(number == MODULE_FLOAT     ? VALUE_F64
                           : number == MODULE_BOOLEAN ? VALUE_BOOL
                           : number == MODULE_SIGNED  ? VALUE_I64
                                                      : VALUE_U64,
                           value);
}

static json_t *text_json(const struct datum *datum, size_t room)
{
    struct bytes text = {0};
    datum_print(datum, room, &text);
    json_t *string = json_from_sized_text((const char *)text.data, text.size);
    bytes_release(&text);
    return string;
}

// References can lead round in a circle.
static json_t *value_json(const struct datum *datum, size_t *spent, unsigned depth)
{
    ++*spent;
    if (datum_is_scalar(datum)) {
        struct datum typed = datum_typed(datum);
        return number_json(&typed);
    }
    if (datum->form == DATUM_STORED && datum->stored.type->kind > MODULE_POINTER)
        return text_json(datum, SHOWN_TEXT_ROOM);
    bool is_struct = datum_is_struct(datum);
    json_t *whole = is_struct ? json_object() : json_array();
    --*spent;
    *spent += !datum->count;
    for (uint32_t i = 0; i < datum->count; i++) {
        char spare[16];
        bool is_cut = datum->form != DATUM_NUMERIC &&
                      (*spent >= SHOWN_NUMBER_LIMIT || depth > MODULE_DEPTH_LIMIT);
        struct datum part = datum_part(datum, i);
        json_t *value = is_cut ? json_string("...") : value_json(&part, spent, depth + 1);
        *spent += is_cut;
        if (is_struct)
            json_set_named(whole, datum_member_name(datum, i, spare), value);
        else
            json_array_append_new(whole, value);
        if (is_cut)
            break;
    }
    return whole;
}

static void add(struct shown_list *list, const char *name, struct bytes text, json_t *value)
{
    VECTOR_PUSH(&list->items,
                (struct shown){memory_copy(name, strlen(name)), (char *)text.data, value});
}

void shown_add(struct shown_list *list, const char *name, const struct datum *datum)
{
    struct bytes text = {0};
    size_t spent = 0;
    datum_print(datum, SHOWN_TEXT_ROOM, &text);
    add(list, name, text, value_json(datum, &spent, 0));
    list->numbers += spent;
}

void shown_add_watch(struct shown_list *list, struct watch *watch, const struct vantage *vantage)
{
    struct datum datum;
    struct error problem;
    if (watch_evaluate(watch, vantage, &datum, &problem)) {
        shown_add(list, watch_text(watch), &datum);
        return;
    }
    struct bytes text = {0};
    bytes_print(&text, "%s", problem.message);
    add(list, watch_text(watch), text, NULL);
    list->numbers++;
}

void shown_add_scope(struct shown_list *list, const struct vantage *vantage, enum scope_kind kind)
{
    struct scope scope = {0};
    scope_list(&scope, vantage, kind);
    VECTOR_EACH(entry, &scope.entries)
        shown_add(list, entry->name, &entry->datum);
    scope_release(&scope);
}

void shown_add_group(struct shown_list *list, const char *name, const struct shown_list *members)
{
    struct bytes text = {0};
    bytes_print(&text, "{");
    VECTOR_EACH(member, &members->items)
        bytes_print(&text, "%s%s = %s", text.size > 1 ? ", " : "", member->name, member->text);
    bytes_print(&text, "}");
    add(list, name, text, shown_json(members));
    list->numbers += members->numbers;
}

void shown_release(struct shown_list *list)
{
    VECTOR_EACH(item, &list->items) {
        free(item->name);
        free(item->text);
        json_decref(item->value);
    }
    VECTOR_RELEASE(&list->items);
}

json_t *shown_json(const struct shown_list *list)
{
    json_t *object = json_object();
    VECTOR_EACH(item, &list->items)
        json_set_named(object, item->name, item->value ? json_incref(item->value) : json_null());
    return object;
}

void shown_print(const struct shown_list *list, int indent, const struct terminal *terminal)
{
    VECTOR_EACH(item, &list->items) {
        terminal_print(terminal, STYLE_ACCENT, "%*s%s", indent, "", item->name);
        terminal_print(terminal, item->value ? STYLE_PLAIN : STYLE_FAINT, "%s %s\n",
                       item->value ? " =" : ":", item->text);
    }
}

void shown_part_name(const struct datum *whole, uint32_t index, struct bytes *out)
{
    char spare[16];
    const char *name = datum_member_name(whole, index, spare);
    if (name)
        bytes_print(out, "%s", name);
    else
        bytes_print(out, "[%u]", whole->first + index);
}

void shown_part_path(const struct datum *whole, uint32_t index, const char *path, struct bytes *out)
{
    char spare[16];
    const char *name = datum_member_name(whole, index, spare);
    // A "%" at the start is an id's.
    bool needs_brackets = strpbrk(path + (*path == '%'), " +-*/%?<>=&|^!~");
    bytes_print(out, needs_brackets ? "(%s)" : "%s", path);
    if (name)
        bytes_print(out, ".%s", name);
    else
        bytes_print(out, "[%u]", index);
}

static json_t *node_json(const char *name, const char *path, const struct datum *datum,
                         uint32_t most_children, size_t room)
{
    struct bytes text = {0};
    datum_print_type(datum, &text);
    json_t *children = json_array();
    uint32_t count = datum->form == DATUM_NUMERIC && datum->shape.columns == 1 ? 0 : datum->count;
    json_t *node = JSON_OBJECT_OF({"name", json_from_text(name)}, {"path", json_from_text(path)},
                                  {"type", json_from_text((const char *)text.data)},
                                  {"text", text_json(datum, NODE_TEXT_ROOM)},
                                  {"count", json_integer(count)}, {"children", children});
    if (datum->form == DATUM_NUMERIC)
        json_object_set_new(node, "value", value_json(datum, &(size_t){0}, 0));
    // The children share what room is left, and a reference's is opened only when it is asked for.
    count = room < MINIMUM(count, most_children) ? 0 : MINIMUM(count, most_children);
    for (uint32_t i = 0; i < count; i++) {
        struct bytes part_path = {0};
        struct datum part = datum_part(datum, i);
        text.size = 0;
        shown_part_name(datum, i, &text);
        shown_part_path(datum, i, path, &part_path);
        json_array_append_new(
            children,
            node_json((const char *)text.data, (const char *)part_path.data, &part, CHILDREN_LIMIT,
                      datum_is_stored(&part, MODULE_POINTER) ? 0 : (room - count) / count));
        bytes_release(&part_path);
    }
    bytes_release(&text);
    return node;
}

json_t *shown_node(const char *name, const struct datum *datum)
{
    bool is_stretch = datum_is_array(datum) && strchr(name, ':');
    return node_json(name, name, datum, is_stretch ? NODE_LIMIT : CHILDREN_LIMIT, NODE_LIMIT);
}
