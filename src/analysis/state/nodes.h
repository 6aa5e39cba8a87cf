// The pipeline's state at an event, as the tree that a back end wrote.
#pragma once

#include <string.h>

#include "base/arena.h"
#include "replay/tree.h"
#include "replay/worker.h"

struct state_node {
    enum tree_kind kind;
    unsigned flags;
    const char *name;
    // What follows the head of its payload: values, text or a label. It is aligned, and has a NUL
    // after it.
    const void *data;
    size_t size;
    union {
        struct tree_numbers numbers;
        struct tree_resource resource;
    };
    struct state_node *parent, *first, *next;

    // Set by `changes_mark`.
    bool is_changed, holds_change;
    const struct state_node *was; // NULL if it is new
};

// A zeroed one is empty.
struct state {
    struct arena arena;
    struct state_node *root;
};

// It replaces what the state held. The tree has been checked.
bool state_read(struct worker *worker, struct pipeline_question question, struct state *state,
                struct error *error);
void state_release(struct state *state);

static inline bool node_is_branch(const struct state_node *node)
{
    return node->kind == TREE_GROUP || node->kind == TREE_LIST;
}

static inline bool node_is_code(const struct state_node *node)
{
    return node &&
           (node->kind == TREE_SOURCE || node->kind == TREE_SPIRV || node->kind == TREE_LISTING);
}

// What the API calls it, which may be its name.
static inline const char *node_title(const struct state_node *node)
{
    return node_is_branch(node) && node->size ? node->data : node->name;
}

static inline bool node_is_buffer(const struct state_node *node)
{
    return node->kind == TREE_RESOURCE && !strcmp(node->resource.kind, "buffer");
}

// NOLINTBEGIN(bugprone-macro-parentheses): it declares its first argument
#define NODE_EACH(child, node) \
    for (struct state_node *child = (node)->first; child; child = child->next)
// NOLINTEND(bugprone-macro-parentheses)

// These take NULL, and give it if there is none.
struct state_node *node_child(const struct state_node *node, const char *name);
// The next in the order of the tree, among those that `top` holds.
struct state_node *node_after(const struct state_node *node, const struct state_node *top);
// Appends a path such as "shaders.fragment.uniforms.tint".
void node_path(const struct state_node *node, struct bytes *out);
// Whether it lies in a branch of this name.
bool node_is_under(const struct state_node *node, const char *name);
