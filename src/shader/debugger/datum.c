#include "shader/debugger/datum.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "base/memory.h"

struct datum datum_make(struct datum_shape shape)
{
    uint32_t parts = shape.columns > 1 ? shape.columns : shape.rows > 1 ? shape.rows : 0;
    return (struct datum){DATUM_NUMERIC, shape, .count = parts};
}

static bool find_shape(const struct module_type *type, struct datum_shape *shape)
{
    uint32_t columns = type->kind == MODULE_MATRIX ? type->count : 1;
    uint32_t rows = type->kind == MODULE_MATRIX   ? type->element->count
                    : type->kind == MODULE_VECTOR ? type->count
                                                  : 1;
    *shape =
        (struct datum_shape){type->number, (uint8_t)type->bits, (uint8_t)rows, (uint8_t)columns};
    return type->number != MODULE_VOID && rows <= DATUM_SIDE && columns <= DATUM_SIDE;
}

static void find_unknown(struct datum *datum, struct machine *machine,
                         const struct machine_value *value, unsigned first)
{
    uint32_t cells[2 * DATUM_NUMBERS];
    enum machine_contents contents = machine_value_read(machine, value, cells);
    const struct module_type *type = value->type;
    bool is_scalar = type->kind != MODULE_VECTOR && type->kind != MODULE_MATRIX;
    datum->is_unreadable |= contents == MACHINE_UNREADABLE;
    if (contents != MACHINE_DEFINED && is_scalar)
        datum->unknown |= (uint16_t)(1U << first);
    for (uint32_t i = 0; contents != MACHINE_DEFINED && !is_scalar && i < type->count; i++) {
        struct machine_value part;
        if (machine_value_part(machine, value, i, &part))
            find_unknown(datum, machine, &part, first + i * module_number_count(part.type));
    }
}

bool datum_from_cells(const struct module_type *type, const uint32_t *cells, struct datum *datum)
{
    struct datum_shape shape;
    if (!find_shape(type, &shape))
        return false;
    *datum = datum_make(shape);
    for (unsigned i = 0; i < datum_number_count(datum); i++) {
        if (shape.number == MODULE_FLOAT)
            datum->numbers[i].real = module_number(type, cells, i);
        else
            datum->numbers[i].integer = module_integer(type, cells, i);
    }
    return true;
}

// HLSL's structured buffer is an array, which glslang and DXC each put in a struct of their own.
static bool only_wraps(const struct module_type *type)
{
    return type->kind == MODULE_STRUCT && type->count == 1 &&
           type->members->type->kind == MODULE_ARRAY &&
           (!strcmp(type->members->name, "@data") ||
            (!*type->members->name && type->name &&
             !strncmp(type->name, "type.", strlen("type."))));
}

static struct datum read_value(struct machine *machine, const struct machine_value *value,
                               bool is_typeless)
{
    struct machine_value inner;
    if (only_wraps(value->type) && machine_value_part(machine, value, 0, &inner))
        value = &inner;
    struct datum datum = {DATUM_STORED, .machine = machine, .stored = *value,
                          .is_typeless = is_typeless};
    if (!find_shape(value->type, &(struct datum_shape){0})) {
        datum.count = machine_value_count(machine, value);
        return datum;
    }
    uint32_t cells[2 * DATUM_NUMBERS] = {0};
    enum machine_contents contents = machine_value_read(machine, value, cells);
    struct module_type type = *value->type;
    is_typeless &= type.bits == 32 && type.number != MODULE_BOOLEAN;
    type.number = is_typeless ? MODULE_UNSIGNED : type.number;
    datum_from_cells(&type, cells, &datum);
    datum.is_typeless = is_typeless;
    if (contents != MACHINE_DEFINED)
        find_unknown(&datum, machine, value, 0);
    return datum;
}

struct datum datum_of(struct machine *machine, const struct machine_value *value)
{
    return read_value(machine, value, false);
}

struct datum datum_of_bits(struct machine *machine, const struct machine_value *value)
{
    return read_value(machine, value, true);
}

// As floats these would be below 1e-33, or below -1e34, or NaNs that no arithmetic gives.
static bool looks_like_integer(uint64_t bits)
{
    return bits < 1U << 27 ||
           (bits >= 0xf8000000 && bits != 0xff800000 && bits != 0xffc00000 && bits != 0xff7fffff);
}

struct datum datum_typed(const struct datum *datum)
{
    if (!datum->is_typeless || datum->form != DATUM_NUMERIC)
        return *datum;
    struct datum_shape shape = datum->shape;
    shape.number = MODULE_SIGNED;
    for (unsigned i = 0; i < datum_number_count(datum); i++)
        if (!looks_like_integer(datum->numbers[i].integer))
            shape.number = MODULE_FLOAT;
    struct datum typed = datum_make(shape);
    for (unsigned i = 0; i < datum_number_count(datum); i++)
        datum_copy_number(&typed, i, datum, i);
    return typed;
}

struct datum datum_part(const struct datum *whole, uint32_t index)
{
    index += whole->first;
    if (whole->form == DATUM_LIST)
        return whole->items[index];
    if (whole->form == DATUM_STORED) {
        struct machine_value value;
        if (machine_value_part(whole->machine, &whole->stored, index, &value))
            return read_value(whole->machine, &value, whole->is_typeless);
        return (struct datum){
            DATUM_NUMERIC, {MODULE_UNSIGNED, 32, 1, 1}, DATUM_ALL_UNKNOWN, .is_unreadable = true};
    }
    struct datum_shape shape = whole->shape;
    shape.rows = shape.columns > 1 ? shape.rows : 1;
    shape.columns = 1;
    struct datum part = datum_make(shape);
    part.is_typeless = whole->is_typeless;
    for (unsigned i = 0; i < shape.rows; i++)
        datum_copy_number(&part, i, whole, index * shape.rows + i);
    return part;
}

const char *datum_member_name(const struct datum *whole, uint32_t index, char spare[16])
{
    if (!datum_is_stored(whole, MODULE_STRUCT))
        return whole->structure ? whole->structure->members[index].name : NULL;
    const char *name = whole->stored.type->members[index].name;
    (void)snprintf(spare, 16, "_%u", index);
    return *name ? name : spare;
}

long double datum_get(const struct datum *datum, unsigned index)
{
    uint64_t integer = datum->numbers[index].integer;
    if (datum->is_typeless) {
        float real;
        memcpy(&real, &(uint32_t){(uint32_t)integer}, sizeof(real));
        return looks_like_integer(integer) ? (long double)(int32_t)integer : real;
    }
    if (datum->shape.number == MODULE_FLOAT)
        return datum->numbers[index].real;
    return datum->shape.number == MODULE_SIGNED ? (long double)(int64_t)integer
                                                : (long double)integer;
}

void datum_set_integer(struct datum *datum, unsigned index, uint64_t integer)
{
    unsigned spare = 64U - datum->shape.bits;
    if (datum->shape.number == MODULE_BOOLEAN)
        integer = integer != 0;
    else if (datum->shape.number == MODULE_SIGNED)
        integer = (uint64_t)((int64_t)(integer << spare) >> spare);
    else
        integer = integer << spare >> spare;
    datum->numbers[index].integer = integer;
}

void datum_set(struct datum *datum, unsigned index, long double number)
{
    if (datum->shape.number == MODULE_FLOAT)
        datum->numbers[index].real = datum->shape.bits == 64 ? (double)number : (float)number;
    else if (datum->shape.number == MODULE_BOOLEAN)
        datum->numbers[index].integer = number != 0;
    else if (number < 0)
        datum_set_integer(datum, index, (uint64_t)(int64_t)fmaxl(number, INT64_MIN));
    else
        datum_set_integer(datum, index, isnan(number) ? 0 : (uint64_t)fminl(number, UINT64_MAX));
}

void datum_copy_number(struct datum *to, unsigned index, const struct datum *from, unsigned source)
{
    if (to->is_typeless && from->is_typeless)
        to->numbers[index] = from->numbers[source];
    else
        datum_set(to, index, datum_get(from, source));
    to->unknown |= (uint16_t)((from->unknown >> source & 1U) << index);
    to->is_unreadable |= from->is_unreadable;
}
