// Values as they were at one moment, ready to be shown after the machine has moved on.
#pragma once

#include "app/json.h"
#include "app/terminal.h"
#include "shader/debugger/watch.h"

enum {
    SHOWN_NUMBER_LIMIT = 4096, // on one value's JSON
    SHOWN_TEXT_ROOM = 200,
};

struct shown {
    char *name;
    char *text;    // the value, or why there is none
    json_t *value; // NULL if there is none
};

// A zeroed one is empty.
struct shown_list {
    VECTOR(struct shown) items;
    size_t numbers; // about how many it holds
};

void shown_add(struct shown_list *list, const char *name, const struct datum *datum);
void shown_add_watch(struct shown_list *list, struct watch *watch, const struct vantage *vantage);
void shown_add_scope(struct shown_list *list, const struct vantage *vantage, enum scope_kind kind);
// As one struct.
void shown_add_group(struct shown_list *list, const char *name, const struct shown_list *members);
void shown_release(struct shown_list *list);

// An object of the values, with null where there is none.
json_t *shown_json(const struct shown_list *list);
// "name = value", one to a line.
void shown_print(const struct shown_list *list, int indent, const struct terminal *terminal);

// A value as a tree for a page to draw, with the first of its parts: a NODE of the manual's.
json_t *shown_node(const char *name, const struct datum *datum);
// What a part is called, such as "mass" or "[3]".
void shown_part_name(const struct datum *whole, uint32_t index, struct bytes *out);
// The watch that gives a part, from the one that gives the whole.
void shown_part_path(const struct datum *whole, uint32_t index, const char *path,
                     struct bytes *out);
