#include "replay/tree.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "base/hash.h"
#include "calls/enums.h"
#include "capture/event.h"

enum {
    TEXT_SIZE = 1024,
    SMALL_BLOCK_BYTES = 2048,
};

static void begin(struct tree *tree, enum tree_kind kind, const char *name, unsigned flags,
                  size_t size)
{
    struct tree_header header = {(uint16_t)kind, (uint16_t)(flags | tree->flags),
                                 (uint32_t)strlen(name), (uint32_t)size};
    bytes_append(tree->out, &header, sizeof(header));
    bytes_append(tree->out, name, header.name_size);
}

void tree_add(struct tree *tree, enum tree_kind kind, const char *name, unsigned flags,
              const void *payload, size_t size)
{
    begin(tree, kind, name, flags, size);
    if (size)
        bytes_append(tree->out, payload, size);
}

void tree_open(struct tree *tree, const char *name, ...)
{
    char text[TEXT_SIZE];
    va_list arguments;
    va_start(arguments, name);
    (void)vsnprintf(text, sizeof(text), name, arguments);
    va_end(arguments);
    begin(tree, TREE_GROUP, text, 0, 0);
}

void tree_open_titled(struct tree *tree, const char *name, const char *title)
{
    tree_add(tree, TREE_GROUP, name, 0, title, strlen(title));
}

void tree_open_list(struct tree *tree, const char *name)
{
    begin(tree, TREE_LIST, name, 0, 0);
}

void tree_close(struct tree *tree)
{
    begin(tree, TREE_END, "", 0, 0);
}

unsigned tree_begin_switch(struct tree *tree, const char *name, bool is_on)
{
    unsigned flags = tree->flags;
    tree_boolean(tree, name, tree_usual(!is_on), is_on);
    tree->flags |= is_on ? 0 : TREE_IDLE;
    return flags;
}

void tree_end_switch(struct tree *tree, unsigned flags)
{
    tree->flags = flags;
}

void tree_numbers(struct tree *tree, const char *name, unsigned flags, struct tree_numbers shape,
                  const void *values)
{
    size_t size = value_size(shape.type) * shape.rows * shape.columns * MAXIMUM(shape.count, 1);
    begin(tree, TREE_NUMBERS, name, flags, sizeof(shape) + size);
    bytes_append(tree->out, &shape, sizeof(shape));
    bytes_append(tree->out, values, size);
}

void tree_integer(struct tree *tree, const char *name, unsigned flags, int64_t value)
{
    tree_numbers(tree, name, flags, (struct tree_numbers){VALUE_I64, 1, .columns = 1}, &value);
}

void tree_boolean(struct tree *tree, const char *name, unsigned flags, bool value)
{
    tree_numbers(tree, name, flags, (struct tree_numbers){VALUE_BOOL, 1, .columns = 1}, &value);
}

void tree_floats(struct tree *tree, const char *name, unsigned flags, const float *values,
                 unsigned count)
{
    tree_numbers(tree, name, flags,
                 (struct tree_numbers){VALUE_F32, MINIMUM(count, 4), .columns = (count + 3) / 4},
                 values);
}

void tree_words(struct tree *tree, const char *name, unsigned flags, const char *format, ...)
{
    char text[TEXT_SIZE];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(text, sizeof(text), format, arguments);
    va_end(arguments);
    tree_add(tree, TREE_WORDS, name, flags, text, strlen(text));
}

// Returns the flags that it calls for.
static unsigned append_name(const struct tree *tree, const char *name, uint64_t value,
                            struct bytes *words)
{
    const char *from = pipeline_is_brief(tree->detail) ? NULL : tree->renaming.from;
    bool is_renamed = name && from && !strncmp(name, from, strlen(from));
    if (is_renamed)
        bytes_print(words, "%s%s", tree->renaming.to, name + strlen(from));
    else if (name)
        bytes_append(words, name, strlen(name));
    else
        bytes_print(words, "%#" PRIx64, value);
    return is_renamed ? TREE_RENAMED : 0;
}

void tree_enumerant(struct tree *tree, const char *name, unsigned flags, const char *group,
                    uint64_t value)
{
    struct bytes words = {0};
    flags |= append_name(tree, enum_name(group, VALUE_ENUM, value), value, &words);
    tree_add(tree, TREE_WORDS, name, flags, words.data, words.size);
    bytes_release(&words);
}

void tree_mask(struct tree *tree, const char *name, const char *group, uint64_t mask)
{
    struct bytes words = {0};
    unsigned flags = tree_usual(!mask);
    if (!mask)
        bytes_print(&words, "0");
    for (uint64_t left = mask; left; left &= left - 1) {
        uint64_t bit = left & -left;
        if (left != mask)
            bytes_print(&words, " | ");
        flags |= append_name(tree, enum_name(group, VALUE_BITS, bit), bit, &words);
    }
    tree_add(tree, TREE_WORDS, name, flags, words.data, words.size);
    bytes_release(&words);
}

void tree_resource(struct tree *tree, const char *name, unsigned flags,
                   struct tree_resource resource, const char *kind, const char *label)
{
    size_t size = label ? strlen(label) : 0;
    memcpy(resource.kind, kind, strnlen(kind, sizeof(resource.kind) - 1));
    begin(tree, TREE_RESOURCE, name, flags, sizeof(resource) + size);
    bytes_append(tree->out, &resource, sizeof(resource));
    if (size)
        bytes_append(tree->out, label, size);
}

void tree_digest(struct tree *tree, const char *name, unsigned flags, const void *data, size_t size)
{
    uint64_t hash = hash_bytes(data, size);
    tree_add(tree, TREE_DIGEST, name, flags, &hash, sizeof(hash));
}

void tree_code(struct tree *tree, enum tree_kind kind, const void *code, size_t size)
{
    if (pipeline_is_brief(tree->detail))
        tree_digest(tree, "source", 0, code, size);
    else
        tree_add(tree, kind, "source", 0, code, size);
}

bool tree_abridge_block(struct tree *tree, const char *name, const struct bytes *contents)
{
    if (!pipeline_is_brief(tree->detail) || contents->size <= SMALL_BLOCK_BYTES)
        return false;
    char title[TEXT_SIZE];
    (void)snprintf(title, sizeof(title), "%s.*", name);
    tree_digest(tree, title, 0, contents->data, contents->size);
    return true;
}

struct block {
    struct tree *tree;
    const struct field *field;
    const struct bytes *contents;
    uint64_t limit;
    size_t size, span; // of a number as it is stored, and of one element
};

static uint64_t fitting(const struct block *block, struct field_dimension dimension,
                        uint64_t offset)
{
    uint64_t room = block->contents->size - offset - block->span;
    uint64_t count = dimension.stride ? room / dimension.stride + 1 : 1;
    return MINIMUM(count, dimension.count ?: count);
}

static void add_values(const struct block *block, const char *name, uint64_t offset,
                       const struct field_dimension *dimension)
{
    const struct field *field = block->field;
    struct tree_numbers shape = {field->type, field->rows, .columns = field->columns};
    if (dimension) {
        uint64_t count = fitting(block, *dimension, offset);
        shape.count = (uint32_t)MINIMUM(count, block->limit);
        shape.whole = dimension->count ?: count;
        if (!dimension->count && field->end != UINT64_MAX && dimension->stride)
            shape.whole =
                (field->end - field->start - offset - block->span) / dimension->stride + 1;
    }
    struct bytes values = {0};
    for (uint64_t i = 0; i < (uint64_t)MAXIMUM(shape.count, 1) * shape.rows * shape.columns; i++) {
        const uint8_t *at = block->contents->data + offset + i % shape.rows * field->row_stride +
                            i / shape.rows % shape.columns * field->column_stride +
                            i / shape.rows / shape.columns * (dimension ? dimension->stride : 0);
        if (field->type == VALUE_BOOL)
            *bytes_extend(&values, 1) = value_at(VALUE_U32, at, 0).u != 0;
        else
            bytes_append(&values, at, block->size);
    }
    tree_numbers(block->tree, name, 0, shape, values.data);
    bytes_release(&values);
}

// `rest` is the part of the field's name that is yet to be added to `path`.
static void add_field(const struct block *block, const char *path, const char *rest,
                      uint64_t offset, unsigned depth)
{
    const char *open = depth < FIELD_DIMENSIONS ? strstr(rest, "[]") : NULL;
    const struct field_dimension *dimension = open ? &block->field->dimensions[depth] : NULL;
    char name[TEXT_SIZE];
    int length = (int)(open ? (size_t)(open - rest) : strlen(rest));
    if (!open || !open[2]) {
        (void)snprintf(name, sizeof(name), "%s%.*s", path, length, rest);
        add_values(block, name, offset, dimension);
        return;
    }
    uint64_t count = fitting(block, *dimension, offset);
    for (uint64_t i = 0; i < MINIMUM(count, block->limit); i++) {
        (void)snprintf(name, sizeof(name), "%s%.*s[%" PRIu64 "]", path, length, rest, i);
        add_field(block, name, open + 2, offset + i * dimension->stride, depth + 1);
    }
}

void tree_fields(struct tree *tree, const char *prefix, const field_list *fields,
                 const struct bytes *contents, uint64_t limit)
{
    VECTOR_EACH(field, fields) {
        size_t size = value_size(field->type == VALUE_BOOL ? VALUE_U32 : field->type);
        uint64_t offset = field->offset - field->start;
        struct block block = {tree,
                              field,
                              contents,
                              limit,
                              size,
                              (field->rows - 1U) * field->row_stride +
                                  (field->columns - 1U) * field->column_stride + size};
        char name[TEXT_SIZE];
        (void)snprintf(name, sizeof(name), "%s%s", prefix, field->name);
        if (offset <= contents->size && block.span <= contents->size - offset)
            add_field(&block, prefix, field->name, offset, 0);
        else if (contents->size < TREE_BLOCK_BYTES)
            tree_words(tree, name, 0, "outside what is bound");
    }
}

static void add_compare(struct tree *tree, uint32_t compare, unsigned flags)
{
    static const char *const words[] = {
        "never", "less", "equal", "less_or_equal", "greater", "not_equal", "greater_or_equal",
        "always"};
    tree_words(tree, "compare", flags, "%s", words[compare & 7]);
}

static void add_operation(struct tree *tree, const char *name, uint32_t operation)
{
    static const char *const words[] = {"keep",      "zero",   "replace",        "increment",
                                        "decrement", "invert", "increment_wrap", "decrement_wrap"};
    tree_words(tree, name, tree_usual(operation == STENCIL_KEEP), "%s", words[operation & 7]);
}

// Stencil buffers have 8 bits, and drivers differ in how they report the rest of a mask.
void tree_stencil(struct tree *tree, const struct pipeline_summary *summary)
{
    unsigned flags = tree_begin_switch(tree, "test", summary->tests_stencil);
    ARRAY_EACH(face, summary->stencil) {
        tree_open(tree, face == summary->stencil ? "front" : "back");
        add_compare(tree, face->compare, 0);
        tree_integer(tree, "reference", 0, face->reference);
        tree_integer(tree, "compare_mask", tree_usual((face->compare_mask & 255) == 255),
                     face->compare_mask & 255);
        tree_integer(tree, "write_mask", tree_usual((face->write_mask & 255) == 255),
                     face->write_mask & 255);
        add_operation(tree, "on_fail", face->on_fail);
        add_operation(tree, "on_depth_fail", face->on_depth_fail);
        add_operation(tree, "on_pass", face->on_pass);
        tree_close(tree);
    }
    tree_end_switch(tree, flags);
}

void tree_depth(struct tree *tree, const struct pipeline_summary *summary)
{
    unsigned flags = tree_begin_switch(tree, "test", summary->tests_depth);
    tree_boolean(tree, "write", 0, summary->writes_depth);
    add_compare(tree, summary->depth_compare, 0);
    tree_end_switch(tree, flags);
}

void tree_faults(struct tree *tree, const struct pipeline_summary *summary)
{
    // They name resources by their ids.
    if (*summary->shader_fault)
        tree_words(tree, "shader", TREE_INCIDENTAL, "%s", summary->shader_fault);
    if (*summary->texture_fault)
        tree_words(tree, "texture", TREE_INCIDENTAL, "%s", summary->texture_fault);
    if (*summary->framebuffer_fault)
        tree_words(tree, "framebuffer", TREE_INCIDENTAL, "%s", summary->framebuffer_fault);
}

void tree_color_mask(struct tree *tree, uint32_t mask)
{
    tree_words(tree, "color_mask", tree_usual(mask == 15), "%s%s%s%s%s", mask & 1 ? "r" : "",
               mask & 2 ? "g" : "", mask & 4 ? "b" : "", mask & 8 ? "a" : "", mask ? "" : "none");
}

bool tree_writes_stencil(const struct pipeline_summary *summary)
{
    ARRAY_EACH(face, summary->stencil)
        if (face->write_mask && (face->on_fail || face->on_depth_fail || face->on_pass))
            return summary->tests_stencil;
    return false;
}

bool tree_answer(struct replay *replay, const struct capture *capture, const void *question,
                 struct answer *answer, inquiry_function *answer_one)
{
    struct pipeline_question asked = *(const struct pipeline_question *)question;
    if (!asked.last_event)
        return answer_one(replay, &asked, answer);
    struct tree tree = {.out = &answer->parts[PIPELINE_PART_TREE]};
    for (; asked.event <= asked.last_event && event_exists(capture, asked.event); asked.event++) {
        enum action action = event_call(capture, asked.event)->action;
        if (action == ACTION_NONE)
            continue;
        tree_open(&tree, "action");
        if (action != ACTION_PRESENT && !answer_one(replay, &asked, answer))
            return false;
        tree_close(&tree);
        answer->parts[PIPELINE_PART_SUMMARY].size = 0;
    }
    return true;
}
