// GLSL's operators and constructors. Where GLSL would refuse to mix two kinds of number, the
// narrower is converted.
#include <string.h>

#include "base/memory.h"
#include "shader/debugger/expression.h"

static const struct datum_shape truth = {MODULE_BOOLEAN, 32, 1, 1};

static bool is_scalar(struct datum_shape shape)
{
    return shape.rows == 1;
}

bool operator_common_shape(struct datum_shape first, struct datum_shape second,
                           struct datum_shape *common)
{
    *common = is_scalar(first) ? second : first;
    common->number = MAXIMUM(first.number, second.number);
    common->bits = 32;
    if ((first.bits == 64 && (first.number == MODULE_FLOAT) == (common->number == MODULE_FLOAT)) ||
        (second.bits == 64 && (second.number == MODULE_FLOAT) == (common->number == MODULE_FLOAT)))
        common->bits = 64;
    return is_scalar(first) || is_scalar(second) ||
           (first.rows == second.rows && first.columns == second.columns);
}

static bool refuse(const char *symbol, const struct datum *left, const struct datum *right,
                   struct error *error)
{
    struct bytes types = {0};
    datum_print_type(left, &types);
    if (right) {
        bytes_print(&types, " and ");
        datum_print_type(right, &types);
    }
    error_set(error, ERROR_USAGE, "%s does not take %s.", symbol, types.data);
    bytes_release(&types);
    return false;
}

static struct datum converted(const struct datum *datum, struct datum_shape shape)
{
    struct datum result = datum_make(shape);
    for (unsigned i = 0; i < datum_number_count(&result); i++)
        datum_copy_number(&result, i, datum, is_scalar(datum->shape) ? 0 : i);
    return result;
}

bool operator_apply_unary(const char *symbol, const struct datum *operand, struct datum *result,
                          struct error *error)
{
    enum module_kind number = operand->shape.number;
    if ((*symbol == '!') != (number == MODULE_BOOLEAN) ||
        (*symbol == '~' && number == MODULE_FLOAT))
        return refuse(symbol, operand, NULL, error);
    *result = *operand;
    for (unsigned i = 0; *symbol != '+' && i < datum_number_count(operand); i++) {
        uint64_t integer = operand->numbers[i].integer;
        if (number == MODULE_FLOAT)
            result->numbers[i].real = -operand->numbers[i].real;
        else
            datum_set_integer(result, i,
                              *symbol == '-'   ? -integer
                              : *symbol == '~' ? ~integer
                                               : !integer);
    }
    return true;
}

static double real_result(char symbol, double a, double b)
{
    return symbol == '+' ? a + b : symbol == '-' ? a - b : symbol == '*' ? a * b : a / b;
}

// The least number divided by -1 would trap.
static uint64_t divide(bool is_signed, bool wants_remainder, uint64_t a, uint64_t b)
{
    if (!b)
        return 0;
    if (!is_signed)
        return wants_remainder ? a % b : a / b;
    if (b == UINT64_MAX)
        return wants_remainder ? 0 : -a;
    return (uint64_t)(wants_remainder ? (int64_t)a % (int64_t)b : (int64_t)a / (int64_t)b);
}

static uint64_t integer_result(char symbol, struct datum_shape shape, uint64_t a, uint64_t b)
{
    bool is_signed = shape.number == MODULE_SIGNED;
    switch (symbol) {
    case '+':
        return a + b;
    case '-':
        return a - b;
    case '*':
        return a * b;
    case '/':
    case '%':
        return divide(is_signed, symbol == '%', a, b);
    case '&':
        return a & b;
    case '|':
        return a | b;
    case '^':
        return a ^ b;
    case '<':
        return a << b % shape.bits;
    default:
        return is_signed ? (uint64_t)((int64_t)a >> b % shape.bits) : a >> b % shape.bits;
    }
}

static bool compare(const char *symbol, const struct datum *a, const struct datum *b)
{
    bool is_equal = true;
    for (unsigned i = 0; i < datum_number_count(a); i++)
        is_equal &= datum_get(a, i) == datum_get(b, i);
    if (*symbol == '=')
        return is_equal;
    return (symbol[1] && is_equal) ||
           (*symbol == '<' ? datum_get(a, 0) < datum_get(b, 0) : datum_get(a, 0) > datum_get(b, 0));
}

static bool multiply(const struct datum *left, const struct datum *right, struct datum_shape shape,
                     struct datum *result)
{
    // A vector on the left is a row.
    bool is_row = left->shape.columns == 1;
    unsigned rows = is_row ? 1 : left->shape.rows, inner = right->shape.rows;
    if (inner != (is_row ? left->shape.rows : left->shape.columns))
        return false;
    shape.rows = (uint8_t)(is_row ? right->shape.columns : rows);
    shape.columns = is_row ? 1 : right->shape.columns;
    *result = datum_make(shape);
    for (unsigned i = 0; i < datum_number_count(result); i++) {
        long double sum = 0;
        for (unsigned k = 0; k < inner; k++)
            sum += datum_get(left, k * rows + i % rows) * datum_get(right, i / rows * inner + k);
        datum_set(result, i, sum);
    }
    result->unknown = left->unknown || right->unknown ? DATUM_ALL_UNKNOWN : 0;
    return true;
}

static bool compute(char symbol, const struct datum *a, const struct datum *b, struct datum *result,
                    struct error *error)
{
    *result = *a;
    result->unknown |= b->unknown;
    for (unsigned i = 0; i < datum_number_count(a); i++) {
        if (a->shape.number == MODULE_FLOAT)
            datum_set(result, i, real_result(symbol, a->numbers[i].real, b->numbers[i].real));
        else if (b->numbers[i].integer || !strchr("/%", symbol))
            datum_set_integer(
                result, i,
                integer_result(symbol, a->shape, a->numbers[i].integer, b->numbers[i].integer));
        else if (!(result->unknown >> i & 1))
            return FAIL(error, ERROR_USAGE, "It divides an integer by 0.");
    }
    return true;
}

bool operator_apply(const char *symbol, const struct datum *left, const struct datum *right,
                    struct datum *result, struct error *error)
{
    struct datum_shape shape;
    bool fits = operator_common_shape(left->shape, right->shape, &shape);
    bool is_doubled = symbol[0] == symbol[1];
    bool is_shift = is_doubled && strchr("<>", *symbol);
    if (*symbol == '*' && !is_scalar(left->shape) && !is_scalar(right->shape) &&
        left->shape.columns + right->shape.columns > 2)
        return multiply(left, right, shape, result) || refuse(symbol, left, right, error);
    if (is_shift && shape.number != MODULE_FLOAT) {
        shape.number = left->shape.number;
        shape.bits = left->shape.bits;
    }
    bool is_comparison = !is_shift && strchr("<>=", *symbol);
    bool is_logic = is_doubled && strchr("&|^", *symbol);
    if (!fits || (is_comparison && strchr("<>", *symbol) && !is_scalar(shape)) ||
        (!is_comparison && is_logic != (shape.number == MODULE_BOOLEAN)) ||
        (!is_comparison && !strchr("+-*/", *symbol) && shape.number == MODULE_FLOAT))
        return refuse(symbol, left, right, error);
    struct datum a = converted(left, shape), b = converted(right, shape);
    if (!is_comparison)
        return compute(*symbol, &a, &b, result, error);
    *result = datum_make(truth);
    result->numbers[0].integer = compare(symbol, &a, &b);
    result->unknown = a.unknown || b.unknown;
    return true;
}

// From a scalar, which goes down the diagonal, or from a matrix of any size.
static void construct_matrix(const struct datum *source, struct datum *result)
{
    for (unsigned i = 0; i < datum_number_count(result); i++) {
        unsigned row = i % result->shape.rows, column = i / result->shape.rows;
        if (is_scalar(source->shape) && row == column)
            datum_copy_number(result, i, source, 0);
        else if (row < source->shape.rows && column < source->shape.columns)
            datum_copy_number(result, i, source, column * source->shape.rows + row);
        else
            datum_set(result, i, row == column);
    }
}

bool operator_construct(struct datum_shape shape, const struct datum *arguments, size_t count,
                        struct datum *result, struct error *error)
{
    *result = datum_make(shape);
    if (count == 1 && shape.columns > 1 &&
        (is_scalar(arguments->shape) || arguments->shape.columns > 1)) {
        construct_matrix(arguments, result);
        return true;
    }
    if (count == 1 && is_scalar(arguments->shape)) {
        *result = converted(arguments, shape);
        return true;
    }
    unsigned filled = 0, wanted = datum_number_count(result);
    size_t used = 0;
    for (; used < count && filled < wanted; used++)
        for (unsigned i = 0; i < datum_number_count(&arguments[used]) && filled < wanted; i++)
            datum_copy_number(result, filled++, &arguments[used], i);
    return (used == count && filled == wanted) ||
           FAIL(error, ERROR_USAGE, "A constructor of %u numbers is given too %s.", wanted,
                used < count ? "many" : "few");
}
