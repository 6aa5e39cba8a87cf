// The generated names of enumerants, sorted by group and then by value.
#pragma once

#include <stddef.h>
#include <stdint.h>

struct enum_entry {
    const char *group, *name;
    uint64_t value;
};

extern const struct enum_entry enum_table[];
extern const size_t enum_table_count;
