// glslang lays blocks out by Vulkan's rules, which pad where Direct3D's do not.
#include <string.h>

#include "shader/source/compiler/direct3d/hlsl.h"

enum {
    REGISTER_BYTES = 16,
    DEPTH_LIMIT = 32,
};

struct packer {
    struct job *job;
    const struct spirv *module;
    struct map places; // of each layout decoration's operand
    uint32_t unit;     // that arrays, structs and the lines of matrices begin on; 0 for none
    field_list reflected;
};

struct extent {
    uint32_t size, alignment;
    bool begins_register;
};

// The member whose decorations say how a matrix lies.
struct owner {
    uint32_t structure, member;
};

static uint64_t key_of(uint32_t id, uint32_t member, uint32_t decoration)
{
    return (uint64_t)id << 32 | member << 16 | (decoration & 0xffff);
}

static void find_places(struct packer *packer)
{
    for (struct spirv_instruction each = {0}; spirv_next(packer->module, &each);) {
        uint32_t *last =
            packer->job->module.items + (each.words - packer->module->words) + each.count - 1;
        if (each.opcode == SpvOpDecorate && each.count == 4)
            map_set(&packer->places, key_of(each.words[1], SPIRV_WHOLE, each.words[2]), last);
        if (each.opcode == SpvOpMemberDecorate && each.count == 5)
            map_set(&packer->places, key_of(each.words[1], each.words[2], each.words[3]), last);
    }
}

static void decorate(struct packer *packer, uint32_t id, uint32_t member, SpvDecoration decoration,
                     uint32_t value)
{
    uint32_t *place = map_get(&packer->places, key_of(id, member, decoration));
    if (place)
        *place = value;
}

static uint32_t padded(uint32_t size, uint32_t unit)
{
    return (size + unit - 1) / unit * unit;
}

static struct extent repeat(const struct packer *packer, struct extent one, uint32_t count,
                            uint32_t *stride)
{
    *stride = padded(one.size, packer->unit ?: one.alignment);
    return (struct extent){(MAXIMUM(count, 1) - 1) * *stride + one.size, one.alignment, true};
}

static struct extent pack_structure(struct packer *packer, struct spirv_instruction type,
                                    unsigned depth);

static struct extent pack(struct packer *packer, uint32_t id, struct owner owner, unsigned depth)
{
    const struct spirv *module = packer->module;
    struct spirv_instruction type = spirv_definition(module, id);
    uint32_t inner = spirv_word(type, 2), count = spirv_word(type, 3), stride;
    if (type.opcode == SpvOpTypeInt || type.opcode == SpvOpTypeFloat)
        return (struct extent){inner / 8, MAXIMUM(inner / 8, 1), false};
    if (!type.words || depth > DEPTH_LIMIT)
        return (struct extent){4, 4, false};
    if (type.opcode == SpvOpTypeStruct)
        return pack_structure(packer, type, depth);
    struct extent extent = pack(packer, inner, owner, depth + 1);
    if (type.opcode == SpvOpTypeVector) {
        extent.size *= count;
    } else if (type.opcode == SpvOpTypeMatrix) {
        uint32_t rows = extent.size / extent.alignment;
        bool is_by_rows =
            spirv_is_decorated(module, owner.structure, owner.member, SpvDecorationRowMajor);
        extent.size = is_by_rows ? count * extent.alignment : extent.size;
        extent = repeat(packer, extent, is_by_rows ? rows : count, &stride);
        decorate(packer, owner.structure, owner.member, SpvDecorationMatrixStride, stride);
    } else {
        extent = repeat(packer, extent, spirv_word(spirv_definition(module, count), 3), &stride);
        decorate(packer, id, SPIRV_WHOLE, SpvDecorationArrayStride, stride);
    }
    return extent;
}

// Where the bytecode's compiler, or else a packoffset, has put a member of a constant buffer.
static void find_stated(const struct packer *packer, struct owner owner, uint32_t *offset)
{
    const char *name = spirv_name(packer->module, owner.structure, owner.member);
    size_t size = strlen(name);
    VECTOR_EACH(field, &packer->reflected) {
        if (!strncmp(field->name, name, size) && strchr("[.", field->name[size])) {
            *offset = (uint32_t)field->offset;
            return;
        }
    }
    if (hlsl_declares(packer->job, name, "packoffset") ||
        hlsl_declares(packer->job, name, "register"))
        *offset =
            spirv_decoration(packer->module, owner.structure, owner.member, SpvDecorationOffset);
}

static struct extent pack_structure(struct packer *packer, struct spirv_instruction type,
                                    unsigned depth)
{
    struct extent whole = {0, 4, true};
    for (uint32_t i = 0; i + 2 < type.count; i++) {
        struct owner owner = {type.words[1], i};
        struct extent extent = pack(packer, type.words[i + 2], owner, depth + 1);
        uint32_t offset = padded(whole.size, extent.alignment), unit = packer->unit;
        if (unit && (extent.begins_register || offset % unit + extent.size > unit))
            offset = padded(offset, unit);
        if (unit && !depth)
            find_stated(packer, owner, &offset);
        decorate(packer, owner.structure, i, SpvDecorationOffset, offset);
        whole.size = offset + extent.size;
        whole.alignment = MAXIMUM(whole.alignment, extent.alignment);
    }
    whole.size = padded(whole.size, packer->unit ? 1 : whole.alignment);
    return whole;
}

void packing_apply(struct job *job, const struct spirv *module, const struct resource *resource)
{
    bool is_constant = resource->class == TRANSLATION_CONSTANTS;
    struct packer packer = {job, module, .unit = is_constant ? REGISTER_BYTES : 0};
    find_places(&packer);
    if (is_constant && dxbc_find_chunk(&job->shader, "RDEF").data)
        dxbc_slot_fields(&job->shader, DXBC_REGISTER_CONSTANT_BUFFER, resource->slot, 0, UINT32_MAX,
                         &packer.reflected);
    pack(&packer, resource->type, (struct owner){0}, 0);
    map_release(&packer.places);
    VECTOR_RELEASE(&packer.reflected);
}
