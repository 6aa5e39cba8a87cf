#include "shader/machine/decode/decoder.h"

// A type in a buffer may be far larger than any value.
#define TYPE_CELL_LIMIT (UINT32_C(1) << 30)

enum {
    LAID_OUT_LIMIT = 1 << 17
};

enum module_space code_space(const struct module *module, SpvStorageClass storage)
{
    switch (storage) {
    case SpvStorageClassFunction:
    case SpvStorageClassPrivate:
    case SpvStorageClassInput:
        return MODULE_THREAD;
    case SpvStorageClassOutput:
        return module->stage == SpvExecutionModelTessellationControl ? MODULE_GROUP : MODULE_THREAD;
    case SpvStorageClassWorkgroup:
        return MODULE_GROUP;
    case SpvStorageClassUniformConstant:
        return MODULE_UNIFORM;
    case SpvStorageClassUniform:
    case SpvStorageClassStorageBuffer:
    case SpvStorageClassPushConstant:
    case SpvStorageClassAtomicCounter:
        return MODULE_BUFFER;
    default:
        return MODULE_DEVICE;
    }
}

struct module_type *types_copy(struct decoder *decoder, const struct module_type *type)
{
    return arena_copy(&decoder->code->arena, type, sizeof(*type));
}

struct module_type *types_copy_for_layout(struct decoder *decoder, const struct module_type *type)
{
    if (++decoder->laid_out_count > LAID_OUT_LIMIT)
        decoder_fail(decoder, ERROR_LIMIT,
                     "The shader's blocks have more than %d members, which is the interpreter's "
                     "limit.",
                     LAID_OUT_LIMIT);
    return types_copy(decoder, type);
}

const struct module_type *types_point_at(struct decoder *decoder, const struct module_type *pointer,
                                         const struct module_type *target)
{
    if (pointer->element == target)
        return pointer;
    struct module_type *copy = types_copy(decoder, pointer);
    copy->element = target;
    return copy;
}

// Adds `count` parts to a composite.
static void hold(struct decoder *decoder, struct module_type *type, const struct module_type *part,
                 uint64_t count)
{
    decoder_require(decoder, part->kind != MODULE_VOID && part->kind != MODULE_FUNCTION,
                    "holds a type that has no values");
    if (count > TYPE_CELL_LIMIT || type->cells + count * part->cells > TYPE_CELL_LIMIT)
        decoder_fail(
            decoder, ERROR_LIMIT,
            "A type of the shader's takes more than 4 GB, which is the interpreter's limit.");
    if (part->depth == MODULE_DEPTH_LIMIT)
        decoder_fail(decoder, ERROR_LIMIT,
                     "The shader's types nest more than %d deep, which is the interpreter's limit.",
                     MODULE_DEPTH_LIMIT);
    type->cells += count * part->cells;
    type->depth = MAXIMUM(type->depth, part->depth + 1);
    type->has_numbers |= part->has_numbers;
    type->has_handles |= part->has_handles;
    type->has_pointers |= part->has_pointers;
    type->is_unsized |= part->is_unsized;
}

static void make_scalar(struct decoder *decoder, struct module_type *type, enum module_kind kind,
                        uint32_t bits)
{
    decoder_require(decoder,
                    bits == 16 || bits == 32 || bits == 64 || (bits == 8 && kind != MODULE_FLOAT),
                    "has a width that no number has");
    type->kind = type->number = kind;
    type->bits = bits;
    type->cells = bits == 64 ? 2 : 1;
    type->has_numbers = true;
}

static void make_vector_or_matrix(struct decoder *decoder, struct module_type *type,
                                  enum module_kind kind)
{
    const struct module_type *element = decoder_type(decoder, decoder_word(decoder, 2));
    type->count = decoder_word(decoder, 3);
    decoder_require(decoder, type->count >= 2 && type->count <= 4, "does not have 2 to 4 parts");
    decoder_require_fit(decoder, kind == MODULE_VECTOR ? element->bits && !element->count
                                                       : element->kind == MODULE_VECTOR &&
                                                             element->number == MODULE_FLOAT);
    type->kind = kind;
    type->element = element;
    type->number = element->number;
    type->bits = element->bits;
    type->stride = module_number_count(element) * element->bits / 8;
    hold(decoder, type, element, type->count);
}

static void make_array(struct decoder *decoder, struct module_type *type, bool has_length)
{
    uint64_t count =
        has_length ? decoder_integer(decoder, decoder_value(decoder, decoder_word(decoder, 3))) : 0;
    decoder_require(decoder, count || !has_length, "has a length of 0");
    type->kind = MODULE_ARRAY;
    type->element = decoder_type(decoder, decoder_word(decoder, 2));
    type->stride =
        spirv_decoration(&decoder->module->spirv, type->id, SPIRV_WHOLE, SpvDecorationArrayStride);
    hold(decoder, type, type->element, count);
    type->count = count;
    type->is_unsized |= !has_length;
}

// A matrix's layout is a decoration of the member that holds it. Here it is part of the type.
static const struct module_type *lay_out_matrices(struct decoder *decoder,
                                                  const struct module_type *type, uint32_t stride,
                                                  bool is_row_major)
{
    struct module_type *copy = types_copy_for_layout(decoder, type);
    if (type->kind == MODULE_ARRAY) {
        copy->element = lay_out_matrices(decoder, type->element, stride, is_row_major);
    } else if (is_row_major) {
        struct module_type *column = types_copy(decoder, type->element);
        copy->stride = column->stride;
        column->stride = stride;
        copy->element = column;
    } else {
        copy->stride = stride;
    }
    return copy;
}

static void make_struct(struct decoder *decoder, struct module_type *type)
{
    const struct spirv *spirv = &decoder->module->spirv;
    type->kind = MODULE_STRUCT;
    type->count = decoder->instruction.count - 2;
    type->is_block = spirv_is_decorated(spirv, type->id, SPIRV_WHOLE, SpvDecorationBlock) ||
                     spirv_is_decorated(spirv, type->id, SPIRV_WHOLE, SpvDecorationBufferBlock);
    struct module_member *members =
        arena_allocate(&decoder->code->arena, type->count * sizeof(*members));
    for (uint32_t i = 0; i < type->count; i++) {
        const struct module_type *member = decoder_type(decoder, decoder_word(decoder, 2 + i));
        decoder_require(decoder, !type->is_unsized, "has a member after one of no fixed size");
        uint32_t stride = spirv_decoration(spirv, type->id, i, SpvDecorationMatrixStride);
        if (stride && code_innermost(member)->kind == MODULE_MATRIX)
            member =
                lay_out_matrices(decoder, member, stride,
                                 spirv_is_decorated(spirv, type->id, i, SpvDecorationRowMajor));
        members[i] = (struct module_member){
            .name = spirv_name(spirv, type->id, i),
            .type = member,
            .cell = type->cells,
            .offset = spirv_decoration(spirv, type->id, i, SpvDecorationOffset),
        };
        hold(decoder, type, member, 1);
    }
    type->members = members;
    // With a cell in every part, a walk over a value takes time in proportion to its cells.
    if (!type->count)
        type->cells = 1;
}

static void make_pointer(struct decoder *decoder, struct module_type *type)
{
    static const struct module_type nothing = {.name = ""};
    type->kind = MODULE_POINTER;
    type->storage = decoder_word(decoder, 2);
    type->cells = code_is_address(type)                   ? 2
                  : type->storage == SpvStorageClassImage ? TEXEL_CELLS
                                                          : POINTER_CELLS;
    type->has_pointers = true;
    type->stride =
        spirv_decoration(&decoder->module->spirv, type->id, SPIRV_WHOLE, SpvDecorationArrayStride);
    type->element = decoder->instruction.opcode == SpvOpTypePointer
                        ? decoder_type(decoder, decoder_word(decoder, 3))
                        : &nothing;
}

// True if an OpTypeForwardPointer has declared it.
static bool complete_pointer(struct decoder *decoder)
{
    uint32_t id = decoder_word(decoder, 1);
    struct module_type *type = (struct module_type *)module_type_of(decoder->module, id);
    if (!type)
        return false;
    decoder_require(decoder, code_is_address(type) && type->storage == decoder_word(decoder, 2),
                    "does not match its OpTypeForwardPointer");
    type->element = decoder_type(decoder, decoder_word(decoder, 3));
    return true;
}

static void make_image(struct decoder *decoder, struct module_type *type)
{
    type->kind = MODULE_IMAGE;
    type->element = decoder_type(decoder, decoder_word(decoder, 2));
    type->image.dimension = decoder_word(decoder, 3);
    type->image.is_depth = decoder_word(decoder, 4) == 1;
    type->image.is_arrayed = decoder_word(decoder, 5);
    type->image.is_multisampled = decoder_word(decoder, 6);
    type->image.is_storage =
        decoder_word(decoder, 7) == 2 && type->image.dimension != SpvDimSubpassData;
    type->image.format = decoder_word(decoder, 8);
    decoder_require(decoder, (uint32_t)type->image.dimension <= SpvDimSubpassData,
                    "has an unknown dimension");
}

bool types_decode(struct decoder *decoder)
{
    uint32_t id = spirv_word(decoder->instruction, 1);
    struct module_type type = {.id = id, .depth = 1};
    switch (decoder->instruction.opcode) {
    case SpvOpTypeVoid:
        break;
    case SpvOpTypeBool:
        make_scalar(decoder, &type, MODULE_BOOLEAN, 32);
        break;
    case SpvOpTypeInt:
        make_scalar(decoder, &type, decoder_word(decoder, 3) ? MODULE_SIGNED : MODULE_UNSIGNED,
                    decoder_word(decoder, 2));
        break;
    case SpvOpTypeFloat:
        if (decoder->instruction.count > 3)
            decoder_lack(decoder, "floats that are not IEEE 754's");
        make_scalar(decoder, &type, MODULE_FLOAT, decoder_word(decoder, 2));
        break;
    case SpvOpTypeVector:
        make_vector_or_matrix(decoder, &type, MODULE_VECTOR);
        break;
    case SpvOpTypeMatrix:
        make_vector_or_matrix(decoder, &type, MODULE_MATRIX);
        break;
    case SpvOpTypeArray:
    case SpvOpTypeRuntimeArray:
        make_array(decoder, &type, decoder->instruction.opcode == SpvOpTypeArray);
        break;
    case SpvOpTypeStruct:
        make_struct(decoder, &type);
        break;
    case SpvOpTypePointer:
        if (complete_pointer(decoder))
            return true;
        make_pointer(decoder, &type);
        break;
    case SpvOpTypeForwardPointer:
        make_pointer(decoder, &type);
        decoder_require(decoder, code_is_address(&type), "is not of a device address");
        break;
    case SpvOpTypeImage:
        make_image(decoder, &type);
        break;
    case SpvOpTypeSampler:
        type.kind = MODULE_SAMPLER;
        break;
    case SpvOpTypeSampledImage:
        type.kind = MODULE_SAMPLED_IMAGE;
        type.element = decoder_type(decoder, decoder_word(decoder, 2));
        decoder_require_fit(decoder, type.element->kind == MODULE_IMAGE);
        type.image = type.element->image;
        break;
    case SpvOpTypeFunction:
        type.kind = MODULE_FUNCTION;
        type.element = decoder_type(decoder, decoder_word(decoder, 2));
        break;
    default:
        return false;
    }
    if (code_is_handle(&type)) {
        type.cells = type.kind == MODULE_SAMPLED_IMAGE ? 2 * HANDLE_CELLS : HANDLE_CELLS;
        type.has_handles = true;
    }
    type.name = spirv_name(&decoder->module->spirv, id, SPIRV_WHOLE);
    decoder_define(decoder, id,
                   (struct value){.type = types_copy(decoder, &type), .is_type = true});
    return true;
}
