#include "calls/print.h"

#include <float.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "calls/enums.h"
#include "calls/record.h"

enum {
    SHOWN_ELEMENTS = 16, // a whole matrix
    SHOWN_STRINGS = 4,
    SHOWN_RECORDS = 4,
    SHOWN_CHARACTERS = 72,
};

void print_real(char text[PRINT_REAL_SIZE], enum value_type type, union value value)
{
    bool single = type == VALUE_F32;
    double number = single ? value.f : value.d;
    int most = single ? FLT_DECIMAL_DIG : DBL_DECIMAL_DIG;
    for (int digits = single ? FLT_DIG : DBL_DIG; digits <= most; digits++) {
        (void)snprintf(text, PRINT_REAL_SIZE, "%.*g", digits, number);
        if (single ? strtof(text, NULL) == value.f : strtod(text, NULL) == value.d)
            return;
    }
}

union value print_value(const struct call *call, unsigned argument, size_t element)
{
    const struct argument *given = &call->arguments[argument];
    if (given->form != FORM_DATA)
        return given->value;
    return value_at(call->signature->parameters[argument].type, given->value.data, element);
}

static void print_mask(struct bytes *out, const char *group, uint64_t mask)
{
    const char *whole = enum_name(group, VALUE_BITS, mask);
    if (whole || !mask) {
        text_append(out, whole ? whole : "0");
        return;
    }
    const char *separator = "";
    uint64_t unnamed = 0;
    for (uint64_t bit = UINT64_C(1) << 63; bit; bit >>= 1) {
        const char *name = mask & bit ? enum_name(group, VALUE_BITS, bit) : NULL;
        if (name) {
            bytes_print(out, "%s%s", separator, name);
            separator = " | ";
        } else {
            unnamed |= mask & bit;
        }
    }
    if (unnamed)
        bytes_print(out, "%s0x%" PRIx64, separator, unnamed);
}

bool print_symbol(struct bytes *out, const struct call *call, unsigned argument, size_t element)
{
    const struct parameter *parameter = &call->signature->parameters[argument];
    uint64_t value = print_value(call, argument, element).u;
    const char *name = enum_name_in_call(call, argument, element);
    if (name)
        text_append(out, name);
    else if (parameter->type == VALUE_BITS || parameter->type == VALUE_BITS64)
        print_mask(out, parameter->group, value);
    else if (parameter->type == VALUE_ENUM || parameter->type == VALUE_HANDLE)
        bytes_print(out, "%#" PRIx64, value);
    else
        return false;
    return true;
}

void print_raised(struct bytes *out, const struct call *call)
{
    const char *name = enum_name("ErrorCode", VALUE_ENUM, call->error);
    if (name)
        text_append(out, name);
    else
        bytes_print(out, "%#" PRIx32, call->error);
}

static void print_element(struct bytes *out, const struct call *call, unsigned argument,
                          size_t element)
{
    if (print_symbol(out, call, argument, element))
        return;
    enum value_type type = call->signature->parameters[argument].type;
    union value value = print_value(call, argument, element);
    char text[PRINT_REAL_SIZE];
    if (type == VALUE_F32 || type == VALUE_F64)
        print_real(text, type, value);
    else if (type == VALUE_BOOL && value.u <= 1)
        (void)snprintf(text, sizeof(text), "%s", value.u ? "true" : "false");
    else if (type <= VALUE_I64)
        (void)snprintf(text, sizeof(text), "%" PRId64, value.i);
    else
        (void)snprintf(text, sizeof(text), "%" PRIu64, value.u);
    text_append(out, text);
}

static void print_string(struct bytes *out, const char *text, size_t size, enum print_length length)
{
    size_t shown = length == PRINT_WHOLE ? size : MINIMUM(size, SHOWN_CHARACTERS);
    // Cut between characters.
    while (shown && shown < size && (text[shown] & 0xc0) == 0x80)
        shown--;
    text_append(out, "\"");
    text_escape(out, text, shown, "\"\\");
    text_append(out, "\"");
    if (shown < size)
        bytes_print(out, "... (%zu bytes)", size);
}

static void print_strings(struct bytes *out, const struct argument *argument,
                          enum print_length length)
{
    const char *data = argument->value.data;
    size_t count = 0;
    text_append(out, "{");
    for (size_t at = 0; at < argument->size; count++) {
        size_t size = strnlen(data + at, argument->size - at);
        if (length == PRINT_WHOLE || count < SHOWN_STRINGS) {
            text_append(out, count ? ", " : "");
            print_string(out, data + at, size, length);
        }
        at += size + 1;
    }
    if (length != PRINT_WHOLE && count > SHOWN_STRINGS)
        bytes_print(out, ", ... %zu in all", count);
    text_append(out, "}");
}

static void print_array(struct bytes *out, const struct call *call, unsigned argument,
                        enum print_length length)
{
    size_t count =
        call->arguments[argument].size / value_size(call->signature->parameters[argument].type);
    size_t shown = length == PRINT_WHOLE ? count : MINIMUM(count, SHOWN_ELEMENTS);
    text_append(out, "{");
    for (size_t i = 0; i < shown; i++) {
        text_append(out, i ? ", " : "");
        print_element(out, call, argument, i);
    }
    if (shown < count)
        bytes_print(out, ", ... %zu in all", count);
    text_append(out, "}");
}

static void print_argument(struct bytes *out, const struct call *call, unsigned index,
                           enum print_length length, unsigned depth);

static void print_record(struct bytes *out, struct record_cursor *cursor, enum print_length length,
                         unsigned depth)
{
    text_append(out, cursor->is_chain ? cursor->shape->name : "");
    text_append(out, "{");
    for (const char *separator = ""; record_next_member(cursor);) {
        if (record_member_is_blank(cursor))
            continue;
        bytes_print(out, "%s%s = ", separator, cursor->member->parameter.name);
        print_argument(out, &cursor->call, 0, length, depth + 1);
        separator = ", ";
    }
    text_append(out, "}");
}

static void print_records(struct bytes *out, const struct parameter *parameter,
                          const struct argument *argument, enum print_length length, unsigned depth)
{
    struct record_cursor cursor;
    record_open(&cursor, parameter, argument);
    cursor.reader.failed = depth == RECORD_DEPTH_LIMIT;
    bool is_single = parameter->flags & PARAMETER_SINGLE;
    size_t count = 0;
    text_append(out, is_single ? "" : "{");
    for (; record_next(&cursor); count++) {
        if (length != PRINT_WHOLE && count >= SHOWN_RECORDS) {
            while (record_next_member(&cursor))
                continue;
            continue;
        }
        text_append(out, count ? ", " : "");
        print_record(out, &cursor, length, depth);
    }
    if (cursor.reader.failed)
        text_append(out, "<unreadable>");
    else if (length != PRINT_WHOLE && count > SHOWN_RECORDS)
        bytes_print(out, ", ... %zu in all", count);
    text_append(out, is_single ? "" : "}");
}

static void print_argument(struct bytes *out, const struct call *call, unsigned index,
                           enum print_length length, unsigned depth)
{
    const struct parameter *parameter = &call->signature->parameters[index];
    const struct argument *argument = &call->arguments[index];
    uint64_t size = argument->size;
    if (!(parameter->flags & PARAMETER_ARRAY))
        print_element(out, call, index, 0);
    else if (argument->form <= FORM_ADDRESS && !argument->value.u)
        text_append(out, "NULL");
    else if (argument->form <= FORM_ADDRESS)
        bytes_print(out, "%#" PRIx64, argument->value.u);
    else if (argument->form == FORM_CONTENT || parameter->type == VALUE_BYTES)
        bytes_print(out, "<%" PRIu64 " byte%s>", size, text_plural(size));
    else if (parameter->type == VALUE_TEXT)
        print_string(out, argument->value.data, size, length);
    else if (parameter->type == VALUE_TEXTS)
        print_strings(out, argument, length);
    else if (parameter->type == VALUE_RECORDS)
        print_records(out, parameter, argument, length, depth);
    else if (parameter->flags & PARAMETER_SINGLE && size)
        print_element(out, call, index, 0);
    else
        print_array(out, call, index, length);
}

void print_arguments(struct bytes *out, const struct call *call, enum print_length length)
{
    const struct parameter *parameters = call->signature->parameters;
    unsigned count = call->signature->parameter_count;
    bool has_result = count && parameters[count - 1].flags & PARAMETER_RESULT;
    text_append(out, "(");
    for (unsigned i = 0; i < count - has_result; i++) {
        text_append(out, i ? ", " : "");
        text_append(out, parameters[i].name);
        text_append(out, " = ");
        print_argument(out, call, i, length, 0);
    }
    text_append(out, has_result ? ") = " : ")");
    if (has_result)
        print_argument(out, call, count - 1, length, 0);
}

void print_call(struct bytes *out, const struct call *call, enum print_length length)
{
    text_append(out, call->signature->name);
    print_arguments(out, call, length);
}
