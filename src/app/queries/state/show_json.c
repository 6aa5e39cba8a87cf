#include <inttypes.h>

#include "analysis/state/listing.h"
#include "app/queries/state/show.h"

// Arrays nest in this order: elements, columns and rows. A count of 0 has no array.
static json_t *numbers_json(const struct state_node *node, unsigned depth, size_t *next)
{
    const struct tree_numbers *shape = &node->numbers;
    const uint32_t counts[] = {shape->count, shape->columns > 1 ? shape->columns : 0,
                               shape->rows > 1 ? shape->rows : 0};
    if (depth == ARRAY_COUNT(counts))
        return json_from_value(shape->type, value_at(shape->type, node->data, (*next)++));
    if (!counts[depth])
        return numbers_json(node, depth + 1, next);
    json_t *array = json_array();
    for (uint32_t i = 0; i < counts[depth]; i++)
        json_array_append_new(array, numbers_json(node, depth + 1, next));
    return array;
}

static json_t *text_json(const struct bytes *text)
{
    return json_from_text(listing_text(text));
}

json_t *show_json(const struct state_node *node)
{
    json_t *made;
    switch (node ? node->kind : TREE_END) {
    case TREE_GROUP:
        made = json_object();
        NODE_EACH(child, node)
            show_json_member(made, child);
        return made;
    case TREE_LIST:
        made = json_array();
        NODE_EACH(child, node)
            json_array_append_new(made, show_json(child));
        return made;
    case TREE_NUMBERS:
        return numbers_json(node, 0, &(size_t){0});
    case TREE_WORDS:
        return json_from_sized_text(node->data, node->size);
    case TREE_SOURCE:
    case TREE_LISTING:
    case TREE_SPIRV: {
        struct listing listing = {0};
        listing_make(node, false, &listing);
        made = text_json(&listing.main.text);
        listing_release(&listing);
        return made;
    }
    case TREE_RESOURCE:
        if (!node->resource.place.resource)
            return json_null();
        return JSON_OBJECT_OF({"id", json_from_unsigned(node->resource.place.resource)},
                              {"kind", json_from_text(node->resource.kind)},
                              {"label", json_from_sized_text(node->data, node->size)});
    case TREE_DIGEST:
        return json_sprintf("%016" PRIx64, value_at(VALUE_U64, node->data, 0).u);
    default:
        return json_null();
    }
}

static void add_compiled(json_t *object, const struct state_node *node)
{
    struct listing listing = {0};
    listing_make(node, true, &listing);
    json_t *includes = json_object();
    VECTOR_EACH(file, &listing.includes)
        json_set_named(includes, listing_text(&file->name), text_json(&file->text));
    json_object_update_new(
        object, JSON_OBJECT_OF({"source", text_json(&listing.main.text)},
                               {"source_origin", json_string(listing.origin)},
                               {"file", text_json(&listing.main.name)}, {"includes", includes},
                               {"disassembly", text_json(&listing.disassembly)}));
    if (listing.language)
        json_object_set_new(object, "language", json_from_text(listing.language));
    listing_release(&listing);
}

void show_json_member(json_t *object, const struct state_node *node)
{
    if (node->kind == TREE_SPIRV || node->kind == TREE_LISTING) {
        add_compiled(object, node);
        return;
    }
    json_set_named(object, node->name, show_json(node));
    if (node->kind == TREE_SOURCE)
        json_object_set_new(object, "source_origin", json_string("program"));
    if (node->kind == TREE_NUMBERS && node->numbers.whole > node->numbers.count) {
        struct bytes name = {0};
        bytes_print(&name, "%s.length", node->name);
        json_set_named(object, (const char *)name.data, json_from_unsigned(node->numbers.whole));
        bytes_release(&name);
    }
}
