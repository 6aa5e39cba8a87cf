// How a shader sees the bytes of a buffer, in any API. It is plain data.
#pragma once

#include <stdint.h>

#include "base/vector.h"

enum {
    FIELD_DIMENSIONS = 2
};

struct field_dimension {
    uint64_t count; // 0 for as many as fit
    uint64_t stride;
};

// A member of a shader's block: a number, a vector or a matrix, or arrays of one.
struct field {
    char block[128];
    uint64_t start, end; // the bytes of the buffer that the block is bound to
    // A path such as "lights[].corners[2]", with "[]" standing for each of its dimensions.
    char name[256];
    uint64_t offset; // in the buffer, of its first number
    struct field_dimension dimensions[FIELD_DIMENSIONS];
    uint64_t row_stride, column_stride;
    uint8_t type; // enum value_type
    uint8_t rows, columns;
};

typedef VECTOR(struct field) field_list;
