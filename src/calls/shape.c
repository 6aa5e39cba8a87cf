#include "calls/shape.h"

#include <stdlib.h>
#include <string.h>

static int compare_name(const void *name, const void *shape)
{
    return strcmp(name, (*(const struct shape *const *)shape)->name);
}

static int compare_tag(const void *tag, const void *shape)
{
    uint32_t a = *(const uint32_t *)tag, b = (*(const struct shape *const *)shape)->tag;
    return (a > b) - (a < b);
}

const struct shape *shape_named(const char *name)
{
    const struct shape *const *found =
        bsearch(name, shapes_by_name, shapes_by_name_count, sizeof(*found), compare_name);
    return found ? *found : NULL;
}

const struct shape *shape_tagged(uint32_t tag)
{
    const struct shape *const *found =
        bsearch(&tag, shapes_by_tag, shapes_by_tag_count, sizeof(*found), compare_tag);
    return found ? *found : NULL;
}

bool shape_fits(const struct shape *shape, const struct signature *signature)
{
    bool same = signature->parameter_count == shape->member_count;
    for (unsigned i = 0; same && i < shape->member_count; i++) {
        const struct parameter *a = &signature->parameters[i], *b = &shape->members[i].parameter;
        same = a->type == b->type && !((a->flags ^ b->flags) & PARAMETER_ARRAY);
    }
    return same;
}

const void *chain_find(const void *chain, uint32_t tag)
{
    const struct chain_link *link = chain;
    while (link && link->tag != tag)
        link = link->next;
    return link;
}

inline const void *member_items(const struct member *member, const void *owner, uint64_t *count)
{
    const void *place = (const char *)owner + member->offset;
    *count = member->form == MEMBER_PLAIN ? 1 : member->length;
    if (member->form == MEMBER_PLAIN)
        return place;
    const void *items = member->is_used && !member->is_used(owner) ? NULL
                        : member->form == MEMBER_FIXED             ? place
                                                                   : *(const void *const *)place;
    if (!items)
        *count = 0;
    else if (member->form == MEMBER_STRING)
        *count = strlen(items) + 1;
    else if (member->count)
        *count = member->count(owner);
    return items;
}

static void deepen_members(const struct shape *shape, void *copy, unsigned first,
                           struct copier *copier);

// Goes along the chain, so that its length takes no stack.
static struct chain_link *copy_chain(struct chain_link *source, struct copier *copier)
{
    struct chain_link *first = NULL, **next = &first;
    for (; source; source = source->next) {
        const struct shape *shape = shape_tagged(source->tag);
        if (!shape && copier->keeps_unknown)
            break;
        if (!shape || (copier->skips_unreplayed && !shape->is_replayed))
            continue;
        *next = memcpy(arena_allocate(copier->arena, shape->size), source, shape->size);
        deepen_members(shape, *next, 1, copier);
        next = &(*next)->next;
    }
    *next = source;
    return first;
}

static void deepen_items(const struct member *member, char *items, uint64_t count,
                         struct copier *copier)
{
    for (char *item = items; item < items + count * member->size; item += member->size) {
        if (member->shape) {
            shape_deepen(member->shape, item, copier);
        } else if (member->parameter.type == VALUE_TEXTS) {
            const char **text = (const char **)item;
            *text = arena_copy(copier->arena, *text, *text ? strlen(*text) : 0);
        } else {
            member_store(member, item, copier->convert(copier, member, member_load(member, item)));
        }
    }
}

static const uint8_t *places_of(const struct shape *shape, const struct copier *copier)
{
    return copier->convert ? shape->converted : shape->followed;
}

static void deepen_members(const struct shape *shape, void *copy, unsigned first,
                           struct copier *copier)
{
    for (const uint8_t *place = places_of(shape, copier) + first; *place != SHAPE_END; place++) {
        const struct member *member = &shape->members[*place];
        void **field = (void **)((char *)copy + member->offset);
        if (member->form == MEMBER_PLAIN) {
            member_store(member, field,
                         copier->convert(copier, member, member_load(member, field)));
            continue;
        }
        if (member->form != MEMBER_FIXED && !*field)
            continue;
        bool has_more = member->shape ? *places_of(member->shape, copier) != SHAPE_END
                                      : (member->kind && copier->convert) ||
                                            member->parameter.type == VALUE_TEXTS;
        uint64_t count;
        void *items = (void *)member_items(member, copy, &count);
        if (member->form == MEMBER_CHAIN)
            items = copy_chain(items, copier);
        else if (member->form > MEMBER_FIXED && items && (has_more || !copier->borrows))
            items = memcpy(arena_allocate(copier->arena, count * member->size), items,
                           count * member->size);
        if (member->form > MEMBER_FIXED)
            *field = items;
        if (has_more && items)
            deepen_items(member, items, count, copier);
    }
}

void shape_deepen(const struct shape *shape, void *copy, struct copier *copier)
{
    deepen_members(shape, copy, 0, copier);
}

void *shape_copy(const struct shape *shape, const void *source, struct copier *copier)
{
    void *copy = memcpy(arena_allocate(copier->arena, shape->size), source, shape->size);
    shape_deepen(shape, copy, copier);
    return copy;
}

struct visitor {
    void (*visit)(void *context, const struct member *member, uint64_t value);
    void *context;
};

static void visit_members(const struct shape *shape, const void *source, bool is_chained,
                          const struct visitor *visitor)
{
    SHAPE_EACH(member, shape) {
        uint64_t count;
        bool is_chain = member->form == MEMBER_CHAIN;
        if (is_chain ? is_chained : !member->shape && !member->kind)
            continue;
        const char *items = member_items(member, source, &count);
        for (const struct chain_link *link = is_chain ? (const void *)items : NULL; link;
             link = link->next)
            if (shape_tagged(link->tag))
                visit_members(shape_tagged(link->tag), link, true, visitor);
        for (uint64_t i = 0; !is_chain && i < count; i++)
            if (member->shape)
                visit_members(member->shape, items + i * member->size, false, visitor);
            else
                visitor->visit(visitor->context, member,
                               member_load(member, items + i * member->size));
    }
}

void shape_visit(const struct shape *shape, const void *source,
                 void (*visit)(void *context, const struct member *member, uint64_t value),
                 void *context)
{
    visit_members(shape, source, false, &(struct visitor){visit, context});
}
