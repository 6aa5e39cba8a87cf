#include "replay/structure.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum {
    NAME_SIZE = 128
};

static void spell(const char *name, bool respells, char out[NAME_SIZE])
{
    size_t length = 0;
    name += respells && name[0] == 'p' && isupper((unsigned char)name[1]);
    for (const char *at = name; *at && length + 2 < NAME_SIZE; at++) {
        if (respells && at > name && isupper((unsigned char)*at) && !isupper((unsigned char)at[-1]))
            out[length++] = '_';
        out[length++] = respells ? (char)tolower((unsigned char)*at) : *at;
    }
    out[length] = 0;
}

static void write_item(const struct structure_writer *writer, const struct member *member,
                       const char *name, const void *item)
{
    struct tree *tree = writer->tree;
    enum value_type type = member->parameter.type;
    if (member->shape) {
        tree_open(tree, "%s", name);
        structure_write(writer, member->shape, item);
        tree_close(tree);
        return;
    }
    if (member->size > sizeof(uint64_t)) {
        tree_digest(tree, name, 0, item, member->size);
        return;
    }
    uint64_t value = member_load(member, item);
    unsigned flags = tree_usual(!value && writer->style->zero_is_usual);
    if (member->kind && writer->style->write_handle(writer->context, member, name, value))
        return;
    if (type == VALUE_ENUM)
        tree_enumerant(tree, name, strstr(name, "filter") ? 0 : flags, member->parameter.group,
                       value);
    else if (type == VALUE_BITS || type == VALUE_BITS64)
        tree_mask(tree, name, member->parameter.group, value);
    else if (type <= VALUE_BOOL)
        tree_numbers(tree, name, flags, (struct tree_numbers){type, 1, .columns = 1}, &value);
}

static void write_array(const struct structure_writer *writer, const struct member *member,
                        const char *name, const char *items, uint64_t count)
{
    struct tree *tree = writer->tree;
    enum value_type type = member->parameter.type;
    if (member->shape || member->kind) {
        tree_open_list(tree, name);
        for (uint64_t i = 0; i < count; i++) {
            char number[24];
            (void)snprintf(number, sizeof(number), "%" PRIu64, i);
            write_item(writer, member, number, items + i * member->size);
        }
        tree_close(tree);
    } else if (type < VALUE_BOOL && member->size == value_size(type) &&
               count <= TREE_STORAGE_ELEMENTS) {
        tree_numbers(tree, name, 0, (struct tree_numbers){type, 1, 1, .count = (uint32_t)count},
                     items);
    } else {
        tree_digest(tree, name, 0, items, count * member->size);
    }
}

void structure_write(const struct structure_writer *writer, const struct shape *shape,
                     const void *source)
{
    SHAPE_EACH(member, shape) {
        if (member->form == MEMBER_CHAIN) {
            structure_write_chain(writer, ((const struct chain_link *)source)->next);
            continue;
        }
        uint64_t count = 0;
        const char *items = member_items(member, source, &count);
        if (!items || !count || member->form == MEMBER_STRING || writer->style->hides(member))
            continue;
        char name[NAME_SIZE];
        spell(member->parameter.name, writer->style->respells, name);
        if (member->form == MEMBER_PLAIN || member->parameter.flags & PARAMETER_SINGLE)
            write_item(writer, member, name, items);
        else
            write_array(writer, member, name, items, count);
    }
}

void structure_write_chain(const struct structure_writer *writer, const void *chain)
{
    const struct shape *shape =
        chain ? shape_tagged(((const struct chain_link *)chain)->tag) : NULL;
    if (!shape)
        return;
    tree_open(writer->tree, "%s", shape->name);
    structure_write(writer, shape, chain);
    tree_close(writer->tree);
}
