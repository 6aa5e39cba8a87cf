#define SPV_ENABLE_UTILITY_CODE
#include "shader/spirv.h"

#include <stdlib.h>

#include "shader/spirv_limits.h"

// The header defines it inline, which in C leaves it to one file to hold its code.
extern void SpvHasResultAndType(SpvOp opcode, bool *has_result, bool *has_type);

enum {
    HEADER_SIZE = 5,
    BOUND_INDEX = 3,
    // An annotation's kind is a decoration, or one of these, which are above them all.
    KIND_NAME = 1 << 20,
    KIND_FIRST_GROUP,
};

static struct spirv_instruction instruction_at(const uint32_t *word)
{
    if (!word)
        return (struct spirv_instruction){0};
    return (struct spirv_instruction){word, *word >> SpvWordCountShift, *word & SpvOpCodeMask};
}

static uint64_t key_of(uint32_t id, uint32_t member, uint32_t kind)
{
    return (uint64_t)id << 40 | (uint64_t)member << 24 | kind;
}

static struct spirv_instruction annotation_of(const struct spirv *module, uint32_t id,
                                              uint32_t member, uint32_t kind)
{
    bool can_exist = id < module->bound && member <= SPIRV_WHOLE;
    return instruction_at(can_exist ? map_get(&module->annotations, key_of(id, member, kind))
                                    : NULL);
}

static bool annotate(struct spirv *module, uint32_t id, uint32_t member, uint32_t kind,
                     struct spirv_instruction instruction)
{
    if (!id || id >= module->bound || member > SPIRV_WHOLE)
        return false;
    map_set(&module->annotations, key_of(id, member, kind), (void *)instruction.words);
    return true;
}

static bool join_group(struct spirv *module, uint32_t id, uint32_t member,
                       struct spirv_instruction instruction)
{
    for (uint32_t kind = KIND_FIRST_GROUP; kind < KIND_FIRST_GROUP + SPIRV_GROUP_LIMIT; kind++)
        if (!annotation_of(module, id, member, kind).count)
            return annotate(module, id, member, kind, instruction);
    return false;
}

// Where an annotation's name or decoration starts, after its target.
static uint32_t payload_index(struct spirv_instruction annotation)
{
    return annotation.opcode == SpvOpMemberName || annotation.opcode == SpvOpMemberDecorate ? 3 : 2;
}

static bool index_annotation(struct spirv *module, struct spirv_instruction instruction)
{
    uint32_t at = payload_index(instruction), payload = spirv_word(instruction, at);
    uint32_t id = spirv_word(instruction, 1);
    uint32_t member = at == 3 ? spirv_word(instruction, 2) : SPIRV_WHOLE;
    switch (instruction.opcode) {
    case SpvOpName:
    case SpvOpMemberName:
        // A string ends in a NUL, and is padded with more.
        return instruction.count > at && !(instruction.words[instruction.count - 1] >> 24) &&
               annotate(module, id, member, KIND_NAME, instruction);
    case SpvOpDecorate:
    case SpvOpDecorateId:
    case SpvOpMemberDecorate:
        return instruction.count > at && payload < KIND_NAME &&
               annotate(module, id, member, payload, instruction);
    case SpvOpGroupDecorate:
        for (uint32_t i = 2; i < instruction.count; i++)
            if (!join_group(module, instruction.words[i], SPIRV_WHOLE, instruction))
                return false;
        return true;
    case SpvOpGroupMemberDecorate:
        for (uint32_t i = 2; i + 1 < instruction.count; i += 2)
            if (!join_group(module, instruction.words[i], instruction.words[i + 1], instruction))
                return false;
        return true;
    default:
        return true;
    }
}

static bool index_definition(struct spirv *module, struct spirv_instruction instruction)
{
    bool has_result, has_type;
    SpvHasResultAndType(instruction.opcode, &has_result, &has_type);
    if (!has_result)
        return true;
    uint32_t id = spirv_word(instruction, has_type ? 2 : 1);
    if (!id || id >= module->bound || module->definitions[id])
        return false;
    module->definitions[id] = (uint32_t)(instruction.words - module->words);
    return true;
}

bool spirv_init(struct spirv *module, const uint32_t *words, size_t count)
{
    *module = (struct spirv){0};
    if (count <= HEADER_SIZE || count > UINT32_MAX || words[0] != SpvMagicNumber ||
        !words[BOUND_INDEX] || words[BOUND_INDEX] > SPIRV_BOUND_LIMIT)
        return false;
    *module = (struct spirv){.words = words, .count = count, .bound = words[BOUND_INDEX]};
    module->definitions = calloc(module->bound, sizeof(*module->definitions));
    bool is_sound = module->definitions;
    for (struct spirv_instruction each = {0}; is_sound && spirv_next(module, &each);)
        is_sound = each.count && each.count <= (size_t)(words + count - each.words) &&
                   index_definition(module, each) && index_annotation(module, each);
    if (!is_sound)
        spirv_release(module);
    return is_sound;
}

bool spirv_check_limits(const uint32_t *words, size_t count, struct error *error)
{
    if (count > SPIRV_SIZE_LIMIT / sizeof(*words))
        return FAIL(error, ERROR_LIMIT,
                    "The shader has more than %d MiB of SPIR-V, which is the interpreter's limit.",
                    SPIRV_SIZE_LIMIT >> 20);
    return count <= HEADER_SIZE || words[0] != SpvMagicNumber ||
           words[BOUND_INDEX] <= SPIRV_BOUND_LIMIT ||
           FAIL(error, ERROR_LIMIT, "The shader has more than %d ids, which is SPIR-V's limit.",
                SPIRV_BOUND_LIMIT);
}

void spirv_release(struct spirv *module)
{
    free(module->definitions);
    map_release(&module->annotations);
    *module = (struct spirv){0};
}

bool spirv_next(const struct spirv *module, struct spirv_instruction *instruction)
{
    const uint32_t *next =
        instruction->words ? instruction->words + instruction->count : module->words + HEADER_SIZE;
    if (next == module->words + module->count)
        return false;
    *instruction = instruction_at(next);
    return true;
}

struct spirv_instruction spirv_definition(const struct spirv *module, uint32_t id)
{
    uint32_t index = id < module->bound ? module->definitions[id] : 0;
    return instruction_at(index ? module->words + index : NULL);
}

const char *spirv_name(const struct spirv *module, uint32_t id, uint32_t member)
{
    struct spirv_instruction name = annotation_of(module, id, member, KIND_NAME);
    return name.count ? (const char *)(name.words + payload_index(name)) : "";
}

static struct spirv_instruction find_decoration(const struct spirv *module, uint32_t id,
                                                uint32_t member, SpvDecoration decoration)
{
    struct spirv_instruction found = annotation_of(module, id, member, decoration);
    for (uint32_t kind = KIND_FIRST_GROUP; !found.count; kind++) {
        struct spirv_instruction joining = annotation_of(module, id, member, kind);
        if (!joining.count)
            break;
        found = annotation_of(module, spirv_word(joining, 1), SPIRV_WHOLE, decoration);
    }
    return found;
}

bool spirv_is_decorated(const struct spirv *module, uint32_t id, uint32_t member,
                        SpvDecoration decoration)
{
    return find_decoration(module, id, member, decoration).count;
}

uint32_t spirv_decoration(const struct spirv *module, uint32_t id, uint32_t member,
                          SpvDecoration decoration)
{
    struct spirv_instruction found = find_decoration(module, id, member, decoration);
    return spirv_word(found, payload_index(found) + 1);
}
