// The name of a part of a variable, such as "lights[1].color". One that is too long is cut short.
#pragma once

#include "shader/machine/module.h"

struct path {
    char text[400];
    size_t size;
};

// Each returns the size before it, for path_cut.
size_t path_add_member(struct path *path, const char *name);
size_t path_add_index(struct path *path, uint32_t index);
size_t path_add_any_index(struct path *path); // "[]"
void path_cut(struct path *path, size_t size);

// What a variable is called in a sentence: its name, or else its block's, or else its id.
struct path path_of_variable(const struct module_variable *variable);
// Goes on from a type into the part that holds `cell`, down to a leaf, whose type it returns. It
// also gives the leaf's index in the arrays that lead straight to it. NULL if there is no such
// cell.
const struct module_type *path_add_cell(struct path *path, const struct module_type *type,
                                        uint32_t cell, uint32_t *element);
