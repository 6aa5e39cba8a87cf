#include "shader/machine/leaves.h"

#include <string.h>

#include "shader/machine/code.h"
#include "shader/machine/path.h"

struct walk {
    const struct spirv *spirv;
    struct path path;
    int64_t location; // the next
    bool (*visit)(void *context, const struct module_leaf *leaf);
    void *context;
};

static void take_decorations(struct walk *walk, struct module_leaf *leaf, uint32_t id,
                             uint32_t member)
{
    const struct spirv *spirv = walk->spirv;
    if (spirv_is_decorated(spirv, id, member, SpvDecorationLocation))
        walk->location = spirv_decoration(spirv, id, member, SpvDecorationLocation);
    if (spirv_is_decorated(spirv, id, member, SpvDecorationBuiltIn))
        leaf->built_in = spirv_decoration(spirv, id, member, SpvDecorationBuiltIn);
    if (spirv_is_decorated(spirv, id, member, SpvDecorationStream))
        leaf->stream = spirv_decoration(spirv, id, member, SpvDecorationStream);
    leaf->component = spirv_decoration(spirv, id, member, SpvDecorationComponent);
    leaf->index |= spirv_decoration(spirv, id, member, SpvDecorationIndex);
    leaf->is_flat |= spirv_is_decorated(spirv, id, member, SpvDecorationFlat);
    leaf->is_noperspective |= spirv_is_decorated(spirv, id, member, SpvDecorationNoPerspective);
    leaf->is_centroid |= spirv_is_decorated(spirv, id, member, SpvDecorationCentroid);
    leaf->is_sample |= spirv_is_decorated(spirv, id, member, SpvDecorationSample);
    leaf->is_patch |= spirv_is_decorated(spirv, id, member, SpvDecorationPatch);
}

static uint32_t location_count(const struct module_leaf *leaf)
{
    const struct module_type *type = leaf->type;
    if (leaf->variable->space == MODULE_UNIFORM)
        return 1;
    bool is_matrix = type->kind == MODULE_MATRIX;
    return (is_matrix ? type->count : 1) * ((is_matrix ? type->element : type)->cells > 4 ? 2 : 1);
}

static bool walk_leaf(struct walk *walk, struct module_leaf leaf)
{
    const struct module_type *type = leaf.type;
    if (type->kind != MODULE_ARRAY && type->kind != MODULE_STRUCT) {
        bool is_located = walk->location >= 0 && walk->location <= INT32_MAX;
        leaf.name = walk->path.text;
        leaf.location = is_located ? (int32_t)walk->location : MODULE_NONE;
        walk->location += is_located ? location_count(&leaf) : 0;
        return walk->visit(walk->context, &leaf);
    }
    for (uint32_t i = 0; i < type->count; i++) {
        struct part part = code_part(type, i);
        struct module_leaf inner = leaf;
        if (!part.type->cells ||
            !(part.type->has_numbers || part.type->has_handles || part.type->has_pointers)) {
            if (type->kind == MODULE_ARRAY)
                break;
            continue;
        }
        inner.type = part.type;
        inner.cell += part.cell;
        size_t before;
        if (type->kind == MODULE_STRUCT) {
            before = path_add_member(&walk->path, type->members[i].name);
            take_decorations(walk, &inner, type->id, i);
        } else {
            before = path_add_index(&walk->path, i);
            inner.element = i;
        }
        bool goes_on = walk_leaf(walk, inner);
        path_cut(&walk->path, before);
        if (!goes_on)
            return false;
    }
    return true;
}

bool leaves_visit(const struct module *module, const struct module_variable *variable,
                  bool (*visit)(void *context, const struct module_leaf *leaf), void *context)
{
    struct walk walk = {&module->spirv, .location = MODULE_NONE, visit, context};
    struct module_leaf leaf = {
        .variable = variable,
        .type = variable->vertex_count ? variable->type->element : variable->type,
        .built_in = MODULE_NONE,
    };
    const struct module_type *inner = code_innermost(variable->type);
    if (!inner->is_block)
        path_add_member(&walk.path, variable->name);
    else if (strncmp(inner->name, "gl_", 3))
        path_add_member(&walk.path, inner->name);
    take_decorations(&walk, &leaf, variable->id, SPIRV_WHOLE);
    return walk_leaf(&walk, leaf);
}

struct listing {
    struct arena *arena;
    VECTOR(struct module_leaf) leaves;
};

static bool list_leaf(void *context, const struct module_leaf *leaf)
{
    struct listing *listing = context;
    struct module_leaf copy = *leaf;
    copy.name = arena_copy(listing->arena, leaf->name, strlen(leaf->name));
    VECTOR_PUSH(&listing->leaves, copy);
    return listing->leaves.count < MODULE_LEAF_LIMIT;
}

size_t module_leaves(const struct module *module, const struct module_variable *variable,
                     struct arena *arena, struct module_leaf **leaves)
{
    struct listing listing = {.arena = arena};
    leaves_visit(module, variable, list_leaf, &listing);
    size_t count = listing.leaves.count;
    *leaves = arena_copy(arena, listing.leaves.items, count * sizeof(**leaves));
    VECTOR_RELEASE(&listing.leaves);
    return count;
}
