#include "shader/machine/numbers.h"

uint16_t number_to_half(double value)
{
    uint16_t sign = signbit(value) ? 0x8000 : 0;
    double size = fabs(value);
    if (isnan(value))
        return sign | 0x7e00;
    if (size >= 65520)
        return sign | 0x7c00;
    int exponent = size < 0x1p-14 ? -14 : ilogb(size);
    // The significand's leading 1, and a carry out of it, add to the exponent.
    return sign | (((exponent + 14) << 10) + (int)lrint(ldexp(size, 10 - exponent)));
}

float number_from_half(uint16_t half)
{
    int exponent = half >> 10 & 0x1f, fraction = half & 0x3ff;
    float size = exponent == 0x1f ? (fraction ? NAN : INFINITY)
                 : exponent       ? ldexpf(fraction + 0x400, exponent - 25)
                                  : ldexpf(fraction, -24);
    return half & 0x8000 ? -size : size;
}

union number number_read(enum module_kind kind, uint32_t bits, const uint32_t *cells, size_t stride)
{
    if (bits == 64)
        return (union number){.natural = (uint64_t)cells[stride] << 32 | cells[0]};
    if (kind == MODULE_FLOAT)
        return (union number){.real = number_float(cells[0])};
    if (kind == MODULE_SIGNED)
        return (union number){.integer = (int32_t)(cells[0] << (32 - bits)) >> (32 - bits)};
    return (union number){.natural = cells[0]};
}

void number_write(enum module_kind kind, uint32_t bits, union number number, uint32_t *cells,
                  size_t stride)
{
    if (bits == 64) {
        cells[0] = number.natural;
        cells[stride] = number.natural >> 32;
    } else if (kind == MODULE_FLOAT) {
        cells[0] = number_cell(bits == 16 ? number_from_half(number_to_half(number.real))
                                          : (float)number.real);
    } else {
        cells[0] = number.natural & UINT32_MAX >> (32 - bits);
    }
}

void number_unpack(enum module_kind kind, uint32_t bits, const uint8_t *bytes, uint32_t *cells,
                   size_t stride)
{
    uint64_t raw = 0;
    memcpy(&raw, bytes, bits / 8);
    if (kind == MODULE_FLOAT && bits == 16)
        raw = number_cell(number_from_half(raw));
    cells[0] = kind == MODULE_BOOLEAN ? raw != 0 : raw;
    if (bits == 64)
        cells[stride] = raw >> 32;
}

void number_pack(enum module_kind kind, uint32_t bits, const uint32_t *cells, size_t stride,
                 uint8_t *bytes)
{
    uint64_t raw = bits == 64 ? (uint64_t)cells[stride] << 32 | cells[0] : cells[0];
    if (kind == MODULE_FLOAT && bits == 16)
        raw = number_to_half(number_float(raw));
    memcpy(bytes, &raw, bits / 8);
}

static size_t cell_of(const struct module_type *type, uint32_t index)
{
    return type->bits == 64 ? 2 * (size_t)index : index;
}

double module_number(const struct module_type *type, const uint32_t *cells, uint32_t index)
{
    if (!type->bits)
        return 0;
    union number number = number_read(type->number, type->bits, cells + cell_of(type, index), 1);
    return type->number == MODULE_FLOAT    ? number.real
           : type->number == MODULE_SIGNED ? (double)number.integer
                                           : (double)number.natural;
}

uint64_t module_integer(const struct module_type *type, const uint32_t *cells, uint32_t index)
{
    if (!type->bits)
        return 0;
    union number number = number_read(type->number, type->bits, cells + cell_of(type, index), 1);
    return type->number == MODULE_FLOAT ? (uint64_t)number_to_signed(number.real) : number.natural;
}

void module_set_number(const struct module_type *type, uint32_t *cells, uint32_t index,
                       double value)
{
    union number number = {.real = value};
    if (type->number == MODULE_BOOLEAN)
        number.natural = value != 0;
    else if (type->number == MODULE_SIGNED)
        number.integer = number_to_signed(value);
    else if (type->number == MODULE_UNSIGNED)
        number.natural = number_to_unsigned(value);
    if (type->bits)
        number_write(type->number, type->bits, number, cells + cell_of(type, index), 1);
}
