#include "analysis/state/changes.h"

#include <ctype.h>
#include <string.h>

#include "base/hash.h"
#include "base/map.h"

static uint64_t key_of(const struct state_node *node)
{
    return hash_bytes(node->name, strlen(node->name)) + node_is_branch(node);
}

void changes_pair(struct state_node *old, struct state_node *new, change_list *pairs)
{
    struct map unmatched = {0};
    NODE_EACH(child, old)
        if (!map_get(&unmatched, key_of(child)))
            map_set(&unmatched, key_of(child), child);
    NODE_EACH(child, new) {
        struct state_node *match = map_remove(&unmatched, key_of(child));
        // A branch that has come or gone with nothing in it is no change.
        if (match && node_is_branch(child))
            changes_pair(match, child, pairs);
        else if (match || child->first || !node_is_branch(child))
            VECTOR_PUSH(pairs, (struct change){match, child});
    }
    NODE_EACH(child, old)
        if (map_get(&unmatched, key_of(child)) == child && (child->first || !node_is_branch(child)))
            VECTOR_PUSH(pairs, (struct change){child, NULL});
    map_release(&unmatched);
}

static bool differ_only_in_version(const char *first, const char *second, size_t size)
{
    bool is_in_prefix = true;
    for (size_t i = 0; i < size; i++) {
        is_in_prefix = first[i] == ' ' || (is_in_prefix && first[i] != '_');
        if (first[i] != second[i] && !(is_in_prefix && isdigit((unsigned char)first[i]) &&
                                       isdigit((unsigned char)second[i])))
            return false;
    }
    return true;
}

bool changes_are_equal(const struct state_node *old, const struct state_node *new, bool ignores_ids)
{
    if (!old || !new || old->kind != new->kind)
        return false;
    if (old->kind == TREE_RESOURCE) {
        uint64_t first = old->resource.place.resource, second = new->resource.place.resource;
        return ignores_ids ? !first == !second : first == second;
    }
    if (old->size == new->size && (old->flags ^ new->flags) & TREE_RENAMED)
        return differ_only_in_version(old->data, new->data, old->size);
    return old->size == new->size && !memcmp(old->data, new->data, old->size) &&
           (old->kind != TREE_NUMBERS ||
            (old->numbers.type == new->numbers.type && old->numbers.rows == new->numbers.rows));
}

void changes_mark(struct state_node *old, struct state_node *new, change_list *changes)
{
    change_list pairs = {0};
    changes_pair(old, new, &pairs);
    VECTOR_EACH(pair, &pairs) {
        // A call's arguments are no state.
        if (changes_are_equal(pair->old, pair->new, false) ||
            node_is_under(change_node(pair), "arguments"))
            continue;
        VECTOR_PUSH(changes, *pair);
        if (!pair->new)
            continue;
        pair->new->is_changed = true;
        pair->new->was = pair->old;
        for (struct state_node *above = pair->new; above; above = above->parent)
            above->holds_change = true;
    }
    VECTOR_RELEASE(&pairs);
}

const char *changes_verb(const struct call *call)
{
    const char *colon = strrchr(call->signature->name, ':');
    return colon ? colon + 1 : call->signature->name;
}
