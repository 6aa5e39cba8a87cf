// What a SPIR-V module says of its descriptors. The module is not trusted. Any thread may call
// these.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/vector.h"
#include "calls/field.h"

enum {
    REFLECT_NESTING_LIMIT = 64,  // on a block's types within types; more counts as malformed
    REFLECT_FIELD_LIMIT = 16384, // on a block's fields; the rest are left out
};

struct reflect_binding {
    uint32_t set, binding;
    bool is_written; // false only if no shader of the module can write through it
};

typedef VECTOR(struct reflect_binding) reflect_bindings;

// Appends one item for each descriptor variable, so a binding that is aliased comes more than once.
// Returns false, having appended nothing, if the module is malformed.
bool reflect_list_bindings(const uint32_t *words, size_t count, reflect_bindings *out);

// Appends the members of the uniform or storage block at a binding, which is bound to the bytes of
// a buffer from `start` up to `end`. Appends nothing if there is no such block. Returns false,
// having appended nothing, if the module is malformed.
//
// Of blocks that share the binding, the first is taken. Specialization constants have their default
// values, and an array whose length is worked out from them has as many elements as fit. A member
// with no name is "at_OFFSET". Halves are VALUE_U16, and device addresses VALUE_U64.
bool reflect_block_fields(const uint32_t *words, size_t count, uint32_t set, uint32_t binding,
                          uint64_t start, uint64_t end, field_list *out);
