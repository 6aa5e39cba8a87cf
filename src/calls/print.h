// Calls as text. Each function appends, and keeps a NUL after what it wrote that the block's size
// does not count. The text is safe to send to a terminal.
#pragma once

#include "base/bytes.h"
#include "calls/call.h"

enum print_length {
    PRINT_SHORTENED, // long arrays and strings lose their ends, and say how long they were
    PRINT_WHOLE,
};

// As `glClear(mask = GL_COLOR_BUFFER_BIT)`, with ` = result` after it if there is one. Data with no
// type, and any in FORM_CONTENT, is shown as its size.
void print_call(struct bytes *out, const struct call *call, enum print_length length);
// The part of `print_call` after the name.
void print_arguments(struct bytes *out, const struct call *call, enum print_length length);

// The value of a scalar argument, or of one element of an array in FORM_DATA.
union value print_value(const struct call *call, unsigned argument, size_t element);
// Appends that value if it reads as words: an enumerant, a mask as `A | B`, or a handle. Returns
// false for a plain number.
bool print_symbol(struct bytes *out, const struct call *call, unsigned argument, size_t element);
// The name of the API error that the call raised.
void print_raised(struct bytes *out, const struct call *call);

enum {
    PRINT_REAL_SIZE = 32
};

// The fewest digits that read back as the same VALUE_F32 or VALUE_F64.
void print_real(char text[PRINT_REAL_SIZE], enum value_type type, union value value);
