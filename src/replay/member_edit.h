// EDIT_UNIFORM for the members of blocks: which words an edit changes, in any API.
#pragma once

#include "base/error.h"
#include "calls/field.h"
#include "replay/edit.h"

struct member_word {
    uint64_t offset; // as the field's own
    uint32_t value;
};

typedef VECTOR(struct member_word) member_words;

// What the shaders of one edit's events have had to offer. A zeroed one has seen none.
struct member_search {
    bool is_found;
    struct error refusal; // of a member that has the name
    struct near_name {
        char name[256];
        size_t distance;
    } nearest[4]; // the nearest first
};

// Steps past "[N]", if that comes next.
bool member_edit_take_index(const char **text, uint64_t *index);
// Appends a word for every four bytes that the edit sets in a field. `name` is the edit's, less any
// name of the block. `block` is what `state` shows before the field's name, such as "Lights.".
void member_edit_try(const struct edit *edit, const char *name, const char *block,
                     const struct field *field, struct member_search *search, member_words *words);
// Fails, saying why, unless it was found. `holders` is such as "constant buffer".
bool member_edit_conclude(const struct edit *edit, const struct member_search *search,
                          const char *holders, struct error *error);
