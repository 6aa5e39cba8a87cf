#include "replay/member_edit.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "base/bytes.h"
#include "calls/call.h"

struct finder {
    const struct edit *edit;
    const struct field *field;
    struct member_search *search;
    member_words *words;
};

// Levenshtein's. The first is a name from an edit.
static size_t distance(const char *a, const char *b)
{
    size_t row[sizeof(((struct edit *)0)->name)], size = strnlen(a, ARRAY_COUNT(row) - 1);
    for (size_t i = 0; i <= size; i++)
        row[i] = i;
    for (; *b; b++) {
        size_t diagonal = row[0]++;
        for (size_t i = 1; i <= size; i++) {
            size_t best = MINIMUM(MINIMUM(row[i], row[i - 1]) + 1, diagonal + (a[i - 1] != *b));
            diagonal = row[i];
            row[i] = best;
        }
    }
    return row[size];
}

// An array of structures is offered by its first element.
static void offer(const struct finder *finder, const char *block)
{
    struct near_name *nearby = finder->search->nearest, offered = {{0}, 0};
    const size_t count = ARRAY_COUNT(finder->search->nearest);
    struct bytes name = {0};
    bytes_print(&name, "%s", block);
    for (const char *rest = finder->field->name, *open; rest; rest = open ? open + 2 : NULL) {
        open = strstr(rest, "[]");
        bytes_print(&name, "%.*s%s", (int)(open ? (size_t)(open - rest) : strlen(rest)), rest,
                    open && open[2] ? "[0]" : "");
    }
    size_t alone = distance(finder->edit->name, (const char *)name.data + strlen(block));
    (void)snprintf(offered.name, sizeof(offered.name), "%s", (const char *)name.data);
    bytes_release(&name);
    size_t whole = distance(finder->edit->name, offered.name);
    offered.distance = MINIMUM(alone, whole);
    for (size_t i = 0; i < count && strcmp(nearby[i].name, offered.name); i++)
        if (!*nearby[i].name || offered.distance < nearby[i].distance) {
            memmove(nearby + i + 1, nearby + i, (count - i - 1) * sizeof(*nearby));
            nearby[i] = offered;
            return;
        }
}

bool member_edit_take_index(const char **text, uint64_t *index)
{
    size_t digits = **text == '[' ? strspn(*text + 1, "0123456789") : 0;
    if (!digits || (*text)[digits + 1] != ']')
        return false;
    *index = strtoull(*text + 1, NULL, 10);
    *text += digits + 2;
    return true;
}

#define REFUSE(finder, format, ...)                                            \
    FAIL(&(finder)->search->refusal, ERROR_BAD_EDIT, "The uniform %s " format, \
         (finder)->edit->name, ##__VA_ARGS__)

static bool encode(const struct finder *finder, double number, uint64_t *bits)
{
    // A boolean is stored in a word.
    enum value_type type = finder->field->type == VALUE_BOOL ? VALUE_U32 : finder->field->type;
    bool is_signed = type == VALUE_I32 || type == VALUE_I64;
    double end = ldexp(1, (int)value_size(type) * 8 - is_signed), least = is_signed ? -end : 0;
    float narrow = (float)number;
    if (value_size(type) < sizeof(uint32_t))
        return FAIL(&finder->search->refusal, ERROR_UNSUPPORTED,
                    "The uniform %s has numbers of fewer than 32 bits, which cannot be edited.",
                    finder->edit->name);
    if (type == VALUE_F32)
        memcpy(bits, &narrow, sizeof(narrow));
    else if (type == VALUE_F64)
        memcpy(bits, &number, sizeof(number));
    else if (number >= least && number < end && number == floor(number))
        *bits = is_signed ? (uint64_t)(int64_t)number : (uint64_t)number;
    else
        return REFUSE(finder, "takes whole numbers from %.0f to %.0f, and %g is not one.", least,
                      end - 1, number);
    return true;
}

// A matrix goes column by column.
static bool add_words(const struct finder *finder, uint64_t start, struct field_dimension elements)
{
    const struct edit *edit = finder->edit;
    const struct field *field = finder->field;
    uint64_t each = (uint64_t)field->rows * field->columns, bits[EDIT_VALUE_LIMIT] = {0};
    uint64_t wanted = elements.count * each;
    if (edit->value_count != wanted || edit->value_count > EDIT_VALUE_LIMIT)
        return REFUSE(finder, "takes %" PRIu64 " number%s, and the edit has %" PRIu64 ".%s", wanted,
                      wanted == 1 ? "" : "s", edit->value_count,
                      elements.count > 1 ? " Add an index, such as [0], to set one element." : "");
    for (uint64_t i = 0; i < edit->value_count; i++)
        if (!encode(finder, edit->values[i], &bits[i]))
            return false;
    for (uint64_t i = 0; i < edit->value_count; i++) {
        uint64_t offset = start + i / each * elements.stride +
                          i % each / field->rows * field->column_stride +
                          i % field->rows * field->row_stride;
        VECTOR_PUSH(finder->words, (struct member_word){offset, (uint32_t)bits[i]});
        if (value_size(field->type) == sizeof(uint64_t))
            VECTOR_PUSH(finder->words, (struct member_word){offset + 4, (uint32_t)(bits[i] >> 32)});
    }
    return true;
}

void member_edit_try(const struct edit *edit, const char *name, const char *block,
                     const struct field *field, struct member_search *search, member_words *words)
{
    const struct finder finder = {edit, field, search, words};
    offer(&finder, block);
    struct field_dimension elements = {1, 0};
    uint64_t start = field->offset, passed = 0; // the length of an array whose end it is past
    const char *rest = field->name, *open;
    for (unsigned depth = 0; depth < FIELD_DIMENSIONS && (open = strstr(rest, "[]")); depth++) {
        struct field_dimension array = field->dimensions[depth];
        array.count = MAXIMUM(array.count, 1);
        if (strncmp(name, rest, (size_t)(open - rest)))
            return;
        name += open - rest;
        rest = open + 2;
        uint64_t index = 0;
        if (!member_edit_take_index(&name, &index)) {
            if (*rest)
                return;
            name += strcmp(name, "[]") ? 0 : 2;
            elements = array;
        }
        passed = index >= array.count ? array.count : passed;
        start += index * array.stride;
    }
    if (strcmp(name, rest))
        return;
    if (passed)
        (void)REFUSE(&finder, "is past the end of its array, which goes from 0 to %" PRIu64 ".",
                     passed - 1);
    else
        search->is_found |= add_words(&finder, start, elements);
}

bool member_edit_conclude(const struct edit *edit, const struct member_search *search,
                          const char *holders, struct error *error)
{
    if (search->is_found)
        return true;
    if (search->refusal.code) {
        *error = search->refusal;
        return false;
    }
    struct bytes text = {0};
    if (edit->first == edit->last)
        bytes_print(&text, "Event %" PRIu64 " has no uniform %s.", edit->first, edit->name);
    else
        bytes_print(&text, "Events %" PRIu64 " to %" PRIu64 " have no uniform %s.", edit->first,
                    edit->last, edit->name);
    ARRAY_EACH(nearby, search->nearest)
        if (*nearby->name)
            bytes_print(&text, "%s %s", nearby == search->nearest ? " The nearest names are" : ",",
                        nearby->name);
    if (*search->nearest->name)
        bytes_print(&text, "; `drawscope state` lists them all.");
    else
        bytes_print(&text, " No %s is used there.", holders);
    error_set(error, ERROR_BAD_EDIT, "%s", (const char *)text.data);
    bytes_release(&text);
    return false;
}
