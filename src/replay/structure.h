// Writes a structure, or a call's arguments, into a tree by its shape.
#pragma once

#include "calls/shape.h"
#include "replay/tree.h"

// An API's own ways.
struct structure_style {
    bool (*hides)(const struct member *member);
    // For a member that has a `kind`. If it returns false, the value is written as a number.
    bool (*write_handle)(void *context, const struct member *member, const char *name,
                         uint64_t value);
    bool respells; // "pClearValues" becomes "clear_values"
    bool zero_is_usual;
};

struct structure_writer {
    struct tree *tree;
    const struct structure_style *style;
    void *context;
};

// Its members go into the group that is open.
void structure_write(const struct structure_writer *writer, const struct shape *shape,
                     const void *source);
// The rest of a chain is written inside its first link. Accepts NULL.
void structure_write_chain(const struct structure_writer *writer, const void *chain);
