// Products, determinants and the geometric functions, as runs of simpler arithmetic.
#include <spirv/unified1/GLSL.std.450.h>

#include "shader/machine/instructions/instructions.h"

struct matrix {
    struct operand numbers;
    uint32_t columns, rows;
};

// A vector is one column.
static struct matrix matrix_of(struct decoder *decoder, struct value value)
{
    uint32_t count = instruction_count(decoder, value);
    uint32_t columns = value.type->kind == MODULE_MATRIX ? value.type->count : 1;
    decoder_require_fit(decoder, value.type->number == MODULE_FLOAT);
    return (struct matrix){decoder_numbers(decoder, value, count), columns, count / columns};
}

static struct matrix matrix_operand(struct decoder *decoder, uint32_t index)
{
    return matrix_of(decoder, decoder_source(decoder, index));
}

static struct matrix as_row(struct matrix vector)
{
    return (struct matrix){vector.numbers, vector.rows * vector.columns, 1};
}

static struct operand matrix_entry(struct matrix matrix, uint32_t column, uint32_t row)
{
    return operand_repeat(matrix.numbers, column * matrix.rows + row);
}

static void multiply(struct decoder *decoder, struct operand result, struct matrix left,
                     struct matrix right)
{
    decoder_require_fit(decoder, left.columns == right.rows);
    for (uint32_t column = 0; column < right.columns; column++) {
        struct operand sum = operand_from(result, column * left.rows);
        for (uint32_t i = 0; i < left.columns; i++)
            ARITHMETIC(decoder, i ? OWN_MULTIPLY_ADD : SpvOpFMul, left.rows, sum,
                       operand_from(left.numbers, i * left.rows), matrix_entry(right, column, i),
                       sum);
    }
}

static void dot(struct decoder *decoder, struct operand result, struct operand a, struct operand b,
                uint32_t count)
{
    multiply(decoder, result, (struct matrix){a, count, 1}, (struct matrix){b, 1, count});
}

static void lower_product(struct decoder *decoder)
{
    SpvOp opcode = decoder->instruction.opcode;
    struct matrix left = matrix_operand(decoder, 0), right = matrix_operand(decoder, 1);
    if (opcode == SpvOpDot || opcode == SpvOpVectorTimesMatrix)
        left = as_row(left);
    else if (opcode == SpvOpOuterProduct)
        right = as_row(right);
    multiply(decoder, instruction_result(decoder, left.rows * right.columns), left, right);
}

// That of the columns and rows whose bits are set, along the first of those columns.
static struct operand determinant(struct decoder *decoder, struct matrix matrix, uint32_t columns,
                                  uint32_t rows)
{
    uint32_t column = __builtin_ctz(columns), others = columns & (columns - 1), term = 0;
    if (!others)
        return matrix_entry(matrix, column, __builtin_ctz(rows));
    struct operand sum = decoder_temporary(decoder, 1, matrix.numbers.bits);
    for (uint32_t row = 0; row < matrix.rows; row++) {
        if (!(rows >> row & 1))
            continue;
        uint32_t key = !term ? SpvOpFMul : term % 2 ? OWN_MULTIPLY_SUBTRACT : OWN_MULTIPLY_ADD;
        struct operand minor = determinant(decoder, matrix, others, rows & ~(1u << row));
        ARITHMETIC(decoder, key, 1, sum, matrix_entry(matrix, column, row), minor, sum);
        term++;
    }
    return operand_repeat(sum, 0);
}

static struct matrix square_operand(struct decoder *decoder)
{
    struct matrix matrix = matrix_operand(decoder, 0);
    decoder_require_fit(decoder, matrix.columns == matrix.rows && matrix.rows > 1);
    return matrix;
}

static void lower_determinant(struct decoder *decoder)
{
    struct matrix matrix = square_operand(decoder);
    uint32_t all = (1u << matrix.rows) - 1;
    ARITHMETIC(decoder, SpvOpFConvert, 1, instruction_result(decoder, 1),
               determinant(decoder, matrix, all, all));
}

static void lower_inverse(struct decoder *decoder)
{
    struct matrix matrix = square_operand(decoder);
    uint32_t size = matrix.rows, all = (1u << size) - 1;
    struct operand result = instruction_result(decoder, size * size);
    struct operand whole = determinant(decoder, matrix, all, all);
    for (uint32_t i = 0; i < size * size; i++) {
        uint32_t column = i / size, row = i % size;
        ARITHMETIC(decoder, (column + row) % 2 ? SpvOpFNegate : SpvOpFConvert, 1,
                   operand_from(result, i),
                   determinant(decoder, matrix, all & ~(1u << row), all & ~(1u << column)));
    }
    ARITHMETIC(decoder, SpvOpFDiv, size * size, result, result, whole);
}

// A scalar that repeats.
static struct operand dot_product(struct decoder *decoder, struct operand a, struct operand b,
                                  uint32_t count)
{
    struct operand sum = decoder_temporary(decoder, 1, a.bits);
    dot(decoder, sum, a, b, count);
    return operand_repeat(sum, 0);
}

static void lower_length_or_distance(struct decoder *decoder)
{
    struct matrix vector = matrix_operand(decoder, 0);
    struct operand result = instruction_result(decoder, 1), numbers = vector.numbers;
    if (decoder->lowering->key == KEY_GLSL(GLSLstd450Distance)) {
        numbers = decoder_temporary(decoder, vector.rows, numbers.bits);
        ARITHMETIC(decoder, SpvOpFSub, vector.rows, numbers, vector.numbers,
                   instruction_numbers(decoder, 1, vector.rows));
    }
    if (vector.rows == 1)
        ARITHMETIC(decoder, KEY_GLSL(GLSLstd450FAbs), 1, result, numbers);
    else
        ARITHMETIC(decoder, KEY_GLSL(GLSLstd450Sqrt), 1, result,
                   dot_product(decoder, numbers, numbers, vector.rows));
}

static void lower_normalize(struct decoder *decoder)
{
    struct matrix vector = matrix_operand(decoder, 0);
    struct operand result = instruction_result(decoder, vector.rows);
    if (vector.rows == 1) {
        ARITHMETIC(decoder, KEY_GLSL(GLSLstd450FSign), 1, result, vector.numbers);
        return;
    }
    struct operand length = dot_product(decoder, vector.numbers, vector.numbers, vector.rows);
    ARITHMETIC(decoder, KEY_GLSL(GLSLstd450Sqrt), 1, length, length);
    ARITHMETIC(decoder, SpvOpFDiv, vector.rows, result, vector.numbers, length);
}

static void lower_cross(struct decoder *decoder)
{
    struct operand a = instruction_numbers(decoder, 0, 3), b = instruction_numbers(decoder, 1, 3);
    for (uint32_t i = 0; i < 3; i++) {
        struct operand result = operand_from(instruction_result(decoder, 3), i);
        uint32_t next = (i + 1) % 3, last = (i + 2) % 3;
        ARITHMETIC(decoder, SpvOpFMul, 1, result, operand_from(a, next), operand_from(b, last));
        ARITHMETIC(decoder, OWN_MULTIPLY_SUBTRACT, 1, result, operand_from(a, last),
                   operand_from(b, next), result);
    }
}

static void lower_face_forward(struct decoder *decoder)
{
    uint32_t count = instruction_count(decoder, decoder->result);
    ARITHMETIC(decoder, OWN_FACE, count, instruction_result(decoder, count),
               instruction_numbers(decoder, 0, count),
               dot_product(decoder, instruction_numbers(decoder, 2, count),
                           instruction_numbers(decoder, 1, count), count));
}

static void lower_reflect_or_refract(struct decoder *decoder)
{
    uint32_t count = instruction_count(decoder, decoder->result);
    struct operand result = instruction_result(decoder, count);
    struct operand ray = instruction_numbers(decoder, 0, count);
    struct operand normal = instruction_numbers(decoder, 1, count);
    struct operand cosine = dot_product(decoder, normal, ray, count);
    if (decoder->lowering->key == KEY_GLSL(GLSLstd450Reflect)) {
        ARITHMETIC(decoder, OWN_REFLECT, count, result, ray, normal, cosine);
        return;
    }
    struct operand ratio = operand_repeat(instruction_numbers(decoder, 2, 1), 0);
    ARITHMETIC(decoder, OWN_REFRACTION, 1, cosine, ratio, cosine);
    ARITHMETIC(decoder, OWN_REFRACT, count, result, ray, normal, ratio, cosine);
}

static void lower_any_or_all(struct decoder *decoder)
{
    struct value vector = decoder_source(decoder, 0);
    struct operand result = instruction_result(decoder, 1),
                   in = decoder_numbers(decoder, vector, 2);
    for (uint32_t i = 1; i < instruction_count(decoder, vector); i++)
        ARITHMETIC(decoder, decoder->lowering->argument, 1, result, i == 1 ? in : result,
                   operand_from(in, i));
}

enum {
    FIRST_IS_SIGNED = 1,
    SECOND_IS_SIGNED = 2,
    SATURATES = 4,
};

// An operand of an integer dot product at the result's width. A scalar holds four bytes.
static struct operand widen(struct decoder *decoder, uint32_t index, uint32_t count, uint32_t bits)
{
    struct value value = decoder_source(decoder, index);
    bool is_signed = decoder->lowering->argument >> index & 1;
    struct operand wide = decoder_temporary(decoder, count, bits);
    if (value.type->kind == MODULE_VECTOR)
        ARITHMETIC(decoder, is_signed ? SpvOpSConvert : SpvOpUConvert, count, wide,
                   decoder_numbers(decoder, value, count));
    else
        ARITHMETIC(decoder, is_signed ? OWN_SIGNED_BYTE : OWN_UNSIGNED_BYTE, count, wide,
                   operand_repeat(decoder_numbers(decoder, value, 1), 0), operand_cells(CODE_ZERO));
    return wide;
}

static void lower_integer_dot(struct decoder *decoder)
{
    const struct module_type *type = decoder_source(decoder, 0).type;
    uint32_t count = type->kind == MODULE_VECTOR ? type->count : 4;
    uint32_t form = decoder->lowering->argument;
    struct operand result = instruction_result(decoder, 1);
    struct operand products = widen(decoder, 0, count, result.bits);
    ARITHMETIC(decoder, SpvOpIMul, count, products, products,
               widen(decoder, 1, count, result.bits));
    for (uint32_t i = 1; i < count; i++)
        ARITHMETIC(decoder, SpvOpIAdd, 1, result, i == 1 ? products : result,
                   operand_from(products, i));
    if (form & SATURATES)
        ARITHMETIC(decoder,
                   form & FIRST_IS_SIGNED ? OWN_SIGNED_SATURATED_ADD : OWN_UNSIGNED_SATURATED_ADD,
                   1, result, result, instruction_numbers(decoder, 2, 1));
}

#define ROW(key, lower, argument)                               \
    {                                                           \
        key, lower, MODULE_COST_ALU, LOWERING_COMPUTE, argument \
    }

const struct lowering linear_lowerings[] = {
    ROW(SpvOpDot, lower_product, 0),
    ROW(SpvOpVectorTimesMatrix, lower_product, 0),
    ROW(SpvOpMatrixTimesVector, lower_product, 0),
    ROW(SpvOpMatrixTimesMatrix, lower_product, 0),
    ROW(SpvOpOuterProduct, lower_product, 0),
    ROW(KEY_GLSL(GLSLstd450Determinant), lower_determinant, 0),
    ROW(KEY_GLSL(GLSLstd450MatrixInverse), lower_inverse, 0),
    ROW(KEY_GLSL(GLSLstd450Length), lower_length_or_distance, 0),
    ROW(KEY_GLSL(GLSLstd450Distance), lower_length_or_distance, 0),
    ROW(KEY_GLSL(GLSLstd450Normalize), lower_normalize, 0),
    ROW(KEY_GLSL(GLSLstd450Cross), lower_cross, 0),
    ROW(KEY_GLSL(GLSLstd450FaceForward), lower_face_forward, 0),
    ROW(KEY_GLSL(GLSLstd450Reflect), lower_reflect_or_refract, 0),
    ROW(KEY_GLSL(GLSLstd450Refract), lower_reflect_or_refract, 0),
    ROW(SpvOpAny, lower_any_or_all, SpvOpLogicalOr),
    ROW(SpvOpAll, lower_any_or_all, SpvOpLogicalAnd),
    ROW(SpvOpSDot, lower_integer_dot, FIRST_IS_SIGNED | SECOND_IS_SIGNED),
    ROW(SpvOpUDot, lower_integer_dot, 0),
    ROW(SpvOpSUDot, lower_integer_dot, FIRST_IS_SIGNED),
    ROW(SpvOpSDotAccSat, lower_integer_dot, FIRST_IS_SIGNED | SECOND_IS_SIGNED | SATURATES),
    ROW(SpvOpUDotAccSat, lower_integer_dot, SATURATES),
    ROW(SpvOpSUDotAccSat, lower_integer_dot, FIRST_IS_SIGNED | SATURATES),
    {0},
};
