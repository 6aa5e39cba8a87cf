#include "shader/descriptor.h"

enum {
    // Vulkan allows one dimension, but compilers let more through.
    DIMENSION_LIMIT = 8
};

static struct spirv_instruction element_of(const struct spirv *module, uint32_t id)
{
    struct spirv_instruction type = spirv_definition(module, id);
    for (unsigned i = 0; i < DIMENSION_LIMIT; i++)
        if (type.opcode == SpvOpTypeArray || type.opcode == SpvOpTypeRuntimeArray)
            type = spirv_definition(module, spirv_word(type, 2));
    return type;
}

static enum descriptor_kind kind_of(const struct spirv *module, SpvStorageClass class,
                                    struct spirv_instruction type)
{
    if (class == SpvStorageClassStorageBuffer)
        return DESCRIPTOR_STORAGE_BLOCK;
    if (class == SpvStorageClassUniform)
        return spirv_is_decorated(module, spirv_word(type, 1), SPIRV_WHOLE, SpvDecorationBlock)
                   ? DESCRIPTOR_UNIFORM_BLOCK
                   : DESCRIPTOR_STORAGE_BLOCK;
    switch (type.opcode) {
    case SpvOpTypeImage: {
        bool is_sampled = spirv_word(type, 7) == 1;
        bool is_input = spirv_word(type, 3) == SpvDimSubpassData;
        return is_sampled || is_input ? DESCRIPTOR_READ_ONLY_HANDLE : DESCRIPTOR_STORAGE_HANDLE;
    }
    case SpvOpTypeSampler:
    case SpvOpTypeSampledImage:
    case SpvOpTypeAccelerationStructureKHR:
        return DESCRIPTOR_READ_ONLY_HANDLE;
    default:
        return DESCRIPTOR_STORAGE_HANDLE;
    }
}

bool descriptor_read(const struct spirv *module, struct spirv_instruction instruction,
                     struct descriptor *descriptor)
{
    uint32_t id = spirv_word(instruction, 2);
    if (instruction.opcode != SpvOpVariable ||
        !spirv_is_decorated(module, id, SPIRV_WHOLE, SpvDecorationBinding))
        return false;
    struct spirv_instruction pointer = spirv_definition(module, spirv_word(instruction, 1));
    struct spirv_instruction type = element_of(module, spirv_word(pointer, 3));
    *descriptor = (struct descriptor){
        .id = id,
        .set = spirv_decoration(module, id, SPIRV_WHOLE, SpvDecorationDescriptorSet),
        .binding = spirv_decoration(module, id, SPIRV_WHOLE, SpvDecorationBinding),
        .kind = kind_of(module, spirv_word(instruction, 3), type),
        .type = type,
    };
    return true;
}
