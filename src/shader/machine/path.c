#include "shader/machine/path.h"

#include <stdio.h>
#include <string.h>

#include "shader/machine/code.h"

static size_t add(struct path *path, const char *text)
{
    size_t before = path->size, size = strnlen(text, sizeof(path->text) - 1 - before);
    memcpy(path->text + before, text, size);
    path_cut(path, before + size);
    return before;
}

size_t path_add_member(struct path *path, const char *name)
{
    size_t before = add(path, path->size ? "." : "");
    add(path, name);
    return before;
}

size_t path_add_index(struct path *path, uint32_t index)
{
    char text[16];
    (void)snprintf(text, sizeof(text), "[%u]", index);
    return add(path, text);
}

size_t path_add_any_index(struct path *path)
{
    return add(path, "[]");
}

void path_cut(struct path *path, size_t size)
{
    path->size = size;
    path->text[size] = 0;
}

struct path path_of_variable(const struct module_variable *variable)
{
    struct path path = {0};
    add(&path, *variable->name ? variable->name : code_innermost(variable->type)->name);
    if (!path.size)
        path.size = snprintf(path.text, sizeof(path.text), "%%%u", variable->id);
    return path;
}

const struct module_type *path_add_cell(struct path *path, const struct module_type *type,
                                        uint32_t cell, uint32_t *element)
{
    *element = 0;
    while (type->kind == MODULE_ARRAY || type->kind == MODULE_STRUCT) {
        uint32_t index = 0;
        if (type->kind == MODULE_ARRAY) {
            if (!type->element->cells)
                return NULL;
            index = cell / type->element->cells;
            if (type->count && index >= type->count)
                return NULL;
            *element = *element * type->count + index;
            path_add_index(path, index);
        } else {
            if (!type->count)
                return NULL;
            while (index + 1 < type->count && type->members[index + 1].cell <= cell)
                index++;
            *element = 0;
            path_add_member(path, type->members[index].name);
        }
        struct part part = code_part(type, index);
        cell -= part.cell;
        type = part.type;
    }
    return cell < type->cells ? type : NULL;
}
