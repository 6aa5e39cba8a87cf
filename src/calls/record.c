#include "calls/record.h"

#include <string.h>

#include "calls/codec.h"

static void put_record(struct bytes *out, const struct shape *shape, const void *source,
                       bool is_chained);

static struct argument scalar_of(const struct member *member, const void *item)
{
    union value value = {.u = member_load(member, item)};
    if (member->parameter.type == VALUE_BOOL)
        return (struct argument){.value.u = value.u != 0};
    return (struct argument){.value = value_at(member->parameter.type, &value, 0)};
}

// Data that has to be put together is left in `scratch`, which starts empty.
static struct argument argument_of(const struct member *member, const void *owner,
                                   struct bytes *scratch)
{
    uint64_t count;
    const char *items = member_items(member, owner, &count);
    if (member->form == MEMBER_PLAIN)
        return scalar_of(member, items);
    if (!items)
        return (struct argument){.form = FORM_ADDRESS};
    enum value_type type = member->parameter.type;
    if (type != VALUE_RECORDS && type != VALUE_TEXTS) {
        uint64_t size = type == VALUE_TEXT ? strnlen(items, count) : count * member->size;
        return (struct argument){.value.data = items, .size = size, .form = FORM_DATA};
    }
    for (const struct chain_link *link = member->form == MEMBER_CHAIN ? (const void *)items : NULL;
         link; link = link->next) {
        const struct shape *shape = shape_tagged(link->tag);
        if (shape) {
            bytes_append_number(scratch, link->tag);
            put_record(scratch, shape, link, true);
        }
    }
    for (uint64_t i = 0; i < count; i++) {
        const char *text = member->shape ? NULL : ((const char *const *)items)[i];
        if (member->shape)
            put_record(scratch, member->shape, items + i * member->size, false);
        else
            bytes_append(scratch, text, strlen(text) + 1);
    }
    return (struct argument){.value.data = scratch->data, .size = scratch->size, .form = FORM_DATA};
}

static void put_record(struct bytes *out, const struct shape *shape, const void *source,
                       bool is_chained)
{
    struct bytes scratch = {0};
    SHAPE_EACH(member, shape) {
        scratch.size = 0;
        struct argument argument = is_chained && member->form == MEMBER_CHAIN
                                       ? (struct argument){.form = FORM_ADDRESS}
                                       : argument_of(member, source, &scratch);
        argument_encode(&member->parameter, &argument, out);
    }
    bytes_release(&scratch);
}

void record_to_arguments(const struct shape *shape, const void *source, struct argument *arguments,
                         struct arena *arena)
{
    struct bytes scratch = {0};
    for (unsigned i = 0; i < shape->member_count; i++) {
        scratch.size = 0;
        arguments[i] = argument_of(&shape->members[i], source, &scratch);
        if (scratch.size)
            arguments[i].value.data = arena_copy(arena, scratch.data, scratch.size);
    }
    bytes_release(&scratch);
}

void record_open(struct record_cursor *cursor, const struct parameter *parameter,
                 const struct argument *argument)
{
    *cursor = (struct record_cursor){
        .reader = {argument->value.data, argument->size},
        .is_chain = !*parameter->group,
        .shape = shape_named(parameter->group),
    };
}

bool record_next(struct record_cursor *cursor)
{
    struct reader *reader = &cursor->reader;
    if (reader->failed || !reader->left)
        return false;
    if (cursor->is_chain)
        cursor->shape = shape_tagged((uint32_t)reader_number(reader));
    cursor->member = NULL;
    reader->failed |= !cursor->shape;
    return !reader->failed;
}

bool record_next_member(struct record_cursor *cursor)
{
    const struct shape *shape = cursor->shape;
    cursor->member = cursor->member ? cursor->member + 1 : shape->members;
    if (cursor->member == shape->members + shape->member_count ||
        !argument_decode(&cursor->reader, &cursor->member->parameter, &cursor->argument))
        return false;
    cursor->signature = (struct signature){shape->name, &cursor->member->parameter, 1, ROLE_NONE};
    cursor->call = (struct call){.signature = &cursor->signature, .arguments = &cursor->argument};
    return true;
}

bool record_member_is_blank(const struct record_cursor *cursor)
{
    return cursor->member->form == MEMBER_CHAIN
               ? !cursor->argument.size
               : cursor->member->form == MEMBER_FIXED && cursor->argument.form == FORM_ADDRESS;
}

struct decoder {
    struct arena *arena;
    unsigned depth;
};

static bool take_member(struct decoder *decoder, const struct member *member,
                        const struct argument *argument, void *owner, uint64_t *count);

// A count may follow its array, so the lengths are checked when all is read.
static bool has_right_lengths(const struct shape *shape, const void *record, const uint64_t *counts)
{
    SHAPE_EACH(member, shape) {
        if (member->form != MEMBER_POINTER && member->form != MEMBER_STRING)
            continue;
        bool is_used = !member->is_used || member->is_used(record);
        uint64_t wanted = member->count ? member->count(record) : member->length;
        uint64_t found = counts[member - shape->members];
        bool is_null = !*(void *const *)((const char *)record + member->offset);
        if (is_null ? is_used && !member->is_optional && (wanted || member->form == MEMBER_STRING)
                    : !is_used || found != wanted)
            return false;
    }
    return true;
}

static bool take_record(struct decoder *decoder, struct record_cursor *cursor, void *record)
{
    const struct shape *shape = cursor->shape;
    uint64_t *counts = arena_allocate(decoder->arena, shape->member_count * sizeof(*counts));
    if (shape_has_tag(shape))
        ((struct chain_link *)record)->tag = shape->tag;
    for (uint64_t *count = counts; record_next_member(cursor); count++)
        if (!take_member(decoder, cursor->member, &cursor->argument, record, count))
            return false;
    return !cursor->reader.failed && has_right_lengths(shape, record, counts);
}

static bool take_chain(struct decoder *decoder, struct record_cursor *cursor,
                       struct chain_link **next)
{
    for (; record_next(cursor); next = &(*next)->next) {
        *next = arena_allocate(decoder->arena, cursor->shape->size);
        if (!take_record(decoder, cursor, *next))
            return false;
    }
    return !cursor->reader.failed;
}

// NULL if they are malformed.
static void *take_records(struct decoder *decoder, struct record_cursor *cursor, uint64_t *count)
{
    for (struct record_cursor counter = *cursor; record_next(&counter); ++*count)
        while (record_next_member(&counter))
            continue;
    char *items = arena_allocate(decoder->arena, *count * cursor->shape->size);
    for (char *item = items; record_next(cursor); item += cursor->shape->size)
        if (!take_record(decoder, cursor, item))
            return NULL;
    return cursor->reader.failed ? NULL : items;
}

static void *take_texts(struct decoder *decoder, const struct argument *argument, uint64_t *count)
{
    const char *text = arena_copy(decoder->arena, argument->value.data, argument->size);
    for (uint64_t at = 0; at < argument->size; at++)
        *count += !text[at];
    const char **texts = arena_allocate(decoder->arena, *count * sizeof(*texts));
    for (uint64_t i = 0; i < *count; i++, text += strlen(text) + 1)
        texts[i] = text;
    return texts;
}

static const void *take_items(struct decoder *decoder, const struct member *member,
                              const struct argument *argument, uint64_t *count)
{
    if (member->parameter.type == VALUE_TEXTS)
        return take_texts(decoder, argument, count);
    if (member->parameter.type != VALUE_RECORDS) {
        *count = member->form == MEMBER_STRING ? 0 : argument->size / member->size;
        // Only a call's own arguments are aligned and followed by a NUL.
        return decoder->depth == 1 && !member->kind
                   ? argument->value.data
                   : arena_copy(decoder->arena, argument->value.data, argument->size);
    }
    struct record_cursor cursor = {{argument->value.data, argument->size, false},
                                   .shape = member->shape};
    return take_records(decoder, &cursor, count);
}

static bool take_member(struct decoder *decoder, const struct member *member,
                        const struct argument *argument, void *owner, uint64_t *count)
{
    void *place = (char *)owner + member->offset;
    if (member->form == MEMBER_PLAIN) {
        member_store(member, place, argument->value.u);
        return true;
    }
    if (argument->form != FORM_DATA || decoder->depth == RECORD_DEPTH_LIMIT)
        return argument->form == FORM_ADDRESS && (member->form != MEMBER_FIXED || member->is_used);
    decoder->depth++;
    struct record_cursor chain = {{argument->value.data, argument->size, false}, .is_chain = true};
    bool is_chain = member->form == MEMBER_CHAIN;
    const void *items = is_chain ? NULL : take_items(decoder, member, argument, count);
    bool taken = is_chain ? take_chain(decoder, &chain, place) : items != NULL;
    decoder->depth--;
    if (!items)
        return taken;
    if (member->form != MEMBER_FIXED) {
        memcpy(place, &items, sizeof(items));
        if (member->origin == ORIGIN_PACKED)
            memcpy((char *)place + sizeof(items), count, sizeof(*count));
        return true;
    }
    bool fits =
        member->parameter.type == VALUE_TEXT ? *count < member->length : *count == member->length;
    if (fits)
        memcpy(place, items, *count * member->size);
    return fits;
}

void *record_from_arguments(const struct shape *shape, const struct argument *arguments,
                            struct arena *arena)
{
    struct decoder decoder = {.arena = arena};
    uint64_t counts[CALL_ARGUMENT_LIMIT] = {0};
    void *record = arena_allocate(arena, shape->size);
    for (unsigned i = 0; i < shape->member_count; i++)
        if (!take_member(&decoder, &shape->members[i], &arguments[i], record, &counts[i]))
            return NULL;
    return has_right_lengths(shape, record, counts) ? record : NULL;
}
