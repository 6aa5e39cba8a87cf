// A number of any width, between cells, the bytes of a buffer, and the widest C types.
#pragma once

#include <math.h>
#include <string.h>

#include "shader/machine/module.h"

union number {
    double real;
    int64_t integer;
    uint64_t natural; // a boolean too
};

static inline float number_float(uint32_t cell)
{
    float value;
    memcpy(&value, &cell, sizeof(value));
    return value;
}

static inline uint32_t number_cell(float value)
{
    uint32_t cell;
    memcpy(&cell, &value, sizeof(cell));
    return cell;
}

// Rounds to nearest even.
uint16_t number_to_half(double value);
float number_from_half(uint16_t half);

// These saturate at 64 bits, where C's own conversions are undefined. A NaN gives 0.
static inline int64_t number_to_signed(double value)
{
    if (fabs(value) < 0x1p63)
        return (int64_t)value;
    return value > 0 ? INT64_MAX : value < 0 ? INT64_MIN : 0;
}

static inline uint64_t number_to_unsigned(double value)
{
    if (value >= 0x1p63)
        return value < 0x1p64 ? (uint64_t)value : UINT64_MAX;
    return number_to_signed(value);
}

// A 64-bit number's second cell is `stride` after its first.
union number number_read(enum module_kind kind, uint32_t bits, const uint32_t *cells,
                         size_t stride);
void number_write(enum module_kind kind, uint32_t bits, union number number, uint32_t *cells,
                  size_t stride);

// From and to the `bits / 8` bytes that it takes in memory.
void number_unpack(enum module_kind kind, uint32_t bits, const uint8_t *bytes, uint32_t *cells,
                   size_t stride);
void number_pack(enum module_kind kind, uint32_t bits, const uint32_t *cells, size_t stride,
                 uint8_t *bytes);

// `top` is a float's only cell, or a double's second.
static inline bool number_is_finite(uint32_t top, uint32_t bits)
{
    uint32_t exponent = bits == 64 ? 0x7ff00000 : 0x7f800000;
    return (top & exponent) != exponent;
}
