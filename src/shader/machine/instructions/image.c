// Lowers the instructions that use textures and images.
#include "shader/machine/instructions/image_access.h"

enum {
    HAS_REFERENCE = 1,
    IS_PROJECTIVE = 2,
    IS_IMPLICIT = 4,
};

// `count` numbers of 32 bits.
static struct operand take(struct decoder *decoder, struct value value, uint32_t count)
{
    struct operand operand = decoder_numbers(decoder, value, count);
    if (operand.bits == 32)
        return operand;
    struct operand wide = decoder_temporary(decoder, count, 32);
    enum module_kind kind = value.type->number;
    ARITHMETIC(decoder,
               kind == MODULE_FLOAT    ? SpvOpFConvert
               : kind == MODULE_SIGNED ? SpvOpSConvert
                                       : SpvOpUConvert,
               count, wide, operand);
    return wide;
}

static struct operand take_next(struct decoder *decoder, uint32_t *next, uint32_t count)
{
    return take(decoder, decoder_source(decoder, (*next)++), count);
}

static struct image_access *begin(struct decoder *decoder, struct value handle)
{
    const struct module_type *type = handle.type;
    decoder_require_fit(decoder, type->kind == MODULE_IMAGE || type->kind == MODULE_SAMPLED_IMAGE);
    struct image_access *access = arena_allocate(&decoder->code->arena, sizeof(*access));
    SpvDim dimension = type->image.dimension;
    access->type = type;
    access->handle = handle.cell;
    access->dimensions = dimension == SpvDim1D || dimension == SpvDimBuffer ? 1
                         : dimension == SpvDim3D || dimension == SpvDimCube ? 3
                                                                            : 2;
    return access;
}

// A texel of a cube is named by x, y and one number for both face and layer.
static uint32_t address_size(const struct image_access *access)
{
    return MINIMUM(access->dimensions + access->type->image.is_arrayed, 3);
}

static void take_optional_operands(struct decoder *decoder, struct image_access *access,
                                   uint32_t next)
{
    uint32_t mask = next < decoder_operand_count(decoder) ? decoder_literal(decoder, next++) : 0;
    access->has_more = mask || access->reference.bits || access->component.bits;
    if (mask & SpvImageOperandsBiasMask)
        access->bias = take_next(decoder, &next, 1);
    if (mask & SpvImageOperandsLodMask)
        access->lod = take_next(decoder, &next, 1);
    if (mask & SpvImageOperandsGradMask) {
        access->dx = take_next(decoder, &next, access->dimensions);
        access->dy = take_next(decoder, &next, access->dimensions);
    }
    if (mask & SpvImageOperandsConstOffsetMask)
        access->offset = take_next(decoder, &next, access->dimensions);
    if (mask & SpvImageOperandsOffsetMask)
        access->offset = take_next(decoder, &next, access->dimensions);
    uint32_t offsets = mask & SpvImageOperandsConstOffsetsMask ? next++ : 0;
    if (mask & SpvImageOperandsSampleMask)
        access->sample = take_next(decoder, &next, 1);
    if (mask & SpvImageOperandsMinLodMask)
        access->min_lod = take_next(decoder, &next, 1);
    next += !!(mask & SpvImageOperandsMakeTexelAvailableMask) +
            !!(mask & SpvImageOperandsMakeTexelVisibleMask);
    if (mask & SpvImageOperandsOffsetsMask)
        offsets = next;
    if (offsets) {
        struct value value = decoder_source(decoder, offsets);
        decoder_require_fit(decoder, value.type->cells == 4 * 2);
        access->offsets = operand_cells(value.cell);
    }
}

static void run_nothing(struct machine *machine, const struct operation *operation)
{
    (void)machine, (void)operation;
}

// Makes it a finding if the numbers are uninitialised.
static void use(struct decoder *decoder, struct operand operand, uint32_t count)
{
    decoder_emit(decoder, (struct operation){run_nothing, taint_use, count, .in = {operand}});
}

// The operation gives 32-bit numbers, which are then made the result's.
static void finish(struct decoder *decoder, const struct image_access *access,
                   void (*run)(struct machine *, const struct operation *))
{
    uint32_t count = instruction_count(decoder, decoder->result);
    struct operand result = instruction_result(decoder, count);
    decoder_require_fit(decoder, count <= 4);
    if (result.bits == 64 && run == texels_read) {
        decoder_lack(decoder, "images with 64-bit texels");
        return;
    }
    struct operand wide = result.bits == 32 ? result : decoder_temporary(decoder, count, 32);
    decoder_emit(decoder,
                 (struct operation){run, NULL, count, wide,
                                    .numbers = {decoder->instruction.opcode}, .data = access});
    if (result.bits != 32)
        ARITHMETIC(decoder,
                   decoder->result.type->number == MODULE_FLOAT ? SpvOpFConvert : SpvOpUConvert,
                   count, result, wide);
}

static struct image_access *begin_filtered(struct decoder *decoder, bool has_layer)
{
    struct image_access *access = begin(decoder, decoder_source(decoder, 0));
    uint32_t form = decoder->lowering->argument;
    decoder_require_fit(decoder, access->type->kind == MODULE_SAMPLED_IMAGE);
    access->is_projective = form & IS_PROJECTIVE;
    access->is_implicit = form & IS_IMPLICIT && quad_exists(decoder);
    // Where there are no derivatives at all, GLSL reads the base level.
    if (form & IS_IMPLICIT && decoder->has_square_quads)
        decoder_lack(decoder, "derivatives over 2x2 squares of a workgroup");
    uint32_t count = access->dimensions +
                     (access->is_projective || (has_layer && access->type->image.is_arrayed));
    access->coordinates = take(decoder, decoder_source(decoder, 1), count);
    use(decoder, access->coordinates, count);
    return access;
}

static void lower_sample(struct decoder *decoder)
{
    struct image_access *access = begin_filtered(decoder, true);
    uint32_t next = 2;
    if (decoder->lowering->argument & HAS_REFERENCE)
        access->reference = take_next(decoder, &next, 1);
    take_optional_operands(decoder, access, next);
    finish(decoder, access, texels_sample);
}

static void lower_gather(struct decoder *decoder)
{
    struct image_access *access = begin_filtered(decoder, true);
    struct operand third = take(decoder, decoder_source(decoder, 2), 1);
    *(decoder->lowering->argument & HAS_REFERENCE ? &access->reference : &access->component) =
        third;
    take_optional_operands(decoder, access, 3);
    finish(decoder, access, texels_gather);
}

static void lower_query_lod(struct decoder *decoder)
{
    finish(decoder, begin_filtered(decoder, false), texels_query_lod);
}

static struct image_access *begin_addressed(struct decoder *decoder, struct value handle)
{
    struct image_access *access = begin(decoder, handle);
    access->coordinates = take(decoder, decoder_source(decoder, 1), address_size(access));
    use(decoder, access->coordinates, address_size(access));
    return access;
}

static void lower_read(struct decoder *decoder)
{
    struct image_access *access = begin_addressed(decoder, decoder_source(decoder, 0));
    take_optional_operands(decoder, access, 2);
    finish(decoder, access, texels_read);
    if (access->type->image.is_storage)
        decoder->cost = MODULE_COST_MEMORY;
}

static void lower_write(struct decoder *decoder)
{
    struct image_access *access = begin_addressed(decoder, decoder_operand(decoder, 0));
    struct value texel = decoder_source(decoder, 2);
    access->texel_count = MINIMUM(instruction_count(decoder, texel), 4);
    if (texel.type->bits == 64) {
        decoder_lack(decoder, "images with 64-bit texels");
        return;
    }
    access->texel = take(decoder, texel, access->texel_count);
    take_optional_operands(decoder, access, 3);
    decoder_emit(decoder, (struct operation){texels_write, .data = access});
}

static void lower_query(struct decoder *decoder)
{
    struct image_access *access = begin(decoder, decoder_source(decoder, 0));
    if (decoder->instruction.opcode == SpvOpImageQuerySizeLod)
        access->lod = take(decoder, decoder_source(decoder, 1), 1);
    finish(decoder, access, texels_query_size);
}

static void lower_texel_pointer(struct decoder *decoder)
{
    struct value pointer = pointer_operand(decoder, 0, true), result = decoder->result;
    decoder_require_fit(decoder, result.type->kind == MODULE_POINTER &&
                                     result.type->storage == SpvStorageClassImage &&
                                     pointer.type->element->kind == MODULE_IMAGE);
    struct value handle = {.type = pointer.type->element, .cell = result.cell};
    struct image_access *access = begin_addressed(decoder, handle);
    memory_load(decoder, pointer, handle);
    uint32_t size = address_size(access), from = access->coordinates.cell;
    bool has_y = access->dimensions > 1;
    composite_move(decoder, result.cell + TEXEL_X, from, 1 + has_y);
    if (size > 1u + has_y)
        composite_move(decoder, result.cell + TEXEL_LAYER, from + size - 1, 1);
    if (handle.type->image.is_multisampled)
        composite_move(decoder, result.cell + TEXEL_SAMPLE,
                       take(decoder, decoder_source(decoder, 2), 1).cell, 1);
}

#define ROW(name, lower, form)                                            \
    {                                                                     \
        SpvOpImage##name, lower, MODULE_COST_TEXTURE, LOWERING_READ, form \
    }

const struct lowering image_lowerings[] = {
    ROW(SampleImplicitLod, lower_sample, IS_IMPLICIT),
    ROW(SampleExplicitLod, lower_sample, 0),
    ROW(SampleDrefImplicitLod, lower_sample, HAS_REFERENCE | IS_IMPLICIT),
    ROW(SampleDrefExplicitLod, lower_sample, HAS_REFERENCE),
    ROW(SampleProjImplicitLod, lower_sample, IS_PROJECTIVE | IS_IMPLICIT),
    ROW(SampleProjExplicitLod, lower_sample, IS_PROJECTIVE),
    ROW(SampleProjDrefImplicitLod, lower_sample, IS_PROJECTIVE | HAS_REFERENCE | IS_IMPLICIT),
    ROW(SampleProjDrefExplicitLod, lower_sample, IS_PROJECTIVE | HAS_REFERENCE),
    ROW(Gather, lower_gather, 0),
    ROW(DrefGather, lower_gather, HAS_REFERENCE),
    ROW(Fetch, lower_read, 0),
    ROW(Read, lower_read, 0),
    ROW(QueryLod, lower_query_lod, IS_IMPLICIT),
    ROW(QuerySizeLod, lower_query, 0),
    ROW(QuerySize, lower_query, 0),
    ROW(QueryLevels, lower_query, 0),
    ROW(QuerySamples, lower_query, 0),
    {SpvOpImageWrite, lower_write, MODULE_COST_MEMORY, LOWERING_EFFECT, 0},
    {SpvOpImageTexelPointer, lower_texel_pointer, MODULE_COST_NONE, LOWERING_READ, 0},
    {0},
};
