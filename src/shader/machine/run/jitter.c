// Errors of the sizes that the APIs allow a driver, put on results on purpose. If a few such runs
// spread as far as the driver's answer, then rounding explains it.
//
// An error depends on the seed and the value alone, so that equal numbers stay equal, as on a GPU.
#include <spirv/unified1/GLSL.std.450.h>

#include "shader/machine/run/state.h"

struct allowance {
    double relative, absolute;
};

static const struct allowance exact = {0, 0}, rounded = {0x1p-23, 0}, approximated = {0x1p-20, 0},
                              logarithmic = {0x1p-20, 0x1p-21}, trigonometric = {0, 0x1p-12},
                              relaxed = {0x1p-11, 0};

// From -1 to 1.
static double noise(const struct machine *machine, float value)
{
    uint64_t bits = (machine->options.jitter + number_cell(value)) * 0x9e3779b97f4a7c15;
    bits = (bits ^ bits >> 29 ^ machine->options.jitter << 32) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ bits >> 32) * 0x94d049bb133111eb;
    return (int64_t)bits * 0x1p-63;
}

// A number with few significant bits was very likely computed exactly.
static float disturb(const struct machine *machine, float value, struct allowance allowance)
{
    // Both APIs let any operation flush a denormal to zero.
    if (fpclassify(value) == FP_SUBNORMAL && machine->options.jitter % 2)
        return copysignf(0, value);
    if (!isfinite(value) || !(number_cell(value) & 0x1fff))
        return value;
    return value + noise(machine, value) * (allowance.absolute + allowance.relative * fabsf(value));
}

static struct allowance allowance_of_function(uint32_t number)
{
    if (number >= GLSLstd450Sin && number <= GLSLstd450Atan2)
        return trigonometric;
    if (number == GLSLstd450Ldexp) // exact, but that it may flush
        return (struct allowance){0, 0x1p-149};
    if (number == GLSLstd450Log || number == GLSLstd450Log2)
        return logarithmic;
    if ((number >= GLSLstd450Pow && number <= GLSLstd450MatrixInverse) ||
        (number >= GLSLstd450Length && number <= GLSLstd450Refract &&
         number != GLSLstd450FaceForward) ||
        number == GLSLstd450SmoothStep)
        return approximated;
    bool is_rounded =
        number == GLSLstd450Radians || number == GLSLstd450Degrees || number == GLSLstd450FMix ||
        number == GLSLstd450Fma ||
        (number >= GLSLstd450InterpolateAtCentroid && number <= GLSLstd450InterpolateAtOffset);
    return is_rounded ? rounded : exact;
}

static struct allowance allowance_of(const struct module *module,
                                     const struct module_instruction *instruction)
{
    SpvOp opcode = instruction->opcode;
    if ((instruction->cost == MODULE_COST_ALU || opcode == SpvOpLoad) &&
        spirv_is_decorated(&module->spirv, instruction->result, SPIRV_WHOLE,
                           SpvDecorationRelaxedPrecision))
        return relaxed;
    if (opcode == SpvOpExtInst)
        return allowance_of_function(module->spirv.words[instruction->word + 4]);
    if (opcode == SpvOpFDiv || opcode == SpvOpFRem || opcode == SpvOpFMod)
        return approximated;
    // A texel's conversion to a float rounds too.
    bool is_rounded = (opcode >= SpvOpFAdd && opcode <= SpvOpDot) || opcode == SpvOpImageRead ||
                      instruction->cost == MODULE_COST_TEXTURE;
    return is_rounded ? rounded : exact;
}

void jitter_result(struct machine *machine)
{
    const struct module_instruction *instruction =
        &machine->module->instructions[machine->instruction];
    const struct module_type *type = module_type_of(machine->module, instruction->result);
    if (!type || type->number != MODULE_FLOAT || type->bits != 32)
        return;
    struct allowance allowance = allowance_of(machine->module, instruction);
    uint32_t first = machine->code->values[instruction->result].cell;
    for (uint32_t i = 0; allowance.relative + allowance.absolute > 0 && i < type->cells; i++) {
        uint32_t *row = machine_row(machine, first + i);
        LANE_EACH(lane, machine)
            row[lane] = number_cell(disturb(machine, number_float(row[lane]), allowance));
    }
}

void jitter_request(const struct machine *machine, struct machine_image image,
                    struct sampling_request *request)
{
    const struct sampling_texture *texture = image.texture;
    const uint32_t sizes[] = {texture->width, texture->height, texture->depth};
    bool is_in_texels = image.sampler->is_unnormalized || texture->shape == SAMPLING_RECTANGLE;
    // Filters have eight bits of a texel.
    for (size_t i = 0; i < 3; i++) {
        struct allowance allowance = {0, 0x1p-8 / (is_in_texels ? 1 : MAXIMUM(sizes[i], 1))};
        if (texture->shape == SAMPLING_CUBE)
            allowance = (struct allowance){0x1p-8 / MAXIMUM(sizes[0], 1), 0};
        request->coordinates[i] = disturb(machine, request->coordinates[i], allowance);
    }
    float scale = exp2(0.1 * noise(machine, request->dx[0]));
    for (size_t i = 0; i < 3; i++) {
        request->dx[i] *= scale;
        request->dy[i] *= scale;
    }
    request->lod = disturb(machine, request->lod, (struct allowance){0, 0x1p-8});
}

void jitter_texel(const struct machine *machine, struct machine_image image,
                  union sampling_texel *texel)
{
    const struct sampling_sampler *sampler = image.sampler;
    enum sampling_encoding encoding = image.texture->encoding;
    bool is_filtered = sampler->magnify == SAMPLING_LINEAR || sampler->minify == SAMPLING_LINEAR ||
                       (sampler->has_levels && sampler->between_levels == SAMPLING_LINEAR);
    if (!is_filtered || encoding == SAMPLING_SIGNED || encoding == SAMPLING_UNSIGNED)
        return;
    // Formats of up to eight bits may be filtered at that precision.
    struct allowance allowance = encoding != SAMPLING_FLOAT && image.texture->bits[0] <= 8
                                     ? (struct allowance){0, 1.0 / 255}
                                     : relaxed;
    for (size_t i = 0; i < 4; i++)
        texel->floats[i] = disturb(machine, texel->floats[i], allowance);
}
