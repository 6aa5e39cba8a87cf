// How two states differ.
#pragma once

#include "analysis/state/nodes.h"

// A leaf of each state, or a whole node that only one has.
struct change {
    struct state_node *old, *new;
};

typedef VECTOR(struct change) change_list;

// Appends every pair of leaves with the same path, changed or not, and every node with no match.
void changes_pair(struct state_node *old, struct state_node *new, change_list *pairs);
// Whether two leaves hold the same. With `ignores_ids`, any resource is like any other.
bool changes_are_equal(const struct state_node *old, const struct state_node *new,
                       bool ignores_ids);
// Appends the changes between two states of one capture, and marks the new one's nodes.
void changes_mark(struct state_node *old, struct state_node *new, change_list *changes);

static inline const struct state_node *change_node(const struct change *change)
{
    return change->new ?: change->old;
}

// What a call does: its name less that of its interface, which changes with the API's version.
const char *changes_verb(const struct call *call);
