// Every function that works on each component alone, with its evaluation.
#include <spirv/unified1/AMD_shader_trinary_minmax.h>
#include <spirv/unified1/GLSL.std.450.h>

#include "shader/machine/instructions/instructions.h"

#include <tgmath.h>

// A row has a name; the kinds of the result and of the operands `a` to `d`, as float, unsigned,
// signed, boolean or none; and an expression, in which `bits` is the width of `a`. It is compiled
// twice: for 32 bits, and for the widest types, which serve every other width.
//
// Where SPIR-V leaves a result undefined, it is one that drivers give, and never undefined in C.
// clang-format off
#define CORE(X) \
    X(ConvertFToU,             U, F, N, N, N, number_to_unsigned(a)) \
    X(ConvertFToS,             S, F, N, N, N, saturate(number_to_signed(a), 8 * sizeof(a))) \
    X(ConvertSToF,             F, S, N, N, N, a) \
    X(ConvertUToF,             F, U, N, N, N, a) \
    X(UConvert,                U, U, N, N, N, a) \
    X(SConvert,                S, S, N, N, N, a) \
    X(FConvert,                F, F, N, N, N, a) \
    X(QuantizeToF16,           F, F, N, N, N, quantize(a)) \
    X(ConvertPtrToU,           U, U, N, N, N, a) \
    X(ConvertUToPtr,           U, U, N, N, N, a) \
    X(SNegate,                 U, U, N, N, N, -a) \
    X(FNegate,                 F, F, N, N, N, -a) \
    X(IAdd,                    U, U, U, N, N, a + b) \
    X(FAdd,                    F, F, F, N, N, a + b) \
    X(ISub,                    U, U, U, N, N, a - b) \
    X(FSub,                    F, F, F, N, N, a - b) \
    X(IMul,                    U, U, U, N, N, a * b) \
    X(FMul,                    F, F, F, N, N, a * b) \
    X(UDiv,                    U, U, U, N, N, b ? a / b : UINT64_MAX) \
    X(SDiv,                    U, S, S, N, N, b == -1 ? -(uint64_t)a : b ? (uint64_t)(a / b) : 0) \
    X(FDiv,                    F, F, F, N, N, a / b) \
    X(UMod,                    U, U, U, N, N, b ? a % b : UINT64_MAX) \
    X(SRem,                    S, S, S, N, N, b == -1 ? 0 : b ? a % b : -1) \
    X(SMod,                    S, S, S, N, N, b == -1 ? 0 : b ? with_sign_of(a % b, b) : -1) \
    X(FRem,                    F, F, F, N, N, a - b * trunc(a / b)) \
    X(FMod,                    F, F, F, N, N, a - b * floor(a / b)) \
    X(VectorTimesScalar,       F, F, F, N, N, a * b) \
    X(MatrixTimesScalar,       F, F, F, N, N, a * b) \
    X(IsNan,                   B, F, N, N, N, isnan(a)) \
    X(IsInf,                   B, F, N, N, N, isinf(a)) \
    X(LogicalEqual,            B, B, B, N, N, a == b) \
    X(LogicalNotEqual,         B, B, B, N, N, a != b) \
    X(LogicalOr,               B, B, B, N, N, a | b) \
    X(LogicalAnd,              B, B, B, N, N, a & b) \
    X(LogicalNot,              B, B, N, N, N, !a) \
    X(IEqual,                  B, U, U, N, N, a == b) \
    X(INotEqual,               B, U, U, N, N, a != b) \
    X(UGreaterThan,            B, U, U, N, N, a > b) \
    X(SGreaterThan,            B, S, S, N, N, a > b) \
    X(UGreaterThanEqual,       B, U, U, N, N, a >= b) \
    X(SGreaterThanEqual,       B, S, S, N, N, a >= b) \
    X(ULessThan,               B, U, U, N, N, a < b) \
    X(SLessThan,               B, S, S, N, N, a < b) \
    X(ULessThanEqual,          B, U, U, N, N, a <= b) \
    X(SLessThanEqual,          B, S, S, N, N, a <= b) \
    X(FOrdEqual,               B, F, F, N, N, a == b) \
    X(FUnordEqual,             B, F, F, N, N, !islessgreater(a, b)) \
    X(FOrdNotEqual,            B, F, F, N, N, islessgreater(a, b)) \
    X(FUnordNotEqual,          B, F, F, N, N, a != b) \
    X(FOrdLessThan,            B, F, F, N, N, a < b) \
    X(FUnordLessThan,          B, F, F, N, N, !(a >= b)) \
    X(FOrdGreaterThan,         B, F, F, N, N, a > b) \
    X(FUnordGreaterThan,       B, F, F, N, N, !(a <= b)) \
    X(FOrdLessThanEqual,       B, F, F, N, N, a <= b) \
    X(FUnordLessThanEqual,     B, F, F, N, N, !(a > b)) \
    X(FOrdGreaterThanEqual,    B, F, F, N, N, a >= b) \
    X(FUnordGreaterThanEqual,  B, F, F, N, N, !(a < b)) \
    X(ShiftRightLogical,       U, U, U, N, N, a >> b % bits) \
    X(ShiftRightArithmetic,    S, S, U, N, N, a >> b % bits) \
    X(ShiftLeftLogical,        U, U, U, N, N, a << b % bits) \
    X(BitwiseOr,               U, U, U, N, N, a | b) \
    X(BitwiseXor,              U, U, U, N, N, a ^ b) \
    X(BitwiseAnd,              U, U, U, N, N, a & b) \
    X(Not,                     U, U, N, N, N, ~a) \
    X(BitFieldInsert,          U, U, U, U, U, insert_field(a, b, c % bits, d)) \
    X(BitFieldSExtract,        S, S, U, U, N, extend_sign(a >> b % bits, c)) \
    X(BitFieldUExtract,        U, U, U, U, N, a >> b % bits & low_bits(c)) \
    X(BitReverse,              U, U, N, N, N, reverse_bits(a) >> (64 - bits)) \
    X(BitCount,                U, U, N, N, N, __builtin_popcountll(a))

#define GLSL(X) \
    X(Round,                   F, F, N, N, N, rint(a)) \
    X(RoundEven,               F, F, N, N, N, rint(a)) \
    X(Trunc,                   F, F, N, N, N, trunc(a)) \
    X(FAbs,                    F, F, N, N, N, fabs(a)) \
    X(SAbs,                    U, S, N, N, N, a < 0 ? -(uint64_t)a : (uint64_t)a) \
    X(FSign,                   F, F, N, N, N, (a > 0) - (a < 0)) \
    X(SSign,                   S, S, N, N, N, (a > 0) - (a < 0)) \
    X(Floor,                   F, F, N, N, N, floor(a)) \
    X(Ceil,                    F, F, N, N, N, ceil(a)) \
    X(Fract,                   F, F, N, N, N, a - floor(a)) \
    X(Radians,                 F, F, N, N, N, a * (M_PI / 180)) \
    X(Degrees,                 F, F, N, N, N, a * (180 / M_PI)) \
    X(Sin,                     F, F, N, N, N, sin(a)) \
    X(Cos,                     F, F, N, N, N, cos(a)) \
    X(Tan,                     F, F, N, N, N, tan(a)) \
    X(Asin,                    F, F, N, N, N, asin(a)) \
    X(Acos,                    F, F, N, N, N, acos(a)) \
    X(Atan,                    F, F, N, N, N, atan(a)) \
    X(Sinh,                    F, F, N, N, N, sinh(a)) \
    X(Cosh,                    F, F, N, N, N, cosh(a)) \
    X(Tanh,                    F, F, N, N, N, tanh(a)) \
    X(Asinh,                   F, F, N, N, N, asinh(a)) \
    X(Acosh,                   F, F, N, N, N, acosh(a)) \
    X(Atanh,                   F, F, N, N, N, atanh(a)) \
    X(Atan2,                   F, F, F, N, N, atan2(a, b)) \
    X(Pow,                     F, F, F, N, N, has_power(a, b) ? pow(a, b) : a < 0 ? NAN : 0) \
    X(Exp,                     F, F, N, N, N, exp(a)) \
    X(Log,                     F, F, N, N, N, log(a)) \
    X(Exp2,                    F, F, N, N, N, exp2(a)) \
    X(Log2,                    F, F, N, N, N, log2(a)) \
    X(Sqrt,                    F, F, N, N, N, sqrt(a)) \
    X(InverseSqrt,             F, F, N, N, N, 1 / sqrt(a)) \
    X(FMin,                    F, F, F, N, N, LESSER(a, b)) \
    X(UMin,                    U, U, U, N, N, MINIMUM(a, b)) \
    X(SMin,                    S, S, S, N, N, MINIMUM(a, b)) \
    X(FMax,                    F, F, F, N, N, GREATER(a, b)) \
    X(UMax,                    U, U, U, N, N, MAXIMUM(a, b)) \
    X(SMax,                    S, S, S, N, N, MAXIMUM(a, b)) \
    X(FClamp,                  F, F, F, F, N, CLAMP(a, b, c)) \
    X(UClamp,                  U, U, U, U, N, MINIMUM(MAXIMUM(a, b), c)) \
    X(SClamp,                  S, S, S, S, N, MINIMUM(MAXIMUM(a, b), c)) \
    X(NMin,                    F, F, F, N, N, LESSER(a, b)) \
    X(NMax,                    F, F, F, N, N, GREATER(a, b)) \
    X(NClamp,                  F, F, F, F, N, CLAMP(a, b, c)) \
    X(FMix,                    F, F, F, F, N, a * (1 - c) + b * c) \
    X(Step,                    F, F, F, N, N, b >= a) \
    X(SmoothStep,              F, F, F, F, N, smooth((c - a) / (b - a))) \
    X(Fma,                     F, F, F, F, N, fma(a, b, c)) \
    X(Ldexp,                   F, F, S, N, N, ldexp(a, (int)MINIMUM(MAXIMUM(b, -9999), 9999))) \
    X(FindILsb,                S, U, N, N, N, a ? __builtin_ctzll(a) : -1) \
    X(FindSMsb,                S, S, N, N, N, highest_bit(a < 0 ? ~a : a)) \
    X(FindUMsb,                S, U, N, N, N, highest_bit(a))

#define TRINARY(X) \
    X(FMin3AMD,                F, F, F, F, N, fmin(fmin(a, b), c)) \
    X(UMin3AMD,                U, U, U, U, N, MINIMUM(MINIMUM(a, b), c)) \
    X(SMin3AMD,                S, S, S, S, N, MINIMUM(MINIMUM(a, b), c)) \
    X(FMax3AMD,                F, F, F, F, N, fmax(fmax(a, b), c)) \
    X(UMax3AMD,                U, U, U, U, N, MAXIMUM(MAXIMUM(a, b), c)) \
    X(SMax3AMD,                S, S, S, S, N, MAXIMUM(MAXIMUM(a, b), c)) \
    X(FMid3AMD,                F, F, F, F, N, MIDDLE(a, b, c)) \
    X(UMid3AMD,                U, U, U, U, N, MIDDLE(a, b, c)) \
    X(SMid3AMD,                S, S, S, S, N, MIDDLE(a, b, c))

#define OWN(X) \
    X(SECOND,                  U, U, U, N, N, b) \
    X(CHOICE,                  U, B, U, U, N, a ? b : c) \
    X(MULTIPLY_ADD,            F, F, F, F, N, a * b + c) \
    X(MULTIPLY_SUBTRACT,       F, F, F, F, N, c - a * b) \
    X(CARRY,                   U, U, U, N, N, b > low_bits(bits) - a) \
    X(UNSIGNED_HIGH,           U, U, U, N, N, (unsigned __int128)a * b >> bits) \
    X(SIGNED_HIGH,             S, S, S, N, N, (__int128)a * b >> bits) \
    X(UNSIGNED_SATURATED_ADD,  U, U, U, N, N, b > low_bits(bits) - a ? UINT64_MAX : a + b) \
    X(SIGNED_SATURATED_ADD,    S, S, S, N, N, saturate((__int128)a + b, bits)) \
    X(FRACTION,                F, F, N, N, N, copysign(isinf(a) ? 0 : a - trunc(a), a)) \
    X(SIGNIFICAND,             F, F, N, N, N, frexp(a, &(int){0})) \
    X(EXPONENT,                S, F, N, N, N, isfinite(a) && a != 0 ? ilogb(a) + 1 : 0) \
    X(FACE,                    F, F, F, N, N, b < 0 ? a : -a) \
    X(REFLECT,                 F, F, F, F, N, a - 2 * c * b) \
    X(REFRACTION,              F, F, F, N, N, refraction(a, b)) \
    X(REFRACT,                 F, F, F, F, F, isinf(d) ? 0 : c * a - d * b) \
    X(PACK_SNORM_8,            U, F, F, F, F, snorm(a, 8) | snorm(b, 8) << 8 | \
                                              snorm(c, 8) << 16 | snorm(d, 8) << 24) \
    X(PACK_UNORM_8,            U, F, F, F, F, unorm(a, 8) | unorm(b, 8) << 8 | \
                                              unorm(c, 8) << 16 | unorm(d, 8) << 24) \
    X(PACK_SNORM_16,           U, F, F, N, N, snorm(a, 16) | snorm(b, 16) << 16) \
    X(PACK_UNORM_16,           U, F, F, N, N, unorm(a, 16) | unorm(b, 16) << 16) \
    X(PACK_HALF,               U, F, F, N, N, number_to_half(a) | (uint32_t)number_to_half(b) << 16) \
    X(UNPACK_SNORM_8,          F, U, U, N, N, fmax((int8_t)(a >> b % 4 * 8) / 127.0f, -1.0f)) \
    X(UNPACK_UNORM_8,          F, U, U, N, N, (uint8_t)(a >> b % 4 * 8) / 255.0f) \
    X(UNPACK_SNORM_16,         F, U, U, N, N, fmax((int16_t)(a >> b % 2 * 16) / 32767.0f, -1.0f)) \
    X(UNPACK_UNORM_16,         F, U, U, N, N, (uint16_t)(a >> b % 2 * 16) / 65535.0f) \
    X(UNPACK_HALF,             F, U, U, N, N, number_from_half(a >> b % 2 * 16)) \
    X(SIGNED_BYTE,             S, U, U, N, N, extend_sign(a >> b % 4 * 8, 8)) \
    X(UNSIGNED_BYTE,           U, U, U, N, N, a >> b % 4 * 8 & 0xff)
// clang-format on

// Of a NaN and a number, these give the number.
#define LESSER(a, b) ((b) < (a) || isnan(a) ? (b) : (a))
#define GREATER(a, b) ((b) > (a) || isnan(a) ? (b) : (a))
#define CLAMP(a, low, high) LESSER(GREATER(a, low), high)
#define MIDDLE(a, b, c) MAXIMUM(MINIMUM(a, b), MINIMUM(MAXIMUM(a, b), c))

static double quantize(double value)
{
    double half = number_from_half(number_to_half(value));
    return fabs(half) < 0x1p-14 ? copysign(0.0, half) : half;
}

static int64_t with_sign_of(int64_t remainder, int64_t divisor)
{
    return remainder && (remainder < 0) != (divisor < 0) ? remainder + divisor : remainder;
}

static uint64_t low_bits(uint64_t count)
{
    return count < 64 ? (UINT64_C(1) << count) - 1 : UINT64_MAX;
}

static uint64_t insert_field(uint64_t base, uint64_t field, uint64_t offset, uint64_t count)
{
    uint64_t mask = low_bits(count) << offset;
    return (base & ~mask) | (field << offset & mask);
}

static int64_t extend_sign(uint64_t value, uint64_t count)
{
    uint64_t spare = 64 - MINIMUM(count, 64);
    return count ? (int64_t)(value << spare) >> spare : 0;
}

static uint64_t reverse_bits(uint64_t value)
{
    value = (value & 0x5555555555555555) << 1 | (value >> 1 & 0x5555555555555555);
    value = (value & 0x3333333333333333) << 2 | (value >> 2 & 0x3333333333333333);
    value = (value & 0x0f0f0f0f0f0f0f0f) << 4 | (value >> 4 & 0x0f0f0f0f0f0f0f0f);
    return __builtin_bswap64(value);
}

static int highest_bit(uint64_t value)
{
    return value ? 63 - __builtin_clzll(value) : -1;
}

static int64_t saturate(__int128 value, uint32_t bits)
{
    int64_t most = low_bits(bits - 1);
    return MINIMUM(MAXIMUM(value, -most - 1), most);
}

// A GPU takes the base's logarithm, unless its compiler has made multiplications of the power.
static bool has_power(double base, double exponent)
{
    return base < 0 ? exponent == 1 || exponent == 2 || exponent == 4 : base != 0 || exponent != 0;
}

static double smooth(double position)
{
    position = CLAMP(position, 0, 1);
    return position * position * (3 - 2 * position);
}

// How much of the normal a refracted ray loses. An infinity stands for total reflection.
static double refraction(double ratio, double cosine)
{
    double square = 1 - ratio * ratio * (1 - cosine * cosine);
    return square < 0 ? INFINITY : ratio * cosine + sqrt(square);
}

static uint32_t unorm(float value, uint32_t bits)
{
    return lrint(CLAMP(value, 0, 1) * low_bits(bits));
}

static uint32_t snorm(float value, uint32_t bits)
{
    return lrint(CLAMP(value, -1, 1) * low_bits(bits - 1)) & low_bits(bits);
}

// For each kind: its name, a variable from a cell, a cell from a value, and the same two for the
// widest types.
// NOLINTBEGIN(bugprone-macro-parentheses): these declare their arguments
#define KIND_F MODULE_FLOAT
#define KIND_U MODULE_UNSIGNED
#define KIND_S MODULE_SIGNED
#define KIND_B MODULE_BOOLEAN
#define KIND_N MODULE_VOID
#define NARROW_F(name, cell) __attribute__((unused)) float name = number_float(cell)
#define NARROW_U(name, cell) __attribute__((unused)) uint32_t name = cell
#define NARROW_S(name, cell) __attribute__((unused)) int32_t name = cell
#define NARROW_B NARROW_U
#define NARROW_N(name, cell) (void)name##_row
#define CELL_F(value) number_cell(value)
#define CELL_U(value) (uint32_t)(value)
#define CELL_S CELL_U
#define CELL_B(value) ((value) != 0)
#define WIDE_F(name, number) __attribute__((unused)) double name = number.real
#define WIDE_U(name, number) __attribute__((unused)) uint64_t name = number.natural
#define WIDE_S(name, number) __attribute__((unused)) int64_t name = number.integer
#define WIDE_B WIDE_U
#define WIDE_N(name, number)
#define NUMBER_F(value) \
    (union number)      \
    {                   \
        .real = (value) \
    }
#define NUMBER_U(value)    \
    (union number)         \
    {                      \
        .natural = (value) \
    }
#define NUMBER_S(value)    \
    (union number)         \
    {                      \
        .integer = (value) \
    }
#define NUMBER_B(value)         \
    (union number)              \
    {                           \
        .natural = (value) != 0 \
    }

#define DEFINE(name, R, A, B, C, D, expression)                                        \
    static void run_##name(struct machine *machine, const struct operation *operation) \
    {                                                                                  \
        __attribute__((unused)) const uint32_t bits = 32;                              \
        for (uint32_t i = 0; i < operation->count; i++) {                              \
            uint32_t *result = operand_row(machine, operation->result, i);             \
            const uint32_t *a_row = operand_row(machine, operation->in[0], i);         \
            const uint32_t *b_row = operand_row(machine, operation->in[1], i);         \
            const uint32_t *c_row = operand_row(machine, operation->in[2], i);         \
            const uint32_t *d_row = operand_row(machine, operation->in[3], i);         \
            LANE_EACH(lane, machine) {                                                 \
                NARROW_##A(a, a_row[lane]);                                            \
                NARROW_##B(b, b_row[lane]);                                            \
                NARROW_##C(c, c_row[lane]);                                            \
                NARROW_##D(d, d_row[lane]);                                            \
                result[lane] = CELL_##R(expression);                                   \
            }                                                                          \
        }                                                                              \
    }                                                                                  \
    static union number evaluate_##name(const union number *in,                        \
                                        __attribute__((unused)) uint32_t bits)         \
    {                                                                                  \
        WIDE_##A(a, in[0]);                                                            \
        WIDE_##B(b, in[1]);                                                            \
        WIDE_##C(c, in[2]);                                                            \
        WIDE_##D(d, in[3]);                                                            \
        return NUMBER_##R(expression);                                                 \
    }
// NOLINTEND(bugprone-macro-parentheses)

CORE(DEFINE)
GLSL(DEFINE)
TRINARY(DEFINE)
OWN(DEFINE)

#define CORE_KEY(name) SpvOp##name
#define GLSL_KEY(name) KEY_GLSL(GLSLstd450##name)
#define TRINARY_KEY(name) KEY_TRINARY(AMD_shader_trinary_minmax##name)
#define OWN_KEY(name) OWN_##name

#define ROW(key, name, R, A, B, C, D, expression) \
    {key, KIND_##R, {KIND_##A, KIND_##B, KIND_##C, KIND_##D}, run_##name, evaluate_##name},
#define CORE_ROW(name, ...) ROW(CORE_KEY(name), name, __VA_ARGS__)
#define GLSL_ROW(name, ...) ROW(GLSL_KEY(name), name, __VA_ARGS__)
#define TRINARY_ROW(name, ...) ROW(TRINARY_KEY(name), name, __VA_ARGS__)
#define OWN_ROW(name, ...) ROW(OWN_KEY(name), name, __VA_ARGS__)

static const struct arithmetic rows[] = {CORE(CORE_ROW) GLSL(GLSL_ROW) TRINARY(TRINARY_ROW)
                                             OWN(OWN_ROW)};

const struct arithmetic *arithmetic_find(uint32_t key)
{
    const struct arithmetic *row = rows;
    while (row->key != key)
        row++;
    return row;
}

static void run_any_width(struct machine *machine, const struct operation *operation)
{
    const struct arithmetic *row = operation->data;
    union number in[4];
    for (uint32_t i = 0; i < operation->count; i++) {
        LANE_EACH(lane, machine) {
            for (size_t k = 0; k < 4 && row->in[k]; k++)
                in[k] = operand_read(machine, operation->in[k], row->in[k], i, lane);
            operand_write(machine, operation->result, row->result, i, lane,
                          row->evaluate(in, operation->in[0].bits));
        }
    }
}

static void choose_spread(uint32_t key, struct operation *operation)
{
    switch (key) {
    case SpvOpIMul:
    case SpvOpFMul:
    case SpvOpVectorTimesScalar:
    case SpvOpMatrixTimesScalar:
    case SpvOpBitwiseAnd:
    case SpvOpLogicalAnd:
    case GLSL_KEY(Fma):
    case OWN_MULTIPLY_ADD:
        operation->spread = taint_spread_unless_zero;
        break;
    case SpvOpLogicalOr:
        operation->spread = taint_spread_unless_one;
        break;
    case GLSL_KEY(FMix):
        operation->spread = taint_spread_mix;
        break;
    case OWN_CHOICE:
        operation->spread = taint_spread_choice;
        break;
    default:
        operation->spread = taint_spread;
    }
}

void arithmetic_emit(struct decoder *decoder, uint32_t key, uint32_t count, struct operand result,
                     const struct operand in[4])
{
    const struct arithmetic *row = arithmetic_find(key);
    struct operation operation = {.count = count, .result = result, .data = row};
    bool is_narrow = result.bits == 32;
    decoder_check(decoder, result, count);
    for (size_t i = 0; i < 4 && row->in[i]; i++) {
        decoder_check(decoder, in[i], count);
        operation.in[i] = in[i];
        is_narrow &= in[i].bits == 32;
    }
    operation.run = is_narrow ? row->run : run_any_width;
    choose_spread(key, &operation);
    decoder_emit(decoder, operation);
}

static void require_kind(struct decoder *decoder, struct value value, enum module_kind kind)
{
    enum module_kind own = value.type->number;
    decoder_require_fit(decoder, (own == MODULE_FLOAT) == (kind == MODULE_FLOAT) &&
                                     (own == MODULE_BOOLEAN) == (kind == MODULE_BOOLEAN));
}

static void lower_each_component(struct decoder *decoder)
{
    const struct arithmetic *row = arithmetic_find(decoder->lowering->key);
    uint32_t count = instruction_count(decoder, decoder->result);
    struct operand in[4] = {0};
    require_kind(decoder, decoder->result, row->result);
    for (uint32_t i = 0; i < 4 && row->in[i]; i++) {
        struct value value = decoder_source(decoder, i);
        require_kind(decoder, value, row->in[i]);
        in[i] = instruction_count(decoder, value) == 1
                    ? operand_repeat(decoder_numbers(decoder, value, 1), 0)
                    : decoder_numbers(decoder, value, count);
    }
    arithmetic_emit(decoder, row->key, count, instruction_result(decoder, count), in);
}

#define LOWERING(key) {key, lower_each_component, MODULE_COST_ALU, LOWERING_COMPUTE, 0},
#define CORE_LOWERING(name, ...) LOWERING(CORE_KEY(name))
#define GLSL_LOWERING(name, ...) LOWERING(GLSL_KEY(name))
#define TRINARY_LOWERING(name, ...) LOWERING(TRINARY_KEY(name))

const struct lowering arithmetic_lowerings[] = {CORE(CORE_LOWERING) GLSL(GLSL_LOWERING)
                                                    TRINARY(TRINARY_LOWERING){0}};
