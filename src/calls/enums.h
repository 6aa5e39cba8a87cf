// The names of enumerants, from the registries.
#pragma once

#include "calls/call.h"

// The name that `value` has in a parameter's group, or NULL. For VALUE_BITS, ask with the whole
// value first and then with each bit.
const char *enum_name(const char *group, enum value_type type, uint64_t value);

// The name of a scalar argument or of one of an array's elements, or NULL if it should be shown as
// a number. This also knows the plain numbers that hold enumerants, such as the `param` of
// glTexParameterf and the keys of attribute lists. It does not split VALUE_BITS.
const char *enum_name_in_call(const struct call *call, unsigned argument, size_t element);
