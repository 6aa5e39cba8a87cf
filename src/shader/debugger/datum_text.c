#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "shader/debugger/datum.h"

static const struct number_name {
    enum module_kind number;
    uint8_t bits;
    const char *scalar, *prefix;
} number_names[] = {
    {MODULE_FLOAT, 32, "float", ""},        {MODULE_FLOAT, 64, "double", "d"},
    {MODULE_FLOAT, 16, "float16_t", "f16"}, {MODULE_BOOLEAN, 32, "bool", "b"},
    {MODULE_SIGNED, 32, "int", "i"},        {MODULE_UNSIGNED, 32, "uint", "u"},
    {MODULE_SIGNED, 64, "int64_t", "i64"},  {MODULE_UNSIGNED, 64, "uint64_t", "u64"},
    {MODULE_SIGNED, 16, "int16_t", "i16"},  {MODULE_UNSIGNED, 16, "uint16_t", "u16"},
    {MODULE_SIGNED, 8, "int8_t", "i8"},     {MODULE_UNSIGNED, 8, "uint8_t", "u8"},
};

static const struct number_name *name_of(enum module_kind number, uint32_t bits)
{
    ARRAY_EACH(name, number_names)
        if (name->number == number && (name->bits == bits || number == MODULE_BOOLEAN))
            return name;
    return number_names;
}

static void print_shape(struct datum_shape shape, struct bytes *out)
{
    const struct number_name *name = name_of(shape.number, shape.bits);
    if (shape.columns > 1 && shape.columns != shape.rows)
        bytes_print(out, "%smat%ux%u", name->prefix, shape.columns, shape.rows);
    else if (shape.rows > 1)
        bytes_print(out, "%s%s%u", name->prefix, shape.columns > 1 ? "mat" : "vec", shape.rows);
    else
        bytes_print(out, "%s", name->scalar);
}

static bool read_side(char digit, uint8_t *side)
{
    *side = (uint8_t)(digit - '0');
    return *side >= 2 && *side <= DATUM_SIDE;
}

bool datum_shape_named(const char *name, size_t size, struct datum_shape *shape)
{
    ARRAY_EACH(each, number_names) {
        *shape = (struct datum_shape){each->number, each->bits, 1, 1};
        size_t skipped = strlen(each->prefix);
        if (size == strlen(each->scalar) && !memcmp(name, each->scalar, size))
            return true;
        if (size == strlen(each->scalar) + 1 && !memcmp(name, each->scalar, size - 1))
            return read_side(name[size - 1], &shape->rows); // HLSL's
        if (size < skipped + 4 || memcmp(name, each->prefix, skipped) != 0)
            continue;
        const char *rest = name + skipped;
        if (size == skipped + 4 && !memcmp(rest, "vec", 3))
            return read_side(rest[3], &shape->rows);
        if (each->number == MODULE_FLOAT && !memcmp(rest, "mat", 3))
            return (size == skipped + 4 || (size == skipped + 6 && rest[4] == 'x')) &&
                   read_side(rest[3], &shape->columns) && read_side(name[size - 1], &shape->rows);
    }
    return false;
}

static void print_handle(const struct module_type *type, struct bytes *out)
{
    static const char *const dimensions[] = {"1D", "2D", "3D", "Cube", "2DRect", "Buffer"};
    const struct module_type *texel =
        type->kind == MODULE_IMAGE ? type->element : type->element->element;
    if (type->image.dimension >= ARRAY_COUNT(dimensions)) {
        bytes_print(out, "subpassInput");
        return;
    }
    bytes_print(out, "%s%s%s%s%s%s", name_of(texel->number, 32)->prefix,
                type->kind == MODULE_SAMPLED_IMAGE ? "sampler"
                : type->image.is_storage           ? "image"
                                                   : "texture",
                dimensions[type->image.dimension], type->image.is_multisampled ? "MS" : "",
                type->image.is_arrayed ? "Array" : "",
                type->image.is_depth && type->kind == MODULE_SAMPLED_IMAGE ? "Shadow" : "");
}

static void print_stored_type(const struct module_type *whole, struct bytes *out)
{
    const struct module_type *type = whole;
    while (type->kind == MODULE_ARRAY)
        type = type->element;
    bool is_matrix = type->kind == MODULE_MATRIX;
    if (type->number != MODULE_VOID)
        print_shape((struct datum_shape){type->number, (uint8_t)type->bits,
                                         (uint8_t)(is_matrix ? type->element->count : type->count),
                                         (uint8_t)(is_matrix ? type->count : 1)},
                    out);
    else if (type->kind == MODULE_IMAGE || type->kind == MODULE_SAMPLED_IMAGE)
        print_handle(type, out);
    else
        bytes_print(out, "%s",
                    type->kind == MODULE_SAMPLER   ? "sampler"
                    : type->kind == MODULE_POINTER ? "reference"
                    : type->name && *type->name    ? type->name
                                                   : "struct");
    for (type = whole; type->kind == MODULE_ARRAY; type = type->element)
        bytes_print(out, "[%.0u]", type->count);
}

void datum_print_type(const struct datum *datum, struct bytes *out)
{
    if (datum->form == DATUM_NUMERIC && datum->is_typeless) {
        bytes_print(out, "typeless%.0u", datum->count);
    } else if (datum->form == DATUM_NUMERIC) {
        print_shape(datum->shape, out);
    } else if (datum->form == DATUM_STORED) {
        print_stored_type(datum->stored.type, out);
    } else if (datum->structure) {
        bytes_print(out, "%s", datum->structure->name);
    } else {
        datum_print_type(datum->items, out);
        bytes_print(out, "[%u]", datum->count);
    }
}

static void print_real(double real, bool is_double, struct bytes *out)
{
    char text[40];
    for (int digits = is_double ? DBL_DIG : FLT_DIG; digits <= DBL_DECIMAL_DIG; digits++) {
        (void)snprintf(text, sizeof(text), "%.*g", digits, real);
        if (is_double ? strtod(text, NULL) == real : strtof(text, NULL) == (float)real)
            break;
    }
    bytes_print(out, "%s%s", isnan(real) ? "nan" : text, strpbrk(text, ".en") ? "" : ".0");
}

// With the fewest digits that tell it from its neighbours.
static void datum_print_number(const struct datum *datum, unsigned index, struct bytes *out)
{
    uint64_t integer = datum->numbers[index].integer;
    if (datum->unknown >> index & 1)
        bytes_print(out, "%s", datum->is_unreadable ? "<out of bounds>" : "<uninitialised>");
    else if (datum->shape.number == MODULE_FLOAT)
        print_real(datum->numbers[index].real, datum->shape.bits == 64, out);
    else if (datum->shape.number == MODULE_BOOLEAN)
        bytes_print(out, "%s", integer ? "true" : "false");
    else if (datum->shape.number == MODULE_SIGNED)
        bytes_print(out, "%" PRId64, (int64_t)integer);
    else
        bytes_print(out, "%" PRIu64, integer);
}

static void print_binding(const struct datum *datum, struct bytes *out)
{
    struct machine_image image = {0};
    machine_value_image(datum->machine, &datum->stored, &image);
    const struct sampling_texture *texture = image.texture;
    if (!texture) {
        bytes_print(out, "%s", image.sampler ? "<sampler>" : "<not bound>");
        return;
    }
    bytes_print(out, "<%u x %u", texture->width, texture->height);
    if (texture->depth > 1 || texture->layers > 1)
        bytes_print(out, " x %u", MAXIMUM(texture->depth, texture->layers));
    if (texture->levels > 1)
        bytes_print(out, ", %u levels", texture->levels);
    bytes_print(out, ">");
}

// `end` is the size of the text at which it is cut short.
static void print_within(const struct datum *datum, size_t end, unsigned depth, struct bytes *out)
{
    bool is_numeric = datum->form == DATUM_NUMERIC;
    if (datum_is_scalar(datum) || datum_is_unknown(datum)) {
        struct datum typed = datum_typed(datum);
        datum_print_number(&typed, 0, out);
        return;
    }
    if (datum_is_stored(datum, MODULE_IMAGE) || datum_is_stored(datum, MODULE_SAMPLER) ||
        datum_is_stored(datum, MODULE_SAMPLED_IMAGE)) {
        print_binding(datum, out);
        return;
    }
    bytes_print(out, is_numeric ? "(" : "{");
    for (uint32_t i = 0; i < datum->count; i++) {
        char spare[16];
        const char *name = datum_member_name(datum, i, spare);
        bytes_print(out, "%s", i ? ", " : "");
        if ((out->size >= end && (!is_numeric || datum->shape.columns > 1)) ||
            depth > MODULE_DEPTH_LIMIT) {
            bytes_print(out, "...");
            break;
        }
        bytes_print(out, "%.200s%s", name ?: "", name ? " = " : "");
        struct datum part = datum_part(datum, i);
        print_within(&part, end, depth + 1, out);
    }
    bytes_print(out, is_numeric ? ")" : "}");
}

void datum_print(const struct datum *datum, size_t room, struct bytes *out)
{
    print_within(datum, out->size + room, 0, out);
}
