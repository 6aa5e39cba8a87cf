// A value as a debugger has it: numbers that it can compute with, or something larger that stays in
// the machine until a part of it is asked for.
#pragma once

#include "base/bytes.h"
#include "shader/machine/machine.h"
#include "shader/source/source_map.h"

enum {
    DATUM_SIDE = 4,
    DATUM_NUMBERS = DATUM_SIDE * DATUM_SIDE,
    DATUM_ALL_UNKNOWN = 0xffff,
};

// Of a scalar, a vector, which is one column, or a matrix.
struct datum_shape {
    enum module_kind number;
    uint8_t bits, rows, columns;
};

struct datum {
    enum {
        DATUM_NUMERIC,
        DATUM_STORED,
        DATUM_LIST, // an array or a struct that a watch has made
    } form;
    struct datum_shape shape;
    uint16_t unknown; // a bit for each number that is uninitialised or cannot be read
    bool is_unreadable;
    // It is a register's bits, held as unsigned. Each is taken for whichever it looks like: an
    // integer of up to 27 bits and a sign, or else a float.
    bool is_typeless;
    // Column by column. An integer's sign is extended, and a boolean is 0 or 1.
    union {
        double real;
        uint64_t integer;
    } numbers[DATUM_NUMBERS];
    struct machine *machine;
    struct machine_value stored;
    const struct datum *items;
    const struct source_structure *structure; // of a list that is no array
    uint32_t first, count; // of its parts: those that it has, which are fewer in a stretch
};

struct datum datum_of(struct machine *machine, const struct machine_value *value);
struct datum datum_of_bits(struct machine *machine, const struct machine_value *value);
// The same numbers with a type: integers if all look like those, and otherwise floats.
struct datum datum_typed(const struct datum *datum);
// False unless the type is a scalar, a vector or a matrix.
bool datum_from_cells(const struct module_type *type, const uint32_t *cells, struct datum *datum);
// All its numbers are 0.
struct datum datum_make(struct datum_shape shape);
// `index` is below `count`, and counts from `first`.
struct datum datum_part(const struct datum *whole, uint32_t index);
// NULL unless the datum is a struct. A member with no name is called "_0" and so on.
const char *datum_member_name(const struct datum *whole, uint32_t index, char spare[16]);

static inline unsigned datum_number_count(const struct datum *datum)
{
    return (unsigned)datum->shape.rows * datum->shape.columns;
}

static inline bool datum_is_scalar(const struct datum *datum)
{
    return datum->form == DATUM_NUMERIC && datum_number_count(datum) == 1;
}

// Whether it is numbers, of which none is known.
static inline bool datum_is_unknown(const struct datum *datum)
{
    unsigned all = (1U << datum_number_count(datum)) - 1;
    return datum->form == DATUM_NUMERIC && (datum->unknown & all) == all;
}

static inline bool datum_is_stored(const struct datum *datum, enum module_kind kind)
{
    return datum->form == DATUM_STORED && datum->stored.type->kind == kind;
}

static inline bool datum_is_struct(const struct datum *datum)
{
    return datum->structure || datum_is_stored(datum, MODULE_STRUCT);
}

static inline bool datum_is_array(const struct datum *datum)
{
    return (datum->form == DATUM_LIST && !datum->structure) || datum_is_stored(datum, MODULE_ARRAY);
}

// A long double holds any of them exactly. Setting converts as a constructor does.
long double datum_get(const struct datum *datum, unsigned index);
void datum_set(struct datum *datum, unsigned index, long double number);
// Keeps the bits that fit.
void datum_set_integer(struct datum *datum, unsigned index, uint64_t integer);
// Bits stay bits only if both are typeless.
void datum_copy_number(struct datum *to, unsigned index, const struct datum *from, unsigned source);

// -- datum_text.c. Names in the text are the program's own bytes. --

// "vec3", "Light[4]".
void datum_print_type(const struct datum *datum, struct bytes *out);
// "(1.0, 0.5)", "{mass = 2.0, speed = {1.0, 2.0, ...}}". It cuts it short near `room` bytes.
void datum_print(const struct datum *datum, size_t room, struct bytes *out);
// The shape that a name such as "uvec2" or "mat3x4" has. False if it is no such name.
bool datum_shape_named(const char *name, size_t size, struct datum_shape *shape);
