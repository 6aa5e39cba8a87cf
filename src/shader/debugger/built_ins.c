// The built-in functions that a watch may call, as the GLSL specification's chapter 8 defines them.
#include <math.h>
#include <string.h>

#include "base/memory.h"
#include "shader/debugger/expression.h"

typedef long double real;

enum yield {
    YIELD_FLOAT,
    YIELD_SAME, // integers stay integers
    YIELD_BOOLEAN,
    YIELD_INTEGER,
    YIELD_BITS, // likewise, and it takes a register as it is
};

// `each` gives one number from those in the same place, and `whole` gives the whole result. The
// arguments of both have been brought to one shape.
struct built_in {
    const char *name;
    unsigned count;
    enum yield yield;
    real (*each)(real x, real y, real z);
    bool (*whole)(const struct datum *arguments, struct datum *result);
};

static real clamped(real x, real low, real high)
{
    return fminl(fmaxl(x, low), high);
}

static real eased(real t)
{
    return t * t * (3 - 2 * t);
}

#define EACH_FUNCTIONS(X)                                            \
    X(radians, 1, FLOAT, (x * M_PIl) / 180)                          \
    X(degrees, 1, FLOAT, (x * 180) / M_PIl)                          \
    X(sin, 1, FLOAT, sinl(x))                                        \
    X(cos, 1, FLOAT, cosl(x))                                        \
    X(tan, 1, FLOAT, tanl(x))                                        \
    X(asin, 1, FLOAT, asinl(x))                                      \
    X(acos, 1, FLOAT, acosl(x))                                      \
    X(atan, 1, FLOAT, atanl(x))                                      \
    X(atan, 2, FLOAT, atan2l(x, y))                                  \
    X(sinh, 1, FLOAT, sinhl(x))                                      \
    X(cosh, 1, FLOAT, coshl(x))                                      \
    X(tanh, 1, FLOAT, tanhl(x))                                      \
    X(pow, 2, FLOAT, powl(x, y))                                     \
    X(exp, 1, FLOAT, expl(x))                                        \
    X(log, 1, FLOAT, logl(x))                                        \
    X(exp2, 1, FLOAT, exp2l(x))                                      \
    X(log2, 1, FLOAT, log2l(x))                                      \
    X(sqrt, 1, FLOAT, sqrtl(x))                                      \
    X(inversesqrt, 1, FLOAT, 1 / sqrtl(x))                           \
    X(abs, 1, SAME, fabsl(x))                                        \
    X(sign, 1, SAME, (x > 0) - (x < 0))                              \
    X(floor, 1, FLOAT, floorl(x))                                    \
    X(ceil, 1, FLOAT, ceill(x))                                      \
    X(trunc, 1, FLOAT, truncl(x))                                    \
    X(round, 1, FLOAT, rintl(x))                                     \
    X(roundEven, 1, FLOAT, rintl(x))                                 \
    X(fract, 1, FLOAT, x - floorl(x))                                \
    X(mod, 2, FLOAT, x - y * floorl(x / y))                          \
    X(min, 2, SAME, fminl(x, y))                                     \
    X(max, 2, SAME, fmaxl(x, y))                                     \
    X(clamp, 3, SAME, clamped(x, y, z))                              \
    X(mix, 3, SAME, z == 0 ? x : z == 1 ? y : x * (1 - z) + y * z)   \
    X(lerp, 3, FLOAT, x + (y - x) * z)                               \
    X(saturate, 1, FLOAT, clamped(x, 0, 1))                          \
    X(frac, 1, FLOAT, x - floorl(x))                                 \
    X(rsqrt, 1, FLOAT, 1 / sqrtl(x))                                 \
    X(step, 2, FLOAT, y >= x)                                        \
    X(smoothstep, 3, FLOAT, eased(clamped((z - x) / (y - x), 0, 1))) \
    X(fma, 3, FLOAT, fmal(x, y, z))                                  \
    X(matrixCompMult, 2, FLOAT, (x * y))                             \
    X(isnan, 1, BOOLEAN, x != x)                                     \
    X(isinf, 1, BOOLEAN, fabsl(x) == INFINITY)                       \
    X(lessThan, 2, BOOLEAN, x < y)                                   \
    X(lessThanEqual, 2, BOOLEAN, x <= y)                             \
    X(greaterThan, 2, BOOLEAN, x > y)                                \
    X(greaterThanEqual, 2, BOOLEAN, x >= y)                          \
    X(equal, 2, BOOLEAN, x == y)                                     \
    X(notEqual, 2, BOOLEAN, x != y)                                  \
    X(not, 1, BOOLEAN, x == 0)

#define X(name, count, yield, formula)                     \
    static real each_##name##count(real x, real y, real z) \
    {                                                      \
        (void)y, (void)z;                                  \
        return formula;                                    \
    }
EACH_FUNCTIONS(X)
#undef X

static real dot_of(const struct datum *a, const struct datum *b)
{
    real sum = 0;
    for (unsigned i = 0; i < datum_number_count(a); i++)
        sum += datum_get(a, i) * datum_get(b, i);
    return sum;
}

static bool give_scalar(struct datum *result, real number)
{
    *result = datum_make((struct datum_shape){result->shape.number, result->shape.bits, 1, 1});
    datum_set(result, 0, number);
    return true;
}

// a * first + b * second
static bool give_sum(struct datum *result, real a, const struct datum *first, real b,
                     const struct datum *second)
{
    for (unsigned i = 0; i < datum_number_count(result); i++)
        datum_set(result, i, a * datum_get(first, i) + (second ? b * datum_get(second, i) : 0));
    return true;
}

static bool dot(const struct datum *in, struct datum *result)
{
    return give_scalar(result, dot_of(in, in + 1));
}

static bool length(const struct datum *in, struct datum *result)
{
    return give_scalar(result, sqrtl(dot_of(in, in)));
}

static bool distance(const struct datum *in, struct datum *result)
{
    return give_sum(result, 1, in, -1, in + 1) && length(result, result);
}

static bool normalize(const struct datum *in, struct datum *result)
{
    return give_sum(result, 1 / sqrtl(dot_of(in, in)), in, 0, NULL);
}

static bool reflect(const struct datum *in, struct datum *result)
{
    return give_sum(result, 1, in, -2 * dot_of(in, in + 1), in + 1);
}

static bool refract(const struct datum *in, struct datum *result)
{
    real ratio = datum_get(in + 2, 0), cosine = dot_of(in, in + 1);
    real k = 1 - ratio * ratio * (1 - cosine * cosine);
    return k < 0 || give_sum(result, ratio, in, -(ratio * cosine + sqrtl(k)), in + 1);
}

static bool face_forward(const struct datum *in, struct datum *result)
{
    return give_sum(result, dot_of(in + 2, in + 1) < 0 ? 1 : -1, in, 0, NULL);
}

static bool cross(const struct datum *in, struct datum *result)
{
    for (unsigned i = 0; i < 3; i++)
        datum_set(result, i,
                  datum_get(in, (i + 1) % 3) * datum_get(in + 1, (i + 2) % 3) -
                      datum_get(in, (i + 2) % 3) * datum_get(in + 1, (i + 1) % 3));
    return datum_number_count(in) == 3;
}

static bool any(const struct datum *in, struct datum *result)
{
    return in->shape.number == MODULE_BOOLEAN && give_scalar(result, dot_of(in, in));
}

static bool all(const struct datum *in, struct datum *result)
{
    return in->shape.number == MODULE_BOOLEAN &&
           give_scalar(result, dot_of(in, in) == datum_number_count(in));
}

static bool transpose(const struct datum *in, struct datum *result)
{
    unsigned rows = in->shape.rows, columns = in->shape.columns;
    *result = datum_make(
        (struct datum_shape){MODULE_FLOAT, in->shape.bits, (uint8_t)columns, (uint8_t)rows});
    for (unsigned i = 0; i < rows * columns; i++)
        datum_set(result, i, datum_get(in, i % columns * rows + i / columns));
    return columns > 1;
}

// The determinant of what is left of a square matrix, given a bit for each row and column left out.
static real minor_of(const struct datum *matrix, unsigned rows, unsigned columns)
{
    unsigned side = matrix->shape.rows, column = (unsigned)__builtin_ctz(~columns);
    real sum = column >= side, sign = 1;
    for (unsigned row = 0; column < side && row < side; row++) {
        if (rows >> row & 1)
            continue;
        sum += sign * datum_get(matrix, column * side + row) *
               minor_of(matrix, rows | 1U << row, columns | 1U << column);
        sign = -sign;
    }
    return sum;
}

static bool determinant(const struct datum *in, struct datum *result)
{
    return in->shape.rows == in->shape.columns && give_scalar(result, minor_of(in, 0, 0));
}

static bool inverse(const struct datum *in, struct datum *result)
{
    unsigned side = in->shape.rows;
    if (side != in->shape.columns)
        return false;
    for (unsigned column = 0; column < side; column++)
        for (unsigned row = 0; row < side; row++)
            datum_set(result, column * side + row,
                      ((row + column) % 2 ? -1 : 1) * minor_of(in, 1U << column, 1U << row) /
                          minor_of(in, 0, 0));
    return true;
}

static bool float_bits(const struct datum *in, struct datum *result)
{
    for (unsigned i = 0; i < datum_number_count(in); i++) {
        uint32_t bits;
        memcpy(&bits, &(float){(float)datum_get(in, i)}, sizeof(bits));
        datum_set_integer(result, i, bits);
    }
    return in->shape.number == MODULE_FLOAT;
}

static bool unsigned_float_bits(const struct datum *in, struct datum *result)
{
    result->shape.number = MODULE_UNSIGNED;
    return float_bits(in, result);
}

static bool bits_float(const struct datum *in, struct datum *result)
{
    result->shape.number = MODULE_FLOAT;
    for (unsigned i = 0; i < datum_number_count(in); i++) {
        float number;
        memcpy(&number, &(uint32_t){(uint32_t)in->numbers[i].integer}, sizeof(number));
        datum_set(result, i, number);
    }
    return in->shape.number != MODULE_FLOAT;
}

// HLSL's three, which take any numbers of 32 bits.
static bool as_int(const struct datum *in, struct datum *result)
{
    bool is_float = float_bits(in, result);
    for (unsigned i = 0; !is_float && i < datum_number_count(in); i++)
        datum_set_integer(result, i, in->numbers[i].integer);
    return in->shape.bits == 32;
}

static bool as_uint(const struct datum *in, struct datum *result)
{
    result->shape.number = MODULE_UNSIGNED;
    return as_int(in, result);
}

static bool as_float(const struct datum *in, struct datum *result)
{
    struct datum bits = *result;
    return as_uint(in, &bits) && bits_float(&bits, result);
}

static bool bit_count(const struct datum *in, struct datum *result)
{
    for (unsigned i = 0; i < datum_number_count(in); i++)
        datum_set(result, i, __builtin_popcountll(in->numbers[i].integer << (64 - in->shape.bits)));
    return in->shape.number != MODULE_FLOAT;
}

static const struct built_in built_ins[] = {
    {"dot", 2, YIELD_FLOAT, NULL, dot},
    {"length", 1, YIELD_FLOAT, NULL, length},
    {"distance", 2, YIELD_FLOAT, NULL, distance},
    {"normalize", 1, YIELD_FLOAT, NULL, normalize},
    {"reflect", 2, YIELD_FLOAT, NULL, reflect},
    {"refract", 3, YIELD_FLOAT, NULL, refract},
    {"faceforward", 3, YIELD_FLOAT, NULL, face_forward},
    {"cross", 2, YIELD_FLOAT, NULL, cross},
    {"any", 1, YIELD_BOOLEAN, NULL, any},
    {"all", 1, YIELD_BOOLEAN, NULL, all},
    {"transpose", 1, YIELD_FLOAT, NULL, transpose},
    {"determinant", 1, YIELD_FLOAT, NULL, determinant},
    {"inverse", 1, YIELD_FLOAT, NULL, inverse},
    {"floatBitsToInt", 1, YIELD_INTEGER, NULL, float_bits},
    {"floatBitsToUint", 1, YIELD_INTEGER, NULL, unsigned_float_bits},
    {"intBitsToFloat", 1, YIELD_INTEGER, NULL, bits_float},
    {"uintBitsToFloat", 1, YIELD_INTEGER, NULL, bits_float},
    {"asint", 1, YIELD_BITS, NULL, as_int},
    {"asuint", 1, YIELD_BITS, NULL, as_uint},
    {"asfloat", 1, YIELD_BITS, NULL, as_float},
    {"bitCount", 1, YIELD_INTEGER, NULL, bit_count},
#define X(name, count, yield, formula) {#name, count, YIELD_##yield, each_##name##count, NULL},
    EACH_FUNCTIONS(X)
#undef X
};

const struct built_in *built_in_find(const char *name, size_t count)
{
    ARRAY_EACH(function, built_ins)
        if (function->count == count && !strcmp(function->name, name))
            return function;
    return NULL;
}

bool built_in_call(const struct built_in *function, const struct datum *given, struct datum *result,
                   struct error *error)
{
    struct datum arguments[BUILT_IN_ARGUMENTS] = {0};
    for (unsigned i = 0; i < function->count; i++) {
        arguments[i] = function->yield == YIELD_BITS ? given[i] : datum_typed(&given[i]);
        arguments[i].is_typeless = false;
    }
    struct datum_shape shape = arguments->shape;
    bool fits = true, is_unknown = false;
    for (unsigned i = 0; i < function->count; i++) {
        fits &= operator_common_shape(shape, arguments[i].shape, &shape);
        is_unknown |= arguments[i].unknown != 0;
    }
    shape.number = function->yield == YIELD_FLOAT ? MODULE_FLOAT : shape.number;
    struct datum in[BUILT_IN_ARGUMENTS] = {0};
    for (unsigned i = 0; fits && i < function->count; i++) {
        in[i] = datum_make(shape);
        for (unsigned k = 0; k < datum_number_count(&in[i]); k++)
            datum_copy_number(&in[i], k, &arguments[i], datum_is_scalar(&arguments[i]) ? 0 : k);
    }
    if (function->yield >= YIELD_BOOLEAN) {
        shape.number = function->yield == YIELD_BOOLEAN ? MODULE_BOOLEAN : MODULE_SIGNED;
        shape.bits = 32;
    }
    *result = datum_make(shape);
    for (unsigned i = 0; function->each && i < datum_number_count(result); i++)
        datum_set(result, i,
                  function->each(datum_get(in, i), datum_get(in + 1, i), datum_get(in + 2, i)));
    if (!fits || (function->whole && !function->whole(in, result)))
        return FAIL(error, ERROR_USAGE, "%s does not take arguments of these types.",
                    function->name);
    result->unknown = is_unknown ? DATUM_ALL_UNKNOWN : 0;
    return true;
}
